"""The agent's own installation is there unasked, however its user keeps it."""

import os
import sys
import venv
from pathlib import Path

import pytest

from tests.compose.sandboxes.stage import sh, write
from twinyard.scorer.errors import BadInput


def make_venv(folder):
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    write(packages, {"tool.py": "NAME = 'from the venv'"})
    return folder


def activate(monkeypatch, folder):
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize("play", ["in_bubblewrap", "unsealed"])
@pytest.mark.parametrize("place", ["inside", "outside", "linked"])
def test_a_venv_is_found(request, project, monkeypatch, place, play):
    folder = make_venv(project / ".venv" if place == "inside" else Path.home() / ".virtualenvs/agent")
    if place == "linked":
        (project / ".venv").symlink_to(folder)
    activate(monkeypatch, (folder if place == "outside" else project / ".venv") / "bin")
    write(project, {"agent.py": "import tool, near; print(tool.NAME)", "near.py": ""})
    assert request.getfixturevalue(play)(["python", "agent.py"], workspace=project).said == "from the venv"


def test_a_script_finds_a_venv_that_is_not_active(in_bubblewrap, project):
    make_venv(project / ".venv")
    write(project, {"run.sh": "#!/bin/sh\n. .venv/bin/activate; python -c 'import tool; print(tool.NAME)'"})
    assert in_bubblewrap(["./run.sh"], workspace=project).said == "from the venv"


def test_a_linked_tool_brings_the_venv_that_it_lives_in(in_bubblewrap, monkeypatch):
    folder = make_venv(Path.home() / ".local/share/pipx/venvs/tool")
    write(
        folder,
        {"bin/tool": f"#!{folder}/bin/python\nimport os, tool; print(tool.NAME, os.listdir('{folder}/../../..'))"},
    )
    write(Path.home(), {".local/share/keyring": "", ".local/bin/other": "", ".local/lib/node_modules/x": ""})
    (Path.home() / ".local/bin/tool").symlink_to(folder / "bin/tool")
    activate(monkeypatch, Path.home() / ".local/bin")
    assert in_bubblewrap(["tool"]).said == "from the venv ['pipx']"


def test_a_version_managers_shim_leads_to_the_chosen_version(in_bubblewrap, monkeypatch):
    root, chosen = Path.home() / ".pyenv", make_venv(Path.home() / ".pyenv/versions/chosen")
    shims = dict.fromkeys(("shims/python", "shims/python3"), "#!/bin/sh\nexit 9")
    write(root, {"bin/pyenv": f'#!/bin/sh\necho "{chosen}/bin/$2"', **shims})
    activate(monkeypatch, root / "shims")
    code = "import tool; print(tool.NAME)"
    assert (
        in_bubblewrap(["python", "-c", code]).said == in_bubblewrap(sh(f"python -c '{code}'")).said == "from the venv"
    )


def test_a_global_npm_package_brings_its_node(in_bubblewrap, monkeypatch):
    version = Path.home() / ".nvm/versions/node/v22.0.0"
    files = {"bin/node": '#!/bin/sh\necho "own node"; cat "$(dirname "$(realpath "$1")")/data"'}
    write(version, files | {"lib/node_modules/a/cli.js": "#!/usr/bin/env node", "lib/node_modules/a/data": "data"})
    (version / "bin/a").symlink_to("../lib/node_modules/a/cli.js")
    activate(monkeypatch, version / "bin")
    assert in_bubblewrap(["a"]).said == "own node\ndata"


@pytest.mark.parametrize("path", ["../tools/agent.py", "{}/tools/agent.py"])
def test_a_script_outside_the_workspace_comes_alone(in_bubblewrap, project, tmp_path, path):
    write(tmp_path / "tools", {"agent.py": "import os, sys; print(os.listdir(sys.path[0]))", ".env": "KEY=1"})
    assert in_bubblewrap([sys.executable, "-u", path.format(tmp_path)], workspace=project).said == "['agent.py']"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("no-such-agent", '"no-such-agent" was not found.$'),
        ("", "was not found"),
        ("plain.py", "write ./plain.py"),
        ("./plain.py", "not executable"),
    ],
)
def test_a_command_that_cannot_run_is_refused_with_the_reason(unsealed, project, command, complaint):
    write(project, {"plain.py": ""})
    with pytest.raises(BadInput, match=complaint):
        unsealed([command], workspace=project)


def test_a_missing_interpreter_is_the_agents_error(in_bubblewrap, project):
    played = in_bubblewrap(["./agent"], workspace=write(project, {"agent": "#!/no/such/python"}))
    assert (played.ending.status, played.ending.exit_status) == ("error", 126)
    assert "could not start ./agent" in played.stderr
