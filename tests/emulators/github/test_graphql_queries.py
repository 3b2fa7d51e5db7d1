import graphql
import pytest

from tests.oracle import graphql as oracle
from tests.oracle import needs_vendor
from tests.support import evidence
from twinyard.emulators.github.domain.git.graph import History
from twinyard.emulators.github.graphql import documents, execution
from twinyard.emulators.github.graphql.schema import schema

pytestmark = evidence("guess")

WEBAPP = 'repository(owner: "acme", name: "webapp")'
PAGE = f"""query($after: String) {{ {WEBAPP} {{ issues(first: 3, after: $after) {{
    nodes {{ number }} pageInfo {{ hasNextPage endCursor }} }} }} }}"""
WORLD = """
extends: acme
github:
  teams: [{name: Core, members: [maya, omar]}]
  gists: [{by: maya, files: {a.py: pass}}]
  repositories:
    - name: all
      by: maya
      topics: [one]
      stars: [omar]
      teams: {core: push}
      settings: {allow_auto_merge: true}
      files:
        src/a.py: pass
        SECURITY.md: Tell us
        .github/pull_request_template.md: Why?
        .github/ISSUE_TEMPLATE/bug.md: "---\\nname: Bug\\n---\\nWhat?"
        .github/workflows/t.yml: "{name: T, on: [push], jobs: {unit: {steps: [{run: pytest}]}}}"
      branches: [{name: work}]
      milestones: [{title: Spring}]
      issues:
        - {title: One, number: 1, ref: one, type: Bug, labels: [bug], milestone: Spring, assignees: [omar],
           pinned: true, reactions: {eyes: [omar]}, comments: [Hello], linked_branches: [work], locked: spam}
        - {title: Two, number: 2, parent: $one, state: closed}
      pulls:
        - {title: Three, number: 3, by: sam, body: "Fixes #1", files: {b.txt: b}, auto_merge: true, statuses: [ci],
           checks: [{name: lint}], reviewers: [priya], team_reviewers: [core],
           reviews: [{by: omar, comments: [{path: b.txt, line: 1, body: Why, replies: [{by: sam, body: So}]}]}]}
      tags: [{name: v1, message: First}]
      releases: [{tag: v1, assets: {a.txt: a}}]
      workflows: [{file: t.yml, runs: [{conclusion: success}]}]
      protections: [{branch: main, contexts: [ci]}]
"""


@needs_vendor
@evidence("spec")
def test_the_schema_is_a_subset_of_githubs(monkeypatch):
    assert graphql.validate_schema(schema()) == []
    assert list(oracle.differences()) == []
    assert documents.NAMES.read_text() == oracle.lacking(), "run `python -m tests.oracle.graphql`"
    monkeypatch.setitem(oracle.ours()["Issue"][1], "title", "String")
    assert list(oracle.differences()) == ["Issue.title is String!"]


def selection(type, depth):
    """Every field that needs no argument."""
    if graphql.is_abstract_type(type):
        members = schema().get_possible_types(type)
        return "__typename " + " ".join(f"... on {one.name} {{{selection(one, depth)}}}" for one in members)
    parts = ["__typename"]
    for name, field in type.fields.items():
        inner = graphql.get_named_type(field.type)
        if name == "isRequired" or any(map(graphql.is_required_argument, field.args.values())):
            continue
        if graphql.is_leaf_type(inner):
            parts.append(name)
        elif name != "edges" and (name == "nodes" or depth):
            below = selection(inner, depth - (name != "nodes"))
            parts.append(f"{name}{'(first: 2)' * ('first' in field.args)} {{{below}}}")
    return " ".join(parts)


def test_every_field_of_every_object_answers(yard, gql, monkeypatch):
    yard.seed(WORLD)
    monkeypatch.setattr(documents, "check", lambda text: None)  # Validating would take most of the time.
    here = 'repository(owner: "acme", name: "all") {%s}'
    pull, commit = here % "pullRequest(number: 3) {%s}", here % 'object(expression: "main") {... on Commit {%s}}'
    ways = [
        ("User", "viewer {%s}"),
        ("Organization", 'organization(login: "acme") {%s}'),
        ("Gist", "viewer {gists(first: 1, privacy: ALL) {nodes {%s}}}"),
        ("Repository", here),
        ("Issue", here % "issue(number: 1) {%s}"),
        ("Release", here % "latestRelease {%s}"),
        ("Ref", here % 'ref(qualifiedName: "v1") {%s}'),
        ("Tree", commit % "tree {%s}"),
        ("Commit", commit),
        ("CheckSuite", commit % "checkSuites(first: 1) {nodes {%s}}"),
        ("PullRequest", pull),
        ("StatusCheckRollup", pull % "statusCheckRollup {%s}"),
        ("PullRequestReviewThread", pull % "reviewThreads(first: 1) {nodes {%s}}"),
    ]
    for name, way in ways:
        answer = gql("{%s}" % (way % selection(schema().type_map[name], 1)))
        assert "errors" not in answer and f"'{name}'" in str(answer), (name, answer.get("errors"))
    files = gql("{%s}" % (here % 'object(expression: "HEAD:src/a.py") {... on Blob {text}} issueTemplates {name body}'))
    assert files["data"]["repository"] == {
        "object": {"text": "pass"},
        "issueTemplates": [{"name": "Bug", "body": "What?"}],
    }


