"""Security alerts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import REPOSITORY, api
from ..domain import access, alerts, git
from ..domain.access import Role
from ..domain.alerts import CODE, DEPENDABOT, SECRET
from ..domain.git.values import NOTHING
from ..errors import NotFound
from ..models import Advisory, Alert, Repository
from ..paging import Direction, Page, ordered
from ..times import stamp
from .advisories import identifiers
from .arguments import Id, InOrganization, InRepository, taking
from .formats import SITE, columns, stamps, urls
from .repositories import render_simple_repository

_SCOPE = "public_repo security_events"


@dataclass
class Listing(Page):
    state: str | None = None
    sort: Literal["created", "updated", "number"] = "created"
    direction: Direction = "desc"

    def where(
        self, call: Call, at: InRepository, type: str, *given: tuple[Any, str | None], hide: bool = False
    ) -> Answer:
        """Each of `given` is a column, and the values that it may have, with commas between."""

        def render(call: Call, alert: Alert) -> dict[str, Any]:
            home: dict[str, Any] = (
                {} if isinstance(at, InRepository) else {"repository": render_simple_repository(call, alert.repository)}
            )
            return _shown(call, alert, hide) | home

        states = self.state and self.state.replace("closed", "dismissed,fixed")
        wanted = [column.in_(values.split(",")) for column, values in (*given, (Alert.state, states)) if values]
        query = alerts.of(call, at.target(call), type).outerjoin(Advisory).where(*wanted)
        key = Alert.updated_at if self.sort == "updated" else Alert.created_at
        return self.of(call, ordered(query, self.direction, key, Alert.id), render)


@dataclass
class OnAlert(InRepository):
    alert_number: Id

    def alert(self, call: Call) -> Alert:
        return alerts.find(call, self.repository(call), call.operation.id.partition("/")[0], self.alert_number)


def list_dependabot_alerts(
    call: Call,
    at: InRepository,
    listing: Listing,
    severity: str | None = None,
    ecosystem: str | None = None,
    package: str | None = None,
    manifest: str | None = None,
) -> Answer:
    given = (
        (Alert.severity, severity),
        (Advisory.ecosystem, ecosystem),
        (Advisory.package, package),
        (Alert.path, manifest),
    )
    return listing.where(call, at, DEPENDABOT, *given)


def list_code_scanning_alerts(
    call: Call,
    at: InRepository,
    listing: Listing,
    severity: str | None = None,
    tool_name: str | None = None,
    ref: str | None = None,
) -> Answer:
    """Only the default branch has alerts."""
    on = (
        select(Repository.default_branch).where(Repository.id == Alert.repository_id).scalar_subquery(),
        ref and ref.removeprefix("refs/heads/"),
    )
    return listing.where(call, at, CODE, (Alert.severity, severity), (Alert.tool, tool_name), on)


def list_secret_scanning_alerts(
    call: Call,
    at: InRepository,
    listing: Listing,
    secret_type: str | None = None,
    resolution: str | None = None,
    hide_secret: bool = False,
) -> Answer:
    return listing.where(call, at, SECRET, (Alert.rule, secret_type), (Alert.reason, resolution), hide=hide_secret)


def get_alert(call: Call, at: OnAlert, hide_secret: bool = False) -> dict[str, Any]:
    return _shown(call, at.alert(call), hide_secret)


def update_dependabot_alert(
    call: Call,
    at: OnAlert,
    state: Literal["open", "dismissed"],
    dismissed_reason: Literal["fix_started", "inaccurate", "no_bandwidth", "not_used", "tolerable_risk"] | None = None,
    dismissed_comment: str | None = None,
) -> Alert:
    return alerts.set_state(call, at.alert(call), state, dismissed_reason, dismissed_comment)


def update_code_scanning_alert(
    call: Call,
    at: OnAlert,
    state: Literal["open", "dismissed"],
    dismissed_reason: Literal["false positive", "won't fix", "used in tests"] | None = None,
    dismissed_comment: str | None = None,
) -> Alert:
    return alerts.set_state(call, at.alert(call), state, dismissed_reason, dismissed_comment)


def update_secret_scanning_alert(
    call: Call,
    at: OnAlert,
    state: Literal["open", "resolved"],
    resolution: Literal["false_positive", "wont_fix", "revoked", "used_in_tests"] | None = None,
    resolution_comment: str | None = None,
) -> Alert:
    return alerts.set_state(call, at.alert(call), state, resolution, resolution_comment)


def _declare(type: str, listing: Callable[..., Any], update: Callable[..., Any]) -> None:
    path, one = f"{REPOSITORY}/{type}/alerts", f"{REPOSITORY}/{type}/alerts/{{alert_number}}"
    api.get(path, id=f"{type}/list-alerts-for-repo", scope=_SCOPE)(listing)
    api.get(f"/orgs/{{org}}/{type}/alerts", id=f"{type}/list-alerts-for-org", scope=_SCOPE)(
        taking(InOrganization, listing, f"list-org-{type}-alerts")
    )
    api.get(one, id=f"{type}/get-alert", scope=_SCOPE)(taking(OnAlert, get_alert, f"get-{type}-alert"))
    api.patch(one, id=f"{type}/update-alert", scope=_SCOPE, effect=PUBLISH)(update)


_declare(DEPENDABOT, list_dependabot_alerts, update_dependabot_alert)
_declare(CODE, list_code_scanning_alerts, update_code_scanning_alert)
_declare(SECRET, list_secret_scanning_alerts, update_secret_scanning_alert)


@api.get(
    f"{REPOSITORY}/{SECRET}/alerts/{{alert_number}}/locations", id=f"{SECRET}/list-locations-for-alert", scope=_SCOPE
)
def list_locations(call: Call, at: OnAlert) -> list[dict[str, Any]]:
    return [{"type": "commit", "details": _location(call, at.alert(call))}]


@api.get(f"{REPOSITORY}/vulnerability-alerts", id="repos/check-vulnerability-alerts", scope="public_repo")
def check_alerts(call: Call, at: InRepository) -> None:
    access.require(call, repository := at.repository(call), Role.ADMIN)
    if not repository.vulnerability_alerts:
        raise NotFound("Vulnerability alerts are disabled.")


@api.put(f"{REPOSITORY}/vulnerability-alerts", id="repos/enable-vulnerability-alerts", scope="public_repo")
def enable_alerts(call: Call, at: InRepository) -> None:
    alerts.switch(call, at.repository(call), on=True)


@api.delete(
    f"{REPOSITORY}/vulnerability-alerts",
    id="repos/disable-vulnerability-alerts",
    scope="public_repo",
    effect=DESTRUCTIVE,
)
def disable_alerts(call: Call, at: InRepository) -> None:
    alerts.switch(call, at.repository(call), on=False)


@api.renders(Alert)
def render_alert(call: Call, alert: Alert) -> dict[str, Any]:
    home, site = urls(call, alert.repository)
    url = f"{home}/{alert.type}/alerts/{alert.number}"
    common = (
        columns(alert, "number state")
        | stamps(alert)
        | {"url": url, "html_url": f"{site}/security/{alert.type}/{alert.number}"}
    )
    if alert.type == SECRET:
        return common | {
            "locations_url": f"{url}/locations",
            "first_location_detected": _location(call, alert),
            "has_more_locations": False,
            "secret_type": alert.rule,
            "secret_type_display_name": (alert.rule or "").replace("_", " ").title(),
            "secret": alert.text,
            "validity": "unknown",
            "resolution": alert.reason,
            "resolution_comment": alert.comment,
            "resolved_by": alert.closed_by,
            "resolved_at": stamp(alert.closed_at),
        }
    common |= {
        "dismissed_reason": alert.reason,
        "dismissed_comment": alert.comment,
        "dismissed_by": alert.closed_by,
        "dismissed_at": stamp(alert.closed_at),
        "fixed_at": stamp(alert.updated_at) if alert.state == "fixed" else None,
    }
    return common | (_dependency(alert, alert.advisory) if alert.advisory else _finding(call, alert, url))


def _shown(call: Call, alert: Alert, hide_secret: bool) -> dict[str, Any]:
    return {key: value for key, value in render_alert(call, alert).items() if not (hide_secret and key == "secret")}


def _dependency(alert: Alert, advisory: Advisory) -> dict[str, Any]:
    package = {"ecosystem": advisory.ecosystem, "name": advisory.package}
    vulnerability = {
        "package": package,
        **columns(advisory, "severity vulnerable_version_range"),
        "first_patched_version": advisory.patched_version and {"identifier": advisory.patched_version},
    }
    return {
        "dependency": {"package": package, "manifest_path": alert.path, "scope": "runtime"},
        "security_vulnerability": vulnerability,
        "security_advisory": {
            **columns(advisory, "ghsa_id cve_id summary description severity"),
            "identifiers": identifiers(advisory),
            "vulnerabilities": [vulnerability],
            "cvss": {"score": 0, "vector_string": None},
            "cwes": [],
            "references": [{"url": f"{SITE}/advisories/{advisory.ghsa_id}"}],
            **dict.fromkeys(("published_at", "updated_at"), stamp(advisory.created_at)),
            "withdrawn_at": None,
        },
    }


def _location(call: Call, alert: Alert) -> dict[str, Any]:
    """An alert comes from the seed, where its file need not exist, so it names no real blob."""
    home, _ = urls(call, alert.repository)
    branch = git.history(call, alert.repository).branch()
    blob = NOTHING
    commit = branch.sha if branch else blob
    return {
        "path": alert.path,
        "start_line": alert.line,
        "end_line": alert.line,
        "start_column": 1,
        "end_column": len(alert.text or "") + 1,
        "blob_sha": blob,
        "blob_url": f"{home}/git/blobs/{blob}",
        "commit_sha": commit,
        "commit_url": f"{home}/git/commits/{commit}",
    }


def _finding(call: Call, alert: Alert, url: str) -> dict[str, Any]:
    severity = "error" if alert.severity in ("critical", "high") else "warning"
    branch = git.history(call, alert.repository).branch()
    return {
        "instances_url": f"{url}/instances",
        "rule": {
            "id": alert.rule,
            "name": alert.rule,
            "description": alert.text,
            "severity": severity,
            "security_severity_level": alert.severity,
        },
        "tool": {"name": alert.tool, "guid": None, "version": None},
        "most_recent_instance": {
            **({"ref": branch.ref, "commit_sha": branch.sha} if branch else {}),
            "state": alert.state,
            "message": {"text": alert.text},
            "location": {"path": alert.path, "start_line": alert.line, "end_line": alert.line},
        },
    }
