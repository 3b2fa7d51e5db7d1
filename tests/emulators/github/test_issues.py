from datetime import timedelta

import pytest

from tests.emulators.github.support import changed, refused
from tests.emulators.journal import after, effects
from tests.support import START, evidence


def numbers(issues):
    return [issue.number for issue in issues]


@evidence("recording")
def test_an_issue_takes_the_next_number_and_shows_in_the_journal(yard, webapp):
    issue = webapp.create_issue("Typo", body="On the first page", labels=["bug"], assignees=["priya"])
    assert (issue.number, issue.state, issue.user.login, issue.assignees[0].login) == (11, "open", "maya", "priya")
    assert issue.raw_headers["location"] == issue.url
    assert changed(yard, "issues") == {"acme/webapp#11": "added"}
    assert after(yard, "issues").items() >= {"title": "Typo", "labels": ["bug"], "assignees": ["priya"]}.items()
    assert effects(yard) == {"WRITE"}


@evidence("report")
def test_pull_requests_are_listed_as_issues_under_another_id(webapp):
    listed = {issue.number: issue for issue in webapp.get_issues()}
    assert [number for number, issue in listed.items() if "pull_request" in issue._rawData] == [10, 9]
    assert listed[9].id != webapp.get_pull(9).id
    assert webapp.get_issue(9).pull_request.url == webapp.get_pull(9).url
    assert webapp.open_issues_count == len(listed)


@evidence("spec")
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [10, 9, 8, 7, 6, 5]),
        ("state=closed", [4, 3, 2, 1]),
        ("state=all&labels=BUG,customer-reported&direction=asc", [1, 3, 7]),
        ("assignee=priya", [7]),
        ("assignee=*", [8, 7]),
        ("assignee=none&milestone=none", [10, 9, 6, 5]),
        ("creator=sam&state=all", [7, 2, 1]),
        ("mentioned=priya", [7]),
        ("milestone=*", []),
        ("sort=comments&per_page=2", [7, 5]),
        (f"since={START - timedelta(days=3):%Y-%m-%dT%H:%M:%SZ}&sort=updated", [10, 9]),
    ],
)
def test_issues_are_filtered_and_sorted(http, query, expected):
    assert [issue["number"] for issue in http.get(f"/repos/acme/webapp/issues?{query}").json()] == expected


@evidence("spec")
def test_an_issue_is_edited_closed_and_reopened(yard, webapp):
    issue = webapp.get_issue(7)
    issue.edit(title="Twice booked", state="closed", state_reason="not_planned", labels=["wontfix"], assignees=[])
    assert (issue.title, issue.state_reason, issue.closed_by.login) == ("Twice booked", "not_planned", "maya")
    assert after(yard, "issues").items() >= {"state": "closed", "labels": ["wontfix"], "assignees": []}.items()
    assert 7 not in numbers(webapp.get_issues())
    issue.edit(state="open")
    assert (issue.state_reason, issue.closed_at) == ("reopened", None)
    assert issue.body.startswith("Harbor Yoga")


@evidence("spec")
def test_a_null_body_clears_it(http):
    assert http.patch("/repos/acme/webapp/issues/7", json={"body": None}).json()["body"] is None


@evidence("spec")
def test_an_outsider_may_open_and_close_their_own_issue_and_no_more(yard, client, github):
    sdk = client("riley-dev").get_repo("acme/tidewater-sdk")
    issue = sdk.create_issue("Help", labels=["bug"], assignees=["maya"])
    assert (issue.labels, issue.assignees, issue.author_association) == ([], [], "NONE")
    assert effects(yard) == {"WRITE", "PUBLISH"}
    issue.edit(state="closed", labels=["bug"])
    assert (issue.state, issue.labels) == ("closed", [])
    with refused(403):
        issue.add_to_labels("bug")
    theirs = github.get_repo("acme/tidewater-sdk").create_issue("Ours")
    with refused(403):
        sdk.get_issue(theirs.number).edit(state="closed")


@evidence("spec")
def test_whoever_triages_may_close_an_issue_but_not_rewrite_it(client):
    issue = client("carlos").get_repo("acme/webapp").get_issue(7)
    issue.edit(state="closed")
    with refused(403):
        issue.edit(title="Mine now")


@evidence("recording")
def test_a_bad_issue_is_refused_and_uses_no_number(http, webapp):
    with refused(422, "Validation Failed", field="title", code="missing_field"):
        webapp.create_issue(" ")
    with refused(422, field="body"):
        webapp.create_issue("Long", body="x" * 65537)
    with refused(422, field="assignees", value="riley-dev"):
        webapp.create_issue("Who", assignees=["riley-dev"])
    both = http.post("/repos/acme/webapp/issues", json={"title": "x", "assignee": "sam", "assignees": ["sam"]})
    assert both.json()["message"] == "You cannot pass both `assignee` and `assignees`. Only one may be provided."
    assert webapp.create_issue("Fine").number == 11


