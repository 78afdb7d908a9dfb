"""`rollpress export`."""

from pathlib import Path

import click

from generator.cli.common import out_option, resolve_source, source_argument
from generator.cli.problems import print_problems
from generator.cli.terminal import path_list, printable
from generator.model.problems import Problem, SourceError


@click.command()
@click.argument("form", type=click.Choice(["foundry", "obsidian", "json"]))
@source_argument
@out_option
def export(form: str, source: Path | None, out: Path) -> None:
    """Write the tables for Foundry VTT, Obsidian, or as JSON.

    \b
    foundry   DIR/foundry/: a file to import for each table
    obsidian  DIR/obsidian/: a note for each table, for the Dice Roller plugin
    json      DIR/kit.json: the whole kit

    \b
    Examples:
      rollpress export foundry
      rollpress export obsidian my-kit --out my-vault
    """
    from generator.check.report import load
    from generator.cli.progress import print_written
    from generator.export.write import exported_files, write_export

    source = resolve_source(source)
    report = load(source)
    kit = report.usable_kit().public()
    broken = {(table.file, table.line): table for table in kit.tables.values() if table.broken}
    print_problems([problem for problem in report.problems if (problem.file, problem.table) in broken], source)
    for table in broken.values():
        click.echo(printable(f"Left out {table.name} ({table.file}:{table.line}): it cannot be rolled."), err=True)
    files = exported_files(kit, form)
    if not files:
        hint = "A roll table has its die, such as d6, at the head of its first column."
        raise SourceError([Problem("", 1, "empty", "there is no roll table to export", hint)])
    changed = write_export(out, form, files)
    print_written(out, changed, [path_list([out / name for name in changed])])
