"""Results that say "roll again" or "roll twice"."""

import re
from typing import NamedTuple

from generator.model.text import Break, Link, Node, Target, Text

_LINK_MARK = "\0"
_COUNTS = {"once": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4}
_HERE = r"(?: on (?:this|the same) (?:table|chart|list))?"
_REPEAT = re.compile(
    r"(?:^|[.;:!,(\[*—–-] ?|\b(?:and|then) )(?:(?P<re>re-?roll)|roll)"
    rf"(?P<again> again)?{_HERE}(?P<late> again)?"
    r"(?: (?P<count>once(?= more| again)|twice|thrice|(?:two|three|four|[2-9])(?= (?:more )?times)))?"
    rf"(?: more)?(?: times)?(?: more| again)?{_HERE}"
    rf"(?: ?$|(?= ?[.,;:!()\]*+&—–-])|(?= (?:and|ignoring|until|but|using|combining)\b)|(?P<linked> on {_LINK_MARK}))",
    re.I,
)
_CONDITION = re.compile(r"\b(if|when|unless|may|can|or)\b[^.!(]*$", re.I)
_AS_WELL = re.compile(r"(?:and|then)\b|[+&]", re.I)
_SKIPS_ITSELF = re.compile(r"ignor|disregard|re-?roll(ing)? (any|further|this)", re.I)


class Repeat(NamedTuple):
    times: int = 0
    adds: bool = False  # "A key, and roll again": the row still counts.
    skips_itself: bool = False  # "Ignoring this result."
    on_link: bool = False  # The rolls are on the table that it links to.


def repeat_in(cells: tuple[Text, ...]) -> Repeat:
    """The further rolls that a row's words ask for outright, with no "if"."""
    for cell in (cell for cell in cells if "roll" in cell.plain.lower()):
        words = cell.transform(_with_marks).plain.replace(f"the {_LINK_MARK}", _LINK_MARK)
        for match in _REPEAT.finditer(words):
            asks = any(match.group("re", "again", "late", "count"))
            if asks and not _CONDITION.search(words[max(0, match.start() - 200) : match.start() + 1]):
                count = (match["count"] or "once").lower()
                adds = bool(_AS_WELL.search(match[0]) or _AS_WELL.match(words, match.end() + 1))
                skips = bool(_SKIPS_ITSELF.search(words))
                return Repeat(_COUNTS.get(count) or int(count), adds, skips, bool(match["linked"]))
    return Repeat()


def _with_marks(node: Node) -> Node | Text:
    if isinstance(node, Link) and isinstance(node.target, Target):
        return Text.of(_LINK_MARK, node)
    return ". " if isinstance(node, Break) else node