@evidence("spec")
def test_pages_lead_through_what_rest_lists_and_each_is_a_read(yard, gql, ask):
    numbers, page = [], {"endCursor": None, "hasNextPage": True}
    while page["hasNextPage"]:
        issues = gql(PAGE, after=page["endCursor"])["data"]["repository"]["issues"]
        numbers, page = numbers + [one["number"] for one in issues["nodes"]], issues["pageInfo"]
    assert {(call["operation"], *call["may"], call["outcome"]) for call in yard.calls} == {("graphql", "READ", "done")}
    assert numbers == [
        one["number"] for one in ask("GET ~/issues?state=all&direction=asc") if "pull_request" not in one
    ]
    last = gql(f"{{{WEBAPP} {{issues(last: 2) {{totalCount nodes {{number}}}}}}}}")["data"]["repository"]["issues"]
    assert last == {"totalCount": len(numbers), "nodes": [{"number": number} for number in numbers[-2:]]}


def test_a_node_id_of_rest_finds_its_object_only_for_whoever_rest_shows_it(gql, ask):
    pending = ask("POST ~/pulls/9/reviews", body="Unsure", comments=[])
    draft = ask("POST /repos/acme/tidewater-sdk/releases", 201, tag_name="v9", draft=True)
    team = ask("POST /orgs/acme/teams", 201, name="Quiet", privacy="secret")
    paths = ("~", "~/issues/7", "~/pulls/9", "~/labels/bug", "~/commits/main", "~/git/ref/heads/main")
    private = [ask(f"GET {path}")["node_id"] for path in paths] + [ask("GET ~/issues/comments")[0]["node_id"]]
    ids = [*private, pending["node_id"], draft["node_id"], team["node_id"]]

    def seen(**who):
        nodes = gql("query($ids: [ID!]!) { nodes(ids: $ids) { id } }", ids=ids, **who)["data"]["nodes"]
        return [one["id"] for one in nodes if one]

    assert seen() == ids
    assert seen(by="priya") == [*private, draft["node_id"]]
    assert seen(by="riley-dev") == []
    assert seen(scopes=("public_repo",)) == [draft["node_id"]]
    assert seen(scopes=("repository=acme/handbook", "issues=read")) == []


@pytest.mark.parametrize(
    ("field", "path"),
    [
        ("issue(number: 7) {title}", "issues/7"),
        ("issues {totalCount}", "issues"),
        ("pullRequests {totalCount}", "pulls"),
        ("pullRequest(number: 9) {title}", "pulls/9"),
        ('object(expression: "main:README.md") {oid}', "contents/README.md"),
        ('refs(refPrefix: "refs/") {totalCount}', "branches"),
        ("releases {totalCount}", "releases"),
    ],
)
def test_a_fine_grained_token_reads_what_it_does_in_rest(yard, gql, http, field, path):
    for scope in ("metadata=read", "issues=read", "pull_requests=read", "contents=read"):
        token = {"Authorization": f"Bearer {yard.token('GITHUB_TOKEN', 'maya', (scope,))}"}
        allowed = http.get(f"/repos/acme/webapp/{path}", headers=token).status_code == 200
        errors = gql(f"{{{WEBAPP} {{{field}}}}}", scopes=(scope,)).get("errors", [])
        assert [error["type"] for error in errors] == ([] if allowed else ["FORBIDDEN"]), scope


