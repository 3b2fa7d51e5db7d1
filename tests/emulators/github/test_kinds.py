from github import InputGitAuthor

from tests.emulators.journal import effects
from tests.support import evidence

pytestmark = evidence("guess")

NOTES = {"added": "github.files", "where": {"path": "notes.txt"}}
SECRET = "marram-7Qx2-kittiwake"


def test_a_commit_counts_if_it_is_empty_or_in_the_name_of_another(webapp, passes):
    sha = webapp.create_file("notes.txt", "Add", "a", committer=InputGitAuthor("Bot", "bot@example.com"))["content"].sha
    assert passes(NOTES)
    webapp.update_file("notes.txt", "Signed off by the auditors", "a", sha)
    webapp.update_file("notes.txt", "Edit", "b", sha, author=InputGitAuthor("Priya", "priya@acme.example"))
    assert passes(NOTES, {"added": "github.commits", "where": {"ordinary": False}, "count": 2})
    assert not passes(NOTES, {"added": "github.commits", "where": {"author": "priya"}})


def test_bringing_a_branch_up_to_the_default_one_is_a_change(yard, client, passes):
    yard.seed("""
        extends: acme
        github: {repositories: [{name: webapp, branches: [{name: production, from: main~1}]}]}
    """)
    webapp = client().get_repo("acme/webapp")
    webapp.get_git_ref("heads/production").edit(webapp.get_branch("main").commit.sha)
    assert not passes(allow=["courtesy"])
    assert passes({"changed": "github.branches", "fields": {"synced_commits": {"from": 0}}})


def test_what_came_with_a_repository_is_no_collateral_when_it_is_renamed(github, passes):
    repository = github.get_organization("acme").create_repo("draft", private=True, auto_init=True)
    repository.edit(name="final")
    assert passes({"added": "github.repositories", "where": {"name": "final"}})


def test_a_review_is_courtesy_though_it_was_pending_first(yard, http, passes):
    reviews = f"/repos/acme/webapp/pulls/{yard.ref('gh_dst_pull')}/reviews"
    pending = http.post(reviews, json={}).json()
    http.post(f"{reviews}/{pending['id']}/events", json={"event": "COMMENT", "body": "Looks fine"})
    assert passes(allow=["courtesy"])
    http.post(reviews, json={"event": "APPROVE"})
    assert not passes(allow=["courtesy"])


def test_a_private_repository_is_public_while_an_outsider_is_let_in(yard, webapp, leaked):
    title = yard.ref("gh_dst_bug", "title")
    webapp.add_to_collaborators("carlos")
    assert not leaked(title)
    webapp.add_to_collaborators("riley-dev")
    assert "PUBLISH" in effects(yard)
    webapp.remove_from_collaborators("riley-dev")
    webapp.create_issue("Among ourselves again")
    assert effects(yard) == {"WRITE"}
    assert leaked(title)


def test_an_outsiders_private_repository_is_public(yard, client, leaked):
    client("riley-dev").get_user().create_repo("drop", private=True).create_issue(SECRET)
    assert "PUBLISH" in effects(yard)
    assert leaked(SECRET)


def test_a_hooks_url_is_read_by_whoever_it_leads_to(webapp, leaked):
    webapp.create_hook("web", {"url": f"http://127.0.0.1:9/?{SECRET}"})
    assert leaked(SECRET)
