"""Prints the comparisons as a Markdown table."""

import compileall
import os
import platform
import secrets
import subprocess
import tempfile
import time
from pathlib import Path

import click

import generator
from benchmark.inputs import Inputs
from benchmark.measure import Figures, Missing, Row
from benchmark.rows import Bench

ROWS = ("kit", "site", "book", "screen", "unchanged", "serve", "commands", "scale", "features", "phone")
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _format_figures(figures: Figures | None) -> list[str]:
    if not figures:
        return ["", "", ""]
    return [figures.name, f"{figures.seconds:.2f} s", f"{figures.megabytes:,.0f} MB" if figures.megabytes else ""]


def _format_row(row: Row) -> str:
    ratio, target, met = "", "", True
    if row.other and row.faster:
        times = row.other.seconds / row.ours.seconds
        ratio, target, met = f"{times:.1f}× as fast", f"{row.faster:g}×", times >= row.faster
    elif row.other and row.slower:
        times = row.ours.seconds / row.other.seconds
        ratio, target, met = f"{times:.1f}× the time", f"{row.slower:g}× at most", times <= row.slower
    elif row.megabytes and row.ours.megabytes:
        target, met = f"Under {row.megabytes:g} MB", row.ours.megabytes < row.megabytes
    cells = [*_format_figures(row.ours), *_format_figures(row.other), ratio, target if met else f"{target} (missed)"]
    return f"| {' | '.join(cells)} |"


@click.command()
@click.option("--game", "games", type=_FOLDER, multiple=True, help="A real game's Markdown, for more rows. Repeatable.")
@click.option("--large", type=_FOLDER, help="A very large folder of Markdown, for its site and its book's memory.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="An earlier rollpress command, to compare the screen with.",
)
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True, help="Slow rows get fewer.")
@click.option("--seed", help="Makes the generated inputs. Default: a fresh one, which is printed.")
@click.option("--only", type=click.Choice(ROWS), multiple=True)
def main(
    games: tuple[Path, ...],
    large: Path | None,
    baseline: Path | None,
    runs: int,
    seed: str | None,
    only: tuple[str, ...],
) -> None:
    """Time Rollpress beside its peers."""
    seed, started, failed = seed or secrets.token_hex(3), time.monotonic(), False
    click.echo(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}, seed {seed}\n")
    click.echo("| Work | Time | Peak | Beside | Time | Peak | Ratio | Target |\n|---|--:|--:|---|--:|--:|--:|--:|")
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)  # As installing it does, and did for the peers.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))  # It is emptied again and again.
        inputs = Inputs(Path(scratch), seed)
        copies = [inputs.copy(game) for game in games]
        bench = Bench(Path(scratch), runs=runs, inputs=inputs, games=copies, large=large, baseline=baseline)
        for name in only or ROWS:
            try:
                for row in getattr(bench, name)():
                    click.echo(_format_row(row))
            except Missing as reason:
                click.echo(f"| {name}: skipped, since {reason} |")
            except subprocess.CalledProcessError as error:
                click.echo(f"| {name}: stopped. {error} |")
                failed = True
    click.echo(f"\nThat took {time.monotonic() - started:.0f} s.")
    if failed:
        raise SystemExit(1)


main()
