"""Usage dice and counters, and keeping them."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.site.browsing import build_site, load_dice, serving
from tests.support import FACTS, edited_kit


def join(page, name, die):
    expect(page.locator(".party li").first).to_be_visible()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Starting die").select_option(label=die)
    page.get_by_role("button", name="Add", exact=True).click()


def dice(page):
    return page.locator(".party [aria-current]")


def larder(page):
    return page.get_by_role("spinbutton", name="Larder")


def test_a_die_shrinks_runs_out_and_steps_back_up_to_its_cap(visit, site):
    page = visit(site / "tracker.html")
    join(page, "Asa", "d8")
    last = max(FACTS["rations"]["steps_down_on"])
    for roll, after in [((last + 1, 8), "d8"), ((last, 8), "d6"), ((1, 6), "gone")]:
        load_dice(page, roll)
        page.get_by_role("button", name="Roll the day").click()
        expect(dice(page)).to_have_text([after])
    expect(page.locator(".party")).not_to_contain_text("Hunger")  # The roll that empties it still feeds you.
    page.get_by_role("button", name="Roll the day").click()
    expect(page.locator(".party")).to_contain_text("Going without since day 4. See Hunger")
    for after in ("d6", "d8"):
        page.get_by_label("Step up: Asa").click()
        expect(dice(page)).to_have_text([after])
    expect(page.get_by_label("Step up: Asa")).to_be_disabled()
    page.get_by_role("button", name="Undo").click()
    expect(dice(page)).to_have_text(["d6"])


def test_it_survives_a_reload_and_travels_in_a_file(visit, site, hosted, tmp_path):
    page = visit(site / "tracker.html")
    join(page, "<b>Asa", "d10")
    page.get_by_label("Step down: <b>Asa").click()
    page.get_by_label("Add one to Larder").click()
    page.reload()
    expect(dice(page)).to_have_text(["d8"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    download.value.save_as(tmp_path / "saved.json")
    assert json.loads((tmp_path / "saved.json").read_text())["version"] == 1

    other = visit(hosted + "tracker.html")
    expect(other.locator(".party li")).to_be_visible()
    other.locator("[type=file]").set_input_files(tmp_path / "saved.json")
    expect(other.locator(".who strong")).to_have_text(["<b>Asa"])
    expect(dice(other)).to_have_text(["d8"])
    expect(larder(other)).to_have_value("1")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not a saved tracker"),
        ({"version": 2}, "another version"),
        ({"dice": [{"turns": 1, "party": [None]}]}, "damaged"),
        ({"counters": [{"name": "Lamp", "value": 1}]}, "another kit"),
    ],
)
def test_a_bad_file_changes_nothing(visit, site, changes, message):
    page = visit(site / "tracker.html")
    join(page, "Asa", "d10")
    saved = {"format": "rollpress-tracker", "version": 1, "dice": [], "counters": [], **changes}
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": json.dumps(saved).encode()}
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator(".copied")).to_contain_text(message)
    expect(dice(page)).to_have_text(["d10"])


def test_two_kits_on_one_host_keep_separate_state(visit, site, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / name)
    with serving(tmp_path) as server:
        page = visit(server.url + "one/tracker.html")
        page.get_by_label("Add one to Larder").click()
        for name, value in [("two", "0"), ("one", "1")]:
            page.goto(f"{server.url}{name}/tracker.html")
            expect(larder(page)).to_have_value(value)


def test_the_party_in_the_settings_is_already_there(visit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", "[site]", '[party]\nAsa = "d8"\nBrandt = ""\n\n[site]'))
    page = visit(build_site(source, tmp_path / "site") / "tracker.html")
    expect(dice(page)).to_have_text(["d8", "d12"])
    page.get_by_label("Step down: Brandt").click()
    page.get_by_role("button", name="Step all up").click()
    expect(dice(page)).to_have_text(["d8", "d12"])


def test_it_works_where_the_browser_refuses_storage(visit, site):
    page = visit(site / "tracker.html")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })")
    page.reload()
    join(page, "Asa", "d10")
    expect(dice(page)).to_have_text(["d10"])
