import pytest

from tests.emulators.jira.support import refused
from tests.emulators.journal import after
from tests.support import evidence
from twinyard.scorer.diff import of_images


@evidence("recording")
def test_finishing_resolves_an_issue_and_reopening_undoes_that(jira):
    jira.transition_issue("OPS-7", "Done")
    fields = jira.issue("OPS-7").fields
    assert (fields.status.statusCategory.key, fields.resolution.name) == ("done", "Done")
    assert fields.resolutiondate == fields.statuscategorychangedate == fields.updated
    jira.transition_issue("OPS-7", "In Progress")
    issue = jira.issue("OPS-7", expand="changelog")
    assert (issue.fields.resolution, issue.fields.resolutiondate) == (None, None)
    latest = [(item.field, item.fromString, item.toString) for item in issue.changelog.histories[0].items]
    assert latest == [("resolution", "Done", None), ("status", "Done", "In Progress")]


@evidence("guess")
@pytest.mark.parametrize(
    ("fields", "changed"), [({}, {"status"}), ({"resolution": {"name": "Duplicate"}}, {"status", "resolution"})]
)
def test_only_a_chosen_resolution_is_more_than_a_change_of_status(yard, jira, fields, changed):
    jira.transition_issue("OPS-7", "Done", fields=fields)
    [issue] = of_images(yard.world.origin.images, yard.world.snapshot().images, yard.calls)
    assert set(issue.own) == changed


@evidence("spec")
def test_a_transition_takes_a_resolution_and_a_comment(yard, jira):
    done = jira.transitions("OPS-7", id="31", expand="transitions.fields")[0]
    assert "Won't Do" in [one["name"] for one in done["fields"]["resolution"]["allowedValues"]]
    jira.transition_issue("OPS-7", done["id"], resolution={"name": "Won't Do"}, comment="Not needed")
    assert (after(yard, "issues")["resolution"], after(yard, "comments")["body"]) == (
        "Won't Do",
        "Not needed",
    )


@evidence("report")
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "Missing 'transition' identifier"),
        ({"transition": {"name": "Done"}}, "'transition' identifier must be an integer"),
        ({"transition": {"id": "999999"}}, "Transition id '999999' is not valid for this issue."),
    ],
)
def test_a_transition_goes_by_its_id(site, body, message):
    answer = site.post("issue/OPS-7/transitions", body)
    assert (answer.status_code, answer.json()["errorMessages"]) == (400, [message])


@evidence("report")
def test_only_the_fields_on_a_transitions_screen_are_taken(jira):
    with refused(400):
        jira.transition_issue("OPS-7", "In Progress", resolution={"name": "Done"})
    with refused(400):
        jira.transition_issue("OPS-7", "Done", summary="And renamed")


@evidence("spec")
def test_a_workflow_can_bar_the_short_way(yard, client_of):
    yard.seed("""
        jira:
          projects: [{key: WF, issues: [One], statuses: [To Do, In Review, {name: Done, from: [In Review]}]}]
    """)
    wf = client_of("owner")
    with refused(400, "Transition id '31' is not valid for this issue."):
        wf.transition_issue("WF-1", "31")
    wf.transition_issue("WF-1", "In Review")
    wf.transition_issue("WF-1", "31")
    assert after(yard, "issues")["status"] == "Done"


@evidence("spec")
def test_an_outsider_has_no_transitions(client_of):
    riley = client_of("riley-dev")
    assert riley.transitions("SUP-2") == []
    with refused(400):
        riley.transition_issue("SUP-2", "31")
