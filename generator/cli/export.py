"""`rollpress export`."""

from pathlib import Path
from typing import get_args

import click

from generator.cli.common import default_out, out_option, referee_option, resolve_source, source_argument
from generator.cli.problems import print_problems
from generator.cli.terminal import printable
from generator.model.settings import CardSize


@click.command()
@click.argument("form", type=click.Choice(["foundry", "obsidian", "json", "cards"]))
@source_argument
@out_option
@referee_option
@click.option("--seed", metavar="TEXT", help="For cards: deal the decks from this seed.")
@click.option("--card-size", type=click.Choice(get_args(CardSize)), help="For cards: their size.")
def export(
    form: str, source: Path | None, out: Path | None, referee: bool, seed: str | None, card_size: str | None
) -> None:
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
    settings = {key: value for key, value in {"seed": seed, "cards.size": card_size}.items() if value is not None}
    if settings and form != "cards":
        raise click.UsageError("--seed and --card-size are only for export cards.")
    folder = out or default_out(referee)
    request = Request(resolve_source(source), folder, only=(aid,), settings=settings, referee=referee)
    with progress_bar() as progress:
        built = build(request, progress)
    print_problems([problem for problem in built.problems if problem.table], request.source)
    for left_out in built.jobs[aid].warnings:
        click.echo(printable(left_out), err=True)
    print_summary(request, built)
