"""For each vendor, how its objects are recognised and what they become in a seed."""
