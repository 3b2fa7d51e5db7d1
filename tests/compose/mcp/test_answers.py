import json

import httpx
from hypothesis import given
from hypothesis import strategies as st

from twinyard.compose.mcp import answers

API = "https://api.github.com"
TEXTS = st.builds(lambda text, n: text * n, st.text('a"é', max_size=3), st.integers(0, 400))


def shown(body, limit=1000, **response):
    return answers.result(httpx.Response(200, json=body, **response), API, limit).text.split("\n")


def test_links_back_to_the_api_are_left_out_and_other_addresses_stay():
    kept = {"html_url": "https://github.com/a", "config": {"url": "https://evil.example"}, "body": f"{API}/x"}
    [text] = shown({"labels_url": f"{API}/labels", "node_id": "N", "metadata": {"self": "mine"}, **kept})
    assert json.loads(text) == kept | {"metadata": {"self": "mine"}}


def test_a_long_list_keeps_its_first_items_whole_and_says_so():
    items = [{"id": n, "text": "x" * 80} for n in range(100)]
    text, note = shown({"data": items, "has_more": False})
    assert json.loads(text) == {"data": items[:9], "has_more": False}
    assert note == "[Only the first 9 of 100 items in data fit. Ask for smaller pages.]"


def test_a_long_text_is_cut_and_what_follows_it_stays():
    text, note = shown({"content": "line\n" * 1000, "sha": "abc"})
    assert 900 < len(text) <= 1000 and json.loads(text)["sha"] == "abc"
    assert "characters of content" in note


def test_a_further_page_is_told_of():
    assert shown([], headers={"Link": f'<{API}/x?page=2>; rel="next"'}) == ["[]", "[There are more on the next page.]"]


@given(
    st.recursive(
        st.none() | st.integers(0, 9) | TEXTS,
        lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.text("abc", max_size=3), inner, max_size=8),
    )
)
def test_no_answer_passes_the_limit(body):
    assert len(shown([body], limit=500)[0]) <= 500
