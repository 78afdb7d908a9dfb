"""The Jinja environment. Templates come from the package, or from a folder named on the command line."""

import marshal
import os
import traceback
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, TemplateError, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from generator.aids.palette import mix
from generator.cache import kept_between_runs
from generator.model.problems import Problem, SourceError
from generator.model.text import Text
from generator.render.html import print_value
from generator.render.words import template_gettext, template_ngettext
from generator.resources import TEMPLATES
from generator.words.language import in_a_sentence


@cache
def environment(overrides: Path | None) -> Environment:
    """A file in `overrides` replaces the template with the same path, or failing that the same name."""
    env = Environment(
        loader=_Loader(overrides),
        autoescape=lambda name: not (name or "").endswith((".css", ".js")),
        undefined=_Undefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    env.code_generator_class = _CodeGenerator
    env.globals |= {"_": template_gettext, "gettext": template_gettext, "ngettext": template_ngettext}
    env.filters["in_a_sentence"] = in_a_sentence
    env.filters["mix"] = mix
    env.filters["pt"] = lambda points: f"{points:.2f}".rstrip("0").rstrip(".") + "pt"
    env.filters["css_string"] = css_string
    return env


@contextmanager
def located_faults(overrides: Path | None) -> Iterator[None]:
    """Turns an error inside a user's own template into a problem on its line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__) if overrides and not isinstance(error, SourceError) else []
        own = [
            frame
            for frame in frames
            if overrides and Path(frame.filename).resolve().is_relative_to(overrides.resolve())
        ]
        if not own and not (overrides and isinstance(error, TemplateError | UnicodeDecodeError)):
            raise
        file, line = (own[-1].filename, own[-1].lineno) if own else (str(overrides), 1)
        hint = "Compare it with the template that it replaces."
        raise SourceError([Problem(os.path.abspath(file), line or 1, "template", str(error), hint)]) from None


def css_string(text: str) -> str:
    return '"' + "".join(c if c.isalnum() or c == " " else f"\\{ord(c):x} " for c in text) + '"'


class _CodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        """Jinja's `escape` spends most of its time in making a `Markup` of each value, only to join it to the rest."""
        super().visit_Template(node, frame)
        self.writeline(f"from {print_value.__module__} import print_value as escape")


class _Undefined(StrictUndefined):
    """Users' templates may ask a text, or a view that holds one, for its `html`. Anything else missing is a fault."""

    def __new__(cls, hint: str | None = None, obj: Any = None, name: str | None = None, *args: Any, **rest: Any) -> Any:
        text = getattr(obj, "element", getattr(obj, "text", obj)) if name == "html" else None
        return Markup(text) if isinstance(text, Text) else super().__new__(cls)


class _Loader(FileSystemLoader):
    def __init__(self, overrides: Path | None) -> None:
        super().__init__([*filter(None, [overrides]), TEMPLATES])
        self._overrides = overrides

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        name = template.rpartition("/")[2]
        flat = self._overrides and not (self._overrides / template).exists() and (self._overrides / name).is_file()
        return super().get_source(environment, name if flat else template)

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        code = marshal.loads(_compile(self._overrides, name))
        return Template.from_code(environment, code, globals or {})


@kept_between_runs
def _compile(overrides: Path | None, name: str) -> bytes:
    env = environment(overrides)
    source, file, _ = _Loader(overrides).get_source(env, name)
    return marshal.dumps(env.compile(source, name, file))
