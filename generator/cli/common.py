"""What the commands share: SOURCE and other parameters, and how faults become exit codes."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from generator.cli.problems import describe_fault
from generator.cli.terminal import CONTROL, printable
from generator.model.problems import SourceError, UnknownName
from generator.resources import BUNDLED_KIT

if TYPE_CHECKING:
    from generator.model.kit import Kit

KIT_FOLDER = Path("content")


def _find_source(given: Path | None) -> tuple[Path, str]:
    """The source, and what to say about the choice."""
    if given is None and KIT_FOLDER.is_dir():
        return KIT_FOLDER, f"Using ./{KIT_FOLDER}."
    if given is None:
        has_own = Path("kit.toml").exists() or any(Path().glob("*.md"))
        hint = ' For the kit in this folder, give "." as SOURCE.' if has_own else ""
        return BUNDLED_KIT, f"Using the bundled kit.{hint}"
    inner = given / KIT_FOLDER  # As `init` lays a project out.
    if (inner / "kit.toml").is_file() and not inner.is_symlink() and not (given / "kit.toml").exists():
        return inner, f"Using {inner}."
    return given, ""


def resolve_source(given: Path | None) -> Path:
    source, remark = _find_source(given)
    if remark:
        click.echo(printable(remark), err=True)
    click.get_current_context().meta["source"] = source
    return source


def load_kit(source: Path | None, referee: bool) -> "Kit":
    from generator.output.checked import checked_kit

    return checked_kit(resolve_source(source), "referee" if referee else "players").usable_kit()


def _complete_id(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from generator.output.checked import checked_kit

    try:
        kit = checked_kit(_find_source(ctx.params.get("source"))[0], "referee").kit
    except (SourceError, OSError):
        return []
    names = {rule.id for rule in (*kit.procedures, *kit.usage_dice)} | {table.id for table in kit.tables.values()}
    ids = set(kit.regions) if param.name == "region" else names
    return sorted(id for id in ids if id.startswith(typed))


name_argument = click.argument("name", shell_complete=_complete_id)
source_argument = click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
region_option = click.option("--region", metavar="ID", shell_complete=_complete_id, help="Use this region's odds.")
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write. Default: ./output, or with --referee ./output-referee.",
)
referee_option = click.option("--referee", is_flag=True, help="Include secrets and private pages. Do not publish this.")


def default_out(referee: bool) -> Path:
    return Path("output-referee" if referee else "output")


def json_text(data: object) -> str:
    text = msgspec.json.encode(data, enc_hook=str).decode()  # A fraction becomes "1/5".
    return text if text.isprintable() else CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(data: object) -> None:
    click.echo(json_text(data))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)
        except (BrokenPipeError, click.ClickException, click.exceptions.Exit):
            raise  # Click deals with these.
        except Exception as error:
            message = describe_fault(error, ctx.meta.get("source", Path()))
            if message is None:
                raise
            click.echo(message, err=True)
            ctx.exit(2 if isinstance(error, UnknownName | UnicodeEncodeError) else 1)
