"""Each case is Markdown, then a line for each roll table in it: `--> dice ranges ! problem codes`."""

import re
from pathlib import Path

import pytest

from tests.parse.reading import missing_words, report_on

MARKUP_WORDS = {"dice", "omens", "note", "page", "hats", "wide", "sky"}  # Of block ids, callouts and the like.


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for case in path.read_text(encoding="utf-8").split("=== ")[1:]:
            name, _, body = case.partition("\n")
            expected = re.findall(r"^--> (.*)$", body, re.M)
            yield pytest.param(re.sub(r"^--> .*$", "", body, flags=re.M), expected, id=f"{path.stem}: {name}")


@pytest.mark.parametrize(("markdown", "expected"), list(cases()))
def test_form(tmp_path, markdown, expected):
    report = report_on(tmp_path, markdown)
    found = []
    for table in report.kit.tables.values():
        ranges = " ".join(str(low) if low == high else f"{low}-{high}" for low, high in table.ranges)
        codes = sorted({p.code for p in report.problems if p.message.startswith(f"{table.name}: ")})
        found.append(f"{table.dice} {ranges}" + (f" ! {' '.join(codes)}" if codes else ""))
    assert found == expected
    assert bool(report.problems) == any("!" in line for line in expected), report.problems
    assert missing_words(report.kit, markdown) <= MARKUP_WORDS
