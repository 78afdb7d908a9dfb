"""`rollpress roll`."""

import os
from pathlib import Path
from typing import Any

import click

from generator import limits
from generator.cli.chance_options import chance_options
from generator.cli.common import json_option, name_argument, source_argument


@click.command()
@name_argument
@source_argument
@click.option("--seed", metavar="TEXT", help="The same seed gives the same rolls. Default: a fresh one.")
@click.option("--times", type=click.IntRange(1, limits.ROLLS), default=1, metavar="N", help="How many rolls.")
@click.option("--unique", is_flag=True, help="Give no result twice.")
@click.option("--series", is_flag=True, help='Carry "next" effects from each run to the following one.')
@chance_options
@json_option
def roll(
    name: str,
    source: Path | None,
    seed: str | None,
    times: int,
    unique: bool,
    series: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Roll a table, generator, procedure or dice, and show the working.

    NAME may also be a usage die, or dice such as 2d6+1. Where several files use a name, write file#name.

    \b
    Examples:
      rollpress roll 4d6kh3 --times 6
      rollpress roll encounters my-notes --region forest
      rollpress roll npc my-notes --times 10 --unique
      rollpress roll journey my-notes --pass 60% --times 7 --series
    """
    from generator.cli.rolls import RollRequest
    from generator.cli.subjects import RollOptions, find_subject

    if unique and series:
        raise click.UsageError("--unique cannot go with --series, where each run follows from the last.")
    options = RollOptions(**given)
    seed = os.urandom(4).hex() if seed is None else seed
    rolls = RollRequest(find_subject(name, source, options), seed, times, unique, series)
    if as_json:
        rolls.print_json()
    else:
        rolls.print(options)
