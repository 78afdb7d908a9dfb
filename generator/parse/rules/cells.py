"""What there is to roll inside a row: dice, ranges, grades, other tables, and "roll again"."""

import re

from generator import limits
from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.tables import Column, Draw, Part, Pick, Roll, RollTable
from generator.model.text import DiceText, Link, Text
from generator.parse.rules.scope import RuleError, Scope

_LEADING_NUMBER = re.compile(r"([-+−]?[0-9]{1,9})(?: ?(?:--|[-–‒—]|to) ?([0-9]{1,9}))?(?![\w/%]|[.,][0-9]|-in-)")


def cut_cell(scope: Scope, table: RollTable, column: Column, cell: Text, has_links: bool) -> tuple[Part, ...]:
    leading, rest = _leading_value(scope, table, column, cell) if column.rolled else ((), cell)
    flat = rest.flat
    rolls, spans, kept_from = [], [], 0
    for start, end, node in rest.spans():
        if not isinstance(node, DiceText):
            continue
        before = flat[max(0, start - 120) : start].lower()
        names_a_size = before.endswith(("(", ", ", "/")) and not node.written[0].isdigit() and _in_brackets(before)
        is_for_the_link = has_links and re.search(r"roll (an? )?$", before)
        if not names_a_size and not is_for_the_link:
            rolls.append(Roll(node.written, node.dice))
            spans.append((kept_from, start))
            kept_from = end
    *between, last = rest.pieces([*spans, (kept_from, len(flat))]) if rolls else [rest]
    parts: list[Part] = [*leading, *(part for pair in zip(between, rolls, strict=True) for part in pair), last]
    return tuple(part for part in parts if part)


def _in_brackets(before: str) -> bool:
    """As in `Sword (heavy, d8)`, where the die is the sword's and is not rolled now."""
    return before.rfind("(") > before.rfind(")")


def _leading_value(scope: Scope, table: RollTable, column: Column, cell: Text) -> tuple[tuple[Part, ...], Text]:
    opens_with_dice = any(start == 0 and isinstance(node, DiceText | Link) for start, _, node in cell.spans())
    if not opens_with_dice and (number := _LEADING_NUMBER.match(cell.flat)):
        low = int(number[1].replace("−", "-"))
        high = int(number[2] or low)
        if not 0 <= high - low < limits.PICK_SPREAD:
            raise RuleError(
                "range",
                f'"{number[0]}" is not a range to pick from',
                f"Write the lower number first, and keep within {limits.PICK_SPREAD:,} of it.",
            )
        label = f"{low}–{high}" if number[2] else number[1]
        return (Pick(label, tuple(range(low, high + 1))),), cell.slice(number.end())
    if (
        cell
        and isinstance(cell.nodes[0], Link)
        and (linked := scope.linked_tables(Text(cell.nodes[:1]), whole_pages=True))
    ):
        return (Draw(linked[0].dice.label, linked[0].ref),), Text(cell.nodes[1:])
    if column.name not in scope.kit.table_names:
        return (), cell
    ladder = scope.kit.table_names.find(column.name, table.file)
    return _leading_grades(scope.grades(ladder), cell) if ladder.ref != table.ref else ((), cell)


def _leading_grades(grades: tuple[str, ...], cell: Text) -> tuple[tuple[Part, ...], Text]:
    """`Fine` or `Fair–Superb`, in a column that is named after a table of grades."""
    written = re.match(r"[^,;(]*", cell.nodes[0]) if cell and isinstance(cell.nodes[0], str) else None
    words = " ".join(written[0].split()) if written else ""
    places = {loose(grade): index for index, grade in enumerate(grades)}
    if not written or not loose(words):
        return (), cell
    ends = [words] if loose(words) in places else re.split(r" ?(?:--|[-–‒—]) ?| to ", words, maxsplit=1)
    for end in ends:
        if loose(end) not in places:
            raise UnknownName(f'"{end}" is not one of the grades', suggest(end, grades))
    low, high = sorted((places[loose(ends[0])], places[loose(ends[-1])]))
    label = "–".join(dict.fromkeys((grades[low], grades[high])))
    return (Pick(label, grades[low : high + 1]),), cell.slice(len(written[0].rstrip()))
