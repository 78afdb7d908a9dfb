"""The copy that the browser keeps."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from tests.site.browsing import build_site, serving, site_of
from tests.support import edited_kit, write_files

NEW_WORKER = "new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', () => resolve()))"
READY = "Ready to use offline."
OFFLINE = ["Failed to load", "fetching the script"]


def test_one_visit_keeps_the_site_and_the_next_picks_up_a_new_build(visit, tmp_path):
    site = build_site(edited_kit(tmp_path / "kit"), tmp_path / "host" / "north")
    with serving(site.parent) as server:
        root = server.url + "north/"
        page = visit(root, service_workers="allow")
        expect(page.locator(".kept")).to_have_text(READY, timeout=30_000)
        page.add_init_script(f"window.updated = {NEW_WORKER}")

        build_site(edited_kit(tmp_path / "kit", ("hunt.md", "Wolverine", "Wolverine king")), site)
        server.asked.clear()
        page.goto(root + "hunt.html")
        expect(page.get_by_text("Wolverine king")).to_be_visible()
        page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => updated)")
        page.goto(root)
        expect(page.locator(".kept")).to_have_text(READY, timeout=30_000)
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


def kept_words(page):
    read = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await Promise.all((await cache.matchAll()).map((response) => response.text()))).join();
    }"""
    return page.evaluate(read)


def test_what_was_read_is_kept_before_the_rest_and_the_rest_is_said_to_be_missing(visit, tmp_path):
    site = site_of(tmp_path, {f"{name}.md": f"# Page {name}" for name in ["index", *"abcdefghijklmnopqrstuvwxyz"]})
    with serving(site) as server:
        server.dropped = {f"/{name}.html" for name in "abcdefghijklmnopqrstuvwxy"}
        page = visit(server.url + "z.html", service_workers="allow", expected_faults=OFFLINE)
        expect(page.locator(".kept")).to_contain_text("It will go on when you are online", timeout=30_000)
        for address, heading in [("z.html", "Page z"), ("", "Page index"), ("a.html", "Not kept offline")]:
            server.dropped |= {"/z.html", "/", "/index.html"}
            page.goto(server.url + address)
            expect(page.locator("h1")).to_have_text(heading)
        server.dropped = set()
        page.goto(server.url)
        expect(page.locator(".kept")).to_have_text(READY, timeout=30_000)


def test_a_rule_just_read_keeps_its_new_wording_and_a_private_page_leaves(visit, tmp_path):
    site = site_of(tmp_path, {"index.md": "# Home\n\nOld wording.", "plot.md": "# Plot\n\nThe mayor did it."})
    with serving(site) as server:
        page = visit(server.url, service_workers="allow", expected_faults=OFFLINE)
        expect(page.locator(".kept")).to_have_text(READY, timeout=30_000)
        assert "mayor" in kept_words(page)

        site_of(
            tmp_path, {"index.md": "# Home\n\nNew wording.", "plot.md": "---\nprivate: true\n---\nThe mayor did it."}
        )
        server.dropped = {"/offline.js"}  # The network goes before the new worker comes.
        page.reload()
        expect(page.locator("main")).to_contain_text("New wording")
        server.dropped = {"/offline.js", "/", "/index.html"}
        page.reload()
        expect(page.locator("main")).to_contain_text("New wording")

        server.dropped = set()
        page.evaluate(f"Promise.all([{NEW_WORKER}, navigator.serviceWorker.ready.then((own) => void own.update())])")
        assert "mayor" not in kept_words(page)


def test_a_private_page_leaves_a_kept_aid_even_if_the_new_one_cannot_be_fetched(visit, tmp_path):
    def publish(front_matter):
        files = {"index.md": "# Home", "plot.md": f"{front_matter}# Plot\n\nThe mayor did it."}
        return build_site(write_files(tmp_path / "source", files), tmp_path / "site", "booklet")

    with serving(publish("")) as server:
        page = visit(server.url + "downloads.html", service_workers="allow", expected_faults=OFFLINE)
        page.get_by_role("button", name="Keep all of these offline").click()
        expect(page.locator(".aid-kept")).to_have_text("Kept offline", timeout=30_000)
        publish("---\nprivate: true\n---\n")
        server.dropped = {"/print/rules.html"}
        page.evaluate(f"Promise.all([{NEW_WORKER}, navigator.serviceWorker.ready.then((own) => void own.update())])")
        expect(page.locator(".aid-kept")).to_contain_text("Not kept offline", timeout=30_000)
        assert "mayor" not in kept_words(page)
        server.dropped = set()
        page.reload()
        expect(page.locator(".aid-kept")).to_have_text("Kept offline", timeout=30_000)


def test_the_aids_are_kept_when_asked_for(visit, site):
    with serving(site) as server:
        page = visit(server.url + "downloads.html", service_workers="allow", expected_faults=OFFLINE)
        expect(page.locator(".aid-kept").first).to_have_text("Not kept offline", timeout=30_000)
        page.get_by_role("button", name="Keep all of these offline").click()
        expect(page.locator(".keep-aids")).to_be_hidden(timeout=30_000)
        expect(page.locator(".aid-kept").first).to_have_text("Kept offline")
    pdf = page.locator(".formats a").first.get_attribute("href")
    assert page.evaluate("(path) => fetch(path).then((response) => response.text())", pdf).startswith("%PDF")


def test_the_site_can_go_on_a_home_screen(visit, site, hosted):
    page = visit(hosted + "hunt.html")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "index.html")
    sizes = [Image.open(io.BytesIO((site / icon["src"]).read_bytes())).size for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_a_copy_kept_by_the_first_release_is_taken_over(visit, tmp_path):
    """That release kept each file under its address and its hash."""
    site = site_of(tmp_path, {"index.md": "# Home", "same.md": "# Unchanged", "edited.md": "# New wording"})
    with serving(site) as server:
        page = visit(server.url + "manifest.webmanifest", service_workers="allow", expected_faults=[*OFFLINE, "404"])
        settings = json.JSONDecoder().raw_decode((site / "offline.js").read_text("utf-8").rpartition("keepOffline(")[2])
        older = {
            f"same.html?{dict(settings[0]['files'])['same.html']}": (site / "same.html").read_text("utf-8"),
            "edited.html?0000": "Old wording",
            "plot.html?0000": "The mayor did it.",
        }
        keep = """async ([root, files]) => {
          const cache = await caches.open(`rollpress:${root}`);
          const headers = { "Content-Type": "text/html" };
          for (const [key, body] of Object.entries(files)) await cache.put(root + key, new Response(body, { headers }));
        }"""
        page.evaluate(keep, [server.url, older])
        page.goto(server.url)
        expect(page.locator(".kept")).to_have_text(READY, timeout=30_000)
        assert "/same.html" not in server.asked and "/edited.html" in server.asked
    assert "mayor" not in kept_words(page) and "Old wording" not in kept_words(page)
    page.goto(server.url + "same.html")
    expect(page.locator("h1")).to_have_text("Unchanged")
