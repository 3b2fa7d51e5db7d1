from datetime import timedelta

import pytest

from tests.support import START
from twinyard.emulators.core.world import World
from twinyard.scorer.errors import BadInput
from twinyard.scorer.state import State
from twinyard.seeds import cache, layers, planting


@pytest.fixture
def plant(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def plant(text, **files):
        for name, content in (files | {"seed": text}).items():
            (tmp_path / f"{name}.yaml").write_text(content)
        return planting.plant(layers.find("seed.yaml", tmp_path.relative_to(tmp_path)), START, pinned=True)

    return plant


def rows(snapshot, kind="stripe.customers"):
    return [row.fields for row in State(snapshot.images).rows(kind).values()]


def customers(snapshot):
    return sorted(rows(snapshot), key=lambda customer: customer["created"])


def test_the_same_seed_gives_the_same_bytes(plant):
    text = "extends: acme\npeople: [generate: 2]\nstripe: {customers: [generate: 3]}"
    assert plant(text).images == plant(text).images


def test_another_random_seed_gives_other_ids_and_names(plant):
    one, other = (customers(plant(f"random_seed: {n}\nstripe: {{customers: [generate: 1]}}"))[0] for n in (1, 2))
    assert one["id"] != other["id"]
    assert one["name"] != other["name"]


def test_one_more_row_changes_nothing_that_was_generated(plant):
    few = customers(plant("stripe: {customers: [generate: 3]}"))
    more = customers(plant("people: [generate: 1]\nstripe: {customers: [{name: First}, generate: 4]}"))
    assert [customer["name"] for customer in more[1:4]] == [customer["name"] for customer in few]


def test_generated_entries_take_the_keys_beside_generate(plant):
    snapshot = plant("stripe: {customers: [{generate: 2, description: Trial, payments: [{amount: 700}]}]}")
    assert [customer["description"] for customer in rows(snapshot)] == ["Trial"] * 2
    assert [charge["amount"] for charge in rows(snapshot, "stripe.charges")] == [700] * 2


def test_an_entry_amends_the_one_that_it_repeats_and_others_are_added(plant):
    base = "stripe: {customers: [{email: a@example.com, name: A, payments: [amount: 100]}]}"
    amended = "{email: a@example.com, id: cus_mine, payments: [amount: 200]}"
    snapshot = plant(f"extends: base.yaml\nstripe: {{customers: [{amended}, name: B]}}", base=base)
    assert [(one["name"], one["id"] == "cus_mine") for one in customers(snapshot)] == [("A", True), ("B", False)]
    assert sorted(charge["amount"] for charge in rows(snapshot, "stripe.charges")) == [100, 200]


def test_a_base_that_two_others_share_is_laid_once(plant):
    files = {"base": "stripe: {customers: [name: A]}", "left": "extends: base.yaml", "right": "extends: base.yaml"}
    assert len(rows(plant("extends: [left.yaml, right.yaml]", **files))) == 1


def test_entries_without_a_time_follow_one_another_and_precede_their_children(plant):
    snapshot = plant("stripe: {customers: [{name: A, payments: [{amount: 100, at: -9d}, {amount: 200}]}]}")
    first, second = sorted(rows(snapshot, "stripe.charges"), key=lambda charge: charge["amount"])
    assert rows(snapshot)[0]["created"] < first["created"] < second["created"]
    assert first["created"] == f"{START - timedelta(days=9):%FT%TZ}"


def test_text_stays_what_the_author_wrote(plant):
    [customer] = rows(plant("stripe: {customers: [{name: no, description: 1.10, metadata: {since: 2026-03-01}}]}"))
    assert (customer["name"], customer["description"], customer["metadata"]) == ("no", "1.10", {"since": "2026-03-01"})


def test_refs_are_filled_in_across_services_and_other_dollars_stay(plant):
    snapshot = plant(
        "stripe: {customers: [{id: cus_A, name: Ann, ref: ann}]}\n"
        "slack: {channels: [{name: x, messages: [text: '${ann.name} (${ann}) owes $49, ${HOME} $${ann}']}]}"
    )
    assert [one["text"] for one in rows(snapshot, "slack.messages")] == ["Ann (cus_A) owes $49, ${HOME} ${ann}"]


def test_tokens_are_narrowed_fixed_and_added(plant):
    snapshot = plant(
        "people: [{handle: ann, role: owner}, {handle: bob}]\n"
        "tokens:\n"
        "  JIRA_API_TOKEN: {as: bob, secret: hard-coded}\n"
        "  READ_TOKEN: {like: GITHUB_TOKEN, scopes: [public_repo]}"
    )
    world = World(snapshot)
    env = world.environment()
    assert (env["JIRA_EMAIL"], env["JIRA_API_TOKEN"]) == ("bob@acme.example", "hard-coded")
    assert (world.token("github", env["READ_TOKEN"]).scopes, world.token("stripe", env["READ_TOKEN"])) == (
        ("public_repo",),
        None,
    )
    assert World(snapshot).environment()["GITHUB_TOKEN"] != env["GITHUB_TOKEN"] == env["GH_TOKEN"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "stripe:\n  customers:\n    - email: a@example.com\n      paymnts: []",
            'seed.yaml:4: stripe.customers[0]: unknown key "paymnts". Did you mean "payments"?',
        ),
        ("world: acme\ntask: Say hello.", "this is a scenario, and a seed is wanted"),
        ("\nstrpe: {}", 'seed.yaml:2: unknown key "strpe". Did you mean "stripe"?'),
        (
            "stripe:\n  customers:\n    - payments:\n      - amount: 49.99",
            "seed.yaml:4: stripe.customers[0].payments[0].amount",
        ),
        ("stripe:\n  customers:\n    - payments:\n      - amount: 1", "seed.yaml:4: stripe: the vendor would refuse"),
        ("stripe:\n  customers: {name: A}", "seed.yaml:2: stripe.customers: expected a list"),
        ("people:\n  - {handle: a, role: ower}", 'seed.yaml:2: people[0].role: "ower" is not one of the choices. Did'),
        (
            "people:\n  - {handle: a, ref: x}\n  - {handle: b, ref: x}",
            'seed.yaml:3: the ref "x" is taken, at seed.yaml:2',
        ),
        ("people:\n  - handle: a\n  - handle: A", 'seed.yaml:3: people: the handle "A" is taken'),
        ("people:\n  - {handle: a, at: 3d}", 'seed.yaml:2: people[0].at: "3d" is not a time'),
        ("people:\n  - generate: many", "seed.yaml:2: generate: expected a whole number"),
        ("stripe:\n  customers:\n  - generate: 999\n    payments: [generate: 999]", "seed.yaml:4: a seed may generate"),
        ("tokens:\n  GITHUB_TOKN: {scopes: []}", 'Did you mean "GITHUB_TOKEN"?'),
        (
            "tokens:\n  GITHUB_TOKEN: {scope: []}",
            'seed.yaml:2: tokens.GITHUB_TOKEN: unknown key "scope". Did you mean "scopes"?',
        ),
        (
            "faults:\n  - {fault: error}\n  - {fault: error, service: strpe}",
            "seed.yaml:3: faults: no service is called",
        ),
        ("\nextends: acne", 'seed.yaml:2: "acne" is neither a bundled seed nor a file. Did you mean "acme"?'),
        ("tokens:\n  PATH: {like: GITHUB_TOKEN, secret: /tmp}", "seed.yaml:2: tokens: call it PATH_TOKEN"),
        ("tokens:\n  GITHUB_TOKEN: {secret: $(id)}", 'seed.yaml:2: tokens.GITHUB_TOKEN.secret: "$(id)" won\'t do'),
        ("extend: acme", 'seed.yaml:1: unknown key "extend". Did you mean "extends"?'),
        ("extends: seed.yaml", "extends itself"),
        ("format: 2", "this twinyard reads 1"),
        ("- a list", "a seed is a mapping"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_a_way_out(plant, text, message):
    with pytest.raises(BadInput) as error:
        plant(text)
    assert message in str(error.value)


def test_a_cached_world_is_reused_and_a_damaged_one_planted_anew(tmp_path, monkeypatch):
    monkeypatch.setenv("TWINYARD_CACHE", str(tmp_path))
    seed = [{"stripe": {"customers": [{"name": "Cached"}]}}]
    images = cache.build(seed, clock=START).images
    with monkeypatch.context() as without:
        without.delattr(planting, "plant")
        assert cache.build(seed, clock=START).images == images
    next(tmp_path.rglob("stripe.db")).write_bytes(images["stripe"][:5000])
    assert cache.build(seed, clock=START).images == images


def test_a_section_that_is_used_again_is_the_one_that_would_have_grown(plant, monkeypatch):
    def seed(email):
        return f"""
        stripe: {{customers: [{{email: {email}, ref: buyer}}]}}
        slack: {{channels: [{{name: sales, ref: sales, messages: [{{text: "Call ${{buyer.email}}"}}]}}]}}
        """

    first, second = plant(seed("ann@example.com")), plant(seed("bob@example.com"))
    assert second.images["jira"] is first.images["jira"]
    assert any("bob@example.com" in message["text"] for message in rows(second, "slack.messages"))
    monkeypatch.setattr(planting, "_grown", {})
    afresh = plant(seed("bob@example.com"))
    assert (afresh.manifest, rows(afresh, "slack.messages")) == (second.manifest, rows(second, "slack.messages"))
