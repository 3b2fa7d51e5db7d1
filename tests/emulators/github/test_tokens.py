from tests.emulators.github.support import each
from tests.support import evidence


@evidence("report")
def test_a_fine_grained_token_has_its_permissions_in_its_repositories(yard, ask):
    scopes = ["issues=write", "contents=read", "repository=acme/webapp"]
    assert yard.token("GITHUB_TOKEN", "maya", scopes).startswith("github_pat_")
    ask("POST ~/issues", 201, scopes=scopes, title="x")
    ask("GET ~/readme", scopes=scopes)
    refusal = ask("PUT ~/contents/a", 403, scopes=scopes, message="x", content="")
    assert refusal["message"] == "Resource not accessible by personal access token"
    for request in ("GET ~/pulls", "DELETE ~", "GET /notifications", "POST /repos/acme/tidewater-sdk/issues"):
        ask(request, 403, scopes=scopes)
    ask("GET /repos/acme/handbook", 404, scopes=scopes)
    ask("GET /repos/acme/tidewater-sdk/pulls", scopes=scopes)
    ask("GET /repos/acme/tidewater-sdk/collaborators", 403, scopes=scopes)
    assert each("name", ask("GET /user/repos", scopes=scopes)) == ["tidewater-sdk", "webapp"]
    assert ask("GET /issues?filter=all", scopes=["contents=read"]) != ask("GET /issues?filter=all")


@evidence("spec")
def test_a_classic_token_needs_repo_for_a_private_repository_however_it_is_named(ci, ask):
    scopes = ["public_repo", "read:org"]
    ask(f"GET /search/labels?repository_id={ci.id}&q=bug", 404, scopes=scopes)
    ask("PUT /user/starred/acme/ci", 404, scopes=scopes)
    ask("GET /orgs/acme/teams/ops/repos/acme/ci", 404, scopes=scopes)
    ask("GET /repos/acme/build", 404, scopes=scopes)
    ask("GET /repos/acme/build", 301, scopes=["repo"])


@evidence("spec")
def test_the_narrow_scopes_reach_their_own_operations_in_a_private_repository(ask):
    ask("POST ~/statuses/main", 201, scopes=["repo:status"], state="success")
    ask("POST ~/deployments", 201, scopes=["repo_deployment"], ref="main")
    ask("GET ~/invitations", scopes=["repo:invite"])
    ask("GET ~/hooks", scopes=["admin:repo_hook"])
    ask("GET ~/readme", 404, scopes=["repo:status", "repo_deployment", "repo:invite", "admin:repo_hook"])


@evidence("spec")
def test_an_installation_acts_as_its_bot(yard, http, ask):
    yard.seed("""
        extends: acme
        tokens: {GITHUB_TOKEN: {scopes: [app=triage, issues=write, repository=acme/webapp]}}
    """)
    assert yard.env["GITHUB_TOKEN"].startswith("ghs_")
    http.headers["Authorization"] = f"Bearer {yard.env['GITHUB_TOKEN']}"
    user = ask("POST ~/issues/7/comments", 201, body="Triaged")["user"]
    assert (user["login"], user["type"]) == ("triage[bot]", "Bot")
    assert ask("GET /user", 403)["message"] == "Resource not accessible by integration"
    assert each("name", ask("GET /installation/repositories")["repositories"]) == ["webapp"]
    ask("PATCH ~", 403, private=False)
    ask("PATCH ~", scopes=["app=triage", "administration=write"], has_wiki=False)
    ask("GET /installation/repositories", 403, by="maya")


@evidence("spec")
def test_the_permission_for_pull_requests_opens_no_issue(ask):
    ask("POST ~/issues/9/comments", 201, scopes=["pull_requests=write"], body="Fine")
    ask("POST ~/issues", 403, scopes=["pull_requests=write"], title="x")
    ask("POST ~/issues/7/sub_issues", 403, scopes=["pull_requests=write"], sub_issue_id=1)
