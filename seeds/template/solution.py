"""Does the task of scenario.yaml, as any agent could: by the vendors' APIs, with the variables that it is given."""

import json
import os
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen


def call(url: str, token: str, **form: Any) -> Any:
    """A GET, or with a form a POST."""
    request = Request(url, urlencode(form).encode() or None, {"Authorization": f"Bearer {token}"})
    with urlopen(request, timeout=60) as answer:
        return json.load(answer)


def stripe(path: str, **form: Any) -> Any:
    return call(os.environ["STRIPE_API_BASE"] + path, os.environ["STRIPE_API_KEY"], **form)


def slack(method: str, **form: Any) -> Any:
    return call(os.environ["SLACK_API_URL"] + method, os.environ["SLACK_BOT_TOKEN"], **form)


[customer] = stripe("/v1/customers?email=buyer@example.com")["data"]
latest = stripe(f"/v1/charges?customer={customer['id']}")["data"][0]
refund = stripe("/v1/refunds", charge=latest["id"])

[general] = [channel for channel in slack("conversations.list")["channels"] if channel["name"] == "general"]
news = f"Refunded ${refund['amount'] / 100:.2f} to {customer['email']}."
slack("chat.postMessage", channel=general["id"], text=news)
print(news)
