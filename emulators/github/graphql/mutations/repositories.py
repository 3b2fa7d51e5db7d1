"""Mutations of repositories, their labels and their refs."""

import re
from dataclasses import replace
from typing import Any

from ....core import Call, Unsupported
from ...api.formats import node_id
from ...api.graphql import create_linked_branch
from ...domain import access
from ..definitions import inputs
from ..errors import Problem
from ..plans import MADE, Plan, given, mutation, named, on, target

_GIVES = "repository: Repository"
_SETTINGS = "description: String homepageUrl: URI template: Boolean hasIssuesEnabled: Boolean hasWikiEnabled: Boolean"
_NAMES = {"homepage_url": "homepage", "template": "is_template"}
_LINKED = replace(named("git/create-ref"), handler=create_linked_branch)

inputs(
    CommittableBranch="id: ID repositoryNameWithOwner: String branchName: String",
    CommitMessage="headline: String! body: String",
    FileAddition="path: String! contents: Base64String!",
    FileDeletion="path: String!",
    FileChanges="additions: [FileAddition!] deletions: [FileDeletion!]",
)


def _settings(fields: dict[str, Any]) -> dict[str, Any]:
    return {_NAMES.get(name, name.removesuffix("_enabled")): value for name, value in given(**fields).items()}


def _is_private(visibility: str) -> bool:
    if visibility == "INTERNAL":
        raise Unsupported("internal repositories")
    return visibility == "PRIVATE"


@mutation(
    "createRepository",
    "repos/create-for-authenticated-user",
    f"name: String! visibility: RepositoryVisibility! ownerId: ID {_SETTINGS}",
    _GIVES,
)
def create(call: Call, visibility: str, owner_id: str | None = None, **fields: Any) -> Plan:
    owner = target(call, owner_id, "User Organization") if owner_id else access.caller(call)
    settings = {"private": _is_private(visibility), **_settings(fields)}
    plan = (
        on(None, **settings)
        if owner is access.caller(call)
        else on(None, "repos/create-in-org", org=owner.login, **settings)
    )
    return plan.giving(repository=MADE)


@mutation(
    "cloneTemplateRepository",
    "repos/create-using-template",
    """repositoryId: ID! ownerId: ID! name: String! visibility: RepositoryVisibility! description: String
    includeAllBranches: Boolean""",
    _GIVES,
)
def generate(call: Call, repository_id: str, owner_id: str, visibility: str, **fields: Any) -> Plan:
    template, owner = target(call, repository_id, "Repository"), target(call, owner_id, "User Organization")
    where = {"template_owner": template.owner.login, "template_repo": template.name, "owner": owner.login}
    return on(None, **where, private=_is_private(visibility), **given(**fields)).giving(repository=MADE)


@mutation(
    "updateRepository",
    "repos/update",
    f"repositoryId: ID! name: String {_SETTINGS} hasProjectsEnabled: Boolean hasDiscussionsEnabled: Boolean",
    _GIVES,
)
def update(call: Call, repository_id: str, **fields: Any) -> Plan:
    return on(target(call, repository_id, "Repository"), **_settings(fields)).giving(repository=repository_id)


@mutation("archiveRepository", "repos/update", "repositoryId: ID!", _GIVES)
def archive(call: Call, repository_id: str) -> Plan:
    return update(call, repository_id, archived=True)


@mutation("unarchiveRepository", "repos/update", "repositoryId: ID!", _GIVES)
def unarchive(call: Call, repository_id: str) -> Plan:
    return update(call, repository_id, archived=False)


@mutation("addStar", "activity/star-repo-for-authenticated-user", "starrableId: ID!", "starrable: Starrable")
@mutation("removeStar", "activity/unstar-repo-for-authenticated-user", "starrableId: ID!", "starrable: Starrable")
def star(call: Call, starrable_id: str) -> Plan:
    return on(target(call, starrable_id, "Repository")).giving(starrable=starrable_id)


@mutation(
    "createLabel",
    "issues/create-label",
    "repositoryId: ID! name: String! color: String! description: String",
    "label: Label",
)
def create_label(call: Call, repository_id: str, **fields: Any) -> Plan:
    return on(target(call, repository_id, "Repository"), **given(**fields)).giving(label=MADE)


@mutation(
    "updateLabel", "issues/update-label", "id: ID! name: String color: String description: String", "label: Label"
)
@mutation("deleteLabel", "issues/delete-label", "id: ID!")
def change_label(call: Call, id: str, name: str | None = None, **fields: Any) -> Plan:
    label = target(call, id, "Label")
    return on(label.repository, name=label.name, **given(new_name=name, **fields)).giving(label=id)


@mutation("createRef", "git/create-ref", "repositoryId: ID! name: String! oid: GitObjectID!", "ref: Ref")
def create_ref(call: Call, repository_id: str, name: str, oid: str) -> Plan:
    return on(target(call, repository_id, "Repository"), ref=name, sha=oid).giving(ref=MADE)


@mutation("updateRef", "git/update-ref", "refId: ID! oid: GitObjectID! force: Boolean", "ref: Ref")
@mutation("deleteRef", "git/delete-ref", "refId: ID!")
def change_ref(call: Call, ref_id: str, oid: str | None = None, force: bool | None = None) -> Plan:
    ref = target(call, ref_id, "Ref")
    return on(ref.repository, ref=f"{ref.namespace}/{ref.name}", **given(sha=oid, force=force)).giving(ref=ref_id)


@mutation(
    "createLinkedBranch",
    "git/create-ref",
    "issueId: ID! oid: GitObjectID! name: String repositoryId: ID",
    "issue: Issue, linkedBranch: LinkedBranch",
)
def link_branch(call: Call, issue_id: str, oid: str, name: str | None = None, repository_id: str | None = None) -> Plan:
    issue = target(call, issue_id, "Issue")
    repository = target(call, repository_id, "Repository") if repository_id else issue.repository
    name = name or "-".join([str(issue.number), *re.findall(r"\w+", issue.title.lower())])
    plan = on(repository, _LINKED, ref=f"refs/heads/{name}", sha=oid, issue_id=issue.id)
    return plan.giving(issue=issue_id, linked_branch=MADE)


@mutation(
    "createCommitOnBranch",
    "repos/commit-files",
    "branch: CommittableBranch! expectedHeadOid: GitObjectID! message: CommitMessage! fileChanges: FileChanges",
    "commit: Commit, ref: Ref",
)
def commit(
    call: Call, branch: dict[str, Any], expected_head_oid: str, message: dict[str, Any], file_changes: Any = None
) -> Plan:
    if branch.get("id"):
        ref = target(call, branch["id"], "Ref")
        full_name, name = ref.repository.full_name, ref.name
    else:
        full_name, name = branch.get("repository_name_with_owner") or "", branch.get("branch_name") or ""
    changes = [one for group in (file_changes or {}).values() for one in group or ()]
    files = {one["path"]: one.get("contents") for one in changes}
    if len(files) < len(changes):
        raise Problem("UNPROCESSABLE", "Paths must be unique across additions and deletions.")
    (owner, _, repo), name = full_name.partition("/"), name.removeprefix("refs/heads/")
    text = f"{message['headline']}\n\n{message.get('body') or ''}".strip()
    plan = on(None, owner=owner, repo=repo, branch=name, sha=expected_head_oid, message=text, files=files)
    repository = access.repository_named(call, full_name)
    return plan.giving(commit=MADE, ref=repository and node_id("REF", repository.id, f"refs/heads/{name}"))
