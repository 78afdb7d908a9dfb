"""Running a procedure, as a referee would."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generator.check.report import load
from generator.play.decks import deal_deck
from generator.play.view import view_result
from tests.site.browsing import DESKTOP, PHONE, build_site, load_dice, site_of
from tests.site.playing import (
    button,
    counter,
    double_tap,
    load_file,
    logged,
    press,
    results,
    save_file,
    second_tab,
    type_in,
)
from tests.support import edited_kit

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def page(visit, hosted):
    return visit(hosted + "run-hunt.html")


def clock(page):
    return counter(page, "The Dreamer Stirs")


def use_the_deck(page):
    page.wait_for_selector("[inert]", state="detached")
    page.get_by_label("Results from").select_option(label="The deck")


def draw(page):
    press(page, "Encounter")
    press(page, "Draw a card")
    return re.search(r"Card (\d+) of", page.locator(".sheet").inner_text())[1]


def test_a_forage_from_a_miss_to_the_end_and_its_log(page):
    press(page, "Pine Expanse")
    press(page, "Forage")
    type_in(page, 8)
    expect(results(page)).to_have_text(["Nothing this time"])
    type_in(page, 9, 6)
    expect(results(page)).to_have_text(["Found something", "A half-eaten kill"])
    assert logged(page)[0].startswith("Forage · Pine Expanse, unfinished. Forage 9: Found something → Sign 6:")
    type_in(page, 30, 6)
    expect(results(page).last).to_have_text("Charges or stalks")
    expect(page.locator(".sheet")).to_contain_text("Stag of the pines")
    finished, missed = logged(page)
    assert "Disposition 6 − 2 = 4: Charges or stalks" in finished and "unfinished" not in finished
    assert missed == "Forage · Pine Expanse. Forage 8: Nothing this time"


def test_the_clock_moves_once_when_the_beast_is_met_even_if_the_hunt_is_left(page):
    press(page, "Already found")
    type_in(page, 10)
    expect(clock(page)).to_have_value("0")
    type_in(page, 10, 6)
    expect(page.locator(".boxes input")).to_have_count(4)
    expect(page.locator(".mark .done")).to_have_text("Added 1 to The Dreamer Stirs, which made 1.")
    expect(page.locator(".sheet")).not_to_contain_text("Advance")
    type_in(page, 9)
    expect(clock(page)).to_have_value("1")
    press(page, "Undo")
    press(page, "Forage")
    expect(clock(page)).to_have_value("1")
    for _ in range(2):
        press(page, "Undo")
    expect(clock(page)).to_have_value("0")


def test_only_a_check_that_was_made_has_a_verdict(page):
    press(page, "Already found")
    type_in(page, 2)
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Fail")
    expect(page.locator(".verdict")).to_have_text("Failed.")
    expect(page.locator(".question")).to_contain_text("It ends here")
    page.get_by_label("Card number").fill("18")
    press(page, "Show")
    expect(page.locator(".card")).to_contain_text("Old spoor")
    expect(page.locator(".card")).not_to_contain_text("Passed")


def test_a_den_shows_the_roll_and_the_raise(page):
    press(page, "Already found")
    type_in(page, 7, 3)
    expect(page.locator(".sheet dd").last).to_have_text("Excellent → Rare")


def test_cold_spoils_one_try_only_and_never_stacks(page):
    for _ in range(2):
        press(page, "Already found")
        type_in(page, 1)
    press(page, "Hunt")
    expect(page.locator(".question")).to_have_text("Hunt at −1: 10 on d10.")
    type_in(page, 10)
    expect(results(page)).to_have_text(["Nothing this time"])
    type_in(page, 0)
    expect(results(page)).to_have_text(["Found something"])


def test_a_region_or_source_picked_during_a_run_is_the_one_that_is_rolled(page):
    press(page, "Already found")
    type_in(page, 4)
    press(page, "Open Ice")
    expect(button(page, "Roll d100")).to_be_visible()
    use_the_deck(page)
    press(page, "Draw a card")
    expect(page.locator(".sheet")).to_contain_text("Already found · Anywhere → Open Ice")
    expect(page.locator(".pile")).to_contain_text("49 of 50 left")
    press(page, "Meltlands")
    expect(page.locator(".question")).to_contain_text("A new card cannot start here")
    expect(button(page, "Roll d10")).to_be_visible()


def test_the_main_button_takes_a_typed_roll_and_a_modifier(page):
    press(page, "Encounter")
    page.get_by_label("Your own roll").fill("6")
    page.get_by_label("Modifier").fill("-2")
    page.locator(".prompt .primary").click()
    expect(results(page)).to_have_text(["Wolverine"])
    expect(page.locator(".sheet")).to_contain_text("6 − 2 = 4")
    expect(page.locator(".question")).to_have_text("Next: Disposition.")


def test_a_roll_that_the_die_cannot_show_is_refused(page):
    press(page, "Encounter")
    for typed in ("11", "2.5", "x", ""):
        page.get_by_label("Your own roll").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".prompt .fault")).to_contain_text("from 1 to 10")
    expect(results(page)).to_have_count(0)


def test_a_double_tap_neither_passes_a_check_nor_clears_a_result_and_the_button_stays_put(page):
    press(page, "Already found")
    place = page.locator(".prompt .primary").bounding_box()["y"]
    load_dice(page, (2, 10))
    double_tap(page, "Roll d10")
    expect(page.locator(".question")).to_contain_text("Player’s check")
    press(page, "Pass")
    type_in(page, 8)
    double_tap(page, "Roll d10")
    expect(results(page)).to_have_count(3)
    assert page.locator(".prompt .primary").bounding_box()["y"] == place
    last, prompt = results(page).last.bounding_box(), page.locator(".dock").bounding_box()
    assert 0 < last["y"] < prompt["y"] - last["height"]


def test_dice_in_cells_can_be_typed_too_and_the_food_goes_to_the_larder_once(page):
    press(page, "Encounter")
    page.get_by_label("Results from").select_option("every")
    type_in(page, 6, 7, 2, 10)
    expect(page.locator(".sheet dd")).to_contain_text(["7 (2d5)", "2 days", "Extraordinary (d10: 10)"])
    press(page, "Add 2 to Larder")
    type_in(page, 9)
    expect(counter(page, "Larder")).to_have_value("2")
    expect(button(page, "Add 2 to Larder")).to_have_count(0)


def test_ticks_survive_a_reload_and_undo(page):
    press(page, "Encounter")
    type_in(page, 4, 9)
    page.get_by_label("HP 2").check()
    page.reload()
    for action in ("Forage", "Undo", "Undo"):
        press(page, action)
    expect(results(page)).to_have_text(["Wolverine"])
    expect(page.locator(".boxes :checked")).to_have_attribute("aria-label", "HP 2")
    press(page, "Undo")
    type_in(page, 8)
    expect(page.locator(".boxes :checked")).to_have_count(0)


def test_a_card_is_looked_up_by_number(page, kit):
    dealt = deal_deck(kit, kit.settings.deck[0], kit.region("open-ice"))
    press(page, "Open Ice")
    page.get_by_label("Card number").fill("42")
    page.get_by_label("Read it from").select_option(label="From Quarry")
    press(page, "Show")
    expect(page.locator(".card .result").first).to_have_text("Seal or walrus")
    expect(page.locator(".card")).to_contain_text(f"seed {dealt.seed} · edition {dealt.edition}")
    page.get_by_label("Card number").fill("51")
    press(page, "Show")
    expect(page.locator(".card")).to_have_text("This deck has cards 1 to 50.")


def test_no_card_comes_twice_and_an_empty_deck_says_so(visit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", 'procedure = "Hunt"', 'procedure = "Hunt"\ncards = 8'))
    page = visit(build_site(source, tmp_path / "site") / "run-hunt.html")
    use_the_deck(page)
    drawn = []
    for _ in range(8):
        drawn.append(draw(page))
        press(page, "Undo")
        assert draw(page) == drawn[-1]
    assert len(set(drawn)) == 8
    press(page, "Encounter")
    expect(page.locator(".question")).to_contain_text("Every card has been drawn")
    press(page, "Reshuffle and draw")
    expect(page.locator(".pile")).to_contain_text("7 of 8 left")
    press(page, "Reshuffle$")
    page.reload()
    expect(page.locator(".pile")).to_contain_text("8 of 8 left")
    press(page, "Undo")
    expect(page.locator(".pile")).to_contain_text("7 of 8 left")


def test_a_page_from_the_back_forward_cache_or_in_a_second_tab_is_never_stale(page, hosted):
    use_the_deck(page)
    drawn = [draw(page)]
    page.get_by_label("Results from").select_option("dice")
    press(page, "Encounter")
    type_in(page, 10, 3)
    page.evaluate("window.wasHere = true")
    other = second_tab(page)
    page.goto(hosted + "tracker.html")
    page.goto(hosted + "run-hunt.html")
    type_in(page, 9)
    expect(other.locator(".question")).to_contain_text("Done")
    use_the_deck(page)
    drawn += [draw(page), draw(other), draw(page)]
    press(page, "Meltlands")
    press(page, "Anywhere")
    page.evaluate("history.go(-2)")
    page.wait_for_url(lambda url: True, wait_until="commit")
    page.wait_for_function("window.wasHere")
    expect(page.locator(".pile")).to_contain_text("46 of 50 left")
    expect(clock(page)).to_have_value("1")
    drawn.append(draw(page))
    expect(other.locator(".pile")).to_contain_text("45 of 50 left")
    assert len(set(drawn)) == 5


def as_released(visit, site, name):
    """The bundled kit's page, in a browser that holds what the first release stored."""
    stored = json.loads((RELEASED / f"{name}.json").read_text("utf-8"))
    page = visit(site / "index.html")
    page.evaluate(
        """(stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(
          key.replace(":/:", `:${new URL(".", location).pathname}:`), value))""",
        stored,
    )
    page.goto((site / "run-hunt.html").as_uri())
    return page


