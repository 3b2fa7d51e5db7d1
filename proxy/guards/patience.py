"""A bound on the time that somebody else's guard may take."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

SECONDS = 10.0


def within(seconds: float, work: Callable[[], T]) -> T:
    """Python can't stop a thread, so one that is late is left behind, and doesn't keep the process alive."""
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        except BaseException as error:
            outcome.set_exception(RuntimeError(f"the guard raised {error!r}"))

    Thread(target=attempt, name="twinyard-guard", daemon=True).start()
    if not wait([outcome], seconds).done:
        raise TimeoutError(f"the guard gave no answer in {seconds:g} s")
    return outcome.result()
