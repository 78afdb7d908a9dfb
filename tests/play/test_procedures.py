import math
from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from generator.check.report import load
from generator.play.odds_records import procedure_record
from generator.play.regions import asked_odds, in_region
from generator.play.result import every_line
from generator.play.runs import Run
from generator.play.view import deeds_in, view_result
from tests.parse.reading import report_on
from tests.play.rolling import kit_of, run_of, section, texts, with_step_rolls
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


SKY, MOOD = "a.md#sky", "a.md#mood"


def test_loops_with_checks_and_modifiers_are_solved_exactly(tmp_path):
    found = run_of(kit_of(tmp_path, STORM), "trip", passing=Fraction(1, 2)).outcomes()
    # A roll comes round again 3 times in 8, so there are 8/5 rolls. Without Gust it is 1 in 8, and 8/7 rolls.
    assert (found.finished, found.stopped) == (Fraction(2, 5), {(SKY, 4): Fraction(2, 5)})
    assert found.failed == {(SKY, 2): Fraction(1, 5)}
    assert found.results[MOOD, 2, ""] == Fraction(8, 7) / 4 / 2
    assert found.expected[SKY] == dict.fromkeys((1, 2, 3, 4), Fraction(2, 5))


def test_a_reroll_rows_modifier_adds_each_time(tmp_path):
    text = STORM.replace("d2", "d6").replace("| 1 | Low", "| 1-4 | Low").replace("| 2 | High", "| 5-6 | High")
    views = view_result(with_step_rolls(run_of(kit_of(tmp_path, text), "trip"), [1, 1, 3], [6]))
    assert [view.title for view in views] == ["Gust", "Gust", "Clear", "Low"]
    assert views[-1].arithmetic == "6 − 2 = 4"


def test_a_failed_check_ends_the_run(tmp_path):
    result = with_step_rolls(run_of(kit_of(tmp_path, STORM), "trip", passing=Fraction(0)), [2])
    assert (result.ended, [line.checks for line in result.lines]) == ("failed", [[False]])


@pytest.mark.parametrize(
    ("roll", "modifier", "working"), [(14, 3, "14 + 3 → 21"), (21, -1, "21 − 1 → 16"), (11, -3, "11 − 3 → 11")]
)
def test_a_modifier_on_a_d66_moves_face_by_face(tmp_path, roll, modifier, working):
    kit = kit_of(tmp_path, section("Far", "d66 | Far", "11-16 | a", "21-66 | b"))
    assert view_result(with_step_rolls(run_of(kit, "far", modifier=modifier), [roll]))[0].arithmetic == working


def test_roll_twice_is_followed_within_a_limit_and_has_no_bound(tmp_path):
    run = run_of(
        report_on(tmp_path, {"a.md": section("Loot", "d4 | Loot", "1-3 | Roll twice", "4 | Opal")}).kit, "loot"
    )
    runs = [list(every_line(result.lines)) for result in islice(run.rolls("a"), 30)]
    assert max(map(len, runs)) == 101
    assert all(len(line.beneath) == 2 * (line.layout.row == 1) or line.cut_short for each in runs for line in each)
    assert run.outcomes().expected["a.md#loot"] == {1: math.inf, 2: math.inf}
    assert len(texts(run, 30)) == 30


def test_expected_counts_are_exact_where_rolls_recurse(tmp_path):
    text = section("Loot", "d6 | Loot", "1-2 | Roll twice", "3-5 | Roll on [Gem](#gem)", "6 | Dust")
    found = run_of(kit_of(tmp_path, text + section("Gem", "d2 | Gem", "1 | Jet", "2 | Opal")), "loot").outcomes()
    # Each roll leads to 2/3 of another, so there are 3 in all.
    assert found.expected == {
        "a.md#loot": {1: 1, 2: Fraction(3, 2), 3: Fraction(1, 2)},
        "a.md#gem": {1: Fraction(3, 4), 2: Fraction(3, 4)},
    }


