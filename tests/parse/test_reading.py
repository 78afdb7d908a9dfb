"""What is read from a table beyond its dice: shares, second rolls, spreadsheets, slips and reasons."""

import json
import re
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from generator import limits
from generator.cli.check import check
from generator.model.problems import UnknownName
from generator.model.text import Slot, Target
from generator.parse.dice import find_dice
from generator.parse.tables.inline_rolls import inline_roll
from generator.play.runs import Run
from generator.play.view import summarise, view_result
from tests.parse.reading import faults, missing_words, report_on, table
from tests.support import write_files

ROOT = Path(__file__).parents[2]


def cells(found):
    return [[cell.plain for cell in row.cells] for row in found.rows]


def only_table(tmp_path, source):
    report = report_on(tmp_path, source)
    assert report.problems == ()
    (found,) = report.kit.tables.values()
    return found


@pytest.mark.parametrize(
    "text",
    [
        table("Weight | Fish", "6 | Perch", "3 | Pike", "1 | Eel"),
        table("Fish | Chance", "Perch | 60%", "Pike | 30%", "Eel | 10%"),
        "- 60% Perch\n- 30% Pike\n- 10% Eel\n",
        "- Perch (x6)\n- Pike (x3)\n- Eel\n",
    ],
)
def test_shares_are_the_odds(tmp_path, text):
    found = only_table(tmp_path, "Roll on this table.\n\n" + text)
    assert found.odds() == [Fraction(6, 10), Fraction(3, 10), Fraction(1, 10)]
    assert cells(found) == [["Perch"], ["Pike"], ["Eel"]]


@pytest.mark.parametrize(
    ("comments", "dice", "kind"),
    [
        ("<!-- roll: each column -->", "1d4", "separate"),
        ("<!-- roll: row -->", "1d4", "record"),
        ("<!-- roll: 2d4kh, one column -->", "2d4kh1", "choice"),
        ("<!-- roll: 1d4 -->\n<!-- roll: each column -->", "1d4", "separate"),
    ],
)
def test_a_comment_overrules_the_headings(tmp_path, comments, dice, kind):
    found = only_table(tmp_path, f"{comments}\n" + table("d4 | Summer | Winter", "1-2 | a | b", "3-4 | c | d"))
    assert (str(found.dice), found.kind) == (dice, kind)


def test_a_column_left_of_the_die_is_rolled_only_if_it_fills_every_row(tmp_path):
    beside = table("Gift | d2 | Growth", "Rope | 1 | Quick", " | 2 | Strong")
    report = report_on(tmp_path, beside + table("Beast | d2 | HP", "Rat | 1 | 2", "Bear | 2 | 9"))
    assert list(map(cells, report.kit.tables.values())) == [[["Quick"], ["Strong"]], [["Rat", "2"], ["Bear", "9"]]]
    assert not missing_words(report.kit, beside)


def test_a_list_inside_a_row_is_its_second_roll(tmp_path):
    text = "# Tracks\n\nRoll 1d2:\n\n1. Nothing\n2. Beast (d3):\n   1. Hare\n   2. Fox\n   3. Elk\n"
    report = report_on(tmp_path, text)
    outer, inner = report.kit.tables.values()
    assert [slot.table for slot in outer.rows[1].cells[0].find(Slot)] == [inner.ref]
    assert (inner.name, inner.outer, cells(inner)) == ("Tracks: Beast", outer.ref, [["Hare"], ["Fox"], ["Elk"]])
    assert not missing_words(report.kit, text)


def test_a_wrapped_line_that_starts_with_a_number_is_no_row(tmp_path):
    found = only_table(tmp_path, "Roll 1d3.\n\n1 A barrel.\n2 An oar, about\n3 feet of it burnt.\n3 A goat.\n")
    assert cells(found) == [["A barrel."], ["An oar, about 3 feet of it burnt."], ["A goat."]]


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("1 | Gale | Reef the sails. stop", [("page.md", 3, "lost-cell")]),
        ("1 | Gale Reef the sails. | Crew -1; stop", [("page.md", 3, "lost-cell")]),
        ("1 | Gale | It will not stop", []),
        ("1 | Gale | Reef the sails.", []),
    ],
)
def test_effects_that_slid_into_the_text_are_reported(tmp_path, row, found):
    assert faults(report_on(tmp_path, table("d2 | Sky | Deck | Then", row, "2 | Calm | Row. | "))) == found


def test_the_one_short_row_of_a_full_table_is_reported(tmp_path):
    text = table("d4 | Foe | HP", "1 | Rat | 1", "2 | Bat 2", "3 | Imp | 3", "4 | Orc | 4")
    assert faults(report_on(tmp_path, text)) == [("page.md", 4, "lost-cell")]


