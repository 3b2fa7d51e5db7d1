"""Jira's objects, from version 2 of its API or from 3."""

import re
from pathlib import PurePath
from typing import Any

from ....emulators.core.ids import fill
from ..draft import Item, Json, Verbatim, mappings, verbatim
from .service import NO_PLACE, Service, grouped

_SELF = re.compile(r"https?://(?:(?P<site>[\w-]+)\.atlassian\.net)?.*?/rest/\w+/[\w.]+/(?P<kind>\w+)(?P<rest>.*)")
_COMMENT = re.compile(r"/(\d+)/comment/\d+")
_CATEGORIES = {"new": "To Do", "indeterminate": "In Progress", "done": "Done"}
_LEVELS = {1: "epic", 0: "standard", -1: "subtask"}
_UNHELD = ("attachment", "components", "environment", "fixVersions", "issuelinks", "security", "timespent", "versions")


class Jira(Service):
    name = "jira"

    def take(self, thing: Json, file: PurePath) -> bool:
        link = _SELF.match(str(thing.get("self")))
        is_issue = "key" in thing and isinstance(thing.get("fields"), dict)
        if not (is_issue or "accountId" in thing or (link and "maxResults" not in thing)):
            return False
        for part in mappings(thing):
            self._meet(part)
        if link and link["site"]:
            self.keep("sites", link["site"], {})
        if is_issue:
            self._take_issue(thing)
        elif link and (comment := _COMMENT.match(link["rest"])):
            self.keep("comments", str(thing["id"]), thing | {"issue": comment[1]})
        elif link and link["kind"] == "project" and "key" in thing:
            self.keep("projects", str(thing["key"]), thing)
        elif link and not _account(thing):
            self.lose(f"{link['kind']} objects", NO_PLACE, thing.get("id") or file.name)
        return True

    def _take_issue(self, issue: Json, *, glimpse: bool = False) -> None:
        """An issue shows a little of its parent and of its subtasks, which is enough to make them."""
        fields, project = issue["fields"], issue["key"].rpartition("-")[0]
        comments = (fields.get("comment") or {}).get("comments") or []
        self.keep("issues", issue["key"], fields | {"id": str(issue["id"]), "key": issue["key"]}, glimpse=glimpse)
        self.keep("projects", project, (fields.get("project") or {}) | {"key": project}, glimpse=True)
        for comment in comments:
            self.keep("comments", str(comment["id"]), comment | {"issue": str(issue["id"])})
        if "fields" in (fields.get("parent") or {}):
            self._take_issue(fields["parent"], glimpse=True)
        for subtask in fields.get("subtasks") or []:
            self._take_issue(subtask | {"fields": subtask["fields"] | {"parent": {"key": issue["key"]}}}, glimpse=True)

    def _meet(self, part: Json) -> None:
        if id := _account(part):
            kind, known = part.get("accountType"), {"name": part.get("displayName"), "email": part.get("emailAddress")}
            role = {"customer": "outsider", "atlassian": "member"}.get(str(kind))
            self.people.meet(self.name, id, **known, login=part.get("name"), role=role, robot=kind == "app")
        elif part.get("type") == "mention" and (attrs := part.get("attrs") or {}).get("id"):
            self.people.meet(self.name, attrs["id"], name=str(attrs.get("text") or "").removeprefix("@"))

    def candidates(self) -> list[str]:
        return list(self.found["sites"])

    def section(self, company: str) -> Json:
        issues = self.found["issues"]
        self._comments = grouped(self.found["comments"].values(), lambda comment: comment["issue"])
        self._issues = grouped(issues.values(), lambda issue: issue["key"].rpartition("-")[0])
        self._term_ids: dict[str, dict[str, int | None]] = {"issuetypes": {}, "statuses": {}}
        self._above: dict[str, Item] = {}
        # An epic must be planted before another project's issue that is in it.
        parents = {
            key
            for one in issues.values()
            if (key := _parent(one)) and key.rpartition("-")[0] != one["key"].rpartition("-")[0]
        }
        hosts = {key.rpartition("-")[0] for key in parents}
        projects = sorted(
            self.found["projects"].values(), key=lambda project: (project["key"] not in hosts, project["key"])
        )
        section = {"projects": self.convert("projects", projects, self._project)}
        for comment in (comment for comments in self._comments.values() for comment in comments):
            self.lose("comments", "their issue is not in the seed", comment["id"])
        return section

    def _project(self, project: Json) -> Item:
        key = project["key"]
        issues = sorted(
            self._issues[key], key=lambda issue: (-_level(issue.get("issuetype") or {}), issue["key"].zfill(30))
        )
        self._outside: set[Verbatim] = set()
        entries = self.convert("issues", issues, self._issue)
        order = {issue["key"]: n for n, issue in enumerate(issues)}
        entries.sort(key=lambda entry: order[entry.label])
        for entry in entries:
            if parent := self._above.get(entry.get("parent", "")):
                parent.needed = True
            elif entry.pop("parent", None):
                self.change("issues", "without their parent, which is not in the seed", entry.label)
            self._above[entry.label] = entry
        types = [
            *(project.get("issueTypes") or []),
            *(issue["issuetype"] for issue in issues if issue.get("issuetype")),
        ]
        statuses = [issue["status"] for issue in issues if issue.get("status")]
        # The workflow is not in the files, so every status leads to every other, and no category stays empty.
        statuses += [
            {"name": name, "statusCategory": {"key": category}}
            for category, name in _CATEGORIES.items()
            if name not in map(_category, statuses)
        ]
        statuses.sort(key=lambda status: list(_CATEGORIES.values()).index(_category(status)))
        values = {
            "key": Verbatim(key),
            "id": _number(project.get("id")),
            "name": project.get("name"),
            "description": project.get("description"),
            "type": None if project.get("projectTypeKey") == "software" else verbatim(project.get("projectTypeKey")),
            "category": (project.get("projectCategory") or {}).get("name"),
            "lead": self._by(project.get("lead")),
            "members": sorted(self._outside),
            "types": [self._term("issuetypes", one, level=_LEVELS[_level(one)]) for one in _distinct(types)],
            "statuses": [self._term("statuses", one, category=_category(one)) for one in _distinct(statuses)],
            "issues": entries,
        }
        self.without("projects", key, project, "components", "versions")
        return self.item("projects", key, values, "type", "name", "lead")

    def _term(self, kind: str, term: Json, **values: str) -> Item:
        """Terms are the site's, so a name has one id in all projects, and an id has one name."""
        ids, id = self._term_ids[kind], _number(term.get("id"))
        if ids.setdefault(term["name"].lower(), None if id in ids.values() else id) != id and id:
            self.change(kind, "with another id, as their name has one in another project", term["name"])
        known = {"name": term["name"], "id": ids[term["name"].lower()]} | {
            key: Verbatim(value) for key, value in values.items()
        }
        return self.item(kind, term["name"], known, *values, needed=True)

    def _by(self, user: Json | None) -> Verbatim | None:
        if not user:
            return None
        person = self.people.find(self.name, _account(user))
        if not person.staff:
            self._outside.add(person.handle)
        return person.handle

    def _issue(self, issue: Json) -> Item:
        key = issue["key"]
        values = {
            "key": Verbatim(key),
            "id": _number(issue["id"]),
            "summary": issue["summary"],
            "type": (issue.get("issuetype") or {}).get("name"),
            "parent": verbatim(_parent(issue)),
            **{field: (issue.get(field) or {}).get("name") for field in ("status", "resolution", "priority")},
            "by": self._by(issue.get("reporter") or issue.get("creator")),
            "assignee": self._by(issue.get("assignee")),
            "at": self.time(issue.get("created")),
            "moved": self.time(issue.get("resolutiondate") or issue.get("statuscategorychangedate")),
            "due": verbatim(issue.get("duedate")),
            "labels": issue.get("labels"),
            "description": issue.get("description"),
            "comments": self.convert("comments", self._comments.pop(issue["id"], []), self._comment),
        }
        custom = any(value for field, value in issue.items() if field.startswith("customfield_"))
        self.without("issues", key, issue | {"custom fields": custom}, *_UNHELD, "custom fields")
        if (issue.get("comment") or {}).get("total", 0) > len(values["comments"]):
            self.change("issues", "without the comments that the files lack", key)
        return self.item(
            "issues", key, values, "priority", "resolution", "description", "parent", "labels", "due", "type"
        )

    def _comment(self, comment: Json) -> Item:
        values = {
            "id": _number(comment["id"]),
            "by": self._by(comment.get("author")),
            "at": self.time(comment.get("created")),
            "internal": comment.get("jsdPublic") is False or bool(comment.get("visibility")) or None,
            "body": comment["body"],
        }
        return self.item("comments", comment["id"], values)


def _account(user: Json) -> Any:
    """Jira Server has only a user's name or key, which is personal, so an id is drawn from it."""
    server = "displayName" in user and (user.get("key") or user.get("name"))
    return user.get("accountId") or (server and fill("{24x}", server))


def _number(id: object) -> int | None:
    return None if id is None else int(str(id))


def _parent(issue: Json) -> Any:
    parent = issue.get("parent")
    return str(parent.get("key")) if isinstance(parent, dict) else None


def _level(type: Json) -> int:
    if type.get("subtask"):
        return -1
    return 1 if type.get("hierarchyLevel", type.get("name") == "Epic") > 0 else 0


def _category(status: Json) -> str:
    return _CATEGORIES.get((status.get("statusCategory") or {}).get("key", ""), "To Do")


def _distinct(terms: list[Json]) -> list[Json]:
    return list({term["name"].lower(): term for term in terms}.values())
