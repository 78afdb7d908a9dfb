"""kit.toml to `Settings`, with every unknown key and wrong value located."""

import re
import tomllib
from typing import Any

import msgspec
from msgspec import inspect

from generator.model.problems import Problem, suggest
from generator.model.settings import Settings, paper_size
from generator.parse.files import SETTINGS_FILE

KeyPath = tuple[str | int, ...]
_FAULTY = object()
_MOST_PROBLEMS = 200
_MOVE_UP = "Move it to the top, above the first [heading]."


class SettingsFile:
    def __init__(self, text: str = "") -> None:
        self.problems: list[Problem] = []
        self.settings = Settings()
        self._lines = text.split("\n")
        if not text.strip():
            return
        try:
            data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            where = re.search(r" \(at (?:line (\d+).*|end of document)\)", str(error))
            line = int(where[1]) if where and where[1] else len(text.rstrip().split("\n"))
            hint = 'Text goes in straight quotes, as in title = "My game".'
            message = f"this is not valid TOML: {str(error)[: where.start() if where else None].lower()}"
            self.problems.append(Problem(SETTINGS_FILE, line, "settings", message, hint))
            return
        self.settings = msgspec.convert(self._sound(data, inspect.type_info(Settings), ()), Settings)
        if "private" in self.settings.party:  # Any name may stand there, so it would pass for a character's.
            self._fault(("party", "private"), "unknown-key", '"private" is not a setting here', _MOVE_UP)
        for path, paper in ((("paper",), self.settings.paper), (("screen", "paper"), self.settings.screen.paper)):
            try:
                paper_size(paper or "letter")
            except ValueError as error:
                self._fault(path, "settings", str(error), "")

    def line_of(self, *path: str | int) -> int:
        """The line that best matches a path of keys, array indexes and values."""
        line, names = 0, list[str]()
        for step in path:
            if isinstance(step, int):
                header = re.compile(rf"\s*\[\[\s*{re.escape('.'.join(names))}\s*\]\]")
                starts = [n for n in range(line, len(self._lines)) if header.match(self._lines[n])]
                line = starts[step] if step < len(starts) else line
                continue
            names.append(step)
            name = re.escape(step)
            key = re.compile(
                rf"""^[^#]*?(?:(?<![\w-])["']?{name}["']?\s*=|^\s*\[+(?:[^\]]*\.)?["']?{name}["']?[.\]])"""
            )
            rest = range(line, len(self._lines))
            found = next((n for n in rest if step in self._lines[n] and key.search(self._lines[n])), None)
            line = found if found is not None else next((n for n in rest if f'"{step}"' in self._lines[n]), line)
        return line + 1

    def line_holding(self, words: str) -> int:
        return next((number for number, line in enumerate(self._lines, 1) if words in line), 1)

    def _fault(self, path: KeyPath, code: str, message: str, hint: str) -> object:
        if len(self.problems) < _MOST_PROBLEMS:
            hint = hint or "The manual's kit.toml page lists every setting."
            self.problems.append(Problem(SETTINGS_FILE, self.line_of(*path), code, message, hint))
        return _FAULTY

    def _sound(self, value: Any, kind: inspect.Type, path: KeyPath) -> Any:
        """The value without its faulty parts, so that one mistake does not hide the next."""
        name = ".".join(step for step in path if isinstance(step, str))
        described = ""
        if isinstance(kind, inspect.Metadata):
            value = [value] if isinstance(value, str) and (kind.extra or {}).get("or_one") else value
            described, kind = (kind.extra_json_schema or {}).get("description", ""), kind.type
        if isinstance(kind, inspect.UnionType):
            lists = [each for each in kind.types if isinstance(each, inspect.VarTupleType) and isinstance(value, list)]
            kind = (lists or kind.types)[0]
        if isinstance(kind, inspect.StructType) and isinstance(value, dict):
            return self._sound_table(value, kind, path)
        if isinstance(kind, inspect.DictType) and isinstance(value, dict):
            items = {key: self._sound(item, kind.value_type, (*path, key)) for key, item in value.items()}
            return {key: item for key, item in items.items() if item is not _FAULTY}
        if isinstance(kind, inspect.VarTupleType) and isinstance(value, list):
            entries = [self._sound(item, kind.item_type, (*path, index)) for index, item in enumerate(value)]
            return [item for item in entries if item is not _FAULTY]
        if isinstance(getattr(kind, "item_type", None), inspect.StructType) and isinstance(value, dict):
            return self._fault(path, "settings", f"[{name}] needs double brackets", f"Write [[{name}]].")
        wanted = _wanted(value, kind)
        if wanted:
            return self._fault(
                path, "settings", f"{name} cannot be {str(value)[:40]!r}", f"It takes {described or wanted}."
            )
        return value

    def _sound_table(self, table: dict[str, Any], kind: inspect.StructType, path: KeyPath) -> Any:
        fields = {field.name: field for field in kind.fields}
        sound = {}
        for key, value in table.items():
            if key not in fields:
                is_stray = key in Settings.__struct_fields__
                hint = _MOVE_UP if is_stray else suggest(key, fields)
                self._fault((*path, key), "unknown-key", f'"{key}" is not a setting here', hint)
            elif (checked := self._sound(value, fields[key].type, (*path, key))) is not _FAULTY:
                sound[key] = checked
        missing = [name for name, field in fields.items() if field.required and name not in sound]
        for name in missing:
            if name not in table and not any(name in suggest(key, [name], "-") for key in table.keys() - fields):
                self._fault(path, "settings", f'"{name}" is missing here', f"Add a line: {name} = …")
        return _FAULTY if missing else sound


def _wanted(value: Any, kind: inspect.Type) -> str:
    """What the value should have been, or nothing if it is right."""
    match kind:
        case inspect.StrType():
            return "" if isinstance(value, str) and re.search(kind.pattern or "", value) else "text in quotes"
        case inspect.BoolType():
            return "" if isinstance(value, bool) else "true or false"
        case inspect.LiteralType():
            right = not isinstance(value, bool | float) and value in kind.values
            return "" if right else "one of: " + ", ".join(map(str, kind.values))
        case inspect.IntType() | inspect.FloatType():
            types = (int,) if isinstance(kind, inspect.IntType) else (int, float)
            right = type(value) in types and kind.ge <= value <= kind.le
            return "" if right else f"a number, without quotes, from {kind.ge} to {kind.le:,}"
        case inspect.TupleType():
            if not isinstance(value, list) or len(value) != len(kind.item_types):
                return f"a list of {len(kind.item_types)} values"
            return next(filter(None, map(_wanted, value, kind.item_types)), "")
        case inspect.VarTupleType():
            return "a list in square brackets, or [[double brackets]] round its heading"
        case _:
            return "a table of settings, under a [heading]"
