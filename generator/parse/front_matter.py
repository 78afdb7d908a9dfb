"""The block of settings at the top of a page."""

import re

from generator.model.problems import Problem
from generator.parse.hidden.lines import GAP

_BLOCK = re.compile(r"[\s\0]*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.S | re.M)
_SETTING = re.compile(r"""["']?([\w-][\w -]{0,80}?)["']? ?(?::(?=\s|$)|=|:(?=true|false))(.*)""")
_LONGEST_YAML = 20_000  # It is slow to read, and some pages keep whole stat blocks there.


def split_front_matter(file: str, text: str, problems: list[Problem]) -> tuple[dict[str, str], str]:
    """Its plain values, and the text with blank lines in its place, so that line numbers stay true."""
    block = _BLOCK.match(text)
    written = block[2].replace(GAP, "") if block else ""
    lines = [line for line in written.split("\n") if line.strip()]
    settings = [line for line in lines if not line.lstrip().startswith("#")]
    if not block or (lines and not (settings and _SETTING.match(settings[0].lstrip()))):
        return {}, text  # Text between two rules.
    # Read line by line too, so that a slip on one line does not lose the others.
    values = {
        found[1]: found[2].partition(" #")[0].strip("\"' \t") for line in lines if (found := _SETTING.match(line))
    }
    if block[1] == "---" and len(written) < _LONGEST_YAML:
        try:
            values |= _yaml_values(written)
        except ValueError:
            hint = 'Put quotes round any value that has a colon in it: title: "A: B".'
            problems.append(Problem(file, 1, "front-matter", "the front matter is not valid YAML", hint, "warning"))
    front = {key.lower(): " ".join(value.split()) for key, value in values.items()}
    return front, "\n" * block[0].count("\n") + text[block.end() :]


def _yaml_values(source: str) -> dict[str, str]:
    import yaml

    try:
        values = yaml.load(source, yaml.BaseLoader)  # Builds only strings, lists and dicts.
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError from error
    pairs = values.items() if isinstance(values, dict) else ()
    return {str(key): value for key, value in pairs if isinstance(value, str)}
