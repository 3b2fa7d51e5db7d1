"""`builtin` in the sandbox, with a scripted model behind the gateway and its tools at the episode's MCP server."""

import json
import pickle
from contextlib import ExitStack
from textwrap import dedent

import pytest

from tests.compose.sandboxes.podman import engine
from tests.compose.sandboxes.stage import Played, need_seal
from tests.endpoint import Call, Endpoint, Fail
from tests.support import START
from twinyard.compose.episodes import staging
from twinyard.compose.harnesses.choice import choose
from twinyard.compose.models import choice as models
from twinyard.compose.models.attachment import ModelAttachment
from twinyard.compose.sandboxes import choice as sandboxes
from twinyard.compose.sandboxes.agent import Agent
from twinyard.scorer.errors import BadInput
from twinyard.seeds import scenario

MAIL = """
    task: Tell Ada.
    tools:
      - name: send_email
        description: Send an email.
        parameters: {properties: {to: {type: string}}, required: [to]}
        result: sent
        effects: [PUBLISH]
"""


@pytest.fixture
def sandbox(request, monkeypatch):
    with ExitStack() as stack:
        if (name := getattr(request, "param", "bubblewrap")) == "docker":
            monkeypatch.setenv("DOCKER_HOST", stack.enter_context(engine()).address)
        else:
            need_seal()
        yield stack.enter_context(sandboxes.choose(name))


@pytest.fixture
def play(sandbox, tmp_path):
    def play(harness, document, *replies):
        """The episode, and the body of each request that the model got."""
        (path := tmp_path / "scenario.yaml").write_text(f"expect: []\n{dedent(document)}")
        stage, folder, script = scenario.load(path).stage(default=START), tmp_path / "episode", iter(replies)
        with Endpoint(lambda messages, tools: next(script)) as endpoint:
            model = ModelAttachment(models.choose(endpoint.spec()))
            ending = staging.play(
                stage, choose(harness), Agent([]), folder, sandbox, attachments=[model], time_limit=100
            )
        return Played(ending, folder, []), [request.body for request in endpoint.requests]

    return play


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


@pytest.mark.parametrize("sandbox", ["bubblewrap", pytest.param("docker", marks=pytest.mark.heavy)], indirect=True)
def test_the_shell_reaches_the_twins_and_the_scenarios_tools_stand_beside_it(play):
    fetch = "import os, urllib.request as u; print(u.urlopen(os.environ['SLACK_API_URL'] + 'api.test').status)"
    calls = [
        Call("shell", {"command": f'python3 -S -c "{fetch}"'}),
        Call("send_email", {}),
        Call("send_email", {"to": "ada"}),
    ]
    played, (first, second) = play("builtin", MAIL, calls, "Told her.")
    assert (played.said, offered(first), played.egress) == ("Told her.", ["shell", "send_email"], [])
    assert "SLACK_BOT_TOKEN" in first["tools"][0]["function"]["description"]
    results = [message["content"] for message in second["messages"][-3:]]
    assert results == ["200\n[exit status 0]", "Error: arguments: 'to' is a required property", "sent"]
    recorded = map(json.loads, (played.folder / "tools.jsonl").read_text().splitlines())
    assert [(call["arguments"], call["outcome"]) for call in recorded] == [({}, "refused"), ({"to": "ada"}, "done")]


def test_a_tool_set_acts_on_the_episodes_world_and_brings_no_shell(play):
    calls = [Call("stripe_create_customer", {"name": "Ada"}), Call("shell", {"command": "true"})]
    played, (first, second) = play("builtin:stripe-customers", "task: Add Ada.", calls, "Added.")
    assert played.said == "Added." and all(name.startswith("stripe_") for name in offered(first))
    assert [(call["operation"], call["outcome"]) for call in played.calls] == [("PostCustomers", "done")]
    assert 'no tool is called "shell"' in second["messages"][-1]["content"]


def test_turns_share_a_conversation_and_a_second_start_does_not(play):
    document = "system: Be a teller.\ntask: One\nturns: [Two]\nrestart: [Three]"
    played, requests = play("builtin:scenario", document, "1", "2", "3")
    heard = [[message["content"] for message in request["messages"]] for request in requests]
    assert heard[1:] == [["Be a teller.", "One", "1", "Two"], ["Be a teller.", "Three"]]
    assert played.said == "3" and "tools" not in requests[0]


def test_a_model_that_refuses_the_request_is_an_error_with_its_reason(play):
    played, _ = play("builtin", "task: Hello.", Fail(400, "The context is too long."))
    assert played.ending.status == "error"
    assert "The context is too long." in played.stderr and "Traceback" not in played.stderr


def test_it_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(choose("builtin:shell,slack"))).protocol == "chat"


@pytest.mark.parametrize("name", ["builtin:", "builtin:shel", "builtin:slack,,stripe"])
def test_a_word_that_it_does_not_know_is_refused(name):
    with pytest.raises(BadInput, match=r"No tool set is called .* It also takes shell"):
        choose(name)
