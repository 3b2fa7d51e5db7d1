"""Stateful twins of GitHub, Stripe, Slack and Jira."""
