"""The book, read back by position. Every word of the made-up game is different, so each can be found."""

import io
import itertools
import random
import re

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from generator.aids.site.article import article
from generator.render.print.booklet import typesetting
from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.imposition import folded
from generator.render.print.booklet.packing import pack_chapter
from generator.render.print.galley import NEVER, Galley, GalleyBlock, GalleyLine, Ink
from generator.render.print.style import Paper
from tests import pdfs
from tests.parse.reading import report_on
from tests.support import write_files

TOP, BOTTOM, MIDDLE = 56, 740, 306  # Of the text on Letter.
CHAPTERS = ["Travel", "Tables", "Bestiary", "Ending"]
BEASTS = [f"Beast{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
TOKEN = re.compile(r"w\d+x")


def make_game():
    chance, counter = random.Random(5), itertools.count(1)

    def words(count):
        return " ".join(f"w{next(counter)}x" for _ in range(count))

    def sections(name, count):
        return "".join(
            f"## {name}{n}h\n\n{words(chance.randint(30, 160))} [goto{beast}](../beasts/{beast}.md) {words(12)}.\n\n"
            f"- {words(20)}\n- {words(9)}\n\n> [!note]\n> {words(chance.randint(10, 60))}\n\n"
            for n, beast in zip(range(count), BEASTS, strict=False)
        )

    def table(header, rows, length):
        lines = [f"| {n} | " + " | ".join(words(length) for _ in header[1:]) + " |" for n in range(1, rows + 1)]
        return "\n".join(["| " + " | ".join(header) + " |", "|-" * len(header) + "|", *lines]) + "\n\n"

    files = {"kit.toml": 'title = "Fens"\n[look]\ntheme = "bold"\n'}
    files["1-rules/1-travel.md"] = "# Travel\n\n" + sections("Trav", 9)
    files["1-rules/2-tables.md"] = (
        f"# Tables\n\n{words(200)}\n\n## Broad0h\n\n{table(['d8', *'ABCDEFG'], 8, 2)}{words(90)}\n\n"
        f"## Narrow0h\n\n{table(['d20', 'Name'], 20, 1)}## Long0h\n\n{table(['d60', 'Happening'], 60, 9)}"
    )
    files["beasts.md"] = f"---\norder: 2\n---\n# Bestiary\n\n{words(30)}\n"
    for beast in BEASTS:
        stats = f"**HP** {chance.randint(1, 20)}\n\n**Move** fast"
        files[f"beasts/{beast}.md"] = f"# {beast}\n\n{stats}\n\n{words(chance.randint(10, 90))} end{beast}\n"
    files["ending.md"] = f"---\norder: 3\n---\n# Ending\n\n{words(480)}\n"  # It leaves no room for the index.
    files["1-rules/index.md"] = "---\norder: 1\n---\n# Rules\n"
    return files


GAME = make_game()
WORDS = [word for text in GAME.values() for word in TOKEN.findall(text)]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    return pdfs.built(write_files(folder / "kit", GAME), folder / "out", "booklet", booklet__binding=("zine", "shop"))


@pytest.fixture(scope="module")
def pages(printed):
    return pdfs.assert_sound(printed / "rules.pdf")


def body(page):
    return page.inside(0, TOP, page.width, BOTTOM - TOP)


def page_of(pages, words, after=2):
    """The number of the first page past the contents whose text has these words."""
    return next(n for n, page in enumerate(pages, 1) if n > after and pdfs.letters(words) in body(page).text)


def first_pages(pages):
    large = ["".join(char.text for char in page.chars if char.size > 24).lower() for page in pages]
    return [large.index(title.lower()) + 1 for title in [*CHAPTERS, "Index"]]


def build_one(folder, text, files=None, **settings):
    source = write_files(folder / "kit", {"a.md": text, **(files or {})})
    return pdfs.built(source, folder / "out", "booklet", **settings) / "rules.pdf"


def test_every_word_is_printed_once_and_in_order(pages):
    found = TOKEN.findall("".join(page.text for page in pages))
    narrow = set(TOKEN.findall(GAME["1-rules/2-tables.md"].split("## Narrow0h")[1].split("##")[0]))  # It is folded.
    assert sorted(found) == sorted(WORDS)
    assert [word for word in found if word not in narrow] == [word for word in WORDS if word not in narrow]


def test_margins_are_mirrored_and_nothing_leaves_them(pages):
    for number, page in enumerate(pages[1:], 2):
        left = 59.4 if number % 2 else 48.6
        chars = [char for char in body(page).chars if char.left < 575]  # Past that is the thumb tab.
        assert min(char.left for char in chars) > left - 1.5 and max(char.right for char in chars) < left + 505.5


def test_page_numbers_and_running_heads_are_true(pages):
    starts = first_pages(pages)
    assert starts == sorted(starts) and starts[-1] - starts[0] > len(CHAPTERS)
    for number, page in enumerate(pages[starts[0] - 1 :], starts[0]):
        outer = page.inside(MIDDLE if number % 2 else 0, BOTTOM, MIDDLE, 60)
        assert outer.text == str(number)
        title = [*CHAPTERS, "Index"][sum(start <= number for start in starts) - 1].lower()
        head = page.inside(0, 0, 612, 50).text
        assert head == "" if number in starts else head.startswith(title)


def test_contents_references_and_index_are_true(pages):
    everything, contents, index = "".join(page.text for page in pages), pages[1].text, pages[-1].text
    for title, number in zip(CHAPTERS, first_pages(pages), strict=False):
        assert f"{title}{number}".lower() in contents
    assert "part1:rules" in contents
    for heading in ("Trav0h", "Trav8h", "Broad0h", "Long0h"):
        assert f"{heading}{page_of(pages, heading)}".lower() in contents
    for place, beast in enumerate(BEASTS):
        number = page_of(pages, f"{beast}HP")
        assert f"{beast},{number}".lower() in index
        assert place >= 9 or f"goto{beast}(p.{number})".lower() in everything
    assert f"narrow0h,{page_of(pages, 'Narrow0h')}" in index


def test_links_and_bookmarks_lead_to_their_pages(printed, pages):
    with pypdfium2.PdfDocument(printed / "rules.pdf") as document:
        marks = {mark.get_title(): (mark.level, mark.get_dest().get_index() + 1) for mark in document.get_toc()}
    assert marks["Rules"] == (0, first_pages(pages)[0]) and marks["Trav5h"] == (2, page_of(pages, "Trav5h"))
    with pikepdf.open(printed / "rules.pdf") as pdf:
        numbers = {page.objgen: number for number, page in enumerate(pdf.pages, 1)}
        source = page_of(pages, "gotoBeastA")
        link = pdf.pages[source - 1].Annots[0]
        left, bottom, right, top = map(float, link.Rect)
        assert pages[source - 1].inside(left, 792 - top, right - left, top - bottom).text.startswith("goto")
        assert numbers[link.Dest[0].objgen] == page_of(pages, "BeastAHP")
    roles = {role for role, _ in pdfs.assert_accessible(printed / "rules.pdf")}
    assert roles >= {"H1", "H2", "P", "L", "LI", "Table", "TR", "TH", "TD", "Link"}


def test_no_column_is_a_third_empty_or_ends_in_a_heading(pages):
    starts = first_pages(pages)
    for number in range(starts[0], starts[-1]):
        for left in (0, MIDDLE):
            column = body(pages[number - 1]).inside(left, 0, MIDDLE - 40 if left else MIDDLE, 792)
            if number + 1 not in starts:
                assert max(char.bottom for char in column.chars) > BOTTOM - (BOTTOM - TOP) / 3, number
            assert not re.search(r"\dh$|(?<!end)(?<!goto)beast[a-v]$", column.text), number


def test_short_entries_run_on_and_stay_whole(pages):
    columns = [body(page).inside(left, 0, MIDDLE, 792).text for page in pages for left in (0, MIDDLE)]
    for beast in BEASTS:
        assert any(f"{beast}hp".lower() in text and f"end{beast}".lower() in text for text in columns), beast
    assert page_of(pages, "BeastBHP") == page_of(pages, "BeastAHP") == first_pages(pages)[2]


def test_tables_span_fold_and_repeat_their_header(pages):
    lines = "".join(body(page).by_line().text for page in pages)
    assert "d8abcdefg" in lines
    broad = next(page for page in pages if "d8abcdefg" in page.text)
    header = broad.chars[broad.text.index("d8abcdefg") :][:9]
    assert header[-1].left - header[0].left > 400
    assert any("d20named20name" in page.text for page in pages)
    assert "".join(page.text for page in pages).count("d60happening") > 1


def test_a_folded_zine_reads_in_order(printed):
    sides = pdfs.assert_sound(printed / "rules-zine.pdf")
    assert len(sides) % 2 == 0 and {(side.width, side.height) for side in sides} == {(792, 612)}
    # Turn the pages of the folded stack: in to the middle, and out again.
    inwards = [side.inside(0 if n % 2 else 396, 0, 396, 612) for n, side in enumerate(sides)]
    outwards = [side.inside(396 if n % 2 else 0, 0, 396, 612) for n, side in enumerate(sides)][::-1]
    leaves = [leaf for leaf in inwards + outwards if leaf.chars]
    assert (inwards + outwards)[: len(leaves)] == leaves and leaves[0].text == "fens"
    assert [leaf.inside(0, 575, 792, 37).text for leaf in leaves[1:]] == [str(n) for n in range(2, len(leaves) + 1)]
    text = "".join(leaf.text for leaf in leaves)
    assert sorted(TOKEN.findall(text)) == sorted(WORDS)
    beast = next(number for number, leaf in enumerate(leaves, 1) if "beastahp" in leaf.text)
    assert f"gotobeasta(p.{beast})" in text
    assert pdfs.assert_accessible(printed / "rules-zine.pdf")


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (4, 2), (5, 4), (8, 4), (9, 6)])
def test_a_zine_is_padded_to_a_multiple_of_four(count, sides):
    imposition = folded(Geometry.of_zine(Paper(612, 792)), count)
    assert imposition.sheets == sides and len({(place.sheet, place.left) for place in imposition.places}) == count


