"""Where an episode's agent finds its MCP server."""

from collections.abc import Sequence

NAME = "twinyard"
HOST = "mcp.twinyard.internal"
PATH = "/mcp"
URL = f"https://{HOST}{PATH}"
VARIABLE = "TWINYARD_MCP_URL"


def url(sets: Sequence[str] = ()) -> str:
    """The URL at which these tool sets stand beside the scenario's tools."""
    return f"{URL}?sets={','.join(sets)}" if sets else URL
