"""What a build shows while it runs, and when it ends."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from generator.output.build import Built, Progress, Request


@contextmanager
def progress_bar() -> Iterator[Progress]:
    yield lambda doing, done, total: None


def print_summary(request: Request, built: Built) -> None:
    click.echo(f"Wrote {len(built.changed)} files to {request.out}.", err=True)
