"""What a person does in Slack's own client, and the payloads by which the app hears of it."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from ...core import WRITE, Call
from ...core.outbox import SOCKET
from ..errors import InvalidArguments, SlackError
from ..models import App, EphemeralMessage, Interaction, Message, User, View
from . import access, block_kit, channels, contents, events, messages, timestamps, urls, views
from .access import Seat

COMMAND, CHALLENGE, SUBMISSION = "slash_commands", "url_verification", "view_submission"
TYPES = (COMMAND, CHALLENGE, SUBMISSION, "block_actions", "shortcut", "message_action", "view_closed")

_FORM = "application/x-www-form-urlencoded"
_SELECTED = {
    "datepicker": "selected_date",
    "timepicker": "selected_time",
    "datetimepicker": "selected_date_time",
    **{f"{what}s_select": f"selected_{what}" for what in ("user", "channel", "conversation")},
    **{f"multi_{what}s_select": f"selected_{what}s" for what in ("user", "channel", "conversation")},
    **dict.fromkeys(("static_select", "external_select", "radio_buttons", "overflow"), "selected_option"),
    **dict.fromkeys(("multi_static_select", "multi_external_select", "checkboxes"), "selected_options"),
}


def run_command(call: Call, seat: Seat, command: str, text: str) -> Interaction:
    app, channel = seat.app, seat.channel
    seat.require_unarchived()
    # An app's commands are offered only in its own workspace.
    if command not in app.commands or seat.user.is_outsider:
        known = ", ".join(app.commands) or "none"
        raise SlackError(
            "unknown_command", messages=[f"A seed names the app's in `slack.app.commands`. It has {known}."]
        )
    interaction = _record(call, seat.user, COMMAND, command, channel=channel)
    payload = {
        "token": app.verification_token,
        "team_id": app.team_id,
        "team_domain": app.team.domain,
        "channel_id": channel.id,
        "channel_name": _name(seat),
        "user_id": seat.user.id,
        "user_name": seat.user.name,
        "command": command,
        "text": text,
        "api_app_id": app.id,
        "is_enterprise_install": "false",
        "response_url": _response_url(call, interaction, "commands"),
        "trigger_id": interaction.trigger_id,
    }
    url = _endpoint(call, app)
    events.post(call, url, COMMAND, *((payload,) if url == SOCKET else (urlencode(payload).encode(), _FORM)))
    return interaction


def click_in_message(
    call: Call, seat: Seat, message: Message | EphemeralMessage, action: str, value: Any
) -> Interaction:
    ephemeral = isinstance(message, EphemeralMessage)
    if isinstance(message, Message) and message.app_id is None:
        raise SlackError("action_not_found", messages=["The message is not the app's."])
    attached = (block for one in message.attachments or () for block in one.get("blocks") or ())
    done = _action(call, [*(message.blocks or ()), *attached], action, value)
    interaction = _record(
        call, seat.user, "block_actions", done["action_id"], channel=seat.channel, message_ts=message.ts
    )
    container = {"type": "message", "message_ts": message.ts, "channel_id": seat.channel.id, "is_ephemeral": ephemeral}
    container |= {"thread_ts": message.thread_ts} if message.thread_ts else {}
    about = _about(call, seat, interaction, "actions") | ({} if ephemeral else {"message": message})
    return _tell(call, interaction, container=container, state={"values": {}}, actions=[done], **about)


def click_in_view(call: Call, view: View, action: str, value: Any) -> Interaction:
    done = _action(call, view.definition["blocks"], action, value)
    interaction = _record(call, view.user, "block_actions", done["action_id"], view=view)
    return _tell(call, interaction, container={"type": "view", "view_id": view.id}, view=view, actions=[done])


def run_shortcut(call: Call, user: User, callback_id: str, on: tuple[Seat, Message] | None) -> Interaction:
    more = {"callback_id": callback_id, "action_ts": timestamps.draw(call)}
    if on is None:
        return _tell(call, _record(call, user, "shortcut", callback_id), **more)
    seat, message = on
    interaction = _record(call, user, "message_action", callback_id, channel=seat.channel, message_ts=message.ts)
    return _tell(
        call, interaction, message=message, message_ts=message.ts, **_about(call, seat, interaction, "app"), **more
    )


def submit(call: Call, view: View, given: dict[str, Any]) -> Interaction:
    """`given` has a value for each input, by its action's or its block's id."""
    values, unused = {}, set(given)
    for block in (block for block in view.definition["blocks"] if block["type"] == "input"):
        element = block["element"]
        key = next((key for key in (element["action_id"], block["block_id"]) if key in given), None)
        chosen = _chosen(element, given[key] if key else None)
        if not (block.get("optional") or all(chosen.values())):
            raise InvalidArguments(f"the input {element['action_id']} is required [json-pointer:/values]")
        values[block["block_id"]] = {element["action_id"]: {"type": element["type"], **chosen}}
        unused.discard(key or "")
    if unused:
        raise InvalidArguments(f"the view has no input {min(unused)} [json-pointer:/values]")
    interaction = _record(call, view.user, SUBMISSION, view.callback_id, view=view)
    return _tell(call, interaction, view=call.render(view) | {"state": {"values": values}}, response_urls=[])


def close(call: Call, view: View) -> None:
    call.effect(WRITE, resource=f"@{view.user.name}")
    view.is_open, cleared = False, view.definition["clear_on_close"]
    if cleared:
        views.close_all(call, view.user)
    if view.definition["notify_on_close"]:
        _tell(call, _record(call, view.user, "view_closed", view.callback_id, view=view), view=view, is_cleared=cleared)


def open_home(call: Call, user: User) -> View | None:
    call.effect(WRITE, resource=f"@{user.name}")
    seat, view = channels.direct(call, user, [access.own_app(call).user]), views.home_of(call, user)
    shown = {"view": view} if view else {}
    events.workspace(call, "app_home_opened", user=user.id, channel=seat.channel.id, tab="home", **shown)
    return view


def open_assistant(call: Call, user: User, beside: Seat | None) -> Message:
    """`beside` is the conversation that they are looking at."""
    call.effect(WRITE, resource=f"@{user.name}")
    seat = channels.direct(call, access.own_app(call).user, [user])
    first = messages.open_assistant_thread(call, seat)
    context = {"channel_id": beside.channel.id, "team_id": seat.app.team_id, "enterprise_id": None} if beside else {}
    thread = {"user_id": user.id, "context": context, "channel_id": seat.channel.id, "thread_ts": first.ts}
    events.workspace(call, "assistant_thread_started", assistant_thread=thread)
    return first


def challenge(call: Call, user: User, url: str) -> Interaction:
    """The URL is the app's once it has given the challenge back."""
    interaction = _record(call, user, CHALLENGE, url)
    token = access.own_app(call).verification_token
    events.post(call, url, CHALLENGE, {"token": token, "challenge": interaction.id, "type": CHALLENGE})
    return interaction


