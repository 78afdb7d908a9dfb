"""What there is to roll inside a row: dice, ranges, grades, other tables, and "roll again"."""

import re

from generator import limits
from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.tables import Column, Draw, Part, Pick, Roll, RollTable
from generator.model.text import Text, plain_text
from generator.parse.dice import parse_dice
from generator.parse.rules.scope import RuleError, Scope

_DICE = re.compile(r'<span class="dice" data-dice="([^"]*)">([^<]*)</span>')
_EMPHASIS = r"(?:</?(?:strong|em)>)*"
_LEADING_NUMBER = re.compile(
    rf'({_EMPHASIS})(?:<span class="whole">)?([-+−]?[0-9]{{1,9}})(?: ?(?:--|[-–‒—]|to) ?([0-9]{{1,9}}))?(?:</span>)?'
    r"(?![\w/%]|[.,][0-9]|-in-)"
)
_LEADING_LINK = re.compile(r'<a href="kit:[^"]*">.*?</a>')


def cut_cell(scope: Scope, table: RollTable, column: Column, cell: Text, has_links: bool) -> tuple[Part, ...]:
    leading, rest = _leading_value(scope, table, column, cell.html) if column.rolled else ((), cell.html)
    parts: list[Part] = list(leading)
    start = 0
    for match in _DICE.finditer(rest):
        before = rest[max(0, match.start() - 8) : match.start()].lower()
        names_a_size = before.endswith(("(", ", ", "/")) and not match[2][0].isdigit() and _in_brackets(rest, match)
        is_for_the_link = has_links and re.search(r"roll (an? )?$", before)
        if not names_a_size and not is_for_the_link:
            parts += [rest[start : match.start()], Roll(match[2], parse_dice(match[1]))]
            start = match.end()
    return tuple(part for part in [*parts, rest[start:]] if part != "")


def _in_brackets(markup: str, dice: re.Match[str]) -> bool:
    """As in `Sword (heavy, d8)`, where the die is the sword's and is not rolled now."""
    before = markup[max(0, dice.start() - 120) : dice.start()]
    return before.rfind("(") > before.rfind(")")


def _leading_value(scope: Scope, table: RollTable, column: Column, markup: str) -> tuple[tuple[Part, ...], str]:
    if number := _LEADING_NUMBER.match(markup):
        low = int(number[2].replace("−", "-"))
        high = int(number[3] or low)
        if not 0 <= high - low < limits.PICK_SPREAD:
            raise RuleError(
                "range",
                f'"{plain_text(number[0])}" is not a range to pick from',
                f"Write the lower number first, and keep within {limits.PICK_SPREAD:,} of it.",
            )
        label = f"{low}–{high}" if number[3] else number[2]
        return (number[1], Pick(label, tuple(range(low, high + 1)))), markup[number.end() :]
    if (link := _LEADING_LINK.match(markup)) and (linked := scope.linked_tables(link[0], whole_pages=True)):
        return (Draw(linked[0].dice.label, linked[0].ref),), markup[link.end() :]
    if column.name not in scope.kit.table_names:
        return (), markup
    ladder = scope.kit.table_names.find(column.name, table.file)
    return _leading_grades(scope.grades(ladder), markup) if ladder.ref != table.ref else ((), markup)


def _leading_grades(grades: tuple[str, ...], markup: str) -> tuple[tuple[Part, ...], str]:
    """`Fine` or `Fair–Superb`, in a column that is named after a table of grades."""
    written = re.match(r"[^<,;(]*", markup)
    words = plain_text(written[0]) if written else ""
    places = {loose(grade): index for index, grade in enumerate(grades)}
    if not written or not loose(words):
        return (), markup
    ends = [words] if loose(words) in places else re.split(r" ?(?:--|[-–‒—]) ?| to ", words, maxsplit=1)
    for end in ends:
        if loose(end) not in places:
            raise UnknownName(f'"{end}" is not one of the grades', suggest(end, grades))
    low, high = sorted((places[loose(ends[0])], places[loose(ends[-1])]))
    label = "–".join(dict.fromkeys((grades[low], grades[high])))
    return (Pick(label, grades[low : high + 1]),), markup[len(written[0].rstrip()) :]
