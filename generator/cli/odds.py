"""`rollpress odds`."""

from pathlib import Path
from typing import Any

import click

from generator.cli.chance_options import chance_options
from generator.cli.common import json_option, name_argument, print_json, source_argument


@click.command()
@name_argument
@source_argument
@chance_options
@click.option(
    "--rolls",
    type=click.IntRange(1, 200),
    default=14,
    metavar="N",
    help="Follow a usage die for this many rolls. Default: 14.",
)
@json_option
def odds(name: str, source: Path | None, rolls: int, as_json: bool, **given: Any) -> None:
    """Give exact odds, as fractions and bars.

    NAME is a table, a generator, a procedure, a usage die, or dice such as 2d6+1. Where several files use a name, write
    file#name.

    \b
    Examples:
      rollpress odds 4d6kh3
      rollpress odds encounters my-notes --region forest
      rollpress odds journey my-notes --pass 3/5
      rollpress odds torches my-notes --size d8 --json
    """
    from generator.cli.bars import draw
    from generator.cli.odds_reports import report_on
    from generator.cli.subjects import RollOptions, find_subject

    options = RollOptions(**given)
    report = report_on(find_subject(name, source, options), options, rolls)
    if as_json:
        print_json(report.record)
    else:
        click.echo(draw(report.names, report.charts))
