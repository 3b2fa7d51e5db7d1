"""Actions. Secrets count as public where an outsider has a role, since a workflow can print them."""

from ...core import Kind
from ..models import Artifact, Cache, Dispatch, Environment, Job, Run, Secret, Workflow
from .fields import IN_REPOSITORY, readable

_SECRET = f"""{IN_REPOSITORY} account=account.login environment=environment.name name value visibility
    selected_repositories=selected.full_name"""
_REACHED = "repository.shared account.shared account.is_outsider selected.shared unselected.shared"

KINDS = [
    Kind(
        "workflows",
        Workflow,
        name="{repository.full_name} workflow {path}",
        fields="id path state",
        bookkeeping=f"{IN_REPOSITORY} name deleted",
        incidental={"state": "active"},
        parent="repository",
        public=readable(),
    ),
    Kind(
        "workflow_runs",
        Run,
        name="{repository.full_name} run {id}",
        fields=f"""id {IN_REPOSITORY} workflow=workflow.path event head_branch inputs actor=actor.login
            run_attempt status conclusion logs_deleted""",
        bookkeeping="run_number display_title head_sha triggering_actor=triggering_actor.login",
        follows={"status": ("conclusion", ["queued", "completed"])},
        parent="repository",
        public=readable(),
    ),
    Kind(
        "jobs",
        Job,
        name="{run.repository.full_name} job {id}",
        fields="id run=run_id run_attempt steps",
        bookkeeping=True,
        parent="run",
        public=readable("run.repository."),
    ),
    Kind(
        "artifacts",
        Artifact,
        name="{run.repository.full_name} run {run_id}:{name}",
        fields="id repository=run.repository.full_name run=run_id name files",
        parent="run",
        public=readable("run.repository."),
    ),
    Kind(
        "caches",
        Cache,
        name="{repository.full_name} cache {key}",
        fields=f"id {IN_REPOSITORY} key ref size_in_bytes",
        parent="repository",
        public=readable(),
    ),
    Kind(
        "dispatches",
        Dispatch,
        name="{repository.full_name} dispatch {event_type}",
        fields=f"{IN_REPOSITORY} event_type client_payload",
        parent="repository",
        public="repository.shared",
    ),
    Kind(
        "environments",
        Environment,
        name="{repository.full_name} environment {name}",
        fields=f"""id {IN_REPOSITORY} name wait_timer prevent_self_review reviewers=reviewers.login teams=teams.slug
            can_admins_bypass deployment_branch_policy""",
        parent="repository",
        public=readable(),
    ),
    Kind(
        "secrets",
        Secret,
        name="{repository.full_name|account.login} {environment.name|store} secret {name}",
        fields=f"app=store {_SECRET}",
        parent="repository",
        only={"store": ("actions", "dependabot", "codespaces")},
        public=_REACHED,
    ),
    Kind(
        "variables",
        Secret,
        name="{repository.full_name|account.login} {environment.name|store}:{name}",
        fields=_SECRET,
        parent="repository",
        only={"store": "variables"},
        public=_REACHED,
    ),
]
