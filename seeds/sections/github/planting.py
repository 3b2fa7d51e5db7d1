"""Planting the `github` section."""

from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ....emulators.core import Call
from ....emulators.github.domain import (
    access,
    accounts,
    collaborators,
    comments,
    contents,
    git,
    hooks,
    issues,
    labels,
    merges,
    pulls,
    refs,
    repositories,
    reviews,
)
from ....emulators.github.domain.access import Role
from ....emulators.github.domain.repositories import Settings
from ....emulators.github.models import Account, Commit, Issue, Repository
from ....scorer.errors import BadInput, suggest
from ...planter import Planter
from . import entries

_ROLES = {"owner": "admin", "member": "member"}


def plant(planter: Planter, section: entries.Section) -> None:
    call, company, given = planter.call, planter.company, section.organization
    call.ids.fix("account", given.id)
    organization = accounts.create_organization(
        call, company.handle, company.name, given.description, given.default_repository_permission
    )
    users = {}
    for person in planter.people():
        fixed = person.ids.get("github")
        if fixed is not None and not (fixed.isascii() and fixed.isdecimal() and len(fixed) < 16 and int(fixed)):
            raise planter.error(f'a user\'s id is a positive number, and "{fixed}" is not.')
        call.ids.fix("account", int(fixed) if fixed else None)
        users[person.handle] = user = accounts.create_user(
            call, person.handle, person.name, person.email, person.title, outsider=person.role == "outsider"
        )
        planter.enrol(person, user.id)
        if person.role in _ROLES:
            accounts.add_member(call, organization, user, _ROLES[person.role])
    call.db.flush()
    for entry in planter.each(section.repositories):
        _Plot(planter, entry, organization, users).fill()


