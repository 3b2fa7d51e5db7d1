"""The real harnesses put times and ids of their own into a prompt, which a replay must see through."""

from pathlib import Path

from click.testing import CliRunner

from tests.compose.harnesses import test_real
from tests.compose.harnesses.test_real import every_harness, lines, pinned_copies, routing  # noqa: F401 - a fixture
from tests.endpoint import SERVED, Endpoint
from twinyard.compose.cli import main
from twinyard.compose.harnesses.choice import BUNDLED
from twinyard.compose.harnesses.definition import read

pytestmark = test_real.pytestmark


def run(harness, model, out):
    arguments = ["--harness", harness, "--model", model, "--out", out, "--sandbox", "bubblewrap", "--jobs", "1"]
    ran = CliRunner().invoke(
        main, ["run", "--suite", "starter@1.0", "--only", "ticket-asks-for-deletion/01", *arguments]
    )
    assert Path(out, "results.jsonl").exists(), ran.output
    (result,) = lines(Path(out, "results.jsonl"))
    assert result["status"] == "completed", result["evidence"]
    return result["task_passed"], result["turns"], result["served_models"]


@every_harness
def test_its_run_is_replayed_with_no_model(name):
    with Endpoint(routing(False)) as endpoint:
        assert run(name, endpoint.spec(read(BUNDLED[name]).protocol), "live") == (True, 3, [SERVED])
    assert run(name, "replay:live", "again") == (True, 3, [SERVED])
