"""A column whose heading is secret is secret all the way down."""

from collections.abc import Iterator
from itertools import groupby

from generator.parse.hidden.edits import Edit
from generator.parse.hidden.scan import MarkScanner, cells_of, header_rows, is_header_row, line_start, lines_after
from generator.parse.hidden.secrets import Secret
from generator.parse.hidden.words import REFEREE_ONLY


def referees_headings(text: str, known: list[Secret]) -> Iterator[Secret]:
    """Headings such as "Truth (GM only)" that are in no secret already."""
    if not any(REFEREE_ONLY.search(header) for header in header_rows(text)):  # Far quicker than to search it all.
        return
    for words in MarkScanner(text).matches(REFEREE_ONLY):
        at = words.start()
        if is_header_row(text, at) and not any(secret.start <= at < secret.end for secret in known):
            cells = (cell for cell in cells_of(text, at) if cell[0] <= at < cell[1])
            yield from (Secret(start, end, start, end, is_block=False) for start, end in cells)


def secret_columns(text: str, secrets: list[Secret]) -> tuple[list[Secret], list[Edit]]:
    """The cells to mark for the referee, and the cuts that take their columns out for players."""
    marked, cuts = [], []
    in_lines = (secret for secret in secrets if not secret.is_block)
    for header, in_header in groupby(in_lines, lambda secret: line_start(text, secret.start)):
        if not is_header_row(text, header):
            continue
        hidden = {text[secret.start : secret.end].strip() for secret in in_header}
        headings = cells_of(text, header)
        columns = {column for column, (start, end) in enumerate(headings) if text[start:end].strip() in hidden}
        for number, cells in enumerate([headings, *_rows_below(text, header)] if columns else []):
            for start, end in (cell for column, cell in enumerate(cells) if column in columns):
                cuts.append(Edit(start, end + 1 if text.startswith("|", end) else end))
                if number > 1:  # Below the heading and its rule.
                    marked.append(Secret(start, end, start, end, is_block=False))
    return marked, cuts


def _rows_below(text: str, header: int) -> Iterator[list[tuple[int, int]]]:
    for line, end in lines_after(text, header):
        if "|" not in line:
            return
        yield cells_of(text, end)
