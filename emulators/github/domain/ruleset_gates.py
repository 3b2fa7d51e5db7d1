"""Why the rulesets refuse a push or a merge."""

from collections.abc import Iterator

from sqlalchemy import select

from ...core import Call
from ..models import Commit, Deployment, DeploymentStatus, Pull, Repository, Ruleset
from . import access, git, pulls, requirements, rules, rulesets

_FROZEN = "Cannot update this protected ref."


def against_push(
    call: Call, repository: Repository, ref: str, before: str | None, commit: Commit | None, *, syncing: bool = False
) -> list[str]:
    """With no `before` the ref is made, and with no `commit` it is deleted."""
    reasons: list[str] = []
    for ruleset in rulesets.active(call, repository):
        if rulesets.bypass(access.caller(call), ruleset, repository) in ("always", "exempt"):
            continue
        if ruleset.target == "push" and commit:
            reasons += rules.against_files(call, ruleset, repository, _new(call, repository, commit))
        elif not rulesets.covers(ruleset, repository, ref):
            continue
        elif commit is None:
            reasons += [f"Cannot delete this {ruleset.target}"] * ("deletion" in ruleset.rules)
        elif before is None:
            reasons += _against_creation(call, ruleset, repository, ref.split("/", 2)[2], commit)
        else:
            reasons += _against_update(call, ruleset, repository, before, commit, syncing)
    return list(dict.fromkeys(reasons))


def against_merge(call: Call, pull: Pull, method: str, *, bypassing: bool = True) -> list[str]:
    reasons: list[str] = []
    for ruleset in rulesets.over_base(call, pull):
        if bypassing and rulesets.bypass(access.caller(call), ruleset, pull.repository):
            continue
        asked = rulesets.as_protection(ruleset, pull.repository)
        reasons += (*requirements.unmet_reviews(call, asked, pull), *requirements.unmet_otherwise(call, asked, pull))
        reasons += _hindrances(call, ruleset, pull)
        allowed = ruleset.parameters.get("pull_request", {}).get("allowed_merge_methods", [method])
        if method not in allowed or (method == "merge" and "required_linear_history" in ruleset.rules):
            what = "Merge commits" if method == "merge" else f"{method.title()} merges"
            reasons.append(f"{what} are not allowed on this repository.")
        reasons += [requirements.UNSIGNED] * ("required_signatures" in ruleset.rules and method != "squash")
    return list(dict.fromkeys(reasons))


def against_result(call: Call, pull: Pull, tip: Commit) -> list[str]:
    """What is wrong with the commits that a merge brings. Files from a fork were never pushed here."""
    repository, reasons = pull.repository, list[str]()
    history = git.history(call, repository)
    for ruleset in rulesets.active(call, repository):
        bypassed = call.operation.id != pulls.AUTO_MERGE and rulesets.bypass(access.caller(call), ruleset, repository)
        if bypassed or not (base := history.branch(pull.base)):
            continue
        if ruleset.target == "push" and pull.fork_owner:
            reasons += rules.against_files(call, ruleset, repository, history.between([base.sha], tip.sha))
        elif rulesets.covers(ruleset, repository, base.ref):
            reasons += rules.against_commits(ruleset, history.between([base.sha], tip.sha))
    return list(dict.fromkeys(reasons))


def holds_up(call: Call, pull: Pull) -> bool:
    """Whether more than reviews and checks is in the way."""
    return any(any(_hindrances(call, ruleset, pull)) for ruleset in rulesets.over_base(call, pull))


def _hindrances(call: Call, ruleset: Ruleset, pull: Pull) -> Iterator[str]:
    if "update" in ruleset.rules:
        yield _FROZEN
    yield from _undeployed(call, ruleset, pull.repository, pull.head_sha)


def _against_creation(call: Call, ruleset: Ruleset, repository: Repository, name: str, commit: Commit) -> Iterator[str]:
    if "creation" in ruleset.rules:
        yield "Cannot create ref due to creations being restricted."
    yield from rules.against_name(ruleset, name)
    if not ruleset.parameters.get("required_status_checks", {}).get("do_not_enforce_on_create"):
        yield from requirements.unmet_checks(call, rulesets.as_protection(ruleset, repository), commit.sha)
    yield from _against_arrivals(ruleset, _new(call, repository, commit))


def _against_update(
    call: Call, ruleset: Ruleset, repository: Repository, before: str, commit: Commit, syncing: bool
) -> Iterator[str]:
    history = git.history(call, repository)
    if "update" in ruleset.rules and not (syncing and ruleset.parameters["update"]["update_allows_fetch_and_merge"]):
        yield _FROZEN
    if "non_fast_forward" in ruleset.rules and not history.contains(commit.sha, before):
        yield f"Cannot force-push to this {ruleset.target}"
    if "pull_request" in ruleset.rules:
        yield "Changes must be made through a pull request."
    yield from requirements.unmet_checks(call, rulesets.as_protection(ruleset, repository), commit.sha)
    yield from _undeployed(call, ruleset, repository, commit.sha)
    yield from _against_arrivals(ruleset, history.between([before], commit.sha))


def _against_arrivals(ruleset: Ruleset, commits: list[Commit]) -> Iterator[str]:
    if "required_linear_history" in ruleset.rules and any(len(one.parents) > 1 for one in commits):
        yield "This branch must not contain merge commits."
    if "required_signatures" in ruleset.rules and commits:
        yield requirements.UNSIGNED
    yield from rules.against_commits(ruleset, commits)


def _undeployed(call: Call, ruleset: Ruleset, repository: Repository, sha: str) -> Iterator[str]:
    if wanted := ruleset.parameters.get("required_deployments", {}).get("required_deployment_environments"):
        query = select(DeploymentStatus.environment).filter_by(state="success").join(Deployment)
        done = call.all(query.filter_by(repository_id=repository.id, sha=sha))
        if missing := [name for name in wanted if name not in done]:
            yield f"Missing successful active {', '.join(missing)} deployment{'s' * (len(missing) > 1)}."


def _new(call: Call, repository: Repository, commit: Commit) -> list[Commit]:
    """The commits up to this one that no branch has."""
    history = git.history(call, repository)
    return history.between(history.tips(), commit.sha)
