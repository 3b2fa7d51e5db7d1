"""Runs of workflows, their jobs, logs and artifacts. Nothing is executed: a run ends as the seed says."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, Effect
from ..errors import Error, Forbidden, InvalidRequest, NotFound, found
from ..models import Artifact, Commit, Dispatch, Job, Repository, Run, Workflow
from . import access, checks, events, git, workflows
from .access import Role

MAX_ATTEMPTS = 50
RETENTION = timedelta(days=90)
FAILED = ("failure", "timed_out", "cancelled")


@dataclass
class Plan:
    """A job that is about to be recorded."""

    name: str
    runs_on: str
    steps: list[dict[str, Any]]
    conclusion: str | None = None
    status: str = "queued"


def find(call: Call, repository: Repository, id: int) -> Run:
    return found(call.first(select(Run).filter_by(id=id, repository_id=repository.id)))


def find_job(call: Call, repository: Repository, id: int) -> Job:
    return found(call.first(select(Job).filter_by(id=id).join(Run).filter_by(repository_id=repository.id)))


def find_artifact(call: Call, repository: Repository, id: int) -> Artifact:
    return found(call.first(select(Artifact).filter_by(id=id).join(Run).filter_by(repository_id=repository.id)))


def jobs(call: Call, run: Run, attempt: int | None = None) -> Sequence[Job]:
    if attempt is not None and not 1 <= attempt <= run.run_attempt:
        raise NotFound
    return call.all(select(Job).filter_by(run_id=run.id, run_attempt=attempt or run.run_attempt).order_by(Job.id))


def standing(of: Sequence[Job]) -> tuple[str, str | None]:
    """The status and the conclusion that these jobs give their run."""
    statuses, conclusions = {job.check.status for job in of}, {job.check.conclusion for job in of}
    if statuses - {"completed"}:
        return "queued" if statuses == {"queued"} else "in_progress", None
    worst_first = ("action_required", *FAILED, "success", "neutral", "skipped")
    return "completed", next((word for word in worst_first if word in conclusions), "failure")


def plan(name: str, runs_on: str, steps: Sequence[str], conclusion: str | None, log: str | None) -> Plan:
    """Its last step prints the log, and ends as the job does."""
    *first, last = steps or [name]
    earlier = "success" if conclusion not in (None, "skipped") else conclusion
    listed = [
        *({"name": one, "conclusion": earlier, "log": ""} for one in first),
        {"name": last, "conclusion": conclusion, "log": log or ""},
    ]
    return Plan(name, runs_on, listed, conclusion)


def start(
    call: Call,
    workflow: Workflow,
    event: str,
    branch: str,
    commit: Commit,
    plans: Sequence[Plan] | None = None,
    inputs: dict[str, str] | None = None,
    title: str | None = None,
) -> Run:
    """Record a run, where that has been allowed. Without `plans`, its jobs are those in its file."""
    repository, user = workflow.repository, access.caller(call)
    workflow.last_run += 1
    run = Run(
        id=call.ids.number("run", 12_000_000_000, 4_000_000_000),
        check_suite_id=checks.obtain_suite(call, repository, commit.sha, checks.ACTIONS).id,
        repository=repository,
        workflow=workflow,
        run_number=workflow.last_run,
        event=event,
        display_title=title or (commit.message.partition("\n")[0] if event == "push" else workflow.name),
        head_branch=branch,
        head_sha=commit.sha,
        inputs=inputs or {},
        actor=user,
        triggering_actor=user,
        **dict.fromkeys(("created_at", "run_started_at", "updated_at"), call.now),
    )
    if plans is None:
        declared = workflows.read(call, repository, commit, workflow.path).jobs
        plans = [plan(*job, workflow.concludes, workflow.log) for job in declared]
    _attempt(call, call.add(run), plans)
    return run


def dispatch(call: Call, workflow: Workflow, ref: str, inputs: dict[str, Any]) -> Run:
    repository, name = workflow.repository, re.sub("^refs/(heads|tags)/", "", ref)
    history = git.history(call, repository)
    target = history.ref("heads", name) or history.ref("tags", name)
    definition = workflows.read(call, repository, history[target.sha], workflow.path) if target else None
    _begin(call, repository, f"{repository.full_name} workflow {workflow.path}", _running(repository, definition))
    if target is None or definition is None:
        raise Error(422, f"No ref found for: {ref}")
    if workflow.state != "active":
        raise Error(422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow")
    if workflow.deleted or "workflow_dispatch" not in definition.triggers:
        raise Error(422, "Workflow does not have 'workflow_dispatch' trigger")
    return start(call, workflow, "workflow_dispatch", name, history[target.sha], inputs=definition.inputs(inputs))


def dispatch_event(call: Call, repository: Repository, type: str, payload: dict[str, Any]) -> None:
    """It starts each workflow that listens for it."""
    _begin(call, repository, repository.full_name, access.writing(repository))
    if not 0 < len(type) <= 100 or len(payload) > 10:
        raise InvalidRequest("An event_type has 1 to 100 characters, and a client_payload no more than 10 properties.")
    call.add(Dispatch(repository=repository, event_type=type, client_payload=payload))
    branch, commit = repository.default_branch, git.history(call, repository).resolve(None)
    events.emit(call, repository, "repository_dispatch", {"action": type, "branch": branch, "client_payload": payload})
    for workflow in call.all(workflows.of(repository).filter_by(state="active", deleted=False)):
        if (
            commit
            and "repository_dispatch"
            in (definition := workflows.read(call, repository, commit, workflow.path)).triggers
        ):
            rule = definition.triggers["repository_dispatch"]
            types = rule.get("types", type) if isinstance(rule, dict) else type
            if type in (types if isinstance(types, list) else [types]):
                call.effect(
                    _running(repository, definition), resource=f"{repository.full_name} workflow {workflow.path}"
                )
                start(call, workflow, "repository_dispatch", branch, commit, title=type)


def rerun(call: Call, run: Run, *, failed: bool = False, only: Job | None = None) -> None:
    """The jobs that are not run again are carried over to the new attempt."""
    repository, workflow = run.repository, run.workflow
    definition = workflows.read(call, repository, git.history(call, repository)[run.head_sha], workflow.path)
    _begin(call, repository, run.full_name, _running(repository, definition))
    if run.status != "completed":
        raise Forbidden("This workflow is already running")
    earlier = jobs(call, run)
    again = [job for job in earlier if only in (None, job) and (not failed or job.check.conclusion in FAILED)]
    if not again or run.run_attempt >= MAX_ATTEMPTS or call.now - run.created_at > timedelta(days=30):
        raise Forbidden("This workflow run cannot be retried")
    run.run_attempt, run.triggering_actor, run.run_started_at = run.run_attempt + 1, access.caller(call), call.now
    plans = [
        plan(job.check.name, job.runs_on, [step["name"] for step in job.steps], workflow.concludes, workflow.log)
        if job in again
        else Plan(job.check.name, job.runs_on, job.steps, job.check.conclusion)
        for job in earlier
    ]
    _attempt(call, run, plans)


def cancel(call: Call, run: Run) -> None:
    _begin(call, run.repository, run.full_name, WRITE | DESTRUCTIVE)
    if run.status == "completed":
        raise Error(409, "Cannot cancel a workflow run that is completed.")
    for job in jobs(call, run):
        if job.check.status != "completed":
            checks.update(call, job.check, conclusion="cancelled")
    _settle(call, run, "completed", "cancelled")


def delete(call: Call, run: Run) -> None:
    _begin_deleting(call, run)
    for job in call.all(select(Job).filter_by(run_id=run.id)):
        call.delete(job.check)
    call.delete(run)


def delete_logs(call: Call, run: Run) -> None:
    _begin_deleting(call, run)
    run.logs_deleted = True


def add_artifact(call: Call, run: Run, name: str, files: dict[str, str]) -> Artifact:
    id, size = call.ids.number("artifact", 2_000_000_000, 900_000_000), len(zipped(files))
    return call.add(Artifact(id=id, run=run, name=name, files=files, size_in_bytes=size, created_at=call.now))


def delete_artifact(call: Call, artifact: Artifact) -> None:
    _begin(call, artifact.run.repository, f"{artifact.run.full_name}:{artifact.name}", WRITE | DESTRUCTIVE)
    call.delete(artifact)


def log(job: Job, steps: Sequence[Mapping[str, Any]] | None = None) -> str:
    """Each line begins with a time, as a runner's do."""
    if job.run.logs_deleted or job.check.status == "queued":
        raise NotFound
    texts = (f"##[group]{step['name']}\n##[endgroup]\n{step['log']}" for step in steps or job.steps)
    return "".join(
        f"{job.check.started_at:%Y-%m-%dT%H:%M:%S.%f}0Z {line}\n" for text in texts for line in text.splitlines()
    )


