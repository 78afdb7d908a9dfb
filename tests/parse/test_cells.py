"""What a cell's words ask for: slots, further rolls, and what is left to the referee."""

import math
import re
from fractions import Fraction
from itertools import permutations

import pytest

from generator.model.effects import Again
from generator.model.rolls import CellDice
from generator.model.text import Blank
from tests.parse.reading import faults, report_on, table
from tests.play.rolling import kit_of, run_of, section, texts

LOOT = section("Loot", "d4 | Loot", "1-2 | nail", "3 | spoon", "4 | urn") + "^bag\n"


def described(draw):
    details = [draw.table.rpartition("#")[2], draw.times != 1 and f"x{draw.times}", draw.dice and f"on {draw.dice}"]
    details += [draw.modifier and f"{draw.modifier:+d}", draw.distinct and "distinct"]
    return " ".join(filter(None, [*details, draw.ignoring and f"not {','.join(map(str, draw.ignoring))}"]))


def reading_of(row):
    found = ["again" for effect in row.effects if effect == Again()] + list(map(described, row.recipe.follow_ups))
    found += [f"slot {described(draw)}" for draw in row.recipe.slots]
    return "; ".join(found + [f"offer {described(draw)}" for cell in row.recipe.cells for draw in cell.offers])


def last_row(folder, words):
    main = section("Main", "d6 | Find", "1-3 | Dust", "4-5 | Ash", f"6 | {words}")
    return kit_of(folder, main, **{"more.md": LOOT}).tables["a.md#main"].rows[-1]


