"""What the browser should be showing: the built files, when each changed, and any problems."""

import os
import threading
import time
from pathlib import Path

from msgspec import Struct

from generator.output.manifest import read_manifest
from generator.serve.outcome import Outcome


class Status(Struct, frozen=True):
    stamp: str  # The page is reloaded when this changes.
    report: str
    failed: str  # "site" or "print", or nothing if the last build worked.


class Preview:
    def __init__(self, out: Path) -> None:
        self._out = out
        self._names = set(read_manifest(out).files)
        self._site_changed = time.time_ns()
        self._file_changed: dict[str, int] = {}
        self._report, self._failed = "", ""
        self._updated = threading.Condition()

    def update(self, outcome: Outcome, report: str) -> None:
        """An edit reloads every page. The print aids that follow it reload only the pages that they change."""
        names = set(read_manifest(self._out).files)
        with self._updated:
            self._names, self._report = names, report
            self._failed = "" if not outcome.fault else "site" if outcome.site_only else "print"
            self._file_changed |= dict.fromkeys(outcome.changed, time.time_ns())
            if outcome.site_only and outcome.changed:
                self._site_changed = time.time_ns()
            self._updated.notify_all()

    def status(self, name: str) -> Status:
        with self._updated:
            return Status(str(max(self._site_changed, self._file_changed.get(name, 0))), self._report, self._failed)

    def next_status(self, name: str, last: Status | None, timeout: float) -> Status:
        with self._updated:
            self._updated.wait_for(lambda: self.status(name) != last, timeout)
            return self.status(name)

    def read(self, name: str) -> bytes | None:
        """Only a file that Rollpress wrote, since the output folder may hold other things."""
        try:
            path = (self._out / os.fsdecode(name.encode())).resolve()
            return path.read_bytes() if name in self._names and path.is_relative_to(self._out.resolve()) else None
        except (OSError, ValueError):
            return None
