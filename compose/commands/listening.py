"""A command that serves one app on loopback until it is stopped."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event
from wsgiref.types import WSGIApplication

from ...scorer.errors import MachineError
from ..host.server import Server, listen


@contextmanager
def until_stopped(app_at: Callable[[int], WSGIApplication], port: int) -> Iterator[str]:
    """Gives the origin, and on leaving waits for Ctrl-C or SIGTERM. `app_at` is told the port that was taken."""
    try:
        listener = listen(port=port)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise MachineError(f"can't listen on port {port}: {cause}. Give another --port, or 0 for a free one.") from None
    app, stop = app_at(listener.getsockname()[1]), Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with closing(Server({"app": app}, {"app": listener})) as server, suppress(KeyboardInterrupt):
        yield server.origins["app"]
        stop.wait()
