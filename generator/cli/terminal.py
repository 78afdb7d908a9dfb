"""Text that is safe and tidy in a terminal."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LONGEST_LIST = 20


def printable(text: str) -> str:
    """A kit's text must not be able to drive the terminal."""
    return CONTROL.sub(" ", text)


def quote_for_shell(word: str) -> str:
    """Both of Windows' shells take double quotes, which no path there can hold."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


def styled(text: str, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
    """Click drops the styling itself when the stream is not a terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def title(*parts: str) -> str:
    first, *rest = map(printable, filter(None, parts))
    return " · ".join([styled(first, bold=True), *rest])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def path_list(paths: Sequence[Path]) -> str:
    lines = [f"  {printable(str(path))}" for path in paths[:_LONGEST_LIST]]
    more = len(paths) - len(lines)
    return "\n".join([*lines, f"  and {more:,} more"] if more else lines)
