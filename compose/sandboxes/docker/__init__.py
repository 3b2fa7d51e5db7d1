"""The sealed sandbox for any machine with a container engine: Docker, Docker Desktop or podman."""