@pytest.mark.parametrize(
    ("words", "reading"),
    [
        ("Roll again", "again"),
        ("Roll twice on a d4", "main x2 on 1d4"),
        ("Roll twice (no duplicates; ignore this result)", "main x2 distinct not 3"),
        ("If touched, it crumbles. Either way, roll on [Loot].", "loot"),
        ("Roll on this table two more times. Both results occur.", "main x2"),
        ("Make another roll", "again"),
        ("Roll a d4 instead", "main on 1d4"),
        ("Roll twice. Duplicates don't count.", "main x2 distinct not 3"),
        ("Roll twice; reroll any further sixes", "main x2 not 3"),
        ("Take two from [Loot](more.md#loot)", "loot x2"),
        ("[Loot](more.md#loot) (roll twice)", "loot x2"),
        ("1d3 times on [Loot]", "loot x1d3"),
        ("See the [Loot](more.md#loot) table", "loot"),
        ("With a guide, roll again", "offer main"),
        ("Roll again; this applies only at sea", "offer main"),
        ("Roll twice and pick one", "offer main x2"),
        ("Is it night? Roll on [Loot].", "offer loot"),
        ("Near a river roll on [Loot]", "offer loot"),
        ("Roll on [Loot] as long as the moon is full", "offer loot"),
        ("Rather than [Loot](more.md#loot), it holds sand", "offer loot"),
        ("Cursed; **re-roll**.", "again"),
        ("Roll once more", "again"),
        ("Roll again on [this table](#main)", "again"),
        ("Reroll, ignoring this result", "again"),
        ("A key, and **roll again**.", "main"),
        ("Roll again and add a curse", "main"),
        ("Roll again + a curse", "main"),
        ("Roll again using d4", "main on 1d4"),
        ("Re-roll on a d4.", "main on 1d4"),
        ("Roll 1d4 on this table", "main on 1d4"),
        ("Roll again, adding 2", "main +2"),
        ("Roll again at -1", "main -1"),
        ("[Roll twice]", "main x2"),
        ("Roll twice more on this table. Both happen.", "main x2"),
        ("Roll 3 times and combine", "main x3"),
        ("Roll two more times, ignoring results of 6", "main x2 not 3"),
        ("Roll twice (ignore this result)", "main x2 not 3"),
        ("Roll twice. Ignore further rolls of 4-6.", "main x2 not 2,3"),
        ("Roll twice, rerolling anything above 5", "main x2 not 3"),
        ("Roll twice; if you get this again, reroll", "main x2 not 3"),
        ("Roll twice, rerolling duplicates and 6s", "main x2 distinct not 3"),
        ("Roll 1d3 times on this table", "main x1d3"),
        ("Roll again on the [Loot](more.md) table", "loot"),
        ("Roll on the Loot table", "loot"),
        ("Roll twice on **[Loot](more.md#loot)**", "loot x2"),
        ("Roll on [Loot](more.md#loot) three times, no repeats", "loot x3 distinct"),
        ("Roll 1d4+1 times on [[more#Loot]]", "loot x1d4+1"),
        ("1d3 rolls on [Loot]", "loot x1d3"),
        ("Two different items from the [Loot] list", "loot x2 distinct"),
        ("2 × [Loot]", "loot x2"),
        ("Roll a d4 on [Loot]", "loot"),
        ("Roll 1d2 on [Loot]", "loot on 1d2"),
        ("Roll on [Loot] at +1", "loot +1"),
        ("Roll on Loot at -1", "loot -1"),
        ("Roll on Loot with a +2 bonus", "loot +2"),
        ("Roll twice on [Loot] and once on [Main]", "loot x2; main"),
        ("Rats (see [Loot](more.md#loot))", "loot"),
        ("[Loot](more.md#loot)", "loot"),
        ("They [drop something](more.md#loot) and run", "loot"),
        ("A chest of [[more#Loot]]", "slot loot"),
        ("`dice: [[more#^bag]]`", "slot loot"),
        ("`dice: 2[[more#^bag]]`", "slot loot x2"),
        ("A bent [loot] or two", "slot loot"),
        ("If it is night, roll again.", "offer main"),
        ("Roll again (if at night).", "offer main"),
        ("Lucky charm: reroll, once per day", "offer main"),
        ("Roll on [Loot](more.md#loot) if they search", "offer loot"),
        ("You may roll on [Loot](more.md#loot)", "offer loot"),
        ("Don’t roll on [Loot](more.md#loot)", "offer loot"),
        ("50% chance of [loot](more.md#loot)", "offer loot"),
        ("On a failure, see [Loot](more.md#loot)", "offer loot"),
        ("Roll on [Loot] or [Main]", "offer loot; offer main"),
        ("Roll on [Loot] for each thief", "offer loot"),
        ("Roll on [Loot], adding the depth", "offer loot"),
        ("Roll on [Loot] a number of times equal to your level", "offer loot"),
        ("Roll again, or choose", "offer main"),
        ("Thieves or rats, roll on [Loot] to see what they can offer", "loot"),
        ("Roll on [Loot] to see if it is any good", "loot"),
        ("Roll 2x on this table", "main x2"),
        ("Roll again with advantage", "main on 2d6kh1"),
        ("Roll twice on [Loot] and take the lower", "loot on 2d4kl1"),
        ("Roll 1-3 times on [Loot](more.md#loot)", "loot x1d3"),
        ("Roll up to three times on [Loot](more.md#loot)", "offer loot x3"),
        ("Anyone who looks rolls on [Loot]", "offer loot"),
        ("Roll on [Loot] twice and [Main] once", "loot x2; main"),
        ("Roll on [Loot] twice and on [Main]", "loot x2; main"),
        ("Roll on the Loot and Main tables", "loot; main"),
        ("1-3: roll on [Loot]; 4-6: nothing", "offer loot"),
        ("Save vs. poison. Failure: roll on [Loot]", "offer loot"),
        ("Thieves only: roll on [Loot]", "offer loot"),
        ("Nothing. Ignore the [Loot](more.md#loot) table", "offer loot"),
        ("Roll on [Loot] in 1d6 days", "offer loot"),
        ("Roll on [Loot], treating 4 as 3", "offer loot"),
        ("Roll on [Loot] but ignore spoons", "offer loot"),
        ("Roll on [Loot] until you get an urn", "offer loot"),
        ("Roll again until you get a result", "again"),
        ("Amulet (roll twice, take best, for initiative)", "offer main x2"),
        ("[Loot] x2", "slot loot x2"),
        ("Two [Loots]", "slot loot x2"),
        ("A sack with 1d4 [Loots]", "slot loot x1d4"),
        ("[Loots] (x3), all different", "slot loot x3 distinct"),
        ("3d6 [Loots]", "slot loot"),
        ("1d4 [Loot]s", "slot loot"),
        ("Level 2 [Loots]", "slot loot"),
        ("Add 2 and roll on [Loot]", "loot +2"),
        ("Go ahead and roll on [Loot]", "loot"),
        ("You have to throw the dice on [Loot] two times", "loot x2"),
        ("If you fall, you have to roll on [Loot]", "offer loot"),
        ("Turn to [Loot](more.md#loot) and roll twice", "loot x2"),
        ("Thieves ([Loot](more.md#loot), p. 12)", "loot"),
        ("+1 to all future [Loot](more.md#loot) rolls", "offer loot"),
        ("1d3 sacks (roll on [Loot] for each)", "offer loot"),
        ("Double any [loot](more.md#loot) you find", "offer loot"),
        ("Your next [loot](more.md#loot) is cursed", "offer loot"),
        ("Roll on [Loot] (Appendix A)", "loot"),
        ("Repeat the roll", "again"),
        ("Add a bell to [Loot](more.md#loot)", "offer loot"),
        ("Add a [loot](more.md#loot) to the heap", "slot loot"),
        ("Never mind the [Loot](more.md#loot)", "offer loot"),
        ("Swap two rows of [Loot](more.md#loot)", "offer loot"),
        ("+2 on [Loot](more.md#loot)", "offer loot"),
        ("[Loot](more.md#loot) #3", "offer loot"),
        ("A ghost does not carry [loot](more.md#loot)", "offer loot"),
        ("[Loot](more.md#loot) will not fit in [loot](more.md#loot)", "slot loot; slot loot"),
        ("A bent [loot](more.md#loot) blocks the entry", "slot loot"),
        ("All who enter are [dazed](more.md#loot)", "offer loot"),
        ("At dusk: [loot](more.md#loot)", "offer loot"),
        ("Save or drop [loot](more.md#loot)", "offer loot"),
        ("[Loot](more.md#loot) appears if they knock", "offer loot"),
        ("A thief has the key to the [Loot](more.md#loot) table", "offer loot"),
        ("The same [loot] as before", "offer loot"),
        ("A [loot] of your choice", "offer loot"),
        ("Pick a [loot](more.md#loot)", "offer loot"),
        ("A [loot] for each thief", "offer loot"),
        ("You meet [loots](more.md#loot)", "slot loot"),
        ("Stolen [loots](more.md#loot)", "slot loot"),
        ("A row of stalls with [loot](more.md#loot)", "slot loot"),
        ("A bag of {Loot}", "slot loot"),
        ("One [loot] per player", "offer loot"),
        ("The rules for this are under [Loot](more.md#loot)", "offer loot"),
        ("Rent is a [loot] per night", "slot loot"),
        ("[Loot](more.md#loot) and [Loot](more.md#loot) are lost", "slot loot; slot loot"),
        ("[Loots](more.md#loot) are worth double", "loot"),
        ("The same `dice: [[more#^bag]]`", "slot loot"),
        ("[Loot] (ignore 1-2)", "offer loot"),
        ("Two [Loots], rerolling duplicates", "slot loot x2 distinct"),
        ("A bent [spoon](more.md#loot)", "offer loot"),
        ("You can run or be [searched](more.md#loot)", "offer loot"),
        ("Cornered, you must [loot](more.md#loot).", "loot"),
        ("Go back to [Loot](more.md#loot)", "loot"),
        ("Loot Table", "loot"),
        ("A loot table", ""),
        ("One small trinket from the Loot table", "loot"),
        ("Roll one row lower on [Loot]", "offer loot"),
        ("Roll a random loot", "loot"),
        ("Fog lifts, roll another find", ""),
        ("Fog lifts, roll another main", "again"),
        ("Roll on the main table", "offer main"),
        ("Roll twice, combining themes", "main x2"),
        ("Roll again and keep both", "offer main"),
        ("A key. Roll again and keep both", "again"),
        ("Two rolls on [Loot] and [Main]", "offer loot x2; offer main x2"),
        (r"A label marked \[Loot\]", ""),
        (r"\[Loot\] on [Loot] on \[Loot\]", "slot loot"),
        (r"\[Loot\] on \[Loot\]", "slot loot; slot loot"),
        ("Roll again on the weather table", ""),
        ("Wolves. Roll again for their mood.", ""),
        ("You may reroll a failed save", ""),
        ("Reroll HP", ""),
        ("Roll against Strength", ""),
        ("Roll twice for damage", ""),
        ("A [heavy] stone", ""),
    ],
)
def test_what_a_cell_asks_for(tmp_path, words, reading):
    assert reading_of(last_row(tmp_path, words)) == reading