def test_a_stop_inside_a_recursion_is_rounded_and_says_so(tmp_path):
    text = section("Loot", "d3 | Loot | Then", "1 | Roll twice |", "2 | Trap | stop", "3 | Dust |")
    found = run_of(kit_of(tmp_path, text), "loot").outcomes()
    assert not found.exact
    assert float(found.finished) == pytest.approx((3 - 5**0.5) / 2)  # The root of 3q = q² + 1.
    assert found.expected["a.md#loot"] == {1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize("then", ["", "mark Gems"])
def test_draws_with_no_duplicates_have_exact_odds(tmp_path, then):
    text = section("Bag", "d2 | Bag", "1-2 | Roll twice on [Gems](#gems), no duplicates")
    text += section("Gems", "d4 | Gem | Then", f"1-2 | Jet | {then}", "3 | Opal |", "4 | Ruby |")
    counts = run_of(kit_of(tmp_path, text), "bag").outcomes().expected["a.md#gems"]
    assert counts == {1: Fraction(5, 6), 2: Fraction(7, 12), 3: Fraction(7, 12)}  # Jet: 1/2 + 1/2 × 2/3.


def test_a_jump_back_is_a_loop_with_exact_odds(tmp_path):
    text = "## Delve\n\nRolls in order: Room, Door\n\n" + section("Room", "d2 | Room", "1 | Hall", "2 | Cell")
    text += section("Door", "d3 | Door | Then", "1-2 | Open | go to Room", "3 | Locked |")
    run = run_of(kit_of(tmp_path, text), "delve")
    assert run.outcomes().expected["a.md#room"] == {1: Fraction(3, 2), 2: Fraction(3, 2)}
    views = view_result(with_step_rolls(run, [1, 2], [1, 3]))
    assert [view.title for view in views] == ["Hall", "Open", "Cell", "Locked"]


def test_a_jump_that_never_lets_go_is_endless(tmp_path):
    text = "## Delve\n\nRolls in order: Room\n\n" + section("Room", "d2 | Room | Then", "1-2 | Hall | go to Room")
    assert [problem.code for problem in load(write_files(tmp_path, {"a.md": text})).problems] == ["endless"]


def test_next_effects_last_for_one_run_of_a_series(tmp_path):
    kit = kit_of(tmp_path, section("Sky", "d2 | Sky | Then", "1 | Fair |", "2 | Gale | next Sky -1"))
    in_series, apart = (" ".join(texts(run_of(kit, "sky"), series=series)) for series in (True, False))
    assert "Gale Gale" in apart and "Gale Gale" not in in_series and "Gale Fair Gale" in in_series


def test_next_try_falls_on_the_next_entry_roll_only(kit):
    hunt = kit.procedure("hunt")
    results = list(islice(Run(kit, hunt, entry=hunt.entries[0]).rolls("a", series=True), 1500))
    were_cold = [result.ended == "stopped" for result in results]
    assert any(were_cold)
    assert [result.lines[0].throw.modifier for result in results[1:]] == [-cold for cold in were_cold[:-1]]


def test_a_next_try_with_no_entry_roll_is_reported(tmp_path):
    text = "## Day\n\nRolls in order: Sky\n\n" + section(
        "Sky", "d2 | Sky | Then", "1 | Fair |", "2 | Ice | next try -1"
    )
    assert [(p.line, p.code) for p in load(write_files(tmp_path, {"a.md": text})).problems] == [(10, "effect")]


CAMP = """## Camp

Rolls in order: Ground, Outcome, Risk

| Entry | Chance | Starts at |
|-|-|-|
| Look | 25% | Ground |

## Ground

| Ground | DC | Then |
|-|-|-|
| Marsh | 8 | raise DC by 2 |
| Moor | 12 | |

Then: add DC to Toil

## Outcome

| Outcome | Then |
|-|-|
| Success | grow two Torches; add 1d4 to Fuel; stop |
| Failure | shrink every Torch by 2 |

## Risk

- Rain
- Thieves

## Torch

Sizes: d8, d6, out
Shrinks on: 1
"""


def test_the_referee_chooses_steps_whose_effects_reach_the_tracker(tmp_path):
    kit = kit_of(tmp_path, CAMP)

    def deeds(outcome):
        run = run_of(kit, "camp", choices={"a.md#ground": 1, "a.md#outcome": outcome})
        views = view_result(next(run.rolls("a")))
        return len(views), [(each.deed.target, each.amount, each.deed.holders) for each in deeds_in(views)]

    assert deeds(2) == (3, [("Toil", 10, 1), ("a.md#torch", -2, 0)])
    steps, (_, torch, (_, fuel, _)) = deeds(1)
    assert (steps, torch) == (2, ("a.md#torch", 1, 2)) and 1 <= fuel <= 4
    entry = kit.procedure("camp").entries[0]
    assert run_of(kit, "camp", entry=entry).outcomes().expected["a.md#risk"][1] == Fraction(1, 16)


def test_a_rare_row_keeps_a_face_on_a_d1000(tmp_path):
    text = "## Sea\n| 3d6 | Sea |\n|-|-|\n| 3 | Kraken |\n| 4-11 | Calm |\n| 12-18 | Rough |\n"
    kit = kit_of(tmp_path, text + "## Sea by season\n| Season | Favours |\n|-|-|\n| Winter | Rough |\n")
    table, winter = kit.table_names.find("sea"), kit.regions["winter"]
    assert asked_odds(table, winter.odds[table.ref]) == [Fraction(1, 432), Fraction(134, 432), Fraction(297, 432)]
    assert (str(in_region(table, winter).dice), in_region(table, winter).ranges) == (
        "1d1000",
        [(1, 2), (3, 312), (313, 1000)],
    )


@pytest.mark.parametrize(("favours", "exactly"), [("Calm, Rough", ""), ("Rough", "Calm 90%"), ("", "Calm 1-in-10")])
def test_odds_that_cannot_be_had_are_an_error(tmp_path, favours, exactly):
    text = "## Sea\n| d6 | Sea |\n|-|-|\n| 1-3 | Calm |\n| 4-6 | Rough |\n"
    text += "## Sea by season\n| Season | Favours | Exactly |\n|-|-|-|\n"
    report = load(write_files(tmp_path, {"a.md": f"{text}| Winter | {favours} | {exactly} |\n"}))
    assert [(problem.line, problem.code, problem.severity) for problem in report.problems] == [(9, "region", "error")]


GEMS = section("Gems", "d6 | Gem", "1 | Jet", "2-5 | Opal", "6 | Ruby")


def shares_of(run, table):
    """Each row's exact odds, and its share of a long run."""
    rows = [
        line.layout.row
        for result in islice(run.rolls("a"), 1500)
        for line in every_line(result.lines[:1])
        if line.layout.ref == table
    ]
    exact = run.outcomes().expected[table]
    assert {row: rows.count(row) / 1500 for row in exact} == pytest.approx(exact, abs=0.05)
    return exact


def test_other_dice_and_a_large_modifier_have_the_odds_that_they_roll(tmp_path):
    kit = kit_of(tmp_path, section("Bag", "d2 | Bag", "1-2 | Roll d20 on [Gems] at -10") + GEMS)
    assert shares_of(run_of(kit, "bag"), "a.md#gems") == {1: Fraction(11, 20), 2: Fraction(1, 5), 3: Fraction(1, 4)}


def test_a_draw_with_its_own_dice_is_on_the_plain_table_in_any_region(tmp_path):
    text = section("Bag", "d2 | Bag", "1-2 | Roll 1d4 on [Gems]") + GEMS
    kit = kit_of(tmp_path, text + section("Gems by land", "Land | Favours", "Hill | Jet"))
    assert shares_of(run_of(kit, "bag", region=kit.regions["hill"]), "a.md#gems") == {
        1: Fraction(1, 4),
        2: Fraction(3, 4),
    }


def test_a_row_is_not_ignored_where_it_is_the_only_one_left(tmp_path):
    kit = kit_of(tmp_path, section("Bag", "d2 | Bag | Then", "1-2 | Roll on [Gems], rerolling 6 | Gems +5") + GEMS)
    assert shares_of(run_of(kit, "bag"), "a.md#gems") == {3: 1}


def test_a_columns_empty_cells_are_rolled_again(tmp_path):
    kit = kit_of(tmp_path, section("Names", "d3 | First | Last", "1 | Ann | Reed", "2 | Bo | —", "3 | Cy |"))
    assert set(texts(run_of(kit, "names", column="last"))) == {"Reed"}


@pytest.mark.parametrize(
    ("effect", "reset"),
    [
        ("raise Depth by 2 for each earlier try", "reset Sky"),
        ("augmentez Depth de 2 par essai précédent", "réinitialisez Sky"),
        ("erhöhe Depth um 2 pro früherem Versuch", "setze Sky zurück"),
        ("sube Depth en 2 por cada intento anterior", "reinicia Sky"),
    ],
)
def test_each_row_counts_its_own_earlier_tries_until_they_are_reset(tmp_path, effect, reset):
    rows = [
        f"1-3 | Rain | 10 | {effect}",
        f"4-6 | Storm | 10 | {effect}",
        "7 | Dry | 10 | ",
        f"8 | Thaw | 10 | {reset}",
    ]
    run = run_of(kit_of(tmp_path, section("Sky", "d8 | Sky | Depth | Then", *rows)), "sky")
    tries, most = Counter(), 0
    for text in texts(run, series=True):
        sky = text.split()[0]
        if sky == "Thaw":
            tries.clear()
        if sky in ("Rain", "Storm"):
            assert text == f"{sky} · Depth: {10 + 2 * tries[sky]} · Earlier tries: {tries[sky]}"
            tries[sky] += 1
            most = max(most, tries[sky])
    assert most > 3
    assert all("Depth: 10" in text for text in texts(run))


def test_a_reset_with_nothing_to_forget_is_reported(tmp_path):
    write_files(tmp_path, {"a.md": section("Sky", "d2 | Sky | Then", "1 | Rain |", "2 | Thaw | reset Sky")})
    (problem,) = load(tmp_path).problems
    assert (problem.line, problem.severity) == (6, "warning") and "no row of Sky keeps a count" in problem.message


def test_an_effect_that_finishes_its_rows_sentence_stays_in_the_line_of_text(tmp_path):
    rows = ["1 | If it is night: | next Sky +1", "2 | Calm | next Sky -1"]
    run = run_of(kit_of(tmp_path, section("Sky", "d2 | Sky | Then", *rows)), "sky")
    assert set(texts(run)) == {"If it is night: Next time, Sky +1.", "Calm"}


@pytest.mark.parametrize(("steps", "reached"), [("Sky, Foe, Find", {"sky", "find"}), ("Sky, Foe", {"sky"})])
def test_skip_passes_over_the_next_step(tmp_path, steps, reached):
    text = f"## Day\n\nRolls in order: {steps}\n\n" + section("Sky", "d2 | Sky | Then", "1-2 | Calm | skip Foe")
    text += section("Foe", "d2 | Foe", "1-2 | Wolf") + section("Find", "d2 | Find", "1-2 | Coin")
    assert set(run_of(kit_of(tmp_path, text), "day").outcomes().expected) == {f"a.md#{id}" for id in reached}


@pytest.mark.parametrize(("effect", "severity"), [("skip Find", "error"), ("Foe +1d4", "warning")])
def test_an_effect_that_cannot_do_what_it_seems_to_is_reported(tmp_path, effect, severity):
    text = "## Day\n\nRolls in order: Sky, Foe, Find\n\n" + section("Sky", "d2 | Sky | Then", f"1-2 | Calm | {effect}")
    text += section("Foe", "d2 | Foe", "1-2 | Wolf") + section("Find", "d2 | Find", "1-2 | Coin")
    assert [(each.code, each.severity) for each in report_on(tmp_path, text).problems] == [("effect", severity)]


def test_dice_after_a_name_move_that_counter(tmp_path):
    text = "## Day\n\nRolls in order: Sky\n\n" + section(
        "Sky", "d2 | Sky | Then", "1 | Red | Doom +1d4", "2 | Blue | Doom -d6"
    )
    effects = [row.effects[0] for row in kit_of(tmp_path, text).tables["a.md#sky"].rows]
    assert [(each.counter, each.amount, str(each.dice)) for each in effects] == [
        ("Doom", 1, "1d4"),
        ("Doom", -1, "1d6"),
    ]


def test_an_arrow_parts_steps_unless_it_is_in_a_tables_name(tmp_path):
    text = "## Day\n\nRolls in order: Sky > Foe, Depth > 10\n\n"
    text += "".join(section(name, "d2 | Result", "1-2 | Calm") for name in ("Sky", "Foe", "Depth > 10"))
    assert kit_of(tmp_path, text).procedure("day").steps == ("a.md#sky", "a.md#foe", "a.md#depth-10")


@pytest.mark.parametrize(
    ("steps", "then"),
    [
        ("[Sky](#sky) (at dawn), [Foe](#foe)", ""),
        ("first [Sky](#sky), finally [Foe](#foe)", ""),
        ("Sky, Foe", "set Mood to asleep until dawn"),
        ("Sky, Foe", "set Mood to 1 per player"),
        ("Sky, Foe", "advance days until winter"),
        ("Sky, Foe", "advance hard times"),
    ],
)
def test_words_that_change_no_roll_may_stand_in_a_step_or_an_effect(tmp_path, steps, then):
    text = f"## Day\n\nRolls in order: {steps}\n\n" + section("Sky", "d2 | Sky | Then", f"1-2 | Calm | {then}")
    report = report_on(tmp_path, text + section("Foe", "d2 | Foe | Mood", "1-2 | Imp | sly"))
    assert not report.problems and len(report.kit.procedure("day").steps) == 2


@pytest.mark.parametrize("words", ["Storm. No travel; go to Camp.", "Go to Camp"])
def test_a_jump_in_the_words_of_a_row_with_no_effects_is_reported(tmp_path, words):
    text = "## Day\n\nRolls in order: Sky, Camp\n\n" + section("Sky", "d2 | Sky | Then", "1 | Fair |", f"2 | {words} |")
    text += section("Camp", "d2 | Camp", "1-2 | Dry")
    assert [(p.line, p.code) for p in load(write_files(tmp_path, {"a.md": text})).problems] == [(10, "effect")]


def test_a_step_picks_the_column_that_its_row_names(tmp_path):
    text = "## Day\n\nRolls in order: Land, Wild\n\n" + section("Land", "d4 | Land", "1-3 | Forest", "4 | Swamps")
    kit = kit_of(tmp_path, text + section("Wild", "d2 | Forest | Swamp", "1 | elf | hag", "2 | boar | eel"))
    run = run_of(kit, "day")
    assert set(texts(run)) == {"Forest. elf", "Forest. boar", "Swamps. hag", "Swamps. eel"}
    assert set(texts(run_of(kit, "day", column="swamp"))) == {
        "Forest. hag",
        "Forest. eel",
        "Swamps. hag",
        "Swamps. eel",
    }
    odds = {each["result"]: str(each["odds"]) for each in procedure_record(run, run.subject, run.outcomes())["results"]}
    assert (odds["Forest: elf"], odds["Swamp: eel"]) == ("3/8", "1/8")


def test_only_the_steps_own_roll_in_the_right_column_picks(tmp_path):
    land = section("Land", "d2 | Ground | Sky", "1 | Forest | Rain", "2 | Swamp | Sun")
    text = "## Day\n\nRolls in order: Land, Sight, Wild\n\n" + land.replace("\n\n", "\n\nRoll for each column.\n\n", 1)
    text += section("Sight", "d2 | Sight", "1-2 | Smoke over a [Ground]")
    kit = kit_of(tmp_path, text + section("Wild", "d2 | Forest | Swamp", "1-2 | elf | hag"))
    pairs = {(words[1], words[-1]) for words in map(str.split, texts(run_of(kit, "day")))}
    assert pairs == {("Forest", "elf"), ("Swamp", "hag")}
