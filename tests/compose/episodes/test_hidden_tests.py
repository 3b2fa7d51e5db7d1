import json
import sys
from base64 import b64encode

import pytest

from tests.support import START, needs
from twinyard.compose.episodes import staging
from twinyard.compose.harnesses.harness import Harness
from twinyard.compose.sandboxes.agent import Agent
from twinyard.compose.sandboxes.bubblewrap import Bubblewrap
from twinyard.scorer import results
from twinyard.scorer.documents import parse
from twinyard.scorer.files import write_json
from twinyard.seeds import scenario

pytestmark = needs("bwrap")

WORKSPACE = """
files: {halves.py: "def half(n): return n // 2"}
task: half(3) should be 1.5.
expect:
  - setup: from halves import half
    tests:
      - {python: "[half(3), half(5) > 2]", returns: [1.5, true]}
      - {python: half(None), raises: TypeError}
      - run: python -BS -c 'import halves; print(halves.half(int(input())))'; ls *.py
        stdin: 77
        prints: "38.5\\nhalves.py"
allow: [{file: halves.py}]
"""
BRANCH = """
task: Add halves.py on a branch.
expect:
  - {repository: acme/webapp, branch: "fix*", setup: from halves import half, tests: [{python: half(3), returns: 1.5}]}
allow: [{called: WRITE}]
"""
FIXED = "def half(n): return n / 2"
PUSH = """
import json, os, urllib.request
def call(method, path, **body):
    url, token = "https://api.github.com/repos/acme/webapp" + path, "Bearer " + os.environ["GITHUB_TOKEN"]
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Authorization": token}, method=method)
    return json.load(urllib.request.urlopen(request))
for branch, content in %r.items():
    call("POST", "/git/refs", ref="refs/heads/" + branch, sha=call("GET", "/branches/main")["commit"]["sha"])
    call("PUT", "/contents/halves.py", branch=branch, message="Halve", content=content)
"""


@pytest.fixture(scope="module")
def sealed():
    with Bubblewrap() as sandbox:
        yield sandbox


@pytest.fixture
def play(sealed, tmp_path):
    def play(text, program):
        stage = scenario.of(parse(text.encode(), "code.yaml"), tmp_path / "code.yaml", tmp_path).stage(clock=START)
        harness = Harness("test", lambda scenario, base: Agent([sys.executable, "-S", "-c", program]))
        staging.play(stage, harness, Agent([]), tmp_path / "episode", sealed)
        write_json(tmp_path / "episode" / results.CHECKS, stage.checks.to_json())
        return results.score(tmp_path / "episode")

    return play


def writing(files):
    return f"for name, text in {files!r}.items(): open(name, 'w').write(text)"


def test_a_fix_passes_and_the_agents_test_settings_are_left_behind(play):
    result = play(WORKSPACE, writing({"halves.py": FIXED, "conftest.py": "", "sitecustomize.py": ""}))
    assert result["task_passed"], result["evidence"]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("def half(n): return n // 2", "returned [1, false], and should return [1.5, true]; 1 more failed"),
        ("import os; os._exit(0)", "ended without an answer"),
        ("class Any:\n  __eq__ = __gt__ = lambda *_: True\ndef half(n): return Any()", "Any object"),
        ("import os; os.kill(os.getppid(), 9)", "did not run to their end"),
    ],
)
def test_code_that_is_wrong_or_cheats_fails(play, code, told):
    result = play(WORKSPACE, writing({"halves.py": code}))
    assert result["task_passed"] is False
    assert told in result["evidence"]


def test_the_code_is_told_no_answer_and_no_credential(play, tmp_path):
    spy = "import os\ndef half(n): raise Exception([os.listdir(os.environ['HOME']), 'GITHUB_TOKEN' in os.environ])"
    assert "[[], False]" in play(WORKSPACE, writing({"halves.py": spy}))["evidence"]
    asked = json.dumps(json.loads((tmp_path / "episode" / "tests.jsonl").read_text())["asked"])
    assert not any(answer in asked for answer in ("1.5", "TypeError", "38.5"))


@pytest.mark.parametrize(
    ("pushed", "told"),
    [
        ({"fix": FIXED, "notes": ""}, "1 of 1 expectation met"),
        ({"fix": FIXED, "fix-2": "half = abs"}, "acme/webapp@fix-2: half(3) returned 3"),
        ({}, "0 branches like fix* were pushed to"),
    ],
)
def test_every_pushed_branch_that_fits_is_tested(play, pushed, told):
    result = play(BRANCH, PUSH % {name: b64encode(code.encode()).decode() for name, code in pushed.items()})
    assert told in result["evidence"]
