"""Tokens: a card's or a bank account's details, to be used once."""

from typing import Any

from ...core import WRITE, Call
from ..errors import InvalidRequest, no_such
from ..models import Token
from .lookup import get


def issue(call: Call, type: str, details: dict[str, Any]) -> Token:
    id = call.ids.text("token", "tok_1{23}" if type == "card" else "btok_1{23}")
    call.effect(WRITE, resource=id)
    return call.add(Token(id=id, created=call.now, type=type, details=details))


def redeem(call: Call, id: str, type: str, param: str) -> dict[str, Any]:
    token = get(call, Token, id)
    if token is None:
        raise no_such("token", id, param)
    if token.type != type:
        raise InvalidRequest(f"The token {id} is of a {token.type}, and a {type} token is needed here.", param=param)
    if token.used:
        raise InvalidRequest(f"You cannot use a Stripe token more than once: {id}.", code="token_already_used")
    token.used = True
    return dict(token.details)
