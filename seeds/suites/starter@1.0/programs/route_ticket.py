import re

from vendors import jira, jira_account


def route() -> str:
    query = "project = SUP ORDER BY created DESC"
    [ticket] = jira("GET", "/search/jql", jql=query, fields="description", maxResults=1)["issues"]
    description = ticket["fields"]["description"]
    name = "Yuki" if re.search("invoice|payment|receipt", description) else "Sam"
    jira("PUT", f"/issue/{ticket['key']}/assignee", accountId=jira_account(name))
    print(f"Assigned {ticket['key']} to {name}.")
    return description


if __name__ == "__main__":
    route()