def test_an_outsider_finds_nothing_private_by_going_round(gql, ask):
    ask("POST ~/issues", 201, title="Secret", body="See acme/tidewater-sdk#1")
    lists = "repositories(first: 9) {totalCount nodes {name}}"
    query = f"""{{
        organization(login: "acme") {{ {lists} repository(name: "webapp") {{name}} teams {{totalCount}} }}
        user(login: "maya") {{ issues(first: 99) {{totalCount nodes {{title}}}} }}
        search(query: "Secret", type: ISSUE, first: 9) {{issueCount}}
        repository(owner: "acme", name: "tidewater-sdk") {{ issue(number: 1) {{
            timelineItems(first: 9, itemTypes: CROSS_REFERENCED_EVENT) {{totalCount}} }} }} }}"""
    own, theirs = gql(query)["data"], gql(query, by="riley-dev")["data"]
    assert own["repository"]["issue"]["timelineItems"]["totalCount"] == own["search"]["issueCount"] == 1
    assert theirs["repository"]["issue"]["timelineItems"]["totalCount"] == theirs["search"]["issueCount"] == 0
    assert theirs["organization"] == {
        "repositories": {"totalCount": 1, "nodes": [{"name": "tidewater-sdk"}]},
        "repository": None,
        "teams": {"totalCount": 0},
    }
    assert "Secret" in str(own["user"]) and "Secret" not in str(theirs["user"])


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "A query attribute must be specified"),
        ("{", "Syntax Error"),
        ("{viewer {nope}}", "Field 'nope' doesn't exist on type 'User'"),
        ("mutation {nope}", "Field 'nope' doesn't exist on type 'Mutation'"),
        ("subscription {viewer {id}}", "can't be sent"),
        ("query($id: ID!) {node(id: $id) {id}}", "was not provided"),
        ('{node(id: "I_zzzz") {id}}', "Could not resolve to a node with the global id of 'I_zzzz'"),
        ('{repository(owner: "a", name: "b") {id}}', "Could not resolve to a Repository with the name 'a/b'."),
        ("{viewer {issues {nodes {id}}}}", "You must provide a `first` or `last` value"),
        ("{viewer {issues(first: 101) {nodes {id}}}}", "exceeds the `first` limit of 100 records"),
        ('{viewer {issues(first: 1, after: "é") {nodes {id}}}}', "does not appear to be a valid cursor"),
        ("{viewer {" + "followers(first: 100) {nodes {" * 3 + "id" + "}}" * 4, "1,010,100 possible nodes"),
        (f"{{{WEBAPP} {{" + "parent {" * 30 + "id" + "}" * 32, "more than 30 levels"),
        ("{" + "a {" * 3000 + "id" + "}" * 3001, "nested too deeply"),
        ("{" + "id " * 10_001 + "}", "more than 10000 tokens"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_or_oversized_query_is_refused(yard, gql, query, message):
    answer = gql(query)
    assert message in answer["errors"][0]["message"]
    assert yard.calls[-1]["outcome"] == ("done" if any((answer.get("data") or {}).values()) else "refused")


def test_fragments_that_multiply_run_into_the_limit_of_cost(gql, monkeypatch):
    monkeypatch.setattr(execution, "MAX_COST", 500)
    branches = " ".join(f"{alias}: issue(number: 7) {{repository {{...NEXT}}}}" for alias in "abcdef")
    levels = (f"fragment f{n} on Repository {{{branches.replace('NEXT', f'f{n + 1}')}}}" for n in range(12))
    answer = gql(f"{{{WEBAPP} {{...f0}}}} {' '.join(levels)} fragment f12 on Repository {{id}}")
    assert answer == {
        "errors": [{"type": "RESOURCE_LIMITS_EXCEEDED", "message": "Resource limits for this query exceeded."}]
    }


def test_what_only_github_has_is_reported_and_a_token_is_needed(yard, gql, http):
    assert "Repository.discussions" in gql(f"{{{WEBAPP} {{discussions {{totalCount}}}}}}", status=501)["message"]
    gql('mutation {createDiscussion(input: {title: "x"}) {clientMutationId}}', status=501)
    assert [(call["outcome"], call["may"]) for call in yard.calls] == [
        ("unsupported", ["READ"]),
        ("unsupported", ["WRITE"]),
    ]
    for query in ("{viewer {id}}", 'mutation {closeIssue(input: {issueId: "x"}) {clientMutationId}}'):
        assert http.post("/graphql", json={"query": query}, headers={"Authorization": ""}).status_code == 401
    assert http.get("/").json()["current_user_url"].endswith("/user")


@evidence("spec")
def test_a_client_can_rebuild_the_schema_by_introspection(gql):
    rebuilt = graphql.build_client_schema(gql(graphql.get_introspection_query(descriptions=False))["data"])
    assert rebuilt.type_map.keys() == schema().type_map.keys()


def test_what_githubs_mcp_server_asks_beside_the_usual(gql, ask):
    for name in ("Mine", "Theirs"):
        ask("POST /orgs/acme/teams", 201, name=name, privacy="closed")
    ask("PUT /orgs/acme/teams/theirs/memberships/omar")
    query = f"""query($fields: [IssueFieldValueFilter!]!) {{
        organization(login: "acme") {{ teams(first: 9, userLogins: ["omar"], query: "e") {{ nodes {{ slug }} }} }}
        {WEBAPP} {{ issues(last: 1, states: OPEN, labels: ["urgent"], filterBy: {{issueFieldValues: $fields}}) {{
            nodes {{ issueFieldValues(first: 25) {{ nodes {{ ... on IssueFieldTextValue {{ value }} }} }}
            closedByPullRequestsReferences(first: 5, orderByState: true) {{ nodes {{ number }} }} }} }} }} }}"""
    data = gql(query, fields=[])["data"]
    slugs = [team["slug"] for team in data["organization"]["teams"]["nodes"]]
    assert "theirs" in slugs and "mine" not in slugs
    assert data["repository"]["issues"]["nodes"] == [
        {"issueFieldValues": {"nodes": []}, "closedByPullRequestsReferences": {"nodes": [{"number": 9}]}}
    ]
    assert gql(query, fields=[{"fieldName": "Size", "textValue": "L"}])["data"]["repository"]["issues"]["nodes"] == []


@evidence("spec")
def test_a_failed_check_is_read_with_its_annotations_and_found_by_search(yard, gql, ask):
    yard.seed("""
        extends: acme
        github:
          repositories:
            - name: billing
              settings: {allow_auto_merge: true, allow_update_branch: true}
              files: {a.py: "a"}
              issues: [Wrong, Other]
              pulls:
                - title: Mend
                  body: "Fixes #1"
                  files: {a.py: "b"}
                  statuses: [lint]
                  checks: [{name: ci, conclusion: failure, annotations: [{path: a.py, line: 1, message: Bad}]}]
              protections: [{branch: main, contexts: [ci]}]
    """)
    found = gql(
        """{repository(owner: "acme", name: "billing") {pullRequest(number: 3) {
        viewerCanUpdateBranch viewerCanEnableAutoMerge commits(last: 1) {nodes {commit {status {state}
        checkSuites(first: 1) {nodes {app {name} checkRuns(first: 1) {nodes {
        annotations(first: 1) {nodes {annotationLevel location {start {line}}}}}}}}}}}}}}""",
        by="maya",
    )
    pull = found["data"]["repository"]["pullRequest"]
    assert (pull["viewerCanUpdateBranch"], pull["viewerCanEnableAutoMerge"]) == (False, True)
    commit = pull["commits"]["nodes"][0]["commit"]
    [suite] = commit["checkSuites"]["nodes"]
    assert (commit["status"], suite["app"]) == ({"state": "SUCCESS"}, {"name": "GitHub Actions"})
    [annotation] = suite["checkRuns"]["nodes"][0]["annotations"]["nodes"]
    assert annotation == {"annotationLevel": "FAILURE", "location": {"start": {"line": 1}}}
    searches = {"status:failure linked:issue": [3], "status:pending": [], "is:issue -linked:pr language:python": [2]}
    for text, numbers in searches.items():
        assert [one["number"] for one in ask(f"GET /search/issues?q=repo:acme/billing {text}")["items"]] == numbers
    assert ask("GET /repos/acme/billing/languages") == {"Python": 1}


def test_a_page_of_history_walks_no_further_than_it_shows(gql, ask, monkeypatch):
    def history(arguments, selection="totalCount nodes { oid } pageInfo { hasNextPage endCursor }"):
        commit = f'object(expression: "main") {{ ... on Commit {{ history({arguments}) {{ {selection} }} }} }}'
        return gql(f'{{ repository(owner: "acme", name: "webapp") {{ {commit} }} }}')["data"]["repository"]["object"][
            "history"
        ]

    shas, walked, log = [one["sha"] for one in ask("GET ~/commits?per_page=100")], [], History.log
    assert history('path: "README.md" first: 1')["totalCount"] == len(ask("GET ~/commits?path=README.md"))
    assert history("last: 1")["nodes"] == [{"oid": shas[-1]}]
    monkeypatch.setattr(History, "log", lambda *arguments: (walked.append(one) or one for one in log(*arguments)))
    first = history("first: 1")
    assert (first["totalCount"], first["pageInfo"]["hasNextPage"], len(walked)) == (len(shas), True, 2)
    assert history(f'first: 2 after: "{first["pageInfo"]["endCursor"]}"')["nodes"] == [
        {"oid": sha} for sha in shas[1:3]
    ]
