from fractions import Fraction

import pytest

from generator.check.report import load
from generator.play.chance import Chance
from generator.play.graph import procedure_graph, table_graph
from generator.play.odds import outcomes
from generator.play.roll import Roller
from generator.play.tint import asked_odds, tinted
from tests.support import write_files

STORM = """
## Trip
Rolls in order: Sky, Mood
## Sky
| d4 | Sky | Then |
|-|-|-|
| 1 | Gust | Mood -1; roll again |
| 2 | Fog | check "Navigate" or stop; roll again |
| 3 | Clear | |
| 4 | Night | stop |
## Mood
| d2 | Mood |
|-|-|
| 1 | Low |
| 2 | High |
"""


def kit_of(tmp_path, text):
    return load(write_files(tmp_path, {"a.md": text})).usable_kit(strict=True)


def test_loops_with_checks_and_modifiers_are_solved_exactly(tmp_path):
    kit = kit_of(tmp_path, STORM)
    found = outcomes(procedure_graph(kit, kit.procedure("trip")), passing=Fraction(1, 2))
    # A roll comes round again 3 times in 8, so there are 8/5 rolls. Without Gust it is 1 in 8, and 8/7 rolls.
    assert (found.finished, found.stopped, found.failed) == (
        Fraction(2, 5),
        {(0, 4): Fraction(2, 5)},
        {(0, 2): Fraction(1, 5)},
    )
    assert found.results[1, 2, ""] == Fraction(8, 7) / 4 / 2


def test_a_reroll_rows_modifier_applies_once(tmp_path):
    kit = kit_of(tmp_path, STORM)
    rolls = [[1, 1, 3], [2]]
    reading = Roller(kit).read(procedure_graph(kit, kit.procedure("trip")), 0, Chance(""), lambda s, n: rolls[s][n])
    assert [(visit.title, visit.modifier) for visit in reading.visits] == [
        ("Gust", 0),
        ("Gust", 0),
        ("Clear", 0),
        ("Low", -1),
    ]


def test_a_failed_check_ends_the_run(tmp_path):
    kit = kit_of(tmp_path, STORM)
    reading = Roller(kit).read(
        procedure_graph(kit, kit.procedure("trip")), 0, Chance(""), lambda *_: 2, lambda _: False
    )
    assert (reading.stopped, reading.failed, len(reading.visits)) == (True, "Navigate", 1)


def test_a_modifier_on_a_d66_moves_face_by_face(tmp_path):
    table = kit_of(tmp_path, "## Far\n| d66 | Far |\n|-|-|\n| 11-16 | a |\n| 21-66 | b |\n").table_names.find("far")
    assert [table.adjust(*roll) for roll in ((16, 1), (21, -1), (11, -3), (66, 2))] == [21, 16, 11, 66]


def test_roll_twice_and_links_are_followed_within_a_limit(tmp_path):
    text = "## Loot\n| d4 | Loot |\n|-|-|\n| 1-3 | Roll twice |\n| 4 | A [gem](#gem) |\n"
    text += "## Gem\n| d2 | Gem |\n|-|-|\n| 1-2 | Opal |\n"
    kit = kit_of(tmp_path, text)
    graph = table_graph(kit.table_names.find("loot"))

    def every(reading):
        return [each for visit in reading.visits for each in (visit, *(v for r in visit.follow_ups for v in every(r)))]

    runs = [every(Roller(kit).read(graph, 0, Chance(str(seed)))) for seed in range(30)]
    assert ["A gem", "Opal"] in [[visit.title for visit in run] for run in runs]
    assert max(map(len, runs)) == 101
    for run in runs:
        assert all(len(v.follow_ups) == {"Roll twice": 2, "A gem": 1, "Opal": 0}[v.title] or v.cut_short for v in run)


def test_a_rare_row_keeps_a_face_on_a_d1000(tmp_path):
    text = "## Sea\n| 3d6 | Sea |\n|-|-|\n| 3 | Kraken |\n| 4-11 | Calm |\n| 12-18 | Rough |\n"
    kit = kit_of(tmp_path, text + "## Sea by season\n| Season | Favours |\n|-|-|\n| Winter | Rough |\n")
    table, winter = kit.table_names.find("sea"), kit.regions["winter"]
    assert asked_odds(table, winter.tints[table.ref]) == [Fraction(1, 432), Fraction(134, 432), Fraction(297, 432)]
    assert (str(tinted(table, winter).dice), tinted(table, winter).ranges) == (
        "1d1000",
        [(1, 2), (3, 312), (313, 1000)],
    )


@pytest.mark.parametrize(("favours", "exactly"), [("Calm, Rough", ""), ("Rough", "Calm 90%"), ("", "Calm 1-in-10")])
def test_odds_that_cannot_be_had_are_an_error(tmp_path, favours, exactly):
    text = "## Sea\n| d6 | Sea |\n|-|-|\n| 1-3 | Calm |\n| 4-6 | Rough |\n"
    text += "## Sea by season\n| Season | Favours | Exactly |\n|-|-|-|\n"
    report = load(write_files(tmp_path, {"a.md": f"{text}| Winter | {favours} | {exactly} |\n"}))
    assert [(problem.line, problem.code, problem.severity) for problem in report.problems] == [(9, "region", "error")]
