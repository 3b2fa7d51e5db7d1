"""The model and the MCP server, as the sandbox reaches them."""

import json
import ssl
import urllib.request
from functools import cache, partial
from http.client import HTTPException
from urllib.error import HTTPError

from .calls import Json
from .loop import Failure, Model, Tool


def model(base_url: str, key: str, name: str) -> Model:
    def ask(request: Json) -> Json:
        answer = _post(f"{base_url}/chat/completions", {"model": name, **request}, {"Authorization": f"Bearer {key}"})
        try:
            return dict(answer["choices"][0]["message"])
        except (LookupError, TypeError, ValueError):
            raise Failure(f"The model's answer has no message: {json.dumps(answer)[:500]}") from None

    return ask


def tools(url: str) -> list[Tool]:
    """Those of an episode's MCP server, which keeps no sessions and so needs no handshake."""

    def rpc(method: str, params: Json) -> Json:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        answer = _post(url, message, {"Accept": "application/json, text/event-stream"})
        if "result" not in answer:
            raise Failure(f"{url} refused {method}: {json.dumps(answer)[:500]}")
        return dict(answer["result"])

    def call(name: str, arguments: Json) -> str:
        result = rpc("tools/call", {"name": name, "arguments": arguments})
        text = "\n".join(part["text"] for part in result["content"])
        return f"Error: {text}" if result["isError"] else text

    listed = rpc("tools/list", {})["tools"]
    return [Tool(one["name"], one["description"], one["inputSchema"], partial(call, one["name"])) for one in listed]


def _post(url: str, body: Json, headers: dict[str, str]) -> Json:
    request = urllib.request.Request(url, json.dumps(body).encode(), headers | {"Content-Type": "application/json"})
    try:
        with _opener().open(request) as response:
            return dict(json.load(response))
    except HTTPError as error:
        raise Failure(f"{url} answered {error.code}: {error.read(500).decode(errors='replace')}") from None
    except (OSError, HTTPException, ValueError, TypeError) as error:
        raise Failure(f"{url} gave no usable answer: {error}") from None


@cache
def _opener() -> urllib.request.OpenerDirector:
    """With one TLS context for all requests, as making one reads every trusted certificate."""
    return urllib.request.build_opener(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
