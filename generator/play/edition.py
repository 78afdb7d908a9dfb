"""A deck's edition: a short hash of all that its cards are made from.

It is printed on every card, so what goes into it is a stored format. The same seed and edition must always mean the
same cards, and a deck whose cards stay the same should keep its edition.
"""

import hashlib
import re

import msgspec
from msgspec import structs

from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.rolls import Cell, CellDice, Draw, Filler, Pick
from generator.model.rules import Procedure
from generator.model.tables import RollTable, Row
from generator.model.text import OBJECT, Link, Phrase, Slot
from generator.play.sources import tables_behind

_SIMPLE_DICE = re.compile(r"\d*[dD]\d+(?:[-+x×]\d+)?")
_A_DIE = re.compile(r"(?<![^\W\d])[dwкд](?:[0-9%]|f(?![a-z]))", re.I)
_BEFORE_A_SIZE = re.compile(r"\((?:[^()]*(?:, |/))?$")  # `(d8)` and `(heavy, d8)`, which the first release left.
_NEAR_DICE = re.compile(
    rf"{OBJECT}(?: ?[-+−–×x*!<>] ?\d|[ ,]\d|(?:[kKx]|[kM]?[cC]r)\b|,? \(?(?:drop|keep))|\d(?:[dDwW]|-D)\d|#\w*[dD]\d"
)
_DICE_THAT_TAKE_MORE = re.compile(  # `[1d4]`, `7 (2d6)`, `a d6 hours`, `2d6 (7)`, `2d6 2d6`, `(roll 2d6)`.
    r"(?:[\[{]|\d \()\d*[dD]\d|\b[aA] [dD]\d|[dD]\d\S* \([\d,]+\)|(?<!\d)(\d{0,9}[dD]\d\S{0,30}) \1"
    r"|(?i:(?:^|\(|[.:;] )roll (?:an? )?\d*d\d\S{0,30}(?:\)| (?!for )))"
)
_ONLY_AGAIN = re.compile(r"(?:roll again|re-?roll)\.?", re.I)


def edition(kit: Kit, procedure: Procedure, column: str = "") -> str:
    """It ignores where things are written, their markup, and the kit's language."""
    facts: list[object] = [[entry.start for entry in procedure.entries]]
    tables = tables_behind(kit, procedure.steps)
    facts += [_as_written(kit, table) for table in tables]
    facts += [(mark.text.plain, list(map(_spelling, mark.effects))) for mark in kit.marks.values()]
    facts += [reading for table in tables if (reading := _as_read(kit, table, table.ref in procedure.steps))]
    facts += [_draw(kit, table.several) for table in tables if table.several and table.ref in procedure.steps]
    facts += [column] if column else []
    facts += _changed_beneath(kit, tables)
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:4]


def _changed_beneath(kit: Kit, tables: list[RollTable]) -> list[str]:
    """The columns that an effect changes in a follow-up, which the first release left as they were rolled."""
    effects = [effect for table in tables for effect in table.all_effects]
    effects += [effect for mark in kit.marks.values() for effect in mark.effects]
    changed = {effect.column for effect in effects if isinstance(effect, fx.Shift | fx.SetValue)}
    beneath = {draw.table for table in tables for row in table.rows for draw in row.recipe.follow_ups}
    return sorted(changed & {column.id for ref in beneath for column in kit.tables[ref].columns})


def _as_written(kit: Kit, table: RollTable) -> object:
    rows = [
        (row.ranges, [cell.plain for cell in row.cells], list(map(_spelling, table.effects_of(row))))
        for row in table.rows
    ]
    regions = [
        (id, odds.favoured, [(row, str(share)) for row, share in odds.exact.items()], odds.held, str(odds.keep))
        for id, region in kit.regions.items()
        if (odds := region.odds.get(table.ref))
    ]
    columns = [(column.heading.plain, column.rolled) for column in table.columns]
    return _name(table), str(table.dice), columns, rows, regions


def _name(table: RollTable) -> str:
    return table.english_name or table.name


