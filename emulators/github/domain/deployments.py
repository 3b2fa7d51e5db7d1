"""Asking for deployments, and reporting on them. Nothing is deployed."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, WRITE, Call, Effect
from ..errors import Error, check_length, found
from ..models import Deployment, DeploymentStatus, Repository
from . import access, checks, events, git, merges, pulls, removals
from .access import Role

State = Literal["error", "failure", "inactive", "in_progress", "queued", "pending", "success"]


def find(call: Call, repository: Repository, id: int) -> Deployment:
    return found(call.first(select(Deployment).filter_by(id=id, repository_id=repository.id)))


def catch_up(call: Call, repository: Repository, ref: str) -> bool:
    """Merge the default branch into one that is to be deployed, if it is behind."""
    history = git.history(call, repository)
    branch, default = history.branch(ref), history.branch()
    if branch is None or default is None or history.contains(branch.sha, default.sha):
        return False
    merges.merge_branches(call, repository, ref, default.name, f"Auto-merged {default.name} into {ref} on deployment.")
    return True


def create(
    call: Call,
    repository: Repository,
    ref: str,
    environment: str = "production",
    *,
    task: str = "deploy",
    description: str | None = None,
    payload: dict[str, Any] | None = None,
    required_contexts: Sequence[str] | None = None,
    transient: bool = False,
    production: bool | None = None,
) -> Deployment:
    """With no `required_contexts`, all that have reported on the commit must have succeeded."""
    _begin(call, repository, WRITE | PUBLISH, environment)
    if (commit := git.history(call, repository).resolve(ref)) is None:
        raise Error(422, f"No ref found for: {ref}")
    states = {result.context: result.state for result in checks.results(call, repository, commit.sha)}
    if any(states.get(name) != "success" for name in (states if required_contexts is None else required_contexts)):
        problem = {"resource": "Deployment", "field": "required_contexts", "code": "invalid"}
        raise Error(409, f"Conflict: Commit status checks failed for {ref}.", [problem])
    deployment = Deployment(
        id=call.ids.number("deployment", 1_500_000_000, 300_000_000),
        repository=repository,
        ref=ref,
        sha=commit.sha,
        task=task,
        original_environment=environment,
        environment=environment,
        description=description,
        payload=payload or {},
        transient_environment=transient,
        production_environment=environment == "production" if production is None else production,
        creator=access.caller(call),
        created_at=call.now,
        updated_at=call.now,
    )
    call.add(deployment)
    events.emit(call, repository, "deployment", {"action": "created", "deployment": deployment})
    return deployment


def delete(call: Call, deployment: Deployment) -> None:
    removals.state(call, deployment)
    _begin(call, deployment.repository, WRITE | DESTRUCTIVE, deployment.environment)
    if deployment.state == "success" and _others(call, deployment):
        message = "We cannot delete an active deployment unless it is the only deployment in a given environment."
        raise Error(422, "Validation Failed", [message])
    call.delete(deployment)


def report(
    call: Call,
    deployment: Deployment,
    state: State,
    description: str = "",
    *,
    environment: str | None = None,
    environment_url: str = "",
    log_url: str = "",
    auto_inactive: bool = True,
) -> DeploymentStatus:
    if environment and environment != deployment.environment:
        _begin(call, deployment.repository, WRITE | PUBLISH, environment)
    _begin(call, deployment.repository, access.writing(deployment.repository), deployment.environment)
    check_length("DeploymentStatus", "description", description, 140)
    deployment.environment = environment or deployment.environment
    for other in _others(call, deployment) if state == "success" and auto_inactive else ():
        lasting = not (other.transient_environment or other.production_environment)
        if other.id < deployment.id and other.state == "success" and lasting:
            _add_status(call, other, "inactive", "", "", "").automatic = True
    return _add_status(call, deployment, state, description, environment_url, log_url)


def _add_status(
    call: Call, deployment: Deployment, state: State, description: str, environment_url: str, log_url: str
) -> DeploymentStatus:
    status = DeploymentStatus(
        id=call.ids.number("deployment_status", 3_500_000_000, 300_000_000),
        deployment=deployment,
        state=state,
        description=description,
        environment=deployment.environment,
        environment_url=environment_url,
        log_url=log_url,
        creator=access.caller(call),
        created_at=call.now,
    )
    call.add(status)
    deployment.state, deployment.updated_at = state, call.now
    pulls.wake(call, deployment.repository)
    payload = {"action": "created", "deployment_status": status, "deployment": deployment}
    events.emit(call, deployment.repository, "deployment_status", payload)
    return status


def _others(call: Call, deployment: Deployment) -> Sequence[Deployment]:
    same = select(Deployment).filter_by(repository_id=deployment.repository_id, environment=deployment.environment)
    return call.all(same.where(Deployment.id != deployment.id))


def _begin(call: Call, repository: Repository, effect: Effect, environment: str) -> None:
    call.effect(effect, resource=f"{repository.full_name} deployment to {environment}")
    access.require_to_change(call, repository, Role.WRITE)
