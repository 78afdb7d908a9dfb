"""Links the site's ES modules into classic scripts, since a page opened from a file may load no module.

Each module stays one file, line for line, so the browser's messages point at the source. `script/modules.js` is the
other half: it runs each one once, when it is first imported.
"""

import json
import re
from collections.abc import Iterable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from generator.model.problems import Problem, SourceError
from generator.render.templates import environment
from generator.resources import TEMPLATES

RUNTIME = "modules"

_IMPORT = re.compile(r'^import (?:\{(?P<names>[^}]*)\} from )?"\./(?P<module>[\w-]+)\.js";', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("\./(?P<module>[\w-]+)\.js"\)')
_EXPORT = re.compile(r"^export (?P<declaration>(?:const|class|(?:async )?function\*?) (?P<name>[\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b(?![(.])", re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)$|^ +", re.MULTILINE)


class Scripts:
    """The packaged modules, or those of `overrides` that replace them. A module is named without `.js`."""

    def __init__(self, overrides: Path | None) -> None:
        self._env = environment(overrides)
        self._orders: dict[str, tuple[str, ...]] = {}

    def in_order(self, names: Iterable[str], without: Iterable[str] = ()) -> list[str]:
        """These modules and all that they import, each after its imports."""
        loaded = {each for name in without for each in self._order(name)}
        return list(dict.fromkeys(each for name in names for each in self._order(name) if each not in loaded))

    def files(self) -> dict[str, bytes]:
        linked = {name: self._link(name) for name in self._sources if name != RUNTIME}
        linked[RUNTIME] = self._sources[RUNTIME][0]
        return {f"assets/script/{name}.js": text.encode() for name, text in linked.items()}

    @cached_property
    def _sources(self) -> dict[str, tuple[str, str]]:
        """Each module's text and file. Comments and indents are blanked, as a phone has no use for them."""
        assert self._env.loader
        sources = {}
        for path in sorted((TEMPLATES / "site" / "script").glob("*.js")):
            text, file, _ = self._env.loader.get_source(self._env, f"site/script/{path.name}")
            sources[path.stem] = (_FOR_READERS.sub(lambda match: "\n" * match[0].count("\n"), text), file or "")
        return sources

    def _imports(self, name: str, form: re.Pattern[str] = _IMPORT) -> list[str]:
        matches = list(form.finditer(self._sources[name][0]))
        for match in matches:
            if match["module"] not in self._sources:
                raise self._fault(name, f"There is no script called {match['module']}.js.", match)
        return [match["module"] for match in matches]

    def _order(self, name: str) -> tuple[str, ...]:
        if name not in self._orders:
            graph: dict[str, list[str]] = {}
            waiting = [name]
            while waiting:
                each = waiting.pop()
                if each not in graph:
                    graph[each] = self._imports(each)
                    waiting += graph[each]
            try:
                self._orders[name] = tuple(TopologicalSorter(graph).static_order())
            except CycleError as error:
                circle = error.args[1]
                raise self._fault(circle[0], f"These scripts import each other: {', '.join(circle[1:])}.") from None
        return self._orders[name]

    def _link(self, name: str) -> str:
        def link_import(match: re.Match[str]) -> str:
            required = f'rollpress.require("{match["module"]}");'
            return f"const {{{match['names'].replace(' as ', ': ')}}} = {required}" if match["names"] else required

        lazy = {module: json.dumps(self._order(module)) for module in self._imports(name, _LAZY_IMPORT)}
        text = self._sources[name][0]
        exported = ", ".join(match["name"] for match in _EXPORT.finditer(text))
        text = _EXPORT.sub(r"\g<declaration>", _IMPORT.sub(link_import, text))
        text = _LAZY_IMPORT.sub(lambda match: f"rollpress.import({lazy[match['module']]})", text)
        if other := _OTHER_FORM.search(text):
            raise self._fault(name, "This form of import or export cannot be linked.", other)
        text = text.replace("import.meta.url", "rollpress.url")
        return f'rollpress.define("{name}", () => {{ "use strict"; {text}\nreturn {{ {exported} }};\n}});\n'

    def _fault(self, name: str, message: str, match: re.Match[str] | None = None) -> SourceError:
        line = match.string.count("\n", 0, match.start()) + 1 if match else 1
        hint = 'Write `import { name } from "./file.js";`, and put `export` before a const, function or class.'
        return SourceError([Problem(self._sources[name][1], line, "template", message, hint)])
