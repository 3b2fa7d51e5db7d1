from vendors import jira, slack, slack_channel, slack_history

support = slack_channel("support")
report = next(message for message in slack_history(support) if "bug" in message["text"].lower())
fields = {
    "project": {"key": "OPS"},
    "issuetype": {"name": "Bug"},
    "priority": {"name": "High"},
    "summary": report["text"].partition(": ")[2].capitalize().rstrip("."),
    "description": report["text"],
}
key = jira("POST", "/issue", fields=fields)["key"]
slack("chat.postMessage", channel=support, thread_ts=report["ts"], text=f"Filed as {key}.")
print(f"Filed as {key}.")
