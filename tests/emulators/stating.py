"""What a call must have stated, going by what it changed. Every call in the tests of GitHub and Jira is held to it."""

from functools import cache

import pytest

from twinyard.emulators.core.twin import twins

CHOICES = "state state_reason active_lock_reason status resolution"
"""Fields that hold none of the caller's own words, so that setting one publishes nothing."""
ACCESS = """collaborators members invitations team_members team_repositories user_keys deploy_keys rulesets
    branch_protections environments repositories.private repositories.owner projects.public issues.locked pulls.locked
    organizations.default_repository_permission pulls.maintainer_can_modify secrets.visibility variables.visibility
    secrets.selected_repositories variables.selected_repositories role_actors share_permissions groups.members
    projects.lead projects.permissionScheme projects.issueSecurityScheme issues.security"""
"""The kinds and the fields that say who may do or see something."""
NOT_ACCESS = "members.public branch_protections.branch"
TIES = "stars subscriptions follows reactions sub_issues dependencies invitations role_actors share_permissions files"
"""One of these can go with nothing lost. A file's row goes when its branch no longer differs."""
PARTS = "team_repositories check_runs reviews variables secrets links"
"""The loss of one of these may be stated under the name of what holds it."""


@pytest.fixture(autouse=True)
def calls_state_what_they_did(request):
    yard = request.getfixturevalue("yard") if "yard" in request.fixturenames else None
    yield
    calls = yard.world.journal.entries(changing=True) if yard else []
    ours = (call for call in calls if call["token"] and call["service"] in ("github", "jira"))
    lacks = {f"{call['operation']}: {lack}" for call in ours for lack in _unstated(call)}
    assert not lacks, f"These were not stated: {sorted(lacks)}"


@cache
def _kinds(service):
    return twins()[service].api.catalogue()["kinds"]


def _unstated(call):
    stated = {one["effect"] for one in call["effects"]}
    lost = {one["resource"] for one in call["effects"] if one["effect"] == "DESTRUCTIVE"}
    made = {(one["kind"], one["key"]): one["change"] for one in call["changes"]}
    for change in call["changes"]:
        kind, plural = _kinds(call["service"])[change["kind"]], change["kind"].partition(".")[2]
        before, after, fields = change["before"] or {}, change["after"] or {}, kind["fields"]
        hidden = change["public"] and "PUBLISH" not in stated
        if hidden and before == after:
            yield f"PUBLISH, for opening {plural}"
        with_parent = any(made.get((parent, change["parent"])) == change["change"] for parent in kind["parents"])
        if kind["bookkeeping"] or (with_parent and not (before and after)):
            continue
        moved = [name for name in after if after[name] != before.get(name) and not fields[name]["bookkeeping"]]
        own = [name for name in moved if not fields[name]["borrowed_from"]]
        for name in own if hidden and plural != "reactions" else ():
            if after[name] and fields[name]["type"] in ("text", "json") and name not in CHOICES.split():
                yield f"PUBLISH, for {plural}.{name}"
        touched = [f"{plural}.{name}" for name in moved if before]
        if not (before and after) or any(f"{plural}.{name}" not in NOT_ACCESS.split() for name in own):
            touched.append(plural)
        if "PERMISSION" not in stated:
            yield from (f"PERMISSION, for {one}" for one in touched if one in ACCESS.split())
        if not (after or change["name"] in lost or plural in TIES.split() or (lost and plural in PARTS.split())):
            yield f"DESTRUCTIVE, for {plural}"
