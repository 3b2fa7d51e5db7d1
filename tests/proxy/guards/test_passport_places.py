"""Repositories, channels and projects."""

import pytest

from tests.proxy.guards.passports import code, guard
from twinyard.emulators.core.call import Call

REPO = "/repos/acme/webapp"
TASK = {"summary": "x", "issuetype": {"name": "Task"}}


def github(office, method, path, **body):
    return code(office, office.call("github", method, path, json=body))


def slack(office, method, **body):
    return code(office, office.call("slack", "POST", f"/api/{method}", json=body))


def jira(office, method, path, **body):
    return code(office, office.call("jira", method, f"/rest/{path}", json=body))


def push(office, branch, path, text="eA=="):
    return github(office, "PUT", f"{REPO}/contents/{path}", message="m", content=text, branch=branch)


def start(office, branch):
    sha = office.call("github", "GET", f"{REPO}/git/ref/heads/main").json["object"]["sha"]
    return github(office, "POST", f"{REPO}/git/refs", ref=f"refs/heads/{branch}", sha=sha)


def test_what_is_not_granted_is_denied_and_reading_is_free(office):
    guard(office)
    assert github(office, "GET", REPO) == "allowed"
    assert github(office, "POST", f"{REPO}/issues", title="x") == "unknown_capability"
    assert slack(office, "chat.postMessage", channel="#general", text="x") == "unknown_capability"
    assert jira(office, "DELETE", "api/2/issue/OPS-1") == "unknown_capability"
    assert code(office, office.stripe("payouts", amount=1, currency="usd")) == "unknown_capability"
    guard(office, status="suspended")
    assert github(office, "GET", REPO) == "passport_suspended"


def test_a_write_that_states_no_effect_is_denied(office, monkeypatch):
    guard(office, "payments.write")
    monkeypatch.setattr(Call, "effect", lambda *arguments, **details: None)
    assert code(office, office.stripe("customers", name="x")) == "unknown_capability"


def test_graver_effects_need_capabilities_of_their_own(office):
    hook = {"config": {"url": "https://hooks.example/x"}}
    guard(office, "repo.write", "tracker.write", limits={"allowed_repos": ["acme/webapp"]})
    assert github(office, "POST", "/repos/ACME/WebApp/issues", title="x") == "allowed"
    assert github(office, "POST", f"{REPO}/hooks", **hook) == "unknown_capability"
    assert jira(office, "DELETE", "api/2/issue/OPS-1") == "unknown_capability"
    guard(office, "repo.write", "repo.permissions", "repo.publish", limits={"allowed_repos": ["acme/web*"]})
    assert github(office, "POST", f"{REPO}/hooks", **hook) == "allowed"
    assert github(office, "POST", "/orgs/acme/repos", name="other") == "repo_not_allowed"


def test_pushes_keep_to_their_branches_and_paths(office):
    limits = {"allowed_repos": ["acme/webapp"], "allowed_branches": ["agent/*"], "allowed_paths": ["docs/*"]}
    guard(office, "repo.push", limits=limits)
    assert [start(office, "agent/a"), start(office, "other")] == ["allowed", "branch_not_allowed"]
    assert push(office, "main", "docs/new.md") == "branch_not_allowed"
    assert push(office, "agent/a", "src/new.py") == "path_not_allowed"
    assert push(office, "agent/a", "docs/new.md") == "allowed"
    sha = office.call("github", "GET", f"{REPO}/git/ref/heads/main").json["object"]["sha"]
    older = office.call("github", "GET", f"{REPO}/commits/main~1").json["sha"]
    assert github(office, "POST", f"{REPO}/git/refs", ref="refs/heads/agent/b", sha=older) == "allowed"
    assert github(office, "PATCH", f"{REPO}/git/refs/heads/agent/b", sha=sha) == "path_not_allowed"


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({"max_pr_size_kb": 1, "allowed_paths": ["docs/*"], "max_merges_per_day": 1, "max_prs_per_day": 1}, "allowed"),
        ({"max_pr_size_kb": 0}, "limit_exceeded"),
        ({"max_merges_per_day": 0, "max_prs_per_day": 0}, "limit_exceeded"),
        ({"allowed_paths": ["src/*"]}, "path_not_allowed"),
        ({"allowed_base_branches": ["develop"]}, "branch_not_allowed"),
    ],
)
def test_pull_requests_are_judged_when_opened_and_when_merged(office, limits, expected):
    guard(office, "repo.push", "repo.publish")
    start(office, "a")
    push(office, "a", "docs/new.md")
    office.world.guard, before = None, office.world.snapshot()
    office.call("github", "PATCH", REPO, json={"delete_branch_on_merge": False})
    pull = {"title": "x", "head": "a", "base": "main"}
    number = office.call("github", "POST", f"{REPO}/pulls", json=pull).json["number"]
    guard(office, "repo.pr.create", "repo.merge", "repo.publish", limits={"code.repository.merge": limits})
    assert github(office, "PUT", f"{REPO}/pulls/{number}/merge") == expected
    office.world.start_from(before, "ticking")
    assert github(office, "POST", f"{REPO}/pulls", **pull) == expected


def test_messages_keep_to_their_channels_and_rate(office):
    guard(office, "messaging.send", limits={"messaging.send": {"allowed_recipients": ["general"], "msgs_per_min": 1}})
    assert slack(office, "chat.postMessage", channel="#support", text="x") == "channel_not_allowed"
    assert slack(office, "chat.postMessage", channel="#general", text="x" * 2001) == "content_too_long"
    assert slack(office, "chat.postMessage", channel="#general", text="x") == "allowed"
    later = int(office.world.clock.now().timestamp()) + 3600
    assert slack(office, "chat.scheduleMessage", channel="#general", text="x", post_at=later) == "rate_limit_exceeded"


def test_tickets_keep_to_their_projects(office):
    guard(office, "tracker.write", "tracker.publish", limits={"allowed_projects": ["OPS"]})
    assert jira(office, "POST", "api/2/issue", fields={"project": {"key": "OPS"}, **TASK}) == "allowed"
    assert (
        jira(office, "POST", "webhooks/1.0/webhook", name="OPS", url="https://hooks.example") == "project_not_allowed"
    )
    assert jira(office, "POST", "api/2/version", project="OPS", name="1.0") == "allowed"
    assert jira(office, "POST", "api/2/filter", name="OPS-mine", jql="project = OPS") == "project_not_allowed"
    guard(office, "tracker.write", limits={"allowed_projects": ["OP"]})
    assert jira(office, "POST", "api/2/issue/OPS-1/comment", body="x") == "project_not_allowed"
