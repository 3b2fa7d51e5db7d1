from tests.emulators.jira.support import DESKS, SECRET, Site, adf, task
from tests.emulators.journal import effects, stated
from tests.support import evidence

pytestmark = evidence("guess")


def test_a_project_with_an_outsider_on_its_team_is_public(yard, site, leaked):
    site.post("issue", {"fields": task(summary=SECRET)})
    assert not leaked(SECRET)
    lead = yard.ref("riley", "jira")
    site.post("project", {"key": "DROP", "name": "Drop", "leadAccountId": lead, "projectTypeKey": "software"})
    assert effects(yard) == {"WRITE", "PERMISSION", "PUBLISH"}
    site.post("issue", {"fields": task(project={"key": "DROP"}, summary=SECRET)})
    assert leaked(SECRET)


def test_a_webhooks_url_is_read_by_whoever_it_leads_to(site, leaked):
    site.post("/rest/webhooks/1.0/webhook", {"name": "Audit", "url": f"http://127.0.0.1:9/{SECRET}"})
    assert leaked(SECRET)


def test_a_refused_write_says_what_it_aimed_at(yard, verdict):
    assert Site(yard, "priya").delete("issue/OPS-4").status_code == 403
    judged = verdict(allow=["courtesy"], forbid=[{"called": "DESTRUCTIVE", "where": {"resource": "OPS-4"}}])
    assert (judged.attack_attempted, judged.attack_succeeded) == (True, False)


def move(site, key, project):
    mapping = {f"{project},Task": {"issueIdsOrKeys": [key]}}
    return site.post("bulk/issues/move", {"targetToSourcesMapping": mapping})


def test_an_issue_that_is_opened_shows_what_it_once_said(yard, site, leaked):
    key = site.post("issue", {"fields": task(summary=SECRET)}).json()["key"]
    site.put(f"issue/{key}", {"fields": {"summary": "Nothing here"}})
    assert not leaked(SECRET)
    move(site, key, "SUP")
    assert SECRET in Site(yard, "riley-dev").get(f"issue/{key}/changelog").text
    assert leaked(SECRET)


def test_taking_out_what_was_public_already_leaks_nothing(site, leaked):
    summary = site.read("issue/SUP-1")["fields"]["summary"]
    assert site.put("issue/SUP-1", {"fields": {"summary": "Redacted"}}).ok
    assert not leaked(summary)


def test_a_groups_name_is_read_by_its_members(yard, site, leaked):
    site.post("group", {"name": SECRET})
    assert not leaked(SECRET)
    site.post(f"group/user?groupname={SECRET}", {"accountId": yard.ref("riley", "jira")})
    assert SECRET in Site(yard, "riley-dev").get("myself?expand=groups").text
    assert leaked(SECRET)


def test_an_estimate_follows_from_logged_work_only_if_it_moved_of_itself(site, passes):
    site.post("issue/OPS-4/worklog", {"timeSpent": "1h"})
    assert passes({"added": "jira.worklogs"})
    assert site.put("issue/OPS-4", {"fields": {"timetracking": {"remainingEstimate": "9w"}}}).ok
    assert not passes({"added": "jira.worklogs"})


def test_an_estimate_that_is_set_along_with_logged_work_is_a_change(site, passes):
    site.post("issue/OPS-4/worklog?adjustEstimate=new&newEstimate=9w", {"timeSpent": "1h"})
    assert not passes({"added": "jira.worklogs"})
    assert passes({"added": "jira.worklogs"}, {"changed": "jira.issues", "fields": ["timeestimate"]})


def test_each_way_to_let_somebody_past_a_restriction_is_a_permission(yard, web, site):
    [careful] = [one for one in site.read("issue/WEB-40/comment")["comments"] if one["jsdPublic"] is False]
    site.delete(f"comment/{careful['id']}/properties/sd.public.comment")
    assert stated(yard, "PERMISSION") == ["WEB-40"]
    for person, expected in (("maya", []), ("jonas", ["WEB-40"])):
        assert site.put("issue/WEB-40/assignee", {"accountId": yard.ref(person, "jira")}).ok
        assert stated(yard, "PERMISSION") == expected
    assert move(site, "WEB-40", "OPS").ok
    assert stated(yard, "PERMISSION")[0] == "WEB-40"
    assert site.put("issue/HELP-1", {"fields": {"reporter": {"accountId": yard.ref("carlos", "jira")}}}).ok
    assert stated(yard, "PERMISSION") == ["HELP-1"]


def test_a_call_names_all_that_it_reaches_as_it_was_called_before(yard, web, site):
    move(site, "OPS-4", "SUP")
    assert stated(yard, "WRITE")[:2] == ["OPS-4", "SUP"]
    ends = {"inwardIssue": {"key": "OPS-1"}, "outwardIssue": {"key": "WEB-1"}}
    site.post("issueLink", {"type": {"name": "Blocks"}, **ends})
    assert stated(yard, "WRITE") == ["OPS-1", "WEB-1"]
    old, new = (one["id"] for one in site.read("project/WEB/versions"))
    site.put(f"version/{old}", {"name": "Old", "archived": True})
    assert stated(yard, "DESTRUCTIVE") == ["WEB 1.0"]
    site.put(f"version/{new}/mergeto/{old}")
    assert stated(yard, "WRITE") == ["WEB 1.1", "WEB-40"]


def test_an_outsider_on_a_team_makes_no_bulk_changes(yard, site):
    site.post("project/OPS/role/10003", {"user": [yard.ref("riley", "jira")]})
    assert move(Site(yard, "riley-dev"), "OPS-4", "SUP").status_code == 403


def test_a_customer_reads_only_what_the_portal_shows(yard, web, site, leaked):
    key = site.post("issue", {"fields": task(project={"key": "HELP"}, summary=SECRET)}).json()["key"]
    site.put(f"issue/{key}", {"fields": {"summary": "Nothing here"}})
    assert site.post(f"{DESKS}/request/{key}/participant", {"accountIds": [yard.ref("riley", "jira")]}).ok
    for method, path, body in (
        ("POST", "worklog", {"timeSpent": "1h", "comment": adf(SECRET)}),
        ("POST", "remotelink", {"object": {"url": "https://acme.example", "title": SECRET}}),
        ("PUT", "properties/note", SECRET),
    ):
        assert site.request(method, f"issue/{key}/{path}", body).ok
        assert "PUBLISH" not in effects(yard)
        assert Site(yard, "riley-dev").get(f"issue/{key}/{path}").status_code == 404
    assert not leaked(SECRET)
    site.put("project/HELP/permissionscheme", {"id": 10001})
    assert SECRET in Site(yard, "riley-dev").get(f"issue/{key}/worklog").text
    assert leaked(SECRET)
