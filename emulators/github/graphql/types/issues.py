"""Issues, their comments, labels and milestones, and what pull requests share with them."""

from operator import attrgetter
from typing import Any
from urllib.parse import quote

from sqlalchemy import Select, false, select

from ....core import Call
from ...api.formats import SITE
from ...api.issues import render_progress
from ...domain import access, accounts, issue_types, issues, labels, links, milestones, relations
from ...domain.access import Role
from ...domain.issue_lists import Filters
from ...models import Account, Comment, Issue, Label, Milestone, Pull, Repository
from .. import sight
from ..connections import in_order
from ..definitions import Resolver, define, enums, inputs, orders, unions
from ..errors import Unresolved
from .repositories import assignable
from .shared import LOCATED, may

LOCK_REASONS = {"OFF_TOPIC": "off-topic", "TOO_HEATED": "too heated", "RESOLVED": "resolved", "SPAM": "spam"}
INTERFACES = "Node Assignable Closable Comment Labelable Lockable Reactable UniformResourceLocatable Updatable"
_FILTERS = "states: [IssueState!] labels: [String!] orderBy: IssueOrder filterBy: IssueFilters"


def listed(query: Select[Any], order_by: dict[str, str] | None, labels: list[str] | None) -> Select[Any]:
    """Unlike REST, it takes those with any of the labels."""
    query = query if labels is None else query.where(Issue.labels.any(Label.name.in_(labels)))
    keys = {"CREATED_AT": Issue.created_at, "UPDATED_AT": Issue.updated_at, "COMMENTS": Issue.comments_count}
    return in_order(query, order_by, Issue.id, **keys)


def numbered(model: type[Issue] | None, what: str) -> Resolver:
    def find(call: Call, repository: Repository, number: int) -> Issue:
        sight.allow_list(call, model or Issue, repository)
        issue = issues.numbered(call, repository, number)
        if issue is None or model not in (None, type(issue)) or sight.shown(call, issue) is None:
            raise Unresolved(f"{what} with the number of {number}.")
        return issue

    return find


def belonging(call: Call, parent: Any, permission: str) -> Any:
    """The condition on the issues or pull requests of a repository, a label, a milestone or their author."""
    match parent:
        case Repository():
            return Issue.repository_id == parent.id
        case Label():
            return Issue.labels.contains(parent)
        case Milestone():
            return Issue.milestone_id == parent.id
    return (Issue.user_id == parent.id) & Issue.repository_id.in_(access.within_sight(call, permission))


def _issues(
    call: Call,
    parent: Any,
    states: list[str] | None = None,
    labels: list[str] | None = None,
    order_by: dict[str, str] | None = None,
    filter_by: dict[str, Any] | None = None,
) -> Select[Issue]:
    by = {name: value for name, value in (filter_by or {}).items() if value is not None}
    enabled = Issue.repository_id.in_(select(Repository.id).filter_by(has_issues=True))
    query = select(Issue).where(Issue.type == "issue", belonging(call, parent, "issues"), enabled)
    for wanted in filter(None, (states, by.get("states"))):
        query = query.where(Issue.state.in_([state.lower() for state in wanted]))
    people = {"assignee": by.get("assignee"), "creator": by.get("created_by"), "mentioned": by.get("mentioned")}
    unknown = any(login not in (None, "*") and not accounts.named(call, login) for login in people.values())
    if unknown or by.get("issue_field_values"):
        return query.where(false())
    filters = Filters(**people, milestone=by.get("milestone_number"), type=by.get("type"), since=by.get("since"))
    return listed(query.where(*filters.conditions(call)), order_by, labels or by.get("labels"))


def _labels(call: Call, repository: Repository, query: str = "", order_by: dict[str, str] | None = None) -> Any:
    holds = Label.name.contains(query, autoescape=True) | Label.description.contains(query, autoescape=True)
    found = select(Label).where(Label.repository_id == repository.id, holds)
    return in_order(found, order_by, Label.id, CREATED_AT=Label.id, NAME=Label.name)


