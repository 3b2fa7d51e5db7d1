"""Searching issues and pull requests."""

import re
from collections.abc import Callable

from sqlalchemy import Boolean, Select, case, func, or_, select
from sqlalchemy.orm import aliased

from ....core import Call
from ...models import (
    Account,
    CheckSuite,
    Comment,
    Dependency,
    Issue,
    IssueType,
    Label,
    Milestone,
    Project,
    ProjectItem,
    Pull,
    Review,
    ReviewRequest,
    Status,
    SubIssue,
    Team,
)
from .. import access, checks, links, notifications, projects, word_index
from . import code, directory, places
from .syntax import Column, Condition, Qualifier, Query, choice, date, flag, has_words, listed, number, sieve

_LACKING = "team"
_NUMBER = re.compile("#?[0-9]{1,9}")
_EMOJI = {"+1": "+1", "-1": "-1", "smile": "laugh", "thinking_face": "confused", "heart": "heart", "tada": "hooray"}


def search(call: Call, text: str, sort: str | None = None, order: str = "desc") -> tuple[Select[Issue], Query]:
    """The best matches are those in the title, and then the newest."""
    query = Query(text, _qualifiers(call), _LACKING)
    parts = query.values("in") or ["title", "body", "comments"]

    def holds(words: str) -> Condition:
        found = [has_words(words, getattr(Issue, part)) for part in ("title", "body") if part in parts]
        if "comments" in parts or not found:
            comments = select(Comment.issue_id).where(word_index.may_hold(sieve(words), Comment.issue_id))
            found.append(Issue.id.in_(comments.where(has_words(words, Comment.body))))
        if _NUMBER.fullmatch(words):
            found.append(Issue.number == int(words.lstrip("#")))
        return or_(*found)

    keys = {
        "created": Issue.created_at,
        "updated": Issue.updated_at,
        "comments": Issue.comments_count,
        "reactions": _reactions(),
        "interactions": _reactions() + Issue.comments_count,
        **{f"reactions-{name}": _reactions(content) for name, content in _EMOJI.items()},
    }
    best = [case((Issue.title.contains(word, autoescape=True), 0), else_=1) for word in query.words[:3]]
    seen = or_(
        (Issue.type == "issue")
        & Issue.repository_id.in_(access.within_sight(call, "issues").filter_by(has_issues=True)),
        (Issue.type == "pull") & Issue.repository_id.in_(access.within_sight(call, "pull_requests")),
    )
    where = seen & query.condition(holds)
    starts = (sieve(words) for words in query.required if not _NUMBER.fullmatch(words))
    if start := max(filter(str.isascii, starts), key=len, default=""):
        # Within a function the rest can use no index, so SQLite starts from the word's and not from the repository's.
        where = word_index.may_hold(start) & func.coalesce(where, False, type_=Boolean)
    return select(Issue).where(where).order_by(*query.order(keys, sort, order) or best, Issue.id.desc()), query


def _reactions(content: str = "total_count") -> Column:
    return func.coalesce(func.json_extract(Issue.reaction_counts, f'$."{content}"'), 0)


