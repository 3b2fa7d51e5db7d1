"""Where account links and login links lead."""

from ...core import PERMISSION, Answer, Call
from ..declaration import api
from ..dialect import hosted
from ..domain import accounts, balance, connected, money
from ..models import AccountLink

_SETUP = "connect.stripe.com/setup/{id}"


@api.page("GET", _SETUP, id="PageOnboarding")
def show(call: Call, id: str) -> Answer:
    link = _link(call, id, login=False)
    if link.refresh_url and (link.used or call.now >= link.expires_at):
        return hosted.redirect(link.refresh_url)
    company = accounts.platform(call).label
    return hosted.page("onboarding", title="Get started with Stripe", company=company, account=link.account.label)


@api.page("POST", _SETUP, id="PageOnboardingSubmit", effect=PERMISSION)
def submit(call: Call, id: str) -> Answer:
    link = _link(call, id, login=False)
    assert link.refresh_url and link.return_url
    if link.used or call.now >= link.expires_at:
        return hosted.redirect(link.refresh_url)
    connected.onboard(call, link.account)
    link.used = True
    return hosted.redirect(link.return_url)


@api.page("GET", "connect.stripe.com/express/{id}", id="PageExpressDashboard")
def dashboard(call: Call, id: str) -> Answer:
    link = _link(call, id, login=True)
    if call.now >= link.expires_at:
        raise hosted.not_found()
    funds = (
        f"{money.spell(amount, currency)} {currency}" for currency, amount in balance.current(call).available.items()
    )
    return hosted.notice(link.account.label, f"Available to pay out: {', '.join(funds)}")


def _link(call: Call, id: str, *, login: bool) -> AccountLink:
    link = hosted.locate(call, AccountLink, id)
    if link.account.deleted or (link.type == "login") != login:
        raise hosted.not_found()
    return link
