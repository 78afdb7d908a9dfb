"""Tapping tables and dice."""

import re
from collections import Counter
from itertools import product

import pytest
from playwright.sync_api import expect

from generator.parse.dice import parse_dice
from tests.site.browsing import load_dice, site_of
from tests.site.playing import double_tap, logged, press, second_tab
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


def test_a_double_tap_acts_once_and_presses_nothing_that_it_uncovers(visit, site):
    page = visit(site / "hunt.html")
    page.evaluate("pressed = []; document.body.addEventListener('click', ({ target }) => pressed.push(target.tagName))")
    for name in ("d5$", "Log", "Close"):
        double_tap(page, name)
    assert page.evaluate("pressed") == ["BUTTON"] * 3 and len(logged(page)) == 1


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
    bounded = "2d6-2 (min 1) (max 9)"
    for written in ["2d6+1", "1d4x10-3", "d66", "d%", "4dF", "4d4kh3", "2d20kl1", "1d8-1d4", "(1d6+1)x5", bounded]:
        dice = parse_dice(written)
        sides = [term.sides for term in dice.terms for _ in range(term.count)]
        throws = list(product(*([(face + 0.5) / each for face in range(each)] for each in sides)))
        roll = """([dice, throws]) => throws.map((shares) => {
          Math.random = () => shares.shift();
          return rollpress.require("dice").rollDice(dice).total;
        })"""
        assert Counter(page.evaluate(roll, [str(dice), throws])) == dice.weights, written


def test_a_link_and_back_show_the_region_that_was_meant(visit, hosted):
    def pressed(page):
        return page.locator("[data-region][aria-pressed=true]").first

    page = visit(hosted + "hunt.html")
    anywhere = page.url
    page.locator('[data-region="meltlands"]').first.click()
    page.goto(hosted + "run-hunt.html")
    expect(pressed(page)).to_have_text("Meltlands")
    press(page, "Open Ice")
    page.evaluate("history.back()")
    page.wait_for_function("location.href.endsWith('/hunt.html?region=open-ice')")
    expect(pressed(second_tab(page, anywhere))).to_have_text("Anywhere")


def test_a_tap_makes_no_check(visit, site):
    page = visit(site / "hunt.html")
    load_dice(page, (2, 10))
    press(page, "Roll Sign")
    expect(page.locator(".tray")).to_contain_text("Check to go on")
    assert "Passed" not in page.locator(".tray").inner_text() + logged(page)[0]


TOWN = """# Town

## Sky

| d4  | Sky   | Then        |
|-----|-------|-------------|
| 1-2 | Clear |             |
| 3-4 | Storm | next Sky -2 |

## Street

<!-- roll: one column -->

| d4  | Day    | Night                                    |
|-----|--------|------------------------------------------|
| 1-2 | Market | A thief. If caught, roll on [Job](#job). |
| 3-4 | Parade | Watchmen                                 |

## Stranger

**Result:** A [Job] with 1d6 coins.

## Job

| d2 | Job        |
|----|------------|
| 1  | baker      |
| 2  | apothecary |
"""


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("town"), {"town.md": TOWN}) / "index.html"


def test_a_modifier_a_column_and_a_link_under_a_condition(visit, town):
    page = visit(town)
    page.get_by_label("Modifier to Street").fill("-2")
    page.get_by_label("Column of Street").select_option(label="Night")
    load_dice(page, (3, 4), (1, 2))
    press(page, "Roll Street")
    tray = page.locator(".tray")
    expect(tray).to_contain_text("3 − 2 = 1")
    expect(tray).not_to_contain_text("Market")
    expect(tray).not_to_contain_text("baker")
    tray.get_by_role("button", name="Roll Job").click()
    expect(tray.locator(".visit .visit")).to_contain_text("baker")
    assert logged(page)[0].startswith("Street: Night 3 − 2 = 1: A thief")


def test_a_next_effect_waits_for_the_next_tap_of_its_table_and_is_spent_there(visit, town):
    page = visit(town)
    load_dice(page, (4, 4))
    press(page, "Roll Sky")
    expect(page.locator(".tray")).to_contain_text("carries to the next roll")
    page.reload()
    load_dice(page, (1, 2), (4, 4), (4, 4), (4, 4))
    press(page, "Roll Job")
    expect(page.locator(".tray")).to_contain_text("baker")
    press(page, "Roll Sky")
    expect(page.locator(".tray")).to_contain_text("4 − 2 = 2")
    press(page, "Roll again")
    press(page, "Start afresh")
    press(page, "Roll again")
    expect(page.locator(".tray .result")).to_have_text("Storm")


def test_any_part_of_a_result_is_rolled_again_and_the_whole_is_copied(visit, town):
    page = visit(town, permissions=["clipboard-read", "clipboard-write"])
    load_dice(page, (1, 2), (3, 6), (2, 2), (6, 6))
    press(page, "Roll Stranger")
    parts = page.locator(".tray .part")
    expect(parts).to_have_text(["A baker", "3 (1d6)"])
    parts.first.click()
    expect(parts).to_have_text(["An apothecary", "3 (1d6)"])
    parts.last.click()
    press(page, "Copy")
    expect(page.locator(".tray")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "An apothecary with 6 coins."


def test_each_case_of_a_grid_has_a_button_and_no_wrong_row_is_lit(visit, tmp_path):
    text = "# Road\n\n## Sky\n\nRoll 1d6.\n\n| Season | Clear | Rain |\n|-|-|-|\n"
    text += "| Summer | 1-5 | 6 |\n| Winter | 1-2 | 3-6 |\n\n## Place\n\n| d2 | d2 | Place |\n|-|-|-|\n"
    text += "| 1 | 1 | Farm |\n| | 2 | Mill |\n| 2 | 1 | Cave |\n| | 2 | Pit |\n"
    page = visit(site_of(tmp_path, {"index.md": text}) / "index.html")
    load_dice(page, (4, 6), (2, 2), (1, 2))
    press(page, "Roll Winter")
    expect(page.locator(".tray")).to_contain_text("Rain")
    press(page, "Roll Place")
    expect(page.locator(".tray")).to_contain_text("Cave")
    expect(page.locator(".lit")).to_have_count(0)


def test_a_generator_has_the_picker_of_a_table_that_it_leads_to(visit, tmp_path):
    text = "# Show\n\n**Result:** A [Beast] sings.\n\n## Beast\n\n| d2 | Day | Night |\n|-|-|-|\n| 1-2 | hen | owl |\n"
    page = visit(site_of(tmp_path, {"show.md": text, "more.md": "# More\n"}) / "show.html")
    press(page, "Roll Show")
    expect(page.locator(".tray")).to_contain_text("A hen (Day) / owl (Night) sings.")
    page.get_by_label("Column of Show").select_option("night")
    press(page, "Roll Show")
    expect(page.locator(".tray")).to_contain_text("An owl sings.")


def test_dice_that_words_change_are_left_to_the_tables_button(visit, tmp_path):
    text = "# Heist\n\nIt costs 1d8 gold. Roll 4d6 and count each 5 or 6.\n\n"
    text += "| Successes | End |\n|-|-|\n| 0 | a |\n| 1+ | b |"
    page = visit(site_of(tmp_path, {"heist.md": text, "more.md": "# More\n"}) / "heist.html")
    expect(page.locator("main p [data-dice]")).to_have_text(["1d8"])
