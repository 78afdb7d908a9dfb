"""A build: check the source, render what has changed, and commit it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from generator.aids.downloads import AIDS
from generator.model.problems import Problem, SourceError
from generator.output.folder import OutputFolder
from generator.output.keys import build_key, tools_key
from generator.output.manifest import JobRecord
from generator.parse.files import Source

Progress = Callable[[str, int, int], None]  # What is under way, and how many of how many jobs are done.


class Request(Struct, frozen=True):
    source: Path
    out: Path
    only: tuple[str, ...] = ()
    settings: dict[str, Any] = {}  # Overrides of kit.toml, by dotted key.
    templates: Path | None = None
    strict: bool = False
    parallel: bool = True

    @property
    def aids(self) -> tuple[str, ...]:
        return tuple(aid for aid in AIDS if not self.only or aid in self.only)


class Built(Struct, frozen=True):
    jobs: dict[str, JobRecord]  # All that the output folder now holds.
    changed: tuple[str, ...]  # Paths that were written.
    problems: tuple[Problem, ...]  # Warnings.
    without_pdfs: bool = False


def build(request: Request, progress: Progress = lambda doing, done, total: None) -> Built:
    """Raises `SourceError` or `OutputConflict`, and then nothing is written."""
    source, folder = Source(request.source), OutputFolder(request.out)
    tools, last = tools_key(request.templates), folder.manifest.last

    key = last and build_key(tools, request.aids, request.settings, source, last.assets, last.named_by_folder)
    if last and last.key == key and all(map(folder.intact, folder.manifest.jobs.values())):
        if request.strict and last.problems:
            raise SourceError(last.problems)
        return Built(folder.manifest.jobs, (), last.problems)

    from generator.output.run import run  # Slow to import, and not needed when nothing has changed.

    return run(request, source, folder, tools, progress)
