"""What a world holds at the start: seeds, scenarios and suites."""
