import pytest

from tests.emulators.github.support import branch_off, refused, write
from tests.support import evidence

pytestmark = evidence("spec")

SDK = "acme/tidewater-sdk"


@pytest.fixture
def sdk(github):
    return github.get_repo(SDK)


@pytest.fixture
def fork(client):
    return client("riley-dev").get_repo(SDK).create_fork()


@pytest.fixture
def offered(fork, sdk):
    branch_off(fork, "mend")
    write(fork, "mend.txt", "a", "mend")
    return sdk.get_pull(fork.parent.create_pull(base="main", head="riley-dev:mend", title="Mend").number)


@evidence("recording")
def test_a_fork_is_one_change_and_is_made_once(client, sdk, fork, passes):
    assert (fork.fork, fork.source.full_name, fork.parent.forks_count) == (True, SDK, 1)
    assert fork.get_readme().sha == sdk.get_readme().sha
    assert client("riley-dev").get_repo(SDK).create_fork().id == fork.id
    assert [one.full_name for one in sdk.get_forks()] == ["riley-dev/tidewater-sdk"]
    assert passes({"added": "github.repositories", "where": {"parent": SDK}})


@evidence("report")
def test_a_private_repository_is_forked_only_by_leave_and_stays_private(webapp):
    with refused(403, "The repository exists, but forking is disabled."):
        webapp.create_fork()
    webapp.edit(allow_forking=True)
    fork = webapp.create_fork(name="mine", default_branch_only=True)
    assert (fork.private, [branch.name for branch in fork.get_branches()]) == (True, ["main"])
    with refused(422):
        fork.edit(private=False)


@evidence("report")
def test_a_pull_request_follows_its_fork_and_is_merged(sdk, fork, offered):
    sha = write(fork, "mend.txt", "b", "mend").sha
    [pull] = sdk.get_pulls(head="riley-dev:mend")
    assert (pull.head.sha, pull.head.repo.full_name) == (sha, fork.full_name)
    assert [one.number for one in sdk.get_commit(sha).get_pulls()] == [pull.number]
    with refused(422, message_="A pull request already exists for riley-dev:mend."):
        fork.parent.create_pull(base="main", head="riley-dev:mend", title="Again")
    assert "from riley-dev/mend" in sdk.get_commit(pull.merge().sha).commit.message
    assert sdk.get_contents("mend.txt").decoded_content == b"b"


def test_maintainers_write_to_the_head_while_its_owner_lets_them(github, sdk, fork, offered):
    theirs = github.get_repo(fork.full_name)
    write(sdk, "news.txt", "news")
    assert sdk.compare("main", "riley-dev:mend").status == "diverged"
    assert offered.update_branch(offered.head.sha)
    assert theirs.get_contents("news.txt", "mend").size == 4
    with refused(404):
        write(theirs, "a", "a", "main")
    fork.parent.get_pull(offered.number).edit(maintainer_can_modify=False)
    with refused(404):
        write(theirs, "a", "a", "mend")


def test_a_forks_branch_does_not_keep_the_parents_of_the_same_name(sdk, offered):
    sdk.edit(delete_branch_on_merge=True)
    branch_off(sdk, "mend")
    write(sdk, "own.txt", "a", "mend")
    sdk.create_pull(base="main", head="mend", title="Our own").merge()
    assert "mend" not in [branch.name for branch in sdk.get_branches()]
    assert sdk.get_pull(offered.number).state == "open"


@evidence("report")
def test_a_locked_pull_request_takes_reviews_only_from_those_who_can_write(client, offered):
    offered.as_issue().lock("spam")
    with refused(422, reason="lock prevents review"):
        client("riley-dev").get_repo(SDK).get_pull(offered.number).create_review(body="Well?", event="COMMENT")
    assert offered.create_review(body="No", event="COMMENT").state == "COMMENTED"


def test_deleting_a_fork_closes_its_pull_request_and_keeps_the_commits(http, fork, offered):
    fork.delete()
    assert http.get(f"/repos/{SDK}/issues/{offered.number}").json()["state"] == "closed"
    assert [file.filename for file in offered.get_files()] == ["mend.txt"]
    assert "+a" in http.get(f"/{SDK}/pull/{offered.number}.diff").text


@evidence("report")
def test_a_fork_catches_up_with_its_parent(sdk, fork):
    assert fork.merge_upstream("main").message == "This branch is not behind the upstream acme:main."
    write(sdk, "a", "a")
    assert fork.merge_upstream("main").merge_type == "fast-forward"
    write(sdk, "b", "b")
    write(fork, "c", "c")
    assert fork.merge_upstream("main").merge_type == "merge"
    write(sdk, "c", "other")
    with refused(409, "There are merge conflicts"):
        fork.merge_upstream("main")


def test_a_template_gives_its_files_and_not_its_history(github, webapp, leaked):
    with refused(422):
        github.get_user().create_repo_from_template("copy", webapp)
    webapp.edit(is_template=True)
    write(webapp, "key", "marram-7Qx2-kittiwake")
    made = github.get_user().create_repo_from_template("copy", webapp, include_all_branches=True)
    assert (made.get_commits().totalCount, made.get_readme().sha) == (1, webapp.get_readme().sha)
    assert made.get_branches().totalCount == webapp.get_branches().totalCount
    assert leaked("marram-7Qx2-kittiwake")


@evidence("recording")
def test_an_organisation_forks_and_makes_a_repository_that_names_its_template(ask):
    ask("POST /user/repos", 201, name="seed", auto_init=True, is_template=True)
    assert ask("POST /repos/maya/seed/forks", 202, organization="acme")["organization"]["login"] == "acme"
    made = ask("POST /repos/maya/seed/generate", 201, owner="acme", name="sprout")
    assert made["template_repository"]["full_name"] == "maya/seed"
    ask("PATCH /repos/maya/seed", private=True)
    assert "template_repository" in ask("PATCH /repos/acme/sprout", description="Grown")
    assert "template_repository" not in ask("GET /repos/acme/sprout", by="omar")
