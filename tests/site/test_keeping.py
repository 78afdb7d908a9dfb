"""The party is never lost: not between tabs, files, renamed rules or versions."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site.browsing import serving, site_of
from tests.site.playing import button, counter, dice, join, load_file, names, press, save_file, second_tab

RELEASED = Path(__file__).parent / "released"
RELEASED_FILE = json.loads((RELEASED / "tracker.json").read_text("utf-8"))
LAMP = "# Rules\n\n## {name}\n\n- **Sizes:** {sizes}, dark\n- **Shrinks on:** 1\n"


@pytest.fixture
def page(visit, hosted):
    return visit(hosted + "tracker.html")


def test_undo_in_one_tab_takes_back_only_the_last_thing_done_in_any(page):
    join(page, "Asa", "d12")
    other = second_tab(page)
    join(other, "Brandt", "d12")
    for _ in range(3):
        press(other, "Roll the day")
    expect(page.locator(".history p")).to_have_text("Rolled Ration Die, Day 3.")
    press(page, "Undo")
    for tab in (page, other):
        expect(tab.locator(".turns")).to_have_text("Day 2")
        expect(names(tab)).to_have_text(["Asa", "Brandt"])
    press(other, "Redo")
    expect(page.locator(".turns")).to_have_text("Day 3")


@pytest.mark.parametrize("action", ["Remove Asa", "Start over", "Load"])
def test_what_destroys_can_be_undone_after_leaving_the_page(page, action):
    join(page, "Asa", "d8")
    page.on("dialog", lambda dialog: dialog.accept())
    if action == "Load":
        load_file(page, RELEASED_FILE | {"dice": []})
    else:
        press(page, action)
    expect(names(page)).to_have_count(0)
    page.reload()
    press(page, "Undo")
    expect(names(page)).to_have_text(["Asa"])


def test_a_cleared_log_comes_back_with_its_dates(page):
    join(page, "Asa", "d8")
    press(page, "Roll the day")
    for action in ("Clear the log", "Bring the log back"):
        page.reload()
        press(page, "Menu")
        press(page, "Roll log")
        press(page, action)
    expect(page.locator(".log li")).to_contain_text(["Ration Die, Day 1. Asa: Rolled"])
    expect(page.locator(".log .label")).to_contain_text(page.evaluate("String(new Date().getFullYear())"))


def test_everything_travels_in_a_file(visit, site, page):
    join(page, "<b>Asa", "d10")
    for action in ("Step down: <b>Asa", "More Exhaustion", "Add one to Larder"):
        press(page, action)
    expect(page.locator(".filed")).to_have_text("Never saved to a file.")
    saved = save_file(page)
    expect(page.locator(".filed")).to_contain_text("Last saved to a file on")
    press(page, "Roll the day")
    expect(page.locator(".filed")).to_contain_text("changed since")

    other = visit(site / "tracker.html")
    load_file(other, saved)
    expect(names(other)).to_have_text(["<b>Asa"])
    expect(dice(other)).to_have_text(["d8"])
    assert save_file(other) == saved


def test_a_file_of_the_first_release_opens_whole(page):
    load_file(page, RELEASED_FILE)
    expect(dice(page)).to_have_text(["gone", "d8"])
    saved = save_file(page)
    for member in saved["dice"][0]["party"]:
        assert member.pop("tallies") == {}
    assert saved["dice"][0].pop("name") == "Ration Die"
    assert {key: saved[key] for key in RELEASED_FILE} == RELEASED_FILE


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not a saved tracker"),
        ({"version": 2}, "another version"),
        ({"dice": [{"turns": 1, "party": [None]}]}, "damaged"),
        ({"play": {"piles": 3}}, "damaged"),
        ({"kit": "the-lantern-run"}, "another kit, “the-lantern-run”"),
    ],
)
def test_a_bad_or_declined_file_changes_nothing(page, changes, message):
    join(page, "Cai", "d10")
    load_file(page, RELEASED_FILE | changes)
    expect(page.locator(".copied")).to_contain_text(message)
    expect(names(page)).to_have_text(["Cai"])


def test_another_kits_file_is_named_and_what_has_no_place_is_kept(page):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    lamp = RELEASED_FILE["dice"][0] | {"id": "ship.md#lamp-oil", "name": "Lamp oil"}
    theirs = {"kit": "run", "title": "The Run", "dice": [lamp], "counters": [{"name": "constructor", "value": 4}]}
    load_file(page, RELEASED_FILE | theirs)
    expect(page.locator(".strays li p")).to_have_text(["Lamp oil Asa (Nothing left), Brandt (d8)", "constructor 4"])
    assert "“The Run”, not “The Hinterlands”" in asked[0]
    assert save_file(page)["dice"][0]["id"] == "ship.md#lamp-oil"
    for _ in range(2):
        button(page, "Move there").first.press("Enter")
    expect(names(page)).to_have_text(["Asa", "Brandt"])
    expect(counter(page, "Larder")).to_have_value("4")
    expect(page.locator(".strays")).to_be_hidden()


def test_a_party_survives_renaming_and_changed_sizes(visit, tmp_path):
    def publish(file, title, name, sizes):
        shutil.rmtree(tmp_path / "source", ignore_errors=True)
        files = {file: LAMP.format(name=name, sizes=sizes), "kit.toml": f'title = "{title}"'}
        return site_of(tmp_path, files) / "tracker.html"

    page = visit(publish("a.md", "One", "Lamp", "d8, d6, d4"))
    join(page, "Asa", "d4")
    saved = save_file(page)
    for rules in [("b.md", "One", "Lamp"), ("b.md", "One", "Torch"), ("c.md", "Two", "Torch")]:
        publish(*rules, "d10, d6")
        page.reload()
        expect(page.locator(".who")).to_have_text(["AsaThe rules no longer have d4, so it counts as d6"])
        join(page, "Brandt", "d6")
        press(page, "Remove Brandt")
    page = visit(publish("d.md", "One", "Lamp", "d8, d6, d4"))
    load_file(page, saved)
    expect(dice(page)).to_have_text(["d4"])


def test_two_kits_on_one_host_keep_separate_state(visit, site, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / name)
    with serving(tmp_path) as server:
        page = visit(server.url + "one/tracker.html")
        press(page, "Add one to Larder")
        for name, value in [("two", "0"), ("one", "1")]:
            page.goto(f"{server.url}{name}/tracker.html")
            expect(counter(page, "Larder")).to_have_value(value)


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })",
        """for (let size = 2 ** 22; size > 40; size /= 2) {
          try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {}
        }""",
    ],
    ids=["refused", "full"],
)
def test_without_storage_it_says_so_and_offers_the_file(page, fault):
    expect(page.locator(".remembered")).to_contain_text("remembers")
    page.add_init_script(fault)
    page.reload()
    join(page, "Asa", "d10")
    expect(page.locator(".unkept")).to_contain_text("full or switched off")
    expect(page.locator(".remembered")).to_be_hidden()
    assert save_file(page, "Save a file now")["dice"][0]["party"][0]["name"] == "Asa"


def test_the_browser_is_asked_once_to_keep_its_storage(page):
    page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => ++window.asked; }")
    join(page, "Asa", "d10")
    join(page, "Brandt", "d10")
    assert page.evaluate("asked") == 1


def test_data_that_fails_to_load_is_reported_and_tried_again(visit, site, tmp_path):
    data = shutil.copytree(site, tmp_path / "site") / "assets/data/tracker.js"
    away = data.rename(data.with_suffix(".away"))
    page = visit(tmp_path / "site/tracker.html", expected_faults=["ERR_FILE_NOT_FOUND"])
    expect(page.locator(".trouble")).to_contain_text("could not be loaded")
    away.rename(data)
    page.get_by_role("button", name="Try again").click()
    join(page, "Asa", "d10")
    expect(names(page)).to_have_text(["Asa"])
    expect(page.locator(".trouble")).to_have_count(0)