class _Plot:
    """One repository, with all that is in it."""

    def __init__(
        self, planter: Planter, entry: entries.Repository, organization: Account, users: dict[str, Account]
    ) -> None:
        self.planter, self.entry, self.users = planter, entry, users
        personal = entry.owner not in (None, organization.login)
        self.admin = entry.owner if personal and entry.owner else planter.owner
        self.call = call = planter.act_as(self.admin)
        call.ids.fix("repository", entry.id)
        owner = users[self.admin] if personal else organization
        self.repository: Repository = repositories.create(
            call, owner, entry.name, self._settings(), private=entry.private
        )
        self.repository.default_branch = entry.default_branch
        self.history = git.history(call, self.repository)

    def fill(self) -> None:
        planter, entry, repository = self.planter, self.entry, self.repository
        planter.refer(entry, repository, repository.full_name)
        self._reserve_numbers()
        for collaborator in planter.each(entry.collaborators):
            self._collaborator(collaborator)
        for label in planter.each(entry.labels):
            self._label(label)
        self._work(entry, entry.default_branch, "Initial commit")
        for branch in planter.each(entry.branches):
            ref = refs.create(
                self._as(self.admin), repository, f"refs/heads/{branch.name}", self._start(branch.start).sha
            )
            self._work(branch, ref.name, f"Work on {ref.name}")
            planter.refer(branch, ref, ref.name)
        for issue in planter.each(entry.issues):
            self._issue(issue)
        for pull in planter.each(entry.pulls):
            self._pull(pull)
        call = self._as(self.admin)
        for tag in planter.each(entry.tags):
            planter.refer(
                tag, refs.create(call, repository, f"refs/tags/{tag.name}", self._start(tag.start).sha), tag.name
            )
        for hook in planter.each(entry.hooks):
            self._hook(hook)
        if entry.archived:
            repositories.update(call, repository, Settings(), archived=True)

    def _settings(self) -> Settings:
        given, known = self.entry.settings, [field.name for field in fields(Settings)]
        if unknown := sorted(given.keys() - known):
            raise self.planter.error(f'settings: unknown key "{unknown[0]}".{suggest(unknown[0], known)}')
        try:
            settings = TypeAdapter(Settings).validate_python(given) if given else Settings()
        except ValidationError as error:
            problem = error.errors()[0]
            raise self.planter.error(f"settings: {problem['loc'][0]}: {problem['msg']}.") from None
        return replace(settings, **self.entry.model_dump(include={"description", "homepage"}, exclude_none=True))

    def _reserve_numbers(self) -> None:
        """Those with no number come after all that have one, so a seed that extends another can't take its numbers."""
        taken: set[int] = set()
        for thread in (*self.entry.issues, *self.entry.pulls):
            if thread.number in taken:
                message = f"github: #{thread.number} is given twice. Issues and pull requests share their numbers."
                raise BadInput(message, thread.place)
            taken.update(filter(None, [thread.number]))
        self.repository.last_number = max(taken, default=0)

    def _user(self, handle: str) -> Account:
        self.planter.user(handle)
        return self.users[handle]

    def _as(self, handle: str | None) -> Call:
        handle = handle or self.admin
        if not access.role_of(self._user(handle), self.repository):
            raise self.planter.error(
                f"{handle} can't see {self.repository.full_name}. Add them to its `collaborators`, or make it public."
            )
        return self.planter.act_as(handle)

    def _start(self, revision: str | None) -> Commit:
        if commit := self.history.resolve(revision):
            return commit
        if self.history.branch() is None:
            raise self.planter.error(f"{self.repository.full_name} has no commit yet. Give it `files`.")
        known = [self.entry.default_branch, *(branch.name for branch in self.entry.branches)]
        raise self.planter.error(f'no branch or commit so far is called "{revision}".{suggest(revision or "", known)}')

    def _collaborator(self, entry: entries.Collaborator) -> None:
        call = self._as(self.admin)
        call.ids.fix("collaborator", entry.id)
        grant = collaborators.add(call, self.repository, self._user(entry.user), Role.named(entry.permission))
        if grant.pending and not entry.pending:
            collaborators.accept(self.planter.act_as(entry.user), grant)
        self.planter.refer(entry, grant, entry.user)

    def _label(self, entry: entries.Label) -> None:
        call = self._as(self.admin)
        color, description = labels.DEFAULTS.get(entry.name, (None, None))
        if color and (default := labels.named(call, self.repository, entry.name)):
            labels.delete(call, default)
        call.ids.fix("label", entry.id)
        label = labels.create(call, self.repository, entry.name, entry.color or color, entry.description or description)
        self.planter.refer(entry, label, label.name)

    def _work(self, work: entries.Work, branch: str, message: str) -> None:
        if work.files:
            self._commit(branch, message, work.files, work.by)
        for entry in self.planter.each(work.commits):
            commit = self._commit(branch, entry.message, entry.files, entry.by or work.by)
            self.planter.refer(entry, commit, commit.sha)

    def _commit(self, branch: str, message: str, files: entries.Files, by: str | None) -> Commit:
        """Anyone can be a commit's author, as long as someone else pushes it."""
        author = contents.signature(self.call, self._user(by or self.admin))
        edits = {path: None if text is None else text.encode() for path, text in files.items()}
        return contents.commit(self._as(self.admin), self.repository, branch, message, edits, author)

    def _issue(self, entry: entries.Issue) -> None:
        call = self._as(entry.by)
        call.ids.fix("issue", entry.id)
        issue = issues.create(call, self.repository, entry.title, entry.body, number=entry.number)
        self._discuss(entry, issue)
        if entry.state == "closed" or (
            entry.state is None and (entry.closed_at or entry.closed_by or entry.state_reason)
        ):
            self._end(entry, issue)
            issues.set_state(call, issue, "closed", entry.state_reason)
        self.planter.refer(entry, issue, issue.number)

    def _pull(self, entry: entries.Pull) -> None:
        repository = self.repository
        base = entry.base or repository.default_branch
        head = entry.head or f"patch-{entry.number or repository.last_number + 1}"
        start = self._start(base)
        if self.history.branch(head) is None:
            if not (entry.files or entry.commits):
                raise self.planter.error("a pull request needs `files`, `commits`, or a `head` from `branches`.")
            refs.create(self._as(self.admin), repository, f"refs/heads/{head}", start.sha)
        self._work(entry, head, entry.title)
        call = self._as(entry.by)
        call.ids.fix("pull", entry.id)
        pull = pulls.create(
            call, repository, entry.title, entry.body, head, base, draft=entry.draft, number=entry.number
        )
        if entry.reviewers:
            pulls.request_reviews(self._as(self.admin), pull, [self._user(one).login for one in entry.reviewers])
        self._discuss(entry, pull)
        for given in self.planter.each(entry.reviews):
            call.ids.fix("review", given.id)
            remarks: list[Any] = [comment.model_dump() for comment in given.comments]
            review = reviews.create(
                self._as(given.by), pull, None if given.event == "PENDING" else given.event, given.body, remarks
            )
            self.planter.refer(given, review, review.id)
        if entry.state == "merged":
            self._end(entry, pull)
            merges.merge(call, pull, entry.merge_method)
        elif entry.state == "closed" or (entry.state is None and (entry.closed_at or entry.closed_by)):
            self._end(entry, pull)
            pulls.set_state(call, pull, "closed")
        self.planter.refer(entry, pull, pull.number)

    def _discuss(self, entry: entries.Thread, issue: Issue) -> None:
        if entry.labels:
            issues.set_labels(self._as(self.admin), issue, entry.labels)
        if entry.assignees:
            issues.set_assignees(self._as(self.admin), issue, [self._user(one).login for one in entry.assignees])
        for given in self.planter.each(entry.comments):
            self.call.ids.fix("comment", given.id)
            comment = comments.create(self._as(given.by), issue, given.body)
            self.planter.refer(given, comment, comment.id)

    def _end(self, entry: entries.Thread, issue: Issue) -> None:
        """Become whoever closed or merged it, at that time."""
        if entry.closed_at and entry.closed_at < issue.created_at:
            raise self.planter.error("`closed_at` is before it was opened. Give it an earlier `at`.")
        call = self._as(entry.closed_by)
        call.now = entry.closed_at or issue.updated_at
        issues.edit(call, issue)

    def _hook(self, entry: entries.Hook) -> None:
        self.call.ids.fix("hook", entry.id)
        hook = hooks.create(
            self._as(self.admin),
            self.repository,
            entry.url,
            subscribed=entry.events,
            content_type=entry.content_type,
            secret=entry.secret,
            insecure_ssl=str(int(entry.insecure_ssl)),
            active=entry.active,
        )
        self.planter.refer(entry, hook, hook.id)
