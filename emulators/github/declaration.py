"""The twin's `Api`, and the paths that its operations share."""

from pathlib import Path

from ..core import Api
from .kinds import KINDS
from .models import Base
from .site import GitHubWithSite

api = Api("github", dialect=GitHubWithSite(), models=Base, kinds=KINDS, index=Path(__file__).with_name("index.tsv"))


REPOSITORY, ORGANIZATION = "/repos/{owner}/{repo}", "/orgs/{org}"
ISSUES, PULLS = f"{REPOSITORY}/issues", f"{REPOSITORY}/pulls"
ISSUE, PULL = ISSUES + "/{issue_number}", PULLS + "/{pull_number}"
