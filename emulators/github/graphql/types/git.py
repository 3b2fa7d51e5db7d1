"""Refs, git's objects, and a branch's protection."""

from base64 import b64encode
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import select

from ....core import Call
from ...api.formats import SITE
from ...domain import access, comparisons, contents, git, protections
from ...domain.git import diffs
from ...domain.git.values import BLOB, REGULAR, TAG, TREE, Entry
from ...models import Commit, Protection, Ref, Repository
from .. import nodes, sight
from ..connections import Walk, in_order
from ..definitions import Resolver, always, connection, define, enums, orders
from ..views import Blob, Tag, Tree

MAX_TEXT = 512_000


def _stored(call: Call, repository: Repository, sha: str) -> Any:
    type = git.store(call, repository).type_of(sha)
    if type == BLOB:
        return Blob(repository, sha, Entry(REGULAR, sha))
    if type in (TREE, TAG):
        return Tree(repository, sha) if type == TREE else Tag(repository, sha)
    return git.history(call, repository).commit(sha)


def _at(repository: Repository, entry: Entry | None, path: str) -> Blob | Tree | None:
    if entry is None or entry.is_submodule:
        return None
    return Tree(repository, entry.sha, f"{path}/") if entry.is_folder else Blob(repository, entry.sha, entry)


def _object(call: Call, repository: Repository, oid: str = "", expression: str = "") -> Any:
    sight.allow(call, sight.CONTENTS, repository)
    if oid:
        return _stored(call, repository, oid)
    revision, colon, path = expression.partition(":")
    commit = git.history(call, repository).resolve(revision) if revision else None
    if commit is None or not colon:
        return commit
    if not (path := path.strip("/")):
        return Tree(repository, commit.tree)
    return _at(repository, git.store(call, repository).entry(commit.tree, path), path)


def _entry(repository: Repository, path: str, entry: Entry) -> dict[str, Any]:
    return {"path": path, "name": path.rpartition("/")[2], "entry": entry, "object": _at(repository, entry, path)}


def _entries(call: Call, tree: Tree) -> list[dict[str, Any]]:
    listing = git.store(call, tree.repository).listing(tree.sha)
    return [_entry(tree.repository, tree.path + name, entry) for name, entry in listing.items()]


def _file(call: Call, commit: Commit, path: str) -> dict[str, Any] | None:
    sight.allow(call, sight.CONTENTS, commit.repository)
    entry = git.store(call, commit.repository).entry(commit.tree, path)
    return _entry(commit.repository, path, entry) if entry else None


def _data(call: Call, blob: Blob) -> bytes:
    return git.store(call, blob.repository).read(blob.entry)


def _size(call: Call, blob: Any) -> int:
    return git.store(call, blob.repository).size(blob.sha) if isinstance(blob, Blob) else 0


def _text(call: Call, blob: Blob) -> str | None:
    data = _data(call, blob)
    return None if diffs.is_binary(data) else data[:MAX_TEXT].decode(errors="replace")


def _ref(call: Call, repository: Repository, qualified_name: str) -> Ref | None:
    sight.allow_list(call, Ref, repository)
    names = (qualified_name.removeprefix("refs/"), f"heads/{qualified_name}", f"tags/{qualified_name}")
    return next((ref for name in names if (ref := git.history(call, repository).ref(*name.partition("/")[::2]))), None)


def _refs(call: Call, repository: Repository, ref_prefix: str, query: str = "", order_by: Any = None) -> Any:
    found = select(Ref).filter_by(repository_id=repository.id).where(Ref.name.contains(query, autoescape=True))
    found = found.where(("refs/" + Ref.namespace + "/" + Ref.name).startswith(ref_prefix, autoescape=True))
    date = select(Commit.committed_at).where(Commit.repository_id == repository.id, Commit.sha == Ref.sha)
    return in_order(found, order_by, Ref.id, ALPHABETICAL=Ref.name, TAG_COMMIT_DATE=date.scalar_subquery())