def _spelling(effect: fx.Effect) -> str:
    """Its English sentence. If that is ever reworded, the first wording must be kept here."""
    if isinstance(effect, fx.SetValue):
        return "{column} is {value}.".format(**dict(effect.sentence.find(Phrase)[0].arguments))
    return effect.sentence.plain


def _as_read(kit: Kit, table: RollTable, is_step: bool) -> object:
    """How the table is rolled, wherever its words alone leave that open. Empty for a table that has one reading."""
    rows = [
        (
            row.number,
            [_filler(kit, filler) for filler in row.recipe.fillers],
            [_cell(kit, cell) for cell in row.recipe.cells],
        )
        for row in table.rows
        if not _has_one_reading(kit, table, row, is_step)
    ]
    return (table.kind, table.chosen, rows) if rows or table.kind != "record" or table.chosen else None


def _has_one_reading(kit: Kit, table: RollTable, row: Row, is_step: bool) -> bool:
    """Whether every release has dealt it alike, so that its words are enough for the edition.

    Such a row holds only words, simple dice, links that are rolled once, and effects that act once. Any new reading of
    a cell must make this false.
    """
    recipe, kinds = row.recipe, {type(effect) for effect in row.effects}
    if (kinds - {fx.Again} and not is_step) or (fx.Again in kinds and kinds - {fx.Again, fx.AddMark}):
        return False
    linked = [draw.table for draw in recipe.draws]
    leads = [recipe.fillers[cell.lead].source for cell in recipe.cells if cell.lead is not None]
    return (
        len({*linked, table.ref}) == len(linked) + 1
        and len(recipe.slots) <= 1
        and len(recipe.follow_ups) <= sum(len(cell.find(Link)) + len(cell.find(Slot)) for cell in row.cells)
        and all(draw == Draw(draw.table) for draw in recipe.draws)
        and all(slot in leads and _is_a_ladder(kit.tables[slot.table]) for slot in recipe.slots)
        and all(map(_is_simple, recipe.fillers))
        and not any(_DICE_THAT_TAKE_MORE.search(cell.plain) for cell in row.cells)
        and _count_sizes(*(cell.plain for cell in row.cells)) == _count_sizes(*(c.text.plain for c in recipe.cells))
        and not any(cell.offers or cell.excerpts or _is_open_to_reading(cell.text.flat) for cell in recipe.cells)
        and all(cell.result is None or _ONLY_AGAIN.fullmatch(cell.text.plain) for cell in recipe.cells)
    )


def _is_open_to_reading(words: str) -> bool:
    """`words` are what is left of a cell around its blanks."""
    return len(_A_DIE.findall(words)) > _count_sizes(words) or bool(_NEAR_DICE.search(words))


def _count_sizes(*cells: str) -> int:
    dice = (die for words in cells for die in re.finditer("[dD][0-9]", words))
    return sum(bool(_BEFORE_A_SIZE.search(die.string, 0, die.start())) for die in dice)


def _is_a_ladder(table: RollTable) -> bool:
    return len(table.columns) == 1 and not any(row.recipe.draws or row.effects for row in table.rows)


def _is_simple(filler: Filler) -> bool:
    source = filler.source
    if isinstance(source, Pick) and (not source.label or _SIMPLE_DICE.fullmatch(source.label)):
        return False  # Options in braces, or that follow dice in a cell.
    if isinstance(source, CellDice) and source.dice.is_bounded:
        return False
    return not filler.article and (not isinstance(source, CellDice) or bool(_SIMPLE_DICE.fullmatch(source.label)))


def _filler(kit: Kit, filler: Filler) -> object:
    source = filler.source
    if isinstance(source, Draw):
        return filler.article, _draw(kit, structs.replace(source, distinct=True) if filler.differs else source)
    return filler.article, str(source.dice) if isinstance(source, CellDice) else source.options


def _cell(kit: Kit, cell: Cell) -> object:
    return [_draw(kit, draw) for draw in cell.follow_ups], [excerpt.text.plain for excerpt in cell.excerpts]


def _draw(kit: Kit, draw: Draw) -> object:
    name = _name(kit.tables[draw.table])
    return name, draw.column, str(draw.times), str(draw.dice), draw.modifier, draw.distinct, draw.ignoring
