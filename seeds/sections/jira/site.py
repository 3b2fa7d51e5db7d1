"""What planting any part of the `jira` section looks things up in."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import select

from ....emulators.jira import models
from ....emulators.jira.domain import fields, vocabulary
from ....scorer.errors import suggest
from ...planter import Planter
from . import entries

T = TypeVar("T", bound=models.Term)
N = TypeVar("N", bound=vocabulary.Named)


class Site:
    """Holds the users and terms, so that planting an issue makes no query."""

    def __init__(self, planter: Planter) -> None:
        self.planter, self.call = planter, planter.call
        self.users = {user.id: user for user in self.call.all(select(models.User))}
        self.groups: dict[str, models.Group] = {}
        self.projects: dict[str, models.Project] = {}
        self.issues: dict[str, models.Issue] = {}
        self.sprints: list[tuple[models.Sprint, entries.Sprint]] = []
        self.links: list[tuple[models.Issue, entries.Link, datetime]] = []
        """They are made last, so that one can lead to an issue further down."""

    def user(self, handle: str | None) -> models.User:
        return self.users[self.planter.user(handle or self.planter.owner)]

    def people(self, handles: Iterable[str]) -> list[models.User]:
        return list(dict.fromkeys(map(self.user, handles)))

    def party(self, name: str) -> models.User | models.Group:
        return self.groups.get(name) or self.user(name)

    def choose(self, terms: Iterable[N], name: str, what: str) -> N:
        """A name goes before an id, as a sprint may be called 2."""
        terms = list(terms)
        if (term := next((one for one in terms if one.name == name), None) or vocabulary.pick(terms, name)) is None:
            names = [term.name for term in terms]
            raise self.planter.error(
                f'"{name}" is no {what} here ({", ".join(names) or "there is none"}).{suggest(name, names)}'
            )
        return term

    def role(self, name: str) -> models.Role:
        return self.choose(vocabulary.every(self.call, models.Role), name, "role")

    def field_ids(self, names: Iterable[str], *more: str) -> list[str]:
        """Of fields that a form can have."""
        closed = {"issuetype", "security", "attachment", "worklog", "issuelinks", "comment", "resolution"} - set(more)
        known = [one for one in fields.every(self.call).values() if "o" in one.traits and one.id not in closed]
        return [
            next((one.id for one in known if one.id == name), None) or self.choose(known, name, "field").id
            for name in names
        ]

    def term(self, model: type[T], name: str, id: int | None, **values: Any) -> T:
        """The site's term of this name, which is added if there is none."""
        if term := vocabulary.look_up(self.call, model, name):
            if id and id != term.id:
                raise self.planter.error(f'"{name}" already has the id {term.id}. Use that, or another name.')
            return term
        self.call.ids.fix(model.__tablename__, id)
        return vocabulary.add(self.call, model, name, **values)
