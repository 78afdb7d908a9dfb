"""The site's files, for the bundled kit and for any folder of Markdown."""

import re
import shutil

import pytest

from generator.aids.pages import published
from generator.aids.site.navigation import LISTED
from generator.model.pages import Prose, Table, walk
from generator.render.site import render_site
from generator.resources import BUNDLED_KIT, TEMPLATES
from tests.parse.reading import plain_text
from tests.site.browsing import build_site, link_faults, site_of
from tests.support import edited_kit, write_files


def files_in(site):
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_every_link_leads_somewhere(site):
    assert link_faults(site) == []


def test_a_dead_link_would_be_noticed(site, tmp_path):
    shutil.copytree(site, tmp_path / "copy")
    rulings = tmp_path / "copy" / "rulings.html"
    rulings.write_text(rulings.read_text("utf-8").replace('id="note-hunt-bear"', ""), "utf-8")
    assert "hunt.html: rulings.html#note-hunt-bear" in link_faults(tmp_path / "copy")


def test_every_rule_cell_and_ruling_is_there_without_script(kit, site):
    rulings = plain_text((site / "rulings.html").read_text("utf-8"))
    for page in kit.pages:
        shown = plain_text((site / page.file).with_suffix(".html").read_text("utf-8"))
        for block in walk(page.blocks):
            if isinstance(block, Prose):
                assert block.text.plain in shown
            elif isinstance(block, Table) and not block.rolls and block.header.cells[-1].plain != "Then":
                assert all(cell.plain in shown for row in block.rows for cell in row.cells)
        rows = (row for table in kit.tables.values() if table.file == page.file for row in table.rows)
        assert all(cell.plain in shown for row in rows for cell in row.cells)
        assert all(block.text.plain in rulings for block in walk(page.notes) if isinstance(block, Prose))


def test_the_hunt_carries_its_credit_wherever_it_is_used(site):
    for name in ("index", "hunt", "regions", "rulings", "run-hunt", "odds"):
        footer = (site / f"{name}.html").read_text("utf-8").partition("<footer>")[2]
        assert "Aaron Carlson" in footer and "creativecommons.org/licenses/by-sa/4.0" in footer


def test_downloads_are_linked_with_their_pictures(site):
    page = (site / "downloads.html").read_text("utf-8")
    assert 'href="print/rations.pdf"' in page and 'src="print/previews/rations.webp"' in page


def test_social_tags_use_the_published_address(tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", "[site]", '[site]\nurl = "https://example.org/north"'))
    page = (build_site(source, tmp_path / "site", "sheets") / "hunt.html").read_text("utf-8")
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["url"] == "https://example.org/north/hunt.html"
    assert tags["image"] == "https://example.org/north/print/previews/rations.webp"
    assert tags["title"] == "The Hinterlands hunt" and tags["description"].startswith("A way to find")


def test_builds_repeat_in_any_folder(tmp_path):
    first = files_in(build_site(BUNDLED_KIT, tmp_path / "first"))
    assert first == files_in(build_site(edited_kit(tmp_path / "copy"), tmp_path / "second"))
    assert not any(str(folder).encode() in data for folder in (tmp_path, TEMPLATES) for data in first.values())


def test_awkward_names_get_safe_and_distinct_paths(tmp_path):
    names = ["A b.md", "a-b.md", "print/screen.md", "Assets/fonts.md", "con.md", "Straße.md", "strasse.md", "%#.md",
             "contents.md", "x" * 200 + ".md", "Docs/README.md", "Docs/index.md", "docs!/deep/er.md"]  # fmt: skip
    site = site_of(tmp_path, {name: f"# Page {number}\n\nWords." for number, name in enumerate(names)})
    pages = [path for path in files_in(site) if path.endswith(".html")]
    assert all(re.fullmatch(r"([a-z0-9-]{1,90}/)*[a-z0-9-]{1,90}\.html", path) for path in pages)
    assert not [path for path in pages if path.startswith(("print/", "assets/", "con."))]
    titles = {re.search(r"<h1[^>]*>([^<]*)", (site / path).read_text("utf-8"))[1] for path in pages}
    assert titles >= {f"Page {number}" for number in range(len(names))}
    assert link_faults(site) == []


def test_merged_cells_span_their_rows(tmp_path):
    text = "| Who | Lock ||\n| ^ | Kind | Age |\n|--|--|--|\n| Thief | Iron | Old |\n| Monk | ^ | New |"
    page = (site_of(tmp_path, {"notes.md": text}) / "index.html").read_text("utf-8")
    assert re.findall(r'<(t[hd]) rowspan="2">(\w+)', page) == [("th", "Who"), ("td", "Iron")]


def test_a_single_page_is_the_home_page(tmp_path):
    site = site_of(tmp_path, {"notes.md": "Only this."})
    assert [path.name for path in site.glob("*.html")] == ["index.html"]
    assert "Only this." in (site / "index.html").read_text("utf-8")


@pytest.mark.parametrize("pattern", ["page-{0}.md", "spells/page-{0}.md", "folder-{0}/page.md"])
def test_pages_do_not_grow_with_the_site(tmp_path, pattern):
    def sizes(count):
        files = {pattern.format(number): f"# Page {number}\n\nWords." for number in range(count)}
        site = site_of(tmp_path / str(count), files)
        assert link_faults(site) == []
        return [(site / name).stat().st_size for name in ("index.html", pattern.format(30).replace(".md", ".html"))]

    assert sizes(LISTED + 20) == pytest.approx(sizes(50), abs=20)


def test_a_private_page_leaves_no_trace(tmp_path):
    secret = (
        "---\nprivate: true\n---\n# Zanzibar\n\n![](zanzibar.svg)\n\n| d2 | Zanzibar |\n|-|-|\n| 1 | a |\n| 2 | b |"
    )
    files = {
        "index.md": "# Open\n\n| d2 | Door |\n|-|-|\n| 1 | Ajar <i hidden>[[zanzibar]]</i> |\n| 2 | Shut |",
        "zanzibar.md": secret,
        "zanzibar.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    }
    built = files_in(site_of(tmp_path, files))
    assert not [path for path, data in built.items() if b"zanzibar" in (path.encode() + data).lower()]


def test_there_is_a_home_page_even_if_every_page_is_private(tmp_path):
    site = site_of(tmp_path, {"index.md": "---\nprivate: true\n---\nZanzibar", "kit.toml": 'title = "Notes"'})
    assert link_faults(site) == [] and "Zanzibar" not in (site / "index.html").read_text("utf-8")


def test_a_template_or_script_can_be_overridden(kit, tmp_path):
    write_files(tmp_path, {"tracker.html": "Mine: {{ title }}", "site/script/dice.js": "mine();"})
    files = render_site(published(kit), (), tmp_path).files
    assert files["tracker.html"] == b"Mine: Tracker" and b"mine();" in files["assets/script/dice.js"]
