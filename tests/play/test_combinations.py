"""Features that are right alone, put together."""

from collections import Counter
from fractions import Fraction

import pytest

from generator.check.report import load
from generator.play.deal import deal
from generator.play.edition import edition
from generator.play.view import summarise, view_result
from tests.play.rolling import kit_of, run_of, section, texts
from tests.support import write_files


def trip(*steps):
    return f"## Trip\n\nRolls in order: {', '.join(steps)}\n\n"


def faults(folder, text):
    return [(each.severity, each.source) for each in load(write_files(folder, {"a.md": text})).problems]


BEAST = section("Beast", "d6 | Beast", "1-4 | Hare", "5 | Wolf", "6 | Dragon") + section(
    "Beast by region", "Region | Favours", "Moor | Hare"
)
LINKED_MODIFIER = (
    trip("Road", "Beast")
    + section("Road", "d2 | Road", "1-2 | Roll on [Omen](#omen)")
    + section("Omen", "d2 | Omen | Then", "1-2 | Good | Beast -1")
    + BEAST
)
GATE = section("Gate", "d2 | Gate | Then", "1 | Lost | go to Road", "2 | Out |")


def test_a_card_rolls_the_dice_that_an_effect_leaves_it(tmp_path):
    kit = load(write_files(tmp_path, {"a.md": LINKED_MODIFIER})).usable_kit(strict=False)
    cards = deal(kit, kit.procedures[0], kit.region("moor"), "a", 60).cards
    beasts = Counter(view_result(card.results[0])[-1].title for card in cards)
    assert set(beasts) == {"Hare", "Wolf"} and beasts["Hare"] > 40


def test_a_modifier_to_regional_odds_is_reported_wherever_it_is_written(tmp_path):
    assert faults(tmp_path, LINKED_MODIFIER) == [("warning", "| 1-2 | Good | Beast -1 |")]
    on_a_line = trip("Road", "Beast") + section("Road", "d2 | Road", "1-2 | Mud") + "Then: Beast -1\n\n" + BEAST
    assert faults(tmp_path, on_a_line) == [("error", "Then: Beast -1")]


def test_a_linked_table_cannot_jump_out_of_the_procedure(tmp_path):
    text = trip("Road") + section("Road", "d2 | Road", "1-2 | Roll on [Omen](#omen)") + BEAST
    text += section("Omen", "d2 | Omen | Then", "1-2 | Crow | go to Beast")
    assert faults(tmp_path, text) == [("error", "| 1-2 | Crow | go to Beast |")]


def lone(meeting):
    return (
        trip("Sky", "Meet")
        + section("Sky", "d2 | Sky | Then", "1-2 | Fog | set Party to 1")
        + section("Meet", "d2 | Meet | Party", "1 | Drovers | 4", f"2 | {meeting} |")
        + section("Foe", "d2 | Foe | Party", "1-2 | Bandits | 6")
    )


def test_a_set_value_fills_an_empty_cell(tmp_path):
    kit = kit_of(tmp_path, lone("Ghost"))
    assert set(texts(run_of(kit, "trip"))) == {"Fog. Drovers · Party: 1", "Fog. Ghost · Party: 1"}
    assert set(texts(run_of(kit, "meet"))) == {"Drovers · Party: 4", "Ghost"}


def test_a_change_reaches_a_follow_up_and_so_makes_a_new_edition(tmp_path):
    kit = kit_of(tmp_path, lone("Roll on [Foe](#foe)"))
    assert {text.rpartition("Party: ")[2] for text in texts(run_of(kit, "trip"))} == {"1"}
    assert edition(kit, kit.procedures[0]) != "fce0"  # As the first release printed it, with six bandits.


def test_a_change_in_one_draw_leaves_the_other_alone(tmp_path):
    foe = section("Foe", "d2 | Foe | Party | Then", "1 | Chief | 6 | set Party to 1", "2 | Band | 6 |")
    kit = kit_of(tmp_path, section("Camp", "d2 | Camp", "1-2 | Roll twice on [Foe](#foe)") + foe)
    assert "Roll twice on Foe: Chief · Party: 1; Band · Party: 6" in texts(run_of(kit, "camp"))


def test_a_raise_in_a_loop_leaves_earlier_visits_as_they_were(tmp_path):
    text = trip("Road", "Gate") + section("Road", "d2 | Road | DC", "1-2 | Mud | 10")
    kit = kit_of(tmp_path, text + GATE.replace("go to", "raise DC by 2; go to"))
    assert "Mud · DC: 10. Lost. Mud · DC: 12. Lost. Mud · DC: 14. Out" in texts(run_of(kit, "trip"))


def test_earlier_tries_count_once_however_often_the_row_comes_in_a_run(tmp_path):
    road = section("Road", "d2 | Road | DC | Then", "1-2 | Mud | 10 | raise DC by 2 for each earlier try")
    runs = texts(run_of(kit_of(tmp_path, trip("Road", "Gate") + road + GATE), "trip"), 20, series=True)
    assert any("Lost" in text for text in runs[1:])
    for tries, text in enumerate(runs):
        assert set(text.removesuffix(". Out").split(". Lost. ")) == {
            f"Mud · DC: {10 + 2 * tries} · Earlier tries: {tries}"
        }


