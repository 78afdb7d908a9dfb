"""Sentences beside a table, each with what its author means. They are in `sentences.txt`."""

import re
from itertools import cycle
from pathlib import Path

import pytest

from generator.parse.tables.column_sayings import SAYINGS
from generator.parse.tables.senses import senses
from tests.parse.reading import report_on, table

ROWS = {
    "d4": "1,2,3,4",
    "d6": "1-3,4-5,6",
    "six": "1,2,3,4,5,6",
    "d8": "1-4,5-7,8",
    "d10": "1-5,6-9,10",
    "d12": "1-6,7-11,12",
    "d20": "1-10,11-19,20",
    "d100": "01-50,51-95,96-00",
    "d66": "11-26,31-46,51-66",
    "sum of 2": "2-6,7-9,10-12",
    "open": "6 or less,7-9,10+",
    "sum of 3": "3-8,9-12,13-18",
    "pool": "0,1,2,3+",
    "past 6": "1-3,4-7,8+",
}
LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()[1:]
CASES = [tuple(part.strip() for part in line.split("@")) for line in LINES]


def page(shape, sentence):
    header, _, rows = shape.partition(" / ")
    header = header if "|" in header else f"{header}|Thing"
    keys = ROWS.get(rows or ("six" if "|Thing" not in header else shape), rows).split(",")
    fillers = cycle(f"{first}{last}" for first in ("ash", "elm", "oak", "yew", "fir") for last in "aeiouy")
    body = [" | ".join([key, *(next(fillers) for _ in range(header.count("|")))]) for key in keys]
    above, _, below = sentence.replace("\\n", "\n").partition("^^")
    above = above if above.startswith("#") else f"## Thing\n\n{above}"
    return f"{above}\n\n{table(header, *body)}{below}\n"


def reading_of(report, file):
    if any(problem.file == file for problem in report.problems):
        is_rolled = any(found.file == file and not found.broken for found in report.kit.tables.values())
        return "rolled, with a warning" if is_rolled else "ambiguous"
    found = [found for found in report.kit.tables.values() if found.file == file]
    return ", ".join(each.kind if len(each.columns) > 1 else str(each.dice) for each in found)


def test_each_sentence_is_read_as_its_author_meant(tmp_path):
    files = {f"{number}.md": page(shape, sentence) for number, (_, shape, sentence) in enumerate(CASES)}
    report = report_on(tmp_path, files)
    read = [(reading_of(report, file), *case) for file, case in zip(files, CASES, strict=True)]
    assert [case for case in read if case[0] != case[1]] == []


@pytest.mark.parametrize(("example", "pattern"), [pair for sayings in SAYINGS.values() for pair in sayings.items()])
def test_each_way_to_speak_of_columns_fits_its_example(example, pattern):
    assert re.search(pattern, senses(example, ("Mood", "Goal")))


def test_an_unread_sentence_is_quoted_as_it_was_written_with_the_way_to_settle_it(tmp_path):
    sentence = "Roll one six-sided die, and never accept a 1."
    (problem,) = report_on(tmp_path, page("d6", sentence)).problems
    assert (problem.code, sentence in problem.message, "<!-- roll:" in problem.hint) == ("ambiguous", True, True)
    assert not report_on(tmp_path, page("d6", f"{sentence}\n\n<!-- roll: 1d6 -->")).problems


def test_columns_that_are_each_in_alphabetical_order_are_rolled_apart(tmp_path):
    looks = ["Bent", "Dour", "Grim", "Lean", "Pale", "Sly", "Tall", "Wan"]
    trades = ["Archer", "Cook", "Dyer", "Guard", "Monk", "Page", "Smith", "Weaver"]

    def kind(second):
        rows = (f"{n} | {look} | {trade}" for n, (look, trade) in enumerate(zip(looks, second, strict=True), 1))
        (found,) = report_on(tmp_path, table("d8 | Bearing | Living", *rows)).kit.tables.values()
        return found.kind

    assert (kind(trades), kind(trades[1:] + trades[:1])) == ("separate", "record")
