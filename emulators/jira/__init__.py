"""The twin of Jira Cloud."""

from ..core.twin import Credential, Twin

TWIN = Twin(
    name="jira",
    package=__name__,
    url_variable="JIRA_URL",
    url="https://{company}.atlassian.net",
    hosts=("*.atlassian.net",),
    other_hosts=("api.atlassian.com", "auth.atlassian.com"),
    credentials=(Credential("JIRA_API_TOKEN", "ATATT3xFfGF0{171}={8U}", email_variable="JIRA_EMAIL"),),
)
