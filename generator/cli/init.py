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
_IGNORED = ("/output/", "/output-referee/")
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
    has_ignore_file = os.path.lexists(folder / _IGNORE)
    if has_ignore_file:
        del files[_IGNORE]
    if taken := _in_the_way(folder, list(files)):
        raise click.ClickException(
            f"these are already there:\n{path_list(taken)}\nChoose another folder. Nothing was written."
        )
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(data)

    click.echo(f"Wrote:\n{path_list([folder / name for name in files])}")
    if has_ignore_file and (added := _extend_ignore_file(folder / _IGNORE)):
        click.echo(printable(f"Added {' and '.join(added)} to {folder / _IGNORE}"))
    click.echo("\nNext:")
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
    return files | {_WORKFLOW: workflow.encode(), _IGNORE: "".join(f"{line}\n" for line in _IGNORED).encode()}


def _extend_ignore_file(path: Path) -> list[str]:
    """Adds the lines that it lacks, with its own line ends, and returns them. Git reads no such file by a link."""
    if path.is_symlink() or not path.is_file():
        return []
    data = path.read_bytes()
    present = {line.strip().strip(b"/") for line in data.splitlines()}
    missing = [line for line in _IGNORED if line.strip("/").encode() not in present]
    end = b"\r\n" if b"\r\n" in data else b"\n"
    if missing:
        with path.open("ab") as file:
            if data and not data.endswith(b"\n"):
                file.write(end)
            file.writelines(line.encode() + end for line in missing)
    return missing


def _in_the_way(folder: Path, names: list[Path]) -> list[Path]:
    """Anything where a file would go, and anything but a real folder where a folder would."""
    parents = sorted({folder / parent for name in names for parent in name.parents[:-1]})
    blocked = [path for path in parents if path.is_symlink() or (path.exists() and not path.is_dir())]
    return blocked + [folder / name for name in names if os.path.lexists(folder / name)]
