"""Faults in the source, as values. Only the command line prints them."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]


class Problem(Struct, frozen=True):
    file: str
    line: int
    code: str
    message: str
    hint: str = ""
    severity: Severity = "error"
    table: int | None = None  # The line of the roll table at fault.
    source: str = ""  # The line as written.


class SourceError(Exception):
    """Work cannot go on because of these problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)


class UnknownName(LookupError):
    """A name matches no one thing."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message, self.hint = message, hint

    def at(self, file: str, line: int) -> Problem:
        return Problem(file, line, "unknown-reference", self.message, self.hint)


class AmbiguousName(UnknownName):
    """It matches more than one."""


def suggest(name: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the nearest choices, or all of them when there are few."""
    import difflib

    by_folded = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(name.lower(), by_folded, n=3, cutoff=0.65)
    close = close or [choice for choice in by_folded if len(name) > 2 and name.lower() in choice][:3]
    if close:
        return "Did you mean " + " or ".join(f'"{by_folded[match]}"' for match in close) + "?"
    if otherwise or not by_folded:
        return otherwise
    shown = list(by_folded.values())
    return f"Choose from: {', '.join(shown[:12])}{', …' if len(shown) > 12 else '.'}"
