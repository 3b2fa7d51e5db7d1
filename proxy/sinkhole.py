"""What a request gets that goes nowhere. Never a success: the agent and its user must see that nothing was sent."""

import orjson
from mitmproxy.http import Response


def sinkhole(host: str, port: int) -> Response:
    allow = host if port in (80, 443) else f"{host}:{port}"
    return refusal(403, f"{host} is outside twinyard's sandbox, so nothing was sent. --allow-host {allow} opens it.")


def refusal(status: int, message: str) -> Response:
    """The message stands in both places where clients look for one."""
    body = {"message": message, "error": {"type": "twinyard", "message": message}}
    return Response.make(status, orjson.dumps(body), {"Content-Type": "application/json", "Twinyard-Sinkhole": "1"})
