"""Finds the place in the source for what went wrong in layout."""

from collections.abc import Iterable

from msgspec import structs

from generator.model.problems import Problem
from generator.model.report import Report
from generator.output.manifest import JobRecord
from generator.output.request import EXPORT
from generator.parse.files import SETTINGS_FILE

_ADD_A_FONT = 'Add a font that has it, under [look] in kit.toml: fonts = ["fonts/Name.ttf"].'


def locate_fault(report: Report, problem: Problem) -> Problem:
    """Layout knows a setting only by its words. It leaves the line 0, and puts those in `source`."""
    if problem.line:
        return problem
    return structs.replace(problem, line=_line_of(f'"{problem.source}"', report.texts.get(problem.file, "")))


def layout_warnings(report: Report, records: Iterable[JobRecord]) -> list[Problem]:
    problems: list[Problem] = []
    texts = report.texts
    for record in records:
        if record.aid.startswith(EXPORT):  # Its warnings say what it left out.
            continue
        problems += record.problems
        for character in record.missing:
            file = next((file for file, text in texts.items() if character in text), SETTINGS_FILE)
            message = f'no font has the character "{character}" (U+{ord(character):04X}), so it cannot be printed'
            line = _line_of(character, texts.get(file, ""))
            problems.append(Problem(file, line, "glyph", message, _ADD_A_FONT, "warning"))
        file = report.kit.settings.look.stylesheet or SETTINGS_FILE
        hint = "The PDFs were made without it."
        problems += [Problem(file, 1, "layout", warning, hint, "warning") for warning in record.warnings]
    return problems


def _line_of(words: str, text: str) -> int:
    return text.count("\n", 0, max(0, text.find(words))) + 1