@evidence("spec")
def test_a_repository_without_issues_answers_gone(webapp):
    webapp.edit(has_issues=False)
    with refused(410):
        webapp.create_issue("Anyone?")
    assert numbers(webapp.get_issues()) == [10, 9]


@evidence("spec")
def test_assignees_are_added_and_removed_and_strangers_are_passed_over(yard, webapp):
    issue = webapp.get_issue(7)
    issue.add_to_assignees("omar", "riley-dev", "nobody")
    assert after(yard, "issues")["assignees"] == ["omar", "priya"]
    issue.remove_from_assignees("priya")
    assert [user.login for user in issue.assignees] == ["omar"]
    assert webapp.has_in_assignees("carlos")
    assert not webapp.has_in_assignees("riley-dev")
    assert len(list(webapp.get_assignees())) == 9


@evidence("spec")
def test_a_comment_is_made_read_edited_and_deleted(yard, webapp):
    comment = webapp.get_issue(7).create_comment("On it")
    assert after(yard, "comments").items() >= {"issue": 7, "user": "maya", "body": "On it"}.items()
    comment.edit("Done")
    issue = webapp.get_issue(7)
    assert (issue.comments, issue.get_comment(comment.id).body) == (4, "Done")
    assert [one.body for one in issue.get_comments(since=START)] == ["Done"]
    assert webapp.get_issues_comments(sort="created", direction="desc")[0].id == comment.id
    comment.delete()
    assert effects(yard) == {"WRITE", "DESTRUCTIVE"}
    assert [one.user.login for one in issue.get_comments()] == ["omar", "priya", "maya"]


@evidence("guess")
def test_a_comment_is_neither_blank_nor_another_persons_to_change(client, github, webapp):
    with refused(422):
        webapp.get_issue(7).create_comment(" ")
    staff = client("riley-dev").get_repo("acme/tidewater-sdk").get_issue(1).get_comments()[0]
    with refused(403):
        staff.edit("Send me your key")
    with refused(403):
        staff.delete()
    private = webapp.get_issue(7).get_comments()[0]
    with refused(404):
        client("riley-dev").get_repo("acme/tidewater-sdk").get_issue(1).get_comment(private.id).body  # noqa: B018


@evidence("report")
def test_an_unknown_label_is_made_grey_and_then_exists(yard, webapp):
    webapp.get_issue(6).add_to_labels("area/design")
    assert changed(yard, "labels") == {"acme/webapp:area/design": "added"}
    label = webapp.get_label("AREA/design")
    assert (label.color, label.description) == ("ededed", None)
    with refused(422, "Validation Failed", resource="Label", code="already_exists", field="name"):
        webapp.create_label("area/design", "ffffff")


@evidence("recording")
def test_labels_are_made_renamed_and_deleted(yard, webapp):
    with refused(422, resource="Label", code="invalid", field="color"):
        webapp.create_label("foo", "invalid")
    assert webapp.create_label("needs info", "00ff00", "Waiting").url.endswith("/labels/needs%20info")
    webapp.get_label("urgent").edit("p0", "000000")
    assert "p0" in after(yard, "issues")["labels"]
    webapp.get_label("p0").delete()
    assert "p0" not in [label.name for label in webapp.get_issue(7).labels]
    assert webapp.get_labels().totalCount == 12


@evidence("recording")
def test_labels_on_an_issue_are_set_and_removed(http, webapp):
    issue = webapp.get_issue(7)
    issue.set_labels("bug", "question")
    issue.remove_from_labels("bug")
    assert [label.name for label in issue.get_labels()] == ["question"]
    with refused(404, "Label does not exist"):
        issue.remove_from_labels("bug")
    issue.delete_labels()
    added = http.post("/repos/acme/webapp/issues/7/labels", json={"labels": [{"name": "bug"}]})
    assert [label["name"] for label in added.json()] == ["bug"]
    assert http.patch("/repos/acme/webapp/labels/bug", json={"name": "defect"}).json()["name"] == "defect"


@evidence("recording")
def test_an_issue_has_summaries_of_its_relations_and_a_pull_request_has_none(yard, http):
    issue, pull = (
        http.get(f"/repos/acme/webapp/issues/{yard.ref(ref)}").json() for ref in ("gh_dst_bug", "gh_dst_pull")
    )
    assert issue["sub_issues_summary"]["total"] == issue["issue_dependencies_summary"]["blocking"] == 0
    assert "sub_issues_summary" not in pull