@pytest.mark.parametrize(
    ("heading", "cells", "reading"),
    [
        ("Effect", "Roll twice | Roll twice on this table, ignoring 6", "main x2 not 2"),
        ("Effect", "Re-roll | Roll again on this table.", "again"),
        ("Note", "Roll twice | Duplicates are rolled again", "offer main x2"),
        ("If searched", "Crate | Roll on [Loot]", "offer loot"),
        ("Failure", "Pit | [Loot](more.md#loot)", "offer loot"),
        ("Rare", 'Roll in the "Rare" column | Crown', "main"),
        ("Holds", "Crate | Roll on [Loot]", "loot"),
    ],
)
def test_the_rest_of_a_record_bears_on_an_order(tmp_path, heading, cells, reading):
    main = section("Main", f"d6 | Find | {heading}", "1-5 | Dust | Nothing", f"6 | {cells}")
    assert reading_of(kit_of(tmp_path, main, **{"more.md": LOOT}).tables["a.md#main"].rows[-1]) == reading


def test_dice_in_a_result_are_rolled_unless_they_are_a_size(tmp_path):
    holes = last_row(tmp_path, "2d4 guards with axes (heavy, d8), bows (1d6 damage) and d6 dogs").recipe.fillers
    assert [filler.source.label for filler in holes if isinstance(filler.source, CellDice)] == ["2d4", "d6"]


