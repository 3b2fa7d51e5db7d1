"""The pages on the twins themselves, and on reaching them without a scenario."""

import json
import shlex
from pathlib import Path

import httpx
import pytest
from dotenv import dotenv_values
from slack_sdk import WebClient

from tests.docs.pages import follows, run, save
from tests.support import needs, needs_gh
from twinyard import Twins

pytestmark = pytest.mark.heavy

CLIENT = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "reader", "version": "1"}}
LIST = {"jsonrpc": "2.0", "id": 2, "method": "tools/list"}
GREETING = [
    {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": CLIENT},
    {"jsonrpc": "2.0", "method": "notifications/initialized"},
]
OVER_STDIO = {"typed": "".join(f"{json.dumps(message)}\n" for message in (*GREETING, LIST)), "until": '"id":2'}


def tools(ran):
    return {tool["name"] for tool in json.loads(ran.stdout.splitlines()[-1])["result"]["tools"]}


def check(seed, checks):
    save("scenario.yaml", f"world: {seed}\ntask: Do it.\n{checks}")
    assert "1 scenario, no mistakes" in run("twinyard check scenario.yaml").stdout


@needs("curl")
@follows("hosting")
def test_hosting(page, monkeypatch):
    def make_a_world(said):
        for name in ("TWINYARD_URL", "TWINYARD_TOKEN"):
            monkeypatch.setenv(name, dotenv_values("twins.env")[name])
        page.run("curl")

    assert "export JIRA_URL=" in page.run("twinyard serve #", "--port 0", until="TWINYARD_TOKEN=").stdout
    page.run("twinyard serve --env-file", "--port 0", until="twins.env", meanwhile=make_a_world)
    assert page.run("twinyard serve -- ", swap=("npm test", "printenv JIRA_URL")).stdout.startswith("http://127.0.0.1")
    page.save("faults:", "faults.yaml")
    run("twinyard check faults.yaml")


@follows("mcp")
def test_mcp(page, twins):
    def over_http(said):
        answer = httpx.post(said.split()[-1], json=LIST, headers={"Accept": "application/json"})
        assert len(answer.json()["result"]["tools"]) == 40

    assert len(tools(page.run("twinyard mcp #", **OVER_STDIO))) == 40
    save("shop.yaml", "format: 1")
    reading = tools(page.run("twinyard mcp --seed", **OVER_STDIO))
    assert "stripe_list_customers" in reading and "stripe_create_refund" not in reading
    page.run("twinyard mcp --port", "--port 0", until="/mcp", meanwhile=over_http)
    assert len(tools(page.run("twinyard mcp --world", **OVER_STDIO))) == 40
    listed = page.run("twinyard mcp --list").stdout
    assert all(f"{name}:" in listed for name in ("github (15)", "stripe (9)", "slack (7)", "jira (9)"))
    server = page.data('{"mcpServers"')["mcpServers"]["twinyard"]
    served = tools(run(shlex.join([server["command"], *server["args"]]), **OVER_STDIO))
    assert {name.partition("_")[0] for name in served} == {"github", "jira"}


@follows("python")
def test_python(page, request):
    page.execute("import stripe")
    test = page.execute("import os")["test_the_bot_greets"]
    request.node.add_marker(getattr(pytest.mark, (mark := test.pytestmark[0]).name)(*mark.args, **mark.kwargs))
    test(request.getfixturevalue("twins"))
    assert "Willow Ceramics" in page.execute("from twinyard import Gym")["result"].text


@follows("stripe")
def test_stripes_seed(page):
    page.save("stripe:", "seed.yaml")
    assert "a seed, no mistakes" in run("twinyard check seed.yaml").stdout


@needs("git")
@follows("github-code")
def test_git(page):
    assert "+ github.branches acme/webapp@older" in page.run("twinyard exec").stderr
    page.run("twinyard serve")
    assert Path("webapp/README.md").exists()
    page.save("extends: acme", "rulesets.yaml")
    commit = "git clone -q https://github.com/acme/billing && cd billing && git commit -qm Try --allow-empty"
    page.run_inside("git push", "rulesets.yaml", after=commit, status=1)
    check("rulesets.yaml", page.text("forbid:"))


@needs_gh()
@follows("github-graphql")
def test_gh(page):
    assert "+ github.reviews acme/webapp#9" in page.run("twinyard exec").stderr
    page.save("extends: acme", "projects.yaml")
    assert "+ github.project_items" in page.run_inside("gh issue create", "projects.yaml").stderr
    assert len(page.run_inside("gh project item-list", "projects.yaml").stdout.splitlines()) == 1
    for _ in range(2):
        check("projects.yaml", page.text("expect:"))


@needs("curl")
@follows("stripe-billing")
def test_checkout(page, twins, monkeypatch):
    price = {"currency": "usd", "unit_amount": 900, "product_data][name": "A mug"}
    form = {f"line_items[0][price_data][{key}]": value for key, value in price.items()}
    form |= {"line_items[0][quantity]": 1, "mode": "payment", "success_url": "https://shop.example/thanks"}
    made = httpx.post(f"{twins.urls['stripe']}/v1/checkout/sessions", data=form, auth=(twins.env["STRIPE_API_KEY"], ""))
    monkeypatch.setenv("URL", made.json()["url"])
    assert page.run("curl").stdout.startswith("HTTP/1.1 303")


@follows("slack")
def test_slack(page):
    seed = {"people": [{"handle": "sam"}], "slack": {"app": {"socket_mode": True, "commands": ["/refund"]}}}
    with Twins(seed) as twins:
        page.execute("sam =", twins=twins, WebClient=WebClient)
        assert [(call["operation"], call["outcome"]) for call in twins.journal()] == [("person.runCommand", "done")]
