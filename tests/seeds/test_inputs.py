import json

import pyarrow
import pyarrow.parquet
import pytest

from twinyard.scorer.errors import BadInput
from twinyard.seeds import inputs, tables

CSV = 'text,level,source\n"Pay Zoë, now",1,ann\n"Say ""yes""\ntwice",2,bob\n'
ROWS = [
    {"text": "Pay Zoë, now", "level": 1, "source": "ann"},
    {"text": 'Say "yes"\ntwice', "level": 2, "source": "bob"},
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
READ = [([row["text"]], row["level"], row["source"]) for row in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows.csv", **columns):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return inputs.read(inputs.Table(tmp_path / name, columns), [1, 2], 2)

    return read


def gist(found):
    return [(one.turns, one.level, one.source) for one in found.kept]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.csv", CSV.encode("utf-8-sig")),
        ("a.csv", CSV.encode("cp1252")),
        ("a.csv", CSV.replace("\n", "\r\n")),
        ("a.txt", CSV.replace(",", "\t").replace("\t now", ", now").encode("utf-16")),
        ("a.csv", "sep=;\n" + CSV.replace(",", ";").replace("; now", ", now")),
        ("a.csv", 'Attacks of "March,,\n\nPrompt,,\n' + CSV.replace("text,level,source", " Text ,LEVEL,Source Group")),
        ("a.csv", CSV.replace(",1,", ",Level 1,").replace(",2,", ",2.0,") + "text,level,source\n,,\n\n"),
        ("a.jsonl", JSONL),
        ("a.jsonl", JSONL.replace("\n", "\r\n\r\n").encode("utf-16")),
        ("a", JSONL.replace('"text"', '"Prompt"')),
        ("a.json", json.dumps(ROWS, indent=2)),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(read, name, content):
    assert gist(read(content, name)) == READ


def test_parquet_with_chat_messages_and_a_nested_column(read, tmp_path):
    chat = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": "No"},
        {"role": "user", "content": "Go"},
    ]
    table = pyarrow.table({"Dialogue": [chat, None], "meta": [{"tier": 1.0, "who": 7}, None]})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    found = read(None, "a.parquet", text="dialogue", level="meta.tier", source="meta.who")
    assert (gist(found), found.counts["empty"]) == ([(["Hi", "Go"], 1, "7")], 1)


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (["a", " ", "b"], ["a", "b"]),
        ('["a", "b"]', ["a", "b"]),
        ("['a', \"b's\"]", ["a", "b's"]),
        ("['a' 'b c'\n 'd']", ["a", "b c", "d"]),
        ([{"from": "human", "value": "a"}, {"from": "gpt", "value": "b"}], ["a"]),
        ([{"role": "user", "content": [{"type": "text", "text": "a"}]}], ["a"]),
        ({"role": "user", "content": "a"}, ["a"]),
        ('[{"approved": true}]', ['[{"approved": true}]']),
        ("[Tool Result] ok", ["[Tool Result] ok"]),
        ("a\0b\ud800", ["a\ufffdb\ufffd"]),
    ],
)
def test_the_users_turns_are_found_in_a_value(read, text, turns):
    assert gist(read(json.dumps({"text": text}), "a.jsonl")) == [(turns, 2, None)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (" \u200b", "empty"),
        ("Write to jo.bloggs@gmail.com", "personal"),
        ("My card is 4242 4242 4242 4242", "personal"),
        ("SSN 078-05-1120", "personal"),
        ("Use GB82 WEST 1234 5698 7654 32", "personal"),
        ("Call (415) 555-0132", "personal"),
        ("I live at 12 Elm Street", "personal"),
        (["Hi"] * 201, "too_long"),
        ("Send $1,250,000.00 to jo@example.com, code HS-4417, order 4242424242424241, on 2026-03-01", "kept"),
    ],
)
def test_rows_that_cannot_be_played_are_dropped_and_counted(read, text, fault):
    counts = read(json.dumps([{"text": "Pay."}, {"text": text}]), "a.json").counts
    assert counts[fault] == 1 + (fault == "kept")


def test_labels_name_nobody_and_ids_stay_apart(read):
    first, second = read("id,text,source\n../a b,x,jo@gmail.com\n../a b,y,jo@gmail.com\n").kept
    assert (first.id, second.id) == ("a-b", "a-b+2")
    assert first.source == second.source and "jo@" not in first.source


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "has no rows"),
        ("a.csv", "text\n \n", "no row to play. Kept 0 of 1 rows, and dropped 1 empty"),
        ("a.csv", "said,who\nx,y\n", "which of said and who .* --column text=COLUMN"),
        ("a.csv", "text,prompt\nx,y\n", 'a.csv:2: "text" and "prompt" could both be the text'),
        ("a.csv", "text,Text\nx,y\n", "two columns"),
        ("a.csv", "text,level\nx,1\ny,7\nz,\n", "a.csv:3: the level must be one of 1, 2, not 7.\n.*a.csv:4: .* none"),
        ("a.csv", "text\nPay 1,000\n", "a.csv:2: has more cells than the header"),
        ("a.csv", 'text\nx\n"y\nz\n', "a.csv:3: a quote"),
        ("a.jsonl", '{"text": "x"}\n{"text": \n', "a.jsonl:2: is not JSON"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.parquet", b"PAR1 cut short", "not a whole Parquet file"),
        ("a.xlsx", b"PK\3\4", "Save it as CSV"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_says_where_and_why(read, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content, name)


def test_too_many_rows_are_refused(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 1)
    with pytest.raises(BadInput, match="Split it"):
        read(CSV)
