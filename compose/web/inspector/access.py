"""Who may see the pages: a browser that was given the token, on behalf of no other site."""

import hmac
import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, current_app, redirect, request
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import Forbidden, MisdirectedRequest, Unauthorized

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def admit() -> AnyResponse | None:
    """Refuse the request, sign its browser in, or let it through."""
    if not is_local(request.host):
        raise MisdirectedRequest(
            "The inspector opens only at localhost, an IP address or a name without dots, as any other name could "
            "be another site's. Open it at one of those."
        )
    reads = request.method in ("GET", "HEAD")
    if _from_elsewhere() and not (reads and request.headers.get("Sec-Fetch-Dest", "document") == "document"):
        raise Forbidden("This request came from another site. Another port counts as one.")
    if request.endpoint == "static":
        return None
    if request.endpoint == "pages.home" and "token" in request.values:
        return _sign_in(request.values["token"].strip())
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and _same(bearer, current_app.config["TOKEN"]):
        return None
    if not _same(request.cookies.get(_cookie_name(), ""), _derived("cookie")):
        raise Unauthorized("")
    if not reads and not _same(request.form.get("csrf", ""), csrf_token()):
        raise Forbidden("This form is not from the inspector, or is out of date. Load the page again.")
    return None


def protect(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def is_local(host: str) -> bool:
    """Whether a Host header names something that nobody on the internet can point at this machine."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return bool(re.fullmatch(r"[\w-]+|[\w.-]+\.localhost", name) or ip_address(name))
    except ValueError:
        return False


def csrf_token() -> str:
    return _derived("form")


def _from_elsewhere() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Over plain HTTP only loopback gets that header. Our own forms' origin is null there, as they send no referrer.
    origin = request.headers.get("Origin", "null")
    return origin != "null" and origin.partition("://")[2] != request.host


def _sign_in(token: str) -> AnyResponse:
    if not _same(token, current_app.config["TOKEN"]):
        raise Unauthorized("That is not this host's token.")
    # A redirect would still count as the other site's request, with which a strict cookie is not sent.
    response = Response(headers={"Refresh": "0; url=/"}) if _from_elsewhere() else redirect("/", 303)
    response.set_cookie(_cookie_name(), _derived("cookie"), httponly=True, samesite="Strict")
    return response


def _cookie_name() -> str:
    """A browser sends a host's cookies to all its ports. This is the port that it sees, which may be forwarded."""
    port = re.search(r":([0-9]+)$", request.host)
    return f"twinyard_{port[1] if port else 80}"


def _derived(purpose: str) -> str:
    return hmac.new(current_app.config["TOKEN"].encode(), f"{purpose} {_cookie_name()}".encode(), "sha256").hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
