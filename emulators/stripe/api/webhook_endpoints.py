"""/v1/webhook_endpoints"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ...core import DESTRUCTIVE, PERMISSION, PUBLISH, UNSET, Bundle, Call, unix
from ..arguments import Boolean, Clearable, Maybe, Metadata, Text, given
from ..declaration import api
from ..domain import webhook_endpoints
from ..domain.lookup import find
from ..models import WebhookEndpoint
from ..paging import Listing, Page, paginate
from ..stamps import API_VERSION
from .formats import Deleted

_ONE = "/v1/webhook_endpoints/{webhook_endpoint}"
_READ, _WRITE = "webhook_endpoints:read", "webhook_endpoints:write"


@dataclass
class Details(Bundle):
    description: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET


@dataclass
class Setup(Details):
    api_version: Maybe[Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d(\.[a-z]{1,20})?$")]] = UNSET
    connect: Maybe[Boolean] = UNSET


@dataclass
class Changes(Details):
    disabled: Maybe[Boolean] = UNSET
    enabled_events: Maybe[list[Text]] = UNSET
    url: Maybe[Text] = UNSET


@api.post("/v1/webhook_endpoints", id="PostWebhookEndpoints", scope=_WRITE, effect=PERMISSION | PUBLISH)
def create_webhook_endpoint(call: Call, url: Text, enabled_events: list[Text], setup: Setup) -> WebhookEndpoint:
    if setup.api_version and setup.api_version != API_VERSION:
        call.notes["version"] = {"asked": setup.api_version, "served": API_VERSION}
    return webhook_endpoints.create(call, url, enabled_events, **given(setup))


@api.get("/v1/webhook_endpoints", id="GetWebhookEndpoints", scope=_READ)
def list_webhook_endpoints(call: Call, page: Page) -> Listing:
    return paginate(call, WebhookEndpoint, page)


@api.get(_ONE, id="GetWebhookEndpointsWebhookEndpoint", scope=_READ)
def get_webhook_endpoint(call: Call, webhook_endpoint: str) -> WebhookEndpoint:
    return find(call, WebhookEndpoint, webhook_endpoint)


@api.post(_ONE, id="PostWebhookEndpointsWebhookEndpoint", scope=_WRITE, effect=PERMISSION | PUBLISH | DESTRUCTIVE)
def update_webhook_endpoint(call: Call, webhook_endpoint: str, changes: Changes) -> WebhookEndpoint:
    return webhook_endpoints.update(call, find(call, WebhookEndpoint, webhook_endpoint), **given(changes))


@api.delete(_ONE, id="DeleteWebhookEndpointsWebhookEndpoint", scope=_WRITE, effect=DESTRUCTIVE)
def delete_webhook_endpoint(call: Call, webhook_endpoint: str) -> Deleted[WebhookEndpoint]:
    webhook_endpoints.delete(call, found := find(call, WebhookEndpoint, webhook_endpoint))
    return Deleted(found, "webhook_endpoint")


@api.renders(WebhookEndpoint)
def render_webhook_endpoint(call: Call, endpoint: WebhookEndpoint) -> dict[str, Any]:
    return {
        "id": endpoint.id,
        "object": "webhook_endpoint",
        "api_version": endpoint.api_version,
        "application": None,
        "created": unix(endpoint.created),
        "description": endpoint.description,
        "enabled_events": endpoint.enabled_events,
        "livemode": False,
        "metadata": endpoint.meta,
        # It is shown once, to whoever made the endpoint.
        **({"secret": endpoint.secret} if call.operation.id == "PostWebhookEndpoints" else {}),
        "status": endpoint.status,
        "url": endpoint.url,
    }
