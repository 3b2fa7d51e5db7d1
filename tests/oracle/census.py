"""`--every-operation`: a run fails unless each operation of each twin succeeded for a client in some test.

With or without it, a test fails if a client's call changed an object and stated no effect, which no guard would see.
"""

import pytest

from twinyard.emulators.core.journal import Journal
from twinyard.emulators.core.twin import twins

from .hook import GENERATED, SERVICES

_done, _silent = set(), set()


def pytest_addoption(parser):
    parser.addoption("--every-operation", action="store_true", help=__doc__.splitlines()[0])


@pytest.fixture(scope="session", autouse=True)
def census():
    record = Journal.record

    def noting(journal, call, status, answer):
        # All that an operation which the vendor has retired can do is to say so.
        if call.request and (call.outcome == "done" or status == 410) and call.request.user_agent.string != GENERATED:
            _done.add(f"{call.api.service} {call.operation.id}")
        unstated = call.request and call.outcome == "done" and call.api.service in SERVICES and not call.effects
        if unstated and call.database.changes():
            _silent.add(f"{call.api.service} {call.operation.id}")
        record(journal, call, status, answer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "record", noting)
        yield


@pytest.fixture(autouse=True)
def changes_state_their_effects():
    _silent.clear()
    yield
    assert not _silent, "These changed something, and never reached `call.effect`."


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    _done.update(getattr(node, "workeroutput", {}).get("done", ()))


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["done"] = sorted(_done)
    elif config.getoption("every_operation"):
        reporter = config.pluginmanager.get_plugin("terminalreporter")
        declared = {f"{service} {id}" for service in SERVICES for id in twins()[service].api.operations}
        # A test that skipped or failed may have been the one.
        if declared - _done and not session.exitstatus and not reporter.stats.get("skipped"):
            reporter.write_line("\nNo test had these succeed:\n" + "\n".join(sorted(declared - _done)), red=True)
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
