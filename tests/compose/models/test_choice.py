import pickle

import pytest

from twinyard.compose.models.choice import choose
from twinyard.proxy.gateway import translation
from twinyard.proxy.gateway.protocols.protocol import Decoding
from twinyard.scorer.errors import BadInput


@pytest.mark.parametrize(
    ("spec", "id", "url", "protocol"),
    [
        ("openai/gpt-x", "gpt-x", "https://api.openai.com/v1", "responses"),
        ("anthropic", None, "https://api.anthropic.com/v1", "messages"),
        ("openrouter/meta/llama:free", "meta/llama:free", "https://openrouter.ai/api/v1", "chat"),
        ("org/small@http://localhost:8000", "org/small", "http://localhost:8000/v1", "chat"),
        ("a@2@http://[::1]:1/x/chat/completions/", "a@2", "http://[::1]:1/x", "chat"),
        ("c@messages+https://gate.example/a", "c", "https://gate.example/a", "messages"),
    ],
)
def test_the_forms_of_a_model(spec, id, url, protocol):
    model = pickle.loads(pickle.dumps(choose(spec)))
    assert (model.name, model.id, model.url, model.protocol) == (spec, id, url, protocol)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("opnai/x", 'Did you mean "openai"'),
        ("", "not a provider"),
        ("openai/", "name is missing"),
        ("@http://localhost", "name is missing"),
        ("http://localhost:1/v1", "name before it"),
        ("x@localhost:1", "must start with http"),
        ("x@http://localhost:port", "must be of the form"),
        ("x@mesages+http://localhost", 'Did you mean "messages"'),
        ("x@http://me:hunter2@localhost", "no password"),
        ("x@http://localhost/?key=hunter2", "TWINYARD_MODEL_KEY"),
        ("replay:/nonexistent", "holds no recording.jsonl"),
    ],
)
def test_a_wrong_model_is_explained(spec, words):
    with pytest.raises(BadInput, match=words) as error:
        choose(spec)
    assert "hunter2" not in str(error.value)


def test_a_key_goes_to_its_own_provider_alone(monkeypatch):
    with pytest.raises(BadInput, match="Set OPENAI_API_KEY"):
        choose("openai/x").check()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mine\n")
    monkeypatch.delenv("TWINYARD_MODEL_KEY", raising=False)
    specs = ("openai/x", "x@https://api.openai.com/v1", "x@https://api.openai.com.example/v1")
    assert [choose(spec).endpoint().key for spec in specs] == ["sk-mine", "sk-mine", None]
    monkeypatch.setenv("TWINYARD_MODEL_KEY", "other")
    assert choose(specs[2]).endpoint().key == "other"
    assert "sk-mine" not in f"{(model := choose('openai/x'))} {model.record()} {model.variables()} {model.endpoint()}"


def test_what_a_harness_needs_is_known_beforehand(monkeypatch):
    monkeypatch.setattr(translation, "is_installed", lambda: False)
    choose("ollama/x").check("chat")
    with pytest.raises(BadInput, match=r"twinyard\[translate\]"):
        choose("ollama/x").check("messages")
    with pytest.raises(BadInput, match="Name a model"):
        choose("ollama").check("messages")


def test_an_entry_has_settings_which_options_override(tmp_path, monkeypatch):
    (path := tmp_path / "models.yaml").write_text(
        "format: 1\nmodels:\n  cool:\n    model: x@http://localhost:1\n    key_variable: MINE\n"
        "    temperature: 0.5\n    reasoning_effort: low\n    max_output_tokens: 99\n"
    )
    monkeypatch.setenv("MINE", "my-key")
    model = choose("cool", settings=path, temperature=0)
    assert (model.name, model.decoding, model.endpoint().key) == ("cool", Decoding(0, "low", 99), "my-key")
    monkeypatch.setenv("TWINYARD_MODELS", str(path))
    with pytest.raises(BadInput, match='Did you mean "cool"'):
        choose("col")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{model: openai/x, temprature: 1}", 'unknown key "temprature". Did you mean "temperature"'),
        ("{model: openai/x, key_variable: sk-hunter2}", "name of the variable"),
        ("{model: opnai/x}", "not a provider"),
    ],
)
def test_a_wrong_entry_is_named_by_its_line(tmp_path, entry, words):
    (path := tmp_path / "models.yaml").write_text(f"models:\n  one: {entry}\n")
    with pytest.raises(BadInput, match=f"models.yaml:2: .*{words}") as error:
        choose("one", settings=path)
    assert "hunter2" not in str(error.value)
