import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.emulators.stripe.support import refusal
from tests.support import START, evidence
from twinyard.emulators.stripe.domain.search import Field, compile_query
from twinyard.emulators.stripe.errors import InvalidRequest
from twinyard.emulators.stripe.models import Customer

pytestmark = evidence("spec")

SEED = """
stripe:
  customers:
    - {id: a, name: Ada Marie King, email: Ada@example.com, at: -3d, metadata: {plan: Pro, 'o"dd.$': x}}
    - {id: b, name: Émile O'Neil, email: emile@example.org, at: -2d, metadata: {plan: free}}
    - {id: c, name: 100% Cotton, at: -1d}
    - {id: d, name: Ada Gone, deleted: true}
  payments:
    - {charge: x, amount: 500, card: amex, refunds: [{}]}
    - {charge: y, amount: 1500, refunds: [{amount: 1}]}
    - {charge: z, amount: 2500, status: failed}
"""


def found(service, query):
    return "".join(sorted(one.id for one in service.search({"query": query}).data))


def test_customers_are_found_by_words_substrings_and_metadata(yard, stripe):
    yard.seed(SEED)
    cases = {
        "email:'ada@EXAMPLE.com'": "a",
        'email:"example.com"': "",
        'email~"example"': "ab",
        'name:"marie king"': "a",
        'name:"ada king"': "",
        r"name~'ÉMILE o\'n'": "b",
        'name~"0% c"': "c",
        'name~"%%%"': "",
        "email:null": "c",
        '-email~".org"': "ac",
        'metadata["plan"]:"pro"': "a",
        r"""metadata["o\"dd.$"]:'x'""": "a",
        "-metadata['plan']:null": "ab",
        'name~"ada" OR metadata["plan"]:"free"': "ab",
        f'email~"example" AND created>{int(START.timestamp()) - 3 * 86400}': "b",
        'email~"example" name~"king"': "a",
    }
    assert {query: found(stripe.customers, query) for query in cases} == cases


def test_payments_are_found_by_amount_state_and_card(yard, stripe):
    yard.seed(SEED)
    card = stripe.charges.retrieve("x").payment_method_details.card
    cases = {
        "amount>=1500": "yz",
        "amount:500": "x",
        "refunded:'true'": "x",
        "refunded:'false'": "y",
        "refunded:null": "z",
        "disputed:'false' -status:'failed'": "xy",
        "payment_method_details.card.last4:8431": "x",
        f"payment_method_details.card.fingerprint:'{card.fingerprint}'": "x",
    }
    assert {query: found(stripe.charges, query) for query in cases} == cases
    assert [one.amount for one in stripe.payment_intents.search({"query": "amount<1000 currency:'USD'"})] == [500]


def test_results_come_in_pages_with_a_count_on_request(yard, stripe):
    yard.seed(SEED)
    first = stripe.customers.search({"query": "created>0", "limit": 2, "expand": ["total_count"]})
    assert (first.total_count, first.has_more) == (3, True)
    assert [one.id for one in first.auto_paging_iter()] == ["c", "b", "a"]
    assert refusal(400, stripe.customers.search, {"query": "created>0", "page": "é"}).param == "page"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("ada", "unable to parse"),
        ("name:ada", "quotation marks"),
        ("balance>1", "`balance` is an unsupported search field"),
        ("name~'ad'", "at least 3"),
        ("created~'123'", "`~` is not supported"),
        ("created>1 AND created>2 OR created>3", "cannot combine"),
        (" ".join(["created>1"] * 11), "at most 10"),
    ],
)
def test_a_bad_query_is_told_why(stripe, query, words):
    assert words in refusal(400, stripe.customers.search, {"query": query}).message


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*"-:~<>=[]'\"\\ é9", "name", "created", "metadata", "null", " OR ", "'abc'"])))
def test_any_text_is_compiled_or_refused(parts):
    fields = {"name": Field("string", Customer.name), "created": Field("time", Customer.created)}
    try:
        assert "abc" not in str(compile_query("".join(parts), fields, Customer.meta))
    except InvalidRequest as refused:
        assert refused.error["param"] == "query"
