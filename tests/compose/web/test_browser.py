from contextlib import closing

import pytest
from flask import Flask
from playwright.sync_api import expect

from tests.support import needs
from twinyard.compose.host.server import Server

pytestmark = needs("chromium")

HOSTILE = '"></pre></dd><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}\u202e'


@pytest.fixture
def page(browser, host, url):
    with browser.new_page() as page:
        page.goto(f"{url}/?token={host.token}")
        yield page


@pytest.fixture
def elsewhere():
    """Serves a page on another port of this machine, and gives its address."""
    app, served = Flask(__name__), []
    app.add_url_rule("/", "page", lambda: served[-1])
    with closing(Server({"site": app})) as server:
        yield lambda html: served.append(html) or server.origins["site"]


def test_a_new_call_appears_by_itself_and_the_focus_stays(page, url, stripe):
    assert page.url == f"{url}/"
    stripe("customers")
    page.locator("#call-1").focus()
    stripe("refunds")
    expect(page.locator("#call-2")).to_contain_text("refused")
    page.keyboard.press("Enter")
    expect(page.locator("#detail h2")).to_have_text("POST /v1/customers")


def test_signing_in_and_resetting_work_by_keyboard_without_javascript(browser, host, url, stripe):
    stripe("customers")
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(url)
        page.get_by_label("Token").fill(host.token)
        page.keyboard.press("Enter")
        page.get_by_text("Reset", exact=True).press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.get_by_text("No calls yet")).to_be_visible()
    assert host.worlds.default.manifest.seq == 0


def test_hostile_text_stays_text_and_fits_a_narrow_window(page, url, stripe):
    stripe("customers", name=HOSTILE, description="W" * 300, **{"metadata[<img src=x>]": "1"})
    stripe("customers/<img src=x>")
    expect(page.locator("#call-2")).to_contain_text("<img src=x>")
    page.set_viewport_size({"width": 360, "height": 700})
    for path in ("?call=1", "/diff", "/objects/stripe.customers?q=<script>"):
        page.goto(f"{url}/worlds/default{path}")
        assert HOSTILE.replace("\u202e", r"\u202e") in page.text_content("main")
        assert page.locator("main img, main script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_page_on_another_port_cannot_reset_the_world(page, host, url, stripe, elsewhere):
    stripe("customers")
    csrf = page.locator("[name=csrf]").first.get_attribute("value")
    page.goto(elsewhere(f'<form method=post action="{url}/worlds/default/reset"><button name=csrf value={csrf}>Go'))
    page.click("button")
    expect(page.get_by_text("came from another site")).to_be_visible()
    assert host.worlds.default.manifest.seq == 1


def test_the_printed_link_works_from_another_site(browser, host, url, elsewhere):
    with browser.new_page() as page:
        page.goto(elsewhere(f'<a href="{url}/?token={host.token}">Open</a>').replace("127.0.0.1", "localhost"))
        page.click("a")
        expect(page.get_by_text("No calls yet")).to_be_visible()
        assert page.url == f"{url}/"
