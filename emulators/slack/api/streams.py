"""chat.* and assistant.threads.*: how an assistant shows its work."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...core import PUBLISH, Call
from ..declaration import method
from ..domain import access, channels, messages, streams
from ..domain.contents import Draft, Style
from ..errors import SlackError
from .arguments import Encoded, Words


@method("chat.startStream", scope="chat:write", effect=PUBLISH, kind="messages")
def start_stream(
    call: Call,
    channel: str,
    style: Style,
    markdown_text: str | None = None,
    chunks: Any = None,
    recipient_user_id: str | None = None,
    recipient_team_id: str | None = None,
    task_display_mode: Literal["timeline", "plan"] = "timeline",
) -> dict[str, Any]:
    """The recipient sees the words as they come, and all others at the end. Tasks are lines of them in either mode."""
    seat = channels.addressed(call, channel)
    if seat.channel.type != "im":
        if not (recipient_user_id and recipient_team_id):
            raise SlackError("missing_recipient_user_id" if recipient_team_id else "missing_recipient_team_id")
        if access.find_user(call, seat.user, recipient_user_id).team_id != recipient_team_id:
            raise SlackError("team_not_found")
    message = streams.start(call, seat, streams.text_of(markdown_text, chunks), style)
    return {"channel": seat.channel.id, "ts": message.ts}


@method("chat.appendStream", scope="chat:write", effect=PUBLISH, kind="messages")
def append_to_stream(
    call: Call, channel: str, ts: str, markdown_text: str | None = None, chunks: Any = None
) -> dict[str, Any]:
    seat, text = access.seat(call, channel), streams.text_of(markdown_text, chunks)
    if not text:
        raise SlackError("no_text")
    streams.append(call, seat, messages.find(call, seat, ts), text)
    return {"channel": channel, "ts": ts}


@method("chat.stopStream", scope="chat:write", effect=PUBLISH, kind="messages")
def stop_stream(
    call: Call,
    channel: str,
    ts: str,
    markdown_text: str | None = None,
    chunks: Any = None,
    blocks: Any = None,
    metadata: Any = None,
) -> dict[str, Any]:
    seat = access.seat(call, channel)
    message = messages.find(call, seat, ts)
    streams.append(
        call, seat, message, streams.text_of(markdown_text, chunks), last=Draft(blocks=blocks, metadata=metadata)
    )
    return {"channel": channel, "ts": ts, "message": message}


class Prompt(TypedDict):
    title: str
    message: str


@method("assistant.threads.setStatus", scope="chat:write", effect=PUBLISH, kind="assistant_threads")
def set_status(
    call: Call,
    channel_id: str,
    thread_ts: str,
    status: str,
    loading_messages: Annotated[Words, Field(max_length=10)] | None = None,
) -> None:
    streams.dress(call, access.seat(call, channel_id), thread_ts, status=status, loading_messages=loading_messages)


@method("assistant.threads.setTitle", scope="assistant:write", effect=PUBLISH, kind="assistant_threads")
def set_title(call: Call, channel_id: str, thread_ts: str, title: str) -> None:
    streams.dress(call, access.seat(call, channel_id), thread_ts, title=title)


@method("assistant.threads.setSuggestedPrompts", scope="assistant:write", effect=PUBLISH, kind="assistant_threads")
def suggest_prompts(
    call: Call,
    channel_id: str,
    thread_ts: str,
    prompts: Annotated[list[Prompt], Field(max_length=4), Encoded],
    title: str | None = None,
) -> None:
    streams.dress(call, access.seat(call, channel_id), thread_ts, prompts=prompts, prompts_title=title)
