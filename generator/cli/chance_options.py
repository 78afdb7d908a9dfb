"""The options that `roll` and `odds` share."""

import re
from fractions import Fraction

import click

KINDS = ("table", "procedure", "usage-die")
_CHANCE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})(?:(%)|(?:/|[- ]in[- ])([1-9][0-9]{0,5}))?")


def _chance(ctx: click.Context, param: click.Parameter, value: str | None) -> Fraction | None:
    if value is None:
        return None
    match = _CHANCE.fullmatch(value.strip())
    if not match or (chance := Fraction(match[1]) / (100 if match[2] else int(match[3] or 1))) > 1:
        raise click.BadParameter("give a chance from 0 to 1, such as 3/5, 60%, 0.6 or 3-in-5")
    return chance


entry_option = click.option("--entry", metavar="ID", help="Go into a procedure this way. Default: at its first step.")
pass_option = click.option(
    "--pass",
    "passing",
    metavar="CHANCE",
    callback=_chance,
    help="The chance of passing a player's check, as 3/5 or 60%. Default: it is passed.",
)
size_option = click.option("--size", metavar="DIE", help="Start a usage die at this size. Default: its largest.")
kind_option = click.option("--kind", type=click.Choice(KINDS), help="Say which is meant, where two share a name.")
