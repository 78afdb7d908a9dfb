"""One job for each printable aid that a kit has."""

from collections.abc import Iterator
from pathlib import Path

from generator.model.kit import Kit
from generator.render.job import Job


def print_jobs(kit: Kit, aids: tuple[str, ...], overrides: Path | None, pdf: bool) -> Iterator[Job]:
    yield from ()
