"""The pages on the control port, which show the worlds of a running host."""
