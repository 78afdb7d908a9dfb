import re

import pytest

from generator.resources import BUNDLED_KIT
from tests.cli.calling import call, call_json
from tests.support import FACTS, rollpress, write_files

COINS = "## Coin\n\n| d2 | Side |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |\n"
BROKEN = "## Loot\n\n| d6 | Loot |\n|-|-|\n| 1-2 | Rope |\n| 4-5 | Chalk |\n| 6 | Gold |\n"


def test_a_fresh_seed_is_printed_and_repeats_the_rolls():
    first, second = (call("roll", "10d100").stdout for _ in range(2))
    assert first != second
    assert call("roll", "10d100", "--seed", re.search(r"seed (\w+)", first)[1]).stdout == first


def test_the_working_adds_up():
    lines = call("roll", "4d6kh3-1d4x10+2", "--times", 40, "--seed", "a").stdout.splitlines()[1:]
    assert len(lines) == 40
    for line in lines:
        *kept, lost, total = map(int, re.search(r"\[(.), (.), (.), (.)\] −\[(.)\]×10 \+2 = (-?\d+)", line).groups())
        assert total == sum(kept) - min(kept) - 10 * lost + 2


def test_a_procedure_lands_on_the_rows_that_its_rolls_name():
    rolls = call_json("roll", "hunt", BUNDLED_KIT, "--times", 200, "--seed", "a")["rolls"]
    for roll in rolls:
        sign = roll["steps"][0]
        low, high = FACTS["sign"][sign["row"] - 1]
        assert low <= sign["roll"] <= high and sign["faces"] == [[sign["roll"]]]
        assert roll["stopped"] == (sign["roll"] == 1) == (len(roll["steps"]) == 1)
    assert len({roll["steps"][0]["roll"] for roll in rolls}) == 10


def test_text_and_json_are_the_same_roll():
    arguments = ("roll", "hunt", BUNDLED_KIT, "--times", 20, "--seed", "a", "--region", "open-ice")
    steps = [step for roll in call_json(*arguments)["rolls"] for step in roll["steps"]]
    printed = re.findall(r"^\w+ \((d\d+): (\d+)", call(*arguments).stdout, re.M)
    assert printed == [("d100" if step["table"] == "quarry" else "d10", str(step["roll"])) for step in steps]


@pytest.mark.parametrize(("chance", "least", "most"), [("0", 1, 1), ("25%", 0.6, 0.9), ("1", 0, 0)])
def test_checks_are_failed_as_often_as_their_chance_says(chance, least, most):
    rolls = call_json("roll", "hunt", BUNDLED_KIT, "--times", 500, "--seed", "a", "--pass", chance)["rolls"]
    failed = [bool(roll["failed"]) for roll in rolls if roll["checks"]]
    assert least <= sum(failed) / len(failed) <= most


def test_an_entry_rolls_its_chance_and_starts_at_its_step():
    rolls = call_json("roll", "hunt", BUNDLED_KIT, "--times", 100, "--seed", "a", "--entry", "forage")["rolls"]
    assert {roll["entry"]["roll"] for roll in rolls if roll["steps"]} == {9, 10}
    rolls = call_json("roll", "hunt", BUNDLED_KIT, "--times", 5, "--entry", "encounter")["rolls"]
    assert {roll["steps"][0]["table"] for roll in rolls} == {"quarry"}


def test_a_usage_die_runs_down_and_stops():
    rolls = call_json("roll", "ration-die", BUNDLED_KIT, "--size", "d10", "--times", 999, "--seed", "a")["rolls"]
    assert [roll["after"] for roll in rolls if roll["roll"] <= 2] == ["d8", "d6", "gone"]
    assert rolls[-1]["after"] == "gone"


def test_linked_tables_are_followed(tmp_path):
    purse = "## Purse\n\n| d2 | Holds |\n|-|-|\n| 1 | See [coin](#coin) |\n| 2 | Roll on [coin](#coin) |\n"
    write_files(tmp_path, {"a.md": f"{purse}\n{COINS}"})
    sides = re.findall(r"^    Coin \(d2: .\) (\w+)", call("roll", "purse", tmp_path, "--times", 30).stdout, re.M)
    assert len(sides) == 30 and set(sides) <= {"Heads", "Tails"}


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_a_broken_table_is_refused_with_its_fault(tmp_path, command):
    write_files(tmp_path, {"a.md": f"{BROKEN}\n{COINS}"})
    result = call(command, "loot", tmp_path, code=1)
    assert "a.md:6" in result.stderr and "[gap]" in result.stderr and not result.stdout
    call(command, "coin", tmp_path)


def test_a_name_in_two_files_lists_the_choices(tmp_path):
    write_files(tmp_path, {"a.md": COINS, "b.md": COINS.replace("Heads", "Crown").replace("Tails", "Anchor")})
    assert "a.md#coin, b.md#coin" in call("roll", "coin", tmp_path, code=2).stderr
    assert re.search("Crown|Anchor", call("roll", "b#coin", tmp_path).stdout)


