import json

import pytest

from twinyard.scorer import documents
from twinyard.scorer.documents import parse, plain
from twinyard.scorer.errors import BadInput

TEXT = "name: Zoë Müller\nnotes:\n  - |\n    one\n    two\n"
VALUE = {"name": "Zoë Müller", "notes": ["one\ntwo\n"]}


def refusal(text):
    with pytest.raises(BadInput) as error:
        parse(text if isinstance(text, bytes) else text.encode(), "a.yaml")
    return str(error.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding, newline):
    assert parse(TEXT.replace("\n", newline).encode(encoding), "a.yaml") == VALUE


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_reads_like_yaml(indent):
    value = VALUE | {"mood": "😀 \\ud83d\\ude00 a/b", "none": None, "count": 3, "yes": True}
    assert plain(parse(json.dumps(value, indent=indent).encode(), "a.json")) == value


def test_scalars_stay_as_they_were_written():
    assert parse(b"[no, 1.10, 2026-03-01, 012, 1e3, 12:30]", "a") == ["no", "1.10", "2026-03-01", "012", "1e3", "12:30"]


def test_where_any_json_goes_only_bare_numbers_and_booleans_are_not_text():
    assert plain(parse(b'[1, "1", true, "true", no, 012, null]', "a")) == [1, "1", True, "true", "no", "012", None]


def test_anchors_and_merge_keys_work():
    assert parse(b"a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}", "a")["d"] == {"b": "1", "c": "3"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", 'a.yaml:3: "a" is given twice, first on line 1'),
        ("a:\n\tb: 1", "Indent with spaces"),
        ("a: [1, 2\nb: 3", "Is the bracket or quote on line 1 closed?"),
        ("a: 1\nb:\xa02\nc: 3", "Line 2 holds a no-break space"),
        ("```yaml\na: 1\n```", "Remove the Markdown fence"),
        ("My seed\n\na: 1", 'Is "My seed" a title?'),
        ("a: b: c", "put quotes around text"),
        ("a: 1\n---\nb: 2", "a.yaml:3: a second document"),
        ("a: !!python/object/apply:os.getcwd []", "has no meaning here"),
        ("a: &x [*x]", "names no earlier anchor"),
        ("a: 1\nb: \x07", "a.yaml:2: holds a control character"),
        (b"a: \x81\xff", "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    assert message in refusal(text)


def test_a_comment_in_json_never_becomes_part_of_a_value():
    assert parse(b'["https://a.example/*", "\\" // b"]', "a.json") == ["https://a.example/*", '" // b']
    with pytest.raises(BadInput, match=r"a\.json:2: JSON has no comments"):
        parse(b'[\n"acct_ann", // the landlord\n"acct_bob"]', "a.json")


def test_aliases_cannot_blow_a_document_up():
    levels = ["a0: &a0 [x, x, x, x, x, x, x, x, x, x]"]
    levels += [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    assert "aliases repeat more than" in refusal("\n".join(levels))
    for long in ("x" * 10**6, "{? " + "x" * 10**6 + "}"):
        assert "aliases repeat more than" in refusal(f"a: &a {long}\nb: [{'*a, ' * 1000}]")


def test_a_boolean_may_have_capitals():
    assert documents.plain(documents.parse(b"[True, FALSE, 'True', tRuE]", "a")) == [True, False, "True", "tRuE"]


def test_nesting_is_limited_also_through_aliases():
    assert "nested more than" in refusal("[" * 100 + "]" * 100)
    assert "nest" in refusal("[" * 100_000)  # Some builds of the parser stop this first, in their own words.
    chain = ["a0: &a0 x", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, documents.MAX_DEPTH + 2))]
    assert "nested more than" in refusal("\n".join(chain))


def test_a_small_file_cannot_hold_more_values_than_the_memory_does(monkeypatch):
    monkeypatch.setattr(documents, "MAX_VALUES", 100)
    assert len(parse(b"[%b]" % (b"1," * 99), "a")) == 99
    assert "more than 100 values" in refusal(f"[{'1,' * 100}]")
    assert len(parse(b"".join(b"k%d: [{a: 1}]\n" % n for n in range(33)), "a")) == 33
    monkeypatch.delattr(documents, "_Reader")  # Nothing is built of a long file before it is refused.
    assert "more than 100 values" in refusal("".join(f"k{n}: [{{a: 1}}]\n" for n in range(34)))
