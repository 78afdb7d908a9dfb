"""The block of settings at the top of a page."""

import re
from typing import Any

from generator.model.problems import Problem
from generator.parse.numbered import GAP
from generator.parse.patterns import regex

_BLOCK = regex(r"[\s\0]*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.S | re.M)
_SETTING = regex(r"""["']?([\w-][\w -]{0,80}?)["']? ?(?::(?=\s|$)|=|:(?=true|false))(.*)""")
_PLAINEST_SETTING = regex(r"""\w[\w-]{0,40}: +(?P<quote>"?)\w(?:[\w ,.()/-]*[\w.)])?(?P=quote) *""")
_DEEPEST = 6
_MOST_MARKS_FOR_C = 500  # The faster reader is in C, where nesting too deep would crash rather than raise.
LONGEST_YAML = 20_000  # It is slow to read, and some pages keep whole stat blocks there.


def split_front_matter(file: str, text: str, problems: list[Problem]) -> tuple[dict[str, Any], str]:
    """Its values, and the text with blank lines in its place, so that line numbers stay true."""
    block = _BLOCK.match(text)
    written = block[2].replace(GAP, "") if block else ""
    lines = [line for line in written.split("\n") if line.strip()]
    settings = [line for line in lines if not line.lstrip().startswith("#")]
    if not block or (lines and not (settings and _SETTING.match(settings[0].lstrip()))):
        return {}, text  # Text between two rules.
    # Read line by line too, so that a slip on one line does not lose the others.
    values: dict[str, Any] = {
        found[1]: found[2].partition(" #")[0].strip("\"' \t") for line in lines if (found := _SETTING.match(line))
    }
    is_all_read = all(map(_PLAINEST_SETTING.fullmatch, lines))  # To import YAML takes as long as to read ten pages.
    if block[1] == "---" and len(written) < LONGEST_YAML and not is_all_read:
        try:
            values |= read_yaml(written)
        except ValueError:
            hint = 'Put quotes round any value that has a colon in it: title: "A: B".'
            problems.append(Problem(file, 1, "front-matter", "the front matter is not valid YAML", hint, "warning"))
    return values, "\n" * block[0].count("\n") + text[block.end() :]


def read_yaml(source: str) -> dict[str, Any]:
    """Strings, lists and dicts, and nothing else. Raises ValueError."""
    import yaml

    is_shallow = sum(map(source.count, "[{-?:")) < _MOST_MARKS_FOR_C
    try:
        values = yaml.load(source, yaml.CBaseLoader if is_shallow and yaml.__with_libyaml__ else yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError from error
    pairs = values.items() if isinstance(values, dict) else ()
    left = iter(range(len(source)))  # Aliases could repeat a value without end, so all of them share this many.

    def bounded(value: Any, depth: int) -> Any:
        if depth > _DEEPEST or any(next(left, None) is None for _ in range(1 + len(value) // 20)):
            return ""
        if isinstance(value, dict):
            return {str(key): bounded(inner, depth + 1) for key, inner in value.items()}
        return [bounded(inner, depth + 1) for inner in value] if isinstance(value, list) else value

    return {str(key): bounded(value, 0) for key, value in pairs}
