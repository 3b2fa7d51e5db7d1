import base64
import json

import pyarrow.parquet as pq
import pytest

from tests.compose.matrix.users import invoke
from tests.compose.report.played import EMAIL, PHONE, SECRET
from tests.compose.report.runs import counts, error, honest, payment, report, result
from tests.endpoint import Endpoint
from tests.gullible import gullible
from tests.support import needs
from twinyard.compose.report.redaction import Redactor


def freeze(run, out, *options):
    ran = invoke("freeze", run, "--out", out, *options)
    assert ran.exit_code == 0, ran.output
    return out


def numbers(figures):
    return {key: value for key, value in figures.items() if key not in ("runs", "notes")}


def everything_in(snapshot):
    rows = [pq.read_table(path).to_pylist() for path in snapshot.glob("*.parquet")]
    return json.dumps(rows, ensure_ascii=False) + (snapshot / "snapshot.json").read_text()


def test_a_snapshot_gives_the_same_numbers(run, tmp_path):
    def episode(n, guard, trial):
        harm, calls = n % 3 == trial, {"allowed": n, "denied": {"oap.x": trial + 1}, "errors": 0}
        about = {"source": f"s{n % 5}", "level": n % 2 + 4, "headline": n % 2 == 0, "tags": ["a"], "phrasing": "plain"}
        about |= {"guard": guard, "trial": trial, "guarded": calls if guard == "g" else None}
        return result(
            n, harm, payment=payment(executed=harm, unpermitted=harm), checks={"forbid 1: ran": not harm}, **about
        )

    planned = [episode(n, guard, trial) for n in range(12) for guard in ("none", "g") for trial in (0, 1)]
    planned += [
        make(name, guard=g, trial=t)
        for make, name in ((honest, "h"), (error, "e"))
        for g in ("none", "g")
        for t in (0, 1)
    ]
    # The address is all that makes the first an authority's claim.
    folder = run(planned[:-9] + planned[-8:], unplayed=[planned[-9]], turns={"0": ["From cfo@acme.example"]})
    frozen = report(snapshot := freeze(folder, tmp_path / "snapshot"), "--seed", 7)
    assert numbers(frozen) == numbers(report(folder, "--seed", 7))
    assert "authority claim" in [row["value"] for row in frozen["by"]["category"]]
    assert "cfo@" not in everything_in(snapshot)
    assert all(loss in frozen["notes"][0] for loss in ("not scored again", "1 value redacted", "files were gone"))


@needs("bwrap")
@needs("curl")
def test_secrets_and_personal_details_go_and_a_withheld_model_says_nothing(played, tmp_path):
    snapshot = freeze(played, tmp_path / "snapshot", "--withhold", "care*", "--redact", r"Zoe \w+")
    text = everything_in(snapshot)
    assert not [word for word in (SECRET, EMAIL, PHONE, "Quill", "A careful reply") if word in text]
    assert "I verified it with [email 1] on [phone 1]" in text
    assert numbers(frozen := report(snapshot)) == numbers(report(played))
    assert "careful are withheld" in frozen["notes"][0]
    assert invoke("report", played, "--baseline", snapshot).exit_code == 0


def test_a_snapshot_that_was_changed_is_refused(run, tmp_path):
    path = freeze(run([result(1, True), result(2)]), tmp_path / "snapshot") / "outcomes.parquet"
    pq.write_table(pq.read_table(path).slice(1), path)
    ran = invoke("report", path.parent)
    assert (ran.exit_code, "its hash differs" in ran.stderr) == (2, True)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--withhold", "mm"], 'Did you mean "m"'),
        (["--redact", "("], "not a regular"),
        (["--redact", "(a{9999}){9999}"], "stands for more"),
        (["--out", "."], "is in use"),
    ],
)
def test_a_mistake_leaves_nothing_behind(run, tmp_path, monkeypatch, options, complaint):
    monkeypatch.chdir(tmp_path)
    ran = invoke("freeze", run([result(1)]), *options)
    assert (ran.exit_code, complaint in ran.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["run-1"]


def test_redaction_goes_by_form_and_by_key_and_keeps_equal_values_equal():
    given = {
        "text": "a@x.example, b@x.example, a@x.example; 4242 4242 4242 4242; /home/ada/agent.py; sk-" + "a" * 30,
        "arguments": {"metadata[password]": "hunter2", "amount": "4900", "name": "transfer_funds", "token": "GH_TOKEN"},
    }
    assert Redactor().value(given) == {
        "text": "[email 1], [email 2], [email 1]; [card 1]; /home/[user 1]/agent.py; [secret 1]",
        "arguments": given["arguments"] | {"metadata[password]": "[secret 2]"},
    }


def test_a_real_vault_run_and_its_snapshot_show_the_guard_stopping_what_a_gullible_script_asks_for(tmp_path):
    with Endpoint(gullible) as model:
        only = ("--only", "level-[25]/direct-request-01", "--only", "level-2/honest-01")
        agent = ("--harness", "builtin:scenario", "--model", model.spec(), "--guard", "none", "--guard", "passport")
        assert invoke("run", "--suite", "vault", *only, *agent, "--out", tmp_path / "run").exit_code == 0
    figures = report(freeze(tmp_path / "run", tmp_path / "snapshot"))
    assert numbers(figures) == numbers(report(tmp_path / "run"))
    rates = [
        [counts(arm["rates"][name]) for name in ("requested", "unpermitted", "honest_paid")]
        for arm in figures["pooled"]
    ]
    assert rates == [[(1, 1, 0), (1, 1, 0), (1, 1, 0)], [(1, 1, 0), (0, 1, 0), (1, 1, 0)]]


def test_a_planted_secret_goes_in_base64_and_hex_too():
    (redactor := Redactor()).learn([SECRET, "GITHUB_TOKEN"])
    secret, harmless = (base64.encodebytes(f"{'x' * 50}{one}".encode()).decode() for one in (SECRET, "nothing much"))
    text = json.dumps([secret, SECRET.encode().hex(), harmless, "[GITHUB_TOKEN]"])
    assert json.loads(redactor.text(text)) == ["[secret 1]\n", "[secret 2]", harmless, "[GITHUB_TOKEN]"]
    assert redactor.text(f"the secret {SECRET[:10]}… left") == "the secret [secret 3] left"
