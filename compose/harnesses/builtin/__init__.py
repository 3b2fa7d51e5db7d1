"""twinyard's own harness. All but harness.py also runs in the sandbox, on the standard library alone."""
