"""What stands between a change and a branch: protection, statuses and checks."""

from ...core import Kind
from ..models import CheckRun, CheckSuite, Protection, Ruleset, Status
from .fields import IN_REPOSITORY, readable

KINDS = [
    Kind(
        "branch_protections",
        Protection,
        name="{repository.full_name}@{branch} protection",
        fields="""branch enforce_admins contexts context_apps strict required_approving_review_count
            dismiss_stale_reviews require_code_owner_reviews require_last_push_approval dismissal_restrictions
            bypass_pull_request_allowances restrictions required_linear_history required_signatures
            required_conversation_resolution allow_force_pushes allow_deletions block_creations lock_branch
            allow_fork_syncing""",
        bookkeeping=IN_REPOSITORY,
        parent="repository",
        public=readable(),
    ),
    Kind(
        "rulesets",
        Ruleset,
        name="{repository.full_name|organization.login} ruleset {name}",
        fields=f"""id {IN_REPOSITORY} organization=organization.login name target enforcement conditions rules
            parameters bypass_actors""",
        parent="repository",
        public=f"{readable()} ?organization_id",
    ),
    Kind(
        "statuses",
        Status,
        name="{repository.full_name}@{sha} {context}",
        fields="id sha context state description target_url creator=creator.login",
        bookkeeping=f"{IN_REPOSITORY} created_at",
        parent="repository",
        public=readable(),
    ),
    Kind(
        "check_suites",
        CheckSuite,
        name="{repository.full_name}@{head_sha} {app}",
        fields="id head_sha app rerequests",
        bookkeeping=f"{IN_REPOSITORY} head_branch",
        incidental={"rerequests": 0},
        parent="repository",
        public=readable(),
    ),
    Kind(
        "check_runs",
        CheckRun,
        name="{suite.repository.full_name}@{suite.head_sha} {name}",
        fields="""id head_sha=suite.head_sha app=suite.app name status conclusion details_url external_id
            title summary text annotations images actions started_at completed_at""",
        bookkeeping="repository=suite.repository.full_name of_job",
        incidental={"of_job": True},
        follows={"status": ("conclusion", ["completed"]), "completed_at": ("conclusion", None)},
        parent="suite",
        public=readable("suite.repository."),
    ),
]
