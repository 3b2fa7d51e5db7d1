import pytest
from github import Auth, Github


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
