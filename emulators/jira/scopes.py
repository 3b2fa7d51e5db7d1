"""The classic scopes of tokens. An operation needs one, and none includes another."""

READ_WORK, WRITE_WORK, READ_USER = "read:jira-work", "write:jira-work", "read:jira-user"
CONFIGURE, MANAGE_WEBHOOKS = "manage:jira-configuration", "manage:jira-webhook"
KNOWN = frozenset({READ_WORK, WRITE_WORK, READ_USER, CONFIGURE, MANAGE_WEBHOOKS, "manage:jira-project"})
