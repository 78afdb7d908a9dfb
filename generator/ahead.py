"""Work that needs no kit is done in a fork, while the kit is being read. None of it outlasts the build."""

import os
import pickle
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import Any, BinaryIO, TypeVar, TypeVarTuple

from msgspec import Struct

from generator.forks import in_a_fork

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Calls = Sequence[tuple[Callable[..., Any], tuple[Any, ...]]]


class _Ahead(Struct):
    results: dict[Hashable, Any] = {}  # By function and arguments.
    is_rehearsal: bool = False  # True in the fork.
    is_caught_up: bool = True
    wait_for_fork: Callable[[], dict[Any, Any]] = dict
    orders: BinaryIO | None = None  # The pipe to a fork that has stayed.


_ahead = _Ahead()


def may_be_done_ahead(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """For a function whose result hangs only on its arguments, and can be pickled."""

    @wraps(function)
    def look_up(*arguments: *Arguments) -> T:
        key = (function.__module__, function.__qualname__, arguments)
        result: T = _ahead.results[key] if key in _ahead.results else function(*arguments)
        if _ahead.is_rehearsal:
            _ahead.results[key] = result
        return result

    return look_up


@contextmanager
def working_ahead(rehearse: Callable[[], object], stays: bool = False) -> Iterator[None]:
    """`rehearse` is run in a fork, and calls the functions whose results will be wanted.

    What it imports cannot be passed back, so a fork that `stays` then takes calls from `hand_over`.
    """
    global _ahead
    reading, writing = os.pipe()

    def record() -> dict[Hashable, Any]:
        orders.close()  # Or it would outlive a parent that is killed.
        _ahead.is_rehearsal = True
        rehearse()
        return _ahead.results

    with open(reading, "rb") as inbox, open(writing, "wb") as orders:
        tasks = [record, partial(_obey, inbox)] if stays else [record]
        with in_a_fork(*tasks) as wait:
            inbox.close()
            _ahead = _Ahead(is_caught_up=False, wait_for_fork=wait, orders=orders if stays else None)
            try:
                yield
            finally:
                _ahead = _Ahead()


def _obey(inbox: BinaryIO) -> dict[Hashable, Any]:
    import tempfile

    calls: Calls = pickle.load(inbox)
    with tempfile.TemporaryDirectory(prefix="rollpress-") as tempfile.tempdir:  # WeasyPrint leaves fonts there.
        return {index: function(*arguments) for index, (function, arguments) in enumerate(calls)}


def catch_up() -> None:
    """Takes over what was done ahead. Workers that are forked after this have it too."""
    if not _ahead.is_caught_up:
        _ahead.results, _ahead.is_caught_up = _ahead.wait_for_fork(), True


def is_waiting() -> bool:
    """Whether a fork has stayed for calls."""
    return _ahead.orders is not None


def hand_over(calls: Calls) -> dict[int, Any]:
    """Each call's result by its index, from a fork that stayed. Nothing if there is none, or if it failed."""
    catch_up()
    orders, _ahead.orders = _ahead.orders, None
    if not orders:
        return {}
    with suppress(BrokenPipeError), orders:
        pickle.dump(calls, orders)
    return _ahead.wait_for_fork()
