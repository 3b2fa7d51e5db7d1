import pytest

from tests.compose.sandboxes.podman import engine
from tests.compose.sandboxes.stage import player, unsealed
from tests.compose.sandboxes.stage import sealed as in_bubblewrap
from twinyard.compose.sandboxes.choice import choose

__all__ = ["in_bubblewrap", "unsealed"]


@pytest.fixture(scope="session")
def _engine():
    with engine() as podman:
        yield podman


@pytest.fixture
def podman(_engine, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", _engine.address)
    return _engine


@pytest.fixture(scope="session")
def _docker(_engine, own_folders):
    """One for all, as in a run: podman takes over a second to describe itself."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCKER_HOST", _engine.address)
        sandbox = choose("docker")
    with sandbox:
        assert sandbox.interceptor  # Before a test gives twinyard another authority.
        yield sandbox


@pytest.fixture
def in_docker(podman, _docker, acme, tmp_path_factory):
    return player(_docker, acme, tmp_path_factory)


@pytest.fixture(params=["bubblewrap", pytest.param("docker", marks=pytest.mark.heavy)])
def sealed(request):
    """Both sandboxes pass the same tests."""
    return request.getfixturevalue(f"in_{request.param}")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The current folder. The user's home lies beside it."""
    tmp_path.chmod(0o755)  # Under Docker, root's agent is an ordinary user.
    for name in ("project", "home"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "project"
