import pytest
from playwright.sync_api import sync_playwright

from generator.resources import BUNDLED_KIT
from tests.site.browsing import PHONE, build_site, launch_chromium, serving


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The bundled kit's site with one printed aid, two folders down."""
    return build_site(BUNDLED_KIT, tmp_path_factory.mktemp("host") / "games" / "winter", "sheets")


@pytest.fixture(scope="session")
def hosted(site):
    """Its address, under a sub-path."""
    with serving(site.parent.parent) as server:
        yield f"{server.url}games/winter/"


@pytest.fixture
def visit(browser):
    """Opens a path or address in a new profile. The test fails on any console error or request outside its site."""
    contexts, faults, expected = [], [], []

    def visit(address, viewport=PHONE, expected_faults=(), **options):
        expected.extend(expected_faults)
        url = address if isinstance(address, str) else address.as_uri()
        home = "file://" if url.startswith("file:") else "/".join(url.split("/")[:3]) + "/"
        context = browser.new_context(viewport=viewport, **{"service_workers": "block", **options})
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda r: r.url.startswith((home, "data:", "blob:")) or faults.append(r.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert [fault for fault in faults if not any(words in fault for words in expected)] == []
