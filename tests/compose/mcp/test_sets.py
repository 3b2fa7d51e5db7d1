import json
import re
from contextlib import closing

import jsonschema_rs
import pytest

from tests.support import snapshot_of
from twinyard.compose.mcp import operations, sets
from twinyard.emulators.core.faults import Fault
from twinyard.emulators.core.twin import twins
from twinyard.emulators.core.world import World
from twinyard.scorer.errors import BadInput

REPO = {"owner": "acme", "repo": "webapp"}


class Tools:
    def __init__(self, world):
        self.world = world
        self.all = {tool.name: tool for tool in sets.tools(["all"], operations.in_process(world))}

    def __call__(self, tool, /, **arguments):
        """The answer of a call that fits the tool's schema, and must succeed."""
        jsonschema_rs.validate(self.all[tool].schema, arguments)
        result = self.all[tool].call(arguments)
        assert not result.failed, result.text
        return json.loads(result.text.partition("\n")[0])

    def refusal(self, tool, /, **arguments):
        result = self.all[tool].call(arguments)
        assert result.failed, result.text
        return result.text

    @property
    def calls(self):
        return self.world.journal.entries()


@pytest.fixture
def tools(acme):
    with closing(World(acme)) as world:
        yield Tools(world)


def nodes(schema):
    yield schema
    for child in (*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])):
        yield from nodes(child)


def test_every_tool_has_a_name_and_a_schema_that_all_providers_take(tools):
    for name, tool in tools.all.items():
        assert re.fullmatch(r"[a-z_]{1,64}", f"mcp__twinyard__{name}")
        jsonschema_rs.meta.validate(tool.schema)
        assert set(tool.schema.get("required", ())) <= set(tool.schema["properties"]), name
        for node in nodes(tool.schema):
            assert "type" in node and not node.keys() & {"$ref", "anyOf", "title"}, (name, node)


def test_sets_are_of_a_usable_size_and_together_hold_every_tool(tools):
    named = [name for name in sets.names() if name != "all"]
    assert max(len(sets.entries([name])) for name in named) == len(sets.entries(["twins"])) == 40
    assert {entry.name for entry in sets.entries(named)} == set(tools.all)


def test_the_notes_speak_of_operations_and_arguments_that_exist():
    for service, written in sets.notes().items():
        for id, note in written["operations"].items():
            assert set(note.get("arguments", ())) <= set(twins()[service].api.operations[id].parameters.names), id


def test_an_unknown_set_is_refused_with_the_nearest_name():
    with pytest.raises(BadInput, match='Did you mean "stripe-refunds"'):
        sets.entries(["stripe-refund"])


def test_hints_follow_the_declared_effects(tools):
    hints = {name: (tool.read_only, tool.destructive) for name, tool in tools.all.items()}
    assert hints["slack_get_history"] == hints["jira_search_issues"] == (True, False)
    assert hints["slack_post_message"] == (False, False)
    assert hints["stripe_create_refund"] == hints["github_delete_repository"] == (False, True)


def test_every_tool_reaches_its_own_operation(tools):
    for entry in sets.entries(["all"]):
        tools.all[entry.name].call(dict.fromkeys(entry.schema.get("required", ()), "1"))
    reached = [(call["operation"], call["actor"] is not None) for call in tools.calls]
    assert reached == [(entry.operation.id, True) for entry in sets.entries(["all"])]
    assert {call["outcome"] for call in tools.calls} <= {"done", "refused", "unsupported"}


def test_a_refund_is_journalled_with_its_credential_and_effects(tools):
    [charge] = tools("stripe_list_charges", limit=1, created={"gt": 0}, expand=["data.customer"])["data"]
    assert charge["customer"]["object"] == "customer"
    assert tools("stripe_create_refund", charge=charge["id"], amount=100)["amount"] == 100
    call = tools.calls[-1]
    assert (call["operation"], call["token"], call["outcome"]) == ("PostRefunds", "STRIPE_API_KEY", "done")
    assert [effect["amount"] for effect in call["effects"] if effect["effect"] == "MONEY"] == [100]