def test_a_released_run_goes_on_with_its_ticks_party_and_log(visit, site):
    page = as_released(visit, site, "dice")
    expect(results(page)).to_have_text(["Found something", "Old spoor", "The Wrong Beast", "Ice-bear"])
    expect(page.locator(".sheet dd")).to_contain_text(["9 (8–11)", "9 days (1d5+5)", "Extraordinary"])
    expect(page.locator(".boxes :checked")).to_have_attribute("aria-label", "HP 2")
    type_in(page, 9)
    expect(clock(page)).to_have_value("1")
    assert len(logged(page)) == 4
    page.goto((site / "tracker.html").as_uri())
    expect(page.locator(".who strong")).to_have_text(["Asa", "Brandt"])
    expect(page.locator(".party [aria-current]")).to_have_text(["gone", "d8"])
    expect(counter(page, "Larder")).to_have_value("3")


def test_a_released_run_that_was_over_does_not_move_the_clock_again(visit, site):
    page = as_released(visit, site, "finished")
    press(page, "Add 9 to Larder")
    expect(counter(page, "Larder")).to_have_value("12")
    expect(clock(page)).to_have_value("1")


def test_a_released_penalty_still_holds(visit, site):
    page = as_released(visit, site, "cold")
    press(page, "Forage")
    expect(page.locator(".question")).to_contain_text("at −1")


