"""axe finds no WCAG 2.2 AA violation, in either theme, with the pages in use."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.browsing import DESKTOP, PHONE, load_dice, site_of

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    found = Axe().run(page, options={"runOnly": TAGS, "preload": False}).response["violations"]
    return [(page.url, each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_bundled_kit(visit, site, theme, viewport):
    page = visit(site / "index.html", viewport, color_scheme=theme, reduced_motion="reduce")
    found = []
    for name in ("index", "rations", "hunt", "regions", "rulings", "odds", "downloads"):
        page.goto((site / f"{name}.html").as_uri())
        found += violations(page)

    page.goto((site / "hunt.html").as_uri() + "?region=meltlands")
    load_dice(page, (95, 100), (10, 100))
    page.get_by_role("button", name="Roll Quarry").click()
    expect(page.locator(".tray .mark")).to_be_attached()
    found += violations(page)

    page.goto((site / "run-hunt.html").as_uri())
    page.get_by_role("button", name="Encounter").click()
    load_dice(page, (95, 100), (82, 100))
    for _ in range(2):
        page.get_by_role("button", name="Roll d100").click()
    expect(page.locator(".boxes")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    found += violations(page)

    page.goto((site / "tracker.html").as_uri())
    expect(page.locator(".party li")).to_be_visible()
    page.get_by_label("Name").fill("Asa")
    page.get_by_label("Starting die").select_option("6")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_label("Step down").click()
    found += violations(page)
    page.get_by_role("searchbox").fill("beast")
    expect(page.locator(".found a").first).to_be_visible()
    assert found + violations(page) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_pale_accent_and_a_table_too_wide_for_the_phone(visit, tmp_path, theme):
    grid = "\n".join("|" + f" {cell} |" * 14 for cell in ("Level", "-", "1000", "2000"))
    files = {"index.md": f"# Grid\n\n[Top](#grid) or 2d6.\n\n{grid}", "kit.toml": '[look]\naccent = "#ffee88"'}
    page = visit(site_of(tmp_path, files) / "index.html", color_scheme=theme)
    expect(page.locator(".overflows")).to_be_visible()
    assert violations(page) == []