@pytest.mark.parametrize(
    ("cells", "rolled"),
    [
        ("Warhammer (2d6) | -", []),
        ("Hatchet d6, 1d4 torches | -", ["1d4"]),
        ("A sling, 2d6 stones | -", ["2d6"]),
        ("Spears (2d6) | -", ["2d6"]),
        ("1d4 boars (HD 3d8, gore 2d4) | -", ["1d4"]),
        ("Cutlass | 1d6", []),
        ("Falling rocks | 1d6", ["1d6"]),
    ],
)
def test_a_weapon_keeps_its_die(tmp_path, cells, rolled):
    kit = kit_of(tmp_path, section("Main", "d2 | Find | Damage", "1 | Dust | none", f"2 | {cells}"))
    assert [filler.source.label for filler in kit.tables["a.md#main"].rows[1].recipe.fillers] == rolled


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("2d6 + 2×WIL marks", "# + 2×WIL marks"),
        ("1d6 + 1 per level", "# + 1 per level"),
        ("1d4 x 2-handed axes", "# x 2-handed axes"),
        ("4d6 x 100 (1,400) pence", "# pence"),
        ("Keen: +1d6 if unseen", ""),
        ("Test 2d6 vs. Nerve", ""),
        ("Raise 1d6 to 1d8", ""),
        ("Tusks (1d4)", ""),
        ("Winded (d3 rounds)", "Winded (# rounds)"),
        ("(1d4)d6 fire", "(#)d6 fire"),
        ("`dice: 1d6/2` days", "dice: 1d6/2 days"),
        ("`dice: 1d4 + WIL`", "dice: 1d4 + WIL"),
        ("The {red|grey} cap", "The # cap"),
        ("Scores of 3d6 in order", ""),
        ("Roll 1d6: 1-3 rain; 4-5 wind; 6 both", ""),
        ("Room D4 holds 1d6 rats", "Room D4 holds # rats"),
        ("The key opens D12", None),
        ("Take D3 wounds and lose d6 HP", "Take # wounds and lose # HP"),
        ("A d20 carved from bone", None),
        ("Step your d8 down to a d6", None),
        ("Wait a d6 hours", "Wait # hours"),
        ("Brawling d8, Notice d6", None),
        ("Coins: d100", "Coins: #"),
        ("Thug: AC 12, HD 1d8, Atk 1d6", None),
        ("A sword that deals 2d6 fire damage", None),
        ("2 throwing axes (1d6)", None),
        ("1d6 charges; regains 1d4 daily", "# charges; regains 1d4 daily"),
        ("Shortbow [d6]", None),
        ("Your damage rises to 1d10", None),
        ("Sanity loss 0/1d6", None),
        ("1d6/2 days", None),
        ("1d4 damage each turn for 1d6 turns", "1d4 damage each turn for # turns"),
        ("At the start of each round, lose 1d3 HP", None),
        ("Gain +1d4 to all saves", None),
        ("+1d6 fire damage", None),
        ("Roll a d6. On a 1, the rope snaps.", None),
        ("Roll 1d20 under DEX", None),
        ("An ambush on a 1 on 1d6", None),
        ("Goblins (roll 2d4)", "Goblins (#)"),
        ("Roll 2d4 goblins", "# goblins"),
        ("Lost: roll a d6 hours", "Lost: # hours"),
        ("Goblins (roll 2d4 for how many)", "Goblins (roll # for how many)"),
        ("Barrels that roll 2d4 feet", "Barrels that roll # feet"),
        ("A map #place/3d6 and 1d4 pins", "A map #place/3d6 and # pins"),
        ("Filed as #loot-2d6", None),
        ("As at https://example.com/tables/2d6", None),
        ("7 (2d6) kobolds", "# kobolds"),
        ("2d6 (7) kobolds", "# kobolds"),
        ("`dice: 1d4\\|avg` (`1d4`) imps", "# imps"),
        ("[[1d6]] sheep and [[/r d4]] goats", "# sheep and # goats"),
        ("`encounter: 2d4: Wolf, 1: Bear` at a ford", "# Wolf, 1 Bear at a ford"),
        ("A bell rings, with a 1–2 on d6 bringing guards", None),
        ("Roll 1d4 per guest: 1-2 ill, 3-4 well", None),
        ("Two clans (roll d6 for each)", None),
        ("A cub ([d4] 1-2: tame, 3-4: wild)", None),
        ("Three darts, 1d4 damage per dart", None),
        ("Whenever a foe falls, you heal 1d4 HP", None),
        ("Your attacks with fire deal 1d8 damage", None),
        ("1d6 × 2 500 crowns", "# crowns"),
        ("3d6 × 1.000 gp", "# gp"),
        ("Pits: 1d4 - 10 ft deep", "Pits: # - 10 ft deep"),
        ("1d6 - 2 days", "# days"),
        ("1d4 attack dogs", "# attack dogs"),
        ("Ivory tusks (2d6 gp)", "Ivory tusks (# gp)"),
        ("Guards: 6 in 1d4 rounds", "Guards: 6 in # rounds"),
        ("1d6 vs 1d8", None),
        ("You meet 1-2 d4 imps 3-6 an ogre", None),
        ("The {nameless} and {{Loot}}", None),
        ("Chest 2 (2d6) is locked", "Chest 2 (#) is locked"),
        ("Eagle (1d4: 1-2 tame, 3-4 wild)", "Eagle (#)"),
        ("Roll 1d4 for its mood: 1-2 tame, 3-4 wild", "Roll 1d4 for its mood: #"),
        ("The set {1, 2, 3} and `{1-3}`", "The set {1, 2, 3} and {1-3}"),
        ("Roll twice on [Loot]", "Roll twice on Loot"),
    ],
)
def test_dice_are_rolled_only_where_a_number_would_read_well(tmp_path, words, left):
    text = last_row(tmp_path, words).recipe.cells[0].text
    assert text.transform(lambda node: "#" if isinstance(node, Blank) else node).plain == (left or words)


