"""How a table's columns are rolled: as one row, each on its own, or one that the referee chooses."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.tables import Reason, TableKind
from generator.model.text import Text, slug
from generator.parse import vocabulary as words
from generator.parse.patterns import regex
from generator.parse.tables.column_headings import are_traits, look_like_cases, names_a_whole_result, says_what_it_holds
from generator.parse.tables.column_words import (
    TableShape,
    combines_rolls,
    counts_a_roll_for_each,
    groups_columns,
    is_unaccounted_for,
    kind_said,
    may_be_a_die_each,
    names_a_roll_for_each,
)
from generator.parse.tables.context import Context, Sentence, dice_in
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.headings import dice_named
from generator.parse.tables.keys import parse_key
from generator.parse.tables.notation import in_notation, mentions
from generator.parse.tables.senses import has, senses
from generator.parse.tables.verdict import quoted

_SHORT_CELL = 30  # Characters in a part of a name or a prompt.
_ALIKE = 2  # A column more than this many times as long as another describes it.
_A_NAME = 16  # Characters in the average cell of a column that names its rows.
_A_UNIT = 3  # Letters.
_FEWEST_INITIALS = 7  # Fewer may be in order by chance.
_WORD = regex(r"[^\W\d]{4}")
_OPTIONS = regex(r"\(?1(?:[-–][0-9]+)?[):=] .*[ (][2-9](?:[-–][0-9]+)?[):=] ")
_GOES_BY_A_CASE = regex(r"\bdepend\b|\b(?:keep|read|by|on) (?:the )?(?:which|fitting) x")  # Of senses.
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


def _unread(sentence: Sentence, fault: str) -> Columns:
    return Columns(None, Reason("unread-words", f"{quoted(sentence.written)} {fault}"))


def kind_of(draft: Draft, context: Context, dice: Dice) -> Columns:
    """The first rule that speaks decides."""
    found = (columns for rule in _RULES if (columns := rule(draft, context, dice)))
    return next(found, decided("record", "one-row", "nothing says that its columns are rolled apart"))


def joiner_of(draft: Draft) -> str:
    """What stands between the results of separate columns, where they fill one slot."""
    if len(draft.headings) == 2 and all(map(_is_in_fragments, draft.rows)):
        return ""
    return ", " if are_traits([heading.plain for heading in draft.headings], of_a_generator=True) else " "


def one_follows_another(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """Options such as `(1-3) rain, (4-6) fog` belong to their own row, whatever is said of two dice."""
    if 2 * sum(bool(_OPTIONS.match(row.cells[-1].plain)) for row in draft.rows) >= len(draft.rows):
        is_first_too = any(_OPTIONS.match(row.cells[0].plain) for row in draft.rows)
        return None if is_first_too else decided("record", "inner-roll", "its last column has options for a second die")
    if draft.headings[0].plain.startswith(("If ", "When ")) and draft.headings[1].plain.startswith("Then "):
        return decided("record", "one-row", "its second column says what follows from the first")
    return None


def columns_in_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    beside = [Sentence.of(draft.key_heading.plain), *context.sentences]
    for sentence in beside:
        if words.ROLLS_A_COLUMN.search(sentence.words) and _kind_said(sentence, draft) != "separate":
            return _unread(sentence, "rolls for a column, which cannot be done")
        if groups_columns(_senses(sentence, draft), _shape(draft)):
            return _unread(sentence, "gives some columns a roll to share, which cannot be done")
    for sentence in beside:
        if (kind := _kind_said(sentence, draft)) and not _is_of_other_dice(sentence, dice):
            return decided(kind, "columns-in-words", f"the text says {quoted(sentence.written)}")
    commands = [line.written for line in context.sentences if not line.is_title and words.COMMAND.search(line.words)]
    steps = Sentence.of(" ".join(commands))  # "Roll for the mood. Then roll for the goal."
    if len(commands) >= len(draft.headings) and names_a_roll_for_each(_senses(steps, draft), _shape(draft)):
        return decided("separate", "columns-in-words", f"the text says {quoted(steps.written)}")
    return None


def one_leads_to_another(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """A cell that says to roll in another column would not, if that column were read with it."""
    headings = [heading.plain.lower() for heading in draft.headings]
    for row in draft.rows:
        for heading, cell in zip(headings, row.cells, strict=False):
            said = words.ROLL_IN_A_COLUMN.search(cell.plain) if "column" in cell.plain.lower() else None
            if said and said["name"].lower() in set(headings) - {heading}:
                return decided("choice", "leads-across", f"a cell says {quoted(said[0])}")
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
    header = Sentence.of(draft.key_heading.plain)
    for sentence in (header, *context.sentences):
        said = _senses(sentence, draft)
        if sentence is header:
            named = list(dice_named(header.words))
        elif sentence.is_title or may_be_a_die_each(said):
            named = [mention.dice for mention in mentions(in_notation(sentence.written, dice.sides))]
        else:
            named = []
        count = sum(term.count * term.times for each in named for term in each.terms if term.sides == dice.sides)
        is_counted = counts_a_roll_for_each(said, _shape(draft)) and not _alternatives(draft)
        is_counted = is_counted and (len(set(_are_figures(draft))) == 1 or combines_rolls(said))
        if is_counted and _may_be_several_rows(sentence, draft, context):
            return _unread(sentence, f"may mean a roll for each column, or {width} whole rows")
        if (count == width and len(set(named)) == 1) or is_counted:
            evidence = f"{quoted(sentence.written)} gives one die for each of its {width} columns"
            return decided("separate", "a-die-each", evidence)
    return None


def _may_be_several_rows(sentence: Sentence, draft: Draft, context: Context) -> bool:
    """As with "Roll twice" over `Rumour | Source`, where nothing joins the rolls into one result."""
    said = _senses(sentence, draft)
    is_one_result = has(said, "combine", "together", "mix") or said.split().count("name") > 1
    return has(said, "times") and not is_one_result and names_a_whole_result(draft.headings[0].plain, context.titles)


def columns_in_earlier_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    for sentence in context.handed_down:
        said = _senses(sentence, draft)
        kind = kind_said(said, _shape(draft)) if has(said, "column", "columns", "row", "across") else None
        if kind and not (kind == "separate" and _has_details(draft)):
            return decided(kind, "columns-in-words", f"the text further up says {quoted(sentence.written)}")
    return None


def alternatives(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    family = _alternatives(draft)
    if not family and _is_all_short(draft) and (by := words.BY_SOMETHING.search(context.titles.strip())):
        family = by[0].lower()
    return decided("choice", "alternatives", f"its columns are {family}") if family else None


def parts(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    headings = [heading.plain for heading in draft.headings]
    if any(map(words.ROLLED_HEADING.search, headings[1:])) and not any(_are_figures(draft)):
        return decided("separate", "parts", "its headings ask for more rolls")
    if headings[1].startswith(("…", "...")) or sum(heading.endswith(("…", "...")) for heading in headings) > 1:
        return decided("separate", "parts", "its columns are written to be joined")
    are_parts = [bool(words.PARTS.search(heading)) for heading in headings]
    is_a_generator = bool(words.A_GENERATOR.search(context.titles))
    has_traits = are_traits(headings, of_a_generator=is_a_generator) and not _is_rolled_once(draft, context)
    if is_a_generator and (sum(are_parts) > 1 or (has_traits and _shape(draft).are_peers)):
        return decided("separate", "parts", f"its columns are the parts of {quoted(context.titles.strip())}")
    if all(headings) and len(set(headings)) == 1 and draft.longest_cell <= _SHORT_CELL:
        return decided("separate", "parts", f"every column is headed {quoted(headings[0])}")
    if not _is_all_short(draft):
        return None
    belong = [is_part or words.GOES_WITH_PARTS.search(name) for is_part, name in zip(are_parts, headings, strict=True)]
    has_an_action = any(are_parts) and any(heading.lower().split()[-1:] == ["action"] for heading in headings)
    if (any(are_parts) and all(belong)) or sum(are_parts) > 1 or has_an_action:
        return decided("separate", "parts", "its columns are the parts of a name or a prompt")
    if has_traits:
        return decided("separate", "parts", "its columns are traits, and none says whose they are")
    if all(map(_is_in_fragments, draft.rows)) and _is_all_words(draft):
        return decided("separate", "parts", "its columns are written to be joined")
    has_whole_names = any(map(words.NAME.search, headings)) or _alternatives(draft)
    if words.NAMES_THINGS.search(context.titles) and not has_whole_names:
        return decided("separate", "parts", f"its columns are the parts of {quoted(context.titles.strip())}")
    for sentence in context.sentences:
        if combines_rolls(_senses(sentence, draft)):
            return decided("separate", "parts", f"the text says {quoted(sentence.written)}")
    return None


def sorted_apart(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """Rows that belong together can be sorted by only one of their columns."""
    columns = zip(*(row.cells for row in draft.rows), strict=False)
    initials = [[cell.plain[:1].lower() for cell in column] for column in columns]
    are_sorted = [column for column in initials if all(map(str.isalpha, column)) and column == sorted(column)]
    distinct = {tuple(column) for column in are_sorted if len(set(column)) >= _FEWEST_INITIALS}
    if len(distinct) > 1 and len(are_sorted) == len(initials):
        return decided("separate", "sorted-apart", "each column is in alphabetical order by itself")
    return None


def unread_words(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """Words about using its columns, or about more rolls than one, are never passed over."""
    for sentence in (line for line in context.sentences if not line.is_title):
        if is_unaccounted_for(_senses(sentence, draft), _shape(draft)):
            return _unread(sentence, "seems to say how its columns are rolled, in a way that cannot be read")
    return None


def equals(draft: Draft, context: Context, dice: Dice) -> Columns | None:
    """If these are a record after all, little is lost: with no column chosen, the whole row shows, labelled."""
    headings, lengths = [heading.plain for heading in draft.headings], draft.column_lengths
    says_what = [says_what_it_holds(heading, context.titles) for heading in headings]
    if says_what[0] or 2 * sum(says_what) >= len(headings) or _has_details(draft) or any(_are_figures(draft)):
        return None
    if not "".join(headings).isascii():  # Only English nouns are known.
        return None
    starts_with_names = lengths[0] <= _A_NAME * len(draft.rows)
    if len(headings) == 2 and starts_with_names:  # Far more often a thing, and something about it.
        is_a_case = any(family.search(headings[0]) for family in words.ALTERNATIVES.values())
        is_a_case = is_a_case or look_like_cases(headings) or bool(words.ALTERNATIVES["terrains"].search(headings[1]))
        if not (is_a_case or any(_GOES_BY_A_CASE.search(_senses(line, draft)) for line in context.sentences)):
            return None
    if starts_with_names and max(lengths) > _ALIKE * lengths[0] and not _is_all_short(draft):
        return None
    return decided("choice", "equals", "its columns are alike, and their headings do not say what they hold")


_RULES: tuple[Callable[[Draft, Context, Dice], Columns | None], ...] = (
    one_follows_another,
    columns_in_words,
    rollers,
    a_die_each,
    parts,
    one_leads_to_another,
    alternatives,
    columns_in_earlier_words,
    sorted_apart,
    unread_words,
    equals,
)


def _senses(sentence: Sentence, draft: Draft) -> str:
    return senses(sentence.words, tuple(heading.plain for heading in draft.headings))


def _kind_said(sentence: Sentence, draft: Draft) -> TableKind | None:
    return kind_said(_senses(sentence, draft), _shape(draft))


def _is_of_other_dice(sentence: Sentence, dice: Dice) -> bool:
    """As with "Roll 1d4 for each, and take that many" above a d12."""
    named = dice_in(sentence.words)
    return bool(named) and all(each.sides != dice.sides for each in named) and not words.COLUMN.search(sentence.words)


def _is_in_fragments(row: DraftRow) -> bool:
    """As with `Ash-` and `-ford`. A dash alone only marks an empty cell."""
    first, second = (cell.plain for cell in row.cells[:2])
    return (first.endswith("-") and first[:1].isalpha()) or (second.startswith("-") and second[1:2].isalpha())


def _is_rolled_once(draft: Draft, context: Context) -> bool:
    return any("roll 1 times" in _senses(sentence, draft) for sentence in context.sentences)


def _shape(draft: Draft) -> TableShape:
    lengths = draft.column_lengths
    are_alike = max(lengths) <= _ALIKE * min(lengths) and not _has_details(draft)
    return TableShape(len(draft.headings), len(draft.rows), are_peers=are_alike or _is_all_short(draft))


def _alternatives(draft: Draft) -> str:
    """What its columns are, if they are of one family. Beyond the first two, one heading in three may be unknown."""
    headings = [heading.plain for heading in draft.headings]
    for family, names in words.ALTERNATIVES.items():
        if not names.search(headings[0]):
            continue
        known = [said[0].lower() for heading in headings if (said := names.search(heading))]
        if len(set(known)) >= 2 and 3 * len(known) >= 2 * len(headings):
            return family
    if all(map(words.A_SETTING.match, headings)):
        return "places or times"
    last_words = {heading.lower().partition(" ")[2] for heading in headings}
    if len(last_words) == 1 < len(set(headings)) and all(last_words) and not words.AN_ASPECT.search(headings[0]):
        return f"kinds of {last_words.pop()}"
    stems = {re.sub(r"[0-9]+(?: ?[-–] ?[0-9]+|\+)?|\b[A-Z]$", "#", heading) for heading in headings}
    is_numbered = len(stems) == 1 and len(set(headings)) > 1 and not words.PARTS.search(headings[0])
    if is_numbered:
        return "numbered alike"
    return "lists that share their entries" if _share_entries(draft) and not _has_details(draft) else ""


def _are_figures(draft: Draft) -> list[bool]:
    """For each column, whether most of its cells are figures, as `12`, `1d6` and `5 gp` do."""
    columns = zip(*(row.cells for row in draft.rows), strict=False)
    filled = ([cell for cell in column if not cell.says_nothing] for column in columns)
    return [2 * sum(map(_is_a_figure, column)) > len(column) for column in filled]


def _is_a_figure(cell: Text) -> bool:
    """With at most a short unit: `1d6 guards` is a result."""
    return any(map(str.isdigit, cell.plain)) and sum(map(str.isalpha, cell.plain)) <= _A_UNIT


def _share_entries(draft: Draft) -> bool:
    """A record's columns hold things of different sorts. Alternatives repeat one another's."""
    cells = zip(*(row.cells for row in draft.rows), strict=False)
    columns = [{cell.plain for cell in column if _WORD.match(cell.plain)} for column in cells]
    return all(len(one & other) >= 2 and len(one) > 2 for one, other in pairwise(columns)) and len(columns) > 1


def _is_all_short(draft: Draft) -> bool:
    return draft.longest_cell <= _SHORT_CELL and not _has_details(draft)


def _is_all_words(draft: Draft) -> bool:
    return not any(parse_key(cell.plain) for row in draft.rows for cell in row.cells)


def _has_details(draft: Draft) -> bool:
    headings = [heading.plain.lower() for heading in draft.headings]
    return any(map(words.DETAIL_HEADING.search, headings)) or any("description" in each for each in headings[1:])