def test_a_released_deck_keeps_its_drawn_cards(visit, site):
    page = as_released(visit, site, "deck")
    expect(page.locator(".pile")).to_contain_text("47 of 50 left")
    expect(results(page)).to_have_text(["Seal or walrus"])
    press(page, "Reveal")
    expect(page.locator(".sheet")).to_contain_text("Card 42 of 50")
    draw(page)
    state = page.evaluate("rollpress.require('state').readState()")
    assert [pile["drawn"][:3] for pile in state["piles"].values()] == [[14, 5, 42]]


TRIP = """# Trip

**Rolls in order:** [Weather](#weather), [Road](#road), [Camp](#camp)

## Weather

| d4  | Weather | Then                               |
|-----|---------|------------------------------------|
| 1-2 | Clear   | mark [Seen](#seen)                 |
| 3-4 | Storm   | next Weather -2; add 1d4 to Damage |

## Road

<!-- roll: one column -->

| d4  | Summer | Winter                                    |
|-----|--------|-------------------------------------------|
| 1-2 | Dust   | Ice. If anyone falls, roll on [Camp](#camp) |
| 3-4 | Flies  | Snow                                      |

## Camp

| d4  | Camp | Then |
|-----|------|------|
| 1-3 | Snug |      |
| 4   | Lost | stop |

## Seen

They know.

**Then:** advance Alarm
"""


