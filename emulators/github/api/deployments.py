"""Deployments and their statuses."""

from typing import Any

from pydantic import Json
from sqlalchemy import select

from ...core import DESTRUCTIVE, PUBLISH, Answer, Call
from ..declaration import api
from ..domain import deployments
from ..errors import found
from ..models import Deployment, DeploymentStatus
from ..paging import Page
from ..times import stamp
from .arguments import Id, InRepository
from .formats import columns, node_id, stamps, urls

_DEPLOYMENTS = "/repos/{owner}/{repo}/deployments"
_DEPLOYMENT = _DEPLOYMENTS + "/{deployment_id}"
_SCOPE = "public_repo repo_deployment"
_COLUMNS = """id sha ref task payload original_environment environment description creator transient_environment
    production_environment"""


@api.get(_DEPLOYMENTS, id="repos/list-deployments")
def list_deployments(
    call: Call, at: InRepository, page: Page, sha: str = "", ref: str = "", task: str = "", environment: str = ""
) -> Answer:
    given = {"repository_id": at.repository(call).id, "sha": sha, "ref": ref, "task": task, "environment": environment}
    query = select(Deployment).filter_by(**{name: value for name, value in given.items() if value})
    return page.of(call, query.order_by(Deployment.id.desc()))


@api.post(_DEPLOYMENTS, id="repos/create-deployment", scope=_SCOPE, effect=PUBLISH | DESTRUCTIVE, status=201)
def create_deployment(
    call: Call,
    at: InRepository,
    ref: str,
    task: str = "deploy",
    auto_merge: bool = True,
    required_contexts: list[str] | None = None,
    payload: dict[str, Any] | Json[dict[str, Any]] | None = None,
    environment: str = "production",
    description: str | None = None,
    transient_environment: bool = False,
    production_environment: bool | None = None,
) -> Deployment | Answer:
    repository = at.repository(call)
    if auto_merge and deployments.catch_up(call, repository, ref):
        return Answer({"message": f"Auto-merged {repository.default_branch} into {ref} on deployment."}, 202)
    return deployments.create(
        call,
        repository,
        ref,
        environment,
        task=task,
        description=description,
        payload=payload,
        required_contexts=required_contexts,
        transient=transient_environment,
        production=production_environment,
    )


@api.get(_DEPLOYMENT, id="repos/get-deployment")
def get_deployment(call: Call, at: InRepository, deployment_id: Id) -> Deployment:
    return deployments.find(call, at.repository(call), deployment_id)


@api.delete(_DEPLOYMENT, id="repos/delete-deployment", scope=_SCOPE, effect=DESTRUCTIVE)
def delete_deployment(call: Call, at: InRepository, deployment_id: Id) -> None:
    deployments.delete(call, get_deployment(call, at, deployment_id))


@api.get(f"{_DEPLOYMENT}/statuses", id="repos/list-deployment-statuses")
def list_deployment_statuses(call: Call, at: InRepository, deployment_id: Id, page: Page) -> Answer:
    query = select(DeploymentStatus).filter_by(deployment_id=get_deployment(call, at, deployment_id).id)
    return page.of(call, query.order_by(DeploymentStatus.id.desc()))


@api.post(f"{_DEPLOYMENT}/statuses", id="repos/create-deployment-status", scope=_SCOPE, effect=PUBLISH, status=201)
def create_deployment_status(
    call: Call,
    at: InRepository,
    deployment_id: Id,
    state: deployments.State,
    description: str = "",
    environment: str | None = None,
    environment_url: str = "",
    log_url: str = "",
    target_url: str = "",
    auto_inactive: bool = True,
) -> DeploymentStatus:
    return deployments.report(
        call,
        get_deployment(call, at, deployment_id),
        state,
        description,
        environment=environment,
        environment_url=environment_url,
        log_url=log_url or target_url,
        auto_inactive=auto_inactive,
    )


@api.get(_DEPLOYMENT + "/statuses/{status_id}", id="repos/get-deployment-status")
def get_deployment_status(call: Call, at: InRepository, deployment_id: Id, status_id: Id) -> DeploymentStatus:
    query = select(DeploymentStatus).filter_by(deployment_id=get_deployment(call, at, deployment_id).id)
    return found(call.first(query.filter_by(id=status_id)))


@api.renders(Deployment)
def render_deployment(call: Call, deployment: Deployment) -> dict[str, Any]:
    url = urls(call, deployment.repository)[0]
    return {
        **columns(deployment, _COLUMNS),
        "node_id": node_id("DE", deployment.repository_id, deployment.id),
        "url": f"{url}/deployments/{deployment.id}",
        "statuses_url": f"{url}/deployments/{deployment.id}/statuses",
        "repository_url": url,
        **stamps(deployment),
        "performed_via_github_app": None,
    }


@api.renders(DeploymentStatus)
def render_deployment_status(call: Call, status: DeploymentStatus) -> dict[str, Any]:
    deployment = status.deployment
    url = urls(call, deployment.repository)[0]
    return {
        **columns(status, "id state creator description environment environment_url log_url"),
        "node_id": node_id("DES", deployment.repository_id, status.id),
        "url": f"{url}/deployments/{deployment.id}/statuses/{status.id}",
        "deployment_url": f"{url}/deployments/{deployment.id}",
        "repository_url": url,
        "target_url": status.log_url,
        **dict.fromkeys(("created_at", "updated_at"), stamp(status.created_at)),
        "performed_via_github_app": None,
    }
