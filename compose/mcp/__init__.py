"""The twins' operations and a scenario's tools, served over the Model Context Protocol."""
