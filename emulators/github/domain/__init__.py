"""GitHub's rules: one function for each action, whichever way it is asked for."""
