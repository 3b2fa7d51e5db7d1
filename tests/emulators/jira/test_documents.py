import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.emulators.jira.support import adf, paragraph, task
from tests.emulators.journal import after
from tests.oracle import needs_vendor
from tests.oracle.jira import document_problems
from tests.support import evidence
from twinyard.emulators.jira.domain import documents

MARKUP = """h2. Heading

Some *bold*, _slanted_ and {{fixed}} words for [~accountid:712020:abc]
and [a link|https://example.com/a_b_c].

* One
*# Nested
* Two

||Name||Count||
|Apples|3|

{code:python}x = a * b * c{code}

{quote}Said before{quote}

----"""

PIECES = [*"*_-+^~[]{}|\\#\n ", "a", "b c", "h1. ", "bq. ", "* ", "{code}", "{quote}", "{panel:title=x}", "{color:red}"]
markups = st.lists(st.sampled_from([*PIECES, "{color}", "{{", "}}", "http://x.y", "----"]), max_size=25).map("".join)


@evidence("report")
def test_one_comment_has_two_forms(jira, site):
    id = jira.add_comment("OPS-7", "h2. Heading\n*bold*").id
    heading = {"type": "heading", "attrs": {"level": 2}, "content": [{"type": "text", "text": "Heading"}]}
    assert site.get(f"issue/OPS-7/comment/{id}").json()["body"] == adf(heading, paragraph("bold", {"type": "strong"}))
    assert jira.comment("OPS-7", id).body == "h2. Heading\n*bold*"


@evidence("guess")
def test_markup_survives_the_trip_through_adf(jira, site):
    source = jira.create_issue(task(description=MARKUP)).key
    document = site.get(f"issue/{source}").json()["fields"]["description"]
    copy = site.post("issue", {"fields": task(description=document)}).json()["key"]
    assert site.get(f"issue/{copy}").json()["fields"]["description"] == document
    assert jira.issue(copy).fields.description == MARKUP


@evidence("recording")
@pytest.mark.parametrize(
    "text", ["2 * 3 * 4 - 1 - x", "a_b_c --dry-run C:\\x [WIP] {id}", "One\nline\n\nmore, é 😀 <b>"]
)
def test_plain_text_stays_as_it_was_sent(yard, jira, text):
    assert jira.add_comment("OPS-7", text).body == after(yard, "comments")["body"] == text


@evidence("guess")
def test_text_that_looks_like_markup_is_escaped_in_version_2():
    document = adf("not *bold*, no {{code}} and no [link|mailto:a]")
    assert documents.as_adf(documents.as_wiki(document)) == document


@evidence("guess")
@pytest.mark.parametrize(
    "source",
    [
        "[click|https://example.com/?k=sk_test_4242]",
        "{code:sk_test_4242}x{code}",
        "{panel:bgColor=sk_test_4242}x{panel}",
        adf(paragraph("click", {"type": "link", "attrs": {"href": "https://example.com/sk_test_4242"}})),
        adf({"type": "blockCard", "attrs": {"data": {"sk_test_4242": 1}}}),
        adf(paragraph("x") | {"attrs": {"localId": "sk_test_4242"}}),
    ],
)
def test_a_key_cannot_be_hidden_from_the_plain_text(source):
    assert "sk_test_4242" in documents.read(source, "comment").text


@evidence("report")
def test_version_3_takes_no_string(site):
    message = "Operation value must be an Atlassian Document (see the Atlassian Document Format)"
    assert site.post("issue", {"fields": task(description="Hello")}).json()["errors"] == {"description": message}


@evidence("spec")
@pytest.mark.parametrize(
    "block",
    [
        {"type": "text", "text": "outside a paragraph"},
        {"type": "nonsense"},
        {"type": ["paragraph"]},
        {"type": "bulletList", "content": []},
        {"type": "heading", "attrs": {"level": 7}},
        {"type": "paragraph", "content": "words"},
        paragraph(""),
        paragraph("x", {"type": "link"}),
        None,
    ],
)
def test_an_invalid_document_is_refused(site, block):
    answer = site.post("issue/OPS-7/comment", {"body": adf(block)})
    assert (answer.status_code, answer.json()["errorMessages"]) == (400, ["INVALID_INPUT"])


@evidence("report")
def test_a_document_has_a_greatest_length(site):
    assert "32,767" in site.post("issue/OPS-7/comment", {"body": adf("x" * 32_768)}).json()["errors"]["comment"]


@evidence("guess")
def test_rendered_html_holds_no_markup_of_the_writers():
    html = documents.as_html(adf(paragraph("<script>", {"type": "link", "attrs": {"href": "javascript:alert(1)"}})))
    assert html == "<p>&lt;script&gt;</p>"


@needs_vendor
@evidence("spec")
@settings(max_examples=300)
@given(markups)
def test_any_markup_becomes_a_valid_document(markup):
    document = documents.as_adf(markup)
    assert document_problems(document) == []
    documents.adf.check(document, "comment")
