"""The arguments that many operations take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...core import Bundle, Call, Unsupported
from ..domain import accounts, issues, pulls, repositories
from ..models import Account, Issue, Pull, Repository

Id = Annotated[int, Field(ge=0, lt=2**63)]
Title = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


def _or_object_with(key: str) -> BeforeValidator:
    def unwrap(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if value.get("suggest"):
            raise Unsupported("suggested changes to an issue")
        return value.get(key)

    return BeforeValidator(unwrap)


LabelName = Annotated[str, _or_object_with("name")]
TypeName = Annotated[str | None, _or_object_with("value")]
Login = Annotated[str, _or_object_with("login")]


def taking(at: type[Bundle], handler: Callable[..., Any], name: str) -> Callable[..., Any]:
    """The handler with another type for its `at`, for what GitHub serves alike in several places.

    Each needs a name of its own, since its MCP tool is called by it.
    """

    @wraps(handler)
    def located(call: Call, **arguments: Any) -> Any:
        return handler(call, **arguments)

    located.__annotations__ = handler.__annotations__ | {"at": at}
    located.__name__ = name.replace("-", "_")
    return located


@dataclass
class InOrganization(Bundle):
    org: str

    def organization(self, call: Call) -> Account:
        return accounts.find(call, self.org, "Organization")

    def target(self, call: Call) -> Account:
        return self.organization(call)


@dataclass
class InRepository(Bundle):
    owner: str
    repo: str

    def repository(self, call: Call) -> Repository:
        return repositories.find(call, f"{self.owner}/{self.repo}")

    def target(self, call: Call) -> Repository:
        return self.repository(call)


@dataclass
class InIssue(InRepository):
    issue_number: Id

    def issue(self, call: Call) -> Issue:
        return issues.find(call, self.repository(call), self.issue_number)


@dataclass
class InPull(InRepository):
    pull_number: Id

    def pull(self, call: Call) -> Pull:
        return pulls.find(call, self.repository(call), self.pull_number)
