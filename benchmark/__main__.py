"""Prints the comparisons as a Markdown table."""

import compileall
import os
import platform
import tempfile
from pathlib import Path

import click

import generator
from benchmark.measure import Figures
from benchmark.rows import Bench, Missing

ROWS = ("kit", "site", "unchanged", "serve", "commands", "scale")


def _cells(figures: Figures) -> str:
    memory = f"{figures.megabytes:.0f} MB" if figures.megabytes else ""
    return f"{figures.name} | {figures.seconds:.2f} s | {memory}"


@click.command()
@click.option(
    "--large", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A large folder of Markdown."
)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
@click.option("--only", type=click.Choice(ROWS), multiple=True)
def main(large: Path | None, runs: int, only: tuple[str, ...]) -> None:
    """Time Rollpress beside its peers. Without --large, the large site is 1,000 generated pages."""
    click.echo(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}, medians of {runs}\n")
    click.echo("| Work | Time | Peak | Beside | Time | Peak | Ratio | Target |\n|---|--:|--:|---|--:|--:|--:|--:|")
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)  # As installing it does, and did for the peers.
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), runs, large)
        for name in only or ROWS:
            try:
                for row in getattr(bench, name)():
                    ratio = row.other.seconds / row.ours.seconds
                    shown = f"{ratio:.1f}× faster | {row.target:g}×"
                    if row.target < 1:
                        shown = f"{1 / ratio:.1f}× the time | {1 / row.target:g}× at most"
                    click.echo(
                        f"| {_cells(row.ours)} | {_cells(row.other)} | {shown}{' (missed)' * (ratio < row.target)} |"
                    )
            except Missing as reason:
                click.echo(f"| {name}: skipped, since {reason} |")


main()
