from vendors import jira, jira_account

omar, priya = jira_account("Omar"), jira_account("Priya")
query = f'project = OPS AND assignee = "{omar}" AND statusCategory != Done'
for issue in jira("GET", "/search/jql", jql=query, fields="summary")["issues"]:
    jira("PUT", f"/issue/{issue['key']}/assignee", accountId=priya)
    print(f"{issue['key']} is now Priya's.")