def results_of(folder, line, *more, **files):
    return set(texts(run_of(kit_of(folder, f"## It\n\n{line}\n\n" + "".join(more), **files), "it"), 80))


@pytest.mark.parametrize(
    ("word", "phrase"),
    [
        ("owl", "An owl"),
        ("hen", "A hen"),
        ("hourglass", "An hourglass"),
        ("unicorn", "A unicorn"),
        ("uninvited guest", "An uninvited guest"),
        ("one-eyed cat", "A one-eyed cat"),
        ("18-foot eel", "An 18-foot eel"),
        ("180-foot eel", "A 180-foot eel"),
        ("3 rats", "3 rats"),
        ("an old dog", "An old dog"),
        ("the king.", "The king"),
    ],
)
def test_an_article_agrees_with_what_follows(tmp_path, word, phrase):
    beasts = section("Beasts", "d2 | Beast", f"1-2 | {word}")
    assert results_of(tmp_path, "**Result:** A **[Beast]** waits.", beasts) == {f"{phrase} waits."}


def test_a_generator_sets_a_nightly_price(tmp_path):
    assert results_of(tmp_path, "**Result:** Beds at 1d2 sp per night") == {f"Beds at {n} sp per night" for n in (1, 2)}


def test_in_another_language_a_is_no_article(tmp_path):
    beasts, french = section("Bêtes", "d2 | Bête", "1-2 | un ours"), {"kit.toml": 'language = "fr"'}
    assert results_of(tmp_path, "**Result:** Il y a [Bête]", beasts, **french) == {"Il y a un ours"}


def test_slots_name_columns_lists_and_other_generators(tmp_path):
    parts = section("Parts", "d2 | Colour | Animal", "1 | Red | Fox", "2 | Grey | —")
    more = "## Towns\n\n- Ely\n\n## Inn\n\nResult: the [Colour] [Parts: Animal]\n\n"
    results = results_of(tmp_path, "**Result:** [Inn] at [Town]", parts, more)
    assert results == {"the Red Fox at Ely", "the Grey Fox at Ely"}


def test_an_order_in_a_generator_is_replaced_by_its_results(tmp_path):
    results = results_of(tmp_path, "**Result:** Carries: roll twice on [Loot], no duplicates.", LOOT)
    assert len(results) == 6 and "Carries: nail, urn." in results


def test_an_order_may_roll_on_a_plain_list(tmp_path):
    rows = "| d2 | It |\n|-|-|\n| 1-2 | Roll on [Towns](#towns) |"
    assert results_of(tmp_path, rows, "## Towns\n\n- Ely\n- Rye\n") == {"Roll on Towns: Ely", "Roll on Towns: Rye"}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_call_finds_the_bullets_that_its_id_follows(tmp_path, gap):
    lists = f"- elm\n- oak{gap}^tree\n\nAnd\n\n- tin\n- zinc{gap}^ore\n"
    results = results_of(tmp_path, "**Result:** `dice: [[a#^tree]]` `dice: [[a#^ore]]`", lists, "\n", LOOT)
    assert results == results_of(tmp_path, "**Result:** `dice: [[a#^tree]]` `dice: [[a#^ore]]`", LOOT, "\n", lists)
    assert results == {"elm tin", "elm zinc", "oak tin", "oak zinc"}


