"""Check runs, and their suites."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired
from urllib.parse import quote

from pydantic import Field
from sqlalchemy import Select, select
from typing_extensions import TypedDict

from ...core import PUBLISH, Answer, Bundle, Call, Time
from ..declaration import REPOSITORY, api
from ..domain import checks, git, pulls
from ..models import CheckRun, CheckSuite, Pull, Repository
from ..paging import Page
from ..times import stamp
from .arguments import Id, InRepository
from .commits import commit_at, render_head_commit
from .formats import SITE, columns, node_id, stamps, urls
from .pulls import render_minimal_pull
from .repositories import render_repository

_RUN, _SUITE = REPOSITORY + "/check-runs/{check_run_id}", REPOSITORY + "/check-suites/{check_suite_id}"
_COMMIT = REPOSITORY + "/commits/{ref*}"


class Annotation(TypedDict):
    path: str
    start_line: int
    end_line: int
    start_column: NotRequired[int | None]
    end_column: NotRequired[int | None]
    annotation_level: Literal["notice", "warning", "failure"]
    message: str
    title: NotRequired[str | None]
    raw_details: NotRequired[str | None]


class Image(TypedDict):
    alt: str
    image_url: str
    caption: NotRequired[str]


class Action(TypedDict):
    label: str
    description: str
    identifier: str


class Output(TypedDict):
    title: NotRequired[str]
    summary: str
    text: NotRequired[str | None]
    annotations: NotRequired[list[Annotation]]
    images: NotRequired[list[Image]]


@dataclass
class Report(Bundle):
    details_url: str | None = None
    external_id: str | None = None
    status: checks.Progress | None = None
    conclusion: checks.Conclusion | None = None
    started_at: Time | None = None
    completed_at: Time | None = None
    output: Output | None = None
    actions: Annotated[list[Action], Field(max_length=3)] | None = None

    @property
    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "output"} | dict(self.output or {})


@dataclass
class RunPage(Page):
    check_name: str | None = None
    status: checks.Progress | None = None
    filter: Literal["latest", "all"] = "latest"

    def runs(self, call: Call, query: Select[CheckRun]) -> Answer:
        query = checks.latest(query) if self.filter == "latest" else query
        query = query.where(CheckRun.name == self.check_name) if self.check_name else query
        query = query.where(CheckRun.status == self.status) if self.status else query
        return self.counted(call, "check_runs", query.order_by(CheckRun.id.desc()))


@api.post(f"{REPOSITORY}/check-runs", id="checks/create", scope="public_repo", effect=PUBLISH, status=201)
def create_check_run(call: Call, at: InRepository, name: str, head_sha: str, report: Report) -> CheckRun:
    repository = at.repository(call)
    return checks.create(call, repository, head_sha, name, checks.begin(call, repository), **report.columns)


@api.get(_RUN, id="checks/get")
def get_check_run(call: Call, at: InRepository, check_run_id: Id) -> CheckRun:
    return checks.find_run(call, at.repository(call), check_run_id)


@api.patch(_RUN, id="checks/update", scope="public_repo", effect=PUBLISH)
def update_check_run(
    call: Call, at: InRepository, check_run_id: Id, report: Report, name: str | None = None
) -> CheckRun:
    run = get_check_run(call, at, check_run_id)
    checks.begin(call, run.suite.repository, run.suite)
    return checks.update(call, run, name=name, **report.columns)


@api.get(f"{_RUN}/annotations", id="checks/list-annotations")
def list_annotations(call: Call, at: InRepository, check_run_id: Id, page: Page) -> Answer:
    run = get_check_run(call, at, check_run_id)
    blob = f"{urls(call, run.suite.repository)[1]}/blob/{run.suite.head_sha}"
    blank = dict.fromkeys(Annotation.__annotations__)
    return page.among(call, (blank | one | {"blob_href": f"{blob}/{quote(one['path'])}"} for one in run.annotations))


@api.post(f"{_RUN}/rerequest", id="checks/rerequest-run", scope="public_repo", status=201)
def rerequest_check_run(call: Call, at: InRepository, check_run_id: Id) -> dict[str, Any]:
    run = get_check_run(call, at, check_run_id)
    checks.rerequest(call, run.suite, run)
    return {}


@api.get(f"{_COMMIT}/check-runs", id="checks/list-for-ref")
def list_check_runs(call: Call, at: InRepository, ref: str, page: RunPage, app_id: Id | None = None) -> Answer:
    commit = commit_at(call, at, ref)
    query = checks.runs_on(commit.repository, commit.sha)
    if app_id is not None:
        query = query.where(CheckSuite.id.in_([one.id for one in _suites(call, commit.repository, commit.sha, app_id)]))
    return page.runs(call, query)


@api.post(f"{REPOSITORY}/check-suites", id="checks/create-suite", scope="public_repo", effect=PUBLISH)
def create_check_suite(call: Call, at: InRepository, head_sha: str) -> Answer:
    repository = at.repository(call)
    app = checks.begin(call, repository)
    had = checks.suite_of(call, repository, head_sha, app)
    return Answer(call.render(had or checks.obtain_suite(call, repository, head_sha, app)), 200 if had else 201)


@api.get(_SUITE, id="checks/get-suite")
def get_check_suite(call: Call, at: InRepository, check_suite_id: Id) -> CheckSuite:
    return checks.find_suite(call, at.repository(call), check_suite_id)


@api.get(f"{_SUITE}/check-runs", id="checks/list-for-suite")
def list_check_runs_of_suite(call: Call, at: InRepository, check_suite_id: Id, page: RunPage) -> Answer:
    return page.runs(call, select(CheckRun).filter_by(suite_id=get_check_suite(call, at, check_suite_id).id))


@api.post(f"{_SUITE}/rerequest", id="checks/rerequest-suite", scope="public_repo", status=201)
def rerequest_check_suite(call: Call, at: InRepository, check_suite_id: Id) -> dict[str, Any]:
    checks.rerequest(call, get_check_suite(call, at, check_suite_id))
    return {}


@api.get(f"{_COMMIT}/check-suites", id="checks/list-suites-for-ref")
def list_check_suites(
    call: Call, at: InRepository, ref: str, page: Page, app_id: Id | None = None, check_name: str | None = None
) -> Answer:
    commit = commit_at(call, at, ref)
    suites = _suites(call, commit.repository, commit.sha, app_id)
    suites = [one for one in suites if check_name is None or any(run.name == check_name for run in one.runs)]
    answer = page.among(call, suites)
    answer.body = {"total_count": len(suites), "check_suites": answer.body}
    return answer


def _suites(call: Call, repository: Repository, sha: str, app_id: int | None) -> list[CheckSuite]:
    query = select(CheckSuite).filter_by(repository_id=repository.id, head_sha=sha).order_by(CheckSuite.id)
    return [suite for suite in call.all(query) if app_id in (None, checks.app_id(suite.app))]


@api.renders(CheckRun)
def render_run(call: Call, run: CheckRun) -> dict[str, Any]:
    api_url, site = urls(call, run.suite.repository)
    url = f"{api_url}/check-runs/{run.id}"
    return {
        **columns(run, "id name status conclusion external_id"),
        **_shared(call, run.suite),
        "node_id": node_id("CR", run.suite.repository_id, run.id),
        "url": url,
        "html_url": f"{site}/runs/{run.id}",
        "details_url": run.details_url or f"{site}/runs/{run.id}",
        "started_at": stamp(run.started_at),
        "completed_at": stamp(run.completed_at),
        "output": {
            **columns(run, "title summary text"),
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
        "check_suite": {"id": run.suite.id},
    }


@api.renders(CheckSuite)
def render_suite(call: Call, suite: CheckSuite) -> dict[str, Any]:
    url = f"{urls(call, suite.repository)[0]}/check-suites/{suite.id}"
    commit, (status, conclusion) = git.history(call, suite.repository)[suite.head_sha], checks.standing(suite)
    return {
        **_shared(call, suite),
        "id": suite.id,
        "node_id": node_id("CS", suite.repository_id, suite.id),
        "head_branch": suite.head_branch,
        "status": status,
        "conclusion": conclusion,
        "url": url,
        "check_runs_url": f"{url}/check-runs",
        "before": next(iter(commit.parents), None),
        "after": commit.sha,
        "repository": render_repository(call, suite.repository),
        **stamps(suite),
        "head_commit": render_head_commit(commit),
        "latest_check_runs_count": len({run.name for run in suite.runs}),
        "rerequestable": True,
        "runs_rerequestable": True,
    }


def _shared(call: Call, suite: CheckSuite) -> dict[str, Any]:
    """What a suite and its runs both have."""
    if (key := (CheckSuite, suite.id)) not in call.memo:
        heads = pulls.within(call, suite.repository, Pull.head_sha == suite.head_sha)
        listed = [render_minimal_pull(call, pull) for pull in heads]
        call.memo[key] = {"head_sha": suite.head_sha, "app": _app(suite), "pull_requests": listed}
    shared: dict[str, Any] = call.memo[key]
    return shared


def _app(suite: CheckSuite) -> dict[str, Any]:
    owner, page = suite.repository.owner, f"{SITE}/apps/{suite.app}"
    return {
        "id": checks.app_id(suite.app),
        "slug": suite.app,
        "node_id": node_id("A", checks.app_id(suite.app)),
        "owner": owner,
        "name": checks.app_name(suite.app),
        "description": None,
        **dict.fromkeys(("external_url", "html_url"), page),
        **dict.fromkeys(("created_at", "updated_at"), stamp(owner.created_at)),
        "permissions": {"checks": "write", "metadata": "read"},
        "events": ["check_run", "check_suite"],
    }
