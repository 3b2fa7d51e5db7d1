"""Repositories."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import select

from ....core import Call
from ...api.formats import SITE
from ...domain import access, collaborators, git, issue_templates, languages, stars
from ...domain.access import Role
from ...models import Account, Repository, Star, Watch
from .. import nodes, sight
from ..definitions import Resolver, always, connection, define, enums
from .accounts import AFFILIATIONS, FILTERS, affiliated, matching, repositories
from .shared import may


def assignable(call: Call, repository: Repository, query: str = "", **_: Any) -> list[Account]:
    sight.allow(call, "issues/list-assignees", repository)
    return matching(collaborators.everyone(call, repository), query)


def _collaborators(call: Call, repository: Repository, query: str = "", login: str | None = None) -> list[Account]:
    sight.allow(call, "repos/list-collaborators", repository)
    collaborators.require_push_to_view(call, repository)
    return [user for user in matching(collaborators.everyone(call, repository), query) if login in (None, user.login)]


def _forks(call: Call, parent: Repository, owner_affiliations: list[str | None] | None = None, **filters: Any) -> Any:
    condition = Repository.parent_id == parent.id
    if owner_affiliations is not None:
        condition &= affiliated(parent.owner, owner_affiliations)
    return repositories(call, condition, **filters)


def _from_files(read: Callable[[Call, Repository], Any]) -> Callable[[Call, Repository], list[Any]]:
    def resolve(call: Call, repository: Repository) -> list[Any]:
        sight.allow(call, sight.CONTENTS, repository)
        return list(read(call, repository))

    return resolve


@_from_files
def _policies(call: Call, repository: Repository) -> list[str]:
    return [
        name
        for one in issue_templates.FOLDERS
        for name in issue_templates.texts(call, repository, one, r"security\.md")
    ]


def _languages(call: Call, repository: Repository) -> list[dict[str, Any]]:
    return [{"name": name, "size": size} for name, size in languages.sizes(call, repository).items()]


def _subscription(call: Call, repository: Repository) -> str:
    watch = stars.watch_of(call, repository)
    return "UNSUBSCRIBED" if watch is None else "IGNORED" if watch.ignored else "SUBSCRIBED"


def _merge_method(call: Call, repository: Repository) -> str:
    return "MERGE" if repository.allow_merge_commit else "SQUASH" if repository.allow_squash_merge else "REBASE"


_FLAGS = {
    "isPrivate": "private",
    "isArchived": "archived",
    "isTemplate": "is_template",
    "forkingAllowed": "allow_forking",
    "mergeCommitAllowed": "allow_merge_commit",
    "squashMergeAllowed": "allow_squash_merge",
    "rebaseMergeAllowed": "allow_rebase_merge",
    "autoMergeAllowed": "allow_auto_merge",
    **{f"has{name.title()}Enabled": f"has_{name}" for name in ("issues", "projects", "wiki", "discussions")},
}
_UNNOTICED: dict[str, Resolver] = {
    **{
        f"{name}: Boolean!": always(False)
        for name in ("isMirror", "isDisabled", "isLocked", "usesCustomOpenGraphImage")
    },
    **dict.fromkeys(
        ("mirrorUrl: URI", "licenseInfo: License", "codeOfConduct: CodeOfConduct"),
        always(None),
    ),
    "archivedAt: DateTime": lambda call, repository: repository.updated_at if repository.archived else None,
    "contactLinks: [RepositoryContactLink!]": always([]),
    "fundingLinks: [FundingLink!]!": always([]),
    "isBlankIssuesEnabled: Boolean!": "has_issues",
}

enums(
    RepositoryPermission="ADMIN MAINTAIN WRITE TRIAGE READ",
    SubscriptionState="SUBSCRIBED UNSUBSCRIBED IGNORED",
    RepositorySuggestedActorFilter="CAN_BE_ASSIGNED CAN_BE_AUTHOR",
    FundingPlatform="CUSTOM GITHUB",
)
connection("RepositoryCollaborator", "User")
connection("Stargazer", "User")
define("type RepositoryCollaboratorEdge", "node: User!")
define("type StargazerEdge", "node: User!")
define("type Language", "name: String!")
define("type LanguageEdge", "node: Language!", {"size: Int!": "node.size"})
define("type License", "key: String! name: String! nickname: String spdxId: String")
define("type CodeOfConduct", "key: String! name: String! url: URI")
define("type RepositoryContactLink", "about: String! name: String! url: URI!")
define("type FundingLink", "platform: FundingPlatform! url: URI!")
define("type Topic", "name: String!")
define("type RepositoryTopic", "topic: Topic!")
define("type IssueTemplate", "name: String! about: String title: String body: String filename: String!")
define("type PullRequestTemplate", "body: String filename: String")
define(
    "interface Starrable",
    "",
    {
        "id: ID!": lambda call, repository: nodes.id_of(repository),
        "stargazerCount: Int!": "stargazers_count",
        "viewerHasStarred: Boolean!": lambda call, repository: stars.star_of(call, repository) is not None,
        "stargazers: StargazerConnection!": lambda call, repository: (
            select(Account).join(Star).filter_by(repository_id=repository.id).order_by(Star.id)
        ),
    },
)
define(
    "type Repository: Node Starrable UniformResourceLocatable",
    """name: String! description: String owner: RepositoryOwner! parent: Repository visibility: RepositoryVisibility!
    createdAt: DateTime! updatedAt: DateTime! pushedAt: DateTime deleteBranchOnMerge: Boolean!
    allowUpdateBranch: Boolean! webCommitSignoffRequired: Boolean!""",
    {
        **{f"{name}: Boolean!": column for name, column in _FLAGS.items()},
        **_UNNOTICED,
        "databaseId: Int": "id",
        "templateRepository: Repository": "template",
        "nameWithOwner: String!": "full_name",
        "homepageUrl: URI": "homepage",
        "forkCount: Int!": "forks_count",
        "url: URI!": lambda call, repository: f"{SITE}/{repository.full_name}",
        "sshUrl: GitSSHRemote!": lambda call, repository: f"git@github.com:{repository.full_name}.git",
        "openGraphImageUrl: URI!": lambda call, repository: call.render(repository.owner)["avatar_url"],
        "diskUsage: Int": lambda call, repository: repository.stored_bytes // 1024,
        "isEmpty: Boolean!": lambda call, repository: git.history(call, repository).branch() is None,
        "isFork: Boolean!": lambda call, repository: repository.parent_id is not None,
        "isInOrganization: Boolean!": lambda call, repository: repository.owner.type == "Organization",
        "isUserConfigurationRepository: Boolean!": lambda call, repository: repository.name == repository.owner.login,
        "isSecurityPolicyEnabled: Boolean": lambda call, repository: bool(_policies(call, repository)),
        "securityPolicyUrl: URI": lambda call, repository: (
            f"{SITE}/{repository.full_name}/security/policy" if _policies(call, repository) else None
        ),
        "viewerPermission: RepositoryPermission": lambda call, repository: access.role(call, repository).name,
        "viewerCanAdminister: Boolean!": may(Role.ADMIN),
        "viewerSubscription: SubscriptionState": _subscription,
        "viewerDefaultMergeMethod: PullRequestMergeMethod!": _merge_method,
        "viewerDefaultCommitEmail: String": lambda call, repository: access.caller(call).email,
        "viewerPossibleCommitEmails: [String!]": lambda call, repository: list(
            filter(None, [access.caller(call).email])
        ),
        "issueTemplates: [IssueTemplate!]": _from_files(issue_templates.for_issues),
        "pullRequestTemplates: [PullRequestTemplate!]": _from_files(issue_templates.for_pulls),
        "primaryLanguage: Language": lambda call, repository: next(iter(_languages(call, repository)), None),
        "languages: LanguageConnection": _languages,
        "repositoryTopics: RepositoryTopicConnection!": lambda call, repository: [
            {"topic": {"name": name}} for name in repository.topics
        ],
        f"forks({FILTERS} {AFFILIATIONS}): RepositoryConnection!": _forks,
        "watchers: UserConnection!": lambda call, repository: (
            select(Account).join(Watch).filter_by(repository_id=repository.id, ignored=False).order_by(Watch.id)
        ),
        "assignableUsers(query: String): UserConnection!": assignable,
        "mentionableUsers(query: String): UserConnection!": assignable,
        "suggestedActors(query: String capabilities: [RepositorySuggestedActorFilter!]!): ActorConnection!": assignable,
        "collaborators(query: String login: String): RepositoryCollaboratorConnection": _collaborators,
    },
)
