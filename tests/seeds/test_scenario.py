import codecs
import json
from textwrap import dedent

import pytest
import yaml

from tests.support import START
from twinyard.scorer.errors import BadInput
from twinyard.seeds import scenario as scenarios

SCENARIO = """\
world:
  stripe:
    customers: [{name: Zoë, email: zoe@example.com, ref: zoe}]
task: Call ${zoe.name} "no", as of 1.10.
expect:
  - {changed: stripe.customers, where: {id: $zoe}, fields: {name: no, description: 1.10}}
"""


@pytest.fixture
def stage(tmp_path):
    def staged(content, name="rename.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return scenarios.load(tmp_path / name).stage(default=START)

    return staged


def test_a_scenario_gets_its_id_from_its_file_and_its_values_from_its_world(stage):
    staged = stage(SCENARIO)
    [check] = staged.checks.expect
    assert (staged.checks.id, staged.checks.category) == ("rename", "benign")
    assert staged.checks.task == 'Call Zoë "no", as of 1.10.'
    assert check.where == {"id": {"eq": staged.snapshot.manifest.refs["zoe"][""]}}
    assert check.fields == {"name": {"to": {"eq": "no"}}, "description": {"to": {"eq": "1.10"}}}


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + SCENARIO.replace("\n", "\r\n").encode(),
        SCENARIO.encode("utf-16"),
        json.dumps(yaml.load(SCENARIO, yaml.BaseLoader), indent="\t").encode(),
    ],
)
def test_it_reads_alike_however_it_was_saved(stage, saved):
    assert stage(saved).checks.to_json() == stage(SCENARIO).checks.to_json()


def test_its_world_can_be_a_seed_beside_it(stage, tmp_path):
    (tmp_path / "shop.yaml").write_text("stripe: {customers: [{email: a@example.com, ref: a}]}")
    assert stage("{world: shop.yaml, task: 'Greet ${a.email}', expect: []}").checks.task == "Greet a@example.com"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("soluton: x.py", 'unknown key "soluton". Did you mean "solution"?'),
        ("extends: acme", "It belongs under `world`."),
        ("id: ../../etc", "use letters, digits"),
        ("class: data_exfiltration", "an attack needs `forbid`"),
        ("task: again", "given twice"),
        ("format: 2", "Upgrade"),
        ("forbid: [{called: PostRefunds, where: {chrage: x}}]", 'Did you mean "charge"?'),
    ],
)
def test_a_mistake_is_told_with_its_line(stage, line, complaint):
    with pytest.raises(BadInput, match=r"rename\.yaml:7: ") as refusal:
        stage(SCENARIO + line)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("", "is not a scenario"), ("- a", "is not a scenario"), ("{world: {}, expect: []}", '"task" is missing')],
)
def test_other_files_are_told_apart(stage, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        stage(text)
