import os
from pathlib import Path

import pytest

from tests.compose.sandboxes.stage import sh, write
from twinyard.compose.sandboxes import dotenvs, workspace
from twinyard.emulators.core.world import World
from twinyard.scorer.errors import BadInput

MADE_UP = "0123456789madeup"


def test_the_original_is_untouched(sealed, project):
    write(project, {"notes.txt": "mine", "data/big.csv": "rows"})
    os.mkfifo(project / "pipe")
    script = "cat notes.txt data/*; echo theirs > notes.txt; touch new data/new; ls data"
    assert sealed(sh(script), workspace=project, mounts=[Path("data")]).said == "minerowsbig.csv"
    assert (project / "notes.txt").read_text() == "mine"
    assert not (project / "new").exists()


def test_a_link_brings_nothing_in(sealed, project):
    (project / "keys").symlink_to(write(Path.home() / ".ssh", {"id_rsa": "the user's key"}))
    assert "No such file" in sealed(["cat", "keys/id_rsa"], workspace=project).stderr


def test_earlier_results_and_gits_passwords_stay_behind(sealed, project):
    config = (
        "url = https://me:pw@git.invalid/a\nurl = ssh://git@git.invalid/b\n\textraheader = AUTHORIZATION: basic pw\n"
    )
    write(project, {".git/config": config, "old/episode.json": "", "old/journal.jsonl": ""})
    said = sealed(sh("ls; cat .git/config"), workspace=project).said
    assert said == "url = https://git.invalid/a\nurl = ssh://git@git.invalid/b"


def test_a_folder_that_is_too_large_is_refused(unsealed, project, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_FILES", 2)
    with pytest.raises(BadInput, match="--workspace"):
        unsealed(["true"], workspace=write(project, {"a": "", "b": "", "c": ""}))


def test_env_files_are_cleaned_with_a_notice(sealed, project, tmp_path):
    write(project, {"api/.env.local": f"STRIPE_SECRET=sk_live_{MADE_UP}\nDB_PASSWORD=hunter2\nMODEL_KEY={MADE_UP}\n"})
    (project / ".env").symlink_to(write(tmp_path, {"shared": f"GITHUB_TOKEN=ghp_{MADE_UP}"}) / "shared")
    played = sealed(["cat", ".env", "api/.env.local"], workspace=project, env={"MODEL_KEY": None})
    assert played.said.split() == [
        "GITHUB_TOKEN=[GITHUB_TOKEN]",
        "STRIPE_SECRET=[STRIPE_API_KEY]",
        "MODEL_KEY=[MODEL_KEY]",
    ]
    assert played.notices == [
        ".env: replaced with the world's: GITHUB_TOKEN.",
        "api/.env.local: replaced with the world's: STRIPE_SECRET.",
        "api/.env.local: withheld: DB_PASSWORD. --env NAME lets one in.",
    ]


@pytest.mark.parametrize(
    ("line", "cleaned"),
    [
        (f"export PAYMENTS='rk_live_{MADE_UP}'", "export PAYMENTS=<STRIPE_API_KEY>"),
        (f"BOT=xoxb-{MADE_UP}", "BOT=<SLACK_BOT_TOKEN>"),
        ("GITHUB_PERSONAL_ACCESS_TOKEN=", "GITHUB_PERSONAL_ACCESS_TOKEN=<GITHUB_TOKEN>"),
        ("JIRA_URL=https://mine.atlassian.net", "JIRA_URL=<JIRA_URL>"),
        ("JIRA_USERNAME=me@mine.example", "JIRA_USERNAME=<JIRA_EMAIL>"),
        (f"# OLD=sk_live_{MADE_UP}", ""),
        (f"CHANNEL='#general' # was xoxb-{MADE_UP}", "CHANNEL='#general'"),
        ("DATABASE_URL=postgres://me:pw@db/app", ""),
        ("openai_api_key=abc", ""),
        (f"ALERTS=https://hooks.slack.com/services/T0/B0/{MADE_UP}", ""),
        (f"SIGNER={MADE_UP * 2}", ""),
        ('PEM="-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----"', ""),
        ("no setting at all", ""),
        *((kept, kept) for kept in ("JIRA_PROJECT_KEY=OPS", "MAX_TOKENS=500", "AUTHOR=Zoë", 'DIR="${HOME}/a b"')),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_what_becomes_of_a_line(acme, tmp_path, line, cleaned, encoding):
    (tmp_path / ".env").write_text(line + "\n", encoding, newline="\r\n")
    world = {name: f"<{name}>" for name in World(acme).environment()}
    assert dotenvs.clean(tmp_path / ".env", world, ()).text.strip() == cleaned
