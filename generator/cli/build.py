"""`rollpress build`."""

from pathlib import Path
from typing import Any, get_args

import click

from generator.aids.downloads import AIDS
from generator.cli.common import default_out, out_option, referee_option, resolve_source, source_argument
from generator.cli.problems import print_problems
from generator.model.settings import Backs, Binding, CardSize, Orientation, paper_size

# Each option that overrides kit.toml, and the keys that it sets.
_OVERRIDES = {
    "seed": ["seed"],
    "paper": ["paper", "screen.paper"],
    "orientation": ["orientation", "screen.orientation"],
    "panels": ["screen.panels"],
    "every_table": ["screen.every_table"],
    "player_side": ["screen.player_side"],
    "card_size": ["cards.size"],
    "backs": ["cards.backs"],
    "offset": ["cards.offset"],
    "calibration": ["cards.calibration"],
    "independent": ["deck.independent"],
    "party": ["party"],
    "binding": ["booklet.binding"],
    "ink_saver": ["look.ink_saver"],
}


def _paper(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return value if value is None or paper_size(value) else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _offset(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[float, float] | None:
    if value is None:
        return None
    millimetres = click.FloatRange(-10, 10)
    right, comma, down = value.partition(",")
    if not comma or "nan" in value.lower():
        raise click.BadParameter("give two numbers of millimetres, right and down, as in 0.5,-1")
    return millimetres(right, param, ctx), millimetres(down, param, ctx)


def _party(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str] | None:
    members = (member.partition("=") for value in values for member in value.split(",") if member.strip())
    return {name.strip(): die.strip() for name, _, die in members} or None


@click.command()
@source_argument
@out_option
@referee_option
@click.option(
    "--only", type=click.Choice(AIDS), multiple=True, help="Build just this aid, and leave the others. Repeatable."
)
@click.option("--strict", is_flag=True, help="Stop on warnings too.")
@click.option("--seed", metavar="TEXT", help="Deal the decks from this seed.")
@click.option(
    "--independent", is_flag=True, default=None, help="Roll each card freely, rather than balancing the deck."
)
@click.option("--paper", metavar="SIZE", callback=_paper, help="letter, a4, a5, or a size such as 6x9in.")
@click.option(
    "--orientation", type=click.Choice(get_args(Orientation)), help="Of the screen, sheets, tables and booklet."
)
@click.option("--panels", type=click.IntRange(1, 12), metavar="N", help="Fit the screen to this many panels.")
@click.option(
    "--every-table", is_flag=True, default=None, help="Put every roll table on the screen, however many panels."
)
@click.option("--player-side", is_flag=True, default=None, help="Add an outer page for each panel.")
@click.option("--card-size", type=click.Choice(get_args(CardSize)), help="Tarot cards have larger print.")
@click.option("--backs", type=click.Choice(get_args(Backs)), help="How card backs are printed.")
@click.option("--offset", metavar="X,Y", callback=_offset, help="Move the card backs right and down, in millimetres.")
@click.option("--calibration", is_flag=True, default=None, help="Add a page that measures your printer's offset.")
@click.option("--party", metavar="NAME=DIE,…", multiple=True, callback=_party, help="Give each player their own sheet.")
@click.option(
    "--binding",
    type=click.Choice(get_args(Binding)),
    multiple=True,
    callback=lambda ctx, param, value: value or None,
    help="Also make the book ready to fold and staple, or for a print shop. Repeatable.",
)
@click.option("--ink-saver", is_flag=True, default=None, help="Print with no fills.")
@click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Files here replace templates of the same name.",
)
def build(
    source: Path | None,
    out: Path | None,
    referee: bool,
    only: tuple[str, ...],
    strict: bool,
    templates: Path | None,
    **options: Any,
) -> None:
    """Make the printable aids and the site.

    \b
    Examples:
      rollpress build
      rollpress build my-notes --paper a4 --out site
      rollpress build --referee
      rollpress build --only deck --backs fold --seed spring
      rollpress build --only sheets --party "Ada=d10,Brin=d8"
    """
    from generator.cli.progress import print_summary, progress_bar
    from generator.output.build import build as run_build
    from generator.output.request import Request

    settings = {key: options[name] for name, keys in _OVERRIDES.items() if options[name] is not None for key in keys}
    request = Request(
        resolve_source(source),
        out or default_out(referee),
        only=only,
        settings=settings,
        templates=templates,
        strict=strict,
        referee=referee,
    )
    with progress_bar() as progress:
        built = run_build(request, progress)
    print_problems(built.problems, request.source)
    print_summary(request, built)
