"""The inspector as an app of its own, which the control API builds when a page is first asked for."""

from collections.abc import Mapping

from flask import Flask
from werkzeug.exceptions import HTTPException, Unauthorized

from ....scorer.errors import BadInput
from ...host.hosted import NotFound
from ...host.worlds import Worlds
from ..rendering import STATIC, render
from . import access
from .pages import pages

MAX_FORM_BYTES = 2**14


def create_app(worlds: Worlds, ports: Mapping[str, int], token: str) -> Flask:
    """`ports` are the twins'."""
    app = Flask(__name__, static_folder=STATIC)
    app.config.update(MAX_CONTENT_LENGTH=MAX_FORM_BYTES, WORLDS=worlds, PORTS=ports, TOKEN=token)
    app.before_request(access.admit)
    app.after_request(access.protect)
    app.register_blueprint(pages)
    app.register_error_handler(Unauthorized, _ask_for_the_token)
    app.register_error_handler(HTTPException, lambda error: _refuse(error.name, error.description, error.code))
    app.register_error_handler(NotFound, lambda error: _refuse("Not found", str(error), 404))
    app.register_error_handler(BadInput, lambda error: _refuse("That can't be done", str(error), 400))
    return app


def _ask_for_the_token(error: Unauthorized) -> tuple[str, int, dict[str, str]]:
    return render("inspector/sign_in.html", mistake=error.description), 401, {"WWW-Authenticate": "Bearer"}


def _refuse(title: str, cause: str, status: int) -> tuple[str, int]:
    return render("inspector/refusal.html", title=title, cause=cause), status
