"""Everyday wordings in French, German and Spanish. Model-written and model-labelled.

`foreign_cells.txt` lists cells under the English that rolls the same. `foreign_sentences.txt` lists a table's header
and the sentence above it, under how that table is rolled.
"""

from pathlib import Path

import pytest

from generator.model.effects import Again
from generator.parse.dice import parse_dice
from generator.parse.languages.gloss import gloss_sentence
from tests.parse.reading import report_on, table
from tests.support import ROOT

TABLES = "".join(f"## {name}\n\n" + table("d6 | Thing", "1-3 | Opal", "4-6 | Jet") for name in ("Gems", "Traps"))


def groups(name):
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return [
        pytest.param(*group.strip().split("\n", 1), id=group.partition("\n")[0]) for group in text.split("=== ")[1:]
    ]


def what_it_rolls(folder, words):
    text = "## Loot\n\n" + table("d8 | Loot", "1 | Mud", "2-6 | Ash", "7 | Ice", f"8 | {words}") + TABLES
    row = report_on(folder, text).kit.tables["page.md#loot"].rows[-1]
    options = [len(getattr(filler.source, "options", ())) for filler in row.recipe.fillers]
    return row.recipe.follow_ups, Again() in row.effects, options


@pytest.mark.parametrize(("english", "others"), groups("foreign_cells.txt"))
def test_a_cell_rolls_what_its_english_rolls(tmp_path, english, others):
    read = {words: what_it_rolls(tmp_path, words) for words in others.split("\n")}
    assert read == dict.fromkeys(read, what_it_rolls(tmp_path, english))


def how_it_is_rolled(folder, line, meant):
    """The table has a row for each total that is meant, up to 30."""
    header, sentence = line.split(" :: ")
    dice = parse_dice("d6" if meant == "ambiguous" else meant.split()[0])
    keys = [*map(str, dice.totals[:30])]
    keys[-1] += "+" if len(dice.totals) > len(keys) else ""
    columns = header.split(" | ")[1:] or ["Thing"]
    rows = (" | ".join([key, *(f"{name}x{key}" for name in columns)]) for key in keys)
    text = f"## Road\n\n{sentence}\n\n" + table(" | ".join([header.split(" | ")[0], *columns]), *rows)
    found = next(iter(report_on(folder, text).kit.tables.values()), None)
    return "ambiguous" if not found or found.broken else f"{found.dice.label} {found.kind}".removesuffix(" record")


@pytest.mark.parametrize(("meant", "lines"), groups("foreign_sentences.txt"))
def test_a_sentence_says_how_its_table_is_rolled(tmp_path, meant, lines):
    read = {line: how_it_is_rolled(tmp_path, line, meant) for line in lines.split("\n")}
    assert read == dict.fromkeys(read, meant)


def test_english_is_left_as_it_is():
    lines = [line for path in (ROOT / "content").glob("*.md") for line in path.read_text(encoding="utf-8").split("\n")]
    lines += ["Die on a 1", "A man was lit", "Male or female", "Combine, separate or ignore"]
    assert [line for line in lines if gloss_sentence(line) != line] == []
