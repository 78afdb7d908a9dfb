"""Tapping tables and dice."""

import re
from collections import Counter
from itertools import product

import pytest
from playwright.sync_api import expect

from generator.parse.dice import parse_dice
from tests.site.browsing import load_dice, site_of
from tests.support import FACTS

QUARRY = '[data-table$="#quarry"]'


def test_a_tap_rolls_the_table_and_its_cells(visit, site):
    page = visit(site / "hunt.html")
    load_dice(page, (6, 10), (3, 5), (4, 5), (2, 2), (9, 10))
    page.locator(QUARRY).get_by_text("Caribou").click()
    expect(page.locator(f"{QUARRY} .lit")).to_contain_text("White wolves")
    expect(page.locator(".tray dd")).to_contain_text(["7 (2d5)", "2 days (1d2), tough", "Rare (d10: 9)"])
    row, tray = page.locator(f"{QUARRY} .lit").bounding_box(), page.locator(".tray").bounding_box()
    assert row["y"] > 0 and row["y"] + row["height"] <= tray["y"]


def test_dice_in_the_text_roll_and_the_log_keeps_them(visit, site):
    page = visit(site / "hunt.html")
    load_dice(page, (4, 5))
    page.get_by_role("button", name="1d5+2").click()
    expect(page.locator(".tray")).to_contain_text("1d5+2 = 6")
    assert page.locator(".lit").count() == 0
    page.goto((site / "credits.html").as_uri())
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Roll log").click()
    expect(page.locator(".log li")).to_contain_text(["1d5+2: 6"])


def test_a_link_to_a_table_on_another_page_is_followed(visit, tmp_path):
    files = {
        "wild/road.md": "# Road\n\n| d2 | Event |\n|-|-|\n| 1 | Roll on [Loot](../loot.md#loot) |\n| 2 | Rain |",
        "loot.md": "# Loot\n\n| d2 | Find |\n|-|-|\n| 1 | Rope |\n| 2 | 1d6x10 coins |",
    }
    page = visit(site_of(tmp_path, files) / "wild" / "road.html")
    load_dice(page, (1, 2), (2, 2), (3, 6))
    page.get_by_role("button", name="Roll Road").press("Enter")
    expect(page.locator(".tray .visit .visit")).to_contain_text("30 (1d6x10) coins")
    page.locator(".tray").get_by_role("link", name="Loot").click()
    expect(page.locator("h1")).to_have_text("Loot")


def test_a_region_changes_ranges_bars_and_colour_and_stays_in_the_link(visit, site):
    def colour():
        return page.locator(f"{QUARRY} td.key").first.evaluate("cell => getComputedStyle(cell).color")

    page = visit(site / "hunt.html")
    colours = {colour()}
    for id, region in FACTS["regions"].items():
        page.locator(f'{QUARRY} [data-region="{id}"]').click()
        keys = page.locator(f"{QUARRY} td.key > :visible")
        assert [re.search(r"(\d+)%", key)[1] for key in keys.all_inner_texts()] == list(map(str, region["d100_faces"]))
        assert keys.first.inner_text().startswith(f"01–{region['d100_faces'][0]:02}")
        bars = keys.locator("small").evaluate_all(
            "bars => bars.map((b) => parseFloat(b.style.getPropertyValue('--odds')))"
        )
        assert [100 * bar / sum(bars) for bar in bars] == pytest.approx(region["d100_faces"], abs=0.1)
        colours.add(colour())
    assert len(colours) == 1 + len(FACTS["regions"])

    shared = visit(page.url)
    expect(shared.get_by_role("button", name="Open Ice")).to_have_attribute("aria-pressed", "true")
    load_dice(shared, (60, 100))
    shared.get_by_role("button", name="Roll Quarry").click()
    expect(shared.locator(f"{QUARRY} .lit")).to_contain_text("Ice-bear")


def test_every_face_of_every_notation_gives_pythons_total(visit, site):
    page = visit(site / "run-hunt.html")
    for written in ["2d6+1", "1d4x10-3", "d66", "d%", "4dF", "4d4kh3", "2d20kl1", "1d8-1d4", "(1d6+1)x5"]:
        dice = parse_dice(written)
        sides = [term.sides for term in dice.terms for _ in range(term.count)]
        throws = list(product(*([(face + 0.5) / each for face in range(each)] for each in sides)))
        roll = """([dice, throws]) => throws.map((shares) => {
          Math.random = () => shares.shift();
          return rollpress.require("dice").rollDice(dice).total;
        })"""
        assert Counter(page.evaluate(roll, [str(dice), throws])) == dice.weights, written
