import pytest
from slack_sdk.errors import SlackApiError


def refusal(method, **arguments):
    with pytest.raises(SlackApiError) as refused:
        method(**arguments)
    assert refused.value.response.status_code == 200
    return refused.value.response.data


def error(method, **arguments):
    return refusal(method, **arguments)["error"]


def changes(yard):
    """What the last call changed."""
    return {(change["change"], change["kind"].removeprefix("slack.")) for change in yard.calls[-1]["changes"]}


def names(answer):
    return {channel["name"] for channel in answer["channels"]}


def texts(answer):
    return [message["text"] for message in answer["messages"]]
