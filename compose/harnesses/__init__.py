"""The programs that are given a scenario's task."""
