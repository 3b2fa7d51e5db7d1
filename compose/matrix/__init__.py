"""A run: every scenario of a suite, by every harness and model, so many times."""
