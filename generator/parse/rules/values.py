"""The number, range or grade that a cell starts with, in a column that kit.toml lists as rolled."""

import re

from generator import limits
from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.rolls import Draw, Pick
from generator.model.tables import Column, RollTable
from generator.model.text import DiceText, Link, Text
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.rules.scope import RuleError, Scope

_TO = f"to|{other_words('to')}"
_LEADING_NUMBER = regex(rf"([-+−]?[0-9]{{1,9}})(?: ?(?:--|[-–‒—]|{_TO}) ?([0-9]{{1,9}}))?(?![\w/%]|[.,][0-9]|-in-)")


def leading_value(scope: Scope, table: RollTable, column: Column, cell: Text) -> tuple[Pick | Draw, int] | None:
    """What it stands for, and where that ends. Dice are found as in any other cell."""
    opens_with_more = any(start == 0 and isinstance(node, DiceText | Link) for start, _, node in cell.spans())
    if not opens_with_more and (number := _LEADING_NUMBER.match(cell.flat)):
        return _range(number), number.end()
    first = Text(cell.nodes[:1])
    if cell and isinstance(cell.nodes[0], Link) and (linked := scope.linked_tables(first, whole_pages=True)):
        return Draw(linked[0].ref), len(first.flat)
    if column.name not in scope.kit.table_names:
        return None
    ladder = scope.kit.table_names.find(column.name, table.file)
    return _grades(scope.grades(ladder), cell) if ladder.ref != table.ref else None


def _range(number: re.Match[str]) -> Pick:
    low = int(number[1].replace("−", "-"))
    high = int(number[2] or low)
    if not 0 <= high - low < limits.PICK_SPREAD:
        hint = f"Write the lower number first, and keep within {limits.PICK_SPREAD:,} of it."
        raise RuleError("range", f'"{number[0]}" is not a range to pick from', hint)
    return Pick(f"{low}–{high}" if number[2] else number[1], tuple(range(low, high + 1)))


def _grades(grades: tuple[str, ...], cell: Text) -> tuple[Pick, int] | None:
    """`Fine` or `Fair–Superb`, in a column that is named after a table of grades."""
    written = re.match(r"[^,;(]*", cell.nodes[0]) if cell and isinstance(cell.nodes[0], str) else None
    words = " ".join(written[0].split()) if written else ""
    places = {loose(grade): index for index, grade in enumerate(grades)}
    if not written or not loose(words):
        return None
    ends = [words] if loose(words) in places else re.split(rf" ?(?:--|[-–‒—]) ?| (?:{_TO}) ", words, maxsplit=1)
    for end in ends:
        if loose(end) not in places:
            raise UnknownName(f'"{end}" is not one of the grades', suggest(end, grades))
    low, high = sorted((places[loose(ends[0])], places[loose(ends[-1])]))
    label = "–".join(dict.fromkeys((grades[low], grades[high])))
    return Pick(label, grades[low : high + 1]), len(written[0].rstrip())
