"""Prints problems as `file:line: severity: message`, with the source line and a hint."""

from collections.abc import Sequence
from pathlib import Path

import click

from generator.cli.terminal import counted, path_list, printable, styled
from generator.model.problems import Problem, SourceError, UnknownName


def print_problems(problems: Sequence[Problem], source: Path, err: bool = True) -> None:
    if problems:
        click.echo(describe_problems(problems, source), err=err)


def describe_problems(problems: Sequence[Problem], source: Path) -> str:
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
    return "\n".join([*lines, tally(problems) + "."]) if lines else ""


def describe_fault(error: Exception, source: Path) -> str | None:
    """What to tell the user, or None if this is a bug in Rollpress."""
    from generator.output.errors import OutputError

    match error:
        case SourceError():
            return describe_problems(error.problems, source)
        case UnknownName():
            return printable(f"Error: {error.message}. {error.hint}".strip())
        case OutputError():
            about = f":\n{path_list(error.paths)}" if error.paths else "."
            return f"Error: {printable(error.message)}{about}\n" + f"{error.hint} Nothing was written.".strip()
        case OSError():
            place = f"{error.filename}: " if error.filename else ""
            return printable(f"Error: {place}{error.strerror or error}")
        case UnicodeEncodeError():
            return "Error: an argument is not valid text. Check that your terminal uses UTF-8."
    return None


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = (counted(count, noun) for count, noun in ((errors, "error"), (len(problems) - errors, "warning")) if count)
    return " and ".join(counts)
