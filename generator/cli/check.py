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
@click.option("--explain", is_flag=True, help="Say how each table is read and rolled, and why.")
def check(source: Path | None, as_json: bool, strict: bool, explain: bool) -> None:
    """Proofread the rules: gaps, overlaps, dead links and more.

    \b
    Examples:
      rollpress check my-notes
      rollpress check tables.md --explain
      rollpress check tables.md --json
    """
    from generator.cli.explain import explanation, near_miss_records, table_records
    from generator.output.checked import checked_kit

    source = resolve_source(source)
    try:
        report = checked_kit(source, "proofreading")
        kit, problems = report.kit, report.problems
    except SourceError as error:
        kit, problems = None, error.problems
    if as_json:
        tables = table_records(kit, explain) if kit else []
        not_rolled = {"not_rolled": near_miss_records(kit) if kit else []} if explain else {}
        print_json({"tables": tables, **not_rolled, "problems": problems})
    else:
        if kit and explain and (lines := list(explanation(kit, source))):
            click.echo("\n".join([*lines, ""]))
        print_problems(problems, source, err=False)
        if kit and not problems:
            click.echo(
                f"No problems in {counted(len(kit.pages), 'page')} with {counted(len(kit.tables), 'roll table')}."
            )
    if any(strict or problem.severity == "error" for problem in problems):
        raise SystemExit(1)
