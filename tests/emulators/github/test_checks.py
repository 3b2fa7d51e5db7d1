import pytest

from tests.emulators.github.support import refused
from tests.support import evidence

pytestmark = evidence("spec")

NOTE = {"path": "README.md", "start_line": 1, "end_line": 1, "annotation_level": "failure", "message": "Too long"}
SEED = """
    extends: acme
    tokens: {CI: {like: GITHUB_TOKEN, scopes: [app=ci]}, OTHER: {like: GITHUB_TOKEN, scopes: [app=other]}}
"""


@pytest.fixture
def as_app(yard, client):
    yard.seed(SEED)
    return lambda slug="ci": client(scopes=(f"app={slug}", "checks=write", "contents=read")).get_repo("acme/webapp")


@evidence("recording")
def test_the_last_status_of_each_context_makes_the_combined_one(client, webapp):
    commit = webapp.get_commit("main")
    assert commit.get_combined_status().state == "pending"
    commit.create_status("error", context="ci")
    commit.create_status("success", context="lint")
    assert commit.get_combined_status().state == "failure"
    commit.create_status("success", "https://ci.example.com/1", "Passed", "CI")
    combined = commit.get_combined_status()
    assert (combined.state, combined.total_count, commit.get_statuses().totalCount) == ("success", 2, 3)
    with refused(422, field="description"):
        commit.create_status("success", description="x" * 141)
    with refused(404):
        client("riley-dev").get_repo("acme/tidewater-sdk").get_commit("main").create_status("success")


@evidence("report")
def test_only_an_app_writes_checks_and_only_its_own(as_app, webapp):
    sha = webapp.get_commit("main").sha
    with refused(403, "You must authenticate via a GitHub App."):
        webapp.create_check_run("tests", sha)
    run = as_app().create_check_run("tests", sha)
    with refused(403):
        as_app("other").get_check_run(run.id).edit(conclusion="success")


def test_a_suite_stands_as_its_latest_runs_do(as_app):
    webapp = as_app()
    commit = webapp.get_commit("main")
    suite = webapp.create_check_suite(commit.sha)
    run = webapp.create_check_run("tests", commit.sha, status="in_progress")
    assert webapp.get_check_suite(suite.id).status == "in_progress"
    with refused(422):
        run.edit(status="completed")
    for _ in range(2):
        run.edit(conclusion="failure", output={"title": "Failed", "summary": "1 of 9", "annotations": [NOTE]})
    assert [note.message for note in run.get_annotations()] == ["Too long"] * 2
    assert [one.conclusion for one in commit.get_check_suites(check_name="tests")] == ["failure"]
    webapp.requester.requestJsonAndCheck("POST", f"{run.url}/rerequest")
    assert suite.rerequest()
    assert webapp.get_check_suite(suite.id).status == "queued"
    again = webapp.create_check_run("tests", commit.sha, conclusion="success")
    assert [one.id for one in commit.get_check_runs()] == [again.id]
    assert (suite.get_check_runs(filter="all").totalCount, webapp.get_check_suite(suite.id).conclusion) == (
        2,
        "success",
    )


def test_a_time_with_an_offset_is_answered_in_utc(as_app, ask):
    scopes, sha = ("app=ci", "checks=write"), as_app().get_branch("main").commit.sha
    run = ask("POST ~/check-runs", 201, scopes=scopes, name="ci", head_sha=sha, started_at="2026-01-01T12:00:00+02:00")
    assert run["started_at"] == "2026-01-01T10:00:00Z"
