import pytest

from tests.compose.sandboxes.stage import sealed, unsealed

__all__ = ["sealed", "unsealed"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The current folder. The user's home lies beside it."""
    for name in ("project", "home"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "project"
