"""Whether the top of a page asks for it to be private. This reads slips that no YAML parser would."""

import re
from collections.abc import Iterator
from itertools import takewhile

from generator.model.problems import Problem
from generator.parse.hidden.edits import Edit
from generator.parse.hidden.scan import indent_of, lines_after
from generator.parse.hidden.words import REFEREE_WORDS, is_secret_word, is_slip_of
from generator.parse.patterns import regex

_YES = {"true", "yes", "y", "on", "1", "oui", "vrai", "ja", "wahr", "sí", "si"}
_NO = {"false", "no", "n", "off", "0", "non", "faux", "nein", "falsch"}
_HIDING_VALUES = {"private": _YES, "draft": _YES, "publish": _NO, "published": _NO, "dg-publish": _NO}
_NEAR_DRAFT = ("drafts", "darft", "drfat", "draf", "brouillon", "entwurf", "borrador")
_STATUS_KEYS = ("visibility", "access", "audience")
_TAG_KEYS = ("tags", "tag", "cssclass", "cssclasses", "status")

_RULE = regex(r"[-–—+*_=]{2,}\s*|[–—]\s*|```(?:ya?ml|toml)?\s*|\.\.\.\s*")
_SETTING = regex(r"""[-–—\s{*"'“]*([^\W\d][\w-]*(?: (?i:only|private)(?=:))?)["'”*]*\s*([:=：;]*)(.*)""")
_OPENS_NESTED = regex(r".*:\s*(?:[|>][-+]?)?\s*")
_FRONT_MATTER = regex(  # One that is never closed runs to its first blank line.
    r"\s*(?P<rule>-{2,}|\+\+\+)[ \t]*\n(?P<yaml>.*?(?=^(?:(?P=rule)|\.\.\.)[ \t]*$)|.*?(?=\n\n|\Z))", re.S | re.M
)
_STAT_BLOCK = regex(r"(?P<fence>```|~~~) *statblock[ \t]*\n(?P<yaml>.*?)(?=^[ \t>]*(?P=fence)|\Z)", re.S | re.M)
_KEY = regex(r"""^(?P<indent>[ \t>]*(?:- +)?)["']?(?P<key>\w[\w -]{0,30}?)["']? *[:=](?P<value>.*)""", re.M)
_LONGEST_LIST = 50  # Lines.
_TITLE_LINES = 12  # How far down front matter is looked for, when something was typed above it.


def read_privacy(file: str, text: str) -> tuple[bool, list[Problem]]:
    """A page in doubt counts as private, and has a problem that says why."""
    is_private, problems = False, []
    is_under_title = text.lstrip().startswith("#")
    for number, line, is_front_matter in _top_lines(text):
        setting = _SETTING.fullmatch(line)
        if not setting:
            continue
        key, separator = re.sub("[_ ]", "-", setting[1].lower()), setting[2]
        value = re.sub(r"(?:^|\s)#.*", "", setting[3]).strip("\"'“”‘’*[]{},.;- \t").lower()
        is_typed_as_setting = is_front_matter or line.lstrip().startswith(key)
        if not is_typed_as_setting and is_under_title and value != "true":
            continue  # Under a title, "Private: yes" is likelier to be about an inn's rooms.
        if value in _HIDING_VALUES.get(key, ()):
            is_private = True
            if not is_front_matter:
                message = "this page is kept private, but its front matter is not written as front matter"
                hint = "Put it at the very top, between two lines of ---."
                problems.append(Problem(file, number, "front-matter", message, hint, "warning"))
        elif not is_typed_as_setting:  # "Draft: 6 feet" is prose.
            continue
        elif key in _HIDING_VALUES:
            if (separator or not value) and not _is_public(key, value):
                is_private = True
                message = f'cannot tell whether this page is private: "{key}" is neither true nor false'
                problems.append(Problem(file, number, "private", message, f"Write {key}: true or {key}: false."))
        elif _means_private(key, value):
            is_private = True
            message = f'this page is kept private, since "{key}: {value}" seems to ask for that'
            hint = "Write private: true. To publish the page, remove or rename this line."
            problems.append(Problem(file, number, "front-matter", message, hint, "warning"))
    return is_private, problems


