"""What puts the parts together: commands, episodes, sandboxes and the host."""
