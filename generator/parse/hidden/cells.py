"""Secrets in a spreadsheet. Each cell is a text of its own, and a secret must not cut its quotation marks."""

import re
from collections.abc import Callable, Iterator

from generator.parse.hidden.edits import Edit
from generator.parse.hidden.secrets import may_hold_secret
from generator.parse.hidden.words import REFEREE_ONLY
from generator.parse.numbered import NumberedText
from generator.parse.tables.spreadsheet import separator_of

CutCell = Callable[[str, int], tuple[str, str]]  # From a cell's text and position, what players and the referee read.


def cut_cells(file: str, source: NumberedText, cut: CutCell) -> tuple[list[Edit], list[Edit]]:
    """Edits for players, and for the referee. A secret heading hides its column, and a secret title the whole table."""
    for_players: list[Edit] = []
    for_referee: list[Edit] = []
    secret_columns: set[int] = set()
    is_top, is_all_secret = True, False
    for row in _rows(source.text, separator_of(file, source)):
        filled = sum(bool(cell["text"].strip()) for cell in row)
        for column, cell in enumerate(row):
            text = cell["quoted"].replace('""', '"') if cell["quoted"] is not None else cell["text"]
            public, whole = cut(text, cell.start()) if may_hold_secret(text) else (text, text)
            if is_top and text.strip() and (not public.strip() or REFEREE_ONLY.search(text)):
                secret_columns.add(column)
                is_all_secret = is_all_secret or filled == 1
            if is_all_secret or column in secret_columns:
                public = ""
                whole = f'<span class="secret">{text}</span>' if whole == text and text.strip() else whole
            for edits, shown in ((for_players, public), (for_referee, whole)):
                if shown != text:
                    edits.append(Edit(*cell.span("text"), '"{}"'.format(shown.replace('"', '""'))))
        is_top = is_top and filled < min(2, len(row))
    return for_players, for_referee


def _rows(text: str, separator: str) -> Iterator[list[re.Match[str]]]:
    ends = rf"{separator}|\n|\Z"
    cells = re.compile(rf"""(?P<text> *"(?P<quoted>(?:[^"]|"")*+)"(?={ends})|[^{separator}\n]*)(?P<end>{ends})""")
    row = []
    for cell in cells.finditer(text):
        row.append(cell)
        if cell["end"] != separator:
            yield row
            row = []
