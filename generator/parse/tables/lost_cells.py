"""Rows that have lost a `|`, so that what follows it slid into the wrong column."""

from collections.abc import Iterator

from generator.model.problems import Problem
from generator.parse.languages.english import english_heading
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.vocabulary import EFFECT

_EFFECTS_HEADING = "then"
_FEWEST_FULL_ROWS = 2  # Enough to show that every row is meant to be full.


def lost_cells(file: str, draft: Draft) -> Iterator[Problem]:
    """Authors also leave off empty cells at the end of a row, so a short row alone proves nothing."""
    short = [row for row in draft.rows if row.is_short and row.key]
    full = [row for row in draft.rows if not row.is_short]
    has_effects = any(english_heading(heading.plain) == _EFFECTS_HEADING for heading in draft.headings[1:])
    is_the_odd_one = len(short) == 1 and len(full) >= _FEWEST_FULL_ROWS and all(all(row.cells) for row in full)
    hint = 'Put the "|" back. If the last cell is meant to be empty, end the row with "| |".'
    for row in short:
        if has_effects and (effect := _effect_at_the_end(row)):
            message = f'this row has a cell too few, so "{effect}" is read as text, not as an effect'
            yield Problem(file, row.line, "lost-cell", message, hint, table=draft.line)
        elif is_the_odd_one:
            message = "this row has a cell too few, so its words may be under the wrong headings"
            yield Problem(file, row.line, "lost-cell", message, hint, "warning", table=draft.line)


def _effect_at_the_end(row: DraftRow) -> str:
    last = next((cell.plain for cell in reversed(row.cells) if cell), "")
    said = EFFECT.search(last[-200:])
    return said[0].strip() if said else ""