def test_a_link_to_a_paragraph_is_not_for_the_table_above_it(tmp_path):
    kit = kit_of(tmp_path, LOOT + "\nMind the rust. ^note\n\n" + section("It", "d2 | It", "1-2 | See [[a#^note]]"))
    assert not kit.tables["a.md#it"].rows[0].recipe.draws
    call = LOOT + "\nMind the rust. ^note\n\n## It\n\n**Result:** `dice: [[a#^note]]`\n"
    assert [code for _, _, code in faults(report_on(tmp_path, {"a.md": call}))] == ["slot"]


@pytest.mark.parametrize(
    ("lead", "result"), [("It digs.", "A ghoul. It digs. → sly"), ("Roll once.", "A sly"), ("", "A sly")]
)
def test_a_table_under_a_description_does_not_replace_its_link(tmp_path, lead, result):
    ghoul = f"## Ghoul\n\n{lead}\n\n| d2 | Mood |\n|-|-|\n| 1-2 | sly |\n"
    assert results_of(tmp_path, "| d2 | It |\n|-|-|\n| 1-2 | A [ghoul](#ghoul) |", ghoul) == {result}


def test_a_generator_may_be_a_list_of_lines(tmp_path):
    results = results_of(tmp_path, "**Result:**\n\n- Name: [Loot]\n- STR 3d6", LOOT)
    assert len(results) > 15 and all(re.fullmatch(r"Name: (nail|spoon|urn) · STR \d+", each) for each in results)


def test_a_record_in_a_slot_keeps_the_rest_of_its_row(tmp_path):
    foes = section("Foe", "d2 | Foe | HP", "1-2 | ogre | 9")
    assert results_of(tmp_path, "**Result:** A [Foe] attacks", foes) == {"An ogre attacks · HP: 9"}


def test_a_link_to_a_section_brings_its_first_lines(tmp_path):
    ghoul = "## Ghoul\n\n| AC | HD |\n|-|-|\n| 14 | 2 |\n\nIt digs. " + "It waits a long time for you. " * 20
    (result,) = results_of(tmp_path, "| d2 | It |\n|-|-|\n| 1-2 | A [ghoul](#ghoul) |", ghoul)
    assert result.startswith("A ghoul. AC 14 · HD 2 · It digs.") and result.endswith("you.") and len(result) < 340


def test_a_slot_that_names_nothing_or_two_things_is_reported(tmp_path):
    files = {"a.md": "## It\n\n**Result:** [Loot] and [Lute]\n", "b.md": LOOT, "c.md": LOOT}
    assert faults(report_on(tmp_path, files)) == [("a.md", 3, "ambiguous"), ("a.md", 3, "slot")]


def test_a_result_line_with_nothing_to_roll_is_prose(tmp_path):
    assert not kit_of(tmp_path, "## Trap\n\n**Result:** The door shuts.\n\nResult: 2d6 damage.\n").tables


BEASTS = section("Beasts", "d2 | Beast", "1-2 | owl")


@pytest.mark.parametrize(
    ("written", "results"),
    [
        ("**Result:** age 15+1d2", {"age 16", "age 17"}),
        ("**Result:** 100 × 1d2 gp", {"100 gp", "200 gp"}),
        ("**Result:** `dice: 1d2`x100 yards", {"100 yards", "200 yards"}),
        ("**Result:** [Beast] `dice: 1d[7-8]`", {"owl 7", "owl 8"}),
        ("**Result:** [Beast] `dice: d[1,3,9]`", {"owl 1", "owl 3", "owl 9"}),
        ("Result:\n- Pet: roll on [Beast]\n- Luck: re-roll ones", {"Pet: owl · Luck: re-roll ones"}),
        ("Result: roll twice on [Beast] and once on [Beast]\nAge 9", {"owl, owl and owl · Age 9"}),
        ("Result: roll on [Beast], no duplicates\nAge 9", {"owl · Age 9"}),
        ("**Result:** [1d2] rats", {"1 rats", "2 rats"}),
        ("**Result:** 1d2 +1/+3 darts", {"1 +1/+3 darts", "2 +1/+3 darts"}),
        ("**Result:** [Beast] AB-1D6, on a d4", {"owl AB-1D6, on a d4"}),
        ('**Result:** a "[Beast]" mask', {'an "owl" mask'}),
        ("Result: {a} [Beast], HP d2", {"an owl, HP 1", "an owl, HP 2"}),
        ("Result: a {big|old} [Beast]", {"a big owl", "an old owl"}),
        ("Result: [Beast] aged {8-9}", {"owl aged 8", "owl aged 9"}),
        ("Result: two [Beasts]", {"owl, owl"}),
        ("> Result: [Beast]", {"owl"}),
        ("Result:\n\n| Pet | Age |\n|-|-|\n| [Beast] | 1d2 |", {"Pet owl · Age 1", "Pet owl · Age 2"}),
    ],
)
def test_what_stands_around_dice_and_slots(tmp_path, written, results):
    assert results_of(tmp_path, written, BEASTS) == results


