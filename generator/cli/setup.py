"""`rollpress setup`."""

import click

from generator.cli.terminal import printable

_WHAT_TO_DO = """Nothing was installed. Check the connection and the free disk space, and run "rollpress setup" again.
Behind a proxy, set HTTPS_PROXY, or give a mirror with --channel. Pango from your system's packages works too."""


@click.command()
@click.option("--force", is_flag=True, help="Fetch it even if this machine has a Pango that works.")
@click.option("--channel", default="conda-forge", metavar="ADDRESS", help="A mirror of conda-forge to fetch from.")
def setup(force: bool, channel: str) -> None:
    """Fetch Pango, which the PDFs need, if it is missing.

    It goes in your own data folder, so it needs no administrator. No other command uses the network.

    \b
    Examples:
      rollpress setup
    """
    from generator.install.pango import SetupError, can_print, install_pango

    if not force and can_print():
        click.echo("Pango is ready.", err=True)
        return
    click.echo(printable(f"Fetching Pango from {channel} (about 40 MB)…"), err=True)
    try:
        folder = install_pango(channel, on_wait=lambda: click.echo("Waiting for another setup…", err=True))
    except (SetupError, OSError) as error:
        raise click.ClickException(f"{printable(str(error))}\n{_WHAT_TO_DO}") from None
    except (KeyboardInterrupt, SystemExit):
        click.echo('\nNothing is half installed. To start again, run "rollpress setup".', err=True)
        raise
    click.echo(printable(f"Pango is ready, in {folder}. To remove it, delete that folder."), err=True)
