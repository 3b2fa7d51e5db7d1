"""What a branch's protection and the rulesets let through: pushes and merges."""

from collections.abc import Iterator, Sequence

from ...core import Call
from ..errors import Error
from ..models import Account, Commit, Protection, Pull, Ref, Repository
from . import access, checks, git, protections, pulls, ruleset_gates, rulesets
from .access import Role
from .requirements import LOCKED, UNSIGNED, unmet_checks, unmet_otherwise, unmet_reviews, verdicts

_UNAUTHORIZED = "You're not authorized to push to this branch."
_LIFTED = "protection lifted"


class Violation(Error):
    """A push breaks a branch's rules. Each way of pushing has its own status for that."""

    def __init__(self, ref: str, reasons: Sequence[str], status: int = 422) -> None:
        super().__init__(status, " ".join(reasons))
        self.ref, self.reasons = ref, reasons


class RulesetViolation(Violation):
    def __init__(self, ref: str, reasons: Sequence[str], status: int = 422) -> None:
        text = "".join(f"{line}\n\n" for line in ("Repository rule violations found", *reasons))
        super().__init__(ref, [text], status)
        self.reasons = reasons


def check_push(call: Call, ref: Ref, commit: Commit | None, *, status: int = 422, syncing: bool = False) -> None:
    """Refuse to move a ref to a commit, or with none to delete it, against its rules."""
    if _LIFTED in call.memo:
        return
    if reasons := ruleset_gates.against_push(call, ref.repository, ref.ref, ref.sha, commit, syncing=syncing):
        raise RulesetViolation(ref.ref, reasons, status)
    rules = protections.of(call, ref.repository, ref.name) if ref.namespace == "heads" else None
    if rules and (reasons := list(_against_push(call, rules, ref, commit, syncing))):
        raise Violation(ref.ref, reasons, status)


def lift(call: Call) -> None:
    """Let every push through for the rest of a call that is going to be refused, to see what it aimed at."""
    call.memo[_LIFTED] = True


def check_creation(call: Call, repository: Repository, ref: str, commit: Commit) -> None:
    if _LIFTED in call.memo:
        return
    if reasons := ruleset_gates.against_push(call, repository, ref, None, commit):
        raise RulesetViolation(ref, reasons)
    # A protection outlives a branch that it allowed to be deleted.
    rules = protections.of(call, repository, ref.removeprefix("refs/heads/")) if ref.startswith("refs/heads/") else None
    if rules and rules.block_creations and not _may_push(access.caller(call), rules):
        raise Violation(ref, [_UNAUTHORIZED])


def check_rename(call: Call, branch: Ref, name: str) -> None:
    """To a ruleset, one branch is deleted and another is made."""
    repository, commit = branch.repository, git.history(call, branch.repository)[branch.sha]
    reasons = ruleset_gates.against_push(call, repository, branch.ref, branch.sha, None)
    if reasons := reasons or ruleset_gates.against_push(call, repository, f"refs/heads/{name}", None, commit):
        raise RulesetViolation(branch.ref, reasons)


def check_merge(call: Call, pull: Pull, method: str, tip: Commit) -> None:
    """Refuse the merge that would move the base to `tip`."""
    reasons = ruleset_gates.against_merge(call, pull, method) or ruleset_gates.against_result(call, pull, tip)
    if reasons:
        raise RulesetViolation(f"refs/heads/{pull.base}", reasons, 405)
    if reasons := _against_merge(call, pull, method, as_admin=True):
        raise Violation(f"refs/heads/{pull.base}", reasons, 405)


def is_ready(call: Call, pull: Pull, method: str) -> bool:
    """For auto-merge, which never uses an admin's exemption or a bypass."""
    return not (
        _against_merge(call, pull, method, as_admin=False)
        or ruleset_gates.against_merge(call, pull, method, bypassing=False)
    )


