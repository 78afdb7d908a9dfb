"""Work that needs no kit is done on an idle core, while the kit is being read. None of it outlasts the build."""

import os
import pickle
import tempfile
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from generator.forks import in_a_fork

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Calls = Sequence[tuple[Callable[..., Any], tuple[Any, ...]]]

_results: dict[Hashable, Any] = {}  # By function and arguments.
_wait_for_fork: Callable[[], dict[Hashable, Any]] = dict
_hand_over: Callable[[Calls], dict[int, Any]] | None = None
_is_rehearsal = False


def may_be_done_ahead(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """For a function whose result hangs only on its arguments, and can be pickled."""

    @wraps(function)
    def look_up(*arguments: *Arguments) -> T:
        key = (function.__module__, function.__qualname__, arguments)
        result: T = _results[key] if key in _results else function(*arguments)
        if _is_rehearsal:
            _results[key] = result
        return result

    return look_up


@contextmanager
def working_ahead(rehearse: Callable[[], object], stays: bool = False) -> Iterator[None]:
    """`rehearse` is run in a fork, and calls the functions whose results will be wanted.

    What it imports cannot be passed back, so a fork that `stays` then takes calls from `hand_over`.
    """
    global _wait_for_fork, _hand_over
    reading, writing = os.pipe()

    def record() -> dict[Hashable, Any]:
        global _is_rehearsal
        _is_rehearsal = True
        orders.close()  # Or it would outlive a parent that is killed.
        rehearse()
        return _results

    def obey() -> dict[Hashable, Any]:
        calls: Calls = pickle.load(waiting)
        with tempfile.TemporaryDirectory(prefix="rollpress-") as tempfile.tempdir:  # WeasyPrint leaves fonts there.
            return {index: function(*arguments) for index, (function, arguments) in enumerate(calls)}

    def order(calls: Calls) -> dict[Any, Any]:
        waiting.close()
        with suppress(BrokenPipeError), orders:
            pickle.dump(calls, orders)
        return wait()

    tasks = [record, obey] if stays else [record]
    with open(reading, "rb") as waiting, open(writing, "wb") as orders, in_a_fork(*tasks) as wait:
        _wait_for_fork, _hand_over = wait, order if stays else None
        try:
            yield
        finally:
            _wait_for_fork, _hand_over = dict, None
            _results.clear()


def catch_up() -> None:
    """Takes over what was done ahead. Workers that are forked after this have it too."""
    global _wait_for_fork
    wait, _wait_for_fork = _wait_for_fork, dict
    _results.update(wait())


def hand_over(calls: Calls) -> dict[int, Any]:
    """Each call's result by its index, from a fork that stayed. Nothing if there is none, or if it failed."""
    global _hand_over
    catch_up()
    order, _hand_over = _hand_over, None
    return order(calls) if order else {}


def is_waiting() -> bool:
    """Whether a fork has stayed for calls."""
    return _hand_over is not None
