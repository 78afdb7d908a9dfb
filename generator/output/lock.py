"""Keeps two processes from using one output folder at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

BUILD_LOCK = ".rollpress.lock"
PREVIEW_LOCK = ".rollpress.preview.lock"


@contextmanager
def lock_folder(folder: Path, on_wait: Callable[[], None], name: str = BUILD_LOCK) -> Iterator[None]:
    """The system frees the lock of a process that is killed. `on_wait` may raise, to give up rather than wait."""
    was_there = folder.exists()
    lock = FileLock(folder / name)  # This makes the folder.
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        while not lock.is_locked:
            with suppress(FileNotFoundError):  # The holder has just removed the empty folder.
                lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # Removed while held, so that a waiting process cannot lock a file that then goes.
            (folder / name).unlink()
        lock.release()
        if not was_there:
            with suppress(OSError):  # Only if nothing was written.
                folder.rmdir()
