"""Reading the site in a browser."""

import pytest
from playwright.sync_api import expect

from tests.site.browsing import DESKTOP, PHONE, site_of
from tests.support import FACTS


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("where", ["file", "sub-path"])
def test_every_page_loads_cleanly_and_fits(visit, site, hosted, where, viewport):
    root = hosted if where == "sub-path" else f"{site.as_uri()}/"
    page = visit(root + "index.html", viewport)
    for path in sorted(site.glob("*.html")):
        page.goto(root + path.name)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path.name
        shown = "[...document.images].every(i => i.loading == 'lazy' || i.naturalWidth)"
        assert page.evaluate(shown), path.name


def test_the_widest_table_needs_no_sideways_scrolling_on_a_phone(visit, site):
    table = visit(site / "hunt.html").locator('[data-table$="#quarry"]')
    assert table.locator(".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    expect(table.get_by_text("feeds a settlement")).to_be_visible()


@pytest.mark.parametrize("name", ["index", "rations", "hunt", "regions", "rulings"])
def test_a_rules_page_is_under_150_kb_with_no_compression(visit, hosted, name):
    page = visit(f"{hosted}{name}.html", DESKTOP)
    page.evaluate("document.fonts.ready")
    loaded = page.evaluate(
        "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, e.transferSize])"
    )
    assert any(url.endswith(".woff") for url, _ in loaded)
    assert sum(size for _, size in loaded) < 150_000, loaded


def test_the_rules_and_menu_work_without_script(visit, site):
    page = visit(site / "hunt.html", java_script_enabled=False)
    expect(page.get_by_text("A half-eaten kill")).to_be_visible()
    expect(page.locator(".roll").first).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("navigation", name="Site").get_by_role("link", name="Regions").click()
    first_row = page.locator("tr:has(td.region)").first.locator("td.region").all_inner_texts()
    assert first_row[1:] == [f"01–{region['d100_faces'][0]:02}" for region in FACTS["regions"].values()]


def test_the_theme_follows_the_system_until_it_is_chosen(visit, site):
    def is_dark():
        return page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)) < 100")

    page = visit(site / "index.html", color_scheme="dark")
    assert is_dark()
    page.emulate_media(media="print")
    assert not is_dark()
    expect(page.locator(".masthead")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Dark theme").click()
    page.goto((site / "hunt.html").as_uri())
    assert not is_dark()


def test_an_authors_text_stays_text(visit, tmp_path):
    words = "</script><img src=x onerror=alert(1)> \"'}{{ 7 }}"
    written = words.replace("<", "\\<")
    rules = f"""# {written}

## constructor

**Rolls in order:** [A](#things)

## Things

| d2 | {written} | Then |
|----|-----------|------|
| 1  | {written} | advance \\<b>constructor |
| 2  | Other     | |

## Things by region

| Region      | Favours |
|-------------|---------|
| {written}   | Other   |
| constructor | Other   |
"""
    site = site_of(tmp_path, {"index.md": rules, "kit.toml": f"title = '''{words}'''"})
    page = visit(site / "index.html", DESKTOP)
    assert page.title() == words
    page.get_by_role("searchbox").fill("onerror")
    expect(page.locator(".found a").first).to_contain_text(words)
    page.goto((site / "run-constructor.html").as_uri())
    page.get_by_role("button", name="onerror").click()
    page.get_by_role("button", name="Start at Things").click()
    page.get_by_label("Your own roll").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".sheet .result")).to_have_text(words)
    expect(page.locator(".counter input")).to_have_value("1")
    for path in site.glob("*.html"):
        page.goto(path.as_uri())
        assert page.locator("[onerror], main b").count() == 0


def test_the_kits_own_look_applies(visit, tmp_path):
    files = {
        "index.md": "# Plain\n\nWords.",
        "kit.toml": '[look]\naccent = "#800000"\nstylesheet = "own.css"',
        "own.css": "h1 { text-transform: uppercase }",
    }
    title = visit(site_of(tmp_path, files) / "index.html").locator("h1")
    expect(title).to_have_css("text-transform", "uppercase")
    expect(title).to_have_css("color", "rgb(128, 0, 0)")


