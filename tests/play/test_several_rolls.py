"""Several rolls on one table, asked for by the words above it or offered by a cell."""

from fractions import Fraction
from itertools import islice, permutations

import pytest

from generator.aids.site.chances import bar
from generator.aids.site.odds import odds
from generator.play.chance import Chance
from generator.play.deal import deal
from generator.play.edition import edition
from generator.play.view import summarise, view_result
from generator.play.walker import Walker
from tests.play.rolling import kit_of, run_of, section, texts

GEMS = ("jet", "opal", "ruby", "sard")


def gems_under(words):
    rows = (f"{number} | {gem}" for number, gem in enumerate(GEMS, 1))
    return section("Gems", "d4 | Gem", *rows).replace("\n\n", f"\n\n{words}\n\n", 1)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Roll twice.", "2"),
        ("**Roll twice:**", "2"),
        ("Roll 1d4 twice.", "2"),
        ("Roll 1d3 times on this table.", "1d3"),
        ("Roll three times on the table below to stock the shop:", "3"),
        ("To make a villain, roll twice and combine the results.", "2"),
        ("When you make a character, roll twice.", "2"),
        ("Roll twice for each NPC.", "2"),
        ("Roll twice or choose two.", "2"),
        ("Every character rolls twice on this table, re-rolling duplicates.", "2 distinct"),
        ("Shops are small. Roll three times (no duplicates).", "3 distinct"),
        ("Roll 2d4 and take both gems, one for each die.", "2"),
        ("Roll twice.\n\n> [!note]\n> They glow.", "2"),
        ("Roll twice. Add them to your pack.", "2"),
        ("Roll twice and pick one.", None),
        ("Roll twice. Choose one.", None),
        ("Roll three times. The player keeps one and discards the rest.", None),
        ("To play on hard mode, roll twice.", None),
        ("Bosses are richer. Roll twice for each boss.", None),
        ("Roll twice for each point of Luck.", None),
        ("Roll twice for every 100 gp spent.", None),
        ("Roll twice to find the row and the column.", None),
        ("Roll twice a day.", None),
        ("Roll twice on this table per day.", None),
        ("For a boss, roll twice.", None),
        ("Roll twice for large towns.", None),
        ("You may roll twice.", None),
        ("Roll once or twice.", None),
        ("Roll up to three times.", None),
        ("Roll twice if it is night.", None),
        ("Big town? Roll twice.", None),
        ("Roll twice and take the higher.", None),
        ("Roll twice. Keep the lower.", None),
        ("Roll twice on Metals.", None),
    ],
)
def test_words_above_a_table_count_its_rolls_only_if_they_always_hold(tmp_path, words, meant):
    several = kit_of(tmp_path, gems_under(words)).tables["a.md#gems"].several
    assert (several and f"{several.times}{' distinct' * several.distinct}") == meant


def test_a_description_stays_with_its_row(tmp_path):
    text = section("Marks", "d2 | Mark | Description", "1 | Horn | Long", "2 | Tail | Thin")
    kit = kit_of(tmp_path, text.replace("\n\n", "\n\nRoll twice, no duplicates.\n\n", 1))
    assert set(texts(run_of(kit, "marks"))) == {"Horn: Long; Tail: Thin", "Tail: Thin; Horn: Long"}


def test_they_are_all_made_and_have_exact_odds(tmp_path):
    run = run_of(kit_of(tmp_path, gems_under("Roll twice, rerolling duplicates.")), "gems")
    assert set(texts(run)) == {f"{first}; {second}" for first, second in permutations(GEMS, 2)}
    assert run.outcomes().expected == {"a.md#gems": dict.fromkeys((1, 2, 3, 4), Fraction(1, 2))}


def test_a_modifier_is_for_each_of_them(tmp_path):
    run = run_of(kit_of(tmp_path, gems_under("Roll twice.")), "gems", modifier=3)
    assert set(texts(run)) == {"sard; sard"}


def test_a_slot_is_still_one_roll(tmp_path):
    kit = kit_of(tmp_path, gems_under("Roll twice.") + "## Ring\n\nResult: [Gem] ring\n")
    assert set(texts(run_of(kit, "ring"))) == {f"{gem} ring" for gem in GEMS}


def test_a_step_makes_them_all_and_its_deck_has_an_edition_of_its_own(tmp_path):
    once, twice = (
        kit_of(tmp_path, "## Dig\n\nRolls in order: Gems\n\n" + gems_under(words)) for words in ("", "Roll twice.")
    )
    cards = deal(twice, twice.procedures[0], None, "a", 10).cards
    assert {len(summarise(view_result(card.results[0])).split("; ")) for card in cards} == {2}
    assert edition(once, once.procedures[0]) != edition(twice, twice.procedures[0])


@pytest.mark.parametrize(("words", "count"), [("roll on", 1), ("roll three times on", 3)])
def test_an_offer_makes_as_many_rolls_as_it_says(tmp_path, words, count):
    text = section("Cave", "d2 | Cave", f"1-2 | If they dig, {words} [Gems](#gems)") + gems_under("")
    run = run_of(kit_of(tmp_path, text), "cave")
    (offer,) = next(run.rolls("a")).lines[0].layout.offers
    said = summarise(view_result(Walker(run.program, {}).walk(offer.routine, Chance("a"))))
    assert len(said.split("; ")) == count and set(said.split("; ")) <= set(GEMS)


def test_one_row_with_a_second_roll_does_not_undo_them(tmp_path):
    text = gems_under("Roll twice.").replace("sard", "Roll 1d2:<br>1. red<br>2. blue")
    assert kit_of(tmp_path, text).tables["a.md#gems"].roll_label == "2 × d4"


def test_they_may_come_to_none(tmp_path):
    run = run_of(kit_of(tmp_path, gems_under("Roll 1d2-1 times.")), "gems")
    assert run.subject.roll_label == "(1d2-1) × d4"
    assert {view_result(result)[0].title for result in islice(run.rolls("a"), 100)} == {"—", *GEMS}


def test_the_odds_page_charts_a_step_that_has_them(tmp_path):
    kit = kit_of(tmp_path, "## Dig\n\nRolls in order: Gems\n\n" + gems_under("Roll twice."))
    chart = odds(kit).procedures[0].regions[0].starts[0].charts[-1]
    assert chart.bars == tuple((gem, bar(Fraction(1, 2))) for gem in GEMS)
