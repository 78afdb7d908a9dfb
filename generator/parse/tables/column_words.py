"""What a sentence says of a table's columns. All patterns here are of senses (see `senses.py`), not of words."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

import re
from typing import NamedTuple

from generator.model.tables import TableKind
from generator.parse.patterns import regex
from generator.parse.tables.column_sayings import SAYINGS
from generator.parse.tables.senses import any_of, has
from generator.parse.tables.wording import throws_in


class TableShape(NamedTuple):
    """What the words are measured against."""

    width: int
    rows: int
    are_peers: bool  # Its columns are of about one length, and none is a detail of another.


_OF_COLUMNS = ("column", "columns")
_OF_ROLLING = ("roll", "reroll", "die", "dice", "random")
_OF_A_TABLE = ("row", "across", "entry", "table", "tables", "mix", "result", "part", "parts", "name", "each", "depend",
               "fitting", "times")  # fmt: skip
_OF_ITS_PLACES = ("row", "name", "from", "tables", "table")
_MOST_WORLDLY = 3  # A sentence with more words about the world must name a column or a roll, to be about the table.

_SAYINGS = {kind: any_of(*sayings.values()) for kind, sayings in SAYINGS.items()}
_NEXT_WAY = regex(r" , or | or (?=(?:roll|read|1 times|dice)\b)")
_MAY_BUT = regex(r"^(?:you )?may .* but ")
_DEPENDS = regex(
    r"\b(?:roll|dice|result|entry|column) (?:is |, )?depend\b|^depend the (?:roll|dice|result)|^which .* depend\b"
)
_ONE_OR_ANOTHER = regex(r"\bname\b.* or (?:on |under |the )*name\b")
_ONCE_OR = regex(r"\broll (?:only |dice )?1 times (?:, )?or ")
_AS_A_VARIATION = regex(  # Not "If nothing comes to mind, roll…".
    r"^(?:or|may|if(?! (?:you )?not\b)|for (?:more|another|high|x))\b|\bmay means\b|\binstead\b|, may\b(?= ,|$)"
)
_DENIED = regex(r"\b(?:not|drop(?= (?:roll|read)))\b(?:(?! (?:,|but|and) ).)*$")
_IN_TURN = regex(
    r"\bname\b.*\b(?:then|again|reroll|another|other|apart|first)\b|\broll apart\b|\b(?:a|1) name (?:,|and) (?:a|1) name|\b(?:each|all)(?: ,|$)"
)
_FOR_A_LIST = regex(r"^roll (?:for|on) (?:the |a )?name , ")  # With no die, which might be one for them all.
_FOR_SOME_CASES = regex(
    r"\b(?:for (?:a|each|x|[2-9] x)|choose$|per|^roll .* to x a|times (?:(?:on|in|at) )?(?:a|each|x)|times (?:in|at) the|keep all|choose (?:1|from|the|which))\b"
)
_SO_MANY_RESULTS = regex(r"\b(?:has|is) ([0-9]+)\b|\b([0-9]+) (?:mix|apart|result)")
_FOR_EACH_THING = regex(r"\b(?:for|per|by|from) (?:each |a |the )?(?:x|you|check)\b|\b(?:if|when)\b")
_OF_ONE_COLUMN = regex(r"\b(?:name|left|right|first|another|other|middle) column\b")
_DESCRIBES = regex(
    r"\bcolumns? (?:x )?(?:has|shows|tell|means|x|parts?|read|tables|result)\b|\bcolumn is (?:x|may|for|the|a)\b"
)
_OF_STONE = regex(r"\b(?:x|a|of|with|x in [0-9]) columns?\b(?= (?:of x|x|,)|$)|\bcolumns? of (?:x|the x is)")
_OF_ANOTHER_TABLE = regex(
    r"\b(?:x|check) column of the (?:x )+table|\b(?:shows|table shows (?:\S+ ){1,6}?)\s?in the (?:x )+column"
)
_OF_PARTS = regex(r"\b(?:each|all|either|[2-9]) (?:x )?parts?\b|\bacross\b(?! the x)|(?<! in )\b(?:the|a|each|1) row\b")
_SEVERAL_ROLLS = any_of(
    r"\bapart (?:roll|die|dice) (?:for each|per) x$",  # "A fresh throw for each garment."
    r"\b(?:roll|die|dice) (?:for each|per|each)(?: ,|$)",  # "One roll per."
    r"\broll\b.* (?:die|dice) (?:, )?(?:and|then) x them\b",  # "Roll some dice and assign them."
)
_SHARE_A_ROLL = regex(
    r"\b(?:columns|name) together\b|(?<!name , )(?<!name , the )\bname and (?:the )?name , (?:and |then )|\bname (?:keep|x with) the name"
)
_MORE_ROLLS = regex(
    r"\b(?:another|apart|more) (?:roll|die)\b(?! (?:on the|each|per|is|x)\b)|\breroll\b|\broll\b.*\bagain\b"
)


def kind_said(said: str, shape: TableShape) -> TableKind | None:
    """Of "read across, or roll for each column" the first is the usual way. What is denied gives its opposite."""
    said = _without_other_columns(said)
    is_plain = _worldly(said) <= _MOST_WORLDLY and (has(said, *_OF_A_TABLE) or "read the left" in said)
    is_of_rolls = shape.are_peers and has(said, "roll", "reroll", "dice", "row") and _worldly(said) <= 3 * _MOST_WORLDLY
    if not has(said, *_OF_COLUMNS) and (has(said, "check") or not (is_plain or is_of_rolls)):
        return None
    said = _MAY_BUT.sub("", said.replace(" , or choose ,", ""))
    if _ONCE_OR.search(said):
        return "record"
    for way in [said] if _ONE_OR_ANOTHER.search(said) else _NEXT_WAY.split(said):
        if kind := _kind_of_one_way(way, shape):
            is_a_variation = kind == "separate" and _AS_A_VARIATION.search(said[: said.index(way) + len(way)])
            return None if is_a_variation else kind
    return None


def _without_other_columns(said: str) -> str:
    """Those of another table, and those of stone or smoke."""
    said = _OF_ANOTHER_TABLE.sub("x", said)
    is_of_a_table = has(said, *_OF_ROLLING, "read", "choose", "table", "tables") and _worldly(said) <= 3 * _MOST_WORLDLY
    return said if is_of_a_table else _OF_STONE.sub("x", said)


def _worldly(said: str) -> int:
    return said.split().count("x")


def _kind_of_one_way(said: str, shape: TableShape) -> TableKind | None:
    found = {kind: match for kind, saying in _SAYINGS.items() if (match := saying.search(said))}
    denied = {kind for kind, match in found.items() if _is_denied(match)}
    stated = sorted(found.keys() - denied, key=lambda kind: found[kind].start())
    if "record" in denied and has(said, *_OF_COLUMNS, "row", "across", "name", "all"):
        return "choice" if found["record"][0].endswith("read all columns") else "separate"
    if "separate" in denied:
        return "choice" if "choice" in stated else "record"
    if "choice" in stated and "separate" not in stated and has(found["choice"][0], "column"):
        return "choice"  # Also of "Read across to the column for the season."
    if "record" in stated and ("separate" not in stated or _prevails(found["record"], found["separate"])):
        return "record"
    is_of_the_table = has(said, *_OF_ROLLING, *_OF_COLUMNS, *_OF_ITS_PLACES) or _worldly(said) <= 1
    if ("separate" in stated and is_of_the_table) or names_a_roll_for_each(said, shape):
        return "separate"
    depends = shape.are_peers and _DEPENDS.search(said)
    return (
        "choice" if "choice" in stated or (depends and not has(said, "add", "subtract", "modifier", "times")) else None
    )


def _is_denied(saying: re.Match[str]) -> bool:
    opens_a_clause = saying[0].startswith(",")
    return has(saying[0], "not") or (not opens_a_clause and bool(_DENIED.search(saying.string, 0, saying.start())))


def _prevails(record: re.Match[str], separate: re.Match[str]) -> bool:
    """ "The same roll" always does, and results that are put "together" never."""
    return has(record[0], "same") or (record.start() <= separate.start() and not has(record[0], "together"))


def names_a_roll_for_each(said: str, shape: TableShape) -> bool:
    """As in "Roll for the mood, then again for the goal"."""
    each = said.split()
    if each.count("name") < shape.width or not has(said, *_OF_ROLLING) or has(said, "or", "if"):
        return False
    counts = (each.count("roll") + each.count("reroll"), *map(each.count, ("dice", "die", "random")), throws_in(said))
    is_a_list = shape.are_peers and shape.width > 2 and _FOR_A_LIST.search(said)
    is_one_by_one = max(counts) >= shape.width or is_a_list or _IN_TURN.search(said)
    return _worldly(said) <= 2 * _MOST_WORLDLY and bool(is_one_by_one)


def counts_a_roll_for_each(said: str, shape: TableShape) -> bool:
    """As in "Roll three times" over three columns, or "36 strangers" over two columns of six."""
    if not shape.are_peers or has(said, "if", "may", "not", "high", "low", "add", "sum", "advantage", "repeat"):
        return False
    if any(int(match[1] or match[2]) == shape.rows**shape.width for match in _SO_MANY_RESULTS.finditer(said)):
        return True
    is_rolled = has(said, *_OF_ROLLING) or re.match(rf"(?:has |read )?{shape.width} times", said)
    is_for_one_result = has(said, "combine", "together") or not _FOR_SOME_CASES.search(said)
    return throws_in(said) == shape.width and bool(is_rolled) and is_for_one_result


def groups_columns(said: str, shape: TableShape) -> bool:
    """As in "Roll once for the beast and its size, then again for its mood"."""
    are_several = has(said, "roll") and has(said, "again", "apart", "reroll") and not has(said, "each", "all", "or")
    return shape.width > 2 and are_several and bool(_SHARE_A_ROLL.search(said))


def may_be_a_die_each(said: str) -> bool:
    """Whether the dice that it names are always rolled, and are not made into one total."""
    is_one_total = has(said, "high", "low", "advantage", "disadvantage", "modifier")
    is_one_total = is_one_total or (has(said, "add", "sum") and not has(said, "not"))
    is_told = has(said, "roll") or _worldly(said) <= _MOST_WORLDLY
    is_one_total = is_one_total or "for the result of" in said  # "Roll 2d4 for the number of guards."
    return is_told and not is_one_total and not has(said, "if", "may", "instead", "check", "only")


def combines_rolls(said: str) -> bool:
    """As in "Roll and join the two", but not "Combine the result with the weather"."""
    return has(said, "combine") and has(said, "roll", "dice", "times", "name") and not has(said, "may", "with", "check")


def is_unaccounted_for(said: str, shape: TableShape) -> bool:
    """For a sentence that gives no kind: whether it speaks of using the columns, or of more rolls than one."""
    if has(said, "may", "instead") and not has(said, "not"):
        return False
    said = _without_other_columns(said)
    is_used = has(said, *_OF_ROLLING, "read", "choose", "row", "table", "result", "entry", "times")
    is_plain = _worldly(said) <= _MOST_WORLDLY
    if has(said, *_OF_COLUMNS):
        is_of_one = "name column" in said or (_OF_ONE_COLUMN.search(said) and not has(said, *_OF_ROLLING, "another"))
        describes = _DESCRIBES.search(said) and not has(said, "not")
        return not (is_of_one or describes or _OF_STONE.search(said)) and (is_used or is_plain)
    if shape.are_peers and is_plain and _SEVERAL_ROLLS.search(said):
        return True
    if not (shape.are_peers and is_plain) or _FOR_EACH_THING.search(said) or has(said, "repeat", "check", "explode"):
        return False
    if said.split().count("name") >= shape.width and has(said, "left", "together", "same"):
        return True
    is_of_more_rolls = _MORE_ROLLS.search(said) and "#" not in said and not has(said, "any", "each", "is")
    return bool((is_used and _OF_PARTS.search(said)) or is_of_more_rolls)
