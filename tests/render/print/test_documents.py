"""The booklet, the tinted tables, and what every PDF must have."""

import re
from importlib.resources import files

import pikepdf
import pypdfium2
import pytest

from generator.output.build import build
from generator.output.request import Request
from generator.resources import BUNDLED_KIT
from tests import pdfs
from tests.support import FACTS, FIXTURES, edited_kit, rollpress, write_files

PRINTED = ("screen", "sheets", "tables", "deck", "booklet")
TINY = FIXTURES / "night-market"


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    return pdfs.built(BUNDLED_KIT, tmp_path_factory.mktemp("kit"), *PRINTED)


def test_every_pdf_is_a_finished_document(printed):
    names = {"screen", "rations", "quarry", "expedition", "rules", "deck", *(f"deck-{id}" for id in FACTS["regions"])}
    assert {path.stem for path in printed.glob("*.pdf")} == {path.stem for path in printed.glob("*.html")} == names
    for name in names:
        with pikepdf.open(printed / f"{name}.pdf") as pdf:
            assert str(pdf.docinfo.Title).startswith("The Hinterlands: ")
            assert pdf.Root.Lang == "en-GB"
            assert pdf.open_outline().root
            assert "/StructTreeRoot" in pdf.Root or name not in ("screen", "quarry", "rules")
            fonts = [
                o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/FontDescriptor"
            ]
            assert fonts and all("/FontFile2" in font for font in fonts)
            assert all(re.search("Alegreya|Marcellus", str(font.FontName)) for font in fonts), name
        assert any("printat100%" in page.text for page in pdfs.read(printed / f"{name}.pdf")) == (name != "rules")


def test_each_region_has_a_page_with_its_odds(printed):
    pages = pdfs.assert_sound(printed / "quarry.pdf")
    assert len(pages) == 6
    for page, (id, region) in zip(pages[1:], FACTS["regions"].items(), strict=True):
        assert id.replace("-", "") in page.text
        figures = "".join(char.text for char in page.inside(530, 130, 60, 620).chars if char.size > 9)
        assert figures == "".join(f"{faces}%" for faces in region["d100_faces"])
    assert not any("asked" in page.text or "†" in page.text for page in pages)
    assert not pdfs.missing(pages[5:], ["in the book, under “Rulings”"])


@pytest.mark.parametrize(("paper", "orientation"), [("a4", "portrait"), ("a5", "portrait"), ("letter", "landscape")])
def test_tables_and_booklet_fit_any_paper(tmp_path, paper, orientation):
    folder = pdfs.built(BUNDLED_KIT, tmp_path, "tables", "booklet", paper=paper, orientation=orientation)
    for name in ("quarry", "rules"):
        assert not pdfs.missing(pdfs.assert_sound(folder / f"{name}.pdf"), ["1d5+5", "59–85", "Aaron Carlson"])


def test_the_booklet_holds_awkward_content(tmp_path):
    word, wide = "Pneumonoultramicroscopicsilicovolcanoxyz" * 3, [f"c{n}-1d6+{n}" for n in range(24)]
    text = f"# {word}\n\n{word}\n\n```\n{word * 2}\n```\n\n|{'|'.join(wide)}|\n{'|-' * 24}|\n|{'|'.join(wide)}|\n\n"
    text += "| d60 | Name |\n|-|-|\n" + "".join(f"| {n} | n{n}z |\n" for n in range(1, 61))
    folder = pdfs.built(write_files(tmp_path / "kit", {"a.md": text}), tmp_path / "out", "booklet", paper="a5")
    assert not pdfs.missing(pdfs.assert_sound(folder / "rules.pdf"), [word, *wide, *(f"n{n}z" for n in range(1, 61))])


def test_ink_saver_has_no_fills_and_the_same_words(printed, tmp_path):
    saver = pdfs.built(BUNDLED_KIT, tmp_path, *PRINTED, look__ink_saver=True)

    def whiteness(path, page):
        with pypdfium2.PdfDocument(path) as document:
            counts = document[page].render(scale=3, grayscale=True).to_pil().histogram()
        return counts[255] / sum(counts)

    for name, page in (("deck", 0), ("deck", 1), ("quarry", 2), ("screen", 2), ("rations", 1), ("rules", 0)):
        assert whiteness(saver / f"{name}.pdf", page) > max(0.87, whiteness(printed / f"{name}.pdf", page)), name
        assert [p.text for p in pdfs.read(saver / f"{name}.pdf")] == [
            p.text for p in pdfs.read(printed / f"{name}.pdf")
        ]


def test_a_character_that_no_font_has_is_located(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": "# Runes\n\nПривет\n\nOdd: \U0010fffd\n"})
    problems = build(Request(source, tmp_path / "out", ("booklet",))).problems
    assert [(p.file, p.line, p.code) for p in problems] == [("a.md", 5, "glyph")]
    assert "U+10FFFD" in problems[0].message


def test_colours_fonts_and_a_stylesheet_are_settings(tmp_path):
    thin = (files("fontpkg_alegreya_sans") / "files" / "AlegreyaSans-Thin.ttf").read_bytes()
    look = '[look]\naccent = "#ff0000"\nfonts = ["thin.ttf"]\nheading_font = "Alegreya Sans"\nstylesheet = "my.css"\n'
    own = {"kit.toml": look, "thin.ttf": thin, "my.css": "td { text-transform: uppercase; font-weight: 100 }"}
    source = write_files(tmp_path / "kit", own | {"a.md": "| d2 | Sky |\n|-|-|\n| 1 | rain |\n| 2 | sun |\n"})
    path = pdfs.built(source, tmp_path / "out", "screen") / "screen.pdf"
    assert "RAIN" in "".join(char.text for char in pdfs.read(path)[0].chars)
    with pikepdf.open(path) as pdf:
        names = " ".join(str(font.BaseFont) for font in pdf.pages[0].Resources.Font.values())
        assert b"1 0 0 rg" in pdf.pages[0].Contents.read_bytes()
    assert "Light" in names and "Marcellus" not in names


def test_a_same_named_file_overrides_a_template(tmp_path):
    write_files(tmp_path / "mine", {"tinted.css": "h1::after { content: ' overridden' }"})
    options = ("--out", tmp_path / "out", "--only", "tables", "--templates", tmp_path / "mine")
    assert rollpress("build", TINY, *options).returncode == 0
    assert "overridden" in pdfs.read(tmp_path / "out/print/stall.pdf")[0].text

    write_files(tmp_path / "mine", {"tinted.css": "\n{{ no_such_thing.at_all }}"})
    failed = rollpress("build", TINY, *options)
    assert failed.returncode == 1
    assert "tinted.css:2:" in failed.stderr and "Traceback" not in failed.stderr


def test_templates_in_the_source_folder_are_ignored(tmp_path):
    source = edited_kit(tmp_path / "kit")
    write_files(source, {"templates/print/sheets.css": "{{ 1 / 0 }}", "print/sheets.css": "{{ 1 / 0 }}"})
    assert (pdfs.built(source, tmp_path / "out", "sheets") / "rations.pdf").exists()
