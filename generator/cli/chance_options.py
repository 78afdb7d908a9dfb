"""The options that `roll` and `odds` share."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import click

from generator.cli.common import region_option
from generator.parse.chances import find_chances

KINDS = ("table", "generator", "procedure", "usage-die")
Command = Callable[..., Any]


def _chance(ctx: click.Context, param: click.Parameter, value: str | None) -> Fraction | None:
    if value is None:
        return None
    written = {"0": "0%", "1": "100%", "1.0": "100%"}.get(value.strip(), value.strip())
    chances = find_chances(written)
    if not chances or (chances[0].start, chances[0].end) != (0, len(written)) or chances[0].odds > 1:
        raise click.BadParameter("give a chance from 0 to 1, such as 3/5, 60%, 0.6 or 3-in-5")
    return chances[0].odds


_OPTIONS = (
    region_option,
    click.option("--column", metavar="NAME", help="Read only this column."),
    click.option("--modifier", type=click.IntRange(-10_000, 10_000), metavar="N", help="Add to the first roll."),
    click.option("--entry", metavar="ID", help="Go into a procedure this way. Default: at its first step."),
    click.option(
        "--choose",
        metavar="STEP=ROW",
        multiple=True,
        help="Make the referee's choice at a step. Repeatable. Default: any row, evenly.",
    ),
    click.option(
        "--pass",
        "passing",
        metavar="CHANCE",
        callback=_chance,
        help="The chance of passing a player's check, as 3/5 or 60%. Default: it is passed.",
    ),
    click.option("--size", metavar="DIE", help="Start a usage die at this size. Default: its largest."),
    click.option("--kind", type=click.Choice(KINDS), help="Say which is meant, where two share a name."),
)


def chance_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
