"""Mutations of issues, and of what pull requests share with them."""

from typing import Any

from ....core import Call
from ...domain import access, issue_templates, issues, labels, reactions
from ...models import Comment, Issue, Release, Repository, Review
from .. import nodes, sight
from ..definitions import enums
from ..plans import MADE, Plan, given, mutation, on, on_pull, refuse_projects, step, target
from ..types.issues import LOCK_REASONS
from ..types.shared import REACTIONS

TRIAGE = "assigneeIds: [ID!] labelIds: [ID!] milestoneId: ID projectIds: [ID!]"
_EITHER = "Issue PullRequest"

enums(
    IssueClosedStateReason="COMPLETED NOT_PLANNED DUPLICATE",
    ReportedContentClassifiers="ABUSE DUPLICATE OFF_TOPIC OUTDATED RESOLVED SPAM",
)


def triage(call: Call, repository: Repository, fields: dict[str, Any]) -> dict[str, Any]:
    """REST's names for what an input gives by id."""
    refuse_projects(fields.get("project_ids"))
    arguments: dict[str, Any] = {}
    if fields.get("assignee_ids") is not None:
        arguments["assignees"] = logins(call, fields["assignee_ids"])
    if fields.get("label_ids") is not None:
        arguments["labels"] = _labels(call, repository, fields["label_ids"])
    if "milestone_id" in fields:
        id = fields["milestone_id"]
        arguments["milestone"] = target(call, id, "Milestone", within=repository).number if id else None
    if "issue_type_id" in fields:
        arguments["type"] = target(call, id, "IssueType").name if (id := fields["issue_type_id"]) else None
    return arguments


def logins(call: Call, ids: list[str] | None) -> list[str]:
    return [target(call, id, "User Bot").login for id in ids or ()]


def _labels(call: Call, repository: Repository, ids: list[str] | None) -> list[str]:
    return [target(call, id, "Label", within=repository).name for id in dict.fromkeys(ids or ())]


@mutation(
    "createIssue",
    "issues/create",
    f"repositoryId: ID! title: String! body: String issueTypeId: ID parentIssueId: ID issueTemplate: String {TRIAGE}",
    "issue: Issue",
)
def create(call: Call, repository_id: str, title: str, body: str | None = None, **fields: Any) -> Plan:
    repository = target(call, repository_id, "Repository")
    parent = target(call, fields["parent_issue_id"], "Issue").id if fields.get("parent_issue_id") else None
    more = given(body=body, parent_issue_id=parent, **triage(call, repository, fields))
    if name := fields.get("issue_template"):
        more |= {key: [*more.get(key, ()), *names] for key, names in _preset(call, repository, name).items() if names}
    return on(repository, title=title, **more).giving(issue=MADE)


def _preset(call: Call, repository: Repository, name: str) -> dict[str, list[str]]:
    """Those of a template's labels and assignees that the repository has."""
    for template in issue_templates.for_issues(call, repository):
        if name in (template["name"], template["filename"]):
            return {
                "labels": [one for one in template["labels"] if labels.named(call, repository, one)],
                "assignees": [one for one in template["assignees"] if issues.assignable(call, repository, one)],
            }
    return {}


@mutation(
    "updateIssue",
    "issues/update",
    f"id: ID! title: String body: String state: IssueState issueTypeId: ID {TRIAGE}",
    "issue: Issue, actor: Actor",
)
def update(
    call: Call, id: str, title: str | None = None, body: str | None = None, state: str | None = None, **fields: Any
) -> Plan:
    issue = target(call, id, "Issue")
    texts = given(title=title, body=body, state=state and state.lower())
    return on(issue, **texts, **triage(call, issue.repository, fields)).giving(issue=id)


@mutation("updateIssueIssueType", "issues/update", "issueId: ID! issueTypeId: ID", "issue: Issue")
def set_type(call: Call, issue_id: str, issue_type_id: str | None = None) -> Plan:
    return update(call, issue_id, issue_type_id=issue_type_id)


@mutation(
    "closeIssue",
    "issues/update",
    "issueId: ID! stateReason: IssueClosedStateReason duplicateIssueId: ID",
    "issue: Issue",
)
def close(call: Call, issue_id: str, state_reason: str | None = None, duplicate_issue_id: str | None = None) -> Plan:
    original = target(call, duplicate_issue_id, "Issue").id if duplicate_issue_id else None
    why = given(
        state_reason="duplicate" if original else state_reason and state_reason.lower(), duplicate_issue_id=original
    )
    return on(target(call, issue_id, "Issue"), state="closed", **why).giving(issue=issue_id)


@mutation("reopenIssue", "issues/update", "issueId: ID!", "issue: Issue")
def reopen(call: Call, issue_id: str) -> Plan:
    return update(call, issue_id, state="OPEN")


