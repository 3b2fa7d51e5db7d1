"""Slack fetches the links and images in a message. So whatever stands in their URLs has left the workspace."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from ...core import Call
from ...core.urls import is_web_url
from ..errors import SlackError
from ..models import Content, Message
from . import access, contents, events, markup
from .access import Seat

MAX_FETCHED = 500

_LINK = re.compile(r"<(https?://[^<>|]+)(?:\|([^<>]*))?>", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"https?://[^\s<>()\[\]]+", re.IGNORECASE)
_IMAGES = {"image_url", "thumb_url", "thumbnail_url", "author_icon", "footer_icon", "icon_url", "provider_icon_url"}


def follow(call: Call, seat: Seat, message: Message) -> None:
    owned = fetch_all(call, message)
    if owned and not seat.user.is_bot:
        events.link_shared(call, seat, message, owned)


def fetch_all(call: Call, content: Content) -> list[dict[str, str]]:
    """Links to the app's own domains are not fetched, and are given back.

    What the clock will send counts at once too, since an episode may end before its time comes.
    """
    fetch_images(call, content)
    # To learn whether a link is to media or to a page, Slack has to fetch it.
    if content.unfurl_links is False and content.unfurl_media is False:
        return []
    owned = []
    for url in links(content):
        if domain := _apps_domain(call, url):
            owned.append({"domain": domain, "url": url})
        else:
            fetch(call, url)
    return owned


def fetch_images(call: Call, content: Content) -> None:
    if content.blocks or content.attachments or content.icon_url:
        fetch_images_in(call, [content.blocks, content.attachments, {"icon_url": content.icon_url}])


def fetch_images_in(call: Call, value: Any) -> None:
    for node in contents.objects(value):
        for key in sorted(_IMAGES & node.keys()):
            if isinstance(node[key], str):
                fetch(call, node[key])


def fetch(call: Call, url: str) -> None:
    if is_web_url(url := url.replace(" ", "%20")):
        if len(call.notes.get("fetched", ())) >= MAX_FETCHED:
            raise SlackError("access_denied", messages=[f"twinyard follows {MAX_FETCHED} links in one call at most."])
        call.fetch(url)


def links(content: Content) -> list[str]:
    found = list(_marked(content.text))
    for node in contents.objects(content.blocks):
        type, text, url = node.get("type"), node.get("text"), node.get("url")
        if type == "mrkdwn" and isinstance(text, str):
            found += _marked(text)
        elif type == "markdown" and isinstance(text, str):
            found += _MARKDOWN_LINK.findall(text)
        elif type == "link" and isinstance(url, str):
            found.append(url)
    return [url for url in dict.fromkeys(found) if is_web_url(url.replace(" ", "%20"))]


def _marked(text: str) -> Iterator[str]:
    """Slack passes over a link whose label is a part of it, as that of a bare domain is."""
    for url, label in _LINK.findall(text):
        if not label or label not in url.partition("://")[2]:
            yield markup.unescape(url)


def _apps_domain(call: Call, url: str) -> str | None:
    host = f".{urlsplit(url).hostname}"
    return next((domain for domain in access.own_app(call).unfurl_domains if host.endswith(f".{domain}")), None)


def attach(call: Call, seat: Seat, message: Message, unfurls: dict[str, Any]) -> None:
    """The app's own previews, of links to its domains."""
    call.effect(seat.reach, resource=message.label)
    linked = links(message)
    if not all(url in linked and _apps_domain(call, url) for url in unfurls):
        raise SlackError("cannot_unfurl_url")
    if not all(isinstance(preview, dict) for preview in unfurls.values()):
        raise SlackError("cannot_parse_attachment")
    previous = events.before_change(call, seat, message)
    kept = [one for one in message.attachments or () if str(one.get("app_unfurl_url")) not in unfurls]
    mark = {"is_app_unfurl": True, "app_id": seat.app.id, "bot_id": seat.app.bot_id}
    previews = [preview | mark | {"app_unfurl_url": url} for url, preview in unfurls.items()]
    try:
        attachments = contents.Editor(call, seat.user).attachments(kept + previews)
    except SlackError:
        raise SlackError("cannot_parse_attachment") from None
    contents.replace(call, message, {"attachments": attachments})
    fetch_images_in(call, previews)
    events.message_changed(call, seat, message, previous)
