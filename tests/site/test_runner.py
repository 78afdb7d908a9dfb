"""Running a procedure, as a referee would."""

import re

import pytest
from playwright.sync_api import expect

from generator.play.decks import deal_deck
from generator.play.view import view_result
from tests.site.browsing import DESKTOP, PHONE, build_site
from tests.support import edited_kit


@pytest.fixture
def page(visit, site):
    return visit(site / "run-hunt.html")


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).click()


def type_in(page, *rolls):
    for roll in rolls:
        page.get_by_label("Your own roll").fill(str(roll))
        page.keyboard.press("Enter")
        expect(page.get_by_label("Your own roll")).to_have_value("")


def results(page):
    return page.locator(".sheet .result")


def clock(page):
    return page.get_by_role("spinbutton", name="The Dreamer Stirs")


def test_a_forage_from_a_miss_to_the_end(page):
    press(page, "Pine Expanse")
    press(page, "Forage")
    type_in(page, 8)
    expect(results(page)).to_have_text(["Nothing this time"])
    type_in(page, 9, 6)
    expect(results(page)).to_have_text(["Found something", "A half-eaten kill"])
    type_in(page, 30, 6)
    expect(results(page).last).to_have_text("Charges or stalks")
    expect(page.locator(".sheet")).to_contain_text("Stag of the pines")
    expect(page.locator(".sheet")).to_contain_text("6 − 2, read as 4")


def test_the_clock_moves_only_when_the_beast_is_met_and_undo_moves_it_back(page):
    press(page, "Already found")
    type_in(page, 2)
    press(page, "Fail")
    expect(page.locator(".question")).to_contain_text("It ends here")
    press(page, "Undo")
    press(page, "Pass")
    type_in(page, 10, 6)
    expect(page.locator(".boxes input")).to_have_count(4)
    expect(clock(page)).to_have_value("0")
    type_in(page, 9)
    expect(clock(page)).to_have_value("1")
    press(page, "Undo")
    expect(clock(page)).to_have_value("0")


def test_cold_spoils_one_try_only(page):
    press(page, "Already found")
    type_in(page, 1)
    press(page, "Hunt")
    type_in(page, 10)
    expect(results(page)).to_have_text(["Nothing this time"])
    press(page, "Undo")
    expect(page.locator(".question")).to_contain_text("at −1")
    type_in(page, 10)
    press(page, "Hunt")
    type_in(page, 0)
    expect(results(page)).to_have_text(["Found something"])


def test_a_roll_that_the_die_cannot_show_is_refused(page):
    press(page, "Encounter")
    for typed in ("11", "2.5", "x", ""):
        page.get_by_label("Your own roll").fill(typed)
        press(page, "Use")
        expect(page.get_by_role("alert")).to_contain_text("from 1 to 10")
    expect(results(page)).to_have_count(0)


def test_dice_in_cells_can_be_typed_too(page):
    page.get_by_label("Results from").select_option("every")
    press(page, "Encounter")
    type_in(page, 6, 7, 2, 10)
    expect(page.locator(".sheet dd")).to_contain_text(["7 (2d5)", "2 days", "Extraordinary (d10: 10)"])


def test_a_run_and_its_ticks_survive_a_reload_and_a_slip(page):
    press(page, "Encounter")
    type_in(page, 4)
    page.get_by_label("HP 2").check()
    page.reload()
    press(page, "Forage")
    press(page, "Undo")
    expect(results(page)).to_have_text(["Wolverine"])
    expect(page.get_by_label("HP 2")).to_be_checked()


def test_a_card_is_looked_up_by_number(page, kit):
    dealt = deal_deck(kit, kit.settings.deck[0], kit.region("open-ice"))
    press(page, "Open Ice")
    page.get_by_label("Card number").fill("17")
    page.get_by_label("Read it from").select_option(label="From Quarry")
    press(page, "Show")
    expect(page.locator(".card .result")).to_have_text([view.title for view in view_result(dealt.cards[16].results[1])])
    expect(page.locator(".card")).to_contain_text(f"seed {dealt.seed} · edition {dealt.edition}")
    page.get_by_label("Card number").fill("51")
    press(page, "Show")
    expect(page.locator(".card")).to_have_text("This deck has cards 1 to 50.")


def test_no_card_comes_twice_before_a_reshuffle(visit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", 'procedure = "Hunt"', 'procedure = "Hunt"\ncards = 8'))
    page = visit(build_site(source, tmp_path / "site") / "run-hunt.html")
    page.get_by_label("Results from").select_option(label="The deck")
    drawn = set()
    for left in reversed(range(8)):
        press(page, "Encounter")
        press(page, "Draw a card")
        expect(page.locator(".pile")).to_contain_text(f"{left} of 8 left")
        drawn.add(re.search(r"Card (\d+) of", page.locator(".sheet").inner_text())[1])
    assert len(drawn) == 8
    press(page, "Undo")
    expect(page.locator(".pile")).to_contain_text("1 of 8 left")
    press(page, "Reshuffle")
    expect(page.locator(".pile")).to_contain_text("8 of 8 left")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_whole_run_from_the_keyboard(visit, hosted, viewport):
    page = visit(hosted + "run-hunt.html", viewport)
    page.wait_for_selector(".runner:not([inert])")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # The skip link.
    for _ in range(9):  # Six regions, two other entries, and Encounter.
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".question")).to_have_text("Next: Quarry.")
    page.evaluate("Math.random = () => 0.35")
    for shown in (["Wolverine"], ["Wolverine", "Charges or stalks"]):
        page.keyboard.press("Enter")
        expect(results(page)).to_have_text(shown)
    expect(page.get_by_role("button", name="Start again")).to_be_focused()
