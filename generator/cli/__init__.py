"""The command line. Each command imports what it needs when it runs, so that the quick ones stay quick."""

import io
import signal
import sys

import click

from generator import __version__
from generator.cli.build import build
from generator.cli.check import check
from generator.cli.common import Commands
from generator.cli.completion import completion
from generator.cli.deal import deal
from generator.cli.export import export
from generator.cli.init import init
from generator.cli.odds import odds
from generator.cli.roll import roll
from generator.cli.serve import serve
from generator.cli.setup import setup
from generator.cli.words import words
from generator.memory import collect_rarely, never_collect_existing


@click.group(
    cls=Commands,
    commands=[init, serve, check, build, roll, odds, deal, export, setup, words, completion],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="rollpress")
def cli() -> None:
    """Referee screens, tracker sheets, card decks and a web SRD from Markdown.

    SOURCE is a folder or a Markdown file. Left out, it is ./content, or else the bundled kit.

    \b
    Examples:
      rollpress build           Build the kit into ./output
      rollpress init my-kit     Start a kit of your own
      rollpress check my-notes  Proofread a folder of Markdown
      rollpress roll --help     See what one command takes
    """


def main() -> None:
    collect_rarely()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Unwinding stops workers, and tidies up.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        cli(prog_name="rollpress")
    finally:
        never_collect_existing()
