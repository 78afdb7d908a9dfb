"""Replaces many files as one step: either all of them change, or none does."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.output.errors import OutputError

_STAGING = ".rollpress-staging"

FileChange = tuple[Path, bytes | None]  # A file, and its new contents or None to remove it.


def clear_staging(root: Path) -> None:
    """A killed build leaves its staged files, which may hold what has since become private."""
    for folder in root.glob(".rollpress-*"):
        if folder.is_dir() and not folder.is_symlink() and all(path.stem.isdigit() for path in folder.iterdir()):
            shutil.rmtree(folder)


def apply_changes(root: Path, changes: Sequence[FileChange]) -> None:
    """All that is new, and a copy of all that is old, is on disk first, so a full disk spoils nothing."""
    staging = root / _STAGING
    staging.mkdir()  # Not `mkdtemp`: on Windows, files would keep its owner-only permissions.
    try:
        for number, (path, data) in enumerate(changes):
            with _naming_failures(path):
                if data is not None:
                    with open(f"{staging}/{number}.new", "wb") as file:
                        file.write(data)
                if os.path.exists(path):
                    shutil.copy2(path, staging / f"{number}.old")
        with uninterrupted():
            _swap_in(root, staging, changes)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _swap_in(root: Path, staging: Path, changes: Sequence[FileChange]) -> None:
    done, made = 0, set[str]()
    try:
        for path, data in changes:
            with _naming_failures(path):
                if data is None:
                    path.unlink()
                else:
                    if (folder := os.path.dirname(path) or ".") not in made:
                        os.makedirs(folder, exist_ok=True)
                        made.add(folder)
                    os.replace(f"{staging}/{done}.new", path)
            done += 1
    except OutputError:
        for number in reversed(range(done)):
            _restore(changes[number][0], staging / f"{number}.old")
        _remove_empty_folders(root, [path for path, _ in changes])
        raise
    _remove_empty_folders(root, [path for path, data in changes if data is None])


def _restore(path: Path, copy: Path) -> None:
    if copy.exists():
        os.replace(copy, path)
    else:
        path.unlink(missing_ok=True)


def _remove_empty_folders(root: Path, files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):  # The first folder that still holds something ends this.
            for folder in file.parents:
                if folder == root:
                    break
                folder.rmdir()


@contextmanager
def _naming_failures(path: Path) -> Iterator[None]:
    """The user knows the file in the output, and not its staged copy."""
    try:
        yield
    except OSError as error:
        hint = (
            "If it is open in another program, close it and build again." if isinstance(error, PermissionError) else ""
        )
        raise OutputError(f"cannot write {path}: {error.strerror or error}", hint) from None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C and termination back until the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        kind: signal.signal(kind, lambda number, _: received.append(number)) for kind in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for kind, handler in handlers.items():
            signal.signal(kind, handler)
    if received:
        signal.raise_signal(received[0])