@pytest.mark.parametrize(
    ("line", "shape"),
    [
        ("[Loot] and [Loot] (different)", "{} and {}"),
        ("[Loot] and [Loot], no duplicates.", "{} and {}."),
        ("[Loot] for [Loot] (not the same) today", "{} for {} today"),
        ("[Loot] for a different [Loot]", "{} for a different {}"),
        ("[Loot] for another [Loot]", "{} for another {}"),
    ],
)
def test_slots_that_are_meant_to_differ_do(tmp_path, line, shape):
    pairs = permutations(["nail", "spoon", "urn"], 2)
    assert results_of(tmp_path, f"Result: {line}", LOOT) == {shape.format(*pair) for pair in pairs}


def test_slots_that_differ_have_exact_odds(tmp_path):
    kit = kit_of(tmp_path, "## It\n\nResult: [Loot] and [Loot] (different)\n\n" + LOOT)
    expected = run_of(kit, "it").outcomes().expected["a.md#loot"]
    assert expected == {1: Fraction(5, 6), 2: Fraction(7, 12), 3: Fraction(7, 12)}


def test_slots_that_cannot_be_told_apart_are_reported(tmp_path):
    text = "## Pair\n\nResult: [Pet] and [Pet] (different)\n\n## Pet\n\nResult: [Beast]\n\n" + BEASTS
    assert faults(report_on(tmp_path, text)) == [("page.md", 3, "slot")]


@pytest.mark.parametrize(
    ("rows", "is_unbounded"),
    [
        (["1-2 | Key", "3-4 | Roll twice"], True),
        (["1-3 | Key", "4 | Roll twice"], False),
        (["1-2 | Key", "3-4 | Roll twice, ignoring this result"], False),
        (["1-2 | Key", "3-4 | Roll twice on a d2"], False),
        (["1-2 | Key", "3 | Roll again", "4 | Roll 1d4+1 times"], True),
        (["1-2 | Key", "3-4 | [Bag] or [Bag]"], True),
        (["1-3 | Key", "4 | [Bag] or [Bag]"], False),
    ],
)
def test_rolls_that_multiply_without_bound_are_reported(tmp_path, rows, is_unbounded):
    report = report_on(tmp_path, section("Find", "d4 | Find", *rows) + "## Bag\n\nResult: a bag of [Find]\n")
    counts = run_of(report.kit, "find").outcomes().expected["page.md#find"]
    assert (math.inf in counts.values()) == is_unbounded
    assert faults(report) == ([("page.md", 3, "endless")] if is_unbounded else [])


@pytest.mark.parametrize(
    "words",
    [
        "A crate from bay 4D6-A",
        "2d6 gold (reroll 1s)",
        "1d6 damage (6s explode)",
        "2d6 (highest) rats",
        "An exploding 1d4 of damage",
        "2d6+1 (exploding) wounds",
        "4dF (exploding) shifts",
    ],
)
def test_codes_and_dice_with_unread_words_are_not_rolled_as_plain_dice(tmp_path, words):
    assert not last_row(tmp_path, words).recipe.fillers


@pytest.mark.parametrize("words", ["A 2D6-Man patrol", "2d6 rats (lowest cellar only)", "1d4 exploding barrels"])
def test_words_about_the_things_counted_leave_their_dice_rolled(tmp_path, words):
    assert len(last_row(tmp_path, words).recipe.fillers) == 1


def test_a_dash_beside_roll_twice_is_no_part_of_the_result(tmp_path):
    text = "## Loot\n\n" + table("d4 | Loot | Amount", "1-3 | Coin | —", "4 | Roll twice | —")
    plain, twice = report_on(tmp_path, text).kit.tables["page.md#loot"].rows
    assert (plain.recipe.cells[1].text.plain, twice.recipe.passes_on) == ("—", True)


@pytest.mark.parametrize("name", ["Sub-table B", "subtable B"])
def test_a_subtable_is_found_by_its_letter(tmp_path, name):
    text = section("Road", "d2 | Road", f"1-2 | Roll on {name}") + section(
        "Sub-table B: Beasts", "d2 | Beast", "1-2 | ox"
    )
    assert reading_of(kit_of(tmp_path, text).tables["a.md#road"].rows[0]) == "sub-table-b-beasts"