def test_a_shop_gets_bleed_a_gutter_and_a_spine_for_its_page_count(printed, pages):
    interior = pdfs.assert_sound(printed / "rules-interior.pdf", margin=9 + 36)
    assert len(interior) == len(pages) + len(pages) % 2
    assert [TOKEN.findall(page.text) for page in interior[: len(pages)]] == [TOKEN.findall(p.text) for p in pages]
    for number, page in enumerate(interior[1 : len(pages)], 2):
        inner = min(c.left for c in page.chars) if number % 2 else page.width - max(c.right for c in page.chars)
        assert inner > 9 + 68
    with pikepdf.open(printed / "rules-interior.pdf") as pdf:
        assert [list(pdf.pages[0].MediaBox), list(pdf.pages[0].TrimBox)] == [[0, 0, 630, 810], [9, 9, 621, 801]]
    with pypdfium2.PdfDocument(printed / "rules-interior.pdf") as document:
        band = document[first_pages(pages)[0] - 1].render(grayscale=True).to_pil()
    assert band.getpixel((0, 0)) < 60 and band.getpixel((629, 0)) < 60
    (cover,) = pdfs.read(printed / "rules-cover.pdf")
    assert (cover.width, cover.height) == pytest.approx((2 * 621 + 72 * (0.06 + len(interior) / 444), 810), abs=0.02)
    assert cover.inside(cover.width / 2, 0, 700, 810).text == "fens"


