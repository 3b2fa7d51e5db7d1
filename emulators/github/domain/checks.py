"""What CI says of commits: statuses, and check runs in their suites."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, func, select

from ...core import WRITE, Call, assign
from ...core.ids import fill
from ...core.urls import is_web_url
from ..errors import Error, Forbidden, Invalid, InvalidRequest, check_length, found
from ..models import Account, CheckRun, CheckSuite, Commit, Ref, Repository, Status
from . import access, events, git, pulls
from .access import Role

State = Literal["error", "failure", "pending", "success"]
Progress = Literal["queued", "in_progress", "completed"]
Conclusion = Literal["action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"]

ACTIONS = "github-actions"
MAX_STATUSES = 1000
MAX_ANNOTATIONS = 50
"""In one request."""

_WORST_FIRST = ("action_required", "cancelled", "timed_out", "failure", "success", "neutral", "skipped")
_PASSING = ("success", "neutral", "skipped")


class Result(NamedTuple):
    """A status or a check run, as a rule sees it."""

    context: str
    state: str
    """`success`, `pending` or `failure`."""
    app_id: int | None


def results(call: Call, repository: Repository, sha: str) -> list[Result]:
    listed = []
    for status in latest_statuses(call, repository, sha):
        app = _slug(status.creator)
        listed.append(Result(status.context, status.state.replace("error", "failure"), app_id(app) if app else None))
    for run in call.all(latest(runs_on(repository, sha))):
        state = "success" if run.conclusion in _PASSING else "failure" if run.conclusion else "pending"
        listed.append(Result(run.name, state, app_id(run.suite.app)))
    return listed


def overall(reports: Sequence[Result | Status]) -> str:
    states = {one.state for one in reports}
    return "failure" if states & {"error", "failure"} else "success" if states == {"success"} else "pending"


def app_id(slug: str) -> int:
    return 15368 if slug == ACTIONS else int(fill("1{5d}", slug))


def app_name(slug: str) -> str:
    return "GitHub Actions" if slug == ACTIONS else slug


def commit_at(call: Call, repository: Repository, revision: str) -> Commit:
    if commit := git.history(call, repository).resolve(revision):
        return commit
    raise Error(422, f"No commit found for SHA: {revision}")


def latest_statuses(call: Call, repository: Repository, sha: str) -> Sequence[Status]:
    last = select(func.max(Status.id)).filter_by(repository_id=repository.id, sha=sha)
    return call.all(select(Status).where(Status.id.in_(last.group_by(func.lower(Status.context)))).order_by(Status.id))


def report(
    call: Call,
    repository: Repository,
    sha: str,
    state: State,
    context: str = "default",
    description: str | None = None,
    target_url: str | None = None,
) -> Status:
    call.effect(access.writing(repository), resource=repository.full_name)
    access.require_to_change(call, repository, Role.WRITE)
    commit = commit_at(call, repository, sha)
    check_length("Status", "description", description, 140)
    check_length("Status", "context", context, 255)
    if target_url and not is_web_url(target_url):
        raise Invalid("Status", "custom", field="target_url", message="target_url must use http(s) scheme")
    same = {"repository_id": repository.id, "sha": commit.sha, "context": context}
    if call.db.scalar(select(func.count(Status.id)).filter_by(**same)) == MAX_STATUSES:
        raise Invalid("Status", "custom", message="This SHA and context has reached the maximum number of statuses.")
    status = Status(
        id=call.ids.number("status", 28_000_000_000, 4_000_000_000),
        repository=repository,
        sha=commit.sha,
        context=context,
        state=state,
        description=description,
        target_url=target_url or None,
        creator=access.caller(call),
        created_at=call.now,
    )
    call.add(status)
    payload = {name: getattr(status, name) for name in ("id", "sha", "context", "state", "description", "target_url")}
    events.emit(call, repository, "status", payload | {"name": repository.full_name, "commit": commit, "branches": []})
    pulls.wake(call, repository)
    return status


def runs_on(repository: Repository, sha: str) -> Select[CheckRun]:
    return (
        select(CheckRun).join(CheckSuite).where(CheckSuite.repository_id == repository.id, CheckSuite.head_sha == sha)
    )


def latest(runs: Select[CheckRun]) -> Select[CheckRun]:
    """Of the runs of one name in a suite, only the last."""
    last = runs.with_only_columns(func.max(CheckRun.id)).group_by(CheckRun.suite_id, CheckRun.name).correlate(None)
    return runs.where(CheckRun.id.in_(last))


def standing(suite: CheckSuite) -> tuple[str, str | None]:
    """A suite's status and conclusion, which follow from its runs."""
    runs = {run.name: run for run in suite.runs}.values()
    statuses = {run.status for run in runs}
    if suite.waiting or statuses != {"completed"}:
        return "queued" if suite.waiting or statuses <= {"queued"} else "in_progress", None
    return "completed", next((word for word in _WORST_FIRST if any(run.conclusion == word for run in runs)), None)


