"""The docs' links lead somewhere, they name all that is public, and no code block is forgotten."""

import re
from dataclasses import fields
from importlib import import_module
from pathlib import Path

import click
import pytest

import twinyard
from tests.docs.excused import EXCUSED
from tests.docs.pages import BLOCK, PAGES, due, pieces, text
from tests.support import ROOT
from twinyard.compose import coverage
from twinyard.compose.cli import COMMANDS, main
from twinyard.compose.integrations.gym import Rollout


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def spans(name):
    return re.findall(r"`([^`\n]+)`", BLOCK.sub("", text(name)))


def flags(name):
    command = main.get_command(click.Context(main), name)
    options = [option for one in (command, *getattr(command, "commands", {}).values()) for option in one.params]
    return {flag for option in options for flag in option.opts if flag.startswith("--")}


def test_every_link_leads_somewhere():
    broken = []
    for name, page in PAGES.items():
        prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text(name)))
        for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert [name for name in PAGES if f"(docs/{name}.md" not in text("README")] == ["README"]


def test_every_command_and_option_that_is_named_exists():
    named = [one for page in PAGES for one in (*spans(page), *(piece.text for piece in pieces(page)))]
    lines, unknown = [line for line in named if re.match("twinyard [a-z]", line)], []
    for line in lines:
        _, name, *rest = re.sub(r"'[^']*'|\"[^\"]*\"| #.*| -- .*", "", line).split()
        if name not in COMMANDS or set(re.findall(r"--[a-z][a-z-]*", " ".join(rest))) - flags(name):
            unknown.append(line)
    assert (unknown, len(lines) > 60) == ([], True)


def test_every_command_and_option_is_named():
    assert set(COMMANDS) - set(spans("concepts")) == set()
    named = {flag for page in PAGES for flag in re.findall(r"--[a-z][a-z-]*", text(page))}
    assert {flag for name in COMMANDS for flag in flags(name)} - named == set()


def test_all_that_python_can_use_is_named():
    assert {f"twinyard.{name}" for name in twinyard.__all__} - set(spans("python")) == set()
    members = {name for one in (twinyard.Twins, twinyard.Gym, Rollout) for name in vars(one) if name[0] != "_"}
    assert members - set(re.findall(r"\w+", " ".join(spans("python")))) == set()
    parts = {field.name for one in (twinyard.Action, twinyard.Decision) for field in fields(one)}
    assert parts - set(re.findall(r"\w+", " ".join(spans("guards")))) == set()


def test_every_page_with_code_has_a_test_that_follows_it():
    modules = [import_module(f"tests.docs.{path.stem}") for path in Path(__file__).parent.glob("test_*.py")]
    marks = [mark for module in modules for one in vars(module).values() for mark in getattr(one, "pytestmark", ())]
    followed = {name for mark in marks if mark.args[:1] == ("page",) for name in mark.args[1]}
    assert {name for name in PAGES if due(name)} - followed == set()


@pytest.mark.parametrize(("page", "start", "excuse"), EXCUSED, ids=[f"{page}: {start}" for page, start, _ in EXCUSED])
def test_an_excuse_is_for_something_on_its_page_and_names_a_test_that_exists(page, start, excuse):
    found = sum(piece.text.startswith(start) for piece in pieces(page))
    assert found > 1 if start.endswith(" ") else found == 1
    for path, test in re.findall(r"(\S+\.py)(?:::(\w+))?", excuse):
        assert f"def {test}" in (ROOT / "tests" / path).read_text(encoding="utf-8")


def test_every_target_of_make_exists():
    named = {target for page in PAGES for target in re.findall(r"(?m)(?:^|`)make ([a-z-]+)(?:`| +#|$)", text(page))}
    assert named == set(re.search(r"\.PHONY: (.*)", (ROOT / "Makefile").read_text())[1].split())


@pytest.mark.parametrize("service", ["github", "stripe", "slack", "jira"])
def test_the_table_of_operations_is_fresh(service):
    table = (ROOT / f"docs/operations/{service}.md").read_text(encoding="utf-8")
    assert table.splitlines() == list(coverage.markdown(service)), "make operations"
