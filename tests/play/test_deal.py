import hashlib
import json
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.check.report import load
from generator.play.chance import Chance
from generator.play.deal import balanced, deal
from generator.play.decks import deal_deck
from generator.play.edition import edition
from generator.play.records import deal_record
from generator.play.regions import in_region
from generator.resources import BUNDLED_KIT
from tests.play.rolling import kit_of, section
from tests.support import FACTS, FIXTURES, edited_kit


def firsts(kit, seed, region=None, **options):
    cards = deal(kit, kit.procedure("hunt"), kit.regions.get(region), seed, 50, **options).cards
    return [tuple(rolls[0] for rolls in card.rolls) for card in cards]


@given(st.text(max_size=8))
def test_every_face_of_a_d10_comes_up_five_times(kit, seed):
    for column in zip(*firsts(kit, seed), strict=True):
        assert Counter(column) == dict.fromkeys(range(1, 11), 5)


@given(st.text(max_size=8), st.integers(1, 130), st.sampled_from(list(FACTS["regions"])))
def test_a_regional_row_gets_its_share_rounded_up_or_down(kit, seed, count, region):
    table = in_region(kit.table_names.find("quarry"), kit.regions[region])
    rows = Counter(table.row_for(roll).number for roll in balanced(table, count, Chance(seed)))
    for number, faces in enumerate(FACTS["regions"][region]["d100_faces"], 1):
        assert math.floor(count * faces / 100) <= rows[number] <= math.ceil(count * faces / 100)


def test_dice_with_a_curve_are_balanced_by_their_ways():
    table = load(FIXTURES / "night-market").kit.table_names.find("stall")
    assert Counter(balanced(table, 32, Chance("x"))) == {2: 2, 3: 4, 4: 6, 5: 8, 6: 6, 7: 4, 8: 2}


def test_rounding_has_no_bias_across_seeds(kit):
    table = in_region(kit.table_names.find("quarry"), kit.regions["white-march"])
    rolls = Counter(roll for seed in range(1000) for roll in balanced(table, 50, Chance(str(seed))))
    assert all(abs(rolls[face] - 500) < 65 for face in range(1, 101))
    for row, faces in zip(table.rows, FACTS["regions"]["white-march"]["d100_faces"], strict=True):
        assert sum(rolls[face] for face in table.faces(row)) / 1000 == pytest.approx(faces / 2, abs=0.06)


def test_tables_are_not_paired(kit):
    cards = [card for seed in range(100) for card in firsts(kit, str(seed))]
    for one, other in ((0, 1), (0, 2), (1, 2)):
        pairs = Counter((card[one], card[other]) for card in cards)
        assert len(pairs) == 100
        assert sum((count - 50) ** 2 / 50 for count in pairs.values()) < 125  # Chi-squared, 81 degrees of freedom.


def test_independent_cards_are_not_balanced(kit):
    assert set(Counter(card[0] for card in firsts(kit, "thaw", independent=True)).values()) != {5}


def test_a_seed_gives_the_same_numbers_on_every_machine(kit):
    noise = hashlib.shake_256(hashlib.sha256(b"thaw").digest() + b"1").digest(17)
    assert Chance("thaw").below(100) == int.from_bytes(noise) % 100
    # Printed decks depend on these never changing.
    assert firsts(kit, "thaw")[:4] == [(4, 5, 2), (8, 3, 3), (2, 9, 3), (1, 4, 4)]
    assert firsts(kit, "thaw", "pine-expanse")[:3] == [(10, 47, 6), (7, 82, 9), (8, 84, 8)]
    assert firsts(kit, "dégel") == firsts(kit, "de\u0301gel") != firsts(kit, "thaw")


@pytest.mark.parametrize(
    ("edit", "same"),
    [
        (("hunt.md", "A way to find", "\n\nOne way to find"), True),
        (("hunt.md", "12–14", "12–15"), False),
        (("hunt.md", "| 9   | Rare", "| 9   | **Rare**"), True),
        (("regions.md", "Fox 1-in-5", "Fox 1-in-4"), False),
    ],
)
def test_the_edition_changes_only_with_the_tables(kit, tmp_path, edit, same):
    other = load(edited_kit(tmp_path, edit)).usable_kit()
    assert (edition(other, other.procedure("hunt")) == edition(kit, kit.procedure("hunt"))) == same


def without_new_fields(record):
    if isinstance(record, list):
        return list(map(without_new_fields, record))
    if isinstance(record, dict):
        return {key: without_new_fields(value) for key, value in record.items() if key not in ("text", "deeds")}
    return record


@pytest.mark.parametrize(("name", "source"), [("bundled", None), ("starter", None), ("bundled", BUNDLED_KIT)])
def test_released_kits_deal_the_same_cards_with_the_same_edition(name, source):
    kit = load(source or FIXTURES / "released" / name).usable_kit()
    for line in (FIXTURES / "released" / f"{name}-deals.jsonl").read_text(encoding="utf-8").splitlines():
        released = json.loads(line)
        dealt = deal_deck(kit, kit.settings.deck[0], kit.regions.get(released["region"]))
        assert without_new_fields(deal_record(kit, dealt)) == released


def kit_with_cell(folder, words, then=""):
    text = "## Day\n\nRolls in order: Sky, Road\n\n"
    text += section("Sky", "d2 | Sky | Then", "1 | Clear |", f"2 | {words} | {then}")
    text += section("Road", "d6 | Road", "1-3 | Mud", "4-6 | Dust") + section(
        "Purse", "d2 | Purse", "1-2 | 1d100 pence"
    )
    return kit_of(folder, text + section("Omen", "d2 | Omen | Then", "1 | Crow | stop", "2 | Dove |"))


@pytest.mark.parametrize(
    ("words", "then", "released", "same"), json.loads((FIXTURES / "released" / "editions.json").read_text())
)
def test_an_edition_changes_where_its_cards_do(tmp_path, words, then, released, same):
    kit = kit_with_cell(tmp_path, words, then)
    assert (edition(kit, kit.procedure("day")) == released) == same