def find_suite(call: Call, repository: Repository, id: int) -> CheckSuite:
    return found(call.first(select(CheckSuite).filter_by(id=id, repository_id=repository.id)))


def find_run(call: Call, repository: Repository, id: int) -> CheckRun:
    return found(call.first(select(CheckRun).filter_by(id=id).join(CheckSuite).filter_by(repository_id=repository.id)))


def begin(call: Call, repository: Repository, suite: CheckSuite | None = None) -> str:
    """Allow the calling app to write checks, and give its slug. An app may change only its own."""
    call.effect(access.writing(repository), resource=repository.full_name)
    if (app := _slug(access.caller(call))) is None:
        raise Forbidden("You must authenticate via a GitHub App.")
    access.require_to_change(call, repository, Role.READ)
    if suite and suite.app != app:
        why = "check run can only be modified by the GitHub App that created it."
        raise Forbidden(f"Invalid app_id `{app_id(app)}` - {why}")
    return app


def suite_of(call: Call, repository: Repository, sha: str, app: str) -> CheckSuite | None:
    return call.first(select(CheckSuite).filter_by(repository_id=repository.id, head_sha=sha, app=app))


def obtain_suite(call: Call, repository: Repository, sha: str, app: str) -> CheckSuite:
    sha = commit_at(call, repository, sha).sha
    if suite := suite_of(call, repository, sha, app):
        return suite
    branch = call.first(select(Ref.name).filter_by(repository_id=repository.id, namespace="heads", sha=sha))
    suite = CheckSuite(repository=repository, head_sha=sha, head_branch=branch, app=app)
    suite.id, suite.created_at, suite.updated_at = call.ids.number("check_suite", 24 * 10**9, 10**9), call.now, call.now
    return call.add(suite)


def create(call: Call, repository: Repository, sha: str, name: str, app: str = ACTIONS, **values: Any) -> CheckRun:
    """Start a run, where that has been allowed. The values are its columns."""
    run = CheckRun(name=name, started_at=call.now, suite=obtain_suite(call, repository, sha, app))
    run.id = call.ids.number("check_run", 25 * 10**9, 10**9)
    call.add(run)
    return update(call, run, "created", **values)


def update(call: Call, run: CheckRun, action: str | None = None, **values: Any) -> CheckRun:
    """Change a run, where that has been allowed. A conclusion completes it, and annotations add up."""
    was, annotations = run.status, values.pop("annotations", None) or []
    if len(annotations) > MAX_ANNOTATIONS:
        raise InvalidRequest(f"No more than {MAX_ANNOTATIONS} items are allowed; {len(annotations)} were supplied.")
    assign(run, **{name: value for name, value in values.items() if value is not None})
    for name in ("summary", "text"):
        check_length("CheckRun", name, getattr(run, name), 65535)
    if not run.name.strip():
        raise Invalid("CheckRun", "missing_field", field="name")
    run.annotations = [*run.annotations, *annotations]
    if values.get("conclusion") or values.get("completed_at") or run.status == "completed":
        if run.conclusion is None:
            raise InvalidRequest('"conclusion" wasn\'t supplied.')
        run.status, run.completed_at = "completed", run.completed_at or call.now
    else:
        run.conclusion = run.completed_at = None
    suite = run.suite
    suite.waiting, suite.updated_at = False, call.now
    for happened in filter(None, [action, "completed" if was != run.status == "completed" else None]):
        events.emit(call, suite.repository, "check_run", {"action": happened, "check_run": run})
    pulls.wake(call, suite.repository)
    return run


def rerequest(call: Call, suite: CheckSuite, run: CheckRun | None = None) -> None:
    """Ask a suite's app to check again. The runs stay as they are until it does."""
    call.effect(WRITE, resource=suite.repository.full_name)
    access.require_to_change(call, suite.repository, Role.WRITE, Forbidden)
    if run and run.status != "completed":
        raise Error(422, "This check run is not yet completed and cannot be rerequested.")
    suite.waiting, suite.rerequests, suite.updated_at = True, suite.rerequests + 1, call.now
    event = "check_run" if run else "check_suite"
    events.emit(call, suite.repository, event, {"action": "rerequested", event: run or suite})


def _slug(user: Account) -> str | None:
    return user.login.removesuffix("[bot]") if user.type == "Bot" else None
