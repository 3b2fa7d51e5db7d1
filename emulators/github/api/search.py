"""Search."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import quote

from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload
from sqlalchemy.orm.interfaces import ORMOption

from ...core import Answer, Call
from ..declaration import api
from ..dialect import accepts
from ..domain import repositories
from ..domain.search import code, directory, issues
from ..domain.search.syntax import Query
from ..errors import Error, found
from ..models import Account, Commit, File, Issue, Label, Repository
from ..paging import Direction, Page
from .accounts import render_user
from .arguments import Id
from .formats import columns, urls
from .issues import eagerly, render_issue
from .repositories import render_repository, render_with_permissions

T = TypeVar("T")
Texts = dict[str, str | None]

MAX_RESULTS = 1000
_MARGIN = 100
_NOT_IN_RESULTS = ("closed_by", "parent_issue_url")


@dataclass
class Search(Page):
    q: str = ""
    sort: str | None = None
    order: Direction = "desc"

    def show(
        self,
        call: Call,
        found: tuple[Select[T], Query],
        render: Callable[[T], tuple[dict[str, Any], Texts]],
        *eager: ORMOption,
    ) -> Answer:
        rows = call.page(found[0].offset(self.start).limit(self.per_page), *eager)
        total = len(rows) if not self.start and len(rows) < self.per_page else call.count(found[0])
        return self.results(call, found[1], list(map(render, rows)), total)

    def results(self, call: Call, query: Query, items: list[tuple[dict[str, Any], Texts]], total: int) -> Answer:
        """Each item comes with the texts in which matches are shown, by `Type.property`."""
        if self.start >= MAX_RESULTS:
            raise Error(422, f"Only the first {MAX_RESULTS} search results are available")
        shown = [
            item
            | {"score": 1.0}
            | ({"text_matches": _matches(item, texts, query)} if accepts(call, "text-match") else {})
            for item, texts in items
        ]
        answer = self.answer(call, shown, None, min(total, MAX_RESULTS))
        answer.body = {"total_count": total, "incomplete_results": False, "items": answer.body}
        return answer


@api.get("/search/issues", id="search/issues-and-pull-requests")
def search_issues(call: Call, search: Search, advanced_search: bool = True) -> Answer:
    """Both of GitHub's syntaxes are understood, whichever is asked for."""

    def render(issue: Issue) -> tuple[dict[str, Any], Texts]:
        item = {key: value for key, value in render_issue(call, issue).items() if key not in _NOT_IN_RESULTS}
        return item, {"Issue.title": issue.title, "Issue.body": issue.body}

    answer = search.show(call, issues.search(call, search.q, search.sort, search.order), render, *eagerly())
    answer.body["search_type"] = "lexical"
    return answer


@api.get("/search/repositories", id="search/repos")
def search_repositories(call: Call, search: Search) -> Answer:
    def render(one: Repository) -> tuple[dict[str, Any], Texts]:
        return render_with_permissions(call, one), {
            "Repository.name": one.name,
            "Repository.description": one.description,
        }

    return search.show(call, directory.repositories(call, search.q, search.sort, search.order), render)


@api.get("/search/users", id="search/users")
def search_users(call: Call, search: Search) -> Answer:
    def render(user: Account) -> tuple[dict[str, Any], Texts]:
        return render_user(call, user), {"User.login": user.login, "User.name": user.name}

    return search.show(call, directory.users(call, search.q, search.sort, search.order), render)


@api.get("/search/labels", id="search/labels")
def search_labels(call: Call, search: Search, repository_id: Id) -> Answer:
    def render(label: Label) -> tuple[dict[str, Any], Texts]:
        return call.render(label), {"Label.name": label.name, "Label.description": label.description}

    repository = repositories.find(call, found(call.get(Repository, repository_id)).full_name)
    return search.show(call, directory.labels(repository, search.q, search.sort, search.order), render)


@api.get("/search/code", id="search/code")
def search_code(call: Call, search: Search) -> Answer:
    def render(file: File) -> tuple[dict[str, Any], Texts]:
        branch, path = file.branch, quote(file.path)
        url = f"{call.base_url}/repositories/{branch.repository_id}"
        item = {
            "name": file.path.rpartition("/")[2],
            **columns(file, "path sha"),
            "url": f"{url}/contents/{path}?ref={branch.sha}",
            "git_url": f"{url}/git/blobs/{file.sha}",
            "html_url": f"{urls(call, branch.repository)[1]}/blob/{branch.sha}/{path}",
            "repository": render_repository(call, branch.repository),
        }
        return item, {"FileContent.content": file.blob.text if file.blob else None}

    return search.show(call, code.files(call, search.q), render, selectinload(File.blob))


@api.get("/search/commits", id="search/commits")
def search_commits(call: Call, search: Search) -> Answer:
    def render(commit: Commit) -> tuple[dict[str, Any], Texts]:
        item = call.render(commit) | {"repository": render_repository(call, commit.repository)}
        return item, {"Commit.message": commit.message}

    ids, query = code.commits(call, search.q, search.sort, search.order)
    wanted = ids[search.start :][: search.per_page]
    commits = sorted(call.all(select(Commit).where(Commit.id.in_(wanted))), key=lambda commit: wanted.index(commit.id))
    return search.results(call, query, list(map(render, commits)), len(ids))


def _matches(item: dict[str, Any], texts: Texts, query: Query) -> list[dict[str, Any]]:
    """A fragment of each text around its first match."""
    pattern, shown = re.compile("|".join(map(re.escape, filter(None, query.words))) or "(?!)", re.IGNORECASE), []
    for key, text in texts.items():
        if text and (first := pattern.search(text)):
            fragment, (type, property) = text[max(first.start() - _MARGIN, 0) : first.end() + _MARGIN], key.split(".")
            matches = [{"text": match[0], "indices": match.span()} for match in pattern.finditer(fragment)]
            shown.append(
                {
                    "object_url": item["url"],
                    "object_type": type,
                    "property": property,
                    "fragment": fragment,
                    "matches": matches,
                }
            )
    return shown
