"""One file's text, as one audience may read it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct, structs

from generator.model.links import SPREADSHEET_SUFFIXES
from generator.model.problems import Problem
from generator.parse.hidden.columns import referees_headings, secret_columns
from generator.parse.hidden.comments import NeverClosed, find_comments
from generator.parse.hidden.edits import Edit, apply_edits
from generator.parse.hidden.front import secret_values
from generator.parse.hidden.marking import marks_for
from generator.parse.hidden.scan import MarkScanner, containers_before, indent_of, line_end, lines_after
from generator.parse.hidden.secrets import find_secrets, may_hold_secret
from generator.parse.hidden.words import REFEREE_ONLY
from generator.parse.numbered import NumberedText
from generator.parse.patterns import regex

Found = TypeVar("Found")

_NOTE = regex(r"\[\^([^\]\s]{1,100})\](:?)")


class Cut(Struct, frozen=True):
    for_players: str  # Every line keeps its number: see `NumberedText.with_gaps`.
    for_referee: str
    secret_lines: tuple[tuple[int, int], ...] = ()  # The first and last line of each secret that is whole blocks.
    problems: tuple[Problem, ...] = ()

    def text_for(self, referee: bool) -> str:
        return self.for_referee if referee else self.for_players


def cut_hidden(file: str, text: str) -> Cut:
    """Comments go first, since one may hold half of a secret's marks."""
    problems: list[Problem] = []

    def search(source: NumberedText, find: Callable[[str], Iterator[Found]]) -> tuple[list[Found], list[Edit]]:
        """What is found, and a cut of all that follows something never closed."""
        found: list[Found] = []
        try:
            for each in find(source.text):
                found.append(each)  # One by one, so that those before a fault are kept.
        except NeverClosed as error:
            hint = f"End it with {error.closing}. If these marks are meant as text, put them in `backticks`."
            line = source.line_at(error.position)
            problems.append(Problem(file, line, "unclosed", f"this {error.what} is never closed", hint))
            return found, [Edit(error.position, len(source.text))]
        return found, []

    whole = NumberedText.of(text)
    comments, rest = search(whole, find_comments)
    uncommented = _without(whole, comments + rest)
    if file.lower().endswith(SPREADSHEET_SUFFIXES):
        return _cut_spreadsheet(file, uncommented, problems)
    secrets, rest = search(uncommented, find_secrets)
    secrets = sorted({*secrets, *referees_headings(uncommented.text, secrets)})
    values = list(secret_values(uncommented.text))
    if uncommented is whole and not (secrets or values or rest):
        return Cut(text, text)

    cuts = [Edit(s.start, s.end, f"<{s.element}></{s.element}>" if s.element in ("td", "th") else "") for s in secrets]
    cells, columns = secret_columns(uncommented.text, secrets)
    for_players = _without(uncommented, values + cuts + columns + rest)
    marks, secret_lines = marks_for(uncommented, secrets + cells)
    for_referee = apply_edits(uncommented, marks + rest)
    return Cut(for_players.with_gaps(), for_referee.with_gaps(), secret_lines, tuple(problems))


def shown_to_players(text: str) -> str:
    """For a title or a label that is kept outside the pages."""
    return NumberedText.of(cut_hidden("", text).for_players).text


def _cut_spreadsheet(file: str, source: NumberedText, problems: list[Problem]) -> Cut:
    def cut_cell(text: str, position: int) -> tuple[str, str]:
        cut = cut_hidden("", text)
        problems.extend(structs.replace(each, file=file, line=source.line_at(position)) for each in cut.problems)
        return NumberedText.of(cut.for_players).text, NumberedText.of(cut.for_referee).text

    for_players = for_referee = source
    if may_hold_secret(source.text) or REFEREE_ONLY.search(source.text):
        from generator.parse.hidden.cells import cut_cells

        for_players, for_referee = (apply_edits(source, edits) for edits in cut_cells(file, source, cut_cell))
    return Cut(for_players.with_gaps(), for_referee.with_gaps(), problems=tuple(problems))


def _without(source: NumberedText, cuts: list[Edit]) -> NumberedText:
    """The text without these cuts or the footnotes that only they use."""
    while cuts:
        taken = [source.text[cut.start : cut.end] for cut in cuts]
        source = apply_edits(source, cuts)
        cuts = _unused_notes(source.text, {note[1].lower() for words in taken for note in _NOTE.finditer(words)})
    return source


def _unused_notes(text: str, labels: set[str]) -> list[Edit]:
    definitions = []
    for note in MarkScanner(text).matches(_NOTE) if labels else ():
        if note[2] and containers_before(text, note.start()) is not None:
            definitions.append(note)
        else:
            labels.discard(note[1].lower())
    return [Edit(note.start(), _note_end(text, note.start())) for note in definitions if note[1].lower() in labels]


def _note_end(text: str, start: int) -> int:
    """A footnote runs to the end of its paragraph, and on through indented ones."""
    end, after_blank = line_end(text, start), False
    for line, end_of_line in lines_after(text, start):
        if line.strip() and not indent_of(line) and (after_blank or line.startswith(("[^", "#"))):
            break
        after_blank = not line.strip()
        end = end if after_blank else end_of_line
    return end
