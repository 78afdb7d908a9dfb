"""The Jinja environment. Templates come from the package, or from a folder named on the command line."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generator.aids.palette import mix
from generator.resources import TEMPLATES


@cache
def environment(overrides: Path | None = None) -> Environment:
    """A file in `overrides` replaces the template with the same path, or failing that the same name."""
    env = Environment(
        loader=_Loader(overrides),
        autoescape=lambda name: not (name or "").endswith((".css", ".js")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters["mix"] = mix
    env.filters["pt"] = lambda points: f"{points:.2f}".rstrip("0").rstrip(".") + "pt"
    env.filters["css_string"] = css_string
    return env


def css_string(text: str) -> str:
    return '"' + "".join(c if c.isalnum() or c == " " else f"\\{ord(c):x} " for c in text) + '"'


class _Loader(FileSystemLoader):
    def __init__(self, overrides: Path | None) -> None:
        super().__init__([*filter(None, [overrides]), TEMPLATES])
        self._overrides = overrides

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        name = template.rpartition("/")[2]
        flat = self._overrides and not (self._overrides / template).exists() and (self._overrides / name).is_file()
        return super().get_source(environment, name if flat else template)
