"""Money sent to connected accounts."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from .accounts import Account
from .balance import BalanceTransaction
from .base import Tagged, listed_by
from .payments import Charge


class Transfer(Tagged):
    __tablename__ = "transfers"
    __table_args__ = listed_by("transfers", "destination_id", "transfer_group")
    noun = "transfer"

    amount: Mapped[int]
    currency: Mapped[str]
    description: Mapped[str | None]
    transfer_group: Mapped[str | None]
    destination_payment: Mapped[str]
    destination_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    source_transaction_id: Mapped[str | None] = mapped_column(ForeignKey("charges.id"))
    balance_transaction_id: Mapped[str] = mapped_column(ForeignKey("balance_transactions.id"))

    destination: Mapped[Account] = relationship()
    source_transaction: Mapped[Charge | None] = relationship()
    balance_transaction: Mapped[BalanceTransaction] = relationship()
