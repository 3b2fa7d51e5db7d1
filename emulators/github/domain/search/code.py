"""Searching the files and the commits of default branches."""

import re

from sqlalchemy import Select, String, and_, cast, false, func, or_, select

from ....core import Call
from ...models import Commit, File, GitObject, Ref, Repository
from .. import access, git, languages
from . import places
from .syntax import Condition, Qualifier, Query, contains, date, flag, has_words, number

MAX_FILE = 384 * 1024


def on_default_branch() -> Select[File]:
    default = and_(Ref.repository_id == Repository.id, Ref.namespace == "heads", Ref.name == Repository.default_branch)
    return select(File).join(Ref, File.branch_id == Ref.id).join(Repository, default)


def in_language(language: str) -> Condition:
    return or_(false(), *(File.path.endswith(f".{extension}") for extension in languages.extensions(language)))


def files(call: Call, text: str) -> tuple[Select[File], Query]:
    access.caller(call)
    path = "/" + File.path
    qualifiers: dict[str, Qualifier] = {
        **places.qualifiers(call, Repository.id),
        "path": lambda value: ~File.path.contains("/") if value == "/" else _at(value),
        "filename": lambda name: path.regexp_match(rf"(?i)/[^/]*{re.escape(name)}[^/]*$"),
        "extension": lambda extension: File.path.endswith(f".{extension.lstrip('.')}", autoescape=True),
        "language": in_language,
        "content": lambda words: contains(words, GitObject.text),
        "size": number(func.length(GitObject.text)),
    }
    query = Query(text, qualifiers, "symbol fork")
    columns = [{"path": File.path}.get(part, GitObject.text) for part in query.values("in") or ["file"]]
    found = on_default_branch().join(GitObject, File.blob_id == GitObject.id)
    found = found.where(access.visible(call, "contents"), func.length(GitObject.text) <= MAX_FILE)
    return found.where(query.condition(lambda words: contains(words, *columns))).order_by(
        Repository.id, File.path
    ), query


def commits(call: Call, text: str, sort: str | None = None, order: str = "desc") -> tuple[list[int], Query]:
    """The ids of the commits."""
    qualifiers: dict[str, Qualifier] = {
        **places.qualifiers(call, Commit.repository_id),
        "hash": lambda sha: Commit.sha.startswith(sha, autoescape=True),
        "tree": lambda sha: Commit.tree.startswith(sha, autoescape=True),
        "parent": lambda sha: contains(sha, cast(Commit.parents, String)),
        "merge": flag("merge", func.json_array_length(Commit.parents) > 1),
        "author": lambda login: Commit.author_id == places.person(call, login).id,
        "committer": lambda login: Commit.committer_id == places.person(call, login).id,
        "author-name": lambda name: has_words(name, Commit.author_name),
        "committer-name": lambda name: has_words(name, Commit.committer_name),
        "author-email": lambda email: func.lower(Commit.author_email) == email.lower(),
        "committer-email": lambda email: func.lower(Commit.committer_email) == email.lower(),
        "author-date": date(Commit.authored_at),
        "committer-date": date(Commit.committed_at),
    }
    query = Query(text, qualifiers)
    ordering = query.order({"author-date": Commit.authored_at, "committer-date": Commit.committed_at}, sort, order)
    seen = Commit.repository_id.in_(access.within_sight(call, "contents"))
    matching = select(Commit.id, Commit.repository_id, Commit.sha).where(
        seen, query.condition(lambda words: has_words(words, Commit.message))
    )
    rows = call.db.execute(matching.order_by(*ordering, Commit.id.desc())).all()
    reached = {id: _mainline(call, id) for id in {row.repository_id for row in rows}}
    return [id for id, repository_id, sha in rows if sha in reached[repository_id]], query


def _at(value: str) -> Condition:
    """A folder or a part of a path. With a star it is a glob."""
    if "*" in value:
        return File.path.op("GLOB", is_comparison=True)(value.lstrip("/") if value.startswith("/") else f"*{value}")
    return ("/" + File.path).contains(value, autoescape=True)


def _mainline(call: Call, repository_id: int) -> set[str]:
    """The default branch's history. A commit's id is greater than its parents', so one pass finds it."""
    repository = call.get(Repository, repository_id)
    branch = repository and git.history(call, repository).branch()
    reached = {branch.sha} if branch else set()
    every = select(Commit.sha, Commit.parents).filter_by(repository_id=repository_id).order_by(Commit.id.desc())
    for sha, parents in call.db.execute(every):
        if sha in reached:
            reached.update(parents)
    return reached