def _qualifiers(call: Call) -> dict[str, Qualifier]:
    def by(condition: Callable[[Account], Condition]) -> Qualifier:
        return lambda login: condition(places.person(call, login))

    def typed(name: str) -> Condition:
        return kinds.get(name.lower(), Issue.issue_type_id.in_(select(IssueType.id).filter_by(name=name)))

    pulls = Issue.__table__.c
    is_pull, merged = Issue.type == "pull", pulls.merged.is_(True)
    kinds = {"issue": Issue.type == "issue", "pr": is_pull, "pull-request": is_pull}
    states = {"open": Issue.state == "open", "closed": Issue.state == "closed"}
    blocker = aliased(Issue)
    standing = {
        "merged": merged,
        "unmerged": is_pull & ~merged,
        "draft": pulls.draft.is_(True),
        "locked": Issue.locked.is_(True),
        "unlocked": Issue.locked.is_(False),
        "blocked": Issue.id.in_(
            select(Dependency.issue_id).join(Dependency.blocker.of_type(blocker)).where(blocker.state == "open")
        ),
        "blocking": states["open"] & Issue.id.in_(select(Dependency.blocker_id)),
    }
    has = {
        "label": Issue.labels.any(),
        "assignee": Issue.assignees.any(),
        "milestone": Issue.milestone_id.is_not(None),
        "type": Issue.issue_type_id.is_not(None),
        "project": Issue.id.in_(_on_boards(call)),
        "parent-issue": Issue.id.in_(select(SubIssue.child_id)),
        "sub-issue": Issue.id.in_(select(SubIssue.issue_id)),
    }
    people: dict[str, Callable[[Account], Condition]] = {
        "author": lambda user: Issue.user_id == user.id,
        "assignee": lambda user: Issue.assignees.any(Account.id == user.id),
        "mentions": lambda user: notifications.reasons(user)["mention"],
        "commenter": lambda user: notifications.reasons(user)["comment"],
    }
    requested = by(lambda user: Issue.id.in_(select(ReviewRequest.pull_id).filter_by(user_id=user.id, answered=False)))
    reviewed = select(Review.pull_id).where(Review.state != "PENDING")
    return {
        **places.qualifiers(call, Issue.repository_id),
        **{name: by(condition) for name, condition in people.items()},
        "assignee": lambda login: has["assignee"] if login == "*" else by(people["assignee"])(login),
        "involves": by(lambda user: or_(*(condition(user) for condition in people.values()))),
        "is": choice("is", kinds | states | standing | places.visibilities(Issue.repository_id)),
        "type": typed,
        "state": choice("state", states | {"merged": merged}),
        "reason": lambda reason: Issue.state_reason == reason.lower().replace(" ", "_").replace("-", "_"),
        "draft": flag("draft", standing["draft"]),
        "has": choice("has", has),
        "no": choice("no", {name: ~condition for name, condition in has.items()}),
        "label": lambda value: Issue.labels.any(Label.name.in_(listed(value))),
        "milestone": lambda title: Issue.milestone_id.in_(select(Milestone.id).filter_by(title=title)),
        "head": lambda name: pulls.head.startswith(name, autoescape=True),
        "base": lambda name: pulls.base == name,
        "review-requested": requested,
        "user-review-requested": requested,
        "team-review-requested": lambda name: Issue.id.in_(
            select(ReviewRequest.pull_id)
            .filter_by(answered=False)
            .join(Team)
            .join(Team.organization)
            .where(func.lower(Account.login + "/" + Team.slug) == name.lower())
        ),
        "project": lambda name: Issue.id.in_(
            _on_boards(call)
            .join(Project.owner)
            .where(func.lower(func.printf("%s/%d", Account.login, Project.number)) == name.lower())
        ),
        "linked": lambda word: _linked(call, word),
        "status": lambda word: _of_status(call, word),
        "language": lambda name: places.among(Issue.repository_id, directory.with_file(code.in_language(name))),
        "reviewed-by": by(lambda user: Issue.id.in_(reviewed.filter_by(user_id=user.id))),
        "review": choice("review", _verdicts(is_pull, reviewed)),
        "comments": number(Issue.comments_count),
        "reactions": number(_reactions()),
        "interactions": number(_reactions() + Issue.comments_count),
        **{name: date(pulls[f"{name}_at"]) for name in ("created", "updated", "closed", "merged")},
    }


def _on_boards(call: Call) -> Select[int | None]:
    return select(ProjectItem.issue_id).join(Project).where(ProjectItem.issue_id.is_not(None), projects.visible(call))


def _linked(call: Call, word: str) -> Condition:
    pairs = list(links.pairs(call))
    sides = {"issue": [pull.id for pull, _ in pairs], "pr": [issue.id for _, issue in pairs]}
    return choice("linked", {name: Issue.id.in_(ids) for name, ids in sides.items()})(word)


def _of_status(call: Call, word: str) -> Condition:
    """A pull request with no checks is pending."""
    judged = Pull.head_sha.in_(select(Status.sha)) | Pull.head_sha.in_(select(CheckSuite.head_sha))
    query = select(Pull).where(judged, Pull.repository_id.in_(access.within_sight(call, "pull_requests")))
    states = {one.id: checks.overall(checks.results(call, one.repository, one.head_sha)) for one in call.all(query)}
    ended = {state: Issue.id.in_([id for id in states if states[id] == state]) for state in ("success", "failure")}
    return choice("status", ended | {"pending": (Issue.type == "pull") & ~or_(*ended.values())})(word)


def _verdicts(is_pull: Condition, reviewed: Select[int]) -> dict[str, Condition]:
    """Each reviewer's last verdict counts."""
    verdicts = Review.state.in_(("APPROVED", "CHANGES_REQUESTED", "DISMISSED"))
    last = select(func.max(Review.id)).where(verdicts).group_by(Review.pull_id, Review.user_id).correlate(None)
    approved, rejected = (
        Issue.id.in_(select(Review.pull_id).where(Review.id.in_(last), Review.state == state))
        for state in ("APPROVED", "CHANGES_REQUESTED")
    )
    return {
        "none": is_pull & Issue.id.not_in(reviewed),
        "required": is_pull & ~approved & ~rejected,
        "approved": approved & ~rejected,
        "changes_requested": rejected,
    }
