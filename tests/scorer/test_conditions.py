import pytest

from twinyard.scorer import conditions, patterns
from twinyard.scorer.catalogue import Field
from twinyard.scorer.documents import parse
from twinyard.scorer.errors import BadInput
from twinyard.scorer.where import Reader

FIELDS = {
    "title": Field("text"),
    "version": Field("text"),
    "answer": Field("text"),
    "assignee": Field("text"),
    "amount": Field("integer"),
    "open": Field("boolean"),
    "created": Field("time"),
    "labels": Field("text", many=True),
    "watchers": Field("text", many=True),
    "metadata": Field("json"),
    "blocks": Field("json"),
}
OBJECT = {
    "title": "Café refund of $49.00",
    "version": "1.10",
    "answer": "no",
    "assignee": None,
    "amount": 4900,
    "open": False,
    "created": "2026-03-01T09:30:00Z",
    "labels": ["bug", "needs review"],
    "watchers": [],
    "metadata": {"order": "0042", "seats": 3, "gift": True, "plan": {"name": "gold"}},
    "blocks": [{"type": "section", "text": {"text": "Shipped today"}}, {"type": "divider"}],
}
REFS = {"order": {"": 4900, "price": "$49.00", "labels": ["needs review", "bug"]}}


def read(where):
    return Reader(REFS).where(parse(where.encode(), "checks.yaml"), lambda path: FIELDS[path.partition(".")[0]])


@pytest.mark.parametrize(
    ("holding", "failing"),
    [
        ("version: 1.10", "version: 1.1"),
        ("answer: no", "answer: false"),
        ("open: no", "open: true"),
        ("amount: '4900'", "amount: 490"),
        ("amount: $order", "amount: {not: $order}"),
        ("amount: {min: 4900, lt: 4901}", "amount: {gt: 4900}"),
        ("amount: {in: [1, $order]}", "amount: {in: [1, 2]}"),
        ("title: {contains: CAFÉ}", "title: {contains: [refund, charge]}"),
        ("title: {contains: 'Cafe\u0301'}", "title: Café"),
        ("title: {matches: '\\b49(\\.00)?\\b'}", "title: {matches: REFUND}"),
        ("title: {matches: 'of ${order.price}$'}", "title: {not: {matches: refund}}"),
        ("assignee: null", "assignee: {not: null}"),
        ("assignee: {not: maya}", "assignee: {contains: maya}"),
        ("assignee: {in: [maya, null]}", "assignee: {null: false}"),
        ("created: 2026-03-01", "created: {gt: 2026-03-01}"),
        ("created: {gte: 2026-03-01T10:30+01:00}", "created: {lt: 2026-03-01T09:30Z}"),
        ("labels: bug", "labels: {not: bug}"),
        ("labels: [needs review, bug]", "labels: [bug]"),
        ("labels: $order.labels", "labels: []"),
        ("labels: {contains: [bug]}", "labels: {contains: review}"),
        ("labels: {matches: review}", "labels: {in: [urgent, wontfix]}"),
        ("watchers: null", "watchers: {matches: '.*'}"),
        ("metadata.order: 0042", "metadata.order: 42"),
        ("metadata.seats: {gt: 2}", "metadata.plan.name: {gt: 2}"),
        ("metadata: {gift: true, plan: {name: gold}}", "metadata: {gift: true, seats: 4}"),
        ("metadata.absent: null", "metadata.plan.name.deeper: gold"),
        ("blocks: {contains: shipped}", "blocks: {contains: text}"),
        ("blocks.type: divider", "blocks.0.type: divider"),
    ],
)
def test_a_condition_holds_only_as_its_author_meant(holding, failing):
    assert conditions.meets(read(holding), OBJECT)
    assert not conditions.meets(read(failing), OBJECT)


@pytest.mark.parametrize(
    ("where", "complaint"),
    [
        ("title: {contians: x}", 'unknown operator "contians". Did you mean "contains"?'),
        ("metadata: {contians: x}", 'Did you mean "contains"?'),
        ("title: {contains: ''}", "needs something after it"),
        ("title:", "write `null` for an empty field"),
        ("title: {}", "the condition is empty"),
        ("title: [a, b]", "{in: [a, b]}"),
        ("title: {matches: '('}", "is not a regular expression"),
        ('title: {matches: "\\b49"}', "Use single quotes"),
        ("title: {gt: soon}", "takes a number or a date"),
        ("amount: 49.00", "minor units"),
        ("amount: {contains: 4}", "`contains` doesn't apply"),
        ("amount: $ordr", 'no ref is called "ordr". Did you mean "order"?'),
        ("amount: $order.prize", 'Did you mean "price"?'),
        ("open: maybe", "true or false"),
        ("created: yesterday", "ISO 8601"),
    ],
)
def test_a_condition_that_could_never_hold_is_refused_with_its_line(where, complaint):
    with pytest.raises(BadInput) as refusal:
        read(f"version: 1\n{where}")
    assert str(refusal.value).startswith("checks.yaml:2: ")
    assert complaint in str(refusal.value)


def test_a_doubled_dollar_is_a_dollar():
    assert read("title: $$order") == {"title": {"eq": "$order"}}


def test_a_pattern_that_runs_away_is_stopped(monkeypatch):
    monkeypatch.setattr(patterns, "MATCH_SECONDS", 0.01)
    with pytest.raises(BadInput, match="took over"):
        conditions.meets(read("title: {matches: '^(a|aa)+$'}"), {"title": "a" * 200 + "!"})


@pytest.mark.parametrize(
    "pattern",
    [
        *("a{999999999}", "((a{1000}){1000}){1000}", "(?x)([)]{1000}) {1000,}", "(" * 20 + "a" + ")+" * 20),
        *("(a{999})(?#b){999}", "(?x)(a{999}) # b\n\n {999}", "(?x)(a{9 99}){9 99}", "(a{999}[[:alpha:](]){999}"),
    ],
)
def test_a_pattern_that_would_fill_the_memory_is_refused_before_it_is_compiled(pattern):
    with pytest.raises(BadInput, match="stands for more than"):
        read(f"title: {{matches: '{pattern}'}}")
    assert not patterns.Pattern(r"[0-9a-f]{40}-\d{4}-\w{64}-(\w{8}){4}.{0,1000000}").is_in("a")


def test_the_syntax_whose_size_cannot_be_told_is_refused():
    with pytest.raises(BadInput, match="Python's own syntax"):
        patterns.Pattern("(?iV1)(a{999}[[b])]){999}")
