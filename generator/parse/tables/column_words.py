"""What a sentence says of a table's columns. All patterns here are of senses (see `senses.py`), not of words."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

import re
from typing import NamedTuple

from generator.model.tables import TableKind
from generator.parse.patterns import regex
from generator.parse.tables.senses import has
from generator.parse.tables.wording import throws_in


class Shape(NamedTuple):
    """What the words are measured against."""

    width: int
    rows: int
    are_peers: bool  # Its columns are short and alike, and none is a detail of another.


_OF_COLUMNS = ("column", "columns")
_OF_ROLLING = ("roll", "reroll", "die", "dice", "random")
_OF_A_TABLE = ("row", "across", "entry", "table", "tables", "mix", "result", "part", "parts", "name", "each", "depend")
_MOST_WORLDLY = 3  # A sentence with more words about the world must name a column or a roll, to be about the table.

_ROLL = r"(?:roll|reroll|die|dice|times|random)"
_EACH_COLUMN = r"(?:each|all|per|1 times a)(?: of)?(?: the| this)?(?: [0-9]+)?(?: x)? (?:columns?|parts?|tables)\b(?! of (?:a |the )?x)"
_SOME = r"(?:(?!,|and|but)\S+ )"  # Any word of the same clause.
_RECORD = (
    r"\b(?:whole|same|1|that) (?:x )?row\b|\b(?:each|a|1) row (?:is|tell|has|x)\b(?! (?:not|apart))",
    rf"\b(?:read|keep) {_SOME}{{0,3}}across\b(?! to)|\bacross (?:the|a) row\b",
    rf"\b(?:row|entry|columns|parts) {_SOME}{{0,4}}together\b|\btogether (?:to|by|with|in|become) (?:a |the )?row",
    rf"\b(?:1|same) (?:roll|die|dice)\b(?! (?:for|on|in|from) each| each| per| apart) {_SOME}{{0,4}}(?:all|each|whole)\b(?! x)",
    r"\b1 times (?:for|and (?:read|keep)) (?:all|whole|the whole)\b|\bsame (?:a |the |1 )?(?:roll|die|dice)\b",
    r"\bsame result (?:for|in|on) (?:all|each)",
    rf"(?:^|, |and |not )(?:read|keep) {_EACH_COLUMN}(?! (?:apart|become|with|on the apart))",
)
_SEPARATE = (
    rf"\b(?:{_ROLL}|choose|1)\b {_SOME}{{0,4}}{_EACH_COLUMN}|(?:^|, |dice ){_EACH_COLUMN}(?: ,|$)",
    rf"{_EACH_COLUMN} {_SOME}{{0,5}}(?:{_ROLL}|apart|table)\b|\b(?:for|on|in) {_EACH_COLUMN} , {_SOME}?{_ROLL}",
    rf"\b(?:columns?|parts?|name (?:and|,) (?:a |the )?name|entry|them|row|each(?! x| name)) {_SOME}{{0,5}}apart\b(?! (?:column|part|for each (?:x|name)|x))",
    rf"\bapart (?:{_ROLL}|tables?) (?:for|per|on) (?:each|all|the)(?: columns?| parts?| name|$| ,)|\b{_ROLL} (?:them |each )?apart(?: ,|$)",
    rf"\b{_ROLL} (?:(?:for|on|in|from) )?(?:each|all)(?: of (?:them|the [0-9]|this))?(?: ,|$| and)|^dice ,? ?each",
    rf"\b{_ROLL}\b.* (?:other|another) (?:column|part)\b|\b(?:left|first (?:column|part))\b.* then .*\b(?:right|another|other)\b",
    rf"\b(?:1 times|1|first)(?: {_ROLL})? (?:for|from|on) (?:the |a )?(?:name|column|first|left)\b.*\b(?:1 times|1|again|reroll|another|other|then)(?: {_ROLL})? (?:for|from|on)\b",
    r"\bmix\b|\bany name\b.* any name\b|\btimes become (?:is )?columns|\b(?:apart|[2-9]) tables\b|\bcolumn by column",
    rf"\b(?:{_ROLL}|columns) {_SOME}{{0,3}}(?:from )?left to right",
)
_CHOICE = (
    r"\b(?:choose|which|fitting|either|only 1)(?: a| the| 1| of the)?(?: x)? (?:column|part)\b|\b1 of the (?:[0-9] )?columns",
    r"\bcolumn (?:for|of|that|which|fitting|depend|with|by|keep|you)\b|\bcolumns (?:is )?(?:depend|by)\b|\bapart (?:column|part)\b",
    rf"\b(?:(?:read|{_ROLL}) {_SOME}{{0,2}}under|across to|(?:read|keep) the (?:entry|result|part) for) (?:the|which)\b",
    rf"\b(?:read|roll|dice|choose|in|on|under|arithmetic|x) {_SOME}{{0,2}}(?:the|that|1|a) (?:x )*column\b(?! (?:has|shows|tell|is|x))",
    rf"\b(?:read|{_ROLL}) {_SOME}{{0,3}}name (?:column )?(?:, name )*(?:, )?or (?:the |on |under )*name\b|\bleft (?:column|part)\b.*\bright\b",
    r"\b(?:read|roll on|keep) (?:the )?name (?:column )?(?:in|for|at|when|if|by) .*\bname (?:column )?(?:in|for|at|when|if|by|otherwise)\b",
    r"\bname (?:roll|read) (?:on )?the left\b|^(?:first ,? ?)?choose (?:a|the) x+ (?:first )?(?:, |and |then )+roll(?: a)?(?: dice)?$",
)
_SAYINGS: tuple[tuple[TableKind, re.Pattern[str]], ...] = (
    ("record", regex("|".join(_RECORD))),
    ("separate", regex("|".join(_SEPARATE))),
    ("choice", regex("|".join(_CHOICE))),
)
_NEXT_WAY = regex(r" , or | or (?=(?:roll|read|1 times|dice)\b)")
_ONCE_OR = regex(r"\broll (?:only |dice )?1 times (?:, )?or ")
_AS_A_VARIATION = regex(r"^(?:or|may|if|for (?:more|another|high|x))\b|\bmay means\b|\binstead\b|, may\b(?= ,|$)")
_DENIED = regex(r"\b(?:not|drop)\b(?:(?! (?:,|but|and) ).)*$")
_IN_TURN = regex(
    r"\bname\b.*\b(?:then|again|reroll|another|other|apart)\b|\b(?:a|1) name (?:,|and) (?:a|1) name|\b(?:each|all)(?: ,|$)"
)
_FOR_SOME_CASES = regex(r"\b(?:for (?:a|each|x)|per|keep all|to x a|choose (?:1|from|the|which))\b")
_FOR_EACH_THING = regex(r"\b(?:for|per|by|from) (?:each |a |the )?(?:x|you|check)\b|\b(?:if|when)\b")
_OF_ONE_COLUMN = regex(r"\b(?:name|left|right|first|another|other|middle) column\b")
_DESCRIBES = regex(r"\bcolumns? (?:x )?(?:has|shows|tell|means|is (?:x|may|for|the|a)|x|parts?|read|tables|result)\b")
_OF_STONE = regex(r"\b(?:x|a|of|with) columns?\b(?= (?:of x|x|,)|$)|\bcolumns? of x")
_OF_PARTS = regex(r"\b(?:each|all|either|[2-9]) (?:x )?parts?\b|\bacross\b|\b(?:the|a|each|1) row\b")
_MORE_ROLLS = regex(r"\b(?:another|apart|more) (?:roll|die)\b(?! (?:on the|each|per|is|x)\b)|\breroll\b|\bagain\b")


def kind_said(said: str, shape: Shape) -> TableKind | None:
    """Of "read across, or roll for each column" the first is the usual way. What is denied gives its opposite."""
    if not has(said, *_OF_ROLLING, "read", "choose", "apart"):
        said = _OF_STONE.sub("x", said)
    is_plain = _worldly(said) <= _MOST_WORLDLY and has(said, *_OF_A_TABLE, "times")
    if not (is_plain or has(said, *_OF_COLUMNS) or (has(said, *_OF_ROLLING, "row") and shape.are_peers)):
        return None
    said = said.replace(" , or choose ,", "")
    if _ONCE_OR.search(said):
        return "record"
    for way in _NEXT_WAY.split(said):
        if kind := _kind_of_one_way(way, shape):
            is_a_variation = kind == "separate" and _AS_A_VARIATION.search(said[: said.index(way) + len(way)])
            return None if is_a_variation else kind
    return None


def _worldly(said: str) -> int:
    return said.split().count("x")


def _kind_of_one_way(said: str, shape: Shape) -> TableKind | None:
    found = {kind: match for kind, saying in _SAYINGS if (match := saying.search(said))}
    denied = {kind for kind, match in found.items() if _DENIED.search(said, 0, match.start()) or has(match[0], "not")}
    stated = sorted(found.keys() - denied, key=lambda kind: found[kind].start())
    if "record" in denied and has(said, *_OF_COLUMNS, "row", "across", "name", "all"):
        return "choice" if found["record"][0].endswith("read all columns") else "separate"
    if "separate" in denied:
        return "choice" if "choice" in stated else "record"
    if "choice" in stated and "separate" not in stated and has(found["choice"][0], "column"):
        return "choice"  # Also of "Read across to the column for the season."
    if "record" in stated and ("separate" not in stated or _comes_first(found["record"], found["separate"])):
        return "record"
    if "separate" in stated or names_a_roll_for_each(said, shape):
        return "separate"
    depends = shape.are_peers and has(said, "depend") and (has(said, *_OF_ROLLING, "result", "entry", "which"))
    return (
        "choice" if "choice" in stated or (depends and not has(said, "add", "subtract", "modifier", "times")) else None
    )


def _comes_first(record: re.Match[str], separate: re.Match[str]) -> bool:
    return record.start() <= separate.start() and not has(record[0], "together")


def names_a_roll_for_each(said: str, shape: Shape) -> bool:
    """As in "Roll for the mood, then again for the goal"."""
    each = said.split()
    if each.count("name") < shape.width or not has(said, *_OF_ROLLING) or has(said, "or", "if", "when"):
        return False
    counts = (each.count("roll") + each.count("reroll"), *map(each.count, ("dice", "die", "random")), throws_in(said))
    return _worldly(said) <= 2 * _MOST_WORLDLY and (max(counts) >= shape.width or bool(_IN_TURN.search(said)))


def counts_a_roll_for_each(said: str, shape: Shape) -> bool:
    """As in "Roll three times" over three columns, or "36 strangers" over two columns of six."""
    if not shape.are_peers or has(said, "if", "may", "not", "high", "low", "add", "sum", "advantage", "repeat"):
        return False
    if str(shape.rows**shape.width) in said.split():
        return True
    is_rolled = has(said, *_OF_ROLLING) or said.startswith((f"{shape.width} times", f"has {shape.width} times"))
    is_for_one_result = has(said, "combine", "together") or not _FOR_SOME_CASES.search(said)
    return throws_in(said) == shape.width and is_rolled and is_for_one_result


def is_unaccounted_for(said: str, shape: Shape) -> bool:
    """For a sentence that gives no kind: whether it speaks of using the columns, or of more rolls than one."""
    if has(said, "may", "instead") and not has(said, "not"):
        return False
    is_used = has(said, *_OF_ROLLING, "read", "choose", "row", "table", "result", "entry", "times")
    is_plain = _worldly(said) <= _MOST_WORLDLY
    if has(said, *_OF_COLUMNS):
        is_of_one = "name column" in said or (_OF_ONE_COLUMN.search(said) and not has(said, *_OF_ROLLING))
        return not (is_of_one or _DESCRIBES.search(said) or _OF_STONE.search(said)) and (is_used or is_plain)
    if not (shape.are_peers and is_plain) or _FOR_EACH_THING.search(said) or has(said, "repeat", "check", "explode"):
        return False
    is_of_more_rolls = _MORE_ROLLS.search(said) and "#" not in said and not has(said, "any", "each")
    return bool((is_used and _OF_PARTS.search(said)) or is_of_more_rolls)
