"""/v1/billing_portal"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ....core import PERMISSION, PUBLISH, UNSET, Bundle, Call, unix
from ...arguments import Boolean, Clearable, Maybe, Metadata, Text, given
from ...declaration import api
from ...dialect.expansion import AS_IS, expandable
from ...domain.billing import portal
from ...domain.fields import merged
from ...domain.lookup import find, named
from ...models import Customer, PortalConfiguration, PortalSession
from ...paging import Listing, Page, paginate
from .checkout import Locale
from .payment_links import Confirmation
from .shapes import ProrationBehavior, Switch

_ALL = "/v1/billing_portal/configurations"
_ONE, _ID = _ALL + "/{configuration}", "BillingPortalConfigurations"
_READ, _WRITE = "billing_portal:read", "billing_portal:write"
_OFF = {
    "customer_update": {"allowed_updates": [], "enabled": False},
    "invoice_history": {"enabled": False},
    "payment_method_update": {"enabled": False},
    "subscription_cancel": {
        "cancellation_reason": {"enabled": False, "options": []},
        "enabled": False,
        "mode": "at_period_end",
        "proration_behavior": "none",
    },
    "subscription_update": {
        "default_allowed_updates": [],
        "enabled": False,
        "proration_behavior": "none",
        "schedule_at_period_end": {"conditions": []},
        "trial_update_behavior": "continue_trial",
    },
}


class CustomerUpdate(TypedDict, total=False):
    allowed_updates: list[Literal["address", "email", "name", "phone", "shipping", "tax_id"]] | None
    enabled: Boolean


class Cancel(TypedDict, total=False):
    enabled: Boolean
    mode: Literal["at_period_end", "immediately"]
    proration_behavior: ProrationBehavior


class Choice(TypedDict):
    prices: list[Text]
    product: Text


class Update(TypedDict, total=False):
    default_allowed_updates: list[Literal["price", "promotion_code", "quantity"]] | None
    enabled: Boolean
    products: Annotated[list[Choice], Field(max_length=10)] | None
    proration_behavior: ProrationBehavior


class Features(TypedDict, total=False):
    customer_update: CustomerUpdate
    invoice_history: Switch
    payment_method_update: Switch
    subscription_cancel: Cancel
    subscription_update: Update


class Profile(TypedDict, total=False):
    headline: Annotated[str, Field(max_length=60)] | None
    privacy_policy_url: Text | None
    terms_of_service_url: Text | None


class Subject(TypedDict):
    subscription: Text


class Redirect(TypedDict):
    return_url: Text


class AfterCompletion(TypedDict):
    type: Literal["hosted_confirmation", "portal_homepage", "redirect"]
    hosted_confirmation: NotRequired[Confirmation]
    redirect: NotRequired[Redirect]


class Flow(TypedDict):
    type: Literal["customer_update", "payment_method_update", "subscription_cancel", "subscription_update"]
    after_completion: NotRequired[AfterCompletion]
    subscription_cancel: NotRequired[Subject]
    subscription_update: NotRequired[Subject]


@dataclass
class Details(Bundle):
    business_profile: Maybe[Profile] = UNSET
    default_return_url: Clearable[Text] = UNSET
    metadata: Clearable[Metadata] = UNSET
    name: Clearable[Annotated[str, Field(max_length=256)]] = UNSET


@dataclass
class Changes(Details):
    active: Maybe[Boolean] = UNSET
    features: Maybe[Features] = UNSET


@dataclass
class Visit(Bundle):
    configuration: Maybe[Text] = UNSET
    flow_data: Maybe[Flow] = UNSET
    locale: Maybe[Locale] = UNSET
    return_url: Maybe[Text] = UNSET


@api.post(_ALL, id=f"Post{_ID}", scope=_WRITE, effect=PUBLISH)
def create_configuration(call: Call, features: Features, details: Details) -> PortalConfiguration:
    return portal.create_configuration(call, features=features, **given(details))


@api.get(_ALL, id=f"Get{_ID}", scope=_READ)
def list_configurations(
    call: Call, page: Page, active: Maybe[Boolean] = UNSET, is_default: Maybe[Boolean] = UNSET
) -> Listing:
    return paginate(call, PortalConfiguration, page, active=active, is_default=is_default)


@api.get(_ONE, id=f"Get{_ID}Configuration", scope=_READ)
def get_configuration(call: Call, configuration: str) -> PortalConfiguration:
    return find(call, PortalConfiguration, configuration)


@api.post(_ONE, id=f"Post{_ID}Configuration", scope=_WRITE, effect=PERMISSION | PUBLISH)
def update_configuration(call: Call, configuration: str, changes: Changes) -> PortalConfiguration:
    return portal.update_configuration(call, get_configuration(call, configuration), **given(changes))


@api.post("/v1/billing_portal/sessions", id="PostBillingPortalSessions", scope=_WRITE, effect=PERMISSION)
def create_portal_session(call: Call, customer: Text, visit: Visit) -> PortalSession:
    return portal.open_session(call, named(call, Customer, customer, "customer"), **given(visit))


@api.renders(PortalConfiguration)
def render_configuration(call: Call, configuration: PortalConfiguration) -> dict[str, Any]:
    profile = dict.fromkeys(("headline", "privacy_policy_url", "terms_of_service_url"))
    features = merged(_OFF, configuration.features)
    if products := features["subscription_update"].get("products"):
        fixed = {"adjustable_quantity": {"enabled": False, "maximum": None, "minimum": 1}}
        features["subscription_update"]["products"] = [fixed | product for product in products]
    return {
        "id": configuration.id,
        "object": "billing_portal.configuration",
        "active": configuration.active,
        "application": None,
        "business_profile": profile | configuration.business_profile,
        "created": unix(configuration.created),
        "default_return_url": configuration.default_return_url,
        "features": features,
        "is_default": configuration.is_default,
        "livemode": False,
        "login_page": {"enabled": False, "url": None},
        "metadata": configuration.meta,
        "name": configuration.name,
        "updated": unix(configuration.updated),
    }


@api.renders(PortalSession)
def render_portal_session(call: Call, session: PortalSession) -> dict[str, Any]:
    return {
        "id": session.id,
        "object": "billing_portal.session",
        "configuration": session.configuration_id,
        "created": unix(session.created),
        "customer": session.customer_id,
        "customer_account": None,
        "flow": session.flow and {"after_completion": {"type": "portal_homepage"}} | session.flow,
        "livemode": False,
        "locale": session.locale,
        "on_behalf_of": None,
        "return_url": session.return_url,
        "url": call.page_url(f"billing.stripe.com/p/session/{session.id}"),
    }


expandable(PortalConfiguration, features__subscription_update__products=AS_IS)
expandable(PortalSession, configuration=PortalConfiguration)
