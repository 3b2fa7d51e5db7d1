"""Where an agent runs, and what it finds there."""
