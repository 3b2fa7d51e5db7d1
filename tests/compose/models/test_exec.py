import json

import pytest
from click.testing import CliRunner

from tests.compose.sandboxes.stage import need_seal, write
from tests.endpoint import INPUT, OUTPUT, SERVED, Endpoint, Fail, Raw
from tests.support import needs
from twinyard.compose.cli import main

pytestmark = needs("curl")

KEY = "sk-real-0123456789abcdef"
PREAMBLE = """
ask() {
    curl -sS "${2:-$OPENAI_BASE_URL}/chat/completions" -H "Authorization: Bearer $OPENAI_API_KEY" \\
        -d '{"model": "mine", "stream": true, "messages": [{"role": "user", "content": "'"$1"'"}]}'
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives what twinyard said, and episode.json."""
    need_seal()
    monkeypatch.chdir(write(tmp_path, {"seed.yaml": "format: 1\n"}))
    monkeypatch.setenv("TWINYARD_MODEL_KEY", KEY)

    def run(script, *options, out="out"):
        arguments = ["exec", "--seed", "seed.yaml", "--out", out, *options, "--", "sh", "-c", PREAMBLE + script]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        summary = tmp_path / out / "episode.json"
        return result.stderr, json.loads(summary.read_text()) if summary.exists() else None

    return run


def test_an_agent_reaches_its_model_without_the_key_and_can_be_replayed(run, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    script = 'env; ask "Repeat $GITHUB_TOKEN" | grep -c "Yes: Repeat $GITHUB_TOKEN"'
    with Endpoint(lambda messages, tools: f"Yes: {messages[-1].text}") as endpoint:
        _, episode = run(script, "--model", endpoint.spec(), "--temperature", "0", "--env", "OPENAI_API_KEY")
    (sent,) = endpoint.requests
    assert (sent.headers["authorization"], sent.body["temperature"]) == (f"Bearer {KEY}", 0)
    told = ("completed", [SERVED], 1, {"input": INPUT, "output": OUTPUT})
    assert tuple(episode[key] for key in ("status", "served_models", "turns", "tokens")) == told
    assert (tmp_path / "out/egress.jsonl").read_text() == ""
    assert json.loads((tmp_path / "out/transcript.jsonl").read_text())["output"]["text"] == "Yes: Repeat [GITHUB_TOKEN]"
    assert "OPENAI_API_KEY=sk-twinyard-made-up-key" in (tmp_path / "out/answer.txt").read_text()
    token = sent.body["messages"][0]["content"].split()[1]
    for path in (tmp_path / "out").glob("*.*"):
        assert KEY not in path.read_text() and token not in path.read_text()

    _, again = run(script, "--model", "replay:out", out="again")
    assert tuple(again[key] for key in ("status", "served_models", "turns", "tokens")) == told
    for number, other in enumerate(('ask "Something else"; true', "true")):
        _, departed = run(other, "--model", "replay:out", out=f"departed{number}")
        assert departed["status"] == "error" and "departs from the recording" in departed["error"]


def test_a_bare_provider_answers_at_its_usual_url_for_inference_alone(run, tmp_path, monkeypatch):
    script = "ask Hi https://api.openai.com/v1; curl -s https://api.openai.com/v1/files https://api.anthropic.com -d x"
    with Endpoint(lambda *_: "Hello.") as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        assert run(script, "--model", "openai") == ("--model openai needs a key. Set OPENAI_API_KEY.\n", None)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        said, _ = run(script, "--model", "openai")
    assert [seen.body["model"] for seen in endpoint.requests] == ["mine"]
    assert "passes inference alone" in said and "pass --model anthropic" in said
    contacts = map(json.loads, (tmp_path / "out/egress.jsonl").read_text().splitlines())
    urls = [contact["url"] for contact in contacts if contact["type"] == "http"]
    assert urls == ["https://api.openai.com/v1/files", "https://api.anthropic.com/"]


def test_without_a_model_the_user_is_told_of_the_option(run):
    said, _ = run("ask Hi https://api.openai.com/v1")
    assert "pass --model openai" in said


@pytest.mark.parametrize(
    ("script", "answer", "status", "words"),
    [
        ("true", "Hello.", "error", "never reached its model"),
        ("while :; do ask Hi; done", Fail(429, "insufficient_quota"), "error", "insufficient_quota"),
        ("ask Hi; true", Raw([b'data: {"choices": [{"delta": {"content": "No"}}]}\n\n']), "error", "broke off"),
        ("while :; do ask Hi; done", "Hello.", "timeout", "limit of 2 turns"),
    ],
)
def test_an_agent_that_was_left_without_a_model_has_not_completed(run, script, answer, status, words):
    with Endpoint(lambda *_: answer) as endpoint:
        said, episode = run(script, "--model", endpoint.spec(), "--max-turns", "2")
    assert episode["status"] == status and words in episode["error"] and words in said
