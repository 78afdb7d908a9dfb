"""`rollpress roll`."""

import os
from pathlib import Path
from typing import Any

import click

from generator import limits
from generator.cli.chance_options import entry_option, kind_option, pass_option, size_option
from generator.cli.common import json_option, name_argument, print_json, region_option, source_argument


@click.command()
@name_argument
@source_argument
@click.option("--seed", metavar="TEXT", help="The same seed gives the same rolls. Default: a fresh one.")
@region_option
@click.option("--times", type=click.IntRange(1, limits.ROLLS), default=1, metavar="N", help="How many rolls.")
@entry_option
@pass_option
@size_option
@kind_option
@json_option
def roll(name: str, source: Path | None, seed: str | None, times: int, as_json: bool, **options: Any) -> None:
    """Roll a table, procedure or dice, and show the working.

    NAME is a table, a procedure, a usage die, or dice such as 2d6+1. Where several files use a name, write
    file#name.

    \b
    Examples:
      rollpress roll 4d6kh3 --times 6
      rollpress roll encounters my-notes --region forest
      rollpress roll journey my-notes --pass 60% --seed spring
    """
    from generator.cli.rolls import print_rolls, rolls_record
    from generator.cli.subjects import find_subject

    subject = find_subject(name, source, **options)
    seed = os.urandom(4).hex() if seed is None else seed
    if as_json:
        print_json(rolls_record(subject, seed, times))
    else:
        print_rolls(subject, seed, times)
