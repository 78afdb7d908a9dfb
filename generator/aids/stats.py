"""Finds the stats of a spell, monster or item in ordinary Markdown, so that cards and the book can set them as fields.

It knows no game's stats by name. It goes by shape: a bold label, `Range: 30'`, `4 HP, 8 STR`, or a table of labels.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from generator.aids.blocks import GroupView, View
from generator.aids.tables import TableView
from generator.model.pages import Prose
from generator.model.text import LINE_BREAK, OBJECT, Text, has_style

_LONGEST_LABEL = 28
_LONGEST_BARE_LINE = 60
_LONGEST_SENTENCE = 120  # After a label and a colon. A longer one is a paragraph with a lead-in.
_LONGEST_VALUE = 200
_MOST_UNMARKED_STATS = 14  # In a table with no heading, and no colon or bold to show that its rows are labelled.
_LINE = re.compile(rf"[^\n{LINE_BREAK}]+")
_PLAIN_LABEL = re.compile(r"\s*([^\W\d][\w.'’/-]*(?: [\w.'’/-]+){0,2}) ?[:：]\s+(?=\S)")
_PART = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3})|[^,;·•|])+")  # Commas inside brackets do not divide.
_NUMBER_FIRST = re.compile(r"\s*([-+−]?\d[\dd+−/-]*) ([^\W\d]{2,12})\.?\s*")  # 4 HP
_LABEL_FIRST = re.compile(r"\s*([^\W\d]\w{0,11}):? (\S.*?)\s*", re.S)  # AC 7 [12]
_BETWEEN_STATS = f" \t\n,;·•|{LINE_BREAK}"
_GENERAL_HEADINGS = {"stat", "stats", "statistic", "attribute", "property", "field", "trait", "value"}


class Stat(Struct, frozen=True):
    label: str  # Empty for a bare line among stats, such as a spell's classes or a monster's attacks.
    value: Text


class StatBlock(Struct, frozen=True, tag=True):
    line: int
    stats: tuple[Stat, ...]


def find_stats(shown: Sequence[View]) -> list[View | StatBlock]:
    """The same blocks in the same order, with each run of stats as one `StatBlock`. No word is lost."""
    shown = [each for view in shown for each in _name_apart(view)]
    read = [_read(view) for view in shown]
    found: list[View | StatBlock] = []
    for index, (view, stats) in enumerate(zip(shown, read, strict=True)):
        between_stats = 0 < index < len(shown) - 1 and read[index - 1] and read[index + 1]
        if not stats and between_stats and isinstance(view, Prose) and _is_bare(view):
            stats = [Stat("", view.text)] if view.text else []
            if not stats:
                continue  # A rule between stats.
        if stats and found and isinstance(found[-1], StatBlock):
            found[-1] = StatBlock(found[-1].line, (*found[-1].stats, *stats))
        else:
            found.append(StatBlock(view.line, tuple(stats)) if stats else view)
    return found


def take_subtitle(shown: Sequence[View | StatBlock]) -> tuple[Text, list[View | StatBlock]]:
    """The short line that says what kind of thing an entry is, such as "3rd-level evocation", and all the rest."""
    first, following = (*shown, None, None)[:2]
    if isinstance(first, Prose) and first.text and first.kind == "paragraph":
        in_italics = len(first.text.nodes) == 1 and first.text.opens_with("em", "i") and len(first.text.plain) < 120
        if in_italics or (_is_bare(first) and first.text.plain and isinstance(following, StatBlock)):
            return first.text, list(shown[1:])
    if isinstance(first, StatBlock):
        for index, stat in enumerate(first.stats[:-1]):
            if not stat.label:
                others = StatBlock(first.line, first.stats[:index] + first.stats[index + 1 :])
                return stat.value, [others, *shown[1:]]
    return Text(), list(shown)


def _name_apart(view: View) -> list[View]:
    """A bold name, with its stats on the next line of the same paragraph, becomes two paragraphs."""
    if isinstance(view, Prose) and view.kind == "paragraph" and view.text.opens_with("strong", "b"):
        name, rest = Text(view.text.nodes[:1]), Text(view.text.nodes[1:])
        if rest.flat.lstrip(" ").startswith(("\n", LINE_BREAK)) and len(read_stats(rest.strip())) > 1:
            return [Prose(view.line, name), Prose(view.line, rest.strip())]
    return [view]


def is_bold_line(text: Text) -> bool:
    """A heading in all but its markup."""
    return len(text.nodes) == 1 and text.opens_with("strong", "b") and len(text.plain) <= _LONGEST_BARE_LINE


def _is_bare(view: Prose) -> bool:
    words = view.text.plain
    is_short = len(words) <= _LONGEST_BARE_LINE
    return is_short and not words.endswith((".", ":", "!", "?")) and not is_bold_line(view.text)


def _read(view: View) -> list[Stat]:
    if isinstance(view, TableView):
        return _read_table(view)
    if isinstance(view, GroupView) and view.tag in ("ul", "li"):
        each = [_read(inner) for inner in view.blocks]
        return [stat for stats in each for stat in stats] if all(each) else []
    if isinstance(view, Prose) and view.kind == "paragraph":
        return read_stats(view.text)
    return []


def read_stats(text: Text) -> list[Stat]:
    """The stats in a paragraph that holds nothing else."""
    if OBJECT in text.flat[:1]:
        return []
    if text.opens_with("strong", "b"):
        return _after_bold_labels(text) or _along_a_line(text)
    lines = text.pieces([line.span() for line in _LINE.finditer(text.flat)])
    each = [_along_a_line(line) or _after_a_colon(line) for line in lines]
    if len(each) > 1 and each[0] and each[-1] and all(len(line.plain) <= _LONGEST_BARE_LINE for line in lines):
        each = [stats or [Stat("", line)] for stats, line in zip(each, lines, strict=True)]
    return [stat for stats in each for stat in stats] if all(each) else []


def _after_bold_labels(text: Text) -> list[Stat]:
    """`**Armor Class** 15`, or several such, on one line or on many."""
    flat, labels = text.flat, []
    for start, end, node in text.spans():
        if has_style(node, "strong", "b") and _is_label(flat[start:end]):
            after_a_gap = flat[:start].rstrip(" ")[-1:] in _BETWEEN_STATS
            if after_a_gap or ":" in flat[end - 1 : end + 1] or flat[start:end].isupper():
                labels.append((start, end))
    if not labels or labels[0][0]:
        return []
    stats = []
    for (start, end), (stop, _) in pairwise([*labels, (len(flat), 0)]):
        after = flat[end:stop]
        value = text.slice(stop - len(after.lstrip(": \n\xa0")), end + len(after.rstrip(_BETWEEN_STATS)))
        has_colon = ":" in flat[end - 1 : end + 1]
        if not value or after.startswith((".", "’", "'")):
            return []
        if _is_sentence(value.plain) and (not has_colon or len(value.plain) > _LONGEST_SENTENCE):
            return []
        if not has_colon and len(value.plain) > _LONGEST_VALUE:
            return []
        stats.append(Stat(_label(text.slice(start, end)), value))
    return stats


def _after_a_colon(line: Text) -> list[Stat]:
    """`Range: 30'`."""
    label = _PLAIN_LABEL.match(line.flat)
    if not label or not _is_label(label[1]) or label[1][0].islower():
        return []
    value = line.slice(label.end()).strip()
    return [] if len(value.plain) > _LONGEST_BARE_LINE or _is_sentence(value.plain) else [Stat(label[1], value)]


def _along_a_line(line: Text) -> list[Stat]:
    """`4 HP, 8 STR, spear (d6)` or `AC 7, HD 1, Att 1 bite`. Two labels in capitals tell it from a sentence."""
    flat, stats = line.flat, []
    if sum(word.isupper() and len(word) > 1 for word in flat.split(None, 40)[:40]) < 2:
        return []
    for part in _PART.finditer(flat):
        if match := _NUMBER_FIRST.fullmatch(flat, *part.span()):
            stats.append(Stat(match[2], line.slice(*match.span(1))))
        elif (match := _LABEL_FIRST.fullmatch(flat, *part.span())) and _labels_a_part(match[1], match[2]):
            stats.append(Stat(match[1], line.slice(*match.span(2))))
        elif part[0].strip():
            stats.append(Stat("", line.slice(part.start()).strip()))
            break
    return stats if sum(stat.label.isupper() and len(stat.label) > 1 for stat in stats) >= 2 else []


def _labels_a_part(label: str, value: str) -> bool:
    is_short = len(value) <= _LONGEST_BARE_LINE and not _is_sentence(value)
    return is_short and ((label.isupper() and len(label) > 1) or (label[0].isupper() and value[0] in "0123456789+-−"))


def _read_table(table: TableView) -> list[Stat]:
    """One row of values under its labels, or labels down the side with a value beside each."""
    header = [cell.text for cell in table.header]
    rows = [[cell.text for cell in row.cells] for row in table.rows]
    if table.ref or table.caption or not rows:
        return []
    if len(rows) == 1 == len({len(header), len(rows[0])}) and all(_is_label(label.plain) for label in header):
        return [Stat(_label(label), value) for label, value in zip(header, rows[0], strict=True) if value]
    if header and header[0].plain.endswith(":"):
        header, rows = [], [header, *rows]
    if any(len(row) % 2 for row in rows):
        return []
    pairs = [(row[n], row[n + 1]) for row in rows for n in range(0, len(row), 2) if row[n] or row[n + 1]]
    if not all(_is_label(label.plain) for label, _ in pairs):
        return []
    marked = sum(label.plain.endswith(":") or label.opens_with("strong", "b") for label, _ in pairs)
    unheaded = not header or not header[0] or header[0].plain.lower() in _GENERAL_HEADINGS
    is_price_list = len(pairs) > _MOST_UNMARKED_STATS or any("(" in label.plain for label, _ in pairs)
    if not (unheaded and ((table.width == 2 and not is_price_list) or marked > 0.8 * len(pairs))):
        return []
    return [Stat(_label(label), value) for label, value in pairs]


def _label(written: Text) -> str:
    return written.translated.strip(": \xa0")


def _is_label(words: str) -> bool:
    words = words.strip()
    is_short = len(words) <= _LONGEST_LABEL and len(words.split()) <= 4
    return is_short and words[:1].isalpha() and not words.endswith((".", "!", "?"))


def _is_sentence(words: str) -> bool:
    """ "30 ft., fly 60 ft." ends in a full stop too, but is thick with numbers."""
    count, numbers = len(words.split()), len(re.findall(r"\d+", words))
    return words.endswith((".", "!", "?", ":")) and count > 2 and count > 5 * numbers
