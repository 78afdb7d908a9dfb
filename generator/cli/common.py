"""What the commands share: the SOURCE argument, and how faults become exit codes."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from generator.cli.problems import print_problems
from generator.model.problems import SourceError, UnknownName
from generator.resources import BUNDLED_KIT

if TYPE_CHECKING:
    from generator.model.kit import Kit

source_argument = click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
region_option = click.option("--region", metavar="ID", help="Use this region's odds.")


def resolve_source(source: Path | None) -> Path:
    if source is None:
        local = Path("content").is_dir()
        source = Path("content") if local else BUNDLED_KIT
        click.echo(f"Using {'./content' if local else 'the bundled kit'}.", err=True)
    click.get_current_context().meta["source"] = source
    return source


def load_kit(source: Path | None) -> "Kit":
    from generator.check.report import load

    return load(resolve_source(source)).usable_kit()


def print_json(data: object) -> None:
    click.echo(msgspec.json.encode(data).decode())


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SourceError as error:
            print_problems(error.problems, ctx.meta.get("source", Path()))
            ctx.exit(1)
        except UnknownName as error:
            click.echo(f"Error: {error.message}. {error.hint}".strip(), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'a file'}: {error.strerror}") from None
