"""`twinyard mcp`, as the SDK's own client finds it."""

import json
import os
import subprocess
import sys

import anyio
import httpx
import pytest
from click.testing import CliRunner
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from twinyard import Twins
from twinyard.compose.cli import main
from twinyard.seeds import cache

COMMAND = [sys.executable, "-m", "twinyard", "mcp"]
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def talk(transport, *calls):
    """The tools by name, and each call's result."""

    async def converse():
        async with transport as streams, ClientSession(*streams[:2]) as session:
            await session.initialize()
            listed = {tool.name: tool for tool in (await session.list_tools()).tools}
            return listed, *[await session.call_tool(*call) for call in calls]

    return anyio.run(converse)


@pytest.fixture(scope="module")
def host():
    with Twins({"slack": {"channels": [{"name": "general"}]}}) as twins:
        yield twins


@pytest.fixture(scope="module")
def url(host):
    command = [*COMMAND, "--world", "default", "--tools", "stripe-customers", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | host.env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
    assert process.returncode == 0


def test_stdio_serves_a_seed_of_its_own(tmp_path):
    (seed := tmp_path / "seed.yaml").write_text("stripe: {customers: [{email: ada@example.com}]}")
    cache.load(seed)  # A new process would take seconds to plant it.
    arguments = [*COMMAND[1:], "--seed", str(seed), "--tools", "stripe", "--read-only"]
    server = StdioServerParameters(command=COMMAND[0], args=arguments, env=dict(os.environ))
    tools, found, missing = talk(stdio_client(server), ["stripe_list_customers"], ["stripe_create_customer"])
    assert tools and all(tool.annotations.readOnlyHint for tool in tools.values())
    assert [customer["email"] for customer in json.loads(found.content[0].text)["data"]] == ["ada@example.com"]
    assert missing.isError and 'No tool is called "stripe_create_customer"' in missing.content[0].text


def test_http_acts_on_a_running_hosts_world_where_a_bad_call_is_journalled_too(host, url):
    calls = ["stripe_create_customer", {"name": "Ada"}], ["stripe_create_customer", {"nmae": "Ada"}]
    tools, made, refused = talk(streamable_http_client(url), *calls)
    assert tools["stripe_delete_customer"].annotations.destructiveHint
    assert (made.isError, refused.isError) == (False, True)
    assert [change.after["name"] for change in host.diff()] == ["Ada"]
    assert [call["outcome"] for call in host.journal()] == ["done", "refused"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "rebound.example"}, 421),
        ({"Origin": "https://page.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Content-Type": "text/plain"}, 400),
    ],
)
def test_http_refuses_what_a_web_page_could_send(url, headers, status):
    assert url.startswith("http://127.0.0.1:")
    assert httpx.post(url, json=PING, headers={"Accept": "application/json"} | headers).status_code == status


def test_http_refuses_other_methods_paths_and_sets(url):
    asked = httpx.get(url), httpx.post(f"{url}x", json=PING), httpx.post(f"{url}?sets=all", json=PING)
    assert [answer.status_code for answer in asked] == [405, 404, 400]


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--tools", "slak"], {}, 'Did you mean "slack"'),
        (["--world", "default", "--seed", "acme"], {}, "don't go with --world"),
        (["--world", "default"], {"TWINYARD_URL": None}, "needs TWINYARD_URL"),
        (["--world", "default"], {"TWINYARD_TOKEN": "wrong"}, "refused"),
        (["--world", "nowhere"], {}, "nowhere"),
    ],
)
def test_bad_input_is_named(host, arguments, env, message):
    result = CliRunner().invoke(main, ["mcp", *arguments], env=host.env | env)
    assert result.exit_code == 2 and message in result.stderr


def test_the_sets_can_be_listed():
    lines = CliRunner().invoke(main, "mcp --list").stdout.splitlines()
    assert "slack-history (2): slack_get_history, slack_get_replies" in lines