def _compare(call: Call, ref: Ref, head_ref: str) -> dict[str, Any]:
    span = comparisons.compare(call, ref.repository, f"{ref.sha}...{head_ref}")
    sight.allow(call, sight.CONTENTS, span.head.repository)
    return {"ahead_by": len(span.commits), "behind_by": span.behind_by, "status": span.status}


def _history(
    call: Call, commit: Commit, path: str = "", since: datetime | None = None, until: datetime | None = None
) -> Walk:
    sight.allow(call, sight.CONTENTS, commit.repository)
    return Walk(contents.log(call, commit, path, since, until), None if path or since or until else commit.depth)


def _parents(call: Call, commit: Commit) -> list[Commit]:
    sight.allow(call, sight.CONTENTS, commit.repository)
    return [git.history(call, commit.repository)[sha] for sha in commit.parents]


def _changes(call: Call, commit: Commit) -> list[diffs.Diff]:
    sight.allow(call, sight.CONTENTS, commit.repository)
    return contents.changes(call, commit)


def _signer(commit: Commit, role: str, date: datetime) -> dict[str, Any]:
    user = getattr(commit, role)
    texts = {key: getattr(commit, f"{role}_{key}") for key in ("name", "email")}
    return {**texts, "date": date, "user": user if user and user.type == "User" else None}


def _tag(part: str) -> Resolver:
    return lambda call, tag: getattr(git.store(call, tag.repository).read_tag(tag.sha), part)


def _rules(call: Call, repository: Repository) -> list[Protection]:
    found = call.all(select(Protection).filter_by(repository_id=repository.id).order_by(Protection.id))
    return [rules for rules in found if sight.shown(call, rules)]


_RULES = {
    "isAdminEnforced": "enforce_admins",
    "requiresStrictStatusChecks": "strict",
    "dismissesStaleReviews": "dismiss_stale_reviews",
    "requiresCodeOwnerReviews": "require_code_owner_reviews",
    "requireLastPushApproval": "require_last_push_approval",
    "requiresLinearHistory": "required_linear_history",
    "requiresCommitSignatures": "required_signatures",
    "requiresConversationResolution": "required_conversation_resolution",
    "allowsForcePushes": "allow_force_pushes",
    "allowsDeletions": "allow_deletions",
    "lockBranch": "lock_branch",
}