def logs(call: Call, run: Run, attempt: int | None) -> dict[str, str]:
    """The files of a run's archive, named as `gh run view --log` expects."""
    files, every = {}, jobs(call, run, attempt)
    if run.logs_deleted or standing(every)[0] != "completed":
        raise NotFound
    for n, job in enumerate(every):
        name = _file_name(job.check.name)
        files[f"{n}_{name}.txt"] = log(job)
        files |= {f"{name}/{m}_{_file_name(step['name'])}.txt": log(job, [step]) for m, step in enumerate(job.steps, 1)}
    return files


def zipped(files: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return buffer.getvalue()


def _file_name(name: str) -> str:
    return re.sub(r"[/:\\]", "", name)


def _running(repository: Repository, definition: workflows.Definition | None) -> Effect:
    """A workflow with a job in an environment ships something."""
    return WRITE | PUBLISH if definition and definition.deploys else access.writing(repository)


def _begin(call: Call, repository: Repository, resource: str, effect: Effect) -> None:
    call.effect(effect, resource=resource)
    access.require_to_change(call, repository, Role.WRITE, Forbidden)


def _begin_deleting(call: Call, run: Run) -> None:
    _begin(call, run.repository, run.full_name, WRITE | DESTRUCTIVE)
    if run.status != "completed":
        raise Forbidden("Could not delete the workflow run")


def _attempt(call: Call, run: Run, plans: Sequence[Plan]) -> None:
    made = []
    for one in plans:
        values: dict[str, Any] = {"status": one.status, "conclusion": one.conclusion, "of_job": True}
        check = checks.create(call, run.repository, run.head_sha, one.name, **values)
        check.details_url = f"https://github.com/{run.repository.full_name}/actions/runs/{run.id}/job/{check.id}"
        job = Job(id=check.id, check=check, run=run, run_attempt=run.run_attempt, runs_on=one.runs_on, steps=one.steps)
        made.append(call.add(job))
    _settle(call, run, *standing(made))


def _settle(call: Call, run: Run, status: str, conclusion: str | None) -> None:
    run.status, run.conclusion, run.updated_at = status, conclusion, call.now
    action = "requested" if status == "queued" else status
    events.emit(call, run.repository, "workflow_run", {"action": action, "workflow_run": run, "workflow": run.workflow})
