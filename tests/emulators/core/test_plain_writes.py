from itertools import permutations

import pytest
from sqlalchemy import Column, ForeignKey, Table, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from twinyard.emulators.core import Model
from twinyard.emulators.core.rows import Rows


class Base(Model, DeclarativeBase):
    pass


class Line(Base):
    __tablename__ = "lines"
    id: Mapped[int] = mapped_column(primary_key=True)
    order_id: Mapped[int | None] = mapped_column(ForeignKey("orders.id"))


class Tag(Base):
    __tablename__ = "tags"
    id: Mapped[int] = mapped_column(primary_key=True)


class Order(Base):
    __tablename__ = "orders"
    id: Mapped[int] = mapped_column(primary_key=True)
    lines: Mapped[list[Line]] = relationship()
    tags: Mapped[list[Tag]] = relationship(
        secondary=Table(
            "tagged", Base.metadata, Column("o", ForeignKey("orders.id")), Column("t", ForeignKey("tags.id"))
        )
    )


@pytest.mark.parametrize("turns", list(permutations(("order", "line", "tag"))), ids="-".join)
def test_a_new_row_gets_its_children_and_links_in_whichever_order_they_are_added(turns):
    engine = create_engine("sqlite://")
    with engine.connect() as connection, Rows(connection, raw := connection.connection.dbapi_connection) as session:
        Base.metadata.create_all(connection)
        rows = {"order": Order(id=7), "line": Line(), "tag": Tag(id=3)}
        session.add_all(rows[turn] for turn in turns)
        rows["order"].lines.append(rows["line"])
        rows["order"].tags.append(rows["tag"])
        session.flush()
        assert raw.execute("SELECT * FROM lines, tagged").fetchall() == [(1, 7, 7, 3)]
        assert not (session.new or session.dirty)
    engine.dispose()
