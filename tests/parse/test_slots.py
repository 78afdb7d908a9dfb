"""What a slot or a link finds, and how its result reads in its sentence."""

from fractions import Fraction

import pytest

from tests.parse.reading import faults, report_on
from tests.play.rolling import kit_of, run_of, section, texts

CATCH = "## Catch\n\n**Result:** [Fish]\n\n## Fish\n\n"
BIRDS = section("Birds", "d2 | Bird", "1 | owl", "2 | emu")


def results(folder, text, name):
    return set(texts(run_of(kit_of(folder, text), name)))


@pytest.mark.parametrize(
    ("fish", "odds"),
    [
        ("- perch (x8)\n- pike\n- eel (x1)\n", "4/5 1/10 1/10"),
        ("- perch (60%)\n- pike (30%)\n- eel (10%)\n", "3/5 3/10 1/10"),
        ("| Fish | Weight |\n|-|-|\n| perch | 2 |\n| pike | 1 |\n| eel | 1 |\n", "1/2 1/4 1/4"),
        ("| Fish | Weight | Cost |\n|-|-|-|\n| perch | 2 | 1 |\n| pike | 9 | 3 |\n| eel | 1 | 2 |\n", "1/3 1/3 1/3"),
    ],
)
def test_a_slot_draws_by_the_weights_of_its_list(tmp_path, fish, odds):
    table = kit_of(tmp_path, CATCH + fish).tables["a.md#fish"]
    assert [row.title for row in table.rows] == ["perch", "pike", "eel"]
    assert table.odds() == list(map(Fraction, odds.split()))


def test_a_slot_for_chances_that_are_no_whole_is_reported(tmp_path):
    report = report_on(tmp_path, CATCH + "- perch (60%)\n- pike (30%)\n- eel (15%)\n")
    assert faults(report) == [("page.md", 7, "ambiguous")]


def test_a_slot_finds_the_table_under_its_own_heading(tmp_path):
    elves = "# Elf\n\n**Result:** [Name]\n\n" + section("Name", "d2 | Name", "1 | Lirael", "2 | Aeris")
    dwarves = "# Dwarf\n\n**Result:** [Name]\n\n" + section("Names", "d2 | Called", "1 | Grim", "2 | Durn")
    assert results(tmp_path, elves + dwarves, "dwarf") == {"Grim", "Durn"}


@pytest.mark.parametrize(
    ("lines", "shape"),
    [
        (
            "A rusty old cage hangs from the oak, and in it\na [Bird].",
            "A rusty old cage hangs from the oak, and in it an {}.",
        ),
        ("You come upon a\n[Bird] asleep.", "You come upon an {} asleep."),
        ("Bram\n[Bird]", "Bram · {}"),
        ("[Bird]\nwears a hat", "{} · wears a hat"),
        ("Watch the [tame\nbird](#birds) sit", "Watch the {} sit"),
        ("Bram of the\nPet: [Bird]", "Bram of the · Pet: {}"),
    ],
)
def test_a_wrapped_sentence_is_one_line(tmp_path, lines, shape):
    assert results(tmp_path, f"## Find\n\n**Result:** {lines}\n\n{BIRDS}", "find") == {
        shape.format(bird) for bird in ("owl", "emu")
    }


def test_draws_differ_in_any_line_of_a_generator(tmp_path):
    text = f"## Keeper\n\n**Result:**\n- Two [Birds], all different\n- And a [Bird]\n\n{BIRDS}"
    assert {each.partition(" · ")[0] for each in results(tmp_path, text, "keeper")} == {"owl, emu", "emu, owl"}


