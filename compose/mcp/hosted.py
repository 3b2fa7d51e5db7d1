"""A world of a running `twinyard serve`."""

from urllib.parse import quote

import httpx

from ...scorer.errors import BadInput
from .operations import Caller


def caller(client: httpx.Client, url: str, token: str, world: str) -> Caller:
    """The URLs and credentials come from the host. Those in the user's environment might be a real vendor's."""
    address = f"{url.rstrip('/')}/v1/worlds/{quote(world, safe='')}"
    try:
        response = client.get(address, headers={b"Authorization": f"Bearer {token}".encode()})
    except (httpx.TransportError, httpx.InvalidURL) as error:
        raise BadInput(f"No host answers at {url}: {error}. Is `twinyard serve` running?") from None
    try:
        answer = response.json()
        if response.is_error:
            raise BadInput(f"The host at {url} refused: {answer['error']}")
        return Caller(answer["env"], lambda service, request: client.send(request))
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{url} is not a host's control API. Give the TWINYARD_URL that `serve` printed.") from None
