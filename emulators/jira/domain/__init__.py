"""Jira's rules. The API and the seeder both act through these functions."""