def test_a_monster_with_a_table_brings_its_first_lines_too(tmp_path):
    troll = "## Troll\n\nHD 6, AC 15.\n\nWhat is it doing?\n\n| d2 | Activity |\n|-|-|\n| 1-2 | Fishing |\n"
    text = section("Search", "d2 | Find", "1 | A [troll](#troll) waits", "2 | Roll on [Troll](#troll)") + troll
    assert results(tmp_path, text, "search") == {"A troll waits. HD 6, AC 15. → Fishing", "Roll on Troll: Fishing"}


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Rain. 1d2: 1=fog for 1d2+1 hours, 2=hail. Go on.", "Rain. Fog for 2 hours. Go on.|Rain. Hail. Go on."),
        ("A box (d6: 1-3 1d2+1 rats, 4-6 oil) lies here", "A box (2 rats) lies here|A box (oil) lies here"),
        ("Roll 1d2: 1 a [Bird], 2 nothing", "an owl|an emu|nothing"),
        ("Roll d6: 1-3 nothing, 4-6 roll on [Birds](#birds)", "nothing|owl|emu"),
        ("Ears: Roll 1d2:<br>1 – long<br>2 – short<br>They itch.", "Ears: long. They itch.|Ears: short. They itch."),
    ],
)
def test_options_in_a_cell_may_have_rolls_of_their_own(tmp_path, cell, meant):
    found = results(tmp_path, section("Find", "d2 | Find", f"1-2 | {cell}") + BIRDS, "find")
    assert {each.replace("3", "2") for each in found} == set(meant.split("|"))


def test_a_row_that_names_a_group_is_part_of_each_result(tmp_path):
    rows = ("1-3 | | Fire", " | 1-2 | Spark", " | 3-4 | Blaze", "4-6 | | Ice", " | 1-3 | Chill", " | 4 | Rime")
    found = results(tmp_path, section("Spells", "d6 | d4 | Spell", *rows), "spells")
    assert found == {"Fire: Spark", "Fire: Blaze", "Ice: Chill", "Ice: Rime"}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Skill Die", "d4"), ("Foe", "Ghouls, claws deal 1d4 damage"), ("Foe", "Wolf, bite 1d6")],
)
def test_a_die_that_is_a_statistic_stays(tmp_path, heading, cell):
    assert results(tmp_path, section("Find", f"d2 | {heading}", f"1-2 | {cell}"), "find") == {cell}


def test_the_hint_for_a_step_with_a_twin_names_tables(tmp_path):
    twins = (f"# {land}\n\n" + section("Foes", "d2 | Foe", "1-2 | Elk") for land in ("Wood", "Waste"))
    (problem,) = report_on(tmp_path, "# Trip\n\n**Rolls in order:** Foes\n\n" + "".join(twins)).problems
    assert problem.hint == "Write one of: page.md#wood-foes, page.md#waste-foes"


@pytest.mark.parametrize(
    ("header", "row", "phrase"),
    [
        ("Front | Back", "Ash- | -ford", "Ashford"),
        ("Front | Back", "Half- | Elf", "Half-Elf"),
        ("Adjective | Noun", "Red | Boar", "Red Boar"),
        ("Face | Speech | Vice", "round | slow | dice", "round, slow, dice"),
    ],
)
def test_separate_columns_fill_a_slot_as_one_phrase(tmp_path, header, row, phrase):
    text = "## Find\n\n**Result:** [Part]\n\n" + section("Part", f"d2 | {header}", f"1-2 | {row}")
    assert results(tmp_path, text.replace("## Part\n", "## Part\n\nRoll for each column.\n"), "find") == {phrase}


def test_each_row_in_a_slot_keeps_its_own_details(tmp_path):
    coins = section("Coins", "d2 | Metal | Face", "1 | tin | a king", "2 | lead | a toad")
    found = results(tmp_path, f"## Find\n\n**Result:** Two [Coins], all different\n\n{coins}", "find")
    assert found == {"tin, lead · tin: a king · lead: a toad", "lead, tin · lead: a toad · tin: a king"}


