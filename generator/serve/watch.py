"""Rebuilds on every save: the site at once, and then the print aids in the background."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

import watchfiles
from msgspec import structs

from generator.output.request import Request
from generator.serve.background import BackgroundBuild
from generator.serve.outcome import Outcome, attempt

_SETTLE_MS = 15  # A save can be several writes.
_POLL_MS = 60
_HEAD_START = 0.4  # Seconds for which the reloading browser has the cores to itself.


def rebuilds(request: Request) -> closing[Generator[Outcome, None, None]]:
    return closing(_rebuilds(structs.replace(request, source=request.source.absolute(), parallel=False)))


def _rebuilds(whole: Request) -> Generator[Outcome, None, None]:
    site = structs.replace(whole, only=("site",), review_others=False)
    background: BackgroundBuild | None = None
    due: float | None = None
    try:
        for edited in _edits(whole.source, whole.out):
            finished = background.outcome() if background else None
            if background and (finished or edited):
                background.stop()  # Or the site would wait for its lock.
                background = None
            if finished:
                yield finished
            if edited:
                outcome = attempt(site)
                yield outcome
                due = None if outcome.fault else time.monotonic() + _HEAD_START
            elif due and time.monotonic() > due:
                background, due = BackgroundBuild(whole), None
    finally:
        if background:
            background.stop()


def _edits(source: Path, out: Path) -> Iterator[bool]:
    """True at the start and after each save, and False every so often in between."""
    single = source.is_file()
    folder = source.parent if single else source  # Editors save by replacing the file.
    while True:
        with suppress(FileNotFoundError):
            yield from _edits_until_replaced(folder, out.resolve(), recursive=not single)
        if not folder.is_dir():
            yield True  # The build says what is missing.
        while not folder.is_dir():
            time.sleep(_POLL_MS / 1000)
            yield False


def _edits_until_replaced(folder: Path, out: Path, recursive: bool) -> Iterator[bool]:
    """A watch follows the folder and not its name, so it ends when a checkout or a sync puts another there."""
    real, inode = folder.resolve(), folder.stat().st_ino

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        hidden = any(part.startswith(".") for part in path.parts[len(real.parts) :])
        built = path.is_relative_to(out) and not real.is_relative_to(out)
        return not (hidden or built or name.endswith("~"))

    watch = watchfiles.watch(
        real,
        watch_filter=matters,
        step=_SETTLE_MS,
        debounce=500,
        rust_timeout=_POLL_MS,
        yield_on_timeout=True,
        recursive=recursive,
        ignore_permission_denied=True,
    )
    first = True  # Watching has begun by then, so a save during the first build is not missed.
    for changes in watch:
        if (watchfiles.Change.deleted, str(real)) in changes or folder.stat().st_ino != inode:
            return
        yield first or bool(changes)
        first = False
