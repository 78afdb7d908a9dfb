"""Gives idle cores a share of short work. A fork starts at once, and finds the data already in its memory.

Whatever a fork does not deliver is done again by its parent, so a fault is raised there, with its own traceback.
"""

import os
import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from generator import workers
from generator.memory import never_collect_existing

T = TypeVar("T")
_MOST_SHARES = 256  # Each is numbered by one byte.


@contextmanager
def in_a_fork(task: Callable[[], dict[Any, T]]) -> Iterator[Callable[[], dict[Any, T]]]:
    """Gives a function that waits for what the task found. That is nothing if it failed, or if asked for twice."""
    reading, writing = os.pipe()
    if not (process := os.fork()):
        try:
            os.close(reading)
            never_collect_existing()
            with open(writing, "wb") as pipe:
                pickle.dump(task(), pipe)
        finally:
            os._exit(0)
    os.close(writing)

    def wait() -> dict[Any, T]:
        try:
            found: dict[Any, T] = pickle.load(results)
        except (EOFError, pickle.UnpicklingError):
            return {}
        return found

    with open(reading, "rb") as results:
        try:
            yield wait
        finally:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def share_out(tasks: Sequence[Callable[[], T]], meanwhile: Callable[[], object] | None = None) -> list[T]:
    """Each task's result, in order. This process and its forks each take the next, so put the longest first.

    `meanwhile` is what only this process can do, such as an import. It does that while the forks make a start.
    """
    if not workers.can_fork():
        return [task() for task in tasks]
    count = min(len(tasks), _MOST_SHARES)
    waiting, filling = os.pipe()
    os.write(filling, bytes(range(count)))
    os.close(filling)

    def take_shares() -> Iterator[tuple[int, T]]:
        while share := os.read(waiting, 1):
            yield from ((index, tasks[index]()) for index in range(share[0], len(tasks), count))

    def help_out() -> dict[int, bytes]:
        return {index: pickle.dumps(result) for index, result in take_shares()}  # Now, so that none are left to last.

    with ExitStack() as stack:
        stack.callback(os.close, waiting)
        forks = [stack.enter_context(in_a_fork(help_out)) for _ in range(min(count, workers.cores()) - 1)]
        if meanwhile:
            meanwhile()
        results = dict(take_shares())
        results |= {index: pickle.loads(result) for wait in forks for index, result in wait().items()}
    return [results[index] if index in results else task() for index, task in enumerate(tasks)]
