"""`rollpress check`."""

from pathlib import Path

import click

from generator.cli.common import json_option, print_json, resolve_source, source_argument
from generator.cli.problems import print_problems
from generator.cli.terminal import counted
from generator.model.problems import SourceError


@click.command()
@source_argument
@json_option
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
def check(source: Path | None, as_json: bool, strict: bool) -> None:
    """Proofread the rules: gaps, overlaps, dead links and more.

    \b
    Examples:
      rollpress check my-notes
      rollpress check tables.md --json
    """
    from generator.check.report import proofread

    source = resolve_source(source)
    try:
        report = proofread(source)
        tables, problems = list(report.kit.tables.values()), report.problems
    except SourceError as error:
        tables, problems = [], error.problems
    if as_json:
        found = [
            {"id": t.id, "name": t.name, "file": t.file, "line": t.line, "dice": str(t.dice), "ranges": t.ranges}
            for t in tables
        ]
        print_json({"tables": found, "problems": problems})
    elif problems:
        print_problems(problems, source, err=False)
    else:
        click.echo(
            f"No problems in {counted(len(report.kit.pages), 'page')} with {counted(len(tables), 'roll table')}."
        )
    if any(strict or problem.severity == "error" for problem in problems):
        raise SystemExit(1)
