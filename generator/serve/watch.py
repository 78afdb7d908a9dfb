"""Rebuilds on every save: the site at once, and then the print aids in the background."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

import watchfiles

from generator.output.build import Request
from generator.serve.background import BackgroundBuild
from generator.serve.outcome import Outcome, attempt

_SETTLE_MS = 15  # A save can be several writes.
_POLL_MS = 60
_HEAD_START = 0.4  # Seconds for which the reloading browser has the cores to itself.


def rebuilds(source: Path, out: Path) -> closing[Generator[Outcome, None, None]]:
    return closing(_rebuilds(source, out))


def _rebuilds(source: Path, out: Path) -> Generator[Outcome, None, None]:
    background: BackgroundBuild | None = None
    due: float | None = None
    try:
        for edited in _edits(source, out):
            finished = background.outcome() if background else None
            if background and (finished or edited):
                background.stop()  # Only one build at a time may write.
                background = None
            if finished:
                yield finished
            if edited:
                outcome = attempt(Request(source, out, only=("site",), parallel=False))
                yield outcome
                due = None if outcome.fault else time.monotonic() + _HEAD_START
            elif due and time.monotonic() > due:
                background, due = BackgroundBuild(source, out), None
    finally:
        if background:
            background.stop()


def _edits(source: Path, out: Path) -> Iterator[bool]:
    """True at the start and after each save, and False every so often in between."""
    single, out = source.is_file(), out.resolve()
    folder = (source.parent if single else source).resolve()  # Editors save by replacing the file.

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        hidden = any(part.startswith(".") for part in path.parts[len(folder.parts) :])
        built = path.is_relative_to(out) and not folder.is_relative_to(out)
        return not (hidden or built or name.endswith("~"))

    changes = watchfiles.watch(
        folder,
        watch_filter=matters,
        step=_SETTLE_MS,
        debounce=500,
        rust_timeout=_POLL_MS,
        yield_on_timeout=True,
        recursive=not single,
        ignore_permission_denied=True,
    )
    next(changes)  # Watching has now begun, so a save during the first build is not missed.
    yield True
    yield from map(bool, changes)
