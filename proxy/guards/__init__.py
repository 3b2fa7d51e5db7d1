"""What decides whether a call may take effect: a passport, an OpenGuardrails server, or a user's function."""