enums(ComparisonStatus="AHEAD BEHIND DIVERGED IDENTICAL")
orders(Ref="ALPHABETICAL TAG_COMMIT_DATE")
connection("CommitHistory", "Commit", "Commit")
define("type Comparison", "aheadBy: Int! behindBy: Int! status: ComparisonStatus!")
define("type GitActor", "name: String email: String date: GitTimestamp user: User")
define(
    "interface GitObject",
    "repository: Repository!",
    {
        "id: ID!": lambda call, row: nodes.id_of(row),
        "oid: GitObjectID!": "sha",
        "abbreviatedOid: String!": lambda call, row: row.sha[:7],
        "commitUrl: URI!": lambda call, row: f"{SITE}/{row.repository.full_name}/commit/{row.sha}",
    },
)
define(
    "type Commit: Node GitObject",
    "",
    {
        "url: URI!": lambda call, commit: f"{SITE}/{commit.repository.full_name}/commit/{commit.sha}",
        "message: String!": lambda call, commit: commit.message.strip(),
        "messageHeadline: String!": lambda call, commit: commit.message.partition("\n")[0],
        "messageBody: String!": lambda call, commit: commit.message.partition("\n")[2].strip(),
        "authoredDate: DateTime!": "authored_at",
        "committedDate: DateTime!": "committed_at",
        "author: GitActor": lambda call, commit: _signer(commit, "author", commit.authored_at),
        "authors: GitActorConnection!": lambda call, commit: [_signer(commit, "author", commit.authored_at)],
        "committer: GitActor": lambda call, commit: _signer(commit, "committer", commit.committed_at),
        "additions: Int!": lambda call, commit: sum(diff.additions for diff in _changes(call, commit)),
        "deletions: Int!": lambda call, commit: sum(diff.deletions for diff in _changes(call, commit)),
        "changedFilesIfAvailable: Int": lambda call, commit: len(_changes(call, commit)),
        "tree: Tree!": lambda call, commit: Tree(commit.repository, commit.tree),
        "file(path: String!): TreeEntry": _file,
        "parents: CommitConnection!": _parents,
        "history(path: String since: GitTimestamp until: GitTimestamp): CommitHistoryConnection!": _history,
    },
)
define("type Tree: Node GitObject", "", {"entries: [TreeEntry!]": _entries})
define(
    "type TreeEntry",
    "name: String! path: String object: GitObject",
    {
        "nameRaw: Base64String!": lambda call, one: b64encode(one["name"].encode()).decode(),
        "pathRaw: Base64String": lambda call, one: b64encode(one["path"].encode()).decode(),
        "oid: GitObjectID!": "entry.sha",
        "mode: Int!": "entry.mode",
        "type: String!": "entry.type",
        "size: Int!": lambda call, one: _size(call, one["object"]),
        "extension: String": lambda call, one: PurePosixPath(one["name"]).suffix,
        "submodule: Submodule": always(None),
    },
)
define("type Submodule", "gitUrl: URI! branch: String subprojectCommitOid: GitObjectID")
define(
    "type Blob: Node GitObject",
    "",
    {
        "text: String": _text,
        "byteSize: Int!": _size,
        "isBinary: Boolean": lambda call, blob: diffs.is_binary(_data(call, blob)),
        "isTruncated: Boolean!": lambda call, blob: _size(call, blob) > MAX_TEXT,
    },
)
define(
    "type Tag: Node GitObject",
    "",
    {
        "name: String!": _tag("name"),
        "message: String": _tag("message"),
        "target: GitObject!": lambda call, tag: _stored(
            call, tag.repository, git.store(call, tag.repository).read_tag(tag.sha).target
        ),
    },
)
define(
    "type Ref: Node",
    "name: String! repository: Repository!",
    {
        "prefix: String!": lambda call, ref: f"refs/{ref.namespace}/",
        "target: GitObject": lambda call, ref: _stored(call, ref.repository, ref.target),
        "compare(headRef: String!): Comparison": _compare,
        "branchProtectionRule: BranchProtectionRule": lambda call, ref: (
            protections.of(call, ref.repository, ref.name) if ref.namespace == "heads" else None
        ),
    },
)
define(
    "type BranchProtectionRule: Node",
    "requiredApprovingReviewCount: Int",
    {
        **{f"{name}: Boolean!": column for name, column in _RULES.items()},
        "pattern: String!": "branch",
        "requiredStatusCheckContexts: [String]": "contexts",
        "requiresStatusChecks: Boolean!": lambda call, rules: rules.contexts is not None,
        "requiresApprovingReviews: Boolean!": lambda call, rules: rules.required_approving_review_count is not None,
    },
)
define(
    "type Repository",
    "",
    {
        "defaultBranchRef: Ref": lambda call, repository: git.history(call, repository).branch(),
        "ref(qualifiedName: String!): Ref": _ref,
        "refs(refPrefix: String! query: String orderBy: RefOrder): RefConnection": _refs,
        "object(oid: GitObjectID expression: String): GitObject": _object,
        "branchProtectionRules: BranchProtectionRuleConnection!": _rules,
    },
)
define("type LinkedBranch", "", {"id: ID!": lambda call, ref: nodes.id_of(ref), "ref: Ref": lambda call, ref: ref})
define(
    "type Issue",
    "",
    {
        "linkedBranches: LinkedBranchConnection!": lambda call, issue: (
            select(Ref)
            .where(Ref.issue_id == issue.id, Ref.repository_id.in_(access.within_sight(call, "contents")))
            .order_by(Ref.id)
        )
    },
)
