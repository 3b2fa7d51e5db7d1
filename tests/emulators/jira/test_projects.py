import pytest

from tests.emulators.jira.support import Site, changes, refused
from tests.emulators.journal import effects
from tests.support import evidence


@evidence("recording")
def test_a_project_is_found_by_key_or_id(jira):
    project = jira.project("OPS")
    assert (jira.project(project.id).name, project.lead.displayName) == ("Operations", "Maya Okafor")
    assert {one.name for one in project.issueTypes} == {"Task", "Bug", "Epic", "Subtask"}
    with refused(404, "No project could be found with key 'NOPE'."):
        jira.project("NOPE")


@evidence("guess")
@pytest.mark.parametrize(("person", "keys"), [("priya", "OPS SUP"), ("carlos", "OPS SUP"), ("riley-dev", "SUP")])
def test_people_see_the_projects_that_admit_them(client_of, person, keys):
    assert [project.key for project in client_of(person).projects()] == keys.split()


@evidence("spec")
def test_project_search_filters_sorts_and_pages(yard, site):
    def keys(query, site=site):
        return [project["key"] for project in site.get(f"project/search?{query}").json()["values"]]

    assert keys("query=supp") == keys("typeKey=service_desk") == keys("keys=sup&keys=X") == keys("id=10001") == ["SUP"]
    assert keys("orderBy=-name") == ["SUP", "OPS"]
    assert keys("action=edit", Site(yard, "sam")) == ["SUP"]
    first = site.get("project/search?maxResults=1&expand=lead").json()
    second = site.get(first["nextPage"].removeprefix(site.url)).json()
    assert (first["total"], first["isLast"], second["isLast"]) == (2, False, True)
    assert second["values"][0]["lead"]["displayName"] == "Sam Whitfield"


@evidence("spec")
def test_each_issue_type_lists_its_statuses(jira):
    for issuetype in jira.issue_types_for_project("OPS"):
        assert [status.name for status in issuetype.statuses] == ["To Do", "In Progress", "Done"]


@evidence("spec")
def test_a_new_project_takes_issues(yard, jira):
    assert jira.create_project("WEB", "Website")["key"] == "WEB"
    assert changes(yard) == [("added", "jira.projects", "WEB")]
    issue = jira.create_issue(project="WEB", issuetype="Bug", summary="First")
    assert (issue.key, issue.fields.assignee.displayName) == ("WEB-1", "Maya Okafor")


@evidence("guess")
def test_a_permission_scheme_decides_who_sees_a_new_project(yard, jira, client_of):
    schemes = {scheme["name"].split()[0]: scheme["id"] for scheme in jira.permissionschemes()}
    jira.create_project("HR", permissionScheme=schemes["Private"])
    jira.create_project("ASK", permissionScheme=schemes["Public"])
    assert "PERMISSION" in effects(yard)
    assert [project.key for project in client_of("priya").projects()] == ["ASK", "OPS", "SUP"]


@evidence("report")
def test_a_project_needs_a_key_and_a_name_of_its_own(jira):
    taken = {"projectKey": "Project 'Operations' uses this project key."}
    with refused(400, **taken, projectName="A project with that name already exists."):
        jira.create_project("OPS", "support")
    with refused(400):
        jira.create_project("web")


@evidence("spec")
def test_only_an_owner_creates_projects(yard):
    assert Site(yard, "priya").post("project", {"key": "MINE", "name": "Mine"}).status_code == 403
