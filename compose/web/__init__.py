"""Pages for people. All but `inspector` knows nothing of a running host."""
