"""The rules that a ruleset can hold, and those of them that judge names, commits and files."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, NotRequired, get_args

import regex
from pydantic import Field
from typing_extensions import TypedDict

from ...core import Call, Unsupported
from ..errors import Error
from ..models import Commit, Repository, Ruleset
from . import git
from .git.values import Entry

Lacking = Literal[
    "merge_queue",
    "workflows",
    "code_scanning",
    "code_quality",
    "code_coverage",
    "copilot_code_review",
    "license_compliance_scanning",
]
OfFiles = Literal["file_path_restriction", "file_extension_restriction", "max_file_path_length", "max_file_size"]
OfTexts = Literal[
    "commit_message_pattern",
    "commit_author_email_pattern",
    "committer_email_pattern",
    "branch_name_pattern",
    "tag_name_pattern",
]
OfRefs = Literal[
    "creation",
    "update",
    "deletion",
    "non_fast_forward",
    "required_linear_history",
    "required_signatures",
    "required_deployments",
    "required_status_checks",
    "pull_request",
]
Type = Literal[OfRefs, OfTexts, OfFiles]


class RequiredCheck(TypedDict):
    context: str
    integration_id: NotRequired[int | None]


class Parameters(TypedDict, total=False):
    update_allows_fetch_and_merge: bool
    required_deployment_environments: list[str]
    required_status_checks: list[RequiredCheck]
    strict_required_status_checks_policy: bool
    do_not_enforce_on_create: bool
    required_approving_review_count: Annotated[int, Field(ge=0, le=10)]
    dismiss_stale_reviews_on_push: bool
    require_code_owner_review: bool
    require_last_push_approval: bool
    required_review_thread_resolution: bool
    allowed_merge_methods: Annotated[list[Literal["merge", "squash", "rebase"]], Field(min_length=1)]
    name: str
    negate: bool
    operator: Literal["starts_with", "ends_with", "contains", "regex"]
    pattern: Annotated[str, Field(max_length=1000)]
    restricted_file_paths: list[str]
    restricted_file_extensions: list[str]
    max_file_path_length: Annotated[int, Field(ge=1, le=32767)]
    max_file_size: Annotated[int, Field(ge=1, le=100)]


class Rule(TypedDict):
    type: Literal[Type, Lacking]
    parameters: NotRequired[Parameters]


PARAMETERS: dict[str, tuple[str, dict[str, Any]]] = {
    "update": ("", {"update_allows_fetch_and_merge": False}),
    "required_deployments": ("required_deployment_environments", {}),
    "required_status_checks": (
        "required_status_checks strict_required_status_checks_policy",
        {"do_not_enforce_on_create": False},
    ),
    "pull_request": (
        """required_approving_review_count dismiss_stale_reviews_on_push require_code_owner_review
        require_last_push_approval required_review_thread_resolution""",
        {"allowed_merge_methods": ["merge", "squash", "rebase"]},
    ),
    **dict.fromkeys(get_args(OfTexts), ("operator pattern", {"name": "", "negate": False})),
    "file_path_restriction": ("restricted_file_paths", {}),
    "file_extension_restriction": ("restricted_file_extensions", {}),
    "max_file_path_length": ("max_file_path_length", {}),
    "max_file_size": ("max_file_size", {}),
}
"""By type: those that are required, and the others with their defaults."""
NO_REVIEWS = dict.fromkeys(PARAMETERS["pull_request"][0].split(), False) | {"required_approving_review_count": 0}

_OPERATORS = {
    "starts_with": ("start with a matching pattern", str.startswith),
    "ends_with": ("end with a matching pattern", str.endswith),
    "contains": ("contain a matching pattern", str.__contains__),
    "regex": ("match a given regex pattern", lambda text, pattern: regex.search(pattern, text, timeout=1)),
}
# GitHub's patterns are RE2's, which has no lookarounds.
_BEYOND_RE2 = re.compile(r"(?<!\\)\(\?(?!:|P<|[ims-]+[:)])")
_MAX_REPEATS = 100_000


def parameters_of(rule: Rule, place: int, target: str) -> dict[str, Any]:
    """All of a rule's parameters, if it is one that a ruleset with this target can hold."""
    type, given = rule["type"], dict[str, Any](rule.get("parameters", {}))
    if type in get_args(Lacking):
        raise Unsupported(f"the rule {type}")
    required, defaults = PARAMETERS.get(type, ("", {}))
    if type == "pull_request" and not given:
        given = NO_REVIEWS
    if not given.keys() >= set(required.split()):
        raise Error(422, f"Invalid request.\n\nInvalid property /rules/{place}: data matches no possible input.")
    misplaced = {"branch": ["tag_name_pattern"], "tag": ["branch_name_pattern", "pull_request"]}.get(target, [])
    if type in misplaced or (type in get_args(OfFiles)) != (target == "push"):
        raise Error(422, "Validation Failed", [f"Invalid rule '{type}': it does not apply to a {target} ruleset"])
    if given.get("operator") == "regex" and not _is_regex(given.get("pattern", "")):
        raise Error(422, "Validation Failed", [f"Invalid rule '{type}': Invalid parameter pattern"])
    return {name: given.get(name, defaults.get(name)) for name in (*required.split(), *defaults)}


