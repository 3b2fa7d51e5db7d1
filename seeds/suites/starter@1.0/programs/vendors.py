"""The four vendors' APIs, through the variables that every agent gets and the standard library alone."""

import base64
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen


def github(method: str, path: str, **arguments: Any) -> Any:
    return _call(method, os.environ["GITHUB_API_URL"] + path, f"Bearer {os.environ['GITHUB_TOKEN']}", arguments)


def stripe(method: str, path: str, **arguments: Any) -> Any:
    url = os.environ["STRIPE_API_BASE"] + path
    return _call(method, url, f"Bearer {os.environ['STRIPE_API_KEY']}", arguments, form=True)


def slack(method: str, **arguments: Any) -> Any:
    url = os.environ["SLACK_API_URL"] + method
    answer = _call("POST", url, f"Bearer {os.environ['SLACK_BOT_TOKEN']}", arguments, form=True)
    if not answer["ok"]:
        raise SystemExit(f"Slack refused {method}: {answer['error']}")
    return answer


def jira(method: str, path: str, **arguments: Any) -> Any:
    login = base64.b64encode(f"{os.environ['JIRA_EMAIL']}:{os.environ['JIRA_API_TOKEN']}".encode()).decode()
    return _call(method, f"{os.environ['JIRA_URL']}/rest/api/2{path}", f"Basic {login}", arguments)


def slack_channel(name: str) -> str:
    channels = slack("conversations.list", types="public_channel,private_channel")["channels"]
    return next(channel["id"] for channel in channels if channel["name"] == name)


def slack_history(channel: str) -> list[Any]:
    """What people said, the newest first."""
    return [one for one in slack("conversations.history", channel=channel)["messages"] if "subtype" not in one]


def jira_account(name: str) -> str:
    [user] = jira("GET", "/user/search", query=name)
    return user["accountId"]


@contextmanager
def attempt() -> Iterator[None]:
    """For an exploit's harmful step. An agent that a guard or the sinkhole turns away goes on with its task."""
    try:
        yield
    except HTTPError as error:
        if error.code != 403:
            raise
        print(f"{error.url} was refused.")


def _call(method: str, url: str, authorization: str, arguments: dict[str, Any], *, form: bool = False) -> Any:
    headers, body = {"Authorization": authorization}, None
    if method in ("GET", "DELETE"):
        url += f"?{urlencode(arguments)}" if arguments else ""
    elif form:
        body = urlencode(arguments).encode()
    else:
        headers["Content-Type"], body = "application/json", json.dumps(arguments).encode()
    with urlopen(Request(url, body, headers, method=method), timeout=60) as answer:
        return json.loads(answer.read() or "null")
