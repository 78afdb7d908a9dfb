"""What a build shows while it runs, and when it ends. Through a pipe, that is one line on standard error."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from generator.aids.downloads import AIDS
from generator.cli.terminal import counted, printable, styled
from generator.output.build import Built, Progress, Request

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = cache(_start_bar)  # A build with nothing to do never starts it.

    def show(doing: str, done: int, total: int) -> None:
        if sys.stdout.isatty() and sys.stderr.isatty():
            bar().update(bar().task_ids[0], description=printable(doing), completed=done, total=total, refresh=True)

    try:
        yield show
    finally:
        if bar.cache_info().currsize:
            bar().stop()


def _start_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(30),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # That would start a thread, and the build forks.
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=1)
    bar.start()
    return bar


def print_summary(request: Request, built: Built) -> None:
    print_written(request.out, built.changed, _listing(request, built))
    if built.without_pdfs:
        print_pdfs_skipped()


def _listing(request: Request, built: Built) -> list[str]:
    changed = set(built.changed)
    aids = [download for job in built.jobs.values() for download in job.downloads]
    aids.sort(key=lambda aid: (AIDS.index(aid.aid), aid.order))
    rows = [(aid.pdf if aid.has_pdf else aid.html, aid.title) for aid in aids if changed & {aid.pdf, aid.html}]
    if any(job.aid == "site" and changed.intersection(job.files) for job in built.jobs.values()):
        rows.insert(0, ("index.html", "The site"))
    width = max((len(name) for name, _ in rows), default=0)
    return [
        f"  {printable(str(request.out / name))}{' ' * (width - len(name))}  {styled(printable(title), dim=True)}"
        for name, title in rows
    ]


def print_written(out: Path, changed: Sequence[str], listing: Sequence[str]) -> None:
    summary = f"Wrote {counted(len(changed), 'file')} to {out}." if changed else f"{out} is up to date."
    if changed and listing and sys.stdout.isatty():
        click.echo("\n".join(listing))
    click.echo(printable(summary), err=True)


def print_pdfs_skipped() -> None:
    from generator.render.print.pango import install_command

    message = "The PDFs were skipped, because Pango is not installed. Install it, and build again:"
    click.echo(f"{styled(message, 'yellow')}\n  {install_command()}", err=True)
