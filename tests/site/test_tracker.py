"""The party’s usage dice."""

from playwright.sync_api import expect

from generator.resources import TEMPLATES
from tests.site.browsing import build_site, load_dice
from tests.site.playing import dice, double_tap, join, names, press
from tests.support import FACTS, edited_kit


def test_a_die_shrinks_runs_out_and_steps_back_up_to_its_cap(visit, site):
    page = visit(site / "tracker.html")
    join(page, "Asa", "d8")
    last = max(FACTS["rations"]["steps_down_on"])
    for roll, after in [((last + 1, 8), "d8"), ((last, 8), "d6"), ((1, 6), "gone")]:
        load_dice(page, roll)
        press(page, "Roll the day")
        expect(dice(page)).to_have_text([after])
    expect(page.locator(".party")).not_to_contain_text("Hunger")  # The roll that empties it still feeds you.
    press(page, "Roll the day")
    expect(page.locator(".party")).to_contain_text("Going without since day 4. See Hunger")
    for after in ("d6", "d8"):
        page.get_by_label("Step up: Asa").click()
        expect(dice(page)).to_have_text([after])
    expect(page.get_by_label("Step up: Asa")).to_be_disabled()
    page.get_by_role("button", name="Undo").click()
    expect(dice(page)).to_have_text(["d6"])


def test_the_party_in_the_settings_is_already_there(visit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", "[site]", '[party]\nAsa = "d8"\nBrandt = ""\n\n[site]'))
    page = visit(build_site(source, tmp_path / "site") / "tracker.html")
    expect(dice(page)).to_have_text(["d8", "d12"])
    page.get_by_label("Step down: Brandt").click()
    page.get_by_role("button", name="Step all up").click()
    expect(dice(page)).to_have_text(["d8", "d12"])


def test_real_dice_are_taken_and_the_rest_are_rolled(visit, site):
    page = visit(site / "tracker.html")
    join(page, "Asa", "d10")
    join(page, "Brandt", "d8")
    page.get_by_label("Real roll: Asa").fill("11")
    press(page, "Roll the day")
    expect(page.locator(".fault")).to_have_text("Asa: type what the d10 shows, from 1 to 10.")
    expect(page.locator(".turns")).to_have_text("")
    page.get_by_label("Real roll: Asa").fill("2")
    load_dice(page, (7, 8))
    press(page, "Roll the day")
    expect(page.locator(".who small")).to_have_text(["Rolled 2 on d10: now d8", "Rolled 7 on d8: no change"])
    expect(page.get_by_label("Real roll: Asa")).to_have_value("")


def test_the_cap_changes_alone_and_provisioning_fills_the_die(visit, site):
    page = visit(site / "tracker.html")
    join(page, "Asa", "d6")
    press(page, "Step down: Asa")
    expect(page.get_by_label("Step down: Asa")).to_be_focused()
    press(page, "Roll the day")
    press(page, "More Exhaustion: Asa")
    page.get_by_label("Largest die: Asa").select_option(label="Full at d10")
    page.reload()
    expect(dice(page)).to_have_text(["gone"])
    expect(page.locator(".party")).to_contain_text("Going without since day 1")
    press(page, "Provision Asa")
    expect(dice(page)).to_have_text(["d10"])
    expect(page.locator(".party")).not_to_contain_text("Going without")
    expect(page.locator(".tally span")).to_have_text("1 Exhaustion")
    page.get_by_label("Largest die: Asa").select_option(label="Full at d6")
    expect(dice(page)).to_have_text(["d10"])
    expect(page.get_by_role("button", name="Step all up")).to_be_disabled()


def test_a_double_tap_removes_one_character(visit, site):
    page = visit(site / "tracker.html")
    for name in ("Asa", "Brandt", "Cai"):
        join(page, name, "d8")
    double_tap(page, "Remove Asa")
    expect(names(page)).to_have_text(["Brandt", "Cai"])


def test_a_die_that_is_on_nobodys_own_sheet_is_shared(visit, tmp_path):
    page = visit(build_site(TEMPLATES / "starter" / "content", tmp_path) / "tracker.html")
    expect(names(page)).to_have_text(["Shared die"])
    load_dice(page, (3, 10))
    press(page, "Roll the day")
    expect(dice(page)).to_have_text(["d8"])
