"""Slack's rules, for the API and the seeder alike."""