def secret_values(text: str) -> Iterator[Edit]:
    """Cards and stat blocks print YAML, so a value such as `secret: He is a wight` must go."""
    stat_blocks = _STAT_BLOCK.finditer(text) if "statblock" in text else ()
    for block in filter(None, [_FRONT_MATTER.match(text), *stat_blocks]):
        for entry in _KEY.finditer(text, *block.span("yaml")):
            is_secret = is_secret_word(entry["key"], typos=True) or entry["key"].lower() in ("comment", "comments")
            if is_secret and entry["value"].strip().lower() not in _YES | _NO:
                yield Edit(entry.end("indent"), _value_end(text, entry, block.end("yaml")))


def _value_end(text: str, entry: re.Match[str], limit: int) -> int:
    """A value runs on until the next key that is no deeper than its own, or the next item of an outer list."""
    end, depth = entry.end(), len(entry["indent"])
    for line, end_of_line in lines_after(text, entry.start()):
        words, indent = line.lstrip(" \t>"), indent_of(line)
        is_next_key = indent <= depth and _KEY.match(words) and not words.startswith("-")
        if end_of_line > limit or (words and (indent < depth or is_next_key)):
            break
        end = end_of_line if words and not words.startswith("#") else end
    return end


def _is_public(key: str, value: str) -> bool:
    is_date_or_unset = "publish" in key and (not value or re.search("[0-9]{4}", value))
    return value in _YES | _NO or bool(is_date_or_unset)


def _means_private(key: str, value: str) -> bool:
    if key in _STATUS_KEYS:
        return is_secret_word(value) or value in REFEREE_WORDS
    if key == "status" and value == "draft":
        return True
    if key in _TAG_KEYS:
        return any(tag in ("private", "secret", "gm-only", "dm-only") for tag in re.findall(r"\w[\w/-]*", value))
    key = key.removeprefix("is-").removeprefix("is")
    if value in _YES or is_slip_of(value, "true"):
        return is_secret_word(key) or is_slip_of(key, "private") or key in (*_NEAR_DRAFT, *REFEREE_WORDS, "hide")
    is_near_publish = any(is_slip_of(key, word) for word in ("publish", "published", "dg-publish"))
    return value in _NO and (key in ("public", "share") or is_near_publish)


def _top_lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """The lines that may be settings, each with its number and whether it is in well-formed front matter."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip(" \t\0")]
    if not filled:
        return
    first = filled[0]
    rules = [index for index in filled if _RULE.fullmatch(lines[index].strip())]
    opening = lines[first].strip()
    closing = next((i for i in rules if i > first and lines[i].rstrip() in (opening, "...")), None)
    if opening in ("---", "+++") and closing is not None:
        yield from _outer_lines(lines, range(first + 1, closing), is_front_matter=True)
        first = next((index for index in filled if index > closing), len(lines))  # Tools add a second block.
        rules = [index for index in rules if index > closing]
    yield from _outer_lines(lines, _first_passage(lines, first, is_ruled=first in rules), is_front_matter=False)
    if len(rules) > 1 and first < rules[0] < first + _TITLE_LINES and not lines[rules[0]].startswith("`"):
        between = range(rules[0] + 1, rules[1])
        if all(re.match(r"[\w-]+ ?[:=]|\s|$", lines[index]) for index in between):
            yield from _outer_lines(lines, between, is_front_matter=False)


def _first_passage(lines: list[str], first: int, is_ruled: bool) -> range:
    """The first paragraph, after any title. Below a rule that is never closed, it is all up to the next heading."""
    if first < len(lines) and lines[first].startswith("#"):
        first = next((index for index in range(first + 1, len(lines)) if lines[index].strip()), len(lines))
    for index in range(first + 1, len(lines)):
        if not lines[index - 1].strip() and (not is_ruled or lines[index].startswith("#")):
            return range(first, index)
    return range(first, len(lines))


def _outer_lines(lines: list[str], indexes: range, is_front_matter: bool) -> Iterator[tuple[int, str, bool]]:
    """Leaves out what is nested under another key, and joins a value on the line below to its own key."""
    nested_beyond: int | None = None
    for index in indexes:
        line = lines[index]
        indent = len(line) - len(line.lstrip(" \t-"))
        if not line.strip() or (nested_beyond is not None and indent > nested_beyond):
            continue
        nested_beyond = indent if _OPENS_NESTED.fullmatch(line) else None
        if nested_beyond is not None:
            below = (lines[later] for later in range(index + 1, min(index + _LONGEST_LIST, indexes.stop)))
            line += "".join(takewhile(lambda each: each.startswith((" ", "\t", "- ")), below))
        for setting in line.split(",") if line.lstrip().startswith("{") else [line]:
            yield index + 1, setting, is_front_matter
