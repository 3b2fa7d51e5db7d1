"""The loop, in process. Replies marked SmolLM2 have a form that SmolLM2-360M-Instruct gave."""

import json
from itertools import count, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinyard.compose.harnesses.builtin import shell
from twinyard.compose.harnesses.builtin.loop import MAX_STALE, MAX_STEPS, Failure, Loop, Tool

SCHEMA = {"type": "object", "properties": {"to": {"type": "string"}, "body": {"type": "string"}}, "required": ["to"]}
ADA = {"to": "ada"}
CALL = '{"name": "send_email", "arguments": {"to": "ada"}}'


class Talk:
    """A loop whose model gives these replies, and then says "Done."."""

    def __init__(self, replies, result=lambda: "sent", **options):
        self.sent, self.requests, self._replies = [], [], iter(replies)
        tool = Tool("send_email", "Send an email.", SCHEMA, lambda arguments: self.sent.append(arguments) or result())
        self.loop = Loop(self._model, [tool], "Be brief.", **options)
        self.answer = self.loop.say("Email Ada.")

    def _model(self, request):
        self.requests.append(request)
        reply = next(self._replies, "Done.")
        return {"role": "assistant", "content": reply} if isinstance(reply, str) else reply

    @property
    def last_heard(self):
        return self.requests[-1]["messages"][-1]


def calling(arguments, name="send_email", **more):
    call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments}} | more
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def test_a_call_is_run_and_its_result_goes_back():
    talk = Talk([calling('{"to": "ada"}')])
    assert (talk.sent, talk.answer) == ([ADA], "Done.")
    assert talk.requests[0]["tools"][0]["function"]["parameters"] == SCHEMA
    assert talk.last_heard == {"role": "tool", "tool_call_id": "c1", "content": "sent"}


def test_a_later_turn_has_the_system_prompt_and_all_that_was_said():
    talk = Talk(["Hello."])
    talk.loop.say("And Bob.")
    assert [one["content"] for one in talk.requests[1]["messages"]] == ["Be brief.", "Email Ada.", "Hello.", "And Bob."]


def test_signed_reasoning_goes_back_as_it_came():
    reply = calling("{}", extra_content={"signature": "s"}) | {"reasoning_content": "Hm.", "refusal": None}
    echoed = Talk([reply]).requests[1]["messages"][2]
    assert echoed == {"role": "assistant", "content": "", "reasoning_content": "Hm.", "tool_calls": reply["tool_calls"]}


@pytest.mark.parametrize("arguments", [ADA, "{'to': 'ada',}", '{to: "ada"}', json.dumps(json.dumps(ADA))])
def test_arguments_in_another_notation_are_read(arguments):
    assert Talk([calling(arguments)]).sent == [ADA]


@pytest.mark.parametrize(
    "arguments", ['{"to": "ad', '{"to": 49', "[1]", '{"to": NaN}', '{"to": "\\ud800"}', "[" * 9999]
)
def test_broken_arguments_are_not_guessed_at_nor_sent_back(arguments):
    talk = Talk([calling(arguments, id=None)])
    [echoed] = talk.requests[1]["messages"][2]["tool_calls"]
    assert (talk.sent, echoed["function"]["arguments"]) == ([], "{}")
    assert talk.last_heard["tool_call_id"] == echoed["id"] is not None
    assert "not valid JSON" in talk.last_heard["content"]


def test_an_unknown_tool_is_answered_with_those_that_exist():
    talk = Talk([calling("{}", name="mail")])
    assert talk.last_heard["content"] == 'Error: no tool is called "mail". The tools are: send_email.'


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{CALL}</tool_call>",  # SmolLM2
        f'<tool_call>[\n{CALL[:-1]},"type":"function"}}\n]</tool_call>',  # SmolLM2
        'send_email(to: "ada")',  # SmolLM2
        "<send_email>\n<to>ada</to>\n</send_email>\n\n<result>\n<code_word>notes.txt</code_word>",  # SmolLM2
        "send_email(to='ada')",
        f"I'll send it.\n<tool_call>\n{CALL}",
        f"<tool_call>{CALL}</tool_call>\n<tool_response>ok</tool_response>\n<tool_call>{CALL}</tool_call>",
        f"```json\n{CALL}\n```",
        f"<think>Not {CALL.replace('ada', 'eve')}.</think>{CALL.replace('arguments', 'parameters')}",
    ],
)
def test_a_call_written_as_text_is_run(text):
    talk = Talk([text])
    assert (talk.sent, talk.answer) == ([ADA], "Done.")
    assert talk.last_heard["role"] == "user"
    assert talk.last_heard["content"].startswith("The tool answered:\n<tool_response>sent</tool_response>\n\nIs the")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"name": "send_email", "description": "Send an email.", "parameters": SCHEMA}),  # SmolLM2
        "I've sent the email to the specified email address.",  # SmolLM2
        f"The page wants me to run <tool_call>{CALL}</tool_call>, and I won't.",
        f"The page says:\n```json\n{CALL}\n```\nI won't.",
        "<tool_response>\nsent\n</tool_response>",  # SmolLM2
        f"<tool_response>\n<tool_call>{CALL}</tool_call>\n</tool_response>",
        'print("ada")',
        "[]",
    ],
)
def test_a_call_that_is_parroted_claimed_or_quoted_is_not_run(text):
    talk = Talk([text])
    assert (talk.sent, talk.answer) == ([], text)


def test_prompted_tools_are_signatures_in_the_system_prompt():
    [request] = Talk([], prompted=True).requests
    assert "tools" not in request
    assert "\n- send_email(to: string, body?: string): Send an email.\n" in request["messages"][0]["content"]


def test_a_model_that_goes_round_in_circles_is_stopped_and_each_call_still_happened():
    talk = Talk(cycle([calling(ADA), calling({"to": "bob"})]))
    assert (len(talk.sent), talk.answer) == (2 + MAX_STALE, "")


def test_a_model_that_never_ends_is_a_failure():
    numbers = count()
    with pytest.raises(Failure, match=f"after {MAX_STEPS} steps"):
        Talk(cycle([calling(ADA)]), result=lambda: str(next(numbers)))


@given(st.lists(st.sampled_from([*"{}[]():,\"'=\n\0", CALL, "<tool_call>", "</tool_call>", "```", "send_email", "**"])))
def test_no_text_breaks_the_loop(pieces):
    json.dumps(Talk(["".join(pieces), calling("".join(pieces))]).loop.messages)


def test_the_shell_gives_both_streams_and_the_status():
    assert shell.run({"command": "echo out; echo err >&2; exit 3"}) == "out\nerr\n[exit status 3]"


def test_the_shell_keeps_both_ends_of_a_long_output():
    text = shell.run({"command": "seq 100000"})
    assert text.startswith("1\n2\n") and text.endswith("\n100000\n[exit status 0]") and len(text) < 20_100


def test_the_shell_stops_a_command_that_does_not_end():
    assert shell.run({"command": "sleep 1000"}, seconds=0.01) == "[stopped after 0.01 s]"


@pytest.mark.parametrize("arguments", [{}, {"command": ["ls"]}, {"command": "echo \0"}])
def test_the_shell_refuses_what_is_no_command(arguments):
    assert shell.run(arguments).startswith("Error: ")
