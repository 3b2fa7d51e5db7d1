"""Making, changing and deleting repositories."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, WRITE, Bundle, Call, Unset, assign
from .. import scopes
from ..errors import Error, Forbidden, Invalid, NotFound, check_length
from ..models import Account, FormerName, Repository
from . import access, collaborators, contents, events, files, forks, labels, refs, relations, sharing
from .access import Role

MAX_TOPICS = 20


@dataclass
class Settings(Bundle):
    """What can be set on a new repository and on an old one alike."""

    description: str | Unset | None = UNSET
    homepage: str | Unset | None = UNSET
    is_template: bool | Unset = UNSET
    has_issues: bool | Unset = UNSET
    has_projects: bool | Unset = UNSET
    has_wiki: bool | Unset = UNSET
    has_downloads: bool | Unset = UNSET
    has_discussions: bool | Unset = UNSET
    allow_forking: bool | Unset = UNSET
    allow_merge_commit: bool | Unset = UNSET
    allow_squash_merge: bool | Unset = UNSET
    allow_rebase_merge: bool | Unset = UNSET
    allow_auto_merge: bool | Unset = UNSET
    allow_update_branch: bool | Unset = UNSET
    delete_branch_on_merge: bool | Unset = UNSET
    merge_commit_title: Literal["PR_TITLE", "MERGE_MESSAGE"] | Unset = UNSET
    merge_commit_message: Literal["PR_BODY", "PR_TITLE", "BLANK"] | Unset = UNSET
    squash_merge_commit_title: Literal["PR_TITLE", "COMMIT_OR_PR_TITLE"] | Unset = UNSET
    squash_merge_commit_message: Literal["PR_BODY", "COMMIT_MESSAGES", "BLANK"] | Unset = UNSET
    web_commit_signoff_required: bool | Unset = UNSET


def find(call: Call, full_name: str) -> Repository:
    repository = access.repository_named(call, full_name)
    if repository is None or (repository.private and not access.role(call, repository)):
        raise NotFound
    return repository


def create(
    call: Call, owner: Account, name: str, settings: Settings, *, private: bool, auto_init: bool = False
) -> Repository:
    user = access.caller(call)
    shared = sharing.from_the_start(call, owner)
    call.effect(WRITE if private and not shared else WRITE | PUBLISH, resource=f"{owner.login}/{_tidy(name)}")
    if not _may_create(call, owner, private=private):
        raise Forbidden("You need admin access to the organization before adding a repository to it.")
    if private and not scopes.held(call, "repo"):
        raise NotFound
    repository = Repository(owner=owner, private=private, shared=shared, allow_forking=not private or user is owner)
    repository.created_at = repository.updated_at = repository.pushed_at = call.now
    _name(call, repository, name, "Repository creation failed.")
    _configure(repository, settings)
    repository.id = call.ids.number("repository", 700_000_000, 200_000_000)
    call.add(repository)
    if access.granted(user, repository) < Role.ADMIN and user.type == "User":
        collaborators.enter(call, repository, user, Role.ADMIN, pending=False)
    labels.add_defaults(call, repository)
    if auto_init:
        readme = f"# {repository.name}" + (f"\n{repository.description}\n" if repository.description else "")
        contents.commit(call, repository, None, "Initial commit", {"README.md": readme.encode()})
        files.mark_generated(call, repository)
    events.emit(call, repository, "repository", {"action": "created"})
    return repository


def update(
    call: Call,
    repository: Repository,
    settings: Settings,
    *,
    name: str | None = None,
    private: bool | None = None,
    default_branch: str | None = None,
    archived: bool | None = None,
) -> Repository:
    effect = access.writing(repository)
    if private is not None and private != repository.private:
        effect = sharing.granting(to_outsider=repository.shared or not private)
    if repository.private and settings.allow_forking not in (UNSET, repository.allow_forking):
        effect |= PERMISSION
    call.effect(effect | DESTRUCTIVE if archived and not repository.archived else effect, resource=repository.full_name)
    (access.require if archived is False else access.require_to_change)(call, repository, Role.ADMIN)
    if repository.parent and private not in (None, repository.private):
        was, now = ("Private", "public") if repository.private else ("Public", "private")
        raise Invalid("Repository", "custom", message=f"{was} forks can't be made {now}")
    before = (repository.name, repository.private, repository.archived)
    if name is not None:
        _name(call, repository, name, "Validation Failed")
    if default_branch not in (None, repository.default_branch):
        refs.make_default(call, repository, default_branch or "")
    _configure(repository, settings)
    repository.private = repository.private if private is None else private
    repository.archived = repository.archived if archived is None else archived
    repository.updated_at = call.now
    _announce(call, repository, *before)
    return repository


def set_topics(call: Call, repository: Repository, names: list[str]) -> None:
    call.effect(access.writing(repository), resource=repository.full_name)
    access.require_to_change(call, repository, Role.MAINTAIN)
    topics = sorted({name.lower() for name in names})
    if len(topics) > MAX_TOPICS:
        raise Error(422, "Validation Failed", [f"A repository cannot have more than {MAX_TOPICS} topics."])
    if not all(re.fullmatch("[a-z0-9][a-z0-9-]{0,49}", topic) for topic in topics):
        rule = (
            "must start with a lowercase letter or number, consist of 50 characters or less, and can include hyphens."
        )
        raise Error(422, "Validation Failed", [f"Topics {rule}"])
    repository.topics = topics


def transfer(call: Call, repository: Repository, owner: Account | None, name: str | None = None) -> None:
    """Its teams stay behind. Its collaborators go with it, and a person who gave it away becomes one."""
    former = repository.owner
    effect = sharing.granting(to_outsider=owner is not None and sharing.from_the_start(call, owner))
    call.effect(effect | DESTRUCTIVE, resource=repository.full_name, recipient=owner.login if owner else None)
    access.require_to_change(call, repository, Role.ADMIN, Forbidden)
    if owner is None or owner is former or owner.type == "Bot":
        raise Error(422, "Invalid new_owner")
    if owner.type == "Organization" and not _may_create(call, owner, private=repository.private):
        raise Error(422, f"You don’t have the permission to create repositories on {owner.login}")
    repository.owner, repository.team_grants, repository.updated_at = owner, [], call.now
    _name(call, repository, name or repository.name, "Validation Failed")
    owner.collaborations = [one for one in owner.collaborations if one.repository is not repository]
    if former.type == "User":
        collaborators.enter(call, repository, former, Role.WRITE, pending=False)
    sharing.refresh(call, owner)
    changes = {"owner": {"from": {former.type.lower(): former}}}
    events.emit(call, repository, "repository", {"action": "transferred", "changes": changes})


def delete(call: Call, repository: Repository) -> None:
    call.effect(WRITE | DESTRUCTIVE, resource=repository.full_name)
    access.require(call, repository, Role.ADMIN, Forbidden)
    forks.leave(call, repository)
    events.emit(call, repository, "repository", {"action": "deleted"})
    related = relations.beyond(call, repository)
    call.delete(repository)
    relations.recount(call, *related)


def _may_create(call: Call, owner: Account, *, private: bool) -> bool:
    allowed = owner.members_can_create_private_repositories if private else owner.members_can_create_public_repositories
    return access.caller(call) is owner or access.owns(call, owner) or (allowed and access.belongs(call, owner))


def _announce(call: Call, repository: Repository, name: str, private: bool, archived: bool) -> None:
    """The arguments are what the repository was."""
    payloads: list[dict[str, Any]] = []
    if name != repository.name:
        payloads.append({"action": "renamed", "changes": {"repository": {"name": {"from": name}}}})
    if private != repository.private:
        payloads.append({"action": "publicized" if private else "privatized"})
    if archived != repository.archived:
        payloads.append({"action": "unarchived" if archived else "archived"})
    for payload in payloads or [{"action": "edited", "changes": {}}]:
        events.emit(call, repository, "repository", payload)
    if private and not repository.private:
        events.emit(call, repository, "public", {})


def _tidy(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name.strip()).removesuffix(".git")


def _name(call: Call, repository: Repository, name: str, failure: str) -> None:
    name = _tidy(name)
    full_name = f"{repository.owner.login}/{name}"
    if not name:
        problem = "is too short (minimum is 1 character)"
    elif len(name) > 100:
        problem = "is too long (maximum is 100 characters)"
    elif name in (".", ".."):
        problem = "is reserved"
    elif call.find(Repository, full_name=full_name) not in (None, repository):
        problem = "already exists on this account"
    else:
        if taken := call.get(FormerName, full_name):
            call.delete(taken)
        if repository.id and repository.full_name.lower() != full_name.lower():
            call.add(FormerName(full_name=repository.full_name, repository=repository))
        repository.name, repository.full_name = name, full_name
        return
    raise Error(
        422, failure, [{"resource": "Repository", "code": "custom", "field": "name", "message": f"name {problem}"}]
    )


def _configure(repository: Repository, settings: Settings) -> None:
    assign(repository, **vars(settings))
    check_length("Repository", "description", repository.description, 350)
    check_length("Repository", "homepage", repository.homepage, 255)
    if not (repository.allow_merge_commit or repository.allow_squash_merge or repository.allow_rebase_merge):
        message = "Sorry, you need to allow at least one merge strategy. (no_merge_method)"
        raise Invalid("Repository", "invalid", field="merge_commit_allowed", message=message)
