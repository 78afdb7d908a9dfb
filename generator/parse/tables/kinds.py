"""How a table's columns are rolled: as one row, each on its own, or one that the referee chooses."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.tables import Reason, TableKind
from generator.model.text import slug
from generator.parse.patterns import regex
from generator.parse.tables import vocabulary as words
from generator.parse.tables.context import Context
from generator.parse.tables.draft import Draft
from generator.parse.tables.headings import dice_named
from generator.parse.tables.keys import parse_key
from generator.parse.tables.verdict import quoted
from generator.parse.tables.wording import mentions, times_said

_SHORT_CELL = 30  # Characters in a part of a name or a prompt.
_LETTERS = regex(r"[^\W\d]{2}")  # A bare die has none.
_WORD = regex(r"[^\W\d]{4}")
_MEANING: dict[TableKind, str] = {
    "record": "one roll gives the whole row",
    "separate": "each column takes a roll of its own",
    "choice": "one column applies at a time",
}


class Columns(NamedTuple):
    kind: TableKind | None  # None where the words cannot be read.
    reason: Reason


def decided(kind: TableKind, rule: str, evidence: str) -> Columns:
    return Columns(kind, Reason(rule, f"{evidence}, so {_MEANING[kind]}"))


def kind_of(draft: Draft, context: Context, dice: Dice) -> Columns:
    """The first rule that speaks decides."""
    found = (columns for rule in _RULES if (columns := rule(draft, context, dice)))
    return next(found, decided("record", "one-row", "nothing says that its columns are rolled apart"))


def columns_in_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    beside = [draft.key_heading.plain, *(sentence.words for sentence in context.sentences)]
    for sentence in beside:
        if words.ROLLS_A_COLUMN.search(sentence) and not words.EACH_COLUMN.search(sentence):
            return Columns(None, Reason("unread-words", f"{quoted(sentence)} rolls for a column, which cannot be done"))
    said = [(kind, sentence) for sentence in beside for kind in _kinds_said(sentence, draft)]
    usual = [(kind, sentence) for kind, sentence in said if not _is_an_option(sentence, kind)]
    for kind, sentence in usual[:1]:
        return decided(kind, "columns-in-words", f"the text says {quoted(sentence)}")
    return None


def rollers(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    called = {slug(slot.column) for slot in context.passage.rollers}
    if all(slug(heading.plain) in called - {""} for heading in draft.headings) and not _alternatives(draft):
        return decided("separate", "a-roller-each", "each column has a Dice Roller button of its own")
    return None


def a_die_each(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """`2d20` or "roll twice" over two columns of twenty rows."""
    width = len(draft.headings)
    if dice != Dice.single(dice.sides):
        return None
    if all(dice_named(heading.plain) == (dice,) for heading in draft.headings) and _is_all_words(draft):
        return decided("separate", "a-die-each", f"the header of every column names {dice.label}")
    beside = [
        line.words
        for line in context.sentences
        if line.is_title or words.A_DICE_WORD.search(line.words) or words.ROLL_VERB.search(line.words)
    ]
    for sentence in (draft.key_heading.plain, *beside):
        named = [said.dice for said in mentions(sentence)] or list(dice_named(sentence))
        count = sum(term.count * term.times for said in named for term in said.terms if term.sides == dice.sides)
        is_exception = words.ONLY_IF.search(sentence) or words.OPTIONAL.search(sentence)
        is_one_total = (
            words.KEEPS.search(sentence) or words.ADVANTAGE.search(sentence) or words.MODIFIES.search(sentence)
        )
        if is_exception or (is_one_total and sentence != draft.key_heading.plain):
            continue
        is_for_parts = words.COMBINES.search(sentence) or not words.FOR_SOME_CASES.search(sentence)
        is_repeated = times_said(sentence) == width and is_for_parts and _is_all_short(draft)
        if (count == width and len(set(named)) == 1) or is_repeated:
            return decided(
                "separate", "a-die-each", f"{quoted(sentence)} gives one die for each of its {width} columns"
            )
    return None


def columns_in_earlier_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    for sentence in (line.words for line in context.handed_down if words.COLUMN.search(line.words)):
        for kind in _kinds_said(sentence, draft):
            if not _is_an_option(sentence, kind) and not (kind == "separate" and _has_details(draft)):
                return decided(kind, "columns-in-words", f"the text further up says {quoted(sentence)}")
    return None


def alternatives(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    family = _alternatives(draft)
    return decided("choice", "alternatives", f"its columns are {family}") if family else None


def parts(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    headings = [heading.plain for heading in draft.headings]
    if not _is_all_short(draft):
        return None
    if all(headings) and len(set(headings)) == 1:
        return decided("separate", "parts", f"every column is headed {quoted(headings[0])}")
    are_parts = [bool(words.PARTS.search(heading)) for heading in headings]
    belong = [is_part or words.GOES_WITH_PARTS.search(name) for is_part, name in zip(are_parts, headings, strict=True)]
    if (any(are_parts) and all(belong)) or are_parts.count(True) >= 2:
        return decided("separate", "parts", "its columns are the parts of a name or a prompt")
    if len(headings) > 2 and all(map(words.TRAITS.fullmatch, headings)):
        return decided("separate", "parts", "its columns are traits, and none says whose they are")
    for sentence in (line.words for line in context.sentences if words.ROLL_VERB.search(line.words)):
        if words.COMBINES.search(sentence) and not words.OPTIONAL.search(sentence):
            return decided("separate", "parts", f"the text says {quoted(sentence)}")
    return None


def unread_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """Words about using its columns, or about more rolls than one, are never passed over."""
    for sentence in (line.words for line in context.sentences):
        if words.OPTIONAL.search(sentence) or not words.OF_A_TABLE.search(sentence):
            continue
        names_them = words.SEVERAL_COLUMNS.search(sentence) or (words.A_PART.search(sentence) and _is_all_short(draft))
        is_of_columns = names_them and not words.DESCRIBES_A_COLUMN.search(sentence)
        is_of_more_rolls = words.ROLLS_AFRESH.search(sentence) and not words.HAS_A_CONDITION.search(sentence)
        if (is_of_columns or (is_of_more_rolls and _is_all_short(draft))) and not any(_kinds_said(sentence, draft)):
            because = f"{quoted(sentence)} seems to say how its columns are rolled, in a way that cannot be read"
            return Columns(None, Reason("unread-words", because))
    return None


_RULES: tuple[Callable[[Draft, Context, Dice], Columns | None], ...] = (
    columns_in_words,
    rollers,
    a_die_each,
    parts,
    alternatives,
    columns_in_earlier_words,
    unread_words,
)
_SAYINGS: tuple[tuple[TableKind, re.Pattern[str]], ...] = (
    ("record", words.WHOLE_ROW),
    ("separate", words.EACH_COLUMN),
    ("separate", words.EACH_PART),
    ("separate", words.EACH_IN_TURN),
    ("choice", words.ONE_COLUMN),
)
_SENSES: tuple[tuple[TableKind, re.Pattern[str]], ...] = (
    ("separate", words.APART),
    ("record", words.TOGETHER),
    ("choice", words.SELECTS),
)


def _kinds_said(sentence: str, draft: Draft) -> Iterator[TableKind]:
    """In the order of the sentence, so that of "read across, or roll for each column" the first is taken."""
    if not _LETTERS.search(sentence):
        return
    sentence = words.CALLED_A_COLUMN.sub("column", sentence) if words.ROLL_VERB.search(sentence) else sentence
    is_about_rolling = words.ROLL_VERB.search(sentence) or any(mentions(sentence)) or len(sentence) < 2 * _SHORT_CELL
    found: list[tuple[int, TableKind]] = [
        (match.start(), kind) for kind, saying in _SAYINGS if (match := saying.search(sentence))
    ]
    if not found and (words.COLUMN.search(sentence) or (is_about_rolling and words.A_PART.search(sentence))):
        found = [(match.start(), kind) for kind, sense in _SENSES if (match := sense.search(sentence))][:1]
    if by_name := _kind_by_names(sentence, draft):
        found.append((len(sentence), by_name))
    names_one = any(f"{heading.plain} column".lower() in sentence.lower() for heading in draft.headings if heading)
    depends = words.DEPENDS.search(sentence) and not _has_details(draft)
    if not found and ((words.USES_A_COLUMN.search(sentence) and not names_one) or depends):
        found.append((len(sentence), "choice"))
    denied: list[TableKind] = []
    for start, kind in sorted(found):
        if words.DENIED.search(sentence[:start]):
            denied.append(kind)
        elif kind == "record" and any(other == "choice" for _, other in found):
            continue  # "Read across to the column for the season."
        elif is_about_rolling or words.COLUMN.search(sentence):
            yield kind
    if "separate" in denied and "record" not in denied:
        yield "record"
    elif "record" in denied:
        yield "separate"


def _kind_by_names(sentence: str, draft: Draft) -> TableKind | None:
    """As in "Roll for the mood, then again for the goal", and "Roll under Varn or Ost"."""
    names = [re.escape(heading.plain.removesuffix("s")) for heading in draft.headings]
    found = [match for name in names if name and (match := re.search(rf"\b{name}", sentence, re.I))]
    if len(found) < len(names):
        return None
    signs = (words.ROLL_VERB.finditer(sentence), words.RANDOM.finditer(sentence), mentions(sentence))
    rolls = max(len(list(each)) for each in signs)
    if rolls >= len(names) or (rolls and words.AGAIN_OR_EACH.search(sentence)):
        return "separate"
    if not rolls and not words.LOOKS_UP.search(sentence):
        return None
    starts = sorted(match.start() for match in found)
    is_choice = words.EITHER.search(sentence[starts[0] : starts[-1]]) or words.EACH_IN_ITS_CASE.search(sentence)
    return "choice" if is_choice else None


def _is_an_option(sentence: str, kind: TableKind) -> bool:
    """ "For more variety you can roll each column" leaves the row as the usual reading."""
    return kind == "separate" and bool(words.AS_A_VARIATION.search(sentence)) and not words.WHOLE_ROW.search(sentence)


def _alternatives(draft: Draft) -> str:
    """What its columns are, if they are of one family. Beyond the first two, one heading in three may be unknown."""
    headings = [heading.plain for heading in draft.headings]
    for family, names in words.ALTERNATIVES.items():
        known = [said[0].lower() for heading in headings if (said := names.search(heading))]
        if len(set(known)) >= 2 and names.search(headings[0]) and 3 * len(known) >= 2 * len(headings):
            return family
    stems = {re.sub(r"[0-9]+(?: ?[-–] ?[0-9]+|\+)?|\b[A-Z]$", "#", heading) for heading in headings}
    is_numbered = len(stems) == 1 and len(set(headings)) > 1 and not words.PARTS.search(headings[0])
    if is_numbered:
        return "numbered alike"
    return "lists that share their entries" if _share_entries(draft) and not _has_details(draft) else ""


def _share_entries(draft: Draft) -> bool:
    """A record's columns hold things of different sorts. Alternatives repeat one another's."""
    cells = zip(*(row.cells for row in draft.rows), strict=False)
    columns = [{cell.plain for cell in column if _WORD.match(cell.plain)} for column in cells]
    return all(len(one & other) >= 2 and len(one) > 2 for one, other in pairwise(columns)) and len(columns) > 1


def _is_all_short(draft: Draft) -> bool:
    return all(len(cell.plain) <= _SHORT_CELL for row in draft.rows for cell in row.cells) and not _has_details(draft)


def _is_all_words(draft: Draft) -> bool:
    return not any(parse_key(cell.plain) for row in draft.rows for cell in row.cells)


def _has_details(draft: Draft) -> bool:
    return any(words.DETAIL_HEADING.search(heading.plain) for heading in draft.headings)
