import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.emulators.journal import written
from tests.emulators.slack.support import error, refusal
from tests.support import evidence
from twinyard.emulators.slack.domain import markup, rich_text


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **more):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


BUTTON = {"type": "button", "text": plain("Go"), "action_id": "go"}


@evidence("spec")
@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ("a & b < c > d &amp; <b>", "a &amp; b &lt; c &gt; d &amp; &lt;b&gt;"),
        ("See https://example.com/?a=1&b=2.", "See <https://example.com/?a=1&amp;b=2>."),
        ("(https://example.com/a_(b))", "(<https://example.com/a_(b)>)"),
        ("<https://example.com|Q&A> <@U1> <#C1> <!here>", "<https://example.com|Q&amp;A> <@U1> <#C1> <!here>"),
        ("Ask buyer@example.com", "Ask <mailto:buyer@example.com|buyer@example.com>"),
        ("example.com, not app.py", "<http://example.com|example.com>, not app.py"),
        ("@maya in #general", "@maya in #general"),
    ],
)
def test_text_is_escaped_and_linked(bot, general, sent, stored):
    assert bot.chat_postMessage(channel=general, text=sent)["message"]["text"] == stored


@evidence("spec")
def test_names_are_linked_when_asked_for_and_visible(yard, bot, general):
    def stored(text, **options):
        return bot.chat_postMessage(channel=general, text=text, **options)["message"]["text"]

    linked = f"<@{yard.ref('maya', 'slack')}> <!here> <#{general}|general> #leadership @nobody"
    assert stored("@maya @here #general #leadership @nobody", link_names=True) == linked
    assert stored("<!here>", parse="full") == "&lt;!here&gt;"
    assert stored("https://example.com", parse="none") == "https://example.com"


@evidence("recording")
def test_text_alone_gets_a_rich_text_block(bot, general):
    [block] = bot.chat_postMessage(channel=general, text="*Hi <@U1>* :wave: a_b_c\n> said\n```*x*```")["message"][
        "blocks"
    ]
    assert [(part["type"], part["elements"]) for part in block["elements"]] == [
        (
            "rich_text_section",
            [
                {"type": "text", "text": "Hi ", "style": {"bold": True}},
                {"type": "user", "user_id": "U1", "style": {"bold": True}},
                {"type": "text", "text": " "},
                {"type": "emoji", "name": "wave"},
                {"type": "text", "text": " a_b_c\n"},
            ],
        ),
        ("rich_text_quote", [{"type": "text", "text": "said"}]),
        ("rich_text_preformatted", [{"type": "text", "text": "*x*"}]),
    ]


@evidence("guess")
@given(st.lists(st.sampled_from([*"<>&|*_~`:@# \n", "```", "word", "https://a.example/", "a@b.org"])).map("".join))
def test_any_text_survives_rewriting_and_splitting(text):
    stored = markup.rewrite(text)
    assert markup.rewrite(stored) == stored
    assert markup.plain(markup.rewrite(text, controls=False)) == text
    assert "".join(markup.split(stored, 10)) == stored
    assert all(part["elements"] for part in rich_text.block(stored, mrkdwn=True)["elements"])


@evidence("recording")
def test_blocks_and_attachments_are_completed(http, general):
    blocks, attachments = [section("Q&A", accessory=BUTTON)], [{"color": "#eb4034", "text": "Note"}]
    form = {"channel": general, "blocks": json.dumps(blocks), "attachments": json.dumps(attachments)}
    message = http.post("chat.postMessage", data=form).json()["message"]
    [block] = message["blocks"]
    assert block["text"] == {"type": "mrkdwn", "text": "Q&amp;A", "verbatim": False}
    assert block["block_id"]
    assert block["accessory"]["text"]["emoji"]
    assert message["attachments"] == [{"id": 1, "color": "eb4034", "text": "Note", "fallback": "Note"}]


@evidence("guess")
def test_checks_see_all_the_text_that_a_reader_does(yard, bot, general):
    runs = [{"type": "text", "text": "49"}, {"type": "text", "text": ".00", "style": {"bold": True}}]
    blocks = [
        section("R&D at https://example.com"),
        {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": runs}]},
        {"type": "actions", "elements": [BUTTON | {"value": "hidden"}]},
    ]
    fields = [{"title": "Amount", "value": 49, "type": "decoy"}]
    attachments = [{"fields": fields, "blocks": [section("Deep")]}, {"type": "user", "fallback": "Last"}]
    bot.chat_postMessage(channel=general, text="R&D at https://example.com", blocks=blocks, attachments=attachments)
    seen = written(yard, "messages")["after"]["text"]
    assert seen.splitlines() == ["R&D at https://example.com", "49.00", "Go", "Amount", "49", "Deep", "Last"]


@evidence("report")
@pytest.mark.parametrize(
    ("blocks", "complaint"),
    [
        ([section("x" * 3001)], "must be less than 3001 characters [json-pointer:/blocks/0/text/text]"),
        ([section("")], "must be more than 0 characters [json-pointer:/blocks/0/text/text]"),
        ([{"type": "divider"}] * 51, "no more than 50 items allowed [json-pointer:/blocks]"),
        ([section("x", fields=[plain("x")] * 11)], "no more than 10 items allowed [json-pointer:/blocks/0/fields]"),
        ([{"type": "header"}], "missing required field: text [json-pointer:/blocks/0]"),
        ([section("x") | {"type": "header"}], "must be a valid enum value [json-pointer:/blocks/0/text/type]"),
        ([{"type": "section", "text": "x"}], "must provide an object [json-pointer:/blocks/0/text]"),
        ([{"type": "section"}], "must define either `text` or `fields` [json-pointer:/blocks/0]"),
        ([section("x", colour="red")], "invalid additional property: colour [json-pointer:/blocks/0]"),
        ([{"type": "banner"}], "unsupported type: banner [json-pointer:/blocks/0]"),
        (
            [{"type": "actions", "elements": [BUTTON, BUTTON]}],
            '`action_id` "go" already exists [json-pointer:/blocks/0/elements]',
        ),
    ],
)
def test_blocks_have_limits(bot, general, blocks, complaint):
    refused = refusal(bot.chat_postMessage, channel=general, text="Hi", blocks=blocks)
    assert refused["error"] == "invalid_blocks"
    assert complaint in refused["errors"]
    assert f"[ERROR] {complaint}" in refused["response_metadata"]["messages"]


@evidence("spec")
def test_content_of_the_wrong_form_is_refused(bot, general):
    def post(**content):
        return bot.api_call("chat.postMessage", json={"channel": general, **content})

    assert error(post, blocks="[") == "invalid_blocks_format"
    assert error(post, attachments=[{"text": "x"}] * 101) == "too_many_attachments"
    assert error(post, text="x", markdown_text="y") == "markdown_text_conflict"
    assert post(markdown_text="**y**")["message"]["blocks"][0]["text"] == "**y**"
