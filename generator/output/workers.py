"""Runs work on every core. It works under any start method."""

import gc
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_BLOCKS = 1_500_000  # About 170 MB. Collecting is slow, so a worker does it only past this.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    calls: Sequence[tuple[Callable[..., T], tuple[Any, ...]]], parallel: bool = True
) -> Iterator[tuple[int, T]]:
    """Each call's index and result, as it finishes. Calls start in order."""
    if not parallel or min(len(calls), cores()) < 2:
        yield from ((index, function(*arguments)) for index, (function, arguments) in enumerate(calls))
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor, as_completed

    others = set(multiprocessing.active_children())
    scratch = tempfile.TemporaryDirectory(prefix="rollpress-", ignore_cleanup_errors=True)
    pool = ProcessPoolExecutor(min(len(calls), cores()), initializer=_prepare_worker, initargs=(scratch.name,))
    try:
        futures = {pool.submit(_call, function, arguments): index for index, (function, arguments) in enumerate(calls)}
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        scratch.cleanup()


def _call(function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    if sys.getallocatedblocks() > _MOST_BLOCKS:
        gc.collect()
    return function(*arguments)


def _prepare_worker(scratch: str) -> None:
    tempfile.tempdir = scratch  # A worker ends without tidying up, and WeasyPrint leaves fonts there.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and stops the workers.
    gc.freeze()
    gc.set_threshold(1_000_000, 50, 100)  # Layout makes many objects and frees few until it ends.
