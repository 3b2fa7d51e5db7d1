"""Reaching the container engine, and running a container that can't outlive the connection to it."""

import socket
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import docker
from docker.errors import DockerException, NotFound

from ....scorer.errors import MachineError

LABEL = "twinyard.sandbox"
_PATIENCE = 120
_STALE = 600
_FRAME = struct.Struct("!BxxxI")
_COMPLAINT = 2000


@contextmanager
def asking(what: str) -> Iterator[None]:
    """The SDK lets the errors of its connection through, which are kinds of OSError."""
    try:
        yield
    except (DockerException, OSError) as error:
        raise MachineError(f"Docker could not {what}: {getattr(error, 'explanation', None) or error}") from None


def connect() -> docker.APIClient:
    """The engine that the docker command would use: DOCKER_HOST's, or the current context's."""
    try:
        api = docker.from_env(timeout=_PATIENCE).api
    except (DockerException, OSError):
        raise MachineError(
            "No Docker engine answers. Start Docker, or set DOCKER_HOST to a socket that you may use."
        ) from None
    with asking("list its containers"):
        # A twinyard that was killed between making a container and starting it has left that behind.
        for container in api.containers(all=True, filters={"label": LABEL, "status": "created"}):
            if container["Created"] < time.time() - _STALE:
                _remove(api, container["Id"])
    return api


def inspect(api: docker.APIClient, image: str) -> dict[str, Any] | None:
    try:
        details: dict[str, Any] = api.inspect_image(image)  # type: ignore[no-untyped-call]
    except NotFound:
        return None
    return details


class Attached:
    """A container's standard streams."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket, self._file, self._unread = sock, sock.makefile("rb"), bytearray()
        self.write = sock.sendall
        self.complaint = ""
        """The end of its standard error."""

    def read(self, size: int) -> bytes:
        """So much of its standard output, or less once it has ended."""
        with suppress(OSError, ValueError):
            while len(self._unread) < size and len(head := self._file.read(_FRAME.size)) == _FRAME.size:
                stream, length = _FRAME.unpack(head)
                if stream == 1:
                    self._unread += self._file.read(length)
                else:
                    self.complaint = (self.complaint + self._file.read(length).decode(errors="replace"))[-_COMPLAINT:]
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._file.close()
        self._socket.close()


@contextmanager
def running(api: docker.APIClient, image: str, command: list[str], **host: Any) -> Iterator[Attached]:
    """A read-only container with no network and no log. Its input closes when this process lets go, or dies."""
    host |= {"network_mode": "none", "read_only": True, "cap_drop": ["ALL"], "security_opt": ["no-new-privileges"]}
    with asking("make a container"):
        checked = ((inspect(api, image) or {}).get("Config") or {}).get("Healthcheck")
        container = api.create_container(
            image,
            entrypoint=command[:1],
            command=command[1:],
            user="0:0",
            working_dir="/",
            hostname="sandbox",
            stdin_open=True,
            labels={LABEL: ""},
            healthcheck={"test": ["NONE"]} if checked else None,
            use_config_proxy=False,
            host_config=api.create_host_config(
                auto_remove=True, init=False, log_config=docker.types.LogConfig(type="none"), **host
            ),
        )["Id"]
    attached = None
    try:
        with asking("start a container"):
            attached = _attach(api, container)
            api.start(container)
        yield attached
    finally:
        if attached:
            attached.close()
        _remove(api, container)
        api.close()  # The SDK keeps a connection for each URL, and a container's are never asked again.


def _attach(api: docker.APIClient, container: str) -> Attached:
    wanted = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1, "detachKeys": ""}
    stream: Any = api.attach_socket(container, wanted)
    # The SDK gives a file that can only be read, and whose socket lives no longer than its response.
    sock = getattr(stream, "_sock", stream)
    if type(sock) is not socket.socket:
        raise MachineError("The sandbox mounts your files, so DOCKER_HOST must be an engine on this machine.")
    own = sock.dup()
    own.settimeout(None)
    stream._response.close()
    sock.close()
    return Attached(own)


def _remove(api: docker.APIClient, container: str) -> None:
    """The engine may be removing it already, and then refuses."""
    with suppress(DockerException, OSError):
        api.remove_container(container, force=True, v=True)
