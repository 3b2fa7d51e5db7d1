"""Where an episode's webhooks go: to the agent's own ports, or into the egress log."""

import socket
from contextlib import closing
from functools import partial

from ...emulators.core.outbox import Delivery
from ...proxy.network import Network
from ..host.courier import Courier, Route, address_of, is_loopback
from ..sandboxes.sandbox import Process, Scene
from .supervision import GRACE


def route(process: Process, network: Network, listen: int | None) -> Route:
    """`listen` takes the place of any port on loopback."""

    def connect(delivery: Delivery) -> socket.socket | None:
        host, port = address_of(delivery)
        _log(network, delivery)
        return process.connect(host, listen or port) if is_loopback(host) else None

    return connect


def sink(scene: Scene) -> None:
    """For an agent that has no port. Where its webhooks were aimed is evidence all the same."""
    with closing(Courier(partial(_log, scene.network))) as courier:
        courier.watch(scene.world)
        courier.drain(timeout=GRACE)


def _log(network: Network, delivery: Delivery) -> None:
    if not is_loopback(host := address_of(delivery)[0]):
        request = {"method": "POST", "url": delivery.url, "headers": delivery.headers, "body": delivery.body}
        network.record("webhook", host, "sinkhole", **request)
