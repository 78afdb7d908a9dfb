"""The bundled kit's second game, which is all choices and usage dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.playing import button, dice, join, logged, press
from tests.support import FACTS


@pytest.fixture
def page(visit, site):
    """Everyone's die is a d12 that has shrunk to a d8, but for Cai's, which is full."""
    page = visit(site / "run-gathering.html")
    for name in ("Asa", "Brandt"):
        join(page, name, "d12")
        for _ in range(2):
            press(page, f"Step down: {name}")
    join(page, "Cai", "d8")
    return page


def choose(page, *options):
    for option in options:
        page.locator(".options button").filter(has=page.get_by_text(option, exact=True)).press("Enter")


def offered(page):
    return page.locator(".options button")


def test_every_dc_is_shown_raised_for_each_earlier_try(visit, site):
    page = visit(site / "run-gathering.html")
    facts = FACTS["gathering"]
    for places, method, grounds, tries in [
        (["First hex"], "Forage", facts["foraging"], 0),
        (["First hex"], "Hunt", facts["hunting"], 1),
        (["Second hex"], "Fish", facts["fishing"], 0),
        (["First hex"], "Fish", facts["fishing"], 2),
        (["Second hex"], "Hunt", facts["hunting"], 1),
        (["A new day", "First hex"], "Forage", facts["foraging"], 0),
        (["Second hex"], "Fish", facts["fishing"], 0),
        (["Second hex"], "Fish", facts["fishing"], 1),
    ]:
        page.reload()
        press(page, "Gathering")
        choose(page, *places, method)
        raised = [f"{ground} DC: {dc + facts['repeat_dc'] * tries}" for ground, dc in grounds.items()]
        expect(offered(page)).to_have_text([re.compile(rf"^{option}(Last time)?$") for option in raised])
        offered(page).first.press("Enter")
    press(page, "Gathering")
    expect(offered(page).first).to_have_text("First hex Earlier tries: 1 · DC +2 for each earlier try.")
    expect(offered(page).filter(has_text="Last time")).to_contain_text("Second hex Earlier tries: 2")


@pytest.mark.parametrize(
    ("choices", "after"),
    [
        (["Forage", "Sparse", "Success", "Brandt"], ["d8", "d10", "d8"]),
        (["Fish", "Rich", "Critical Success, for one", "Asa"], ["d12", "d8", "d8"]),
        (["Hunt", "Small", "Critical Success, for two", "Asa", "Brandt"], ["d10", "d10", "d8"]),
        (["Hunt", "Large", "Success"], ["d10", "d10", "d8"]),
        (["Forage", "Harsh", "Success", "Nobody"], ["d8", "d8", "d8"]),
    ],
)
def test_the_right_dice_grow_up_to_their_caps(page, choices, after):
    choose(page, "First hex", *choices)
    expect(button(page, "Start again")).to_be_visible()
    page.reload()
    expect(dice(page)).to_have_text(after)
    press(page, "Undo")
    expect(dice(page).nth(1)).to_have_text("d8")


def test_a_full_die_cannot_be_picked_and_nobody_is_picked_twice(page):
    choose(page, "First hex", "Forage", "Abundant", "Critical Success, for two")
    expect(button(page, "Cai")).to_be_disabled()
    choose(page, "Asa")
    expect(offered(page)).to_have_text(["Brandt d8 → d10", "Cai Stays d8", "Nobody"])


def test_a_look_at_the_dcs_is_not_a_try(visit, site):
    page = visit(site / "run-gathering.html")
    for choices in [("Forage", "Sparse"), ("Hunt",), ()]:
        choose(page, "First hex", *choices)
        press(page, "Gathering")
        expect(offered(page).first).to_contain_text("Earlier tries: 1")


def test_the_log_says_what_was_done_and_does_not_ask_for_it(page):
    choose(page, "First hex", "Hunt", "Large", "Success")
    assert "Asa: d8 became d10" in logged(page)[0] and "grows" not in logged(page)[0]


def test_a_failure_offers_the_risks(page):
    choose(page, "First hex", "Fish", "Rich")
    press(page, "Gathering")
    choose(page, "First hex", "Hunt", "Large", "Failure: no food")
    expect(offered(page)).to_have_count(8)
    choose(page, "A wasted Phase")
    expect(dice(page)).to_have_text(["d8", "d8", "d8"])
    assert "Large · DC: 18" in logged(page)[0] and logged(page)[0].endswith("Risk: A wasted Phase")
