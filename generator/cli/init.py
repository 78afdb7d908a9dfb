"""`rollpress init`."""

import os
import shlex
from pathlib import Path

import click

from generator.cli.common import KIT_FOLDER
from generator.cli.terminal import path_list, printable
from generator.resources import BUNDLED_KIT, TEMPLATES

STARTER = TEMPLATES / "starter"
_WORKFLOW = Path(".github/workflows/pages.yml")
_IGNORE = Path(".gitignore")
_VARIABLE = "vars.ROLLPRESS_SOURCE"


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--bundled", is_flag=True, help="Copy the bundled kit to reskin, rather than the small starter kit.")
def init(folder: Path, bundled: bool) -> None:
    """Start a kit of your own.

    Writes a working kit to DIR/content, and a workflow that checks it and publishes it to GitHub Pages. It never
    overwrites a file.

    \b
    Examples:
      rollpress init my-kit
      rollpress init my-reskin --bundled
    """
    from generator.cli.origin import installed_from

    origin = installed_from()
    files = _project(BUNDLED_KIT if bundled else STARTER / "content", origin)
    if os.path.lexists(folder / _IGNORE):
        del files[_IGNORE]  # An existing repository has its own.
    if taken := _in_the_way(folder, list(files)):
        raise click.ClickException(
            f"these are already there:\n{path_list(taken)}\nChoose another folder. Nothing was written."
        )
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(data)

    click.echo(f"Wrote:\n{path_list([folder / name for name in files])}\n\nNext:")
    if folder != Path():
        click.echo(printable(f"  cd {shlex.quote(str(folder))}"))
    click.echo(f"  rollpress serve\nThen edit the files in {KIT_FOLDER}/, and watch the page change.\n")
    click.echo('To publish, push to GitHub, and in Settings > Pages set the source to "GitHub Actions".')
    if origin:
        click.echo(f"The workflow installs Rollpress from {origin}")
    else:
        click.echo(
            "Also set the repository variable ROLLPRESS_SOURCE to an address that Rollpress can be\n"
            f"installed from, as this copy did not come from a public one. {_WORKFLOW} says how."
        )


def _project(kit: Path, origin: str | None) -> dict[Path, bytes]:
    paths = (path for path in sorted(kit.rglob("*")) if path.is_file())
    files = {KIT_FOLDER / path.relative_to(kit): path.read_bytes() for path in paths}
    workflow = (STARTER / "pages.yml").read_text(encoding="utf-8")
    if origin:
        workflow = workflow.replace(_VARIABLE, f"{_VARIABLE} || '{origin}'")
    return files | {_WORKFLOW: workflow.encode(), _IGNORE: b"/output/\n"}


def _in_the_way(folder: Path, names: list[Path]) -> list[Path]:
    """Anything where a file would go, and anything but a real folder where a folder would."""
    parents = sorted({folder / parent for name in names for parent in name.parents[:-1]})
    blocked = [path for path in parents if path.is_symlink() or (path.exists() and not path.is_dir())]
    return blocked + [folder / name for name in names if os.path.lexists(folder / name)]
