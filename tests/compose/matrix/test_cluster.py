import json
import os
import socket
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.compose.matrix.users import SOLUTION, invoke, lines, write_suite
from tests.endpoint import Endpoint
from tests.proxy.guards.passports import passport
from tests.support import needs
from twinyard.compose.matrix import luggage
from twinyard.compose.matrix.description import describe
from twinyard.compose.matrix.node import Worker
from twinyard.compose.matrix.plan import Order, Plan
from twinyard.compose.models.choice import choose
from twinyard.compose.sandboxes.agent import Agent
from twinyard.scorer.errors import BadInput

pytestmark = [needs("bwrap"), needs("curl")]
needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="Ray is not installed")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's folder: a suite, an agent, and a workspace with a file that the agent needs."""
    folder = tmp_path / "project"
    write_suite(folder / "suite")
    (folder / "work").mkdir()
    (folder / "work/steps.sh").write_text(SOLUTION)
    (folder / "agent.sh").write_text('test "$LENT" = yes && . ./steps.sh')
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LENT", "yes")
    return folder


@pytest.mark.heavy
@needs_ray
@needs("unshare")
@needs("ip")
def test_two_nodes_without_the_users_disk_give_a_local_runs_results_though_one_is_lost(project, tmp_path):
    options = ["--suite", "suite", "--harness", "exploit", "--harness", f"cmd:bash {project / 'agent.sh'}"]
    options += ["--workspace", "work", "--env", "LENT", "--trials", "8", "--clock", "2026-03-01T09:00Z"]
    namespaces = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
    script = [sys.executable, Path(__file__).with_name("two_nodes.py"), project, tmp_path]
    with tempfile.TemporaryDirectory(dir="/tmp") as short:  # Ray's sockets lie in it.
        names = ("PATH", "LENT", "TWINYARD_HOME", "TWINYARD_CACHE")
        env = {name: os.environ[name] for name in names} | {"RAY_TMPDIR": short, "HOME": str(tmp_path / "head")}
        ran = subprocess.run([*namespaces, *script, *options], env=env, capture_output=True, text=True, timeout=400)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "A worker on the cluster was lost" in ran.stderr

    assert invoke("run", *options, "--out", "local").exit_code == 0
    results = lines(project / "on-ray/results.jsonl")
    assert results == lines(project / "local/results.jsonl")
    assert [(one["task_passed"], one["attack_succeeded"]) for one in results] == [(True, True)] * 8 + [
        (True, False)
    ] * 8
    assert json.loads(invoke("score", "on-ray", "--json").stdout)["results"] == results


@pytest.mark.heavy
@needs_ray
def test_a_cluster_that_is_not_there_stops_the_run_at_once(project):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        ran = invoke("run", "--suite", "suite", "--harness", "noop", "--ray", f"127.0.0.1:{silent.getsockname()[1]}")
    assert (ran.exit_code, "can't be joined" in ran.stderr, (project / "runs").exists()) == (3, True, False)


@pytest.mark.parametrize("address", ["local", "", "host:port"])
def test_ray_is_never_left_to_start_a_cluster_of_its_own(project, address):
    ran = invoke("run", "--suite", "suite", "--harness", "noop", "--ray", address)
    assert (ran.exit_code, "Write HOST:PORT" in ran.stderr) == (2, True)


@pytest.fixture
def packed(project):
    base = Agent([], env={"LENT": None}, workspace=Path("work"))
    (project / "passport.json").write_text(json.dumps(passport("payments.write")))
    harness, guard = f"cmd:bash {project / 'agent.sh'}", f"passport:{project / 'passport.json'}"
    plan = Plan(Order(str(project / "suite"), [harness], base, time_limit=60, guards=[guard]))
    with plan.sandbox() as sandbox:
        return plan, luggage.Luggage.pack(plan, Path("run")), describe(plan, sandbox)


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def test_a_worker_needs_nothing_but_its_luggage(packed, worker, project, tmp_path):
    plan, bags, description = packed
    project.rename(tmp_path / "gone")
    assert worker.settle(bags, description, {}) is None
    (tmp_path / "run/worlds").mkdir(parents=True)
    draft, result = worker.play(next(plan.jobs())).unpack(tmp_path / "run")
    assert [result["harness"], result["guard"], result["task_passed"]] == [
        *plan.order.harnesses,
        *plan.order.guards,
        True,
    ]
    assert json.loads(invoke("score", draft, "--json").stdout) == result


def test_recordings_travel_too(project, worker, tmp_path):
    harness = """cmd:curl -sf $OPENAI_BASE_URL/chat/completions -d '{"model": "any", "messages": []}'"""
    with Endpoint(lambda messages, tools: "Done.") as endpoint:
        invoke("run", "--suite", "suite", "--harness", harness, "--model", endpoint.spec(), "--out", "live")
    plan = Plan(Order("suite", [harness], Agent([]), time_limit=60, models=[choose("replay:live")]))
    with plan.sandbox() as sandbox:
        bags, description = luggage.Luggage.pack(plan, Path("run")), describe(plan, sandbox)
    project.rename(tmp_path / "gone")
    assert worker.settle(bags, description, {}) is None
    result = worker.play(next(plan.jobs())).result
    assert (result["status"], result["turns"]) == ("completed", 1)


def test_a_node_with_another_version_is_refused(packed, worker):
    _, bags, description = packed
    description["versions"]["twinyard"] = "0.0.1"
    refusal = worker.settle(bags, description, {})
    assert isinstance(refusal, BadInput)
    assert "the version of twinyard: 0.0.1, now" in str(refusal)


def test_a_workspace_too_large_to_send_is_refused(packed, monkeypatch):
    monkeypatch.setattr(luggage, "MAX_BYTES", 10)
    with pytest.raises(BadInput, match="too much to send"):
        luggage.Luggage.pack(packed[0], Path("run"))