def demands(call: Call, pull: Pull) -> list[Protection]:
    """The reviews and checks that its base asks for: by its protection, and by each ruleset."""
    over = rulesets.over_base(call, pull)
    protection = protections.of(call, pull.repository, pull.base)
    return [*filter(None, [protection]), *(rulesets.as_protection(one, pull.repository) for one in over)]


def _against_push(call: Call, rules: Protection, ref: Ref, commit: Commit | None, syncing: bool) -> Iterator[str]:
    history, user = git.history(call, ref.repository), access.caller(call)
    # These two hold for admins as well.
    if commit is None and not rules.allow_deletions:
        yield "Cannot delete this protected branch"
    elif commit and not (rules.allow_force_pushes or history.contains(commit.sha, ref.sha)):
        yield "Cannot force-push to this branch"
    if _exempt(user, rules):
        return
    if rules.lock_branch and not (syncing and rules.allow_fork_syncing):
        yield LOCKED
    if not _may_push(user, rules):
        yield _UNAUTHORIZED
    if commit is None:
        return
    arriving = history.between([ref.sha], commit.sha)
    if rules.required_approving_review_count is not None and not _bypasses(user, rules):
        yield "Changes must be made through a pull request."
    yield from unmet_checks(call, rules, commit.sha)
    if rules.required_linear_history and any(len(one.parents) > 1 for one in arriving):
        yield "This branch must not contain merge commits."
    if rules.required_signatures and arriving:
        yield UNSIGNED


def _against_merge(call: Call, pull: Pull, method: str, *, as_admin: bool) -> list[str]:
    rules, user = protections.of(call, pull.repository, pull.base), access.caller(call)
    if rules is None or (as_admin and _exempt(user, rules)):
        return []
    return [
        *([] if _may_push(user, rules) else [_UNAUTHORIZED]),
        *([] if as_admin and _bypasses(user, rules) else unmet_reviews(call, rules, pull)),
        *unmet_otherwise(call, rules, pull),
        *(
            ["Merge commits are not allowed on this repository."]
            * (rules.required_linear_history and method == "merge")
        ),
        # GitHub signs the commit that it makes of a squash, and nobody else here can sign.
        *([UNSIGNED] * (rules.required_signatures and method != "squash")),
    ]


def mergeable_state(call: Call, pull: Pull, comparison: "pulls.Comparison") -> str:
    if pull.state != "open":
        return "unknown"
    if comparison.merged_tree is None:
        return "dirty"
    if pull.draft:
        return "draft"
    if asked := demands(call, pull):
        if any(rules.strict and rules.contexts for rules in asked) and comparison.behind_by:
            return "behind"
        if any(any(unmet_reviews(call, rules, pull)) or any(unmet_otherwise(call, rules, pull)) for rules in asked):
            return "blocked"
        if ruleset_gates.holds_up(call, pull):
            return "blocked"
    results = checks.results(call, pull.repository, pull.head_sha)
    return "clean" if all(result.state == "success" for result in results) else "unstable"


def review_decision(call: Call, pull: Pull) -> str | None:
    """`APPROVED`, `CHANGES_REQUESTED`, `REVIEW_REQUIRED`, or None if no review is needed and none was given."""
    states = {review.state for review in verdicts(call, pull)}
    if "CHANGES_REQUESTED" in states:
        return "CHANGES_REQUESTED"
    if any(any(unmet_reviews(call, rules, pull)) for rules in demands(call, pull)):
        return "REVIEW_REQUIRED"
    return "APPROVED" if states else None


def _exempt(user: Account, rules: Protection) -> bool:
    return not rules.enforce_admins and access.granted(user, rules.repository) == Role.ADMIN


def _bypasses(user: Account, rules: Protection) -> bool:
    return protections.lists(rules.bypass_pull_request_allowances, user)


def _may_push(user: Account, rules: Protection) -> bool:
    if rules.restrictions is None or access.granted(user, rules.repository) >= Role.MAINTAIN:
        return True
    return protections.lists(rules.restrictions, user)
