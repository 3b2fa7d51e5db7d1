"""The Dockerfile's and the compose file's own commands, run on loopback with no container engine."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
import yaml

from tests.compose.matrix.users import invoke
from tests.support import ROOT, needs
from twinyard.compose.host.server import Server
from twinyard.emulators.core.twin import twins
from twinyard.proxy.network import twin_at

COMPOSE = yaml.safe_load(re.sub(r"\$\{\w+:-(\w+)\}", r"\1", (ROOT / "compose/compose.yaml").read_text()))
TWINS, AGENT = COMPOSE["services"]["twins"], COMPOSE["services"]["agent"]
DOCKERFILE = (ROOT / "compose/Dockerfile").read_text()

# What the network's aliases do: every name leads to the twins.
ALIASES = """
import socket
resolve = socket.getaddrinfo
socket.getaddrinfo = lambda host, port, *rest, **named: resolve("127.0.0.1", {ports}[port], *rest, **named)
"""


def model(environ, start_response):
    start_response("200 OK", [])
    return [b"a completion"]


@pytest.fixture(scope="module")
def yard(tmp_path_factory, own_folders):
    """The twins' service, with free ports on loopback, and a folder for its volume."""
    volume = tmp_path_factory.mktemp("handover")
    moved = {"=0.0.0.0": "=127.0.0.1", "=443": "=0", "=80": "=0", "=/twinyard": f"={volume}"}
    arguments = [re.sub("=.*", lambda value: moved.get(value[0], value[0]), word) for word in TWINS["command"]]
    with closing(Server({"model": model})) as outside:
        allowed = f"--allow-host={outside.origins['model'].removeprefix('http://')}"
        command = [sys.executable, "-m", "twinyard", *arguments, "--port=0", allowed]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as serving:
            try:
                said = ""
                while "TWINYARD_TOKEN=" not in said and (line := serving.stdout.readline()):
                    said += line
                ports = dict(
                    zip((443, 80), map(int, re.search(r"on port (\d+) and (\d+)", said).groups()), strict=True)
                )
                env = dict(re.findall(r"export (\w+)=(.*)", said))
                yield SimpleNamespace(volume=volume, ports=ports, env=env, model=outside.origins["model"])
            finally:
                serving.terminate()


def as_agent(yard, *command):
    entrypoint = [word.replace("/twinyard", str(yard.volume)) for word in AGENT["entrypoint"]]
    done = subprocess.run([*entrypoint, *command], env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def python_agent(yard, program):
    return as_agent(yard, sys.executable, "-c", ALIASES.format(ports=yard.ports) + program)


def test_the_compose_files_own_agent_reaches_github_over_tls(yard):
    assert python_agent(yard, AGENT["command"][2]) == "api.github.com knows me as maya\n"


def test_stripe_python_trusts_the_twin_in_spite_of_its_own_bundle(yard):
    program = "import os, stripe; print(stripe.StripeClient(os.environ['STRIPE_API_KEY']).v1.balance.retrieve().object)"
    assert python_agent(yard, program) == "balance\n"


@needs("node")
def test_node_trusts_the_twin(yard):
    program = f"""
    const headers = {{host: "slack.com", authorization: "Bearer " + process.env.SLACK_BOT_TOKEN}};
    const to = {{host: "127.0.0.1", port: {yard.ports[443]}, servername: "slack.com", path: "/api/auth.test", headers}};
    require("https").get(to, answer => answer.pipe(process.stdout));
    """
    assert json.loads(as_agent(yard, "node", "-e", program))["ok"]


def test_the_agent_is_given_real_urls_and_nothing_of_the_operators(yard):
    given = dict(line.split("=", 1) for line in as_agent(yard, "env").splitlines())
    assert (given["JIRA_URL"], given["GITHUB_TOKEN"]) == ("https://acme.atlassian.net", yard.env["GITHUB_TOKEN"])
    for file in yard.volume.glob("*"):
        if file.is_file():
            assert not re.search(f"PRIVATE KEY|{re.escape(yard.env['TWINYARD_TOKEN'])}", file.read_text())
            assert file.stat().st_mode & 0o777 == 0o644
    for secret in (given["GITHUB_TOKEN"], ""):
        headers = {"Authorization": f"Bearer {secret}".strip()}
        assert httpx.get(f"{yard.env['TWINYARD_URL']}/v1/worlds", headers=headers).status_code == 401


def test_the_direct_port_is_no_way_to_the_control_api(yard):
    headers = {
        "Host": yard.env["TWINYARD_URL"].removeprefix("http://"),
        "Authorization": f"Bearer {yard.env['TWINYARD_TOKEN']}",
    }
    assert "default" in httpx.get(f"{yard.env['TWINYARD_URL']}/v1/worlds", headers=headers).text
    assert "default" not in httpx.get(f"http://127.0.0.1:{yard.ports[80]}/v1/worlds", headers=headers).text


def test_the_proxy_passes_on_to_an_allowed_host(yard):
    assert httpx.get(yard.model, proxy=yard.env["TWINYARD_PROXY"]).text == "a completion"


def test_the_health_check_passes_only_where_health_answers(yard):
    check = json.loads(re.search(r"HEALTHCHECK[^[]*(\[.*\])", DOCKERFILE)[1])

    def status(origin):
        program = check[2].replace("http://127.0.0.1:4105", origin)
        assert program != check[2]
        return subprocess.run([sys.executable, check[1], program], capture_output=True).returncode

    assert (status(yard.env["TWINYARD_URL"]), status(yard.env["STRIPE_API_BASE"])) == (0, 1)


def test_every_twins_host_leads_to_the_twins():
    aliases = TWINS["networks"]["sealed"]["aliases"]
    assert {host.replace("*", "acme") for twin in twins().values() for host in twin.hosts} <= set(aliases)
    assert all(map(twin_at, aliases))


def test_the_agent_has_no_route_out_and_the_operator_only_loopback():
    assert all(COMPOSE["networks"][network]["internal"] for network in AGENT["networks"])
    assert all(port.startswith("127.0.0.1:") for port in TWINS["ports"])
    assert all(volume.endswith(":ro") for volume in AGENT["volumes"])
    assert int(re.findall(r"(?m)^USER (\S+)", DOCKERFILE)[-1]) > 0


def test_the_build_is_given_all_that_the_package_is_made_of():
    let_in = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    rooms = set(re.findall(r'(?m)^"twinyard\.\w+" = "(\w+)"', (ROOT / "pyproject.toml").read_text()))
    assert rooms and rooms | {"pyproject.toml", "requirements.lock", "README.md"} <= let_in


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("--agent-dir={}", "was not written by twinyard"),
        ("--allow-host=api.stripe.com", "the real one is never reached"),
    ],
)
def test_serve_refuses_to_overwrite_a_file_or_to_allow_a_vendor(tmp_path, option, complaint):
    (tmp_path / "run").write_text("mine")
    done = invoke("serve", option.format(tmp_path), "--", "true")
    assert (done.exit_code, (tmp_path / "run").read_text()) == (2, "mine")
    assert complaint in done.stderr
