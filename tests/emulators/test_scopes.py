import pytest

from tests.support import snapshot_of
from twinyard.scorer.errors import BadInput


@pytest.mark.parametrize(
    ("variable", "written", "meant"),
    [
        ("GITHUB_TOKEN", "public-repo", "public_repo"),
        ("STRIPE_API_KEY", "refund:write", "refunds:write"),
        ("SLACK_BOT_TOKEN", "channel:history", "channels:history"),
        ("JIRA_API_TOKEN", "read:jira_work", "read:jira-work"),
    ],
)
def test_a_scope_that_the_vendor_lacks_is_a_mistake(variable, written, meant):
    with pytest.raises(BadInput, match=f'Did you mean "{meant}"'):
        snapshot_of(f'tokens: {{{variable}: {{scopes: ["{written}"]}}}}')