def _labels_of(call: Call, issue: Issue, order_by: dict[str, str] | None = None) -> list[Label]:
    key = attrgetter("name" if order_by and order_by["field"] == "NAME" else "id")
    return sorted(issue.labels, key=key, reverse=bool(order_by and order_by["direction"] == "DESC"))


def _milestones(
    call: Call, repository: Repository, states: list[str] | None = None, query: str = "", order_by: Any = None
) -> Any:
    found = (
        select(Milestone).filter_by(repository_id=repository.id).where(Milestone.title.contains(query, autoescape=True))
    )
    found = found.where(Milestone.state.in_([state.lower() for state in states])) if states else found
    keys = {"CREATED_AT": Milestone.created_at, "UPDATED_AT": Milestone.updated_at, "DUE_DATE": Milestone.due_on}
    return in_order(found, order_by, Milestone.id, NUMBER=Milestone.number, **keys)


def _comments(call: Call, issue: Issue, order_by: dict[str, str] | None = None) -> Any:
    query = select(Comment).filter_by(issue_id=issue.id)
    return (
        in_order(query, order_by, Comment.id, ID=Comment.id, UPDATED_AT=Comment.updated_at)
        if issue.comments_count
        else []
    )


def _assignees(call: Call, issue: Issue) -> list[Account]:
    return sorted(issue.assignees, key=attrgetter("id"))


def _suggested(call: Call, issue: Issue, query: str = "") -> list[Account]:
    return assignable(call, issue.repository, query)


def _participants(call: Call, issue: Issue) -> list[Account]:
    commenters = select(Account).join(Comment).filter_by(issue_id=issue.id).order_by(Comment.id)
    return [user for user in dict.fromkeys([issue.user, *call.all(commenters)]) if user.type == "User"]


def _related(relation: relations.Relation) -> Resolver:
    return lambda call, issue: relations.seen(call, issue, relation) if issue.relations else []


def fixed(call: Call, pull: Pull) -> list[Issue]:
    return [issue for issue in links.fixed(call, pull) if sight.sees(call, issue)]


def _fixing(call: Call, issue: Issue, include_closed_prs: bool = False, order_by_state: bool = False) -> list[Pull]:
    pulls = sorted(
        links.fixing(call, issue), key=lambda pull: order_by_state and (pull.state != "open", not pull.merged)
    )
    return [pull for pull in pulls if include_closed_prs or pull.state == "open" or pull.merged]


SHARED: dict[str, Resolver] = {
    "number: Int!": "number",
    "title: String!": "title",
    "repository: Repository!": "repository",
    "milestone: Milestone": "milestone",
    "comments(orderBy: IssueCommentOrder): IssueCommentConnection!": _comments,
    "participants: UserConnection!": _participants,
}