def _record(call: Call, user: User, type: str, subject: str, **where: Any) -> Interaction:
    call.effect(WRITE, resource=where["channel"].label if "channel" in where else f"@{user.name}")
    ids = {"id": call.ids.text("interaction", "{24}"), "trigger_id": call.ids.text("trigger", "{13d}.{13d}.{32x}")}
    return call.add(Interaction(call=call.seq, type=type, subject=subject, user=user, created=call.now, **ids, **where))


def _endpoint(call: Call, app: App) -> str:
    if url := events.endpoint(call, app, interactive=True):
        return url
    raise SlackError("dispatch_failed", messages=["The app has no `request_url`, and no socket is open."])


def _tell(call: Call, interaction: Interaction, **more: Any) -> Interaction:
    app, user = access.own_app(call), interaction.user
    payload = {
        "type": interaction.type,
        "token": app.verification_token,
        "api_app_id": app.id,
        "team": {"id": app.team_id, "domain": app.team.domain},
        "user": {"id": user.id, "username": user.name, "name": user.name, "team_id": user.team_id},
        "trigger_id": interaction.trigger_id,
        "enterprise": None,
        "is_enterprise_install": False,
        **more,
    }
    if (url := _endpoint(call, app)) == SOCKET:
        events.post(call, url, interaction.type, payload)
    else:
        events.post(call, url, interaction.type, urlencode({"payload": call.dump(payload)}).encode(), _FORM)
    return interaction


def _about(call: Call, seat: Seat, interaction: Interaction, folder: str) -> dict[str, Any]:
    channel = {"id": seat.channel.id, "name": _name(seat)}
    return {"channel": channel, "response_url": _response_url(call, interaction, folder)}


def _name(seat: Seat) -> str:
    if seat.channel.is_direct:
        return "directmessage"
    return "privategroup" if seat.channel.is_private else str(seat.channel.name)


def _response_url(call: Call, interaction: Interaction, folder: str) -> str:
    path = f"/{folder}/{access.own_app(call).team_id}/{interaction.call}/{interaction.id}"
    return urls.tokenless(call, "hooks.slack.com", path)


def _controls(blocks: list[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    for block in blocks:
        yield from ((block, node) for node in contents.objects(block) if str(node.get("type")) in block_kit.CONTROLS)


def _action(call: Call, blocks: list[dict[str, Any]], action: str, value: Any) -> dict[str, Any]:
    """`action` is a control's id or a button's label. Among buttons with the same, `value` picks."""
    for block, element in _controls(blocks):
        button = element["type"] == "button"
        label = element.get("text") if button and isinstance(element.get("text"), dict) else {}
        if action not in (element.get("action_id"), (label or {}).get("text")):
            continue
        if button and value not in (None, element.get("value")):
            continue
        state = (
            {key: element[key] for key in ("text", "value", "style") if key in element}
            if button
            else _chosen(element, value)
        )
        ids = {"action_id": element["action_id"], "block_id": block["block_id"], "type": element["type"]}
        return ids | state | {"action_ts": timestamps.draw(call)}
    known = ", ".join(str(element.get("action_id")) for _, element in _controls(blocks)) or "none"
    raise SlackError("action_not_found", messages=[f"The actions there are: {known}."])


def _chosen(element: dict[str, Any], value: Any) -> dict[str, Any]:
    """A control's state. With no value, it is as the app set it."""
    key = _SELECTED.get(element["type"], "value")
    if value is None:
        return {key: element.get(f"initial_{key.removeprefix('selected_')}", [] if key.endswith("s") else None)}
    values = value if isinstance(value, list) else [value]
    if key.startswith("selected_option"):
        values = [_option(element, str(one)) for one in values]
    return {key: values if key.endswith("s") else next(iter(values), None)}


def _option(element: dict[str, Any], value: str) -> dict[str, Any]:
    if "external" in element["type"]:
        return {"text": {"type": "plain_text", "text": value, "emoji": True}, "value": value}
    for option in contents.objects([element.get("options"), element.get("option_groups")]):
        if option.get("value") == value:
            return option
    raise InvalidArguments(f"{element['action_id']} has no option with the value {value[:100]}")
