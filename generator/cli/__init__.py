"""The command line. Each command imports what it needs when it runs, so that the quick ones stay quick."""

import gc
import io
import sys

import click

from generator import __version__
from generator.cli.build import build
from generator.cli.check import check
from generator.cli.common import Commands
from generator.cli.deal import deal


@click.group(cls=Commands, commands=[build, check, deal], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rollpress")
def cli() -> None:
    """Referee screens, tracker sheets, card decks and a web SRD from Markdown rules."""


def main() -> None:
    gc.set_threshold(200_000, 50, 100)  # Parsing makes many objects and frees few.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name="rollpress")
