"""Runs work on every core. It works under any start method."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from generator.memory import collect_rarely, never_collect_existing

T = TypeVar("T")
_MOST_WORKERS = 61  # Windows refuses more.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Whether that is safe, and would find a core free. It is neither in a worker, which has a second thread."""
    return sys.platform == "linux" and threading.active_count() == 1 and cores() > 1


def run_all(
    calls: Sequence[tuple[Callable[..., T], tuple[Any, ...]]], parallel: bool = True
) -> Iterator[tuple[int, T]]:
    """Each call's index and result, as it finishes. Calls start in order."""
    if not parallel or min(len(calls), cores()) < 2:
        yield from ((index, function(*arguments)) for index, (function, arguments) in enumerate(calls))
        return
    import multiprocessing
    import tempfile
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    others = set(multiprocessing.active_children())
    scratch = tempfile.TemporaryDirectory(prefix="rollpress-", ignore_cleanup_errors=True)
    pool = ProcessPoolExecutor(
        min(len(calls), cores(), _MOST_WORKERS),
        mp_context=multiprocessing.get_context(),
        initializer=_prepare_worker,
        initargs=(scratch.name,),
    )
    try:
        futures = {pool.submit(function, *arguments): index for index, (function, arguments) in enumerate(calls)}
        yield from ((futures[future], future.result()) for future in as_completed(futures))
    except BrokenExecutor:
        raise ChildProcessError(
            "a worker process was killed, perhaps for lack of memory. Nothing was written."
        ) from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        scratch.cleanup()


def _prepare_worker(scratch: str) -> None:
    import tempfile

    tempfile.tempdir = scratch  # A worker ends without tidying up, and WeasyPrint leaves fonts there.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and stops the workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    never_collect_existing()
    collect_rarely()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
