"""Work that needs no kit is done in a fork, while the kit is being read. None of it outlasts the build."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from generator.forks import in_a_fork

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_results: dict[Hashable, Any] = {}  # By function and arguments.
_wait_for_fork: Callable[[], dict[Hashable, Any]] = dict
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
def working_ahead(rehearse: Callable[[], object]) -> Iterator[None]:
    """`rehearse` is run in a fork, and calls the functions whose results will be wanted."""
    global _wait_for_fork

    def record() -> dict[Hashable, Any]:
        global _is_rehearsal
        _is_rehearsal = True
        rehearse()
        return _results

    with in_a_fork(record) as _wait_for_fork:
        try:
            yield
        finally:
            _wait_for_fork = dict
            _results.clear()


def catch_up() -> None:
    """Takes over what was done ahead. Workers that are forked after this have it too."""
    _results.update(_wait_for_fork())