@mutation("pinIssue", "issues/pin", "issueId: ID!", "issue: Issue")
@mutation("unpinIssue", "issues/unpin", "issueId: ID!", "issue: Issue")
def pin(call: Call, issue_id: str) -> Plan:
    return on(target(call, issue_id, "Issue")).giving(issue=issue_id)


@mutation("deleteIssue", "issues/delete", "issueId: ID!", "repository: Repository")
def delete(call: Call, issue_id: str) -> Plan:
    issue = target(call, issue_id, "Issue")
    return on(issue).giving(repository=nodes.id_of(issue.repository))


@mutation(
    "transferIssue", "issues/transfer", "issueId: ID! repositoryId: ID! createLabelsIfMissing: Boolean", "issue: Issue"
)
def transfer(call: Call, issue_id: str, repository_id: str, create_labels_if_missing: bool | None = None) -> Plan:
    to = target(call, repository_id, "Repository").full_name
    return on(target(call, issue_id, "Issue"), to=to, create_labels=bool(create_labels_if_missing)).giving(issue=MADE)


@mutation(
    "lockLockable", "issues/lock", "lockableId: ID! lockReason: LockReason", "lockedRecord: Lockable, actor: Actor"
)
@mutation("unlockLockable", "issues/unlock", "lockableId: ID!", "unlockedRecord: Lockable, actor: Actor")
def lock(call: Call, lockable_id: str, lock_reason: str | None = None) -> Plan:
    plan = on(target(call, lockable_id, _EITHER), **given(lock_reason=LOCK_REASONS.get(lock_reason or "")))
    return plan.giving(locked_record=lockable_id, unlocked_record=lockable_id)


@mutation(
    "addComment",
    "issues/create-comment",
    "subjectId: ID! body: String!",
    "commentEdge: IssueCommentEdge, subject: Node",
)
def comment(call: Call, subject_id: str, body: str) -> Plan:
    return on(target(call, subject_id, _EITHER), body=body).giving(comment_edge=MADE, subject=subject_id)


@mutation("updateIssueComment", "issues/update-comment", "id: ID! body: String!", "issueComment: IssueComment")
@mutation("deleteIssueComment", "issues/delete-comment", "id: ID!")
def change_comment(call: Call, id: str, **body: str) -> Plan:
    found = target(call, id, "IssueComment")
    return on(found.repository, comment_id=str(found.id), **body).giving(issue_comment=id)


@mutation(
    "minimizeComment",
    "issues/minimize-comment",
    "subjectId: ID! classifier: ReportedContentClassifiers!",
    "minimizedComment: Minimizable",
)
@mutation("unminimizeComment", "issues/minimize-comment", "subjectId: ID!", "unminimizedComment: Minimizable")
def minimize(call: Call, subject_id: str, classifier: str | None = None) -> Plan:
    found = target(call, subject_id, "IssueComment PullRequestReview PullRequestReviewComment")
    why = given(reason=classifier and classifier.lower().replace("_", "-"))
    if isinstance(found, Review):
        plan = on_pull(found.pull, "pulls/minimize-review", review_id=found.id, **why)
    else:
        operation = None if isinstance(found, Comment) else "pulls/minimize-review-comment"
        plan = on(sight.home(found), operation, comment_id=found.id, **why)
    return plan.giving(minimized_comment=subject_id, unminimized_comment=subject_id)


@mutation("addLabelsToLabelable", "issues/add-labels", "labelableId: ID! labelIds: [ID!]", "labelable: Labelable")
def add_labels(call: Call, labelable_id: str, label_ids: list[str] | None = None) -> Plan:
    issue = target(call, labelable_id, _EITHER)
    return on(issue, labels=_labels(call, issue.repository, label_ids)).giving(labelable=labelable_id)


@mutation(
    "removeLabelsFromLabelable", "issues/remove-label", "labelableId: ID! labelIds: [ID!]!", "labelable: Labelable"
)
def remove_labels(call: Call, labelable_id: str, label_ids: list[str]) -> Plan:
    issue = target(call, labelable_id, _EITHER)
    held = {label.name for label in issue.labels}
    steps = [step(issue, name=name) for name in _labels(call, issue.repository, label_ids) if name in held]
    # A label that the issue lacks is no error here, but whoever may not label is still refused.
    return Plan(steps or [step(issue, "issues/add-labels", labels=[])]).giving(labelable=labelable_id)


@mutation("clearLabelsFromLabelable", "issues/remove-all-labels", "labelableId: ID!", "labelable: Labelable")
def clear_labels(call: Call, labelable_id: str) -> Plan:
    return on(target(call, labelable_id, _EITHER)).giving(labelable=labelable_id)


