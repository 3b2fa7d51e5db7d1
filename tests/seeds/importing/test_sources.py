import json
import zipfile

import pytest
import yaml

from tests.seeds.importing.samples import SLACKER, customer, message
from twinyard.scorer.errors import BadInput
from twinyard.seeds.importing import import_files, sources

ONE, TWO = (json.dumps(customer(id, description="Crème"), ensure_ascii=False) for id in ("cus_1", "cus_2"))
EXPORT = {
    "users.json": [SLACKER],
    "channels.json": [{"id": "C0DEV", "name": "dev", "members": ["U0ZOE"]}],
    "groups.json": [{"id": "G0HR", "name": "hr", "members": ["U0ZOE"]}],
    "dms.json": [{"id": "D0ONE", "members": ["U0ZOE", "U0NEW"]}],
    "dev/2025-06-15.json": [message(1, thread_ts="1750000001.000100"), message(2, subtype="channel_join")],
    "dev/2025-06-16.json": [message(3, "Late", thread_ts="1750000001.000100", user="U0NEW")],
    "hr/2025-06-15.json": [message(4, reactions=[{"name": "tada", "users": ["U0NEW"]}])],
    "D0ONE/2025-06-15.json": [message(5, "Cut off \ud83d")],
}


def archive(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"[{ONE}][{TWO}]", "utf-8"),
        (f"{ONE}\r\n\r\n{TWO}\r\n", "utf-16"),
        (f'{{"object": "list", "data": [{ONE}, {TWO}, {ONE}]}}', "utf-8-sig"),
        (f"[[{ONE}], [{TWO}]]", "cp1252"),
    ],
)
def test_pages_lines_and_lists_read_alike_in_any_encoding(tmp_path, text, encoding):
    (tmp_path / "dump").write_bytes(text.encode(encoding))
    customers = yaml.safe_load(import_files([tmp_path / "dump"]).text)["stripe"]["customers"]
    assert [(one["id"], one["description"]) for one in customers] == [("cus_1", "Crème"), ("cus_2", "Crème")]


def test_a_slack_export_reads_alike_as_a_folder_and_as_a_zip(bring, tmp_path_factory):
    imported, seed = bring(EXPORT)
    dev, hr = seed["slack"]["channels"]
    assert [reply["text"] for reply in dev["messages"][0]["replies"]] == ["Late"]
    assert (hr["private"], len(hr["members"]), seed["slack"]["dms"][0]["id"]) == (True, 3, "D0ONE")
    assert "1 slack.messages: Slack's own notices" in imported.report()
    folder = tmp_path_factory.mktemp("zipped")
    files = {f"export/{name}": json.dumps(value) for name, value in EXPORT.items()}
    packed = archive(folder / "export.zip", files | {"__MACOSX/._users.json": "\0\5"})
    assert import_files([packed]).text == imported.text
    assert list(folder.iterdir()) == [packed]


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 2**20)
    packed = archive(tmp_path / "big.zip", {f"{n}.json": " " * 400_000 for n in range(3)})
    with pytest.raises(BadInput, match=r"big.zip/2.json: takes the input past 1 MiB"):
        import_files([packed])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'[\n{"id": 1,\n', "a.json:1: is not JSON: expecting property name enclosed in double quotes at line 3"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" * 50 + b"]" * 50, "more than 48 levels"),
        (b"PK\3\4 and no more", "damaged zip"),
        (b"", "hold nothing of GitHub"),
        (b'{"hello": "world"}', "1 objects: not recognised"),
    ],
    ids=["cut off", "endless", "deep", "zip", "empty", "foreign"],
)
def test_a_file_that_is_no_use_says_why(tmp_path, content, complaint):
    (tmp_path / "a.json").write_bytes(content)
    with pytest.raises(BadInput, match=complaint):
        import_files([tmp_path / "a.json"])
