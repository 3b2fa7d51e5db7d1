"""What CI says of a commit."""

from collections import Counter
from typing import Any

from sqlalchemy import select

from ....core import Call
from ...domain import checks, gates, git, issues
from ...models import CheckRun, CheckSuite, Commit, Pull, Run, Status
from .. import nodes, sight
from ..connections import Connection
from ..definitions import Resolver, define, enums, unions
from ..errors import Problem
from .shared import url

_STATUSES = "COMPLETED IN_PROGRESS PENDING QUEUED WAITING"
_CONCLUSIONS = "ACTION_REQUIRED CANCELLED FAILURE NEUTRAL SKIPPED STALE STARTUP_FAILURE SUCCESS TIMED_OUT"


def _rollup(call: Call, commit: Commit) -> dict[str, Any] | None:
    runs = call.all(checks.latest(checks.runs_on(commit.repository, commit.sha)).order_by(CheckRun.id))
    contexts = [*runs, *checks.latest_statuses(call, commit.repository, commit.sha)]
    if not contexts:
        return None
    for one in contexts:
        sight.shown(call, one)
    return {"contexts": contexts, "state": checks.overall(checks.results(call, commit.repository, commit.sha))}


def _states(page: Connection, model: type) -> list[str]:
    assert isinstance(page.listing.items, list)
    rows: list[Any] = [one for one in page.listing.items if isinstance(one, model)]
    return [one.state if isinstance(one, Status) else one.conclusion or one.status for one in rows]


def _counts(model: type) -> Resolver:
    return lambda call, page: [{"state": state, "count": n} for state, n in Counter(_states(page, model)).items()]


def _is_required(
    call: Call, row: CheckRun | Status, pull_request_id: str | None = None, pull_request_number: int | None = None
) -> bool:
    repository = row.repository if isinstance(row, Status) else row.suite.repository
    pull = (
        nodes.find(call, pull_request_id)
        if pull_request_id
        else issues.numbered(call, repository, pull_request_number or 0)
    )
    if not isinstance(pull, Pull):
        raise Problem("UNPROCESSABLE", "A pull request ID or pull request number is required.")
    context = row.context if isinstance(row, Status) else row.name
    return any(context in (rules.contexts or ()) for rules in gates.demands(call, pull))


def _status(call: Call, commit: Commit) -> dict[str, Any] | None:
    contexts = [sight.shown(call, one) for one in checks.latest_statuses(call, commit.repository, commit.sha)]
    return {"contexts": contexts, "state": checks.overall(contexts)} if contexts else None


def _annotations(call: Call, run: CheckRun) -> list[dict[str, Any]]:
    return [
        {"title": None, "raw_details": None, **one}
        | {"location": {end: {key: one.get(f"{end}_{key}") for key in ("line", "column")} for end in ("start", "end")}}
        for one in run.annotations
    ]


def _app(call: Call, suite: CheckSuite) -> dict[str, Any]:
    return {"slug": suite.app, "name": checks.app_name(suite.app), "database_id": checks.app_id(suite.app)}


def _suites(call: Call, commit: Commit) -> Any:
    return select(CheckSuite).filter_by(repository_id=commit.repository_id, head_sha=commit.sha).order_by(CheckSuite.id)


enums(
    StatusState="ERROR EXPECTED FAILURE PENDING SUCCESS",
    CheckStatusState=f"{_STATUSES} REQUESTED",
    CheckConclusionState=_CONCLUSIONS,
    CheckAnnotationLevel="NOTICE WARNING FAILURE",
    CheckRunState=f"{_STATUSES} {_CONCLUSIONS}",
)
unions(StatusCheckRollupContext="CheckRun StatusContext")
define(
    "interface RequirableByPullRequest",
    "",
    {"isRequired(pullRequestId: ID pullRequestNumber: Int): Boolean!": _is_required},
)
define("type StatusCheckRollup", "state: StatusState! contexts: StatusCheckRollupContextConnection!")
define("type Status", "state: StatusState! contexts: [StatusContext!]!")
define("type App", "databaseId: Int name: String! slug: String!")
define("type CheckAnnotationPosition", "line: Int! column: Int")
define("type CheckAnnotationSpan", "start: CheckAnnotationPosition! end: CheckAnnotationPosition!")
define(
    "type CheckAnnotation",
    """path: String! message: String! title: String rawDetails: String annotationLevel: CheckAnnotationLevel
    location: CheckAnnotationSpan!""",
)
define("type CheckRunStateCount", "state: CheckRunState! count: Int!")
define("type StatusContextStateCount", "state: StatusState! count: Int!")
define(
    "type StatusCheckRollupContextConnection",
    "",
    {
        "checkRunCount: Int!": lambda call, page: len(_states(page, CheckRun)),
        "checkRunCountsByState: [CheckRunStateCount!]": _counts(CheckRun),
        "statusContextCount: Int!": lambda call, page: len(_states(page, Status)),
        "statusContextCountsByState: [StatusContextStateCount!]": _counts(Status),
    },
)
define(
    "type StatusContext: Node RequirableByPullRequest",
    "context: String! state: StatusState! description: String targetUrl: URI createdAt: DateTime! creator: Actor",
)
define(
    "type CheckRun: Node RequirableByPullRequest",
    """name: String! status: CheckStatusState! conclusion: CheckConclusionState startedAt: DateTime
    completedAt: DateTime title: String summary: String text: String""",
    {
        "databaseId: Int": "id",
        "checkSuite: CheckSuite!": "suite",
        "annotations: CheckAnnotationConnection": _annotations,
        "url: URI!": url,
        "detailsUrl: URI": lambda call, run: run.details_url or url(call, run),
    },
)
define(
    "type CheckSuite: Node",
    "createdAt: DateTime! updatedAt: DateTime!",
    {
        "databaseId: Int": "id",
        "status: CheckStatusState!": lambda call, suite: checks.standing(suite)[0],
        "conclusion: CheckConclusionState": lambda call, suite: checks.standing(suite)[1],
        "app: App": _app,
        "checkRuns: CheckRunConnection": "runs",
        "workflowRun: WorkflowRun": lambda call, suite: call.first(
            select(Run).filter_by(repository_id=suite.repository_id, check_suite_id=suite.id).order_by(Run.id.desc())
        ),
    },
)
define("type Workflow: Node", "name: String!", {"databaseId: Int": "id"})
define(
    "type WorkflowRun: Node",
    "event: String! runNumber: Int! workflow: Workflow! createdAt: DateTime! updatedAt: DateTime!",
    {"databaseId: Int": "id", "url: URI!": url},
)
define(
    "type Commit",
    "",
    {
        "statusCheckRollup: StatusCheckRollup": _rollup,
        "checkSuites: CheckSuiteConnection": _suites,
        "status: Status": _status,
    },
)
define(
    "type PullRequest",
    "",
    {
        "statusCheckRollup: StatusCheckRollup": lambda call, pull: _rollup(
            call, git.history(call, pull.repository)[pull.head_sha]
        )
    },
)
