"""Random calls to the Jira twin, mostly valid writes."""

from tests.emulators.jira.support import Site, adf, task

WEBHOOKS = "/rest/webhooks/1.0/webhook"


def step(rng, yard):
    """Make one call, and return its answer. What it aims at is read from the database, which leaves no trace."""

    def any_of(sql, otherwise):
        with yard.world.lock:
            rows = yard.world.database("jira").connection.execute(f"{sql} ORDER BY 1").fetchall()
        return rng.choice(rows)[0] if rows else otherwise

    def word():
        return rng.choice(["alpha", "beta", "gamma", "délta"])

    def new_issue():
        return {"fields": task(project={"key": any_of("SELECT key FROM projects", "OPS")}, **some_fields())}

    def some_fields():
        fields = {
            "summary": word(),
            "description": rng.choice([None, adf(word())]),
            "labels": [word(), word()],
            "priority": {"id": rng.randint(1, 5)},
            "assignee": rng.choice([None, {"id": user}]),
            "duedate": rng.choice([None, "2026-07-01"]),
            "parent": rng.choice([None, {"key": any_of("SELECT key FROM issues WHERE issuetype_id = 10000", "")}]),
        }
        return dict(rng.sample(sorted(fields.items()), 2))

    user, key = any_of("SELECT id FROM users", ""), any_of("SELECT key FROM issues", "OPS-1")
    issue, name = f"issue/{key}", f"P{rng.randint(1, 99)}"
    comment = any_of("SELECT 'issue/' || issue_id || '/comment/' || id FROM comments", f"{issue}/comment/1")
    subtask = task(project={"key": key.split("-")[0]}, issuetype={"name": "Subtask"}, parent={"key": key})
    resolution = rng.choice([{}, {"resolution": {"name": "Duplicate"}}])
    calls = [
        ("POST", "issue", new_issue()),
        ("POST", "issue", {"fields": subtask}),
        ("POST", "issue/bulk", {"issueUpdates": [new_issue(), new_issue()]}),
        ("PUT", issue, {"fields": some_fields()}),
        ("PUT", issue, {"update": {"labels": [{"add": word()}, {"remove": word()}]}}),
        ("PUT", f"{issue}/assignee", {"accountId": user}),
        ("POST", f"{issue}/transitions", {"transition": {"id": rng.choice([11, 21])}}),
        ("POST", f"{issue}/transitions", {"transition": {"id": 31}, "fields": resolution}),
        ("DELETE", f"{issue}?deleteSubtasks=true", None),
        ("POST", f"{issue}/comment", {"body": adf(word())}),
        ("PUT", comment, {"body": adf(word())}),
        ("DELETE", comment, None),
        ("POST", "project", {"key": name, "name": name, "leadAccountId": user, "projectTypeKey": "software"}),
        ("POST", WEBHOOKS, {"name": word(), "url": "http://127.0.0.1/hook", "events": ["jira:issue_deleted"]}),
        ("DELETE", f"{WEBHOOKS}/{any_of('SELECT id FROM webhooks', 1)}", None),
    ]
    return Site(yard).request(*rng.choice(calls))
