"""Planting what belongs to people or to the workspace, and to no one conversation."""

from ....emulators.slack import models
from ....emulators.slack.domain import accounts, canvases, emoji, files, reminders, usergroups
from . import entries
from .workspace import Workspace


def plant(space: Workspace, section: entries.Section) -> None:
    planter, call = space.planter, space.call
    for file in planter.each(section.files):
        upload(space, file, space.user(file.by))
    for page in planter.each(section.canvases):
        open_canvas(space, page, canvases.create(call, space.user(page.by), page.title, page.markdown))
    for group in planter.each(section.usergroups):
        _usergroup(space, group)
    for one in planter.each(section.emoji):
        url = None if one.alias_for else one.url or f"https://{planter.company.domain}/emoji/{one.name}.png"
        planter.refer(one, emoji.add(call, space.user(one.by), one.name, url=url, alias_for=one.alias_for), one.name)
    for due in planter.each(section.reminders):
        call.now = due.at or planter.start
        reminder = reminders.add(call, space.user(due.by), due.text, str(int(due.time.timestamp())), due.recurrence)
        if due.complete:
            reminders.complete(call, reminder)
        planter.refer(due, reminder, reminder.id)
    for asked in planter.each(section.invitations):
        invitation = accounts.invite(
            call,
            space.user(asked.by),
            asked.email,
            channel_ids=[space.named(name).id for name in asked.channels],
            real_name=asked.real_name,
            custom_message=asked.message,
            is_restricted=asked.guest,
            is_ultra_restricted=False,
        )
        planter.refer(asked, invitation, asked.email)


def upload(space: Workspace, entry: entries.File, user: models.User) -> models.File:
    call, data = space.call, entry.base64 or entry.content.encode()
    file = files.begin(call, user, entry.name, len(data), alt_txt=entry.alt_txt)
    files.receive(call, file, data)
    files.complete(call, user, file.id, entry.title)
    if entry.public:
        files.publish(call, user, file)
    urls = {"url_private": files.private_url(call, file), "permalink_public": files.public_url(call, file)}
    space.planter.refer(entry, file, file.id, permalink=files.permalink(call, file), **urls)
    return file


def open_canvas(space: Workspace, entry: entries.Canvas, canvas: models.File) -> None:
    for name, level in entry.access.items():
        holder = space.named(name) if name.startswith("#") else space.user(name)
        canvases.grant(space.call, canvas.user, canvas, holder, level)
    space.planter.refer(entry, canvas, canvas.id, permalink=files.permalink(space.call, canvas))


def _usergroup(space: Workspace, entry: entries.Usergroup) -> None:
    call, user = space.call, space.user(entry.by)
    channels = [space.named(name).id for name in entry.channels]
    about = entry.model_dump(include={"handle", "description"})
    group = usergroups.create(call, user, entry.name, channels=channels, **about)
    if entry.users:
        usergroups.set_users(call, user, group, [one.id for one in space.people(entry.users)])
    if entry.disabled:
        usergroups.set_disabled(call, user, group, True)
    space.planter.refer(entry, group, group.id)
