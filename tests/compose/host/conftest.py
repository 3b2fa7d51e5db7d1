import pytest

from twinyard.compose.host.host import Host

from .clients import Control, Receiver


@pytest.fixture
def host(acme):
    with Host(lambda: acme, clock="ticking") as host:
        yield host


@pytest.fixture
def control(host):
    return Control(host.environment())


@pytest.fixture
def world(control):
    return control.world("default")


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver
