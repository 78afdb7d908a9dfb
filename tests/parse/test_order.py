"""Structure, from the files as they are."""

import re

import pytest

from generator.aids.booklet import booklet_view
from generator.aids.outline import outline_of
from generator.aids.site.addresses import Addresses
from generator.aids.site.navigation import Navigation
from tests.parse.reading import faults, report_on


def pages(*names):
    return dict.fromkeys(names, "Words.")


def drawn(branches):
    """`Part(Page, Page)`, with a star on a part that has a page of its own."""
    return ", ".join(
        f"{each.title}{'*' if each.file else ''}({drawn(each.children)})" if each.children else each.title
        for each in branches
    )


def front(title, **keys):
    return f"---\ntitle: {title}\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + "---\nWords."


QUARTO = """
book:
  title: The Fens
  chapters:
    - z.qmd
    - part: Play
      chapters: [c.qmd, {file: a.qmd, text: Arms}]
    - part: p.qmd
      chapters: [b.qmd, gone.qmd]
  appendices: [d.qmd]
"""
MKDOCS = """
site_name: The Fens
markdown_extensions:
  - emoji: !!python/name:material.extensions.emoji.twemoji
nav:
  - Start: z.md
  - Play: [play/index.md, {Arms: a.md}, {Deep: [c.md]}]
  - Source: https://example.com
"""
SUMMARY = "# Summary\n\n[Start](z.md)\n\n# Play\n\n- [Sea](c.md)\n  - [Arms](my%20arms.md)\n- [Draft]()\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (pages("guide.md", "guide/b.md", "guide/a.md", "zoo.md"), "Guide*(A, B), Zoo"),
        (pages("guide/README.md", "guide/a.md", "lore/lore.md", "lore/b.md"), "Guide*(A), Lore*(B)"),
        (pages("10-end.md", "2-random_tables/x.md", "1-start.md"), "Start, Random tables(X), End"),
        (
            pages("10 Foot Pole.md", "Axe.md", "Half-Elf.md", "CHANGELOG.md", "x/y.md"),
            "10 Foot Pole, Axe, Half-Elf, X(Y), CHANGELOG",
        ),
        (
            {
                "index.md": "---\ntitle: Home\n---\n# Fen",
                "README.md": "# repo",
                **pages("docs/a.md", "docs/z/b.md", "docs/z/c.md"),
            },
            "Fen, A, Z(B, C), repo",
        ),
        (
            {
                "book.toml": '[book]\nsrc = "text"',
                "README.md": "# repo",
                "text/SUMMARY.md": "[Foreword](README.md)\n\n- [Sea](c.md)",
                **pages("text/README.md", "text/c.md"),
            },
            "Foreword, Sea, repo",
        ),
        (
            {"404.md": "# Not found", "Templates/NPC.md": "# {{title}}", **pages("Templates/Lich.md", "hexes/404.md")},
            "Hexes(404), Templates(Lich)",
        ),
        ({"a.md": "Copy [[NPC]].", "Templates/NPC.md": "Name: {{title}}"}, "A, Templates(NPC)"),
        (pages("wrapper/a.md", "wrapper/b/c.md"), "A, B(C)"),
        ({"README.md": "![](data:,)\n\nBadges\n\n# The Fens\n\nWords.", **pages("a.md")}, "The Fens, A"),
        (
            {
                "a.md": front("Arms", parent="Play", nav_order=2),
                "b.md": front("Play", nav_order=1),
                "c.md": front("Sea", parent="Play", nav_order=1),
                "d.md": front("Bows", parent="Arms", grand_parent="Play"),
                "e.md": front("Arms", nav_order=2),
            },
            "Play*(Sea, Arms*(Bows)), Arms",
        ),
        ({"a.md": front("A", parent="B"), "b.md": front("B", parent="A")}, "B*(A)"),
        ({"_quarto.yml": QUARTO, **pages(*(f"{n}.qmd" for n in "abcdepz"))}, "Z, Play(C, Arms), P*(B), D, E"),
        (
            {"mkdocs.yml": MKDOCS, **pages("docs/a.md", "docs/c.md", "docs/z.md", "docs/play/index.md")},
            "Start, Play*(Arms, Deep(C))",
        ),
        (
            {
                "mkdocs.yml": "docs_dir: .\nnav: [z.md, y.md, x.md, w.md, v.md]",
                **pages(*(f"{n}.md" for n in "abcdvwxyz")),
            },
            "Z, Y, X, W, V, Other pages(A, B, C, D)",
        ),
        ({"SUMMARY.md": SUMMARY, **pages("my arms.md", "c.md", "z.md")}, "Start, Play(Sea*(Arms))"),
        ({"SUMMARY.md": "# Rules summary\n\n- Roll high.\n- Run.", **pages("a.md")}, "A, Rules summary"),
        ({"kit.toml": 'pages = ["x/b.md", "c.md"]', **pages("x/a.md", "x/b.md", "c.md")}, "X(B), C, X(A)"),
        (
            {
                "SUMMARY.md": "- [The Traitor](t.md)\n  - [Sea](c.md)",
                "t.md": "---\nprivate: true\n---\nHim.",
                **pages("c.md"),
            },
            "Sea",
        ),
    ],
)
def test_the_tree_follows_what_the_author_has(tmp_path, files, expected):
    kit = report_on(tmp_path, files).kit
    assert drawn(outline_of(kit)) == expected
    menu = Navigation(kit, Addresses(kit)).menu()
    assert [link.title for link in menu] == [branch.title for branch in outline_of(kit)]


