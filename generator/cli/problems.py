"""Prints problems as `file:line: severity: message`, with the source line and a hint."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from generator.model.problems import Problem

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A kit's text must not be able to drive the terminal."""
    return _CONTROL.sub(" ", text)


def styled(text: str, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
    """Click drops the styling itself when the stream is not a terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def print_problems(problems: Sequence[Problem], source: Path, err: bool = True) -> None:
    folder = source.parent if source.is_file() else source
    lines = []
    for problem in problems:
        place = styled(printable(f"{folder / problem.file}:{problem.line}:"), bold=True)
        severity = styled(f"{problem.severity}:", "red" if problem.severity == "error" else "yellow", bold=True)
        lines.append(f"{place} {severity} {printable(problem.message)} [{problem.code}]")
        if written := " ".join(printable(problem.source).split()):
            lines.append(styled(f"    {written[:150]}{'…' * (len(written) > 150)}", dim=True))
        if problem.hint:
            lines.append(f"    hint: {printable(problem.hint)}")
    if lines:
        click.echo("\n".join([*lines, tally(problems) + "."]), err=err)


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = (counted(count, noun) for count, noun in ((errors, "error"), (len(problems) - errors, "warning")) if count)
    return " and ".join(counts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