def test_a_name_that_one_file_uses_twice_is_ambiguous(tmp_path):
    names = report_on(tmp_path, "# Caves\n## Light\nDim.\n# Sea\n## Light\nBright.\n").kit.section_names
    with pytest.raises(UnknownName, match=r"page\.md#light, page\.md#light-2"):
        names.find("Light")
    assert [names.find(name).line for name in ("page.md#light", "light-2")] == [2, 5]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Finds.csv", 'd4,Find\r\n1-3,"Rope, wet"\r\n4,Coin\r\n'),
        ("Finds.csv", "\ufeffsep=;\nd4;Find;;\n'1-3;Rope, wet;;\n;;;\n4;Coin;;\n"),
        ("Finds.csv", 'Things we found,\n,\nd4,Find\n"=""1-3""","Rope, wet"\n4,Coin'),
        ("Finds.csv", "Min;Max;Find\n1;3;Rope, wet\n4;4;Coin\n"),
        ("Finds.tsv", "d4\tFind\n1-3\tRope, wet\n4\tCoin\n"),
    ],
)
def test_a_spreadsheet_is_a_page_however_it_was_saved(tmp_path, name, text):
    found = only_table(tmp_path, {name: text})
    assert (found.id, found.ranges, cells(found)) == ("finds", [(1, 3), (4, 4)], [["Rope, wet"], ["Coin"]])


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ('d2,Find\n1,"Rope\n2,Coin\n', 2, "unreadable"),
        ("Ada\nBo\nCy\n", 1, "ambiguous"),
        ("Find\n" + "Rope\n" * (limits.SPREADSHEET_ROWS + 1), limits.SPREADSHEET_ROWS + 2, "limit"),
        ("d6,Find\n1,Rope\n03-Feb,Key\n06-Apr,Coin\n", 3, "range"),
    ],
    ids=["open quotation", "no heading", "too long", "dates"],
)
def test_a_fault_in_a_spreadsheet_is_located(tmp_path, text, line, code):
    assert ("Finds.csv", line, code) in faults(report_on(tmp_path, {"Finds.csv": text}))


def test_a_page_and_a_spreadsheet_may_share_a_name(tmp_path):
    links = report_on(tmp_path, {"loot.md": "# Loot\n", "loot.csv": "d2,Loot\n1,a\n2,b\n"}).kit.links
    assert [links.resolve(Target("loot.md", path)).file for path in ("loot", "loot.csv")] == ["loot.md", "loot.csv"]


def test_check_explains_what_is_rolled_and_what_is_not(tmp_path):
    text = "# Size\nRoll 2d6 and use the lower.\n\n" + table("d6 | Size", "1-5 | Farm", "6 | City")
    folder = write_files(tmp_path, {"a.md": text + "# Ranks\n" + table("Level | Title", "1 | Page", "2 | Squire")})
    printed = CliRunner().invoke(check, [str(folder), "--explain"]).output
    assert "a.md:4: Size: 2d6kl1 over 2 rows" in printed
    assert '"Level" is looked up, not rolled [statistic]' in printed
    record = json.loads(CliRunner().invoke(check, [str(folder), "--explain", "--json"]).output)
    assert [reason["rule"] for reason in record["tables"][0]["reasons"]] == ["die-in-header", "dice-in-words"]
    assert [(miss["name"], miss["line"]) for miss in record["not_rolled"]] == [("Ranks", 10)]


def test_the_manual_lists_every_rule_of_reading():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "generator/parse/tables").glob("*.py"))
    rules = set(
        re.findall(r'(?:rolled|in_doubt|amended|Reason|decided)\(\s*(?:"?\w+"?, (?="[a-z-]+",))?"([a-z-]+)",', source)
    )
    manual = (ROOT / "docs/reading.md").read_text(encoding="utf-8")
    assert len(rules) > 20
    assert {rule for rule in rules if f"`{rule}`" not in manual} == set()


@pytest.mark.parametrize(
    ("cell", "replaced", "by_face"),
    [
        (
            "Roll 1d4 for it: on a 1, a hare; on a 2–3, 2 foxes; on a 4, an elk. It flees.",
            "on a 1…an elk",
            ("a hare", "2 foxes", "2 foxes", "an elk"),
        ),
        ("A pedlar (d4: 1–3 rope, 4 oil (rancid)) waves.", "1–3 ro…ancid)", ("rope", "rope", "rope", "oil (rancid)")),
        ("Go d4 (1-2: north, 3-4: south)", "1-2: n… south", ("north", "north", "south", "south")),
        ("Roll d4: 1=M, 2=CC, 3=RC, or 4=W.", "1=M, 2…or 4=W", ("M", "CC", "RC", "W")),
        ("Roll d4. (1-2) the inn (3-4) the mill.", "(1-2) …e mill", ("The inn", "The inn", "The mill", "The mill")),
    ],
)
def test_options_inside_a_cell_share_out_their_die(cell, replaced, by_face):
    match, dice = next(find_dice(cell))
    start, end, found, _ = inline_roll(cell, dice, match.end())
    assert (f"{cell[start : start + 6]}…{cell[end - 6 : end]}", found) == (replaced, by_face)


@pytest.mark.parametrize("cell", ["1d2 guards with 1 dog and 2 spears", "Roll d4: on a 1, it breaks.", "1d4 rats"])
def test_other_numbers_after_dice_are_not_options(cell):
    match, dice = next(find_dice(cell))
    assert inline_roll(cell, dice, match.end()) is None


def test_an_option_inside_a_cell_is_picked_in_place(tmp_path):
    rows = "1 | Roll 1d4: on a 1, a hare; on a 2-4, a fox.", "2 | Roll d4 twice. (1-2) inn (3-4) mill."
    kit = report_on(tmp_path, table("d2 | Find", *rows)).kit
    rolled = islice(Run(kit, *kit.tables.values()).rolls("a"), 100)
    assert {summarise(view_result(result)) for result in rolled} == {
        "A hare.",
        "A fox.",
        "Roll d4 twice. (1-2) inn (3-4) mill.",
    }


@pytest.mark.parametrize(
    ("cell", "rolled"),
    [
        ("A sword (1d8 damage)", 0),
        ("Dagger, d4 damage", 0),
        ("Torches, usage die d8", 0),
        ("A set of d6s", 0),
        ("Falling rocks deal 2d6 damage", 1),
        ("1d4 daggers", 1),
    ],
)
def test_a_die_that_belongs_to_a_thing_is_not_rolled(tmp_path, cell, rolled):
    assert len(only_table(tmp_path, table("d2 | Find", f"1-2 | {cell}")).rows[0].recipe.fillers) == rolled
