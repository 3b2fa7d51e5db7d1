"""GitHub's REST objects, which are known by their fields and placed by their URLs."""

import re
from pathlib import PurePath

from ..draft import Item, Json, Verbatim, mappings, verbatim
from ..people import Person
from .service import NO_PLACE, Service, grouped

_PLACE = re.compile(r"/repos/(?P<repository>[^/]+/[^/]+)(?:/(?P<kind>[a-z]+)(?:/(?P<number>\d{1,9})\b)?)?")
_SHAPES = {
    "repositories": {"full_name", "owner", "name"},
    "issues": {"number", "title", "state", "user"},
    "review_comments": {"diff_hunk"},
    "comments": {"issue_url", "body"},
    "reviews": {"pull_request_url", "state"},
    "labels": {"name", "color", "url"},
    "branches": {"name", "commit", "protected"},
    "users": {"login", "id"},
}
_ROLES = {"OWNER": "member", "MEMBER": "member"}
_EVENTS = {
    "APPROVED": "APPROVE",
    "CHANGES_REQUESTED": "REQUEST_CHANGES",
    "COMMENTED": "COMMENT",
    "DISMISSED": "COMMENT",
}


class GitHub(Service):
    name = "github"

    def take(self, thing: Json, file: PurePath) -> bool:
        kind = next((kind for kind, fields in _SHAPES.items() if fields <= thing.keys()), None)
        url = thing.get("issue_url") or thing.get("pull_request_url") or thing.get("url")
        place = _PLACE.search(str(thing["commit"]["url"] if kind == "branches" else url))
        if not (kind or (place and "total_count" not in thing)):
            return False
        for part in mappings(thing):
            self._meet(part)
        if kind == "repositories":
            self.keep(kind, thing["full_name"].lower(), thing)
        elif kind in (None, "review_comments"):
            self.lose(kind or (place and place["kind"]) or "objects", NO_PLACE, thing.get("id") or file.name)
        elif kind != "users":
            self._place(kind, thing, place)
        return True

    def _place(self, kind: str, thing: Json, place: re.Match[str] | None) -> None:
        if place is None:
            raise ValueError("no URL says which repository it is in")
        home = place["repository"].lower()
        owner, _, name = place["repository"].partition("/")
        seen = thing.get("repository") or (thing.get("base") or {}).get("repo") or {}
        self.keep(
            "repositories", home, {"full_name": home, "name": name, "owner": {"login": owner}} | seen, glimpse=True
        )
        thing = thing | {"home": home, "thread": (home, int(thing.get("number") or place["number"] or 0))}
        if kind == "issues":
            # A pull request has one id as an issue, and another as itself.
            self.keep(kind, thing["thread"], thing | ({"pull_id": thing.get("id")} if "head" in thing else {}))
            for label in thing.get("labels") or []:
                self.keep("labels", (home, label["name"].lower()), label | {"home": home}, glimpse=True)
        else:
            self.keep(
                kind, (home, thing["name"].lower()) if kind in ("labels", "branches") else str(thing["id"]), thing
            )

    def _meet(self, part: Json) -> None:
        is_account = part.get("login") and "id" in part
        if is_account and (part.get("type") == "Organization" or "members_url" in part):
            self.keep("organizations", part["login"].lower(), part)
        elif is_account:
            known = {key: part.get(key) for key in ("login", "name", "email")}
            self.people.meet(self.name, part["id"], **known, robot=part.get("type") == "Bot")
            self.keep("users", part["login"].lower(), part)
        if part.get("author_association") and (id := (part.get("user") or {}).get("id")):
            self.people.meet(self.name, id, role=_ROLES.get(part["author_association"], "outsider"))
        if {"name", "email", "date"} <= part.keys():
            self.people.meet(name=part["name"], email=part["email"])
        # A commit ties a login to a name and an address.
        if isinstance(part.get("commit"), dict) and (id := (part.get("author") or {}).get("id")):
            signed = part["commit"].get("author") or {}
            self.people.meet(self.name, id, name=signed.get("name"), email=signed.get("email"))

    def candidates(self) -> list[str]:
        homes = [*self.found["repositories"], *(home for home, _ in self.found["issues"])]
        owners = [home.partition("/")[0] for home in homes]
        return [owner for owner in owners if owner not in self.found["users"]] or list(self.found["organizations"])

    def section(self, company: str) -> Json:
        self._company = company
        self._in = {
            kind: grouped(self.found[kind].values(), lambda one: one["home"])
            for kind in ("issues", "labels", "branches")
        }
        self._on = {
            kind: grouped(self.found[kind].values(), lambda one: one["thread"]) for kind in ("comments", "reviews")
        }
        repositories = self.convert("repositories", self.found["repositories"].values(), self._repository)
        for kind, threads in self._on.items():
            for thing in (thing for things in threads.values() for thing in things):
                self.lose(kind, "their issue or pull request is not in the seed", thing["id"])
        organization = self.found["organizations"].get(company, {})
        known = {key: organization[key] for key in ("id", "description") if organization.get(key)}
        return {
            "organization": known and self.item("organizations", company, known, *known, needed=True),
            "repositories": repositories,
        }

    def _repository(self, repository: Json) -> Item:
        home = repository["full_name"].lower()
        login = home.partition("/")[0]
        owner = self._person(self.found["users"].get(login))
        name = repository["name"]
        if not owner and login != self._company:
            name = f"{login}-{name}"
            self.change("repositories", f"moved to {self._company}, the seed's one organisation, as OWNER-NAME", home)
        threads = self._in["issues"][home]
        pulls = [thread for thread in threads if "head" in thread or thread.get("pull_request")]
        default = repository.get("default_branch") or "main"
        bases = dict.fromkeys([default, *(pull["base"]["ref"] for pull in pulls if "base" in pull)])
        heads = {pull["head"]["ref"] for pull in pulls if "head" in pull}
        branches = dict.fromkeys(
            [*bases, *(one["name"] for one in self._in["branches"][home] if one["name"] not in heads)]
        )
        self._branches = set(branches)
        self._readers: set[Person] = set()
        self._writers: set[Person] = set()
        issues = (thread for thread in threads if not ("head" in thread or thread.get("pull_request")))
        contents = {
            "labels": self.convert("labels", self._in["labels"][home], self._label),
            "branches": [
                self.item("branches", name, {"name": name}, needed=True) for name in branches if name != default
            ],
            "issues": self.convert("issues", issues, self._issue),
            "pulls": self.convert("pulls", sorted(pulls, key=lambda pull: pull["state"] != "open"), self._pull),
        }
        private = repository.get("private", True)
        guests = [
            one
            for one in self._writers | (self._readers if private else set())
            if one is not owner and (owner or not one.staff)
        ]
        values = {
            "id": repository.get("id"),
            "name": name,
            "owner": owner and owner.handle,
            "at": self.time(repository.get("created_at")),
            "private": private,
            "archived": repository.get("archived") or None,
            "default_branch": None if default == "main" else default,
            **{key: repository.get(key) for key in ("description", "homepage")},
            "files": {Verbatim("README.md"): f"# {repository['name']}\n"},
            "collaborators": [
                {
                    Verbatim("user"): one.handle,
                    Verbatim("permission"): Verbatim("push" if one in self._writers else "pull"),
                }
                for one in sorted(guests, key=lambda one: one.handle)
            ],
        }
        self.without("repositories", home, repository, "topics", "fork")
        return self.item("repositories", home, values | contents, "homepage", "description")

    def _person(self, user: Json | None) -> Person | None:
        """A deleted account is null, and an organisation is nobody."""
        return (
            self.people.find(self.name, user["id"]) if user and user["login"].lower() in self.found["users"] else None
        )

    def _by(self, user: Json | None, *, writes: bool = False) -> Verbatim | None:
        if person := self._person(user):
            (self._writers if writes else self._readers).add(person)
        return person.handle if person else None

    def _label(self, label: Json) -> Item:
        values = {"id": label.get("id"), "name": label["name"], "color": verbatim(label.get("color"))}
        return self.item(
            "labels", label["name"], values | {"description": label.get("description")}, "description", "color"
        )

    def _thread(self, kind: str, thread: Json, values: Json, *spare: str) -> Item:
        label, closed = "{}#{}".format(*thread["thread"]), thread["state"] == "closed"
        closer = (thread.get("merged_by") or thread.get("closed_by")) if closed else None
        assignees = thread.get("assignees") or filter(None, [thread.get("assignee")])
        common = {
            "number": thread["number"],
            "id": thread.get("pull_id" if kind == "pulls" else "id"),
            "title": thread["title"],
            "by": self._by(thread["user"]),
            "at": self.time(thread.get("created_at")),
            "state": Verbatim("closed") if closed else None,
            "closed_at": self.time(thread.get("closed_at")) if closed else None,
            "closed_by": self._by(closer, writes=bool(thread.get("merged_by")) or closer != thread["user"]),
            "labels": [one["name"] for one in thread.get("labels") or []],
            "assignees": [self._by(user, writes=True) for user in assignees],
            "body": thread.get("body"),
        }
        comments = self.convert("comments", self._on["comments"].pop(thread["thread"], []), self._comment)
        if isinstance(thread.get("comments"), int) and thread["comments"] > len(comments):
            self.change(kind, "without the comments that the files lack", label)
        self.without(
            kind, label, thread | _reactions(thread), "milestone", "locked", "reactions", "type", "requested_teams"
        )
        return self.item(
            kind,
            label,
            common | values | {"comments": comments},
            *spare,
            "assignees",
            "closed_by",
            "closed_at",
            "labels",
            "body",
        )

    def _issue(self, issue: Json) -> Item:
        reason = issue.get("state_reason") if issue["state"] == "closed" else None
        return self._thread(
            "issues", issue, {"state_reason": None if reason == "completed" else verbatim(reason)}, "state_reason"
        )

    def _pull(self, pull: Json) -> Item:
        number, head = pull["number"], (pull.get("head") or {}).get("ref")
        if head in self._branches:
            self.change(
                "pulls", "with the number added to a branch name that was taken", "{}#{}".format(*pull["thread"])
            )
            head = f"{head}-{number}"
        self._branches.add(head or f"patch-{number}")
        values = {
            "head": head,
            "base": (pull.get("base") or {}).get("ref"),
            "draft": pull.get("draft") or None,
            "reviewers": [self._by(user, writes=True) for user in pull.get("requested_reviewers") or []],
            "files": {Verbatim(f"pulls/{number}.md"): f"{pull['title']}\n"},
            "reviews": self.convert("reviews", self._on["reviews"].pop(pull["thread"], []), self._review),
        }
        if (pull.get("pull_request") or pull).get("merged_at") or pull.get("merged_at"):
            values["state"] = Verbatim("merged")
        self.change("pulls", "with one made-up file for their changes", "{}#{}".format(*pull["thread"]))
        return self._thread("pulls", pull, values, "reviewers", "head", "draft")

    def _comment(self, comment: Json) -> Item:
        self.without("comments", comment["id"], _reactions(comment), "reactions")
        values = {"id": comment["id"], "by": self._by(comment.get("user")), "at": self.time(comment.get("created_at"))}
        return self.item("comments", comment["id"], values | {"body": comment["body"]})

    def _review(self, review: Json) -> Item:
        if review["state"] == "DISMISSED":
            self.change("reviews", "dismissed, and kept as comments", review["id"])
        values = {
            "id": review["id"],
            "by": self._by(review["user"]),
            "at": self.time(review.get("submitted_at")),
            "event": Verbatim(_EVENTS.get(review["state"], review["state"])),
            "body": review.get("body"),
        }
        return self.item("reviews", review["id"], values)


def _reactions(thing: Json) -> Json:
    return {"reactions": (thing.get("reactions") or {}).get("total_count")}
