"""What a build shows while it runs, and when it ends. Through a pipe, that is only a summary on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import click

from generator.aids.downloads import AIDS
from generator.cli.terminal import counted, path_list, printable, styled
from generator.output.request import EXPORT, WAITING, Built, Progress, Request

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = cache(_start_bar)  # A build with nothing to do never starts it.

    def show(doing: str, done: int, total: int) -> None:
        if doing == WAITING:
            click.echo(f"{doing}…", err=True)
        elif sys.stdout.isatty() and sys.stderr.isatty():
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
    if built.changed and sys.stdout.isatty():
        exported = request.aids[0].startswith(EXPORT)
        click.echo(
            path_list([request.out / name for name in built.changed]) if exported else _list_aids(request, built)
        )
    for sentence in _summarise(request, built):
        click.echo(printable(sentence), err=True)
    if built.without_pdfs:
        print_pdfs_skipped()


def _list_aids(request: Request, built: Built) -> str:
    changed = set(built.changed)
    aids = [download for job in built.jobs.values() for download in job.downloads]
    aids.sort(key=lambda aid: (AIDS.index(aid.aid), aid.order))
    rows = [(aid.pdf if aid.has_pdf else aid.html, aid.title) for aid in aids if changed & {aid.pdf, aid.html}]
    if any(job.aid == "site" and changed.intersection(job.files) for job in built.jobs.values()):
        rows.insert(0, ("index.html", "The site"))
    width = max((len(name) for name, _ in rows), default=0)
    return "\n".join(
        f"  {printable(str(request.out / name))}{' ' * (width - len(name))}  {styled(printable(title), dim=True)}"
        for name, title in rows
    )


def _summarise(request: Request, built: Built) -> Iterator[str]:
    if built.changed:
        yield f"Wrote {counted(len(built.changed), 'file')} to {request.out}."
    elif built.outdated:
        yield f"Nothing that you asked for has changed in {request.out}."
    elif not built.removed:
        yield f"{request.out} is up to date."
    yield from (note for job in built.jobs.values() if job.aid in request.aids for note in job.notes)
    if built.removed:
        yield f"Removed {counted(len(built.removed), 'file')} that the kit no longer makes."
    if built.remade:
        yield f"Also rebuilt what may have held text that is now private: {', '.join(built.remade)}."
    if built.outdated:
        commands = dict.fromkeys(aid if aid.startswith(EXPORT) else "build" for aid in built.outdated)
        run = " and ".join(f'"rollpress {command}"' for command in commands)
        yield f"Left out of date: {', '.join(built.outdated)}. To update, run {run}."
    if request.referee:
        yield "This is the referee's edition, with its secrets. Do not publish it."


def print_pdfs_skipped() -> None:
    message = "The PDFs were skipped, because Pango is not installed. Run this once, and build again:"
    click.echo(f"{styled(message, 'yellow')}\n  rollpress setup", err=True)
