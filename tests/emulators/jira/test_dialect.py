from random import Random

import pytest

from tests.emulators.jira.support import Site, adf, task
from tests.emulators.jira.walk import CALLS, Picks, make, step
from tests.oracle import needs_vendor
from tests.oracle.jira import problems
from tests.support import evidence
from twinyard.emulators.core.app import WORLD, app_for
from twinyard.emulators.jira.api import api


@evidence("recording")
def test_the_site_says_that_it_is_in_the_cloud(jira):
    info = jira.server_info()
    assert (info["deploymentType"], info["serverTime"]) == ("Cloud", "2026-06-15T09:00:00.000+0000")


@evidence("report")
@pytest.mark.parametrize("wrong", ["token", "email"])
def test_a_wrong_credential_is_an_anonymous_user(yard, site, wrong):
    email, token = site.auth
    site.auth = (email, "nonsense") if wrong == "token" else ("priya@acme.example", token)
    myself = site.get("myself")
    assert (myself.status_code, myself.headers["X-Seraph-LoginReason"]) == (401, "AUTHENTICATED_FAILED")
    assert site.get("serverInfo").status_code == 200
    assert site.get("issue/OPS-4").status_code == 404
    assert site.get("project").json() == site.get("user/search?query=maya").json() == []
    assert site.get("search/jql?jql=project=OPS").json() == {"issues": [], "isLast": True}
    assert site.post("issue", {"fields": task()}).status_code == 400
    assert {call["actor"] for call in yard.calls} == {None}


@evidence("report")
def test_an_api_token_is_no_bearer_token(site):
    assert site.get("myself", auth=None, headers={"Authorization": f"Bearer {site.auth[1]}"}).status_code == 403


@evidence("guess")
@pytest.mark.parametrize("header", ["Basic", "Basic !!!", "Basic \xe9", "Basic /w==", "Digest password=x", "Bearer"])
def test_a_broken_authorization_header_is_anonymous(site, header):
    assert site.get("myself", auth=None, headers={"Authorization": header}).status_code == 401


@evidence("report")
def test_a_scoped_token_does_only_what_its_scopes_allow(yard):
    reader = Site(yard, "maya", scopes=("read:jira-work",))
    assert reader.get("issue/OPS-4").status_code == 200
    assert reader.delete("issue/OPS-7").status_code == 401
    assert [change["name"] for change in yard.calls[-1]["aimed"]] == ["OPS-7"]
    assert reader.get("issue/OPS-7").status_code == 200


@evidence("recording")
@pytest.mark.parametrize(("version", "form"), [("2", str), ("latest", str), ("3", dict)])
def test_every_version_serves_the_same_issue(site, version, form):
    assert isinstance(site.get(f"/rest/api/{version}/issue/ops-4").json()["fields"]["description"], form)


@evidence("guess")
def test_any_site_is_served_and_links_lead_back_to_it(yard, site):
    client = app_for("jira").test_client()
    options = {"auth": site.auth, "environ_overrides": {WORLD: lambda secret: yard.world}}
    answer = client.get("https://other.atlassian.net/rest/api/3/issue/OPS-4", **options)
    assert answer.json["self"].startswith("https://other.atlassian.net/rest/api/3/issue/")


@evidence("spec")
@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("dashboard", 501),
        ("/rest/agile/1.0/board/1/reports", 501),
        ("/rest/servicedeskapi/organization", 501),
        ("issue/limit/report", 501),
        ("project?recent=3", 501),
        ("project/OPS?properties=a", 501),
        ("issues", 404),
        ("/rest/api/4/myself", 404),
    ],
)
def test_what_the_twin_lacks_differs_from_what_jira_lacks(site, path, status):
    answer = site.get(path)
    assert (answer.status_code, "Twinyard-Unsupported" in answer.headers) == (status, status == 501)


@evidence("guess")
@pytest.mark.parametrize("body", [b"{", b"[]", b'{"fields": 3}', b'{"fields": {"summary": "\\u0000"}}', b"\xff"])
def test_a_malformed_body_is_a_bad_request(site, body):
    assert site.post("issue", data=body, headers={"Content-Type": "application/json"}).status_code == 400


@evidence("report")
def test_a_body_must_be_declared_as_json(site):
    assert site.post("issue", data={"summary": "A form"}).status_code == 415


@evidence("spec")
def test_a_rate_limit_says_when_to_come_back(yard, site):
    yard.seed("faults: [{service: jira, fault: rate_limit, seconds: 30}]")
    answer = site.get("myself")
    assert (answer.status_code, answer.headers["Retry-After"]) == (429, "30")
    assert answer.headers["X-RateLimit-Reset"] == "2026-06-15T09:00:30Z"


@evidence("report")
def test_the_gateway_takes_a_bearer_token_and_links_back_to_itself(site):
    def get(path, token=site.auth[1]):
        return site.get(path, auth=None, headers={"Authorization": f"Bearer {token}", "Host": "api.atlassian.com"})

    [resource] = get("/oauth/token/accessible-resources").json()
    assert (resource["id"], resource["url"]) == (
        site.read("/_edge/tenant_info")["cloudId"],
        "https://acme.atlassian.net",
    )
    path = f"/ex/jira/{resource['id']}/rest/api/3/issue/OPS-7"
    assert f"//api.atlassian.com/ex/jira/{resource['id']}/rest/api/3/issue/" in get(path).json()["self"]
    assert get(path, "wrong").json() == {"code": 401, "message": "Unauthorized"}
    assert [get(one).status_code for one in ("/ex/jira/other/rest/api/3/myself", "/admin/v1/orgs")] == [404, 501]


@needs_vendor
@evidence("spec")
def test_the_oracle_notices_a_wrong_answer(site):
    issue = site.get("issue/OPS-4").json()

    def judge(body, version=3, status=200):
        return problems(f"/rest/api/{version}/issue/OPS-4", "getIssue", status, body)

    assert judge(issue) == []
    assert judge(issue, version=2)
    assert judge(issue | {"invented": 1})
    assert judge(issue | {"fields": {"status": {"id": 3}}})
    assert judge(issue | {"fields": {"description": adf({"type": "nonsense"})}})
    assert judge({"message": "Not Found"}, status=404)


@evidence("guess")
def test_the_walk_in_order_does_every_write(yard):
    picks = Picks(Random(1), yard, newest=True)
    for call in CALLS:
        answer = make(call, picks)
        assert answer.ok, (answer.request.method, answer.url, answer.text)
    done = {call["operation"] for call in yard.calls if call["changes"] and call["effects"]}
    assert done == {id for id, operation in api.operations.items() if operation.writes}


@evidence("guess")
def test_a_random_walk_breaks_nothing(yard):
    rng = Random(1)
    assert max(step(rng, yard).status_code for _ in range(100)) < 500