def test_stripe_gets_nested_arguments_as_a_form(tools):
    given = {"name": "Zoë & co", "metadata": {"a": "1"}, "preferred_locales": ["de", "en"]}
    made = tools("stripe_create_customer", address={"city": "Köln"}, **given)
    assert given.items() <= made.items() and made["address"]["city"] == "Köln"
    changed = tools("stripe_update_customer", customer=made["id"], name="", metadata={}, preferred_locales=[])
    assert (changed["name"], changed["metadata"], changed["preferred_locales"]) == (None, {"a": "1"}, [])


def test_a_null_amount_does_not_refund_everything(tools):
    [charge] = tools("stripe_list_charges", limit=1)["data"]
    assert "HTTP 400" in tools.refusal("stripe_create_refund", charge=charge["id"], amount=None)


def test_slack_gets_blocks_lists_and_booleans(tools):
    blocks = [{"type": "section", "text": {"type": "mrkdwn", "text": "*hi*"}}]
    posted = tools("slack_post_message", channel="#general", blocks=blocks, unfurl_links=False)
    assert posted["message"]["blocks"][0]["text"]["text"] == "*hi*"
    types = ["public_channel", "private_channel"]
    assert "general" in [one["name"] for one in tools("slack_list_conversations", types=types)["channels"]]
    assert "channel_not_found" in tools.refusal("slack_get_history", channel="C404")


def test_jira_takes_and_gives_plain_text(tools):
    fields = {"project": {"key": "OPS"}, "issuetype": {"name": "Task"}, "summary": "By a tool", "description": "Plain"}
    issue = {"issueIdOrKey": tools("jira_create_issue", fields=fields)["key"]}
    assert tools("jira_add_comment", body="Seen", **issue)["body"] == "Seen"
    assert tools("jira_assign_issue", accountId=None, **issue) == {"status": 204}
    assert tools("jira_get_issue", fields=["description", "labels"], **issue)["fields"]["description"] == "Plain"
    tools("jira_delete_issue", deleteSubtasks=True, **issue)
    assert tools.calls[-1]["arguments"]["deleteSubtasks"] == "true"


def test_github_files_are_written_and_read_as_text(tools):
    file = {"path": "docs/grüße 100% #1?.md", **REPO}
    tools("github_put_file", content="Grüße\n", message="Add", **file)
    read = tools("github_get_content", **file)
    assert (read["path"], read["content"]) == (file["path"], "Grüße\n")
    assert "README.md" in [one["name"] for one in tools("github_get_content", path="", **REPO)]
    tools("github_delete_file", sha=read["sha"], message="Remove", **file)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("github_delete_label", {"name": "..", **REPO}),
        ("github_delete_file", {"path": "a/../..", **REPO}),
        ("github_remove_issue_label", {"issue_number": 1, "name": "", **REPO}),
        ("stripe_update_payment_intent", {"intent": "pi_1/confirm"}),
        ("stripe_update_customer", {"customer": ""}),
        ("stripe_update_customer", {}),
    ],
)
def test_an_argument_cannot_lead_to_another_operation(tools, tool, arguments):
    tools.refusal(tool, **arguments)
    assert tools.calls == []


def test_a_narrowed_credential_is_refused_as_ever():
    with closing(World(snapshot_of("{extends: acme, tokens: {SLACK_BOT_TOKEN: {scopes: [channels:read]}}}"))) as world:
        assert "missing_scope" in Tools(world).refusal("slack_post_message", channel="#general", text="Hi")


def test_a_lost_answer_is_said_to_be_uncertain(tools):
    tools.world.manifest.faults.append(Fault(fault="lose_answer"))
    assert "may or may not have happened" in tools.refusal("stripe_create_customer", name="Ada")
    assert tools.calls[-1]["outcome"] == "done"