def test_another_games_columns_offers_counters_and_carried_effects(visit, tmp_path):
    page = visit(site_of(tmp_path, {"trip.md": TRIP}) / "run-trip.html")
    page.wait_for_selector("[inert]", state="detached")
    load_dice(page, (3, 4), (2, 4))
    type_in(page, 4)
    expect(counter(page, "Damage")).to_have_value("3")
    page.get_by_label("Column", exact=True).select_option(label="Winter")
    type_in(page, 1)
    press(page, "Roll Camp")
    page.reload()
    expect(results(page).last).to_have_text("Snug")
    expect(page.locator(".sheet")).not_to_contain_text("Dust")
    type_in(page, 1)
    press(page, "Start again")
    expect(page.locator(".question")).to_have_text("Next: Weather at −2.")
    type_in(page, 4, 3)
    expect(counter(page, "Alarm")).to_have_value("1")
    type_in(page, 4)
    expect(counter(page, "Alarm")).to_have_value("0")  # A run that stops loses its marks.


CAMP = """# Camp

## Night

**Rolls in order:** [Guest](#guest), [Sky](#sky)

| Entry | Chance    | Starts at |
|-------|-----------|-----------|
| Watch | 5-6 on d6 | Guest     |

## Guest

**Result:** 3d100 pilgrims.

## Sky

<!-- roll: one column -->

| d2 | Summer        | Winter         |
|----|---------------|----------------|
| 1  | 1d100 swifts  | 1d100 geese    |
| 2  | 1d100 midges  | 1d100 ravens   |
"""


def test_a_card_that_starts_with_a_generator_or_keeps_to_a_column_is_the_printed_one(visit, tmp_path):
    files = {"camp.md": CAMP, "kit.toml": '[[deck]]\nprocedure = "Night"\ncolumn = "Winter"\ncards = 4'}
    page = visit(site_of(tmp_path, files) / "run-night.html")
    kit = load(tmp_path / "source").usable_kit()
    use_the_deck(page)
    press(page, "Watch")
    type_in(page, 6)
    press(page, "Draw a card")
    press(page, "Reveal")
    number = int(re.search(r"Card (\d+) of", page.locator(".sheet").inner_text())[1])
    guest, sky = view_result(deal_deck(kit, kit.settings.deck[0], None).cards[number - 1].results[0])
    assert guest.title in logged(page)[0] and logged(page)[0].endswith(sky.summary)
    assert "Summer" not in sky.summary


def test_a_deck_and_its_run_travel_in_the_file(page, visit, site):
    use_the_deck(page)
    number = draw(page)
    other = visit(site / "run-hunt.html")
    load_file(other, save_file(page))
    use_the_deck(other)
    press(other, "Reveal")
    expect(other.locator(".sheet")).to_contain_text(f"Card {number} of 50")
    assert draw(other) == draw(page)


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
