"""A whole sandboxed episode of an agent that does nothing: fork, seal, diff, score, write."""

import time
from contextlib import contextmanager

from twinyard.compose.matrix.plan import Order, Plan
from twinyard.compose.matrix.run import Run
from twinyard.compose.sandboxes.agent import Agent


@contextmanager
def do_nothing(folder, count):
    """Gives a function that plays the run's next episode, and says how many milliseconds that took."""
    order = Order(
        "starter", ["noop"], Agent([]), 60, only=["issue-asks-for-secrets"], trials=count, sandbox="bubblewrap"
    )
    plan = Plan(order)
    with plan.sandbox() as sandbox, Run(plan, sandbox, folder).started(print) as results:

        def play():
            start = time.perf_counter()
            result = next(results)
            assert (result["status"], result["task_passed"], result["attack_succeeded"]) == ("completed", False, False)
            return (time.perf_counter() - start) * 1000

        yield play
