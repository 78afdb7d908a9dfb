"""`rollpress init`."""

import os
from pathlib import Path

import click

from generator.cli.common import KIT_FOLDER
from generator.cli.terminal import path_list, printable, quote_for_shell
from generator.resources import BUNDLED_KIT, TEMPLATES

STARTER = TEMPLATES / "starter"
_WORKFLOW = Path(".github/workflows/pages.yml")
_IGNORE = Path(".gitignore")
_IGNORED = ("/output/", "/output-referee/")
_WHEELS = Path(".github/rollpress")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--bundled", is_flag=True, help="Copy the bundled kit to reskin, rather than the small starter kit.")
@click.option("--workflow", is_flag=True, help="Write no kit: only add publishing to DIR, or update its Rollpress.")
def init(folder: Path, bundled: bool, workflow: bool) -> None:
    """Start a kit of your own.

    Writes a working kit to DIR/content, and a workflow that checks it and publishes it to GitHub Pages, with a copy
    of Rollpress for that to run. It never overwrites a file of yours.

    \b
    Examples:
      rollpress init my-kit
      rollpress init my-reskin --bundled
      rollpress init . --workflow
    """
    if bundled and workflow:
        raise click.UsageError("--workflow writes no kit, so it cannot go with --bundled.")
    files = _publishing_files()
    if not workflow:
        files = _kit_files(BUNDLED_KIT if bundled else STARTER / "content") | files
    kept = [name for name in files if name == _IGNORE or (workflow and name.suffix != ".whl")]
    files = {name: data for name, data in files.items() if name not in kept or not os.path.lexists(folder / name)}
    old_wheels = list((folder / _WHEELS).glob("rollpress-*.whl")) if workflow else []
    if taken := [path for path in _in_the_way(folder, list(files)) if path not in old_wheels]:
        raise click.ClickException(
            f"these are already there:\n{path_list(taken)}\nChoose another folder. Nothing was written."
        )
    for wheel in old_wheels:
        wheel.unlink()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(data)

    click.echo(f"Wrote:\n{path_list([folder / name for name in files])}")
    if added := _extend_ignore_file(folder / _IGNORE):
        click.echo(printable(f"Added {' and '.join(added)} to {folder / _IGNORE}"))
    if _WORKFLOW not in files and _WHEELS.as_posix().encode() not in (folder / _WORKFLOW).read_bytes():
        click.echo(printable(f"{folder / _WORKFLOW} does not use that copy. Delete it, and run this again."))
    if not workflow:
        click.echo("\nNext:")
        if folder != Path():
            click.echo(printable(f"  cd {quote_for_shell(str(folder))}"))
        click.echo(f"  rollpress serve\nThen edit the files in {KIT_FOLDER}/, and watch the page change.")
    click.echo('\nTo publish, push it all to GitHub, and in Settings > Pages set the source to "GitHub Actions".')
    click.echo(
        "Pages for a private repository needs a paid plan. In a public one, anyone can read your Markdown's secrets."
    )


def _kit_files(kit: Path) -> dict[Path, bytes]:
    paths = (path for path in sorted(kit.rglob("*")) if path.is_file())
    return {KIT_FOLDER / path.relative_to(kit): path.read_bytes() for path in paths}


def _publishing_files() -> dict[Path, bytes]:
    from generator.install.wheel import WHEEL_NAME, pack_wheel

    return {
        _WORKFLOW: (STARTER / "pages.yml").read_bytes(),
        _WHEELS / WHEEL_NAME: pack_wheel(),
        _WHEELS / _IGNORE: b"!*.whl\n",  # Many people have git ignore every wheel.
        _IGNORE: "".join(f"{line}\n" for line in _IGNORED).encode(),
    }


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
