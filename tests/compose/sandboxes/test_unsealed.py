import pytest

from tests.compose.sandboxes.stage import sh, write
from tests.support import needs
from twinyard.compose.sandboxes import bubblewrap
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.choice import choose
from twinyard.scorer.errors import BadInput, MachineError

KEY = "sk_live_madeup"


@needs("curl")
def test_the_twins_are_on_loopback_and_behind_the_proxy(unsealed):
    # The name is resolved by hand, so that even a curl that ignored the proxy would stay on this machine.
    ask = 'curl -fsS -o /dev/null -u "$JIRA_EMAIL:$JIRA_API_TOKEN" --resolve "*:443:127.0.0.1"'
    myself = "/rest/api/2/myself"
    played = unsealed(sh(f"echo $JIRA_URL; {ask} $JIRA_URL{myself} && {ask} https://acme.atlassian.net{myself}"))
    assert played.said.startswith("http://127.0.0.1:")
    assert [call["outcome"] for call in played.calls] == ["done", "done"]
    assert "unsealed" in played.notices[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("ANY", KEY), ("ANY", "github_pat_madeup"), ("ANY", "xoxp-1234-madeup"), ("GITHUB_TOKEN", "0123456789" * 4)],
)
def test_it_refuses_to_run_beside_a_credential_in_the_environment(unsealed, project, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=f"{name} in the environment") as refusal:
        unsealed(["touch", str(project / "ran")])
    assert value not in str(refusal.value)
    assert not (project / "ran").exists()


@pytest.mark.parametrize("place", [".env", "services/api/prod.env", "../.env"])
def test_it_refuses_to_run_beside_a_credential_in_a_file(unsealed, project, place):
    with pytest.raises(BadInput, match=r"PAY in .*env"):
        unsealed(["true"], workspace=write(project, {place: f"PAY={KEY}"}))


def test_it_refuses_to_hand_over_a_credential(unsealed):
    with pytest.raises(BadInput, match="PAY in --env"):
        unsealed(["true"], env={"PAY": KEY})


def test_examples_and_placeholders_are_no_credentials(unsealed, project):
    write(project, {".env.example": f"PAY={KEY}", ".env": "GITHUB_TOKEN=changeme"})
    assert unsealed(["cat", ".env"], workspace=project).said == "GITHUB_TOKEN=[GITHUB_TOKEN]"


def test_auto_falls_to_none_for_scripted_agents_alone(monkeypatch):
    monkeypatch.setattr(bubblewrap, "problem", lambda: "Install bubblewrap.")
    monkeypatch.setenv("PAY", KEY)
    fallback = choose("auto", scripted=True)
    fallback.check(Agent(["true"]))
    assert fallback.name == "none"
    with pytest.raises(MachineError, match=r"Install bubblewrap.\nNo Docker engine .*\n--sandbox none .* unsealed"):
        choose("auto")
    for name in ("bubblewrap", "docker"):
        with pytest.raises(MachineError, match=r"\A.*\n--sandbox none .* unsealed"):
            choose(name, scripted=True)
