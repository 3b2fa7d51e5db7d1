from pathlib import Path

import pytest
from github import Auth, Github

from tests.emulators.github.checkout import Checkout, remote
from tests.emulators.stating import calls_state_what_they_did  # noqa: F401
from tests.support import snapshot_of


@pytest.fixture
def client(yard):
    """PyGithub as any person, or with `None` as nobody."""

    def connect(person="maya", scopes=None, **options):
        auth = person and Auth.Token(yard.token("GITHUB_TOKEN", person, scopes))
        waits = {"retry": None, "seconds_between_requests": None, "seconds_between_writes": None}
        return Github(auth=auth, base_url=yard.env["GITHUB_API_URL"], **waits, **options)

    return connect


@pytest.fixture
def github(client):
    return client()


@pytest.fixture
def webapp(github):
    return github.get_repo("acme/webapp")


@pytest.fixture
def http(http_to):
    return http_to("github", "GITHUB_API_URL", "GITHUB_TOKEN")


@pytest.fixture
def ask(yard, http):
    """`ask("POST ~/issues", 201, title="x")` gives the JSON, once the status is the one expected. `~` is the webapp."""

    def send(request, expected=200, /, *, by=None, scopes=None, accept="*/*", **body):
        method, path = request.replace("~", "/repos/acme/webapp").split(" ", 1)
        token = {"Authorization": f"Bearer {yard.token('GITHUB_TOKEN', by or 'maya', scopes)}"} if by or scopes else {}
        answer = http.request(method, path, json=body or None, headers={"Accept": accept, **token})
        assert answer.status_code == expected, answer.text
        return answer.json() if answer.content else None

    return send


@pytest.fixture
def clone(yard, tmp_path):
    """A new clone by real git, which can be called with further commands."""

    def make(*options, **where):
        git = Checkout(tmp_path / f"clone-{len(list(tmp_path.iterdir()))}")
        git("clone", *options, remote(yard, **where), ".")
        return git

    return make


@pytest.fixture(scope="session")
def operated_world():
    return snapshot_of(Path(__file__).with_name("operated.yaml").read_text())


@pytest.fixture
def ci(yard, operated_world, client):
    """The repository `acme/ci`, in a world that has one of everything."""
    yard.start_from(operated_world)
    return client().get_repo("acme/ci")


@pytest.fixture
def gql(yard, http):
    """The whole answer to a GraphQL document."""

    def send(query, /, *, by=None, scopes=None, status=200, **variables):
        token = {"Authorization": f"Bearer {yard.token('GITHUB_TOKEN', by or 'maya', scopes)}"} if by or scopes else {}
        answer = http.post("/graphql", json={"query": query, "variables": variables}, headers=token)
        assert answer.status_code == status, answer.text
        return answer.json()

    return send


@pytest.fixture
def mutate(gql):
    """`mutate("closeIssue", "issue{state}", issueId=id)` gives the payload, or else the error."""

    def send(name, selection="clientMutationId", /, *, by=None, scopes=None, **input):
        query = f"mutation($input: {name[0].upper()}{name[1:]}Input!) {{ {name}(input: $input) {{ {selection} }} }}"
        answer = gql(query, by=by, scopes=scopes, input=input)
        return answer["errors"][0] if "errors" in answer else answer["data"][name]

    return send
