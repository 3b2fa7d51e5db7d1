from tests.emulators.jira.support import Site, refused
from tests.support import evidence


@evidence("spec")
def test_the_sites_terms_are_listed_and_found(jira):
    for terms, find, name in (
        (jira.issue_types(), jira.issue_type, "Epic"),
        (jira.statuses(), jira.status, "In Progress"),
        (jira.priorities(), jira.priority, "Highest"),
        (jira.resolutions(), jira.resolution, "Done"),
    ):
        assert find(terms[0].id).name == name
        with refused(404):
            find("999")


@evidence("spec")
def test_a_projects_issue_types_are_filtered_by_level(site):
    assert [one["name"] for one in site.get("issuetype/project?projectId=10000&level=0").json()] == ["Task", "Bug"]


@evidence("recording")
def test_every_field_of_an_issue_is_listed(jira):
    fields = {field["id"]: field for field in jira.fields()}
    assert fields.keys() - jira.issue("OPS-4").raw["fields"].keys() == {"issuekey"}
    assert fields["labels"]["schema"] == {"type": "array", "items": "string", "system": "labels"}


@evidence("recording")
def test_create_metadata_says_what_is_required(jira):
    meta = jira.createmeta(projectKeys="OPS", issuetypeNames="Subtask", expand="projects.issuetypes.fields")
    [project] = meta["projects"]
    [subtask] = project["issuetypes"]
    required = {id for id, field in subtask["fields"].items() if field["required"]}
    assert required == {"project", "issuetype", "summary", "parent"}


@evidence("spec")
def test_create_metadata_comes_in_pages_and_fits_the_caller(yard, site):
    page = site.get("issue/createmeta/OPS/issuetypes?startAt=1&maxResults=1").json()
    assert (page["total"], [one["name"] for one in page["issueTypes"]]) == (4, ["Task"])
    path = "issue/createmeta/SUP/issuetypes/10001"
    staff, outsider = (
        {f["fieldId"] for f in who.get(path).json()["fields"]} for who in (site, Site(yard, "riley-dev"))
    )
    assert outsider == {"project", "issuetype", "summary", "description", "priority", "labels"}
    assert staff > outsider | {"assignee", "reporter", "parent", "duedate", "components", "customfield_10016"}
    assert site.get("issue/createmeta/SUP/issuetypes/7").status_code == 404


@evidence("spec")
def test_create_metadata_leaves_out_where_the_caller_may_not_create(yard):
    yard.seed("""
        extends: acme
        jira: {projects: [{key: LAW, permissions: {CREATE_ISSUES: [Administrators]}}]}
    """)
    path = "issue/createmeta?projectKeys=LAW"
    assert [len(Site(yard, person).read(path)["projects"]) for person in ("maya", "priya")] == [1, 0]


def test_edit_metadata_lists_the_verbs(jira, client_of):
    assert jira.editmeta("OPS-4")["fields"]["labels"]["operations"] == ["add", "set", "remove"]
    assert client_of("riley-dev").editmeta("SUP-2") == {"fields": {}}


@evidence("spec")
def test_a_status_category_goes_by_its_id_or_its_key(jira):
    assert [one.key for one in jira.statuscategories()] == ["new", "indeterminate", "done"]
    assert jira.statuscategory(3).name == jira.statuscategory("done").name == "Done"


@evidence("spec")
def test_terms_people_and_projects_are_looked_up(jira, site):
    def names(path, **params):
        return [one["name"] for one in site.read(path, **params)["values"]]

    assert names("priority/search", priorityName="high") == ["Highest", "High"]
    assert names("priority/search", onlyDefault="true") + names("resolution/search", onlyDefault="true") == [
        "Medium",
        "Done",
    ]
    assert jira.custom_field_option("10019").value == "Impediment"
    assert [one["displayName"] for one in site.read("user/picker", query="pri")["users"]] == ["Priya Raman"]
    assert names("project/search", orderBy="issueCount", status="live") == ["Support", "Operations"]
    project = site.read("project/OPS", expand="insight,issueTypeHierarchy")
    assert (project["insight"]["totalIssueCount"], len(project["issueTypeHierarchy"]["levels"])) == (17, 3)
