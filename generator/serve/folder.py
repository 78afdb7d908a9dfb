"""The folder that a preview builds into, which no other preview may use."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from generator.output.cache import Cache
from generator.output.errors import OutputError
from generator.output.folder import OutputFolder
from generator.output.lock import PREVIEW_LOCK, lock_folder


@contextmanager
def preview_folder(chosen: Path | None, referee: bool) -> Iterator[Path]:
    """The chosen folder, or else a temporary one, so that previewing a kit never replaces a build."""
    if chosen is None:
        with tempfile.TemporaryDirectory(prefix="rollpress-preview-", ignore_cleanup_errors=True) as name:
            try:
                yield Path(name)
            finally:
                Cache(Path(name)).discard()
        return

    def refuse() -> None:
        raise OutputError(f"another preview is using {chosen}", "Stop it, or leave out --out.")

    with lock_folder(chosen, on_wait=refuse, name=PREVIEW_LOCK):
        with lock_folder(chosen, on_wait=lambda: None):
            OutputFolder(chosen, referee)  # Refuses the other edition before any of it is served.
        yield chosen.absolute()
