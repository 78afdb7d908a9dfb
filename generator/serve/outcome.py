"""How one rebuild went."""

import time

from msgspec import Struct

from generator.model.problems import Problem, SourceError, UnknownName
from generator.output.build import build
from generator.output.errors import OutputError
from generator.output.request import Request


class Outcome(Struct, frozen=True):
    site_only: bool
    seconds: float = 0
    changed: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()  # Warnings.
    without_pdfs: bool = False
    fault: Exception | None = None  # What stopped it.


def attempt(request: Request) -> Outcome:
    site_only, started = request.only == ("site",), time.perf_counter()
    try:
        built = build(request)
    except (SourceError, UnknownName, OutputError, OSError) as error:
        return Outcome(site_only, fault=error)
    return Outcome(site_only, time.perf_counter() - started, built.changed, built.problems, built.without_pdfs)