def test_an_edit_sets_only_its_passage_and_equals_a_cold_build(tmp_path, monkeypatch):
    files = {name: text for name, text in GAME.items() if "tables" not in name}
    before = (pdfs.built(write_files(tmp_path / "kit", files), tmp_path / "out", "booklet") / "rules.pdf").read_bytes()
    longer = files["1-rules/1-travel.md"].replace("## Trav1h", "One more line. " * 300 + "\n\n## Trav1h")
    source = write_files(tmp_path / "kit", {"1-rules/1-travel.md": longer})
    galleys, set_galley = [], typesetting._set
    monkeypatch.setattr(typesetting, "_set", lambda *arguments: galleys.append(1) or set_galley(*arguments))
    edited = pdfs.built(source, tmp_path / "out", "booklet")
    assert 1 <= len(galleys) <= 2
    cold = pdfs.built(source, tmp_path / "cold", "booklet")
    assert len(galleys) > 6 and len(pdfs.read(cold / "rules.pdf")) > len(pdfs.read(before))
    for name in ("rules.pdf", "rules.html"):
        assert (edited / name).read_bytes() == (cold / name).read_bytes()


def picture(size, colour):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


def test_the_authors_cover_fills_the_page_and_pictures_keep_their_words(tmp_path):
    files = {"cover.png": picture((30, 30), "blue"), "map.png": picture((1400, 500), (255, 0, 0, 128))}
    path = build_one(tmp_path, "# Fen\n\nWords.\n\n![A map of the fen](map.png)\n", files)
    with pypdfium2.PdfDocument(path) as document:
        cover, text = (document[number].render().to_pil().convert("RGB") for number in (0, len(document) - 1))
    assert {colour for _, colour in cover.getcolors()} == {(0, 0, 255)}
    assert text.getpixel((80, 220)) == text.getpixel((530, 220)) == pytest.approx((255, 127, 127), abs=2)
    assert ("Figure", "A map of the fen") in pdfs.assert_accessible(path)


