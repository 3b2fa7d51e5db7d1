"""acme, listed through its twins' APIs, imported, planted and listed again."""

import json
import re

import httpx
import pytest

from tests.support import snapshot_of
from twinyard.seeds.importing import import_files


def listings(yard, version):
    """The vendors' answers, by the file that a user would save each in."""
    env, files = yard.env, {}
    with httpx.Client() as http:

        def get(name, url, secret=None):
            auth = None if secret else (env["JIRA_EMAIL"], env["JIRA_API_TOKEN"])
            answer = http.get(url, auth=auth, headers={"Authorization": f"Bearer {env[secret]}"} if secret else {})
            files[name] = answer.raise_for_status().json()
            return files[name]

        for kind in ("customers", "payment_intents", "charges", "refunds", "transfers"):
            get(kind, f"{env['STRIPE_API_BASE']}/v1/{kind}?limit=100", "STRIPE_API_KEY")
        repository = f"{env['GITHUB_API_URL']}/repos/acme/webapp"
        get("repository", repository, "GITHUB_TOKEN")
        for kind in ("issues", "pulls", "issues/comments"):
            get(kind.replace("/", "-"), f"{repository}/{kind}?state=all&per_page=100", "GITHUB_TOKEN")
        get("search", f"{env['JIRA_URL']}/rest/api/{version}/search/jql?jql=project=OPS&fields=*all&maxResults=100")
        get("users", f"{env['SLACK_API_URL']}users.list", "SLACK_BOT_TOKEN")
        channels = get("channels", f"{env['SLACK_API_URL']}conversations.list", "SLACK_BOT_TOKEN")["channels"]
        general = next(channel["id"] for channel in channels if channel["name"] == "general")
        history = get("general", f"{env['SLACK_API_URL']}conversations.history?channel={general}", "SLACK_BOT_TOKEN")
        for ts in (message["ts"] for message in history["messages"] if message.get("reply_count")):
            get(
                f"general.{ts}",
                f"{env['SLACK_API_URL']}conversations.replies?channel={general}&ts={ts}",
                "SLACK_BOT_TOKEN",
            )
    return files


def relations(files):
    def facts(things, *paths):
        def follow(value, path):
            for key in path.split("."):
                value = [one[key] for one in value] if isinstance(value, list) else (value or {}).get(key)
            return value

        assert things
        return sorted(([follow(thing, path) for path in paths] for thing in things), key=repr)

    issues = [one for one in files["issues"] if "pull_request" not in one]
    messages = [one for name in files if name.startswith("general") for one in files[name]["messages"]]
    fields = (
        "status.name",
        "issuetype.name",
        "parent.key",
        "reporter.accountId",
        "assignee.accountId",
        "comment.comments.id",
    )
    return {
        "customers": facts(files["customers"]["data"], "id", "created"),
        "intents": facts(files["payment_intents"]["data"], "id", "customer", "amount", "status", "latest_charge"),
        "charges": facts(files["charges"]["data"], "id", "payment_intent", "amount_refunded"),
        "refunds": facts(files["refunds"]["data"], "id", "charge", "amount", "created"),
        "transfers": facts(files["transfers"]["data"], "id", "destination", "amount"),
        "issues": facts(
            issues, "id", "number", "state", "user.id", "assignees.id", "labels.id", "comments", "closed_at"
        ),
        "pulls": facts(files["pulls"], "id", "number", "state", "user.id", "merged_at", "base.ref"),
        "comments": facts(files["issues-comments"], "id", "user.id", "created_at"),
        "tickets": facts(files["search"]["issues"], "id", "key", *(f"fields.{field}" for field in fields)),
        "channels": facts(files["channels"]["channels"], "id", "name", "creator"),
        "messages": facts(messages, "ts", "user", "thread_ts", "reactions.users"),
    }


@pytest.mark.parametrize("version", [2, 3])
def test_ids_and_relations_come_back_and_no_person_does(yard, acme, tmp_path, version):
    before = listings(yard, version)
    for name, answer in before.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(answer))
    imported = import_files([tmp_path])
    yard.start_from(snapshot_of(imported.text))
    after = listings(yard, version)
    assert relations(after) == relations(before), imported.report()

    people = [dict(person) for person in acme.manifest.people.values()] + before["customers"]["data"]
    personal = {person[key] for person in people for key in ("name", "email") if person[key]}
    personal |= {word for person in acme.manifest.people.values() for word in person.name.split()}
    known = {text for text in personal if text in json.dumps(before, ensure_ascii=False)}
    assert len(known) > 30
    listed = json.dumps(before["users"], ensure_ascii=False)
    known -= {word for word in known if " " not in word and "@" not in word and word not in listed}
    assert [text for text in known if re.search(rf"(?i)\b{re.escape(text)}\b", imported.text)] == []
