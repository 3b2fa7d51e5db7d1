"""The twins as a server: worlds, ports, the control API and the inspector."""