def test_kind_chooses_between_a_table_and_a_procedure_of_one_name(tmp_path):
    write_files(tmp_path, {"a.md": COINS.replace("\n\n", "\n\nRolls in order: Coin\n\n")})
    assert "--kind table or procedure" in call("roll", "coin", tmp_path, code=2).stderr
    assert call_json("roll", "coin", tmp_path, "--kind", "procedure")["kind"] == "procedure"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["quary"], 'Did you mean "quarry"'),
        (["ration-dye"], 'Did you mean "ration-die"'),
        (["2d"], "write them like 2d6+1"),
        (["4d6kh5"], "no more than it rolls"),
        (["999999d999999"], "past the limit"),
        (["quarry", "--region", "open-ise"], 'Did you mean "open-ice"'),
        (["hunt", "--entry", "forrage"], 'Did you mean "forage"'),
        (["hunt", "--pass", "60"], "from 0 to 1"),
        (["hunt", "--pass", "1/0"], "from 0 to 1"),
        (["ration-die", "--size", "d4"], "d12, d10, d8, d6"),
        (["2d6", "--region", "open-ice"], "does not apply"),
    ],
)
def test_a_wrong_call_says_what_to_do(arguments, said):
    result = call("roll", arguments[0], BUNDLED_KIT, *arguments[1:], "--json", code=2)
    assert said in result.stderr and not result.stdout


def test_a_name_that_two_tables_share_lists_both(tmp_path):
    light = "## Light\n\n| d2 | Kind |\n|-|-|\n| 1 | a |\n| 2 | b |\n\n"
    source = write_files(tmp_path, {"a.md": f"# Fire\n\n{light}# Armour\n\n{light}"})
    assert "a.md#fire-light, a.md#armour-light" in call("roll", "light", source, code=2).output


@pytest.mark.parametrize("second", ["Manner", "Result"])
def test_a_heading_over_tables_side_by_side_rolls_each_or_the_one_that_is_named(tmp_path, second):
    text = f"## NPC\n\n| d2 | Look | d2 | {second} |\n|-|-|-|-|\n| 1 | Tall | 1 | Rude |\n| 2 | Bald | 2 | Shy |\n"
    source = write_files(tmp_path, {"a.md": text})

    def results(*options):
        return {
            each["text"] for each in call_json("roll", "npc", source, "--times", 99, "--seed", "a", *options)["rolls"]
        }

    assert results() == {"Tall. Rude", "Tall. Shy", "Bald. Rude", "Bald. Shy"}
    assert results("--column", second) == {"Rude", "Shy"}
    assert 'no column called "zz"' in call("roll", "npc", source, "--column", "zz", code=2).stderr


def test_several_rolls_at_once_are_each_a_step(tmp_path):
    source = write_files(tmp_path, {"a.md": COINS.replace("\n\n", "\n\nRoll twice, no duplicates.\n\n")})
    (roll,) = call_json("roll", "coin", source)["rolls"]
    assert sorted(step["row"] for step in roll["steps"]) == [1, 2]
    assert roll["rows"] == {}
    assert re.findall(r"\S+×", call("odds", "coin", source).stdout) == ["1.000×"] * 2


def test_a_table_that_is_not_rolled_says_why(tmp_path):
    source = write_files(tmp_path, {"a.md": "## Ranks\n\n| Level | Title |\n|-|-|\n| 1 | Page |\n| 2 | Squire |\n"})
    assert 'a.md:3 is not rolled: "Level" is looked up' in call("roll", "ranks", source, code=2).stderr


def test_the_card_of_a_row_holds_its_second_roll(tmp_path):
    text = "## Site\n\n| d2 | Type | d4 | Detail |\n|-|-|-|-|\n| 1 | Ruin | 1-3 | Tower |\n| | | 4 | Temple |\n"
    text += "| 2 | Lair | 1 | Den |\n| | | 2-4 | Nest |\n"
    source = write_files(tmp_path, {"a.md": text, "kit.toml": '[[deck]]\ntable = "Site"\n'})
    said = " ".join(call("deal", source).stdout.split())
    assert said == "Site Card 1 (1) Ruin d4 1–3 Tower 4 Temple Card 2 (2) Lair d4 1 Den 2–4 Nest"


def test_a_run_that_the_cores_share_is_the_same_as_one_rolled_in_turn(tmp_path):
    write_files(tmp_path, {"purse.md": "## Purse\n\n| d2 | Purse |\n|-|-|\n| 1 | 1d100 pence |\n| 2 | 3d6 gems |\n"})
    command = ("roll", "purse", tmp_path, "--times", 10_250, "--seed", "a")
    shared = rollpress(*command).stdout.splitlines()
    assert len(shared) == 1 + 10_250
    assert shared == call(*command, "--series").stdout.splitlines()