enums(
    IssueState="OPEN CLOSED",
    IssueStateReason="COMPLETED NOT_PLANNED DUPLICATE REOPENED",
    MilestoneState="OPEN CLOSED",
    LockReason=" ".join(LOCK_REASONS),
    IssueTypeColor="GRAY BLUE GREEN YELLOW ORANGE RED PINK PURPLE",
)
orders(
    Issue="CREATED_AT UPDATED_AT COMMENTS",
    IssueComment="UPDATED_AT",
    Label="CREATED_AT NAME",
    Milestone="NUMBER CREATED_AT UPDATED_AT DUE_DATE",
)
inputs(
    IssueFilters="""assignee: String createdBy: String mentioned: String labels: [String!] milestoneNumber: String
    since: DateTime states: [IssueState!] type: String issueFieldValues: [IssueFieldValueFilter!]"""
)
unions(IssueOrPullRequest="Issue PullRequest", Assignee="Bot Organization User")
define(
    "interface Assignable",
    "",
    {
        "assignees: UserConnection!": _assignees,
        "assignedActors: AssigneeConnection!": _assignees,
        "suggestedActors(query: String): AssigneeConnection!": _suggested,
    },
)
define("interface Closable", "closedAt: DateTime", {"closed: Boolean!": lambda call, row: row.state == "closed"})
define("interface Labelable", "", {"labels(orderBy: LabelOrder): LabelConnection": _labels_of})
define(
    "interface Lockable",
    "locked: Boolean!",
    {
        "activeLockReason: LockReason": lambda call, issue: next(
            (name for name, reason in LOCK_REASONS.items() if reason == issue.active_lock_reason), None
        )
    },
)
define(
    f"type Issue: {INTERFACES}",
    "state: IssueState! issueType: IssueType duplicateOf: Issue",
    {
        **SHARED,
        "databaseId: Int": "id",
        "fullDatabaseId: BigInt": "id",
        "stateReason(enableDuplicate: Boolean): IssueStateReason": lambda call, issue, **_: issue.state_reason,
        "isPinned: Boolean": "pinned",
        "viewerCanDelete: Boolean!": may(Role.ADMIN),
        "parent: Issue": lambda call, issue: issue.relations and call.first(relations.seen(call, issue, "parent")),
        "subIssues: IssueConnection!": _related("sub_issues"),
        "blockedBy: IssueConnection!": _related("blocked_by"),
        "blocking: IssueConnection!": _related("blocking"),
        "subIssuesSummary: SubIssuesSummary!": lambda call, issue: render_progress(issue),
        "closedByPullRequestsReferences(includeClosedPrs: Boolean orderByState: Boolean): PullRequestConnection": (
            _fixing
        ),
    },
)
define("type SubIssuesSummary", "total: Int! completed: Int! percentCompleted: Int!")
define(
    "type IssueType: Node",
    "name: String! description: String isEnabled: Boolean!",
    {"color: IssueTypeColor!": lambda call, type: type.color or "gray"},
)
define(
    "type IssueComment: Node Comment Minimizable Reactable Updatable",
    "repository: Repository!",
    {
        **LOCATED,
        "databaseId: Int": "id",
        "fullDatabaseId: BigInt": "id",
        "issue: Issue!": "issue",
        "pullRequest: PullRequest": lambda call, comment: comment.issue if isinstance(comment.issue, Pull) else None,
        "lastEditedAt: DateTime": lambda call, comment: (
            comment.updated_at if comment.updated_at != comment.created_at else None
        ),
    },
)
define(
    "type Label: Node",
    "name: String! color: String! description: String repository: Repository!",
    {
        "isDefault: Boolean!": "default",
        "createdAt: DateTime": "repository.created_at",
        "updatedAt: DateTime": "repository.created_at",
        "url: URI!": lambda call, label: f"{SITE}/{label.repository.full_name}/labels/{quote(label.name)}",
    },
)
define(
    "type Milestone: Node Closable UniformResourceLocatable",
    """number: Int! title: String! description: String dueOn: DateTime state: MilestoneState! creator: Actor
    createdAt: DateTime! updatedAt: DateTime! repository: Repository!""",
    {
        "openIssueCount: Int!": "open_issues",
        "closedIssueCount: Int!": "closed_issues",
        "progressPercentage: Float!": lambda call, one: (
            100 * one.closed_issues / max(one.open_issues + one.closed_issues, 1)
        ),
    },
)
for _parent in ("Repository", "Label", "Milestone", "User"):
    define(f"type {_parent}", "", {f"issues({_FILTERS}): IssueConnection!": _issues})
define(
    "type Repository",
    "",
    {
        "issue(number: Int!): Issue": numbered(Issue, "an Issue"),
        "issueOrPullRequest(number: Int!): IssueOrPullRequest": numbered(None, "an issue or pull request"),
        "label(name: String!): Label": labels.named,
        "labels(query: String orderBy: LabelOrder): LabelConnection": _labels,
        "milestone(number: Int!): Milestone": lambda call, repository, number: milestones.named(
            call, repository, number
        ),
        "milestones(states: [MilestoneState!] query: String orderBy: MilestoneOrder): MilestoneConnection": _milestones,
        "issueTypes: IssueTypeConnection": lambda call, repository: issue_types.of(repository.owner).filter_by(
            is_enabled=True
        ),
    },
)