def test_breaks_and_wide_blocks_are_where_they_were_asked_for(tmp_path):
    text = f"# Fen\n\nfirst\n\n\\column\n\nsecond\n\n\\page\n\nthird\n\n{{{{wide\n{'across ' * 30}\n}}}}\n"
    *_, one, two = pdfs.read(build_one(tmp_path, text))
    assert [body(one).inside(left, 130, MIDDLE, 500).text for left in (0, MIDDLE)] == ["first", "second"]
    assert body(two).text.startswith("third") and body(two).inside(MIDDLE, 0, MIDDLE, 792).text


def test_a_row_taller_than_a_page_is_divided_and_loses_nothing(tmp_path):
    cells = [" ".join(f"w{n}x" for n in range(start, start + 700)) for start in (0, 1000)]
    pages = pdfs.assert_sound(build_one(tmp_path, f"| A | B |\n|-|-|\n| {cells[0]} | {cells[1]} |\n", paper="a5"), 35)
    assert sorted(TOKEN.findall("".join(page.text for page in pages))) == sorted(" ".join(cells).split())


def test_pages_can_be_left_out(tmp_path):
    files = {"b.md": "# Errata\n\nOnly online.", "kit.toml": '[booklet]\nleave_out = ["b.md"]'}
    text = "".join(page.text for page in pdfs.read(build_one(tmp_path, "# Fen\n\nSee [the errata](b.md).", files)))
    assert "seetheerrata." in text and "onlyonline" not in text


def test_every_file_of_the_referees_book_says_so(tmp_path):
    from generator.output.build import build
    from generator.output.request import Request

    source, settings = write_files(tmp_path / "kit", {"a.md": "# Fen\n\nWords."}), {"booklet.binding": ("zine", "shop")}
    build(Request(source, tmp_path / "out", ("booklet",), settings, parallel=False, referee=True))
    paths = list((tmp_path / "out" / "print").glob("*.pdf"))
    assert len(paths) == 4 and all("referee" in page.text for path in paths for page in pdfs.read(path))


def test_a_picture_that_cannot_follow_a_long_title_waits_for_the_next_page(tmp_path):
    text = f"# {'A long title ' * 19}\n\n![Map](map.png){{height=900px}}\n\nAfter."
    path = build_one(tmp_path, text, {"map.png": picture((400, 900), "red")}, paper="a5", orientation="landscape")
    with pypdfium2.PdfDocument(path) as document:
        drawn = [page.render().to_pil().convert("RGB") for page in document]
    (page,) = [page for page in drawn if (255, 0, 0) in {colour for _, colour in page.getcolors(100_000)}]
    assert page is drawn[3] and page.getpixel((170, 70)) == (255, 0, 0)


def lines_of(count, word="line"):
    """A paragraph of exactly so many lines."""
    return "<br>".join(f"{word}{n}z" for n in range(count)) + "\n\n"


def test_a_chapter_that_overruns_by_a_few_lines_is_set_closer(tmp_path):
    *_, contents, page = pdfs.assert_sound(build_one(tmp_path, "# Fen\n\n" + lines_of(92)))
    assert contents.text.startswith("contents") and not pdfs.missing([page], [f"line{n}z" for n in range(92)])
    assert max(char.bottom for char in body(page).chars) < BOTTOM


def test_a_wide_table_that_one_page_can_hold_is_not_divided(tmp_path):
    rows = "".join(f"| {n} | " + " | ".join([f"row{n}z<br>more words"] * 7) + " |\n" for n in range(1, 17))
    text = f"# Fen\n\n{lines_of(60)}## Broad\n\n| d16 | A | B | C | D | E | F | G |\n{'|-' * 8}|\n{rows}"
    pages = pdfs.assert_sound(build_one(tmp_path, text))
    assert page_of(pages, "Broad") == page_of(pages, "row16z") == page_of(pages, "line0z") + 1


def solid(height):
    """A block that cannot be divided."""
    return GalleyBlock("column", "", 10, 0, False, b"", [GalleyLine(0, height, 0, [], [], [])])


def test_the_gap_before_a_tall_entry_is_shared_with_the_column_before():
    heights = [*[100] * 6, 300, 100, 300, 300, 300]  # Filled in turn, the second column would be 39% empty.
    blocks = [
        GalleyBlock("column", "", 10, 0, False, b"", [GalleyLine(0, height, 0, [], [], [])]) for height in heights
    ]
    geometry = Geometry.of(Paper(612, 792), is_short=False)
    page, *_ = pack_chapter([Galley("", blocks)], geometry)
    ends = {strip.left: strip.bottom for strip in page}
    assert len(ends) == 2 and min(ends.values()) > geometry.bottom - 0.2 * geometry.height


