"""The copy that the browser keeps."""

from playwright.sync_api import expect

from tests.site.browsing import build_site, serving
from tests.support import edited_kit

NEW_WORKER = "new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', () => resolve()))"


def test_one_visit_keeps_the_site_and_the_next_picks_up_a_new_build(visit, tmp_path):
    site = build_site(edited_kit(tmp_path / "kit"), tmp_path / "host" / "north")
    with serving(site.parent) as server:
        root = server.url + "north/"
        page = visit(root, service_workers="allow")
        page.evaluate(f"navigator.serviceWorker.controller ? null : {NEW_WORKER}")
        page.add_init_script(f"window.updated = {NEW_WORKER}")

        build_site(edited_kit(tmp_path / "kit", ("hunt.md", "Wolverine", "Wolverine king")), site)
        server.asked.clear()
        page.goto(root + "hunt.html")
        expect(page.get_by_text("Wolverine king")).to_be_visible()
        page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => updated)")
        assert "/north/regions.html" in server.asked and "/north/credits.html" not in server.asked

    for address, words in [("regions.html", "Wolverine king"), ("credits.html", "Aaron Carlson"), ("", "Winter")]:
        page.goto(root + address)
        expect(page.locator("main")).to_contain_text(words)
    page.get_by_role("searchbox").fill("wolverine king")
    expect(page.locator(".found a").first).to_contain_text("Winter pelt")
    page.goto(root + "run-hunt.html?region=meltlands")
    page.get_by_label("Card number").fill("3")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".card")).to_contain_text("Meltlands")
    assert page.evaluate("document.fonts.load('italic bold 1em \"Alegreya Sans\"').then((faces) => faces.length)")
