"""Tables written in every form read back the same, and no text crashes the reader."""

import re
import tempfile
from itertools import pairwise
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.parse.markdown.inline import InlineReader
from tests.parse.reading import printed, report_on

DICE = {
    "1d6": range(1, 7),
    "1d20": range(1, 21),
    "1d100": range(1, 101),
    "2d6": range(2, 13),
    "3d6": range(3, 19),
    "d66": [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)],
}


def pipes(*rows, edge="|"):
    lines = [f"{edge} {' | '.join(row)} {edge}".strip() for row in rows]
    return "\n".join([lines[0], "|".join(["---"] * len(rows[0])), *lines[1:]]) + "\n"


def folded(die, rows):
    half = (len(rows) + 1) // 2
    return pipes((die, "Find") * 2, *(a + b for a, b in zip(rows[:half], [*rows[half:], ("", "")], strict=False)))


def html(die, rows):
    body = "".join(f"<tr><td>{key}</td><td>{result}</td></tr>\n" for key, result in rows)
    return f"<table>\n<caption>Finds ({die})</caption>\n<tr><th>Roll</th><th>Find</th></tr>\n{body}</table>\n"


FORMS = {
    "plain": lambda die, rows: pipes((die, "Find"), *rows),
    "no outer pipes": lambda die, rows: pipes((f"**{die}**", "Find"), *rows, edge=""),
    "first row": lambda die, rows: pipes(("", ""), (die, "Find"), *rows),
    "heading": lambda die, rows: f"## Finds ({die})\n" + pipes(("", ""), *rows),
    "sentence": lambda die, rows: f"Roll {die} on this table.\n\n" + pipes(("Roll", "Find"), *rows),
    "pasted": lambda die, rows: "Search the room.\n" + pipes((die, "Find"), *rows) + "Then leave.\n",
    "horizontal": lambda die, rows: pipes(*zip((die, "Find"), *rows, strict=True)),
    "split": lambda die, rows: pipes((die, "Find"), *rows[:2]) + "\n" + pipes((die, "Find"), *rows[2:]),
    "bullets": lambda die, rows: f"<!-- roll: {die} -->\n" + "".join(f"- {key}: {result}\n" for key, result in rows),
    "lines": lambda die, rows: f"Roll {die}:\n" + "".join(f"{key}: {result}\n" for key, result in rows),
    "paragraphs": lambda die, rows: f"## Finds ({die})\n" + "".join(f"**{key}.** {text}\n\n" for key, text in rows),
    "spaced": lambda die, rows: pipes((die, "Find"), *rows).replace("\n", "\n\n"),
    "folded": folded,
    "html": html,
}


@st.composite
def tables(draw):
    """A die, and the faces of each row."""
    die = draw(st.sampled_from(sorted(DICE)))
    faces = list(DICE[die])
    cuts = draw(st.sets(st.integers(1, len(faces) - 1), min_size=3, max_size=9))
    return die, [faces[start:end] for start, end in pairwise([0, *sorted(cuts), len(faces)])]


def result(index):
    return f"Thing {'abcdefghij'[index]}"


def read_back(die, rows, form, dash):
    def key(faces):
        ends = [f"{face % 100:02}" if die == "1d100" else str(face) for face in (faces[0], faces[-1])]
        return ("-" if form in ("bullets", "lines", "paragraphs") else dash).join(dict.fromkeys(ends))

    return read(FORMS[form](die, [(key(faces), result(index)) for index, faces in enumerate(rows)]))


def read(text):
    with tempfile.TemporaryDirectory() as folder:
        return report_on(Path(folder), text)


forms = st.sampled_from(sorted(FORMS))
dashes = st.sampled_from(["-", " - ", "–", "‒", "--", "~", " to "])


@settings(max_examples=200)
@given(tables(), forms, dashes)
def test_any_table_in_any_form_reads_back_the_same(table, form, dash):
    die, rows = table
    report = read_back(die, rows, form, dash)
    (found,) = report.kit.tables.values()
    assert str(found.dice) == die
    assert [(found.faces(row), row.title) for row in found.rows] == [(f, result(i)) for i, f in enumerate(rows)]
    assert not report.problems


@settings(max_examples=200)
@given(tables(), forms, dashes, st.sampled_from(["gap", "overlap"]), st.data())
def test_one_gap_or_overlap_is_always_found(table, form, dash, fault, data):
    die, rows = table
    index = data.draw(st.integers(0, len(rows) - 1 - (fault == "overlap")))
    if fault == "overlap":
        rows[index] = [*rows[index], rows[index + 1][0]]
    else:
        rows[index] = rows[index][1:] if data.draw(st.booleans()) else rows[index][:-1]
    report = read_back(die, list(filter(None, rows)), form, dash)
    assert [problem.code for problem in report.problems] == [fault]


SCRAPS = [
    *(
        "|",
        "| ",
        " | ",
        "\n",
        "\n\n",
        "\n|---|---|\n",
        "d6",
        "2d6",
        "d66",
        "Roll",
        "1",
        "2",
        "1-3",
        "4-6",
        "00",
        "7+",
        "—",
    ),
    *("# ", "> ", "- ", "1. ", "2. ", "    ", "*", "**", "`", "```", "\\", "---\n", ":::", "%%", "^id", "{#id}", "é"),
    *("<ol>", "<li>", "</ol>", "<br>", "1: ", "2: ", "**3.** ", "Roll d6:\n"),
    *("<table>", "<tr>", "<td>", "<th colspan=2>", "</table>", "<b>", "<a href=", "<!--", "-->", "<!-- roll: d6 -->\n"),
    *(
        "[",
        "](",
        ")",
        "[[",
        "]]",
        "![",
        "[^a]",
        "[^a]: ",
        "[!note]",
        "Then",
        "Favours",
        "Exactly",
        " by ",
        "stop",
        "mark ",
    ),
    *("\nRolls in order: ", "\nSizes: ", "\nShrinks on: ", "roll again", "<script>", "<img src=x onerror=y>"),
]
cells = st.lists(st.sampled_from([scrap for scrap in SCRAPS if "\n" not in scrap]), max_size=2).map("".join)
keyish = st.sampled_from(["", "d6", "d66", "Roll", "1", "2", "3", "1-3", "4-6", "4+", "1. a", "Word"])
grids = st.lists(st.lists(keyish | cells, min_size=1, max_size=5), min_size=1, max_size=6).map(
    lambda rows: pipes(*rows)
)


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(SCRAPS) | grids, max_size=25).map("".join) | grids)
def test_no_text_crashes_the_reader_or_comes_out_as_script(text):
    report = read(text)
    assert not re.search(r"<script|<[^>]*\sonerror", printed(report.kit))
    assert all(problem.line >= 1 and problem.hint for problem in report.problems)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["*", "**", "***", "_", " ", " ", "a", "bé", ".", ":", "(", ")", '"']), max_size=12))
def test_simple_emphasis_is_read_as_the_parser_reads_it(scraps):
    def read_inline(source):
        return InlineReader("page.md").read(source, 1)

    source = "".join(scraps).strip()
    assert read_inline(source) == read_inline(f"{source} <!-- a comment needs the parser -->")
