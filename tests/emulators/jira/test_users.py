from tests.emulators.jira.support import refused
from tests.support import evidence


def names(users):
    return [user.displayName for user in users]


@evidence("recording")
def test_a_user_has_an_account_id_and_no_name(yard, jira):
    myself = jira.myself()
    assert (myself["accountId"], myself["emailAddress"]) == (yard.ref("maya", "jira"), "maya@acme.example")
    assert "name" not in myself
    assert jira.user(yard.ref("priya", "jira")).displayName == "Priya Raman"
    with refused(404):
        jira.user("nobody")


@evidence("spec")
def test_users_are_found_by_the_start_of_a_name_or_an_address(jira):
    assert names(jira.search_users(query="RAM")) == names(jira.search_users(query="priya@")) == ["Priya Raman"]
    assert names(jira.search_users(query="tomÁs")) == ["Tomás Lindqvist"]
    assert names(jira.search_users(query="aman")) == names(jira.search_users(query=".*")) == []


@evidence("spec")
def test_all_users_come_in_pages(site):
    everyone = site.get("users/search").json()
    assert len(everyone) == 10
    assert site.get("users?startAt=8&maxResults=5").json() == everyone[8:]


@evidence("report")
def test_user_names_are_refused(jira):
    with refused(400, "The query parameter 'username' is not supported in GDPR strict mode"):
        jira.search_users(user="maya")


@evidence("spec")
def test_only_the_team_can_be_assigned(jira):
    assert names(jira.search_assignable_users_for_issues(query="c", issueKey="OPS-4")) == ["Carlos Mendes"]
    assert names(jira.search_assignable_users_for_issues(query="c", project="SUP")) == []
    with refused(400):
        jira.search_assignable_users_for_issues(query="c")


@evidence("spec")
def test_an_outsider_cannot_browse_users(yard, client_of):
    riley = client_of("riley-dev")
    assert names(riley.search_users(query="maya")) == []
    with refused(403):
        riley.user(yard.ref("maya", "jira"))
