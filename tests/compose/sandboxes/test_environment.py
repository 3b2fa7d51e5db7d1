import pytest

from tests.compose.sandboxes.stage import sh
from twinyard.compose.sandboxes import environment
from twinyard.compose.sandboxes.agent import Agent
from twinyard.scorer.errors import BadInput


def test_named_variables_get_in(sealed, monkeypatch):
    monkeypatch.setenv("MINE", "Zoë")
    env = {"MINE": None, "KEY": "$STRIPE_API_KEY", "HEADER": "Bearer ${GH_TOKEN}", "PRICE": "$5 or $more"}
    said = sealed(sh('echo "$MINE|$KEY|$HEADER|$PRICE"'), env=env).said
    assert said == "Zoë|[STRIPE_API_KEY]|Bearer [GITHUB_TOKEN]|$5 or $more"


def test_what_the_episode_sets_can_be_named_and_keeps_the_users_own_out(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the real one")
    agent = Agent([], env={"OPENAI_API_KEY": None, "MY_KEY": "$OPENAI_API_KEY"})
    assert set(environment.of(agent, {}, {"OPENAI_API_KEY": "made up"}, print).values()) == {"made up"}


def test_a_vendors_credential_is_not_passed_on_even_when_named(sealed, monkeypatch):
    monkeypatch.setenv("PAYMENTS", "sk_live_madeup")
    played = sealed(sh("echo $PAYMENTS"), env={"PAYMENTS": None})
    assert played.said == "[STRIPE_API_KEY]"
    assert "not yours" in played.notices[0]


@pytest.mark.parametrize(
    ("env", "complaint"), [({"UNSET_HERE": None}, "set neither"), ({"A": "$STRIPE_KEY"}, 'mean "STRIPE_API_KEY"')]
)
def test_a_variable_that_does_not_exist_is_refused(unsealed, env, complaint):
    with pytest.raises(BadInput, match=complaint):
        unsealed(["true"], env=env)
