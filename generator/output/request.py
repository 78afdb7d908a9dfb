"""What a build is asked for, and what it reports."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from generator.aids.downloads import AIDS
from generator.model.problems import Problem
from generator.output.manifest import JobRecord

EXPORT = "export "  # An export is an aid whose name is this and its form, as in "export json".
FONTS = "fonts"  # The job, and the aid, that the site and all printed aids share.
WAITING = "Waiting for another build of this folder"

Progress = Callable[[str, int, int], None]  # What is under way, and how many of how many jobs are done.


class Request(Struct, frozen=True):
    source: Path
    out: Path
    only: tuple[str, ...] = ()  # Aids. None means all of them, but no export.
    settings: dict[str, Any] = {}  # Overrides of kit.toml, by dotted key.
    templates: Path | None = None
    strict: bool = False
    parallel: bool = True
    referee: bool = False
    review_others: bool = True  # Off only where a whole build follows at once, as in a preview.

    @property
    def aids(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.only))) or AIDS


class Built(Struct, frozen=True):
    jobs: dict[str, JobRecord]  # All that the output folder now holds.
    changed: tuple[str, ...] = ()  # Paths that were written.
    removed: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()  # Warnings.
    without_pdfs: bool = False
    outdated: tuple[str, ...] = ()  # Aids that were not asked for, and no longer match the source.
    remade: tuple[str, ...] = ()  # Aids that were not asked for, but may have held what is now private.
