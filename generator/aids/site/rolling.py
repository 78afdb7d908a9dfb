"""The compiled graph as data for the site's script, in one file for each page that has something to roll."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct, structs

from generator import limits
from generator.aids.site.addresses import Addresses
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rules import Entry, Procedure
from generator.model.tables import Range
from generator.model.text import Blank, Text
from generator.parse.tables.keys import merged
from generator.play import memory
from generator.play.compiler import Program
from generator.play.graph import Branch, Call, Routine, Show
from generator.play.layouts import ARTICLE_RULES, CellLayout, Layout

Writer = Callable[[Text], str]
_AS_IT_IS = {str, int, bool, type(None), Branch}
_LIMITS = {
    "followUps": limits.REROLL_DEPTH,
    "slots": limits.SLOTS,
    "slotDepth": limits.SLOT_DEPTH,
    "steps": limits.STEPS_IN_A_RUN,
}


class Data(Struct, frozen=True, rename="camel"):
    """Anything that the script reads. Names from the source are never keys, so none can clash with JavaScript's."""


class Die(Data, frozen=True):
    notation: str
    label: str
    totals: tuple[Range, ...]  # All that it can show.


class TableData(Data, frozen=True):
    ref: str
    name: str
    routine: str
    modifier_key: str  # Where in memory a modifier to its roll goes.


class Rolls(Data, frozen=True):
    tables: list[TableData]
    routines: list[tuple[str, Any]]
    needs: list[str]  # The data of the pages that its rows lead to.
    limits: dict[str, int]
    article_rules: tuple[str, ...] = ARTICLE_RULES


def rolls_path(addresses: Addresses, file: str) -> str:
    return addresses.data("rolls", addresses.pages[file].removesuffix(".html"))


def procedure_entries(procedure: Procedure) -> list[tuple[int, Entry | None]]:
    """The author's entries with their steps, and a way past the roll for any step that only a roll leads to."""
    open_starts = {entry.start for entry in procedure.entries if not entry.dice}
    others = [(start, None) for start in procedure.starts if start not in open_starts]
    return [*((entry.start, entry) for entry in procedure.entries), *others]


def compile_rolls(kit: Kit, addresses: Addresses, write: Writer) -> dict[str, Rolls]:
    """By path. `write` gives the HTML of a text."""
    program, files = Program(kit), dict[str, Rolls]()

    def rolls_of(file: str) -> Rolls:
        return files.setdefault(rolls_path(addresses, file), Rolls([], [], [], _LIMITS))

    names = []
    for table in (table for table in kit.tables.values() if not table.broken):
        names.append(program.run_table(table))
        rolls_of(table.file).tables.append(TableData(table.ref, table.name, names[-1], memory.modifier_key(table.ref)))
    for procedure in kit.procedures:
        ways_in = [*procedure_entries(procedure), *((start, None) for start in procedure.starts)]
        names += dict.fromkeys(program.run_procedure(procedure, start, entry) for start, entry in ways_in)
    seen = set(names)
    for name in names:  # Grows as further routines are met.
        routine, rolls = program.routine(name), rolls_of(program.files[name])
        rolls.routines.append((name, _as_data(routine, write)))
        for other in _routines_behind(routine):
            if (path := rolls_path(addresses, program.files[other])) not in rolls.needs:
                rolls.needs.append(path)
            if other not in seen:
                seen.add(other)
                names.append(other)
    return files


@cache
def die_data(dice: Dice) -> Die:
    totals = dice.totals
    runs = ((dice.low, dice.high),) if isinstance(totals, range) else merged((total, total) for total in totals)
    return Die(str(dice), dice.label, runs)


def _routines_behind(routine: Routine) -> Iterator[str]:
    for node in routine.nodes:
        if isinstance(node, Call):
            yield node.routine
        elif isinstance(node, Show):
            yield from (offer.routine for offer in node.layout.offers)


def _as_data(value: Any, write: Writer) -> Any:
    """A field that has its default is left out."""
    kind: type = type(value)
    if kind is tuple:
        return [each if type(each) in _AS_IT_IS else _as_data(each, write) for each in value]
    if kind is Text:
        return write(value)
    if kind is Dice:
        return die_data(value)
    tag, keys, defaults = _describe(kind)
    data = {}
    for key, held, default in zip(keys, structs.astuple(value), defaults, strict=True):
        if held != default and not (key == "text" and kind is CellLayout and _has_no_markup(value)):
            data[key] = held if type(held) in _AS_IT_IS else _as_data(held, write)
    if kind is Layout and value.closing:
        data["closing"] = _as_data(value.closing, write)
    if kind is Layout and value.outgrows_a_slot:
        data["outgrowsASlot"] = True
    if tag:
        data["node"] = tag
    return data


def _has_no_markup(cell: CellLayout) -> bool:
    """Then its pieces say all that its text does."""
    return cell.pieces == tuple([node.index if isinstance(node, Blank) else node for node in cell.text.nodes])


@cache
def _describe(kind: type[Struct]) -> tuple[object, list[str], list[Any]]:
    """Its tag, the names that the script has for its fields, and their defaults."""
    fields = structs.fields(kind)
    return kind.__struct_config__.tag, [_camel(each.name) for each in fields], [each.default for each in fields]


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
