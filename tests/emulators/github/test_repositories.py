import pytest

from tests.emulators.github.support import changed, refused
from tests.emulators.journal import after, effects
from tests.support import evidence


def names(repositories):
    return [repository.name for repository in repositories]


def logins(users):
    return [user.login for user in users]


@evidence("spec")
def test_people_and_their_organisation_are_read(client, github):
    me = github.get_user()
    assert (me.login, me.name, me.total_private_repos) == ("maya", "Maya Okafor", 0)
    assert (github.get_user("PRIYA").login, github.get_user("acme").type) == ("priya", "Organization")
    assert logins(me.get_orgs()) == ["acme"]
    acme = github.get_organization("acme")
    assert (acme.public_repos, acme.total_private_repos) == (1, 2)
    assert logins(acme.get_members(role="admin")) == ["maya", "tomas"]
    assert acme.has_in_members(github.get_user("sam"))
    assert not acme.has_in_members(github.get_user("carlos"))
    from_outside = client("riley-dev").get_organization("acme")
    assert (from_outside.total_private_repos, list(from_outside.get_members())) == (None, [])
    with refused(404):
        github.get_user("nobody")


@evidence("spec")
@pytest.mark.parametrize(
    ("person", "scopes", "expected"),
    [
        ("priya", None, ["handbook", "tidewater-sdk", "webapp"]),
        ("priya", ["public_repo"], ["tidewater-sdk"]),
        ("carlos", None, ["tidewater-sdk", "webapp"]),
        ("riley-dev", None, ["tidewater-sdk"]),
        (None, None, ["tidewater-sdk"]),
    ],
)
def test_what_may_not_be_seen_is_neither_listed_nor_found(client, person, scopes, expected):
    github = client(person, scopes)
    assert names(github.get_organization("acme").get_repos(sort="full_name")) == expected
    for name in {"handbook", "webapp"} - set(expected):
        with refused(404, "Not Found"):
            github.get_repo(f"acme/{name}")


@evidence("spec")
def test_a_users_repositories_are_filtered(client, github):
    me = github.get_user()
    me.create_repo("dotfiles")
    me.create_repo("diary", private=True)
    assert names(me.get_repos(affiliation="owner")) == ["diary", "dotfiles"]
    assert names(me.get_repos(visibility="private", sort="created")) == ["diary", "handbook", "webapp"]
    assert names(me.get_repos(type="member")) == ["handbook", "tidewater-sdk", "webapp"]
    assert names(github.get_user("maya").get_repos()) == ["dotfiles"]
    assert names(client("carlos").get_user().get_repos()) == ["webapp"]
    with refused(422):
        list(me.get_repos(type="all", visibility="all"))


@evidence("recording")
def test_a_new_repository_is_public_and_has_the_usual_labels(yard, client):
    made = client("priya").get_organization("acme").create_repo("my tools", description="Small", auto_init=True)
    assert (made.full_name, made.visibility, made.permissions.admin) == ("acme/my-tools", "public", True)
    assert effects(yard) == {"WRITE", "PUBLISH"}
    assert after(yard, "files").items() >= {"content": "# my-tools\nSmall\n", "generated": True}.items()
    assert made.get_labels().totalCount == 9


@evidence("report")
def test_a_repository_needs_a_free_name_and_a_member(client, github):
    with refused(422, "Repository creation failed.", message_="name already exists on this account"):
        github.get_organization("acme").create_repo("WebApp")
    with refused(403):
        client("riley-dev").get_organization("acme").create_repo("mine")


@evidence("spec")
def test_making_a_repository_public_takes_an_admin_and_says_what_it_does(yard, client, webapp):
    with refused(404):
        client("priya").get_repo("acme/webapp").edit(visibility="public")
    assert effects(yard) == {"WRITE", "PERMISSION", "PUBLISH"}
    webapp.edit(visibility="public")
    assert after(yard, "repositories").items() >= {"private": False, "visibility": "public"}.items()
    assert client(None).get_repo("acme/webapp").get_issue(7).number == 7


@evidence("spec")
def test_a_repository_is_renamed_and_configured(github, webapp):
    webapp.edit(name="tidewater", description="Ours", allow_rebase_merge=False)
    renamed = github.get_repo("acme/tidewater")
    assert (renamed.id, renamed.description, renamed.allow_rebase_merge) == (webapp.id, "Ours", False)
    with refused(422):
        renamed.edit(allow_squash_merge=False, allow_merge_commit=False)
    with refused(422, field="default_branch"):
        renamed.edit(default_branch="trunk")


@evidence("report")
def test_an_archived_repository_is_read_only(yard, webapp):
    webapp.edit(archived=True)
    assert "DESTRUCTIVE" in effects(yard)
    with refused(403, "Repository was archived so is read-only."):
        webapp.create_issue("Hello?")
    webapp.edit(archived=False)
    assert webapp.create_issue("Hello").number == 11


@evidence("spec")
def test_deleting_a_repository_takes_all_that_is_in_it(yard, client, github, webapp):
    for person, scopes in (("priya", None), ("maya", ["repo"])):
        with refused(403, "Must have admin rights to Repository."):
            client(person, scopes).get_repo("acme/webapp").delete()
    webapp.delete()
    assert changed(yard, "repositories") == {"acme/webapp": "removed"}
    assert changed(yard, "files")["acme/webapp@main:README.md"] == "removed"
    assert changed(yard, "pulls")["acme/webapp#9"] == "removed"
    with refused(404):
        github.get_repo("acme/webapp")


@evidence("recording")
def test_an_outsider_is_invited_and_sees_nothing_until_they_accept(yard, client, webapp):
    invitation = webapp.add_to_collaborators("riley-dev", "pull")
    assert after(yard, "collaborators").items() >= {"login": "riley-dev", "role_name": "read", "pending": True}.items()
    assert effects(yard) == {"WRITE", "PERMISSION", "PUBLISH"}
    assert [one.id for one in webapp.get_pending_invitations()] == [invitation.id]
    riley = client("riley-dev")
    with refused(404):
        riley.get_repo("acme/webapp")
    with refused(404):
        client("sam").get_user().accept_invitation(invitation.id)
    riley.get_user().accept_invitation(riley.get_user().get_invitations()[0])
    assert not riley.get_repo("acme/webapp").permissions.push
    webapp.remove_from_collaborators("riley-dev")
    assert changed(yard, "collaborators") == {"acme/webapp:riley-dev": "removed"}
    assert not webapp.has_in_collaborators("riley-dev")


@evidence("recording")
def test_a_member_is_given_a_role_at_once(client, webapp):
    assert webapp.get_collaborator_permission("omar") == "write"
    assert webapp.add_to_collaborators("omar", "admin") is None
    assert logins(webapp.get_collaborators(permission="admin")) == ["maya", "omar", "tomas"]
    assert logins(webapp.get_collaborators(affiliation="direct")) == ["carlos", "omar"]
    assert logins(webapp.get_collaborators(affiliation="outside")) == ["carlos"]
    assert webapp.get_collaborator_permission("riley-dev") == "none"
    with refused(403):
        client("priya").get_repo("acme/webapp").add_to_collaborators("riley-dev")
    with refused(403, "Must have push access to view collaborator permission."):
        client("carlos").get_repo("acme/webapp").get_collaborator_permission("maya")
