"""A `.csv` or `.tsv` file, which is a page that holds one table."""

import csv
import io
import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from generator import limits
from generator.model.pages import Block, GridRow, Prose, Table
from generator.model.problems import Problem, SourceError
from generator.model.text import slug
from generator.parse.markdown.inline import InlineReader
from generator.parse.numbered import NumberedText
from generator.parse.patterns import regex
from generator.parse.tables.headings import dice_named, has_two_ends, heading_kind
from generator.parse.tables.keys import parse_key
from generator.parse.vocabulary import (
    GOODS,
    OUTCOME_HEADING,
    SAYS_NOTHING,
    WEIGHT_HEADING,
)

_SEPARATORS = "\t;,"
_SAMPLE_ROWS = 50
_NAMES_A_SEPARATOR = regex(r'"?sep=(.)"?[,;\t]*(?=\n|$)')  # Excel's own first line.
_KEPT_AS_TEXT = regex(r"""'(?P<quoted>[-+=0-9][^']*)|="(?P<formula>[^"]*)\"""")  # So that `1-3` is no date.
_DATE = regex(r"[0-9]{1,2}[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[- ][0-9]{2}|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}")

SheetRow = tuple[int, list[str]]  # The line that it starts on, and its cells.


class Spreadsheet(NamedTuple):
    blocks: list[Block]  # Any lines of title, and the table.
    roll_hints: dict[int, str]  # As if from `<!-- roll: yes -->`, since a spreadsheet has no sentence above it.


def read_spreadsheet(text: str, inline: InlineReader, anchor: str) -> Spreadsheet:
    try:
        records = _records(inline.file, text)
    except SourceError as error:
        inline.problems += error.problems
        return Spreadsheet([], {})
    if not records:
        return Spreadsheet([], {})
    inline.survey(text)
    start = _first_row_of_the_table(records)
    above = [Prose(at, inline.read(" ".join(filter(None, cells)), at)) for at, cells in records[:start]]
    records = records[start:]
    line, top = records[0]
    rows = [GridRow(at, tuple(inline.read(cell, at) for cell in cells)) for at, cells in records]
    starts_with_a_roll = bool(parse_key(top[0]))
    table = Table(line, anchor, inline.read("", line), None if starts_with_a_roll else rows.pop(0), tuple(rows))
    is_a_list = len(top) == 1 and len(records) > 2 and not dice_named(top[0])
    if is_a_list and not _is_a_heading(top[0], inline.file):
        message = "this may be a roll table: its first row could be a heading or an entry"
        hint = 'To roll on it, put the name of the file in its first row, or "Result".'
        inline.problems.append(Problem(inline.file, line, "ambiguous", message, hint, "warning"))
        return Spreadsheet([*above, table], {})
    inline.problems += _dates_for_rolls(inline.file, records)
    is_weighted = (
        len(top) == 2 and any(map(WEIGHT_HEADING.fullmatch, top)) and not GOODS.search(" ".join([*top, inline.file]))
    )
    is_only_for_rolling = is_a_list or is_weighted or has_two_ends(top) or (starts_with_a_roll and len(top) > 1)
    return Spreadsheet([*above, table], {line: "yes"} if is_only_for_rolling else {})


def _first_row_of_the_table(records: list[SheetRow]) -> int:
    """Titles and notes may stand above it. They fill one cell, or come before a header that names a die."""
    opening = [cells for _, cells in records[:_SAMPLE_ROWS]]
    for place, cells in enumerate(opening):
        if parse_key(cells[0]):
            break
        if heading_kind(cells[0]) in ("die", "roll") and any(cells[1:]):
            return place
    return next((place for place, cells in enumerate(opening) if any(cells[1:])), 0)


def _records(file: str, text: str) -> list[SheetRow]:
    """Its rows, without empty ones, or empty columns at the right."""
    source = NumberedText.of(text)
    named = _NAMES_A_SEPARATOR.match(source.text)
    source = source._replace(text=source.text[named.end() :]) if named else source
    separator = named[1] if named and named[1] != '"' else separator_of(file, source)
    most = 1 + limits.SPREADSHEET_ROWS  # With its headings.
    records = list(islice(_rows(file, source, separator), most + 1))
    if len(records) > most:
        message = f"this spreadsheet has more than {limits.SPREADSHEET_ROWS:,} rows below its first"
        raise SourceError([Problem(file, records[-1][0], "limit", message, "Split it, or move it out of the folder.")])
    width = max((column for _, cells in records for column, cell in enumerate(cells, 1) if cell), default=0)
    if width > limits.TABLE_COLUMNS:
        message = f"this spreadsheet has more than {limits.TABLE_COLUMNS} columns"
        raise SourceError([Problem(file, 1, "limit", message, "Split it, or move it out of the folder.")])
    return [(line, cells[:width] + [""] * (width - len(cells))) for line, cells in records]


def _rows(file: str, source: NumberedText, separator: str) -> Iterator[SheetRow]:
    quote = None if separator == "\t" and not _is_quoted(source.text) else '"'
    reader = csv.reader(
        io.StringIO(source.text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    start = 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield source.numbers[start], [_as_typed(cell) for cell in cells]
            start = reader.line_num
    except csv.Error as error:
        hint = 'Close each quotation mark that opens a cell, and write one inside a cell as "".'
        problem = Problem(file, source.numbers[start], "unreadable", f"cannot read this row: {error}", hint)
        raise SourceError([problem]) from None


def _is_quoted(tabbed: str) -> bool:
    """Some spreadsheets quote the cells of a `.tsv`, and others write `"Run!" she says` as it stands."""
    try:
        return bool(list(csv.reader(io.StringIO(tabbed), delimiter="\t", strict=True)))
    except csv.Error:
        return False


def separator_of(file: str, source: NumberedText) -> str:
    """Spreadsheets save a `.csv` with semicolons wherever the comma is the decimal point."""
    if file.lower().endswith(".tsv"):
        return "\t"

    def rows_in_step(separator: str) -> int:
        try:
            widths = [len(cells) for _, cells in islice(_rows(file, source, separator), _SAMPLE_ROWS)]
        except SourceError:
            return -1
        width, rows = Counter(widths).most_common(1)[0] if widths else (0, 0)
        return rows if width > 1 else 0

    best = max(_SEPARATORS, key=rows_in_step)
    return (
        best
        if rows_in_step(best) > 0
        else max(";,", key=lambda separator: source.text.count(separator, 0, source.text.find("\n") + 1))
    )


def _as_typed(cell: str) -> str:
    cell = cell.strip()
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept["quoted"] or kept["formula"] if kept else cell).replace("\n", "<br>")


def _is_a_heading(cell: str, file: str) -> bool:
    names = slug(posixpath.basename(file).rpartition(".")[0])
    return (
        slug(cell).removesuffix("s") in names or cell.lower() in SAYS_NOTHING or bool(OUTCOME_HEADING.fullmatch(cell))
    )


def _dates_for_rolls(file: str, records: list[SheetRow]) -> list[Problem]:
    """A spreadsheet takes `1-3` for a date, and which day is which can no longer be told."""
    (_, top), *body = records
    hint = "Set the column's format to text, type its ranges again, and save it."
    return [
        Problem(file, line, "range", f'"{cells[0]}" is a date, where a range of rolls should be', hint, "warning")
        for line, cells in (body if dice_named(top[0]) else ())
        if _DATE.fullmatch(cells[0])
    ][:1]
