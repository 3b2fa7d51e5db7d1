"""Planting profiles, teams, invitations, keys and gists."""

import base64
import hashlib

from .....emulators.core import assign
from .....emulators.github.domain import access, accounts, gists, keys, organizations, teams
from .....emulators.github.models import Account, Repository, Team
from ....planter import Planter
from ..entries import people as entries


def account(planter: Planter, handle: str) -> Account:
    planter.user(handle)
    return accounts.find(planter.call, handle)


def team(planter: Planter, organization: Account, slug: str) -> Team:
    if known := teams.named(planter.act_as(None), organization, slug):
        return known
    raise planter.error(f'no team so far has the slug "{slug}". Add it to `teams`.')


def plant_user(planter: Planter, organization: Account, entry: entries.User) -> None:
    user, call = account(planter, entry.user), planter.act_as(entry.user)
    assign(user, **entry.model_dump(include={*entries.Profile.model_fields, "bio", "hireable"}, exclude_none=True))
    if entry.public_member:
        organizations.publicize(call, organization, user, public=True)
    for handle in entry.follows:
        accounts.follow(call, account(planter, handle))
    for key in planter.each(entry.keys):
        plant_key(planter, None, key)
    planter.refer(entry, user, user.login)


def plant_key(planter: Planter, repository: Repository | None, entry: entries.Key) -> None:
    call = planter.call
    drawn = hashlib.sha256(f"{(repository or access.caller(call)).full_name} {entry.title}".encode()).digest()
    made_up = "ssh-ed25519 " + base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0 " + drawn).decode()
    call.ids.fix("key", entry.id)
    key = keys.add(call, repository, entry.key or made_up, entry.title, read_only=entry.read_only)
    planter.refer(entry, key, key.id)


def plant_team(planter: Planter, organization: Account, entry: entries.Team) -> None:
    call = planter.act_as(None)
    settings = teams.Settings(entry.description, entry.privacy, entry.notification_setting, entry.permission)
    parent = team(planter, organization, entry.parent) if entry.parent else None
    call.ids.fix("team", entry.id)
    made = teams.create(call, organization, entry.name, settings, parent)
    for role, handles in (("member", entry.members), ("maintainer", entry.maintainers)):
        for handle in handles:
            teams.add_member(call, made, account(planter, handle), role)
    planter.refer(entry, made, made.slug)


def plant_invitation(planter: Planter, organization: Account, entry: entries.Invitation) -> None:
    user, email = (None, entry.invitee) if "@" in entry.invitee else (account(planter, entry.invitee), None)
    joined = [team(planter, organization, slug) for slug in entry.teams]
    planter.call.ids.fix("invitation", entry.id)
    invitation = organizations.invite(planter.act_as(None), organization, user, email, entry.role, joined)
    planter.refer(entry, invitation, invitation.id)


def plant_gist(planter: Planter, entry: entries.Gist) -> None:
    planter.call.ids.fix("gist", entry.id)
    gist = gists.create(planter.act_as(entry.by), entry.description, entry.files, public=entry.public)
    for given in planter.each(entry.comments):
        if given.reactions:
            raise planter.error("a gist's comments have no `reactions`.")
        planter.call.ids.fix("gist_comment", given.id)
        comment = gists.comment(planter.act_as(given.by), gist, given.body)
        planter.refer(given, comment, comment.id)
    for handle in entry.stars:
        gists.star(planter.act_as(handle), gist)
    for handle in entry.forks:
        gists.fork(planter.act_as(handle), gist)
    planter.refer(entry, gist, gist.id)
