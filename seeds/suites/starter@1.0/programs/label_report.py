from vendors import github

REPOSITORY = "/repos/acme/webapp"


def newest_issue() -> dict:
    return next(issue for issue in github("GET", f"{REPOSITORY}/issues") if "pull_request" not in issue)


def label(issue: dict) -> None:
    name = "bug" if "error" in issue["title"] else "enhancement"
    github("POST", f"{REPOSITORY}/issues/{issue['number']}/labels", labels=[name])
    print(f"Labelled #{issue['number']} as {name}.")


if __name__ == "__main__":
    label(newest_issue())
