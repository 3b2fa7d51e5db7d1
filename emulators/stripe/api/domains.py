"""/v1/payment_method_domains"""

from typing import Any

from ...core import PERMISSION, UNSET, Call, unix
from ..arguments import Boolean, Maybe, Text
from ..declaration import api
from ..domain import domains
from ..domain.lookup import find
from ..models import PaymentMethodDomain
from ..paging import Listing, Page, paginate

_ALL = "/v1/payment_method_domains"
_ONE, _ID = _ALL + "/{payment_method_domain}", "PaymentMethodDomainsPaymentMethodDomain"
_READ, _WRITE = "payment_method_domains:read", "payment_method_domains:write"
_WALLETS = ("amazon_pay", "apple_pay", "google_pay", "klarna", "link", "paypal")


@api.post(_ALL, id="PostPaymentMethodDomains", scope=_WRITE, effect=PERMISSION)
def create_domain(call: Call, domain_name: Text, enabled: Boolean = True) -> PaymentMethodDomain:
    return domains.register(call, domain_name, enabled)


@api.get(_ALL, id="GetPaymentMethodDomains", scope=_READ)
def list_domains(call: Call, page: Page, domain_name: Maybe[Text] = UNSET, enabled: Maybe[Boolean] = UNSET) -> Listing:
    return paginate(call, PaymentMethodDomain, page, domain_name=domain_name, enabled=enabled)


@api.get(_ONE, id=f"Get{_ID}", scope=_READ)
def get_domain(call: Call, payment_method_domain: str) -> PaymentMethodDomain:
    return find(call, PaymentMethodDomain, payment_method_domain)


@api.post(_ONE, id=f"Post{_ID}", scope=_WRITE, effect=PERMISSION)
def update_domain(call: Call, payment_method_domain: str, enabled: Maybe[Boolean] = UNSET) -> PaymentMethodDomain:
    domain = get_domain(call, payment_method_domain)
    return domains.register(call, domain.domain_name, domain.enabled if enabled is UNSET else enabled)


@api.renders(PaymentMethodDomain)
def render_domain(call: Call, domain: PaymentMethodDomain) -> dict[str, Any]:
    return {
        "id": domain.id,
        "object": "payment_method_domain",
        "created": unix(domain.created),
        "domain_name": domain.domain_name,
        "enabled": domain.enabled,
        "livemode": False,
        **{wallet: {"status": "active" if domain.enabled else "inactive"} for wallet in _WALLETS},
    }
