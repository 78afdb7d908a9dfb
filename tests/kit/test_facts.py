"""The bundled kit against its source tables."""

from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.aids.pages import RULINGS_FILE, published
from generator.check.report import load
from generator.model.pages import Group
from generator.play.decks import deal_deck, find_deck
from generator.play.records import deal_record
from tests import pdfs
from tests.kit import source_checks as checks
from tests.kit.card_checker import check_card, possible
from tests.support import FACTS, edited_kit


def dealt(kit, seed, region=None, cards=None, independent=False):
    deal = deal_deck(kit, find_deck(kit, None), kit.region(region) if region else None, seed, cards, independent)
    return deal_record(kit, deal)["cards"]


def check_cards(kit):
    for card in dealt(kit, "many", cards=400):
        check_card(card, None)


# Each check, and one number to change so that it must fail.
SLIPS = [
    (
        checks.check_ranges,
        [("hunt.md", "| 1–3 | Poor", "| 1–2 | Poor"), ("hunt.md", "| 4–6 | Common", "| 3–6 | Common")],
    ),
    (checks.check_stats, [("hunt.md", "8–11", "8–12")]),
    (checks.check_gathering, [("rations.md", "| Sparse   | 10", "| Sparse   | 11")]),
    (checks.check_regions, [("regions.md", "Fox 1-in-5", "Fox 1-in-4")]),
    (checks.check_hunt_odds, [("hunt.md", "Disposition -2", "Disposition -1")]),
    (checks.check_ration_die, [("rations.md", "on:** 1–2", "on:** 1–3")]),
    (check_cards, [("hunt.md", "1d5+5", "1d5+6")]),
    (check_cards, [("hunt.md", "Disposition 5–8", "Disposition 5–6")]),
    (check_cards, [("hunt.md", "set Number to 1", "set Number to 2")]),
]


@pytest.mark.parametrize(("check", "edits"), SLIPS, ids=[edits[0][2] for _, edits in SLIPS])
def test_the_kit_passes_and_one_changed_number_fails(kit, tmp_path, check, edits):
    check(kit)
    changed = load(edited_kit(tmp_path, *edits)).usable_kit()
    with pytest.raises(AssertionError):
        check(changed)


@given(st.text(max_size=12), st.sampled_from([None, *FACTS["regions"]]), st.booleans())
def test_every_card_follows_from_its_rolls(kit, seed, region, independent):
    cards = dealt(kit, seed, region, independent=independent)
    assert [card["number"] for card in cards] == list(range(1, 51))
    for card in cards:
        check_card(card, region)


def test_ranges_and_dice_in_cells_reach_every_value(kit):
    seen = defaultdict(Counter)
    for card in dealt(kit, "spread", cards=4000):
        reading = card["readings"]["quarry"]
        for name in ("toughness", "hp", "food", "quality"):
            seen[reading["rows"]["quarry"], name][reading["values"][name]] += 1
    for animal in FACTS["quarry"][:9]:
        for stat in ("toughness", "hp"):
            counts = seen[animal["row"], stat]
            assert sorted(counts) == list(range(animal[stat][0], animal[stat][1] + 1))
            assert max(counts.values()) < 1.5 * min(counts.values())
        assert not animal["food"] or set(seen[animal["row"], "food"]) == set(possible(animal["food"]))
    rolled = sum((seen[animal["row"], "quality"] for animal in FACTS["quarry"][:9] if not animal["quality"]), Counter())
    for grade, (low, high) in FACTS["quality"].items():
        assert rolled[grade] / rolled.total() == pytest.approx((high - low + 1) / 10, abs=0.035)


def test_every_ruling_is_marked_and_listed_once(kit):
    page = published(kit).links.pages[RULINGS_FILE]
    listed = [block.anchor for block in page.blocks if isinstance(block, Group)]
    marked = {link.target.fragment for page in kit.pages for link in page.links if "note-" in link.target.fragment}
    assert sorted(listed) == sorted(marked)
    assert len(listed) == 27


def test_one_edit_changes_every_aid(tmp_path):
    edits = [
        ("hunt.md", "| Caribou ", "| Reindeer "),
        ("regions.md", "Caribou", "Reindeer"),
        ("rations.md", "in 24 h", "in 36 h"),
    ]
    folder = pdfs.built(edited_kit(tmp_path / "kit", *edits), tmp_path / "out")
    for name in ("screen", "quarry", "deck", "expedition", "rules"):
        assert pdfs.missing(pdfs.read(folder / f"{name}.pdf"), ["Reindeer"]) == [], name
    for name in ("screen", "rations", "rules"):
        assert pdfs.missing(pdfs.read(folder / f"{name}.pdf"), ["36 hours", "24 hours"]) == ["24 hours"], name
    assert "Reindeer" in (folder.parent / "hunt.html").read_text(encoding="utf-8")