@pytest.mark.parametrize(
    ("folder", "files", "title", "id"),
    [
        ("x", {"_quarto.yml": QUARTO, "index.qmd": "# Preface"}, "The Fens", "preface"),
        ("srd", {"srd/README.md": "# The Fens", "srd/a.md": "A"}, "The Fens", "srd"),
        (
            "srd",
            {"a.md": "This is the System Reference Document (SRD).", "b.md": "B"},
            "System Reference Document",
            "srd",
        ),
        ("my-game", pages("README.md", "a.md"), "My game", "my-game"),
    ],
)
def test_the_kit_takes_the_best_title_and_keeps_its_id(tmp_path, folder, files, title, id):
    kit = report_on(tmp_path / folder, files).kit
    assert (kit.settings.title, kit.id) == (title, id)


ENDLESS = "a0: &a0 [x.md]\n" + "".join(f"a{n + 1}: &a{n + 1} [P: *a{n}, Q: *a{n}]\n" for n in range(30))


@pytest.mark.parametrize("text", ["nav: [", f"{ENDLESS}nav: *a30", "nav: " + "[" * 5000])
def test_contents_that_cannot_be_read_are_a_warning(tmp_path, text):
    assert faults(report_on(tmp_path, {"mkdocs.yml": text, "a.md": "A"})) == [("mkdocs.yml", 1, "order")]


def chapters(tmp_path, files):
    view = booklet_view(report_on(tmp_path, files).kit)
    return [(chapter.opener.number, chapter.opener.title) for chapter in view.chapters], view


def test_short_pages_in_a_folder_are_one_chapter_and_empty_pages_are_none(tmp_path):
    spells = {f"spells/{name}.md": f"# {name}\n\n**Range:** near\n\n**Cost:** 1\n\nWords." for name in "ABCDEF"}
    found, view = chapters(
        tmp_path, {"index.md": "# Fens\n\nWords.", "empty.md": "# Empty", "war.md": "War.", **spells}
    )
    assert found == [(0, "Fens"), (1, "War"), (2, "Spells")]
    assert [line.title for line in view.indexed_entries] == list("ABCDEF")


def test_a_book_in_one_file_has_a_chapter_for_each_main_heading(tmp_path):
    text = "# Fens\n\n" + "".join(f"## {name}\n\n### Part of it\n\n{'Words. ' * 700}\n\n" for name in ("War", "Peace"))
    found, view = chapters(tmp_path, {"a.md": text})
    assert found == [(1, "War"), (2, "Peace")]
    assert [re.sub(r"\s.*", "", line.title) for line in view.contents] == ["War", "Part", "Peace", "Part"]
