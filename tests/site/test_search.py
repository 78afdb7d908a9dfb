"""Searching the site."""

import pytest
from playwright.sync_api import expect

from generator.aids.downloads import Download
from tests.site.browsing import DESKTOP, serving, site_of


@pytest.mark.parametrize("where", ["file", "sub-path"])
def test_search_finds_a_table_row_from_the_keyboard(visit, site, hosted, where):
    page = visit(site / "index.html" if where == "file" else hosted)
    page.keyboard.press("/")
    page.keyboard.type("WOLVERINE pelt")
    expect(page.locator(".found a").first).to_contain_text("Winter pelt")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_contain_text("Wolverine")
    expect(page.locator("tr:target")).to_be_in_viewport()


def test_search_ranks_headings_first_and_ignores_accents(visit, tmp_path):
    files = {"a/one.md": "# Arms\n\nAn épée (light).", "b/two.md": "# Blades\n\n## Épée\n\nThin.", "c.md": "猫が好き"}
    page = visit(site_of(tmp_path, files) / "a" / "one.html", DESKTOP)
    for query, headings in [("epee", ["Épée", "Arms"]), ("(light", ["Arms"]), ("好き", ["C"]), ("sabre", [])]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".found strong")).to_have_text(headings)
    expect(page.locator(".found")).to_contain_text("Nothing found")


def test_a_players_question_is_answered_first(visit, site):
    page = visit(site / "index.html")
    for question, answer in [
        ("day without food", "Hunger"),
        ("starve", "Hunger"),
        ("hunger?", "Hunger"),
        ("hugner", "Hunger"),
        ("exausted", "Hunger"),
        ("what happens if I don’t eat", "Hunger"),
        ("bears", "bear"),
        ("icebear", "Ice-bear"),
        ("how do I go fishing", "Fishing"),
        ("dc 12", "DC\xa012"),
        ("DC12", "DC\xa012"),
        ("tracker", "Keep count"),
        ("emptying roll", "The emptying roll feeds you."),
        ("pdf sheet", "Downloads"),
    ]:
        page.get_by_role("searchbox").fill(question)
        expect(page.locator(".found a").first).to_contain_text(answer, ignore_case=True)


def test_other_forms_and_other_words_find_a_section(visit, tmp_path):
    files = {
        "a.md": "---\nkeywords: [zombie]\naliases: Traitor\n---\n# Dead\n\nA wolf is running.\n\n## Light\n\n"
        "<!-- search: lantern, see in the dark -->\n\nA firebolt. Mice flee. <!-- gossip -->",
        "b.md": "# Стража\n\nОни несут факелы. Nothing is near.",
    }
    page = visit(site_of(tmp_path, files) / "a.html")
    expect(page.locator("main")).not_to_contain_text("lantern")
    answers = {"zombies": ["Dead"], "wolves": ["Dead"], "runs": ["Dead"], "lanterns": ["Light"], "bolt": ["Light"]}
    answers |= {"mouse": ["Light"], "fled": ["Light"], "firebolts": ["Light"], "lanturns": ["Light"]}
    for question, headings in (answers | {"факелом": ["Стража"], "traitor": [], "gossip": [], "?": []}).items():
        page.get_by_role("searchbox").fill(question)
        expect(page.locator(".found p")).to_contain_text("found")
        expect(page.locator(".found strong")).to_have_text(headings)


def test_typing_leaves_the_page_where_it_is(visit, site):
    page = visit(site / "hunt.html")
    page.evaluate("scrollTo(0, 900)")
    page.mouse.click(**middle(page.get_by_role("searchbox")))
    page.keyboard.type("wolverine", delay=30)
    expect(page.locator(".found a").first).to_be_visible()
    assert page.evaluate("scrollY") == 900


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_search_that_could_not_load_is_tried_again_with_one_tap(visit, site):
    with serving(site) as server:
        server.dropped = {"/assets/data/search.js"}
        page = visit(server.url, has_touch=True, expected_faults=["Failed to load"])
        page.get_by_role("searchbox").fill("bears")
        expect(page.locator(".trouble")).to_be_visible()
        server.dropped = set()
        page.get_by_role("button", name="Try again").tap()
        expect(page.locator(".found a").first).to_be_visible()


@pytest.mark.parametrize("opened", [".menu", ".found", ".search:focus-within"])
def test_a_tap_that_closes_the_menu_or_search_presses_nothing(visit, site, opened):
    page = visit(site / "hunt.html", has_touch=True)
    beneath = middle(page.locator(".shortcuts a").last)
    if opened == ".menu":
        page.get_by_role("button", name="Menu").tap()
    else:
        page.get_by_role("searchbox").fill("wolverine" if opened == ".found" else "")
    expect(page.locator(opened)).to_be_visible()
    expect(page.get_by_role("searchbox")).to_be_enabled()
    page.touchscreen.tap(**beneath)
    expect(page.locator(opened)).to_be_hidden()
    assert page.url.partition("?")[0].endswith("hunt.html")
    page.touchscreen.tap(**beneath)
    page.wait_for_url("**/downloads.html")


@pytest.mark.parametrize(
    ("deck", "place", "label"),
    [("Hunt", "Ice", "Hunt deck: Ice"), ("Spell cards", "", "Its title"), ("", "", "Its title")],
)
def test_a_deck_is_called_a_deck(deck, place, label):
    assert Download("deck", "file", "Its title", "", deck=deck, place=place).label.plain == label


def test_a_large_site_answers_before_it_is_indexed_and_keeps_the_readers_place(visit, tmp_path):
    sections = "".join(f"## Room {number}\n\nDust.\n\n" for number in range(1000))
    page = visit(site_of(tmp_path, {"a.md": f"# Halls\n\n{sections}## Vault\n\nA basilisk."}) / "index.html")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("searchbox").fill("basilisk")
    expect(page.locator(".found strong")).to_have_text(["Vault"])
    expect(page.locator(".found p")).to_have_text("Loading…")
    page.keyboard.press("ArrowDown")
    page.clock.resume()
    expect(page.locator(".found p")).to_have_text("1 found")
    expect(page.locator(".found a")).to_be_focused()
