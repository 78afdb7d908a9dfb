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
    for query, headings in [("epee", ["Épée", "Arms"]), ("(light", ["Arms"]), ("好き", ["c"]), ("sabre", [])]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".found strong")).to_have_text(headings)
    expect(page.locator(".found")).to_contain_text("Nothing found")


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
