"""Each aid's HTML, printed by a browser, against its PDF."""

from collections import Counter

import pytest
from playwright.sync_api import sync_playwright

from generator.resources import BUNDLED_KIT
from tests import pdfs
from tests.site.browsing import launch_chromium


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """The print folder, with a .browser.pdf beside each .html."""
    folder = pdfs.built(BUNDLED_KIT, tmp_path_factory.mktemp("html"), "screen", "sheets", "tables", "deck", "booklet")
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page()
        for name in ("screen", "rations", "quarry", "expedition", "deck-open-ice", "rules"):
            page.goto((folder / f"{name}.html").as_uri())
            page.evaluate("document.fonts.ready")
            page.pdf(path=folder / f"{name}.browser.pdf", prefer_css_page_size=True)
    return folder


@pytest.mark.parametrize("name", ["screen", "rations", "quarry", "expedition", "deck-open-ice"])
def test_a_browser_prints_the_same_pages(printed, name):
    ours, theirs = pdfs.read(printed / f"{name}.pdf"), pdfs.assert_sound(printed / f"{name}.browser.pdf", margin=17)
    assert len(ours) == len(theirs)
    for page, twin in zip(ours, theirs, strict=True):
        assert (twin.width, twin.height) == pytest.approx((page.width, page.height), abs=1)
        assert Counter(filter(str.isalnum, page.text)) == Counter(filter(str.isalnum, twin.text))
        placed = {(char.text.lower(), int(char.start // 12), int(char.baseline // 12)) for char in twin.chars}
        near = [
            any(
                (char.text.lower(), char.start // 12 + x, char.baseline // 12 + y) in placed
                for x in (-1, 0, 1)
                for y in (-1, 0, 1)
            )
            for char in page.chars
        ]
        assert sum(near) > 0.95 * len(near)


def test_a_browser_prints_the_whole_booklet(printed):
    pages = pdfs.assert_sound(printed / "rules.browser.pdf", margin=17)
    assert not pdfs.missing(pages, ["Winter has closed the passes", "59–85", "SIL Open Font License"])
