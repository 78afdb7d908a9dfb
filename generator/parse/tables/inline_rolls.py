"""A small table written inside a cell: "Roll 1d4: on a 1, a hare; on a 2–4, a fox", or "(d6: 1–3 rope, 4–6 oil)"."""

import re
from itertools import pairwise
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.text import OBJECT, DiceText, Slot, Text
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.tables.keys import parse_key
from generator.parse.vocabulary import AND_OR, ON_A, TIMES

_KEY = rf"[0-9]{{1,3}}(?:(?: ?[-–] ?| (?:or|{other_words('or')}|{other_words('to')}) )[0-9]{{1,3}})?"
_OPTION = regex(
    rf"(?<![\w+−])(?:\((?P<bracketed>{_KEY})\)|(?:{ON_A} )?(?P<key>{_KEY})(?: ?[=:,.)]| [-–—](?= )|[-–—](?=[^\W\d]))?)"
    r"(?:(?<=[-–—=])| )",
    re.I,
)
_JOINS_ON = regex(rf"[\s,;.|/]*(?:(?<=[\s,;]){AND_OR}\s*)?$", re.I)
_END = regex(r"[()]|[.!?](?=\s|$)|$")
_LEADS_TO_OPTIONS = regex(r"[^.]{0,80}[:.|(—–] ?|\)?[,;]?\s")  # Not so in "1d2 guards with 1 dog and 2 spears".
_LEANS_ON_OTHERS = regex(  # As "6: both" does.
    r"\b(?:both|neither|all (?:three|four))\W*(?:$|[0-9])|\b(?:as|the) above\b|\bas [0-9]", re.I
)
_LEADS_ON = regex(rf"[\[{OBJECT}]|\b(?:re-?)?roll|\b(?:throw|draw) (?:again|once|twice)", re.I)
_MOST_SIDES = 100


class InlineRoll(NamedTuple):
    start: int
    end: int
    by_face: tuple[str, ...]  # The option for each face of the die.
    options: tuple[tuple[str, int, int], ...]  # Each one's key, and where its words start and end.

    def are_only_words(self, cell: Text) -> bool:
        """Whether no option has anything of its own to roll."""
        inside = cell.slice(self.start, self.end)
        has_dice = any(isinstance(node, DiceText | Slot) for node in inside.walk())
        return not has_dice and not _LEADS_ON.search(inside.flat)


def inline_roll(words: str, dice: Dice, position: int) -> InlineRoll | None:
    """The options that follow the dice which end at `position`, if they share out every face in turn."""
    marks = _marks(words, dice, position) if dice == Dice.single(dice.sides) and dice.sides <= _MOST_SIDES else []
    if len(marks) < 2 or not _LEADS_TO_OPTIONS.fullmatch(words, position, marks[0][0].start()):
        return None
    start, end = marks[0][0].start(), _end_of_option(words, marks[-1][0].end())
    edges = [(mark.end(), following.start()) for (mark, _), (following, _) in pairwise(marks)]
    options = [_JOINS_ON.sub("", words[low:high]) for low, high in (*edges, (marks[-1][0].end(), end))]
    is_plain = all(option and _end_of_option(option, 0) == len(option) for option in options)
    if not is_plain or _LEANS_ON_OTHERS.search(words, start, end) or TIMES.search(words, position, start):
        return None
    if words[:start].rstrip().endswith("."):
        options = [option[0].upper() + option[1:] for option in options]
    by_face = (option for option, (_, faces) in zip(options, marks, strict=True) for _ in range(faces))
    starts = [(mark["bracketed"] or mark["key"], mark.end()) for mark, _ in marks]
    placed = tuple((key, at, at + len(option)) for (key, at), option in zip(starts, options, strict=True))
    return InlineRoll(start, end, tuple(by_face), placed)


def _marks(words: str, dice: Dice, position: int) -> list[tuple[re.Match[str], int]]:
    """Each option's key, and its number of faces. They are all written alike, which other numbers are not."""
    marks: list[tuple[re.Match[str], int]] = []
    reached = 0
    for mark in _OPTION.finditer(words, position):
        key = parse_key(mark["bracketed"] or mark["key"])
        low, high = (key[0].low or 0, key[-1].high or 0) if key else (0, 0)
        if low == reached + 1 and (not marks or _shape(mark) == _shape(marks[0][0])):
            marks.append((mark, high - reached))
            reached = high
        if reached == dice.sides:
            return marks
    return []


def _shape(mark: re.Match[str]) -> str:
    return re.sub(_KEY, "", re.sub(f"^{ON_A} ", "on ", mark[0].lower()))


def _end_of_option(words: str, start: int) -> int:
    """The end of its sentence, or of the brackets that it stands in."""
    depth = 0
    for stop in _END.finditer(words, start):
        depth += {"(": 1, ")": -1}.get(stop[0], 0)
        if depth < 0 or (depth == 0 and stop[0] != ")") or not stop[0]:
            return stop.start()
    return len(words)