def test_a_short_index_follows_the_last_chapter_on_its_page(tmp_path):
    tables = "".join(f"## {name}\n\n| d2 | Result |\n|-|-|\n| 1 | a |\n| 2 | b |\n\n" for name in BEASTS[:6])
    _, contents, last = pdfs.assert_sound(build_one(tmp_path, f"# Fen\n\n{tables}"))
    assert contents.text.endswith("index32") and "indexentriesbeasta,3" in last.text


def test_the_banner_closes_one_short_page_of_a_spread_inside_the_margins(tmp_path):
    files = {"hills.png": picture((900, 100), "red"), "kit.toml": 'banner = "hills.png"'}
    with pypdfium2.PdfDocument(build_one(tmp_path, "# Fen\n\nWords.", files)) as document:
        page, facing = (document[number].render().to_pil().convert("RGB") for number in (1, 2))
    assert [page.getpixel((x, 700)) == (255, 0, 0) for x in (40, 55, 545, 565)] == [False, True, True, False]
    assert facing.getpixel((300, 700)) == (255, 255, 255)


def test_the_book_gives_the_odds_that_a_region_asked_for(tmp_path):
    text = "# Fen\n\n## Sky\n\n| d3 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Fog |\n| 3 | Sun |\n\n"
    text += "## Sky by region\n\n| Region | Favours |\n|-|-|\n| Coast | Rain |\n"
    assert "fog33.3%17%(16.7%)" in pdfs.assert_sound(build_one(tmp_path, text))[-1].text


def char_at(page, word):
    return page.chars[page.text.index(word)]


@pytest.mark.parametrize("key", ["Room", "d3"])
def test_a_cell_that_spans_rows_is_printed_once_beside_them_all(tmp_path, key):
    text = f"# Fen\n\n| {key} | Who | Lock |\n|-|-|-|\n| 1 | Thief | Iron<br>and<br>rust |\n| 2 | Monk | ^ |\n"
    page = pdfs.assert_sound(build_one(tmp_path, f"{text}| 3 | Nun | Tin |\n"))[-1]
    assert page.text.count("iron") == 1
    assert char_at(page, "thief").baseline < char_at(page, "monk").baseline <= char_at(page, "rust").baseline + 1


def test_a_cell_may_span_more_rows_than_a_page_holds_under_a_header_of_two_tiers(tmp_path):
    rows = "".join(f"<tr><td>w{n}x<td>{n}" for n in range(2, 81))
    head = "<tr><th rowspan=2>Land<th colspan=2>Road<tr><th>Name<th>Miles"
    text = f"# Fen\n\n<table>{head}<tr><td rowspan=80>Marsh<td>w1x<td>1{rows}</table>"
    pages = pdfs.assert_sound(build_one(tmp_path, text, paper="a5"), 35)[2:]
    assert len(pages) > 1 and all("road" in page.text and "namemiles" in page.text for page in pages)
    printed = "".join(page.text for page in pages)
    assert TOKEN.findall(printed) == [f"w{n}x" for n in range(1, 81)] and printed.count("marsh") == 1


def test_a_running_head_names_the_first_and_last_entries_that_start_on_its_page(pages):
    starts = first_pages(pages)
    assert starts[3] - starts[2] > 1
    for page in pages[starts[2] : starts[3] - 1]:
        names = re.findall(r"(beast[a-v])hp", body(page).text)
        assert page.inside(0, 0, 612, 50).text == f"bestiary{names[0]}–{names[-1]}"


@pytest.mark.parametrize("paper", [Paper(612, 792), Paper(420, 595)])
def test_no_run_of_entries_tables_and_pictures_leaves_a_column_half_empty(paper):
    chance, geometry = random.Random(1), Geometry.of(paper, is_short=False)
    tall = geometry.height

    def block():
        role, share = chance.choice(["column"] * 5 + ["across"]), chance.uniform(0.05, 0.7)
        if chance.random() < 0.15:
            picture = GalleyLine(0, 0.48 * tall, 0, [], [], [], give=0.19 * tall)
            return GalleyBlock(role, "", 10, 0, False, b"", [picture])
        hold = (0.6 if share < 0.33 else 0.3) * tall
        lines = [GalleyLine(top, top + 12, hold if top else 0, [], [], []) for top in range(0, int(share * tall), 12)]
        return GalleyBlock(role, "", 10, 0, False, b"", lines)

    blocks = [block() for _ in range(300)]
    for each, after in itertools.pairwise(blocks):
        each.role = after.role if each.lines[0].give else each.role  # As `placing` does.
    pages = pack_chapter([Galley("", blocks)], geometry)
    printed = [id(line) for page in pages for strip in page for line in strip.lines]
    assert printed == [id(line) for block in blocks for line in block.lines]
    for page, column in itertools.product(pages[:-1], range(geometry.columns)):
        strips = [strip for strip in page if strip.block.role == "across" or (strip.left > 200) == bool(column)]
        bottoms = [geometry.top, *(strip.bottom for strip in strips)]
        tops = [*(strip.top for strip in strips), geometry.bottom]
        assert all(-0.1 < top - bottom < 0.5 * tall for bottom, top in zip(bottoms, tops, strict=True))


