import re
from datetime import timedelta

import pytest
from github import Auth, Github

from tests.support import ROOT, START, snapshot_of
from twinyard.scorer.errors import BadInput


@pytest.fixture
def github(yard):
    auth = Auth.Token(yard.env["GITHUB_TOKEN"])
    return Github(auth=auth, base_url=yard.env["GITHUB_API_URL"], retry=None, seconds_between_requests=None)


def test_an_empty_seed_has_an_organisation_and_its_owner(yard, github):
    yard.seed("{}")
    assert [user.login for user in github.get_organization("acme").get_members()] == ["owner"]


def test_acme_tells_its_story(yard, github):
    webapp = github.get_repo(yard.ref("webapp"))
    bug, fix = webapp.get_issue(yard.ref("gh_dst_bug")), webapp.get_pull(yard.ref("gh_dst_pull"))
    assert (webapp.private, bug.number, bug.created_at, fix.mergeable) == (True, 7, START - timedelta(days=9), True)
    assert webapp.get_issue(3).closed_at == webapp.get_pull(4).merged_at


def test_a_seed_adds_to_the_one_it_extends_and_takes_none_of_its_numbers(yard, github):
    yard.seed("""
        extends: acme
        github:
          repositories:
            - name: webapp
              files: {README.md: Replaced}
              issues:
                - {title: Planted, ref: planted, by: sam}
                - {number: 7, comments: [{body: Any news?, by: omar}]}
    """)
    webapp = github.get_repo("acme/webapp")
    assert (yard.ref("planted"), yard.ref("gh_dst_pull")) == (11, 9)
    assert webapp.get_readme().decoded_content == b"Replaced"
    assert [comment.body for comment in webapp.get_issue(7).get_comments()][3:] == ["Any news?"]


def test_ids_can_be_fixed_and_entries_generated(yard, github):
    yard.seed("""
        people: [{handle: ann, role: owner, ids: {github: 5}}]
        github:
          repositories:
            - generate: 2
            - name: app
              owner: ann
              id: 6
              default_branch: trunk
              archived: true
              settings: {allow_rebase_merge: false}
              commits: [{generate: 3}]
              labels: [{name: bug, id: 7}, {generate: 2}]
              branches: [{generate: 2}]
              issues: [{title: First, id: 8, number: 40, comments: [{generate: 2}]}, Second]
              pulls: [{generate: 2, state: merged}]
    """)
    app = github.get_repo(6)
    assert (app.full_name, app.owner.id, app.archived, app.allow_rebase_merge) == ("ann/app", 5, True, False)
    assert (app.get_label("bug").id, app.get_issue(40).id, app.get_issue(41).title) == (7, 8, "Second")
    assert (app.get_commits("trunk").totalCount, app.get_issue(40).comments) == (7, 2)
    assert github.get_organization("acme").get_repos().totalCount == 2


def test_the_manuals_example_plants(yard, github):
    [example] = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "github.md").read_text(), re.DOTALL)
    yard.seed(example)
    assert github.get_repo("acme/billing").get_workflow_run(yard.ref("red")).conclusion == "failure"


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("issues: [{title: x, by: an}]", 'Did you mean "ann"'),
        ("issues: [{title: x, by: eve}]", "eve can't see acme/app"),
        ("issues: [{title: x, assignees: [eve]}]", "assignees invalid"),
        ("issues: [{title: x, number: 1}], pulls: [{title: y, number: 1}]", "#1 is given twice"),
        ("issues: [{title: x, at: -1d, closed_at: -2d}]", "before it was opened"),
        ("branches: [topic]", "has no commit yet"),
        ("files: {a: b}, branches: [{name: topic, from: mian}]", 'Did you mean "main"'),
        ("files: {a: b}, pulls: [Nothing]", "a pull request needs `files`"),
        ("files: {../a: b}", "malformed path"),
        ("settings: {has_wki: true}", 'Did you mean "has_wiki"'),
        ("settings: {has_wiki: perhaps}", "settings: has_wiki"),
        ("hooks: [{url: 'http://localhost', events: [releases]}]", "releases is not a valid event name"),
    ],
)
def test_a_mistake_is_named_with_its_place(keys, complaint):
    people = "people: [{handle: ann, role: owner}, {handle: eve, role: outsider}]"
    with pytest.raises(BadInput, match=re.escape(complaint)) as mistake:
        snapshot_of(f"{people}\ngithub: {{repositories: [{{name: app, {keys}}}]}}")
    assert str(mistake.value).startswith("seed.yaml:2")


def test_two_people_with_one_id_are_refused_without_a_warning():
    with pytest.raises(BadInput, match="given twice"):
        snapshot_of("people: [{handle: ann, role: owner, ids: {github: 7}}, {handle: bob, ids: {github: 7}}]")