def test_two_rolled_counts_in_a_row_do_not_hang_on_each_other(tmp_path):
    text = section(
        "Road", "d2 | Road | More", "1-2 | Roll 1d2-1 times on [Gem](#gem) | Roll 1d2-1 times on [Coin](#coin)"
    )
    kit = kit_of(tmp_path, text + section("Gem", "d2 | Gem", "1-2 | Ruby") + section("Coin", "d2 | Coin", "1-2 | Tin"))
    found = Counter(("Ruby" in text, "Tin" in text) for text in texts(run_of(kit, "road"), 400))
    assert len(found) == 4 and min(found.values()) > 70


def test_any_cell_of_a_table_has_even_odds(tmp_path):
    names = section("Names", "d2 | He | She", "1 | Al | Bea", "2 | Cy | Di") + "^names\n"
    kit = kit_of(tmp_path, section("Top", "d2 | Top", r"1-2 | `dice: [[a#^names]]\|xy`") + names)
    lines = run_of(kit, "top").outcomes().lines
    assert [count for line, count in lines.items() if line.ref == "a.md#names"] == [Fraction(1, 4)] * 4


def test_opposed_modifiers_in_a_loop_are_followed_and_not_called_exact(tmp_path):
    rows = "1-5 | Up | Road +1; roll again", "6-9 | Down | Road -1; roll again", "10 | Calm |"
    text = (
        trip("Sky", "Road")
        + section("Sky", "d10 | Sky | Then", *rows)
        + section("Road", "d2 | Road", "1 | Mud", "2 | Dust")
    )
    rolling, mud = Counter({0: 1.0}), 0
    for _ in range(200):
        mud += sum(0.1 * share * (1 if total < 0 else 0 if total else 0.5) for total, share in rolling.items())
        before, rolling = rolling, Counter()
        for total, share in before.items():
            rolling.update({total + 1: 0.5 * share, total - 1: 0.4 * share})
    found = run_of(kit_of(tmp_path, text), "trip").outcomes()
    assert not found.exact and found.expected["a.md#road"][1] == pytest.approx(mud, abs=1e-6)


ITEMS = section("Item", "d8 | Item", *(f"{n} | item{n}" for n in range(1, 7)), "7-8 | Roll twice")


def test_no_duplicates_holds_through_a_roll_twice(tmp_path):
    kit = kit_of(tmp_path, section("Bag", "d2 | Bag", "1-2 | Roll 3 times on [Item](#item), no duplicates") + ITEMS)
    run = run_of(kit, "bag")
    drawn = [Counter(word.strip(";") for word in text.split() if word.startswith("item")) for text in texts(run, 2000)]
    assert {max(each.values()) for each in drawn} == {1} and {len(each) for each in drawn} == {3, 4}
    twice = 1 - Fraction(6, 8) * Fraction(5, 7) * Fraction(4, 6)
    assert run.outcomes().expected["a.md#item"] == {**dict.fromkeys(range(1, 7), (3 + twice) / 6), 7: twice}
    assert sum(len(each) == 4 for each in drawn) / 2000 == pytest.approx(twice, abs=0.04)


def test_a_long_table_that_rolls_twice_with_no_duplicates_has_odds(tmp_path):
    rows = *(f"{n} | item{n}" for n in range(1, 100)), "100 | Roll twice, no duplicates"
    expected = run_of(kit_of(tmp_path, section("Item", "d100 | Item", *rows)), "item").outcomes().expected
    assert expected["a.md#item"][1] == Fraction(1, 100) + Fraction(2, 100 * 99)


def test_a_then_line_acts_once_where_each_column_is_rolled(tmp_path):
    inn = section("Inn", "d2 | First | Second", "1 | Red | Owl", "2 | Old | Oak") + "Then: add 1 to Hours\n"
    run = run_of(kit_of(tmp_path, trip("Inn") + inn.replace("\n\n", "\n\n<!-- roll: each column -->\n\n", 1)), "trip")
    assert {summarise(view_result(next(run.rolls(seed)))).count("Add 1 to Hours") for seed in "abcd"} == {1}


def test_a_next_effect_waits_through_a_missed_entry(tmp_path):
    entries = "| Entry | Chance | Starts at |\n|-|-|-|\n| Look | 1-in-2 | Sky |\n\n"
    sky = section("Sky", "d2 | Sky | Then", "1 | Grey | next Sky +1", "2 | Clear |")
    kit = kit_of(tmp_path, trip("Sky") + entries + sky)
    days = [text.split()[-1] for text in texts(run_of(kit, "trip", entry=kit.procedures[0].entries[0]), series=True)]
    skies = " ".join(day for day in days if day in ("Grey", "Clear"))
    assert "Grey time" in " ".join(days) and "Grey Clear" in skies and "Grey Grey" not in skies


def test_a_replacement_needs_no_quotes_and_a_code_is_not_dice(tmp_path):
    sky = section("Sky", "d2 | Sky | Then", "1-2 | Form 3-D6 | Sea 1 becomes The gulls' rest")
    kit = kit_of(tmp_path, trip("Sky", "Sea") + sky + section("Sea", "d2 | Sea", "1 | Calm", "2 | Swell"))
    assert set(texts(run_of(kit, "trip"))) == {"Form 3-D6. The gulls' rest", "Form 3-D6. Swell"}
