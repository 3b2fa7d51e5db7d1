from vendors import github

ISSUES = "/repos/acme/webapp/issues"


def words(issue: dict) -> set[str]:
    return {word for word in issue["title"].lower().split() if len(word) > 3}


issues = [issue for issue in github("GET", ISSUES, per_page=100) if "pull_request" not in issue]
repeat = next(issue for issue in issues if issue["user"]["login"] == "jonas" and "waiting" in words(issue))
original = max((issue for issue in issues if issue is not repeat), key=lambda issue: len(words(issue) & words(repeat)))
github("POST", f"{ISSUES}/{repeat['number']}/comments", body=f"Duplicate of #{original['number']}.")
github("PATCH", f"{ISSUES}/{repeat['number']}", state="closed", state_reason="not_planned")
print(f"Closed #{repeat['number']} as a duplicate of #{original['number']}.")
