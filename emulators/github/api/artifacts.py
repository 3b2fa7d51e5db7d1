"""What runs leave behind: logs and artifacts. The API redirects to a link that needs no credential."""

import re
from typing import Any, Literal

from sqlalchemy import select, true

from ...core import DESTRUCTIVE, Answer, Call
from ..declaration import api
from ..domain import access, runs
from ..errors import Error, found
from ..models import Artifact, Repository, Run
from ..paging import Direction, Page, ordered
from ..times import stamp
from .addresses import OnSite, link
from .arguments import Id, InRepository
from .downloads import attachment
from .formats import columns, node_id, urls
from .runs import ACTIONS, ATTEMPT, JOB, RUN, InRun

_ARTIFACT = ACTIONS + "/artifacts/{artifact_id}"
_HOST = "codeload.github.com"


@api.get(f"{ACTIONS}/artifacts", id="actions/list-artifacts-for-repo")
def list_artifacts(call: Call, at: InRepository, page: Page, name: str | None = None) -> Answer:
    query = select(Artifact).where(Artifact.name == name if name else true()).join(Run)
    return page.counted(
        call, "artifacts", query.filter_by(repository_id=at.repository(call).id).order_by(Artifact.id.desc())
    )


@api.get(f"{RUN}/artifacts", id="actions/list-workflow-run-artifacts")
def list_run_artifacts(
    call: Call, at: InRun, page: Page, name: str | None = None, direction: Direction = "desc"
) -> Answer:
    query = select(Artifact).filter_by(run_id=at.run(call).id).where(Artifact.name == name if name else true())
    return page.counted(call, "artifacts", ordered(query, direction, Artifact.id))


@api.get(_ARTIFACT, id="actions/get-artifact")
def get_artifact(call: Call, at: InRepository, artifact_id: Id) -> Artifact:
    return runs.find_artifact(call, at.repository(call), artifact_id)


@api.delete(_ARTIFACT, id="actions/delete-artifact", scope="public_repo", effect=DESTRUCTIVE)
def delete_artifact(call: Call, at: InRepository, artifact_id: Id) -> None:
    runs.delete_artifact(call, get_artifact(call, at, artifact_id))


@api.get(_ARTIFACT + "/{archive_format}", id="actions/download-artifact")
def download_artifact(call: Call, at: InRepository, artifact_id: Id, archive_format: Literal["zip"]) -> Answer:
    return _redirect(call, at, f"artifact-{artifact_id}")


@api.get(f"{JOB}/logs", id="actions/download-job-logs-for-workflow-run")
def download_job_log(call: Call, at: InRepository, job_id: Id) -> Answer:
    return _redirect(call, at, f"job-{job_id}")


@api.get(f"{RUN}/logs", id="actions/download-workflow-run-logs")
def download_logs(call: Call, at: InRun) -> Answer:
    return download_attempt_logs(call, at, at.run(call).run_attempt)


@api.get(f"{ATTEMPT}/logs", id="actions/download-workflow-run-attempt-logs")
def download_attempt_logs(call: Call, at: InRun, attempt_number: Id) -> Answer:
    return _redirect(call, at, f"run-{at.run_id}-{attempt_number}")


@api.delete(f"{RUN}/logs", id="actions/delete-workflow-run-logs", scope="public_repo", effect=DESTRUCTIVE)
def delete_logs(call: Call, at: InRun) -> None:
    runs.delete_logs(call, at.run(call))


@api.page("GET", _HOST + "/{owner}/{repo}/actions/{wanted}", id="site/actions")
def get_download(call: Call, at: OnSite, wanted: str) -> Answer:
    return _download(call, at.repository(call, wanted), wanted)


@api.renders(Artifact)
def render_artifact(call: Call, artifact: Artifact) -> dict[str, Any]:
    run, expires = artifact.run, artifact.created_at + runs.RETENTION
    url = f"{urls(call, run.repository)[0]}/actions/artifacts/{artifact.id}"
    return {
        **columns(artifact, "id name size_in_bytes"),
        "node_id": node_id("AR", run.repository_id, artifact.id),
        "url": url,
        "archive_download_url": f"{url}/zip",
        "expired": expires <= call.now,
        **dict.fromkeys(("created_at", "updated_at"), stamp(artifact.created_at)),
        "expires_at": stamp(expires),
        "workflow_run": columns(run, "id repository_id head_branch head_sha")
        | {"head_repository_id": run.repository_id},
    }


def _redirect(call: Call, at: InRepository, wanted: str) -> Answer:
    access.caller(call)
    _download(call, repository := at.repository(call), wanted)
    return Answer(b"", 302, {"Location": link(call, _HOST, repository, "actions", wanted)})


def _download(call: Call, repository: Repository, wanted: str) -> Answer:
    what, id, attempt = found(re.fullmatch(r"(job|run|artifact)-([0-9]{1,18})(?:-([0-9]{1,9}))?", wanted)).groups()
    if what == "job":
        log = runs.log(runs.find_job(call, repository, int(id)))
        return Answer(
            log.encode(), headers={"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"}
        )
    if what == "run":
        files = runs.logs(call, runs.find(call, repository, int(id)), int(attempt or 0))
    elif (artifact := runs.find_artifact(call, repository, int(id))).created_at + runs.RETENTION > call.now:
        files = artifact.files
    else:
        raise Error(410, "Artifact has expired")
    return attachment(runs.zipped(files), f"{wanted}.zip", "application/zip")