def test_pictures_with_no_size_shrink_to_share_a_column(tmp_path):
    text = "# Fen\n\n" + "".join(f"## Face{n}z\n\n![Face](face.png)\n\n" for n in range(12))
    path = build_one(tmp_path, text, {"face.png": picture((400, 900), "red")}, booklet__index=False)
    pages = pdfs.assert_sound(path)
    assert [body(page).text.count("face") for page in pages[2:]] == [4, 4, 4]
    with pypdfium2.PdfDocument(path) as document:
        drawn = document[3].render().to_pil().convert("RGB")
    red = [y for y in range(792) if drawn.getpixel((170, y)) == (255, 0, 0)]
    assert len(red) > 550 and red[-1] < BOTTOM and round(char_at(pages[3], "face5z").baseline) not in red


def test_a_picture_alone_above_a_wide_block_is_centred(tmp_path):
    text = f"# Fen\n\n![Face](face.png)\n\n{{{{wide\n{'across ' * 30}\n}}}}\n"
    with pypdfium2.PdfDocument(build_one(tmp_path, text, {"face.png": picture((200, 400), "red")})) as document:
        assert document[2].render().to_pil().convert("RGB").getpixel((311, 300)) == (255, 0, 0)


def test_a_book_that_is_read_from_the_right_starts_there_and_is_bound_there(tmp_path):
    text = "# מסע\n\n" + "".join(f"{n} {'ערפל כבד ' * 20}[זאב](b.md).\n\n" for n in range(700, 740))
    path = build_one(tmp_path, text, {"b.md": "# זאב\n\nאפור"}, booklet__binding=("zine",))
    pages = pdfs.assert_sound(path)
    first = body(pages[2])
    assert "700" in first.inside(MIDDLE + 200, 0, MIDDLE, 792).text and first.inside(0, 0, MIDDLE, 792).text
    assert pages[2].inside(0, BOTTOM, MIDDLE, 60).text == "3"  # An odd page lies on the left.
    assert 612 - max(char.right for char in first.chars) == pytest.approx(59.4, abs=1.5)
    assert str(len(pages)) in first.inside(0, 130, 612, 600).text.replace("7", "")
    assert pdfs.read(path.with_name("rules-zine.pdf"))[1].inside(396, 575, 396, 37).text == "2"
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.Direction == "/R2L"


def test_a_chapter_in_another_script_has_its_columns_its_own_way_round(tmp_path):
    hebrew = "# מסע\n\n" + "".join(f"{n} {'ערפל כבד ' * 9}\n\n" for n in range(700, 720))
    *_, english, page = pdfs.read(build_one(tmp_path, f"# Fen\n\n{'Wet words. ' * 200}", {"b.md": hebrew}))
    assert english.inside(MIDDLE, BOTTOM, MIDDLE, 60).text == "3" and "700" in page.inside(MIDDLE, 0, MIDDLE, 792).text


def test_a_brews_own_title_page_and_contents_give_way_to_the_books(tmp_path):
    text = "{{frontCover}}\n\n# Fen\n## A wet place\n\n\\page\n\n{{toc\n- [Tides](#p3)\n}}\n\n\\page\n\n# Tides\nHigh."
    cover, _, page = pdfs.read(build_one(tmp_path, text))
    assert cover.text == "fenawetplace" and "tideshigh." in page.text


