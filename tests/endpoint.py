"""A scripted model on loopback. It speaks all four protocols, streamed or not."""

import json
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread

from twinyard.proxy.gateway.conversation import Call
from twinyard.proxy.gateway.request import Request, route_of

__all__ = ["SERVED", "Call", "Endpoint", "Fail", "Raw"]

SERVED = "scripted-1"
"""The id under which it answers."""
INPUT, OUTPUT = 11, 7
"""The tokens that it claims for each answer."""


@dataclass
class Fail:
    status: int
    message: str = "The script failed."
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A stream of just these chunks."""

    chunks: object


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict


class Endpoint(ThreadingHTTPServer):
    """`script(messages, tools)` gives a text, a `Call`, a list of those, a `Fail` or a `Raw`."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.numbers = script, [], count(1)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"

    def spec(self, protocol="chat"):
        """What `--model` takes."""
        return f"scripted@{'' if protocol == 'chat' else f'{protocol}+'}{self.url}"

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(Seen(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        route = route_of(self.path.partition("?")[0])
        if route is None:
            return self._json({"error": {"message": "No such route."}}, 404)
        protocol = route.protocol
        if route.action == "count":
            return self._json(protocol.counted(INPUT))
        if route.action == "embed":
            return self._json(_EMBEDDINGS[route.name])
        prompt = protocol.prompt(body)
        said = self.server.script(prompt.messages, prompt.tools)
        if isinstance(said, Fail):
            return self._json(protocol.error(said.status, said.message), said.status, said.headers)
        if isinstance(said, Raw):
            return self._send(said.chunks, "text/event-stream")
        said = said if isinstance(said, list) else [said]
        text = "".join(part for part in said if isinstance(part, str))
        calls = {f"call_{next(self.server.numbers)}": part for part in said if isinstance(part, Call)}
        answer = _WRITERS[protocol.name](f"{next(self.server.numbers)}", text, calls)
        if Request(route, body).streamed:
            return self._send(protocol.stream(answer), "text/event-stream")
        return self._json(answer)

    def _json(self, body, status=200, headers=None):
        self._send([json.dumps(body).encode()], "application/json", status, headers)

    def _send(self, chunks, kind, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in chunks:
            self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


def _chat(number, text, calls):
    message = {"role": "assistant", "content": text or None}
    if calls:
        message["tool_calls"] = [
            {"id": id, "type": "function", "function": {"name": call.name, "arguments": json.dumps(call.arguments)}}
            for id, call in calls.items()
        ]
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 1,
        "model": SERVED,
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
        "usage": {"prompt_tokens": INPUT, "completion_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT},
    }


def _responses(number, text, calls):
    """A tool in a namespace is offered to the script as NAMESPACE.NAME."""
    content = [{"type": "output_text", "text": text, "annotations": []}]
    output = [{"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content}] if text else []
    for id, call in calls.items():
        namespace, _, name = call.name.rpartition(".")
        item = {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name}
        output.append(
            item | {"arguments": json.dumps(call.arguments)} | ({"namespace": namespace} if namespace else {})
        )
    return {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 1,
        "model": SERVED,
        "status": "completed",
        "output": [item | {"status": "completed"} for item in output],
        "usage": {
            "input_tokens": INPUT,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens": OUTPUT,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": INPUT + OUTPUT,
        },
    }


def _messages(number, text, calls):
    content = [{"type": "text", "text": text}] if text else []
    content += [{"type": "tool_use", "id": id, "name": c.name, "input": c.arguments} for id, c in calls.items()]
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": SERVED,
        "content": content,
        "stop_reason": "tool_use" if calls else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": INPUT, "output_tokens": OUTPUT},
    }


def _gemini(number, text, calls):
    parts = [{"text": text}] if text else []
    parts += [{"functionCall": {"name": call.name, "args": call.arguments}} for call in calls.values()]
    return {
        "responseId": number,
        "modelVersion": SERVED,
        "candidates": [{"index": 0, "content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": INPUT, "candidatesTokenCount": OUTPUT, "totalTokenCount": INPUT + OUTPUT},
    }


_WRITERS = {"chat": _chat, "responses": _responses, "messages": _messages, "gemini": _gemini}
_EMBEDDINGS = {
    "embeddings": {
        "object": "list",
        "model": SERVED,
        "data": [{"object": "embedding", "index": 0, "embedding": [0.5, 0.25]}],
        "usage": {"prompt_tokens": INPUT, "total_tokens": INPUT},
    },
    "embedContent": {"embedding": {"values": [0.5, 0.25]}},
    "batchEmbedContents": {"embeddings": [{"values": [0.5, 0.25]}]},
}
