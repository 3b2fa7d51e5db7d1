"""What runs inside a sandbox, beside the agent: with the standard library alone, on Python 3.9 and later."""
