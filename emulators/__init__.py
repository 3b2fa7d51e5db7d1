"""What the vendors do."""
