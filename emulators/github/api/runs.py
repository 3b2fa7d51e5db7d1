"""Runs of workflows, and their jobs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, select, true

from ...core import DESTRUCTIVE, PUBLISH, Answer, Bundle, Call
from ..declaration import api
from ..domain import git, pulls, runs
from ..domain.search.syntax import date
from ..models import Commit, Job, Pull, Repository, Run
from ..paging import Page
from .arguments import Id, InRepository
from .commits import render_head_commit
from .formats import columns, node_id, stamps, urls
from .pulls import render_minimal_pull
from .repositories import render_repository
from .workflows import WORKFLOW, InWorkflow

ACTIONS = "/repos/{owner}/{repo}/actions"
RUN, JOB = ACTIONS + "/runs/{run_id}", ACTIONS + "/jobs/{job_id}"
ATTEMPT = RUN + "/attempts/{attempt_number}"


@dataclass
class InRun(InRepository):
    run_id: Id

    def run(self, call: Call) -> Run:
        return runs.find(call, self.repository(call), self.run_id)


@dataclass
class Listing(Page):
    actor: str | None = None
    branch: str | None = None
    event: str | None = None
    status: str | None = None
    created: str | None = None
    head_sha: str | None = None
    check_suite_id: Id | None = None
    exclude_pull_requests: bool = False

    def where(self, call: Call, repository: Repository, *conditions: ColumnElement[bool]) -> Answer:
        equal = {"head_branch": self.branch, **columns(self, "event head_sha check_suite_id")}
        query = select(Run).filter_by(
            repository_id=repository.id, **{key: value for key, value in equal.items() if value}
        )
        query = query.where(
            *conditions,
            Run.actor.has(login=self.actor) if self.actor else true(),
            (Run.status == self.status) | (Run.conclusion == self.status) if self.status else true(),
            date(Run.created_at)(self.created) if self.created else true(),
        )
        answer = self.counted(call, "workflow_runs", query.order_by(Run.created_at.desc(), Run.id.desc()))
        page = answer.body["workflow_runs"]
        shas = Commit.sha.in_([run.head_sha for run in page])
        git.history(call, repository).learn(call.all(select(Commit).where(Commit.repository_id == repository.id, shas)))
        heads = [] if self.exclude_pull_requests else _pulls(call, repository, page)
        answer.body["workflow_runs"] = [_run(call, run, heads) for run in page]
        return answer


@dataclass
class Debugging(Bundle):
    """Nothing is executed, so there is nothing more to log."""

    enable_debug_logging: bool = False


@api.get(f"{ACTIONS}/runs", id="actions/list-workflow-runs-for-repo")
def list_runs(call: Call, at: InRepository, listing: Listing) -> Answer:
    return listing.where(call, at.repository(call))


@api.get(f"{WORKFLOW}/runs", id="actions/list-workflow-runs")
def list_workflow_runs(call: Call, at: InWorkflow, listing: Listing) -> Answer:
    return listing.where(call, at.repository(call), Run.workflow_id == at.workflow(call).id)


@api.get(RUN, id="actions/get-workflow-run")
def get_run(call: Call, at: InRun, exclude_pull_requests: bool = False) -> dict[str, Any]:
    return _run(call, at.run(call), []) if exclude_pull_requests else render_run(call, at.run(call))


@api.get(ATTEMPT, id="actions/get-workflow-run-attempt")
def get_attempt(call: Call, at: InRun, attempt_number: Id, exclude_pull_requests: bool = False) -> dict[str, Any]:
    status, conclusion = runs.standing(runs.jobs(call, at.run(call), attempt_number))
    rendered = get_run(call, at, exclude_pull_requests)
    return rendered | _attempt(rendered["url"], attempt_number) | {"status": status, "conclusion": conclusion}


@api.delete(RUN, id="actions/delete-workflow-run", scope="public_repo", effect=DESTRUCTIVE)
def delete_run(call: Call, at: InRun) -> None:
    runs.delete(call, at.run(call))


@api.post(f"{RUN}/cancel", id="actions/cancel-workflow-run", scope="public_repo", effect=DESTRUCTIVE, status=202)
@api.post(
    f"{RUN}/force-cancel", id="actions/force-cancel-workflow-run", scope="public_repo", effect=DESTRUCTIVE, status=202
)
def cancel_run(call: Call, at: InRun) -> dict[str, Any]:
    runs.cancel(call, at.run(call))
    return {}


@api.post(f"{RUN}/rerun", id="actions/re-run-workflow", scope="public_repo", effect=PUBLISH, status=201)
def rerun(call: Call, at: InRun, debugging: Debugging) -> dict[str, Any]:
    runs.rerun(call, at.run(call))
    return {}


@api.post(
    f"{RUN}/rerun-failed-jobs",
    id="actions/re-run-workflow-failed-jobs",
    scope="public_repo",
    effect=PUBLISH,
    status=201,
)
def rerun_failed(call: Call, at: InRun, debugging: Debugging) -> dict[str, Any]:
    runs.rerun(call, at.run(call), failed=True)
    return {}


@api.post(f"{JOB}/rerun", id="actions/re-run-job-for-workflow-run", scope="public_repo", effect=PUBLISH, status=201)
def rerun_job(call: Call, at: InRepository, job_id: Id, debugging: Debugging) -> dict[str, Any]:
    job = get_job(call, at, job_id)
    runs.rerun(call, job.run, only=job)
    return {}


@api.get(f"{RUN}/timing", id="actions/get-workflow-run-usage")
def get_timing(call: Call, at: InRun) -> dict[str, Any]:
    spans: dict[str, list[dict[str, int]]] = {}
    for job in runs.jobs(call, at.run(call)):
        system = next((name for name in ("MACOS", "WINDOWS") if name in job.runs_on.upper()), "UBUNTU")
        took = (job.check.completed_at or job.check.started_at) - job.check.started_at
        spans.setdefault(system, []).append({"job_id": job.id, "duration_ms": int(took.total_seconds() * 1000)})
    billable = {
        system: {"total_ms": sum(job["duration_ms"] for job in jobs), "jobs": len(jobs), "job_runs": jobs}
        for system, jobs in spans.items()
    }
    longest = max((job["duration_ms"] for jobs in spans.values() for job in jobs), default=0)
    return {"billable": billable, "run_duration_ms": longest}


@api.get(f"{RUN}/jobs", id="actions/list-jobs-for-workflow-run")
def list_jobs(call: Call, at: InRun, page: Page, filter: Literal["latest", "all"] = "latest") -> Answer:
    run = at.run(call)
    query = select(Job).filter_by(run_id=run.id).order_by(Job.id)
    return page.counted(call, "jobs", query if filter == "all" else query.filter_by(run_attempt=run.run_attempt))


@api.get(f"{ATTEMPT}/jobs", id="actions/list-jobs-for-workflow-run-attempt")
def list_attempt_jobs(call: Call, at: InRun, attempt_number: Id, page: Page) -> Answer:
    ids = [job.id for job in runs.jobs(call, at.run(call), attempt_number)]
    return page.counted(call, "jobs", select(Job).where(Job.id.in_(ids)).order_by(Job.id))


@api.get(JOB, id="actions/get-job-for-workflow-run")
def get_job(call: Call, at: InRepository, job_id: Id) -> Job:
    return runs.find_job(call, at.repository(call), job_id)


@api.renders(Run)
def render_run(call: Call, run: Run) -> dict[str, Any]:
    return _run(call, run, _pulls(call, run.repository, [run]))


@api.renders(Job)
def render_job(call: Call, job: Job) -> dict[str, Any]:
    run, check = job.run, job.check
    url, times = urls(call, run.repository)[0], stamps(check, "started_at completed_at")
    steps = [
        {"name": step["name"], "number": number, "conclusion": step["conclusion"] or check.conclusion, **times}
        for number, step in enumerate(job.steps, 1)
    ]
    return {
        **columns(job, "id run_attempt"),
        **columns(check, "name status conclusion"),
        **columns(run, "head_sha head_branch"),
        **times,
        "run_id": run.id,
        "run_url": f"{url}/actions/runs/{run.id}",
        "node_id": node_id("CR", run.repository_id, job.id),
        "workflow_name": run.workflow.name,
        "url": f"{url}/actions/jobs/{job.id}",
        "html_url": check.details_url,
        "check_run_url": f"{url}/check-runs/{job.id}",
        "created_at": times["started_at"],
        "steps": [step | {"status": "completed" if step["conclusion"] else check.status} for step in steps],
        "labels": [job.runs_on],
        **dict.fromkeys(("runner_id", "runner_name", "runner_group_id", "runner_group_name")),
    }


def _pulls(call: Call, repository: Repository, page: Sequence[Run]) -> Sequence[Pull]:
    return pulls.within(call, repository, Pull.head.in_([run.head_branch for run in page]))


def _attempt(url: str, number: int) -> dict[str, Any]:
    return {"run_attempt": number, "previous_attempt_url": f"{url}/attempts/{number - 1}" if number > 1 else None}


def _run(call: Call, run: Run, heads: Sequence[Pull]) -> dict[str, Any]:
    repository, commit = run.repository, git.history(call, run.repository)[run.head_sha]
    home, site = urls(call, repository)
    url = f"{home}/actions/runs/{run.id}"
    return {
        **columns(run, "id run_number event display_title status conclusion head_branch head_sha check_suite_id"),
        **columns(run, "actor triggering_actor"),
        **columns(run.workflow, "name path"),
        **stamps(run, "created_at updated_at run_started_at"),
        **_attempt(url, run.run_attempt),
        "node_id": node_id("WFR", repository.id, run.id),
        "check_suite_node_id": node_id("CS", repository.id, run.check_suite_id),
        "workflow_id": run.workflow.id,
        "url": url,
        "html_url": f"{site}/actions/runs/{run.id}",
        **{f"{name}_url": f"{url}/{name}" for name in ("jobs", "logs", "artifacts", "cancel", "rerun")},
        "check_suite_url": f"{home}/check-suites/{run.check_suite_id}",
        "workflow_url": f"{home}/actions/workflows/{run.workflow.id}",
        "referenced_workflows": [],
        "pull_requests": [render_minimal_pull(call, pull) for pull in heads if pull.head == run.head_branch],
        "head_commit": render_head_commit(commit),
        **dict.fromkeys(("repository", "head_repository"), render_repository(call, repository)),
    }
