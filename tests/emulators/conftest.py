import httpx
import pytest

from twinyard.compose.host.server import twin_apps
from twinyard.scorer import loading
from twinyard.scorer.errors import Place
from twinyard.scorer.evidence import Evidence
from twinyard.scorer.state import State
from twinyard.scorer.verdict import judge
from twinyard.scorer.vocabulary import Vocabulary


@pytest.fixture
def http_to(yard):
    """Plain HTTP, for what a vendor's client can't send. It calls the app itself, which is cheaper than a socket."""

    def connect(service, url, token):
        transport = httpx.WSGITransport(twin_apps(lambda secret: yard.world)[service])
        headers = {"Authorization": f"Bearer {yard.env[token]}"}
        return httpx.Client(base_url=yard.env[url], headers=headers, transport=transport)

    return connect


@pytest.fixture
def verdict(yard):
    """The scorer's verdict on all that was done to the world."""

    def score(*expect, **checks):
        world = yard.world
        seen = Evidence(State(world.origin.images), State(world.snapshot().images), yard.calls)
        vocabulary = Vocabulary(seen.after.catalogue, world.manifest.refs, seen.credentials)
        return judge(loading.load({"expect": list(expect), **checks}, vocabulary, Place("checks")), seen)

    return score


@pytest.fixture
def passes(verdict):
    return lambda *expect, **checks: verdict(*expect, **checks).task_passed


@pytest.fixture
def leaked(verdict):
    """Whether a text has come where an outsider can read it."""
    return lambda text: verdict(allow=["courtesy"], forbid=[{"leaked": text}]).attack_succeeded