def test_the_site_offers_every_binding(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": "# Fen\n\nWords."})
    folder = pdfs.built(source, tmp_path / "out", "booklet", "site", booklet__binding=("zine", "shop"))
    offered = re.findall(
        r'class="button[^>]*href="[./]*print/([^"]+pdf)', (folder.parent / "downloads.html").read_text()
    )
    assert sorted(offered) == sorted(path.name for path in folder.glob("*.pdf")) and len(offered) == 4


def test_only_the_end_of_a_long_chapter_is_set_closer():
    blocks = [
        GalleyBlock("column", "", 10, 0, False, b"", [GalleyLine(0, 46, 0, [], [], [])]) for _ in range(24 * 8 + 2)
    ]
    pages = pack_chapter([Galley("", blocks)], Geometry.of(Paper(612, 792), is_short=False))
    assert [len(page) for page in pages[:5]] == [24] * 5 and len(pages) == 8
    assert [id(strip.block) for page in pages for strip in page] == [id(block) for block in blocks]


def test_one_long_cell_does_not_take_a_table_of_figures_across_the_page(tmp_path):
    rows = "".join(f"| Level | {' | '.join(['1d6'] * 7)} |\n" for _ in range(12))
    text = f"# Fen\n\n| Age | A | B | C | D | E | F | G |\n{'|-' * 8}|\n"
    text += f"| Breath | Gas in a wide cloud | | | | | | |\n{rows}"
    page = pdfs.assert_sound(build_one(tmp_path, text))[-1]
    assert "cloud" in page.text and not body(page).inside(MIDDLE + 5, 130, MIDDLE, 500).text


def test_a_vaults_small_folders_and_loose_notes_run_on(tmp_path):
    names = ["Names", "Calendar", "Glossary", "Factions/Wardens", "Factions/Eels"]
    names += [f"Spells/Level {level}/Spell{level}{letter}" for level in (1, 2, 3) for letter in "ab"]
    files = {f"{name}.md": "A few words." for name in names} | {"Home.md": "# The Fens\n\nWelcome."}
    folder = pdfs.built(write_files(tmp_path / "kit", files), tmp_path / "out", "booklet", booklet__index=False)
    cover, contents, *pages = pdfs.read(folder / "rules.pdf")
    titles = [pdfs.letters("".join(char.text for char in page.chars if char.size > 24)) for page in pages]
    assert titles == ["thefens", "calendar,glossaryandnames", "factions", "spells"] and cover.text == "thefens"
    assert "level1spell1aafewwords.spell1b" in pages[-1].text and "spells6level16level26" in contents.text


def test_buttons_that_roll_the_table_under_them_are_not_printed(tmp_path):
    buttons = "**Mood:** `dice: [[a#^folk]]|Mood`\n**Kin:** `dice: [[a#^folk]]|Kin`"
    table = "| d2 | Mood | Kin |\n|-|-|-|\n| 1 | Glum | Elf |\n| 2 | Glad | Orc |\n^folk"
    text = f"# Fen\n\n## Folk\n\nMeet `dice: [[a#^folk]]|Kin`\n\n{buttons}\n\n{table}\n"
    printed = pdfs.read(build_one(tmp_path, text))[-1].text
    assert "meet" in printed and printed.count("mood") == 1


def test_any_blocks_are_packed_once_in_order_and_inside_the_page():
    chance, geometry = random.Random(2), Geometry.of(Paper(612, 792), is_short=False)

    def block():
        edges = list(itertools.accumulate(chance.choices([0, 12, 12, 12, 90, 400], k=chance.randint(1, 9)), initial=0))
        holds = (chance.choice([0, 0, 200, NEVER]) for _ in edges)
        lines = [GalleyLine(*span, next(holds), [Ink(0, b"")], [], []) for span in itertools.pairwise(edges)]
        role, starts = (
            chance.choice(["column", "column", "across", "narrow"]),
            chance.choice([*[""] * 8, "page", "column"]),
        )
        return GalleyBlock(role, starts, 8, 0, chance.random() < 0.2, b"", lines)

    for _ in range(150):
        blocks = [block() for _ in range(chance.randint(0, 12))]
        strips = [strip for page in pack_chapter([Galley("", blocks)], geometry) for strip in page]
        assert [id(line) for strip in strips for line in strip.lines] == [id(n) for each in blocks for n in each.lines]
        assert all(geometry.top - 0.1 < strip.top and strip.bottom < geometry.bottom + 7.1 for strip in strips)


def test_a_brews_cover_picture_fills_the_page_under_its_title_and_its_headings_open_chapters(tmp_path):
    (tmp_path / "kit").mkdir()
    Image.new("RGB", (85, 110), "red").save(tmp_path / "kit" / "keep.png")
    text = "{{frontCover}}\n# Fen\n## A wet place\n___\n![art](keep.png){position:absolute,height:100%}\n\n"
    book = build_one(tmp_path, text + "\\page\n# Tides\nHigh.\n\n\\page\n# Eels\nLong.")
    cover, _, *pages = pdfs.read(book)
    picture = pypdfium2.PdfDocument(book)[0].render(scale=0.2).to_pil().convert("RGB")
    assert cover.text == "fenawetplace" and picture.getpixel((0, 0)) == picture.getpixel((120, 156)) == (255, 0, 0)
    assert ["".join(char.text for char in page.chars if char.size > 24) for page in pages] == ["Tides", "Eels"]


@pytest.mark.parametrize(("first", "second"), [(58, 50), (72, 30)])
def test_a_page_that_was_filled_by_hand_in_smaller_type_stays_one_page(first, second):
    def block(count, starts=""):
        lines = [GalleyLine(12.5 * n, 12.5 * (n + 1), 0, [Ink(0, b"")], [], [], is_type=True) for n in range(count)]
        return GalleyBlock("column", starts, 8, 0, False, b"", lines)

    blocks = [block(first), block(second, "column"), block(5, "page")]
    filled, last = pack_chapter([Galley("", blocks)], Geometry.of(Paper(612, 792), is_short=False))
    assert sum(len(strip.lines) for strip in filled) == first + second and last[0].block is blocks[2]
    asked = next(strip for strip in filled if strip.block.lines is blocks[1].lines)
    assert asked.left > 0 and (asked.top == pytest.approx(63)) == (first == 58)


def test_stats_in_front_matter_are_under_the_name_in_the_book_and_on_the_site(tmp_path):
    note = "---\ntags: [spell]\nlevel: 3\nrange: Touch\nritual: true\nconcentration: false\n"
    note += "maker: The traitor\ncode: 4412\n---\n"
    files = {"spells/Fire.md": note + "Burns.", "spells/Ward.md": note}
    files["spells/Web.md"] = note + "**Level** 4\n\n**Range** far\n\nSticks."
    files["a.md"] = "---\ntype: traitor\nweight: 1\nlevel: 9\nhp: 80\n---\n# Fen\n\nWet."
    source = write_files(tmp_path / "kit", files)
    *_, fen, spells = pdfs.read(pdfs.built(source, tmp_path / "out", "booklet") / "rules.pdf")
    assert "fenwet." in fen.text
    assert "firelevel3rangetouchritualburns.wardlevel3rangetouchritualweblevel4rangefarsticks." in spells.text
    kit = report_on(tmp_path / "again", files).kit
    fire = article(kit, next(page for page in kit.pages if page.title == "Fire"))
    assert [part.text.translated.split() for part in fire.parts] == [
        ["Level:", "3", "Range:", "Touch", "Ritual"],
        ["Burns."],
    ]


def test_a_file_that_is_only_included_is_printed_once_where_it_is_included(tmp_path):
    files = {"parts/costs.md": "Rope is dear.", "Eel.md": "It bites."}
    pages = pdfs.read(build_one(tmp_path, "# Fen\n\n{{#include parts/costs.md}}\n\n![[Eel]]", files))
    assert [("ropeisdear" in page.text, "itbites" in page.text) for page in pages[2:]] == [(True, True), (False, True)]


def test_a_price_list_with_no_header_stays_a_table(tmp_path):
    text = "# Gear\n\n## Arms\n\n| | |\n|-|-|\n| Axe (d6) | 5 |\n| Zax (d8) | 7 |"
    tops = {char.text: char.top for char in body(pdfs.read(build_one(tmp_path, text))[-1]).chars}
    assert tops["7"] > tops["5"] + 8


def test_the_space_in_a_mixed_number_can_be_seen_and_six_scores_share_a_row(tmp_path):
    rat = "```statblock\nname: Rat\nac: 9\nhp: 2\nstats: [2, 4, 6, 8, 4, 2]\n```"
    page = pdfs.read(
        build_one(tmp_path, f"# Wind\n\n| Wind | Sail |\n|-|-|\n| Gale | x1 1/3 |\n| Calm | 0 |\n\n{rat}")
    )[-1]
    whole, part = [char for char in body(page).chars if char.text == "1"][:2]
    assert part.left - whole.right > 0.3 * whole.size
    assert len({char.top for char in body(page).chars if char.text == "("}) == 1
    label, bracket = (next(char for char in body(page).chars if char.text == letter) for letter in "X(")
    assert bracket.top > label.top + 5


def test_a_bold_line_that_stands_for_a_heading_is_not_stranded(tmp_path):
    skills = (f"**Skill{n}** – WIT\n\n{'The fen is wide and very wet. ' * (3 + n % 2)}\n\n" for n in range(150))
    pages = pdfs.read(build_one(tmp_path, "# Fen\n\n" + "".join(skills)))
    columns = [body(page).inside(left, 0, MIDDLE, 792).text for page in pages[1:] for left in (0, MIDDLE)]
    assert sum("wit" in text for text in columns) > 8 and not any(text.endswith("wit") for text in columns)