def test_a_further_roll_is_not_put_under_the_last_label(tmp_path):
    text = section("Find", "d2 | Find | Risk | Luck", "1-2 | Roll on [Birds](#birds) | low | bad") + BIRDS
    assert results(tmp_path, text, "find") == {f"Roll on Birds · Risk: low · Luck: bad → {b}" for b in ("owl", "emu")}


@pytest.mark.parametrize(
    ("fish", "meant"),
    [
        ("- arrows (x20)\n- rope\n", {"arrows (x20)", "rope"}),
        ("- ale (5%)\n- gin (40%)\n", {"ale (5%)", "gin (40%)"}),
        ("- imps (x9)\n- orc (x1)\n", {"imps", "orc"}),
        ("- wolf ^3\n- imp ^0.5\n- yeti ^0\n", {"wolf", "imp"}),
    ],
)
def test_figures_in_a_slots_list_are_weights_only_if_they_read_as_such(tmp_path, fish, meant):
    assert results(tmp_path, CATCH + fish, "catch") == meant


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("1d2-1 [Birds]", "nothing|owl|emu"),
        ("{0-1} [Birds]", "nothing|owl|emu"),
        ("`dice: [[#Birds]]\\|lookup=2`", "emu"),
        ("a {\\|very }old elk", "an old elk|a very old elk"),
        ("{big^3\\|wee} elk", "big elk|wee elk"),
        ("1d4: 1-2 [Birds], 3-4 a hag", "owl|emu|a hag"),
        ("Level 1-3 [Birds]", "Level 1-3 owl|Level 1-3 emu"),
        ("Cutter, 2d8, two-handed", "Cutter, 2d8, two-handed"),
        ("A wand that regains 1d3 charges at dawn", "A wand that regains 1d3 charges at dawn"),
        ("Snake, bite 1d4 (poison)", "Snake, bite 1d4 (poison)"),
        ("Locker 3D4-77, jammed", "Locker 3D4-77, jammed"),
        ("d6: 1-3 1d4 rats, 4-6 roll again on this table", "d6: 1-3 1d4 rats, 4-6 roll again on this table"),
    ],
)
def test_what_a_cell_can_give(tmp_path, cell, meant):
    assert results(tmp_path, section("Find", "d2 | Find", f"1-2 | {cell}") + BIRDS, "find") == set(meant.split("|"))


def test_a_call_for_a_note_picks_one_of_its_paragraphs(tmp_path):
    find = section("Find", "d2 | Find", "1-2 | `dice: [[Rumours]]`")
    kit = kit_of(tmp_path, find, **{"Rumours.md": "The mayor lies\n\nThe well is dry\n"})
    assert set(texts(run_of(kit, "find"))) == {"The mayor lies", "The well is dry"}


@pytest.mark.parametrize("order", ["Roll on [[#Reef#Treasure]]", "Roll on Treasure, below"])
def test_an_order_finds_the_twin_that_it_means(tmp_path, order):
    crypt = "# Crypt\n\n" + section("Treasure", "d2 | Treasure", "1-2 | Coin")
    reef = "# Reef\n\n" + section("Wreck", "d2 | It", f"1-2 | {order}") + section("Treasure", "d2 | It", "1-2 | Pearl")
    assert {each.rpartition(" ")[2] for each in results(tmp_path, crypt + reef, "wreck")} == {"Pearl"}


def test_a_result_line_may_be_one_bullet_of_several(tmp_path):
    assert results(tmp_path, f"## Pet\n\n- **Result:** [Bird]\n- **Use:** anywhere\n\n{BIRDS}", "pet") == {"owl", "emu"}


def test_with_no_column_chosen_an_order_gives_its_result_under_its_own_label(tmp_path):
    wild = section("Wild", "d2 | Forest | Swamp", "1 | elf | hag", "2 | boar | Roll on [Birds](#birds)")
    assert results(tmp_path, wild + BIRDS, "wild") == {
        "Forest: elf · Swamp: hag",
        "Forest: boar · Swamp: owl",
        "Forest: boar · Swamp: emu",
    }