def test_the_odds_page_shows_the_exact_fractions(visit, site):
    page = visit(site / "odds.html", DESKTOP)
    for id, region in FACTS["regions"].items():
        shown = page.locator(f'.chart[data-tint="{id}"] .figure').all_inner_texts()
        assert shown == [f"{faces}%" for faces in region["d100_faces"]]
    facts = FACTS["odds_from_the_sign"]["tracking_check_passes_always"]
    for name, fact in [
        ("Goes all", "animal_met"),
        ("marked Wrong", "wrong_beast_met"),
        ("Charges", "charges_or_stalks"),
    ]:
        expect(page.locator(".chart tr", has_text=name).first.locator(".exact")).to_have_text(facts[fact])
    for size, lasts in FACTS["rations"]["lasts"].items():
        cells = page.locator(f'tr:has(td.key:text-is("{size}")) td').all_inner_texts()
        assert (cells[1], cells[3]) == (str(lasts["mean_days"]), str(lasts["median_days"]))


def test_a_ruling_links_back_to_its_rule_and_its_mark_is_large_enough_to_tap(visit, site):
    page = visit(site / "rations.html")
    mark = page.locator('a.note[href$="depletion"]')
    size = mark.bounding_box()
    assert size["height"] >= 44 and size["width"] >= 44
    mark.click()
    page.locator(":target").get_by_role("link", name="Back to Depletion").click()
    expect(page.locator(":target")).to_have_text("Depletion")


def test_the_menu_opens_at_the_current_page(visit, tmp_path):
    files = {f"{folder}/{number:02}.md": f"# Page {number}" for folder in "abcdefghijklmnop" for number in range(12)}
    page = visit(site_of(tmp_path, files) / "p" / "11.html")
    page.get_by_role("button", name="Menu").click()
    expect(page.locator(".menu [aria-current]")).to_be_in_viewport()


def test_a_long_table_of_short_rows_folds_where_there_is_room(visit, tmp_path):
    names = "# Names\n\n| d60 | Name |\n|-|-|\n" + "".join(f"| {n} | Name {n} |\n" for n in range(1, 61))
    site = site_of(tmp_path, {"index.md": names})
    for viewport, folds in [(PHONE, 1), (DESKTOP, 4)]:
        page = visit(site / "index.html", viewport)
        lefts = page.locator("tbody tr").evaluate_all("rows => rows.map((row) => row.getBoundingClientRect().left)")
        assert (len(set(lefts)), lefts == sorted(lefts)) == (folds, True)
        expect(page.locator("thead tr:visible")).to_have_count(folds)


def test_an_aids_page_links_back_only_where_there_is_a_site(visit, site, tmp_path):
    aid = next((site / "print").glob("*.html"))
    page = visit(aid)
    page.get_by_role("link", name="Back to").click()
    assert page.url == (site / "index.html").as_uri()
    alone = tmp_path / aid.name
    alone.write_bytes(aid.read_bytes())
    expect(visit(alone, expected_faults=["ERR_FILE_NOT_FOUND"]).locator(".to-site")).to_be_hidden()


@pytest.mark.parametrize("language", ["en", "he"])
def test_text_runs_the_way_of_its_letters(visit, tmp_path, language):
    rules = "# כללים\n\nd6 קובע את מזג האוויר היום\n\n| d6 | מזג |\n|-|-|\n| 1–3 | גשם |\n| 4–6 | שמש |\n\nIn English."
    page = visit(site_of(tmp_path, {"index.md": rules, "kit.toml": f'language = "{language}"'}) / "index.html")
    expect(page.locator(".masthead")).to_have_css("direction", "rtl" if language == "he" else "ltr")
    for selector, direction in [("h1", "rtl"), ("article p >> nth=0", "rtl"), ("text=In English", "ltr")]:
        expect(page.locator(selector)).to_have_css("direction", direction)
    key, result = (cell.bounding_box()["x"] for cell in page.locator("tbody tr >> nth=0").locator("td").all())
    assert key > result
    page.locator(".roll").click()
    expect(page.locator(".tray .result")).to_have_css("direction", "rtl")
