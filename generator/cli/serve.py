"""`rollpress serve`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from generator.cli.common import referee_option, resolve_source, source_argument
from generator.cli.problems import describe_fault, describe_problems
from generator.cli.terminal import styled

if TYPE_CHECKING:
    from generator.output.request import Request
    from generator.serve.outcome import Outcome


@click.command()
@source_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="Default: 8000. 0 takes any free port."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Build into this folder. Default: a temporary one, so that no build is replaced.",
)
@referee_option
def serve(source: Path | None, port: int, out: Path | None, referee: bool) -> None:
    """Preview in a browser, and rebuild on every save.

    Only this computer can connect. An error shows in the page, and the last good build stays up.

    \b
    Examples:
      rollpress serve
      rollpress serve my-notes --port 8080
    """
    from generator.output.request import Request
    from generator.serve.folder import preview_folder

    source = resolve_source(source)
    with preview_folder(out, referee) as folder:
        _run_preview(Request(source, folder, referee=referee), port)


def _run_preview(request: "Request", port: int) -> None:
    from generator.serve.preview import Preview
    from generator.serve.server import Server
    from generator.serve.watch import rebuilds

    preview = Preview(request.out)
    try:
        server = Server(preview, port)
    except OSError as error:
        raise click.ClickException(f"cannot use port {port}: {error.strerror}. Choose another with --port.") from None
    announced, said = False, ""
    with server.running(), rebuilds(request) as outcomes:
        for outcome in outcomes:
            report = _report(outcome, request.source)
            preview.update(outcome, click.unstyle(report))
            if report and (report != said or outcome.fault):
                click.echo(report, err=True)
            said = report
            _log(outcome)
            if not announced:
                click.echo(f"Serving {styled(server.url, bold=True)} (Ctrl-C stops it)")
                announced = True


def _report(outcome: "Outcome", source: Path) -> str:
    if outcome.fault:
        return describe_fault(outcome.fault, source) or ""
    return describe_problems(outcome.problems, source)


def _log(outcome: "Outcome") -> None:
    from generator.cli.progress import print_pdfs_skipped

    what = "site" if outcome.site_only else "print aids"
    if outcome.fault:
        message = f"Could not build the {what}. The last good build stays up."
    else:
        message = f"Built the {what} in {outcome.seconds:.2f} s." if outcome.changed else f"No change to the {what}."
    click.echo(f"{styled(time.strftime('%H:%M:%S'), dim=True)} {message}", err=True)
    if outcome.without_pdfs:
        print_pdfs_skipped()
