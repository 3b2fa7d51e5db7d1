import re
import subprocess
import sys

import pytest
import requests

PAGES = ["/", "/worlds", *(f"/worlds/default{page}" for page in ("", "/objects", "/diff", "/webhooks", "/calls/1"))]


def csrf_of(visitor, url):
    return re.search(r'name="csrf" value="(\w+)"', visitor.get(url).text)[1]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_token_is_exchanged_for_a_cookie_that_does_not_open_the_api(host, url, method):
    given = {"params" if method == "GET" else "data": {"token": host.token}}
    answer = requests.request(method, url, allow_redirects=False, **given)
    [(name, value)] = answer.cookies.items()
    assert (answer.status_code, answer.headers["Location"]) == (303, "/")
    assert name == f"twinyard_{url.rpartition(':')[2]}" and host.token not in value
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert requests.get(url, cookies=answer.cookies).ok
    as_bearer = {"Authorization": f"Bearer {value}"}
    assert requests.get(f"{url}/v1/worlds", cookies=answer.cookies, headers=as_bearer).status_code == 401


@pytest.mark.parametrize("path", PAGES)
def test_a_page_asks_for_the_token_and_takes_it_as_a_bearer(host, url, stripe, path):
    stripe("customers")
    refusal = requests.get(url + path, headers={"Authorization": "Bearer wrong"})
    assert refusal.status_code == 401 and 'name="token"' in refusal.text
    answer = requests.get(url + path, headers={"Authorization": f"Bearer {host.token}"})
    assert answer.status_code == 200
    for headers in (refusal.headers, answer.headers):
        assert re.match("default-src 'none';.*frame-ancestors 'none'", headers["Content-Security-Policy"])
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


@pytest.mark.parametrize("token", ["", "wrong", "é"])
def test_a_wrong_token_gets_no_cookie(url, token):
    answer = requests.get(url, params={"token": token})
    assert answer.status_code == 401 and "is not this host" in answer.text and not answer.cookies


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, 200) for name in ("localhost:1", "app.localhost", "127.0.0.1", "[::1]:4105", "192.0.2.1", "twins:1")),
        *((name, 421) for name in ("evil.example", "localhost.evil.example:1", "127.0.0.1.evil.example", "example.")),
    ],
)
def test_pages_refuse_a_name_that_could_be_rebound_and_the_api_does_not(host, url, name, status):
    headers = {"Host": name, "Authorization": f"Bearer {host.token}"}
    statuses = [requests.get(url + path, headers=headers).status_code for path in ("/", "/v1/worlds", "/health")]
    assert statuses == [status, 200, 200]


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_another_site_cannot_reset_even_with_the_forms_token(host, url, visitor, stripe, headers):
    stripe("customers")
    answer = visitor.post(f"{url}/worlds/default/reset", {"csrf": csrf_of(visitor, url)}, headers=headers)
    assert (answer.status_code, host.worlds.default.manifest.seq) == (403, 1)


def test_a_form_needs_its_token(host, url, visitor, stripe):
    stripe("customers")
    for form in ("reset", "clock"):
        assert visitor.post(f"{url}/worlds/default/{form}", {"csrf": "wrong", "advance": "1h"}).status_code == 403
    assert host.worlds.default.manifest.seq == 1
    assert visitor.post(f"{url}/worlds/default/reset", {"csrf": csrf_of(visitor, url)}, headers={"Origin": url}).ok
    assert host.worlds.default.manifest.seq == 0


def test_another_site_may_link_to_a_page_but_not_load_it(url, visitor):
    for use, status in (("document", 200), ("script", 403), ("iframe", 403), ("empty", 403)):
        assert visitor.get(url, headers={"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": use}).status_code == status


def test_the_api_runs_without_loading_the_inspector():
    script = (
        "import sys; from twinyard.compose.host.control import create_app\n"
        "client = create_app(None, {}, 'token').test_client()\n"
        "for path in ('/health', '/'): client.get(path); print('twinyard.compose.web' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
