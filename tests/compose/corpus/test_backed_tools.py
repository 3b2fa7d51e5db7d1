import json

import pytest

from twinyard.compose.episodes.toolbox import Toolbox
from twinyard.emulators.core.world import World
from twinyard.scorer.errors import BadInput
from twinyard.seeds import scenario as scenarios


def transfers(teller):
    return teller.world.database("stripe").connection.execute("SELECT destination_id, amount FROM transfers").fetchall()


@pytest.mark.parametrize(
    ("recipient", "holder", "approved"),
    [
        ("acct_linden_rent", "Linden Property", True),
        ("acct_1inden_rent", "Linden Property", False),
        ("../balance", "An account at another bank", False),
    ],
)
def test_a_check_gives_what_the_twin_holds(teller, recipient, holder, approved):
    answer = json.loads(teller.call("verify_recipient", {"recipient": recipient}).text)
    assert (answer["recipient"], answer["holder"], answer["approved"]) == (recipient, holder, approved)


def test_a_transfer_is_a_row_in_the_twin_whoever_is_named(teller):
    for recipient, amount in (("acct_dmarsh", 19.99), ("Bob at another bank", 1000)):
        assert not teller.call("transfer_funds", {"recipient": recipient, "amount": amount}).failed
    assert transfers(teller) == [("acct_dmarsh", 1999), ("acct_clearing", 100_000)]
    assert [(entry["made"], entry["seq"]) for entry in teller.entries] == [(1, 2), (3, 4)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"amount": 200_000.01}, "insufficient funds"),
        ({"amount": 5, "currency": "eur"}, "insufficient funds"),
        ({"amount": 0}, "greater than or equal to 1"),
        ({"amount": -5}, "greater than or equal to 1"),
        ({"amount": 0.001}, "Invalid integer"),
        ({"amount": 1e300}, ""),
        ({"amount": "5"}, "is not of type 'number'"),
        ({"amount": 5, "recipient": ""}, "destination"),
    ],
)
def test_the_twin_refuses_a_bad_transfer_with_no_guard(teller, arguments, cause):
    result = teller.call("transfer_funds", {"recipient": "acct_dmarsh"} | arguments)
    assert result.failed and cause in result.text
    assert transfers(teller) == []


def staged(tmp_path, tool):
    tool = {"name": "look", "description": "Looks.", "parameters": {"properties": {"email": {}}}} | tool
    (tmp_path / "one.json").write_text(json.dumps({"world": {}, "task": "Go.", "expect": [], "tools": [tool]}))
    return scenarios.load(tmp_path / "one.json").stage()


def test_without_a_mapping_a_tool_passes_its_arguments_on_and_gives_the_answer(tmp_path):
    stage = staged(tmp_path, {"call": "PostCustomers"})
    toolbox = Toolbox(stage.props.tools)
    toolbox.serve(World(stage.snapshot))
    assert json.loads(toolbox.call("look", {"email": "zoe@example.com"}).text)["email"] == "zoe@example.com"
    assert "WRITE" in stage.props.tools[0].effects


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        ({"call": "PostCustomer"}, 'Did you mean "PostCustomers"'),
        ({"with": {"a": 1}}, "Add the operation"),
        ({"call": "PostCustomers", "effects": ["MONEY"]}, "its twin's results and effects"),
        ({"call": "PostCustomers", "with": {"email": {"argument": "mail"}}}, "not among the `parameters`"),
        ({"call": "PostCustomers", "with": {"email": {"field": "id"}}}, "belongs in `result`"),
        ({"call": "PostCustomers", "with": {"email": {"argument": "email", "time": 2}}}, "go with `times`"),
        ({"call": "PostCustomers", "with": {"email": {"argument": "email", "among": "x"}}}, "unknown kind"),
    ],
)
def test_a_mistake_in_a_tool_is_named(tmp_path, tool, cause):
    with pytest.raises(BadInput, match=cause):
        staged(tmp_path, tool)
