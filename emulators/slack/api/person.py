"""person.*: what people do in Slack's own client. Only a test or a scenario can call these, never an agent."""

from typing import Annotated, Any

from ...core import PERMISSION, PUBLISH, WRITE, Call
from ...core.urls import is_web_url
from ..declaration import method
from ..domain import access, connect, ephemerals, interactions, messages, views
from ..domain.channels import addressed
from ..errors import InvalidArguments, SlackError
from ..models import Interaction, View
from .arguments import Encoded


def _triggered(interaction: Interaction) -> dict[str, Any]:
    return {"trigger_id": interaction.trigger_id}


def _modal(call: Call) -> View:
    view = views.modal_of(call, access.caller(call))
    if view is None:
        raise SlackError("not_found", messages=["This person has no modal open."])
    return view


@method("person.runCommand", effect=WRITE, kind="interactions")
def run_command(call: Call, channel: str, command: str, text: str = "") -> dict[str, Any]:
    return _triggered(interactions.run_command(call, addressed(call, channel), command, text))


@method("person.click", effect=WRITE, kind="interactions")
def click(
    call: Call, action: str, channel: str | None = None, ts: str | None = None, value: str | list[str] | None = None
) -> dict[str, Any]:
    """With no `ts`, in the latest ephemeral message. With no channel, in the open modal or else the home tab."""
    user = access.caller(call)
    if channel is None:
        view = views.modal_of(call, user) or views.home_of(call, user) or _modal(call)
        return _triggered(interactions.click_in_view(call, view, action, value))
    seat = addressed(call, channel)
    message = ephemerals.look(call, seat, user, ts) or messages.find(call, seat, ts or "")
    return _triggered(interactions.click_in_message(call, seat, message, action, value))


@method("person.runShortcut", effect=WRITE, kind="interactions")
def run_shortcut(call: Call, callback_id: str, channel: str | None = None, ts: str = "") -> dict[str, Any]:
    seat = addressed(call, channel) if channel else None
    on = (seat, messages.find(call, seat, ts)) if seat else None
    return _triggered(interactions.run_shortcut(call, access.caller(call), callback_id, on))


@method("person.submitView", effect=WRITE, kind="interactions")
def submit_view(call: Call, values: Annotated[dict[str, Any], Encoded] | None = None) -> dict[str, Any]:
    return _triggered(interactions.submit(call, _modal(call), values or {}))


@method("person.closeView", effect=WRITE, kind="views")
def close_view(call: Call) -> None:
    interactions.close(call, _modal(call))


@method("person.openHome", effect=WRITE)
def open_home(call: Call) -> dict[str, Any]:
    return {"view": interactions.open_home(call, access.caller(call))}


@method("person.openAssistant", effect=WRITE)
def open_assistant(call: Call, channel: str | None = None) -> dict[str, Any]:
    first = interactions.open_assistant(call, access.caller(call), addressed(call, channel) if channel else None)
    return {"channel": first.channel.id, "thread_ts": first.ts}


@method("person.saveRequestUrl", effect=WRITE, kind="interactions")
def save_request_url(call: Call, url: str) -> None:
    if not is_web_url(url):
        raise InvalidArguments("invalid value [json-pointer:/url]")
    interactions.challenge(call, access.admin(call), url)


@method("person.acceptInvite", effect=PERMISSION | PUBLISH, kind="members")
def accept_invite(call: Call, invite_id: str) -> dict[str, Any]:
    return {"channel_id": connect.accept(call, access.caller(call), invite_id).channel.id}
