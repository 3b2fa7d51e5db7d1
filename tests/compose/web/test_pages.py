import html
import re
import socket

import pytest
import requests

from twinyard.compose.web.inspector import pages, queries


@pytest.fixture
def get(url, visitor):
    def get(path="", world="default", **query):
        answer = visitor.get(f"{url}/worlds/{world}{path}", params=query)
        assert answer.status_code == 200
        return answer.text

    return get


@pytest.fixture
def dead_hook():
    """A URL on a port that the test holds, and at which nobody listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/hook"


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def listed(page):
    return [int(seq) for seq in re.findall(r'id="call-(\d+)"', page)]


def test_an_empty_journal_says_how_to_make_a_call(host, get):
    assert f"curl {host.origins['stripe']}/v1/customers" in get()


def test_a_call_shows_its_request_changes_and_answer(get, stripe):
    customer = stripe("customers", email="ada@example.com")
    stripe(f"customers/{customer['id']}", email="lovelace@example.com")
    page = words(get(call=2))
    assert 'Request { "email" : "lovelace@example.com"' in page
    assert "email ada@example.com → lovelace@example.com 1 consequence" in page
    assert f'Answer {{ "id" : "{customer["id"]}"' in page
    assert "no such call" in get(call=3)


def test_the_journal_is_filtered_by_service_outcome_and_text(host, get, stripe):
    stripe("customers", name='Ada "100%" Lovelace')
    stripe("refunds", charge="ch_missing")
    requests.get(f"{host.origins['jira']}/rest/api/2/serverInfo")
    assert listed(get()) == [3, 2, 1]
    assert listed(get(service="stripe")) == [2, 1]
    assert listed(get(outcome="refused")) == [2]
    assert listed(get(q="lovelace post")) == listed(get(q='"100%"')) == listed(get(q="%")) == [1]
    assert listed(get(q="outcome")) == listed(get(q="' OR 1 --")) == listed(get(service="jira", q="ada")) == []


def test_paging_reaches_each_call_once(host, url, visitor, get, stripe, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 3)
    monkeypatch.setattr(queries, "STRIDE", 2)
    for _ in range(4):
        stripe("customers")
        requests.get(f"{host.origins['jira']}/rest/api/2/serverInfo")
    for query, expected in (({}, [[8, 7, 6], [5, 4, 3], [2, 1]]), ({"service": "stripe"}, [[7, 5, 3], [1]])):
        seen = [get(**query)]
        while older := re.search(r'id="older" href="(.*?)"', seen[-1]):
            seen.append(visitor.get(url + html.unescape(older[1])).text)
        assert list(map(listed, seen)) == expected


def test_objects_are_listed_searched_and_paged(host, get, stripe, monkeypatch):
    for kind in host.worlds.default.kinds():
        assert f"<h1>{kind}</h1>" in get(f"/objects/{kind}")
    monkeypatch.setattr(pages, "PAGE", 2)
    for n in range(3):
        stripe("customers", email=f"c{n}@example.com", name="Zuleika")
    found = [get("/objects/stripe.customers", q="zuleika", page=page) for page in (1, 2)]
    assert sorted(re.findall('class="name">(.*?)<', "".join(found))) == [f"c{n}@example.com" for n in range(3)]
    assert ['id="next"' in page for page in found] == [True, False]


def test_the_diff_runs_from_the_start_or_a_snapshot(host, get, stripe):
    customer = stripe("customers", email="ada@example.com", description="one\ntwo")
    host.worlds.default.take_snapshot("made")
    stripe(f"customers/{customer['id']}", description="one\nthree")
    assert "added stripe.customers ada@example.com" in words(get("/diff"))
    assert "changed stripe.customers ada@example.com call 2 description one -two +three" in words(
        get("/diff", since="made")
    )


def test_a_delivery_shows_its_attempts_and_the_clock_brings_on_a_retry(host, url, get, stripe, dead_hook):
    stripe("webhook_endpoints", url=dead_hook, **{"enabled_events[]": "customer.created"})
    stripe("customers")
    host.worlds.courier.drain()
    assert f"customer.created {dead_hook} 1 attempt pending" in words(get("/webhooks"))
    requests.post(f"{url}/worlds/default/clock", {"advance": "61s"}, headers={"Authorization": f"Bearer {host.token}"})
    host.worlds.courier.drain()
    assert "2 attempts pending" in words(get("/webhooks"))


def test_each_world_has_its_own_pages(host, url, visitor, get, stripe, acme):
    other = host.worlds.create(acme)
    stripe("customers", world=other)
    assert (listed(get()), listed(get(world=other.id))) == ([], [1])
    assert f"{other.id} 1 ticking may expire" in words(visitor.get(f"{url}/worlds").text)


def test_no_page_shows_a_credential_even_one_that_was_leaked(host, get, stripe, dead_hook):
    secrets = [*host.worlds.default.tokens, host.token]
    hook = stripe("webhook_endpoints", url=dead_hook, **{"enabled_events[]": "*"})
    stripe("customers", description=" ".join(secrets[:3]))
    stripe("customers", **{f"metadata[{n}]": secret for n, secret in enumerate(secrets)})
    paths = (
        "/diff",
        "/webhooks",
        "/objects/stripe.customers",
        "/objects/stripe.webhook_endpoints",
        "/calls/1",
        "/calls/3",
    )
    shown = "".join([*map(get, paths), *(get(call=seq) for seq in (1, 2, 3))])
    assert "[GITHUB_TOKEN]" in shown and "[TWINYARD_TOKEN]" in shown
    assert [secret for secret in (*secrets, hook["secret"]) if secret[:20] in shown] == []
    assert listed(get(q=secrets[0][:20])) == []
    assert "No object matches" in get("/objects/stripe.customers", q=secrets[0][:20])


def test_polling_tells_of_changes_and_keeps_no_world_alive(host, url, visitor, get, stripe, acme):
    world = host.worlds.create(acme)

    def poll(page):
        version = re.search(r'name="version" content="(.*?)"', page)[1]
        return visitor.get(f"{url}/worlds/{world.id}", headers={"Twinyard-Version": version}).status_code

    stripe("customers", world=world)
    used, page = world.last_used, get(world=world.id)
    assert (poll(page), world.last_used) == (204, used)
    world.restore(None)
    stripe("customers", world=world)
    assert poll(page) == 200
    host.worlds.delete(world)
    assert poll(page) == 404


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("nowhere", 404, 'No world has the id "nowhere"'),
        ('default/objects/a"b', 404, "No kind of object"),
        ("default/diff?since=then", 404, "No snapshot"),
        ("default/calls/9", 404, "no call 9"),
        (f"default?before={10**30}", 400, "efore"),
        ("default?outcome=odd", 400, "utcome"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(url, visitor, path, status, cause):
    answer = visitor.get(f"{url}/worlds/{path}")
    assert answer.status_code == status and cause in words(answer.text)