@mutation(
    "addAssigneesToAssignable", "issues/add-assignees", "assignableId: ID! assigneeIds: [ID!]", "assignable: Assignable"
)
@mutation(
    "removeAssigneesFromAssignable",
    "issues/remove-assignees",
    "assignableId: ID! assigneeIds: [ID!]!",
    "assignable: Assignable",
)
def assign(call: Call, assignable_id: str, assignee_ids: list[str] | None = None) -> Plan:
    return on(target(call, assignable_id, _EITHER), assignees=logins(call, assignee_ids)).giving(
        assignable=assignable_id
    )


@mutation(
    "replaceActorsForAssignable",
    "issues/update",
    "assignableId: ID! actorIds: [ID!] actorLogins: [String!]",
    "assignable: Assignable",
)
def reassign(
    call: Call, assignable_id: str, actor_ids: list[str] | None = None, actor_logins: list[str] | None = None
) -> Plan:
    issue, wanted = target(call, assignable_id, _EITHER), [*logins(call, actor_ids), *(actor_logins or ())]
    # An update drops the assignees of an author who may not set them. This refuses them.
    operation = "issues/update" if access.role(call, issue.repository) >= access.Role.TRIAGE else "issues/add-assignees"
    return on(issue, operation, assignees=wanted).giving(assignable=assignable_id)


@mutation(
    "addSubIssue",
    "issues/add-sub-issue",
    "issueId: ID! subIssueId: ID replaceParent: Boolean",
    "issue: Issue, subIssue: Issue",
)
@mutation("removeSubIssue", "issues/remove-sub-issue", "issueId: ID! subIssueId: ID!", "issue: Issue, subIssue: Issue")
def relate(call: Call, issue_id: str, sub_issue_id: str | None = None, replace_parent: bool | None = None) -> Plan:
    issue, child = target(call, issue_id, "Issue"), target(call, sub_issue_id or "", "Issue")
    plan = on(issue, sub_issue_id=child.id, **given(replace_parent=replace_parent))
    return plan.giving(issue=issue_id, sub_issue=sub_issue_id)


@mutation(
    "reprioritizeSubIssue",
    "issues/reprioritize-sub-issue",
    "issueId: ID! subIssueId: ID! afterId: ID beforeId: ID",
    "issue: Issue",
)
def reorder(call: Call, issue_id: str, **ids: str | None) -> Plan:
    others = {name: target(call, id, "Issue").id for name, id in given(**ids).items()}
    return on(target(call, issue_id, "Issue"), **others).giving(issue=issue_id)


@mutation(
    "addBlockedBy",
    "issues/add-blocked-by-dependency",
    "issueId: ID! blockingIssueId: ID!",
    "issue: Issue, blockingIssue: Issue",
)
@mutation(
    "removeBlockedBy",
    "issues/remove-dependency-blocked-by",
    "issueId: ID! blockingIssueId: ID!",
    "issue: Issue, blockingIssue: Issue",
)
def block(call: Call, issue_id: str, blocking_issue_id: str) -> Plan:
    plan = on(target(call, issue_id, "Issue"), issue_id=target(call, blocking_issue_id, "Issue").id)
    return plan.giving(issue=issue_id, blocking_issue=blocking_issue_id)


def _reacted_to(call: Call, id: str) -> tuple[Any, str, dict[str, str]]:
    """What is reacted to, REST's word for it, and where it is in its repository."""
    subject = target(call, id, f"{_EITHER} IssueComment PullRequestReviewComment Release")
    if isinstance(subject, Issue):
        return subject, "issue", {"issue_number": str(subject.number)}
    if isinstance(subject, Release):
        return subject, "release", {"release_id": str(subject.id)}
    word = "issue-comment" if isinstance(subject, Comment) else "pull-request-review-comment"
    return subject, word, {"comment_id": str(subject.id)}


@mutation(
    "addReaction",
    "reactions/create-for-issue",
    "subjectId: ID! content: ReactionContent!",
    "reaction: Reaction, subject: Reactable",
)
def react(call: Call, subject_id: str, content: str) -> Plan:
    subject, word, where = _reacted_to(call, subject_id)
    plan = on(sight.home(subject), f"reactions/create-for-{word}", content=REACTIONS[content], **where)
    return plan.giving(reaction=MADE, subject=subject_id)


@mutation(
    "removeReaction", "reactions/delete-for-issue", "subjectId: ID! content: ReactionContent!", "subject: Reactable"
)
def unreact(call: Call, subject_id: str, content: str) -> Plan:
    subject, word, where = _reacted_to(call, subject_id)
    own = call.first(reactions.of(subject).filter_by(user_id=access.caller(call).id, content=REACTIONS[content]))
    operation = f"reactions/delete-for-{word.replace('review-', '')}"
    return on(sight.home(subject), operation, reaction_id=str(own.id if own else 0), **where).giving(subject=subject_id)