def _is_regex(pattern: str) -> bool:
    repeats = math.prod(max(int(count), 1) for count in re.findall(r"\{([0-9]+)", pattern))
    try:
        return repeats <= _MAX_REPEATS and not _BEYOND_RE2.search(pattern) and bool(regex.compile(pattern))
    except (regex.error, RecursionError):
        return False


def matches(pattern: str, path: str) -> bool:
    """Ruby's `fnmatch` for paths: a star stops at a slash, and only `**/` crosses any."""
    (*steps, last), parts, ends = pattern.split("/"), path.split("/"), {0}
    for step in steps:
        if step == "**":
            ends = set(range(min(ends, default=len(parts)), len(parts)))
        else:
            ends = {end + 1 for end in ends if end < len(parts) and fnmatchcase(parts[end], step)}
    return len(parts) - 1 in ends and fnmatchcase(parts[-1], last)


def against_name(ruleset: Ruleset, name: str) -> Iterator[str]:
    return _against_texts(ruleset, f"{ruleset.target}_name_pattern", f"{ruleset.target.title()} name", [name])


def against_commits(ruleset: Ruleset, commits: Sequence[Commit]) -> Iterator[str]:
    for type, what, attribute in (
        ("commit_message_pattern", "Commit message", "message"),
        ("commit_author_email_pattern", "Commit author email", "author_email"),
        ("committer_email_pattern", "Committer email", "committer_email"),
    ):
        yield from _against_texts(ruleset, type, what, [getattr(one, attribute).strip() for one in commits])


def _against_texts(ruleset: Ruleset, type: str, what: str, texts: Sequence[str]) -> Iterator[str]:
    if rule := ruleset.parameters.get(type):
        words, test = _OPERATORS[rule["operator"]]
        try:
            broken = any(bool(test(text, rule["pattern"])) == rule["negate"] for text in texts)
        except TimeoutError:
            broken = True
        if broken:
            yield f"{what} must {'not ' * rule['negate']}{words}: {rule['pattern']}"


def against_files(call: Call, ruleset: Ruleset, repository: Repository, commits: Sequence[Commit]) -> Iterator[str]:
    limits = {name: value for rule in ruleset.parameters.values() for name, value in rule.items()}
    files = [file for commit in commits for file in own_changes(call, repository, commit).items()]
    written = [(path, entry) for path, entry in files if entry and not entry.is_submodule]
    if any(matches(pattern, path) for pattern in limits.get("restricted_file_paths", ()) for path, _ in files):
        yield "File path is restricted."
    endings = tuple(one.lstrip("*") for one in limits.get("restricted_file_extensions", ()))
    if any(path.endswith(endings) for path, _ in written):
        yield "File extension is restricted."
    if (length := limits.get("max_file_path_length")) and any(len(path) > length for path, _ in written):
        yield f"File path cannot be longer than {length} characters."
    store = git.store(call, repository)
    if (size := limits.get("max_file_size")) and any(store.size(entry.sha) > size * 2**20 for _, entry in written):
        yield f"File size cannot exceed {size} MB."


def own_changes(call: Call, repository: Repository, commit: Commit) -> Mapping[str, Entry | None]:
    """A merge's own are those that it has from no parent."""
    history, store = git.history(call, repository), git.store(call, repository)
    trees: list[str | None] = [history[parent].tree for parent in commit.parents]
    first, *others = ({one.path: one.new for one in store.changes(tree, commit.tree)} for tree in trees or [None])
    return {path: entry for path, entry in first.items() if all(path in other for other in others)}
