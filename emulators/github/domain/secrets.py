"""Secrets and variables, which are kept alike."""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import Select, false, select

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, WRITE, Call, Effect
from ...core.ids import fill
from ..errors import Error, Forbidden, found
from ..models import Account, Environment, Repository, Secret
from . import access, sharing
from .access import Role

if TYPE_CHECKING:
    from nacl.public import PrivateKey

VARIABLES = "variables"
MAX_BYTES = 48 * 1024
MAX_SECRETS = 1000


@dataclass
class Vault:
    """One store of one owner's."""

    call: Call
    store: str
    owner: Account | Repository
    environment: Environment | None = None

    def all(self) -> Select[Secret]:
        self._require()
        column = Secret.account_id if isinstance(self.owner, Account) else Secret.repository_id
        query = select(Secret).filter_by(store=self.store, environment_id=self.environment and self.environment.id)
        return query.where(column == self.owner.id).order_by(Secret.name)

    def inherited(self) -> Select[Secret]:
        """Those of the organisation that a repository may use."""
        self._require()
        repository = self.owner
        assert isinstance(repository, Repository)
        private = Secret.visibility == "private" if repository.private else false()
        reaches = (Secret.visibility == "all") | private | Secret.selected.any(Repository.id == repository.id)
        return (
            select(Secret)
            .filter_by(store=self.store, account_id=repository.owner_id)
            .where(reaches)
            .order_by(Secret.name)
        )

    def find(self, name: str) -> Secret:
        return found(self._named(name))

    def public_key(self) -> tuple[str, str]:
        """Its id, and the key in base 64."""
        self._require()
        public = bytes(self._key().public_key)
        return fill("3{18d}", public), base64.b64encode(public).decode()

    def unseal(self, key_id: str | None, sealed: str) -> str:
        """The twin keeps the plain text, so that a check can read it."""
        from nacl.exceptions import CryptoError
        from nacl.public import SealedBox

        if key_id != self.public_key()[0]:
            raise Error(422, "Bad request: key_id does not match the public key. Fetch the key again.")
        try:
            return SealedBox(self._key()).decrypt(base64.b64decode(sealed)).decode(errors="backslashreplace")
        except (CryptoError, ValueError):
            raise Error(422, "Bad request: the secret was improperly encrypted.") from None

    def put(
        self, name: str, value: str | None, visibility: str | None = None, selected: Sequence[int] | None = None
    ) -> bool:
        """Whether it is new. With no `value`, an old one keeps its own."""
        self.begin(name, WRITE | PUBLISH if self._is_shared(name, visibility, selected) else WRITE)
        known = self._named(name)
        secret = known or Secret(store=self.store, environment=self.environment, created_at=self.call.now)
        if known is None:
            if value is None:
                raise Error(422, 'Invalid request.\n\n"encrypted_value" wasn\'t supplied.')
            if len(self.call.all(self.all().with_only_columns(Secret.id))) >= MAX_SECRETS:
                raise Error(422, f"No more than {MAX_SECRETS} can be stored here.")
            self.rename(secret, name)
            setattr(secret, "account" if isinstance(self.owner, Account) else "repository", self.owner)
        elif self.store != VARIABLES and value not in (None, known.value):
            # Nobody can read the old value, to put it back.
            self.begin(name, WRITE | DESTRUCTIVE)
        if value is not None and len(value.encode()) > MAX_BYTES:
            raise Error(422, "The value is too large. The maximum is 48 KB.")
        secret.value, secret.updated_at = secret.value if value is None else value, self.call.now
        self.call.add(secret)
        if isinstance(self.owner, Account):
            visibility = visibility or secret.visibility or "selected"
            if known and visibility != secret.visibility:
                self.begin(name, WRITE | PERMISSION)
            secret.visibility = visibility
            if visibility != "selected":
                secret.selected = []
            elif selected is not None:
                self.select(secret, selected)
        return known is None

    def create(self, name: str, value: str, visibility: str | None, selected: Sequence[int] | None) -> None:
        if self._named(name):
            raise Error(409, "Already exists - Variable already exists")
        self.put(name, value, visibility, selected)

    def rename(self, secret: Secret, name: str) -> None:
        if not re.fullmatch(r"(?i)(?!GITHUB_)[a-z_][a-z0-9_]{0,199}", name, re.ASCII):
            rule = (
                "can only contain alphanumeric characters or underscores, and must not start with a number or GITHUB_."
            )
            raise Error(422, f"Names {rule}")
        if self._named(name) not in (None, secret):
            raise Error(409, "Already exists - Variable already exists")
        secret.name = name.upper()

    def select(self, secret: Secret, ids: Sequence[int]) -> None:
        self.begin(secret.name, sharing.granting(to_outsider=self._is_shared(secret.name, None, ids)))
        if secret.visibility != "selected":
            raise Error(409, "The visibility is not set to selected.")
        assert isinstance(self.owner, Account)
        own = access.visible(self.call) if self.owner.type == "User" else Repository.owner_id == self.owner.id
        chosen = self.call.all(select(Repository).where(Repository.id.in_(ids[:MAX_SECRETS]), own))
        if len(chosen) < len(set(ids)):
            raise Error(422, "One or more of the repositories cannot be selected.")
        secret.selected = list(chosen)

    def delete(self, name: str) -> None:
        self.begin(name, WRITE | DESTRUCTIVE)
        self.call.delete(self.find(name))

    def begin(self, name: str, effect: Effect) -> None:
        place = self.environment.name if self.environment else self.store
        between = ":" if self.store == VARIABLES else " secret "
        self.call.effect(effect, resource=f"{self.owner.full_name} {place}{between}{name.upper()}")
        if isinstance(self.owner, Repository):
            access.require_to_change(self.call, self.owner, self._role, Forbidden)

    def _is_shared(self, name: str, visibility: str | None, selected: Sequence[int] | None) -> bool:
        """Whether an outsider will have a role where it can be used. What is not given stays as it is."""
        owner = self.owner
        if isinstance(owner, Repository):
            return owner.shared
        if owner.shared or owner.is_outsider:
            return True
        known = self.call.first(select(Secret).filter_by(store=self.store, account_id=owner.id, name=name))
        if (visibility or (known.visibility if known else "selected")) != "selected":
            reached = Repository.owner_id == owner.id
        else:
            kept = [one.id for one in known.selected] if known else []
            reached = Repository.id.in_(kept if selected is None else selected[:MAX_SECRETS])
        return self.call.first(select(Repository.id).where(reached, Repository.shared)) is not None

    @property
    def _role(self) -> Role:
        return Role.ADMIN if self.environment else Role.WRITE

    def _require(self) -> None:
        if isinstance(self.owner, Repository):
            access.require(self.call, self.owner, self._role, Forbidden)
        elif self.owner is not access.caller(self.call):
            access.require_owner(self.call, self.owner, "You must be an org admin to manage its secrets and variables.")

    def _named(self, name: str) -> Secret | None:
        return self.call.first(self.all().where(Secret.name == name))

    def _key(self) -> "PrivateKey":
        from nacl.public import PrivateKey

        source = (self.call.world.manifest.random_seed, self.store, (self.environment or self.owner).id)
        return PrivateKey(hashlib.sha256(repr(source).encode()).digest())
