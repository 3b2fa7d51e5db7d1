"""What decides whether a call may take effect: a passport, an OpenGuardrails server, or a user's function."""

FORMS = "passport:FILE, openguardrails:URL or python:MODULE:NAME"
"""How `--guard` names one anywhere. With a scenario, `passport` alone names that one's."""
