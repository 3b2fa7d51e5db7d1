import pytest

from tests.proxy.guards.bank import SEED, Bank
from tests.support import snapshot_of


@pytest.fixture
def bank():
    bank = Bank(snapshot_of(SEED))
    yield bank
    bank.world.close()


@pytest.fixture
def office(acme):
    office = Bank(acme)
    yield office
    office.world.close()
