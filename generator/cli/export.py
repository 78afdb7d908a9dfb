"""`rollpress export`."""

from pathlib import Path

import click

from generator.cli.common import default_out, out_option, referee_option, resolve_source, source_argument
from generator.cli.problems import print_problems
from generator.cli.terminal import printable


@click.command()
@click.argument("form", type=click.Choice(["foundry", "obsidian", "json", "cards"]))
@source_argument
@out_option
@referee_option
def export(form: str, source: Path | None, out: Path | None, referee: bool) -> None:
    """Write the tables for Foundry VTT, Obsidian or as JSON, or the cards as pictures.

    \b
    foundry   DIR/foundry/: a module with every table, and a file for each one
    obsidian  DIR/obsidian/: a note for each table, for the Dice Roller plugin
    json      DIR/kit.json: the whole kit
    cards     DIR/cards/: a picture of each face, and sheets for Tabletop Simulator

    \b
    Examples:
      rollpress export foundry
      rollpress export obsidian my-kit --out my-vault
    """
    from generator.cli.progress import print_summary, progress_bar
    from generator.output.build import build
    from generator.output.request import EXPORT, Request

    aid = EXPORT + form
    request = Request(resolve_source(source), out or default_out(referee), only=(aid,), referee=referee)
    with progress_bar() as progress:
        built = build(request, progress)
    print_problems([problem for problem in built.problems if problem.table], request.source)
    for left_out in built.jobs[aid].warnings:
        click.echo(printable(left_out), err=True)
    print_summary(request, built)
