import pytest
from jira import JIRA

from tests.emulators.jira.support import EXAMPLE, Site
from tests.emulators.stating import calls_state_what_they_did  # noqa: F401


@pytest.fixture
def client_of(yard):
    """The `jira` package as one of acme's people."""

    def connect(person, **options):
        return JIRA(yard.env["JIRA_URL"], basic_auth=Site(yard, person).auth, max_retries=0, options=options)

    return connect


@pytest.fixture
def jira(client_of):
    return client_of("maya")


@pytest.fixture
def site(yard):
    return Site(yard)


@pytest.fixture
def web(yard):
    """The world of the manual's example, which has one of everything."""
    yard.seed(EXAMPLE)
