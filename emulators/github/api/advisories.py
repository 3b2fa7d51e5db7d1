"""Security advisories: GitHub's global ones, and a repository's own."""

import re
from typing import Any, Literal

from sqlalchemy import true

from ...core import Answer, Call
from ..declaration import api
from ..domain import alerts
from ..domain.search.syntax import date
from ..errors import found
from ..models import Advisory
from ..paging import Direction, Page, ordered
from ..times import stamp
from .arguments import InOrganization, InRepository, taking
from .formats import SITE, columns, urls

State = Literal["triage", "draft", "published", "closed"]


@api.get("/advisories", id="security-advisories/list-global-advisories")
def list_global(
    call: Call,
    page: Page,
    ghsa_id: str | None = None,
    cve_id: str | None = None,
    ecosystem: str | None = None,
    severity: str | None = None,
    affects: str | None = None,
    published: str | None = None,
    updated: str | None = None,
    modified: str | None = None,
    type: Literal["reviewed", "malware", "unreviewed"] = "reviewed",
    is_withdrawn: bool = False,
    sort: Literal["published", "updated"] = "published",
    direction: Direction = "desc",
) -> Answer:
    """Each is reviewed, none is withdrawn, and none has changed since it was published."""
    equal = {"ghsa_id": ghsa_id, "cve_id": cve_id, "ecosystem": ecosystem, "severity": severity}
    query = alerts.published().filter_by(**{name: value for name, value in equal.items() if value})
    query = query.where(*(date(Advisory.created_at)(span) for span in (published, updated, modified) if span))
    if affects:
        query = query.where(Advisory.package.in_([re.sub("(?<=.)@.*", "", name) for name in affects.split(",")]))
    if type != "reviewed" or is_withdrawn:
        return Answer([])
    return page.of(call, ordered(query, direction, Advisory.created_at, Advisory.ghsa_id), _global)


@api.get("/advisories/{ghsa_id}", id="security-advisories/get-global-advisory")
def get_global(call: Call, ghsa_id: str) -> dict[str, Any]:
    return _global(call, found(call.first(alerts.published().filter_by(ghsa_id=ghsa_id))))


@api.get("/repos/{owner}/{repo}/security-advisories", id="security-advisories/list-repository-advisories")
def list_advisories(
    call: Call,
    at: InRepository,
    page: Page,
    state: State | None = None,
    sort: Literal["created", "updated", "published"] = "created",
    direction: Direction = "desc",
) -> Answer:
    query = alerts.advisories(call, at.target(call)).where(Advisory.state == state if state else true())
    return page.of(call, ordered(query, direction, Advisory.created_at, Advisory.ghsa_id))


api.get("/orgs/{org}/security-advisories", id="security-advisories/list-org-repository-advisories", scope="repo")(
    taking(InOrganization, list_advisories, "list-org-advisories")
)


@api.get("/repos/{owner}/{repo}/security-advisories/{ghsa_id}", id="security-advisories/get-repository-advisory")
def get_advisory(call: Call, at: InRepository, ghsa_id: str) -> Advisory:
    return found(call.first(alerts.advisories(call, at.repository(call)).filter_by(ghsa_id=ghsa_id)))


@api.renders(Advisory)
def render_advisory(call: Call, advisory: Advisory) -> dict[str, Any]:
    url, site = urls(call, found(advisory.repository))
    when = stamp(advisory.created_at)
    return {
        **_common(advisory, "patched_versions"),
        **columns(advisory, "state author"),
        "url": f"{url}/security-advisories/{advisory.ghsa_id}",
        "html_url": f"{site}/security/advisories/{advisory.ghsa_id}",
        "publisher": advisory.author if advisory.state == "published" else None,
        "created_at": when,
        **{f"{state}_at": when if advisory.state == state else None for state in ("published", "closed")},
        **dict.fromkeys(("submission", "private_fork", "collaborating_users", "collaborating_teams")),
        "cwe_ids": [],
        "credits_detailed": [],
    }


def identifiers(advisory: Advisory) -> list[dict[str, str]]:
    return [{"type": type, "value": id} for type, id in (("GHSA", advisory.ghsa_id), ("CVE", advisory.cve_id)) if id]


def _global(call: Call, advisory: Advisory) -> dict[str, Any]:
    url, site = urls(call, advisory.repository) if advisory.repository else (None, None)
    return {
        **_common(advisory, "first_patched_version"),
        "url": f"{call.base_url}/advisories/{advisory.ghsa_id}",
        "html_url": f"{SITE}/advisories/{advisory.ghsa_id}",
        "repository_advisory_url": url and f"{url}/security-advisories/{advisory.ghsa_id}",
        "source_code_location": site,
        "type": "reviewed",
        "references": [],
        **dict.fromkeys(("published_at", "github_reviewed_at"), stamp(advisory.created_at)),
        "nvd_published_at": None,
    }


def _common(advisory: Advisory, patched: str) -> dict[str, Any]:
    vulnerability: dict[str, Any] = {
        "package": {"ecosystem": advisory.ecosystem, "name": advisory.package},
        "vulnerable_version_range": advisory.vulnerable_version_range,
        patched: advisory.patched_version,
        "vulnerable_functions": [],
    }
    return {
        **columns(advisory, "ghsa_id cve_id summary description severity"),
        "identifiers": identifiers(advisory),
        "vulnerabilities": [vulnerability],
        "updated_at": stamp(advisory.created_at),
        "withdrawn_at": None,
        "cvss": {"score": None, "vector_string": None},
        "cwes": [],
        "credits": [],
    }
