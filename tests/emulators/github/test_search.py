from urllib.parse import quote

import pytest

from tests.emulators.github.support import each, write
from tests.support import evidence

pytestmark = evidence("spec")


@pytest.fixture
def search(ci, ask):
    def find(what, q, key, **options):
        return each(key, ask(f"GET /search/{what}{'&' if '?' in what else '?'}q={quote(q)}", **options)["items"])

    return find


def test_issues_are_found_by_words_and_qualifiers(search):
    cases = {
        "payments": [1, 3],
        "payment in:title": [1],
        '"payment fail"': [3],
        "ayment": [],
        "100%": [],
        "-payment": [2],
        "is:issue is:open sort:created-asc": [1, 2],
        'label:bug,"good first issue"': [3, 1],
        "-label:bug no:milestone": [3, 2],
        "(author:omar OR milestone:Spring) AND NOT is:closed": [1],
        "mentions:lena": [3],
        "involves:@me": [3, 2, 1],
        "type:epic reactions:>0": [1],
        "is:blocked is:locked has:parent-issue": [2],
        "comments:1..* reason:completed closed:>2020-01-01": [3],
        "created:<2020-01-01": [],
        "http://example.com": [],
    }
    assert {q: search("issues", f"repo:acme/ci {q}", "number") for q in cases} == cases
    assert search("issues", "repo:acme/ci repo:acme/webapp is:merged review:approved", "number") == [4]
    assert search("issues", "is:pr draft:true", "number") == [10]


def test_a_search_follows_edits_and_comments(ci, search):
    issue = ci.create_issue("Quokka_counts drift", "Straße 9")
    comment = issue.create_comment("Numbat")
    assert [search("issues", q, "number") for q in ("counting", "quokka_count", "straße", "NUMBAT")] == [[4]] * 4
    issue.edit(title="Wombats drift")
    comment.edit("Bilby")
    cases = {"quokka": [], "numbat": [], "wombat bilby": [4], "bilby OR flaky": [1, 4], "-bilby -payment": [2]}
    assert {q: search("issues", f"repo:acme/ci ({q})", "number") for q in cases} == cases


def test_nothing_is_found_where_the_caller_may_not_look(search, ask):
    assert search("issues", "flaky", "number", by="riley-dev") == []
    assert search("code", "retry_payment", "path", by="riley-dev") == []
    assert search("code", "retry_payment", "path", scopes=["issues=read"]) == []
    assert search("repositories", "org:acme", "name", scopes=["public_repo"]) == ["tidewater-sdk"]
    hidden, absent = (ask(f"GET /search/issues?q=repo:acme/{name}", 422, by="riley-dev") for name in ("ci", "none"))
    assert hidden == absent


def test_a_bad_query_is_refused(ask):
    for q in ("", "x" * 300, "comments:many", "created:yesterday", "is:odd", "(" * 50, "a " * 500):
        ask(f"GET /search/issues?q={quote(q)}", 422)
    ask("GET /search/issues?q=a&page=35", 422)
    ask("GET /search/issues?q=team:acme/ops", 501)


def test_code_commits_repositories_people_and_labels_are_found(ci, github, search):
    [found] = github.search_code("retry_payment language:python path:app filename:main", highlight=True)
    assert (found.decoded_content[:3], found.text_matches[0]["matches"][0]["indices"]) == (b"def", [4, 17])
    ci.create_git_ref("refs/heads/side", ci.get_branch("main").commit.sha)
    write(ci, "a", "a", "side", "Quokka aside")
    sha = write(ci, "b", "b", "main", "Quokka landed").sha
    assert search("commits", "quokka author:maya merge:false", "sha") == [sha]
    assert search("repositories", "release topic:tooling stars:>=1 language:python", "name") == ["ci"]
    assert search("users", "haddad location:beirut type:user", "login") == ["omar"]
    assert search(f"labels?repository_id={ci.id}", "bug question", "name") == ["bug", "question"]