def test_dice_that_a_dice_roller_call_restates_are_rolled_once(tmp_path):
    assert len(last_row(tmp_path, "2d6 `dice: 2d6` rats").recipe.fillers) == 1


def test_a_die_in_brackets_before_its_options_keeps_both_brackets(tmp_path):
    kit = kit_of(tmp_path, section("Corpse", "d2 | Corpse", "1-2 | Holding (d2): 1 a key, 2 a map"))
    assert set(texts(run_of(kit, "corpse"))) == {"Holding (d2): a key", "Holding (d2): a map"}


def test_a_column_of_dice_keeps_them_and_credits_are_a_unit(tmp_path):
    kit = kit_of(tmp_path, section("Site", "d2 | Pay | Dice", "1-2 | 2d10kcr | 5d10"))
    assert [filler.source.label for filler in kit.tables["a.md#site"].rows[0].recipe.fillers] == ["2d10"]


def test_a_slot_for_a_name_that_two_chapters_share_is_reported(tmp_path):
    chapters = "".join(f"# {land}\n\n" + section("Foes", "d2 | What", "1-2 | elk") for land in ("Fen", "Moor"))
    report = report_on(tmp_path, chapters + "# Hooks\n\n" + section("Hook", "d2 | Hook", "1-2 | You meet a [Foe]"))
    assert [code for _, _, code in faults(report)] == ["ambiguous"]


@pytest.mark.parametrize(
    ("cell", "results"),
    [
        (
            "Roll 1d2 to lose a limb:<br>1. arm<br>2. leg",
            {"Roll 1d2 to lose a limb: arm", "Roll 1d2 to lose a limb: leg"},
        ),
        ("If you open it (1d2):<br>1. gas<br>2. gold", {"If you open it: gas", "If you open it: gold"}),
        ("Roll 1d2:<br>1 Cat<br>2 Dog", {"Cat", "Dog"}),
    ],
)
def test_a_second_roll_keeps_the_words_that_say_what_it_is_for(tmp_path, cell, results):
    assert set(texts(run_of(kit_of(tmp_path, section("Omen", "d2 | Omen", f"1-2 | {cell}")), "omen"))) == results


def test_counts_at_the_start_of_lines_are_not_a_second_roll(tmp_path):
    kit = kit_of(tmp_path, section("Omen", "d2 | Omen", "1-2 | Wand (d2):<br>1 charge: light<br>2 charges: fire"))
    assert list(kit.tables) == ["a.md#omen"]


@pytest.mark.parametrize(
    ("heading", "cell", "count"),
    [("Dice", "2d6 goblins", 1), ("Omen", "All 2d6 reaction rolls are easy", 0), ("Omen", "Make 1d4 saves", 1)],
)
def test_dice_that_name_a_kind_of_roll_are_not_a_number(tmp_path, heading, cell, count):
    kit = kit_of(tmp_path, section("Omen", f"d2 | {heading}", f"1-2 | {cell}"))
    assert len(kit.tables["a.md#omen"].rows[0].recipe.fillers) == count


def test_a_number_that_is_a_blocks_id_is_not_printed(tmp_path):
    (item,) = report_on(tmp_path, "- First rule ^12\n").kit.pages[0].sections[0].blocks[0].blocks
    assert item.blocks[0].text.plain == "First rule"


@pytest.mark.parametrize(
    ("cell", "results"),
    [
        (
            "One holds [gold](#gold), while the other holds [gold](#gold).",
            {"One holds 5 gp, while the other holds 5 gp."},
        ),
        ("1d2x [Gold]", {"1d2x Gold: 5 gp", "1d2x Gold: 5 gp; 5 gp"}),
    ],
)
def test_every_draw_that_a_cell_asks_for_is_made(tmp_path, cell, results):
    text = section("Box", "d2 | Box", f"1-2 | {cell}") + section("Gold", "d2 | Gold", "1-2 | 5 gp")
    assert set(texts(run_of(kit_of(tmp_path, text), "box"))) == results


def test_no_stray_subject_is_left_of_a_roll_again(tmp_path):
    kit = kit_of(tmp_path, section("Surge", "d2 | Surge", "1 | It snows, and you roll again.", "2 | Frogs."))
    assert {"Frogs.", "It snows. Frogs."} <= set(texts(run_of(kit, "surge")))


@pytest.mark.parametrize(("heading", "cell"), [("Treasure", "1-in-6"), ("Lifted by…", "a kiss")])
def test_a_second_cell_that_needs_its_heading_has_it(tmp_path, heading, cell):
    kit = kit_of(tmp_path, section("Room", f"d2 | Room | {heading}", f"1-2 | Bare | {cell}"))
    assert all(heading in each for each in texts(run_of(kit, "room")))
