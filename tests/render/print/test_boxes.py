"""What `engine/boxes.py` and `engine/pen.py` rely on inside WeasyPrint. One of these fails if an upgrade changes it."""

import re

import pytest

from generator.render.fonts import faces
from generator.render.print.engine import Engine
from generator.render.print.engine.boxes import read_boxes
from generator.render.print.galley import DECORATION, NEVER, Ink, PageNumber, TypeWithNumbers

CSS = """@page { size: 300pt 9000pt; margin: 0 } body, p, h2, td, th { margin: 0; padding: 0 }
body, h2 { font: 10pt/12pt 'Alegreya Sans' } table { border-spacing: 0 }"""
COLUMN = 600
SQUARE = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
    "<path fill='red' d='M0 0h9v9z'/></svg>"
)


@pytest.fixture
def read(kit):
    def read(body, css=""):
        engine = Engine(faces(kit))
        with engine.opened(engine.lay_out(f'<div data-role="across">{body}</div>', CSS + css)) as document:
            return read_boxes(document, faces(kit), "key", COLUMN)

    return read


def ink_of(line):
    return b"".join(mark.ink for mark in line.marks)


def test_blocks_have_their_role_their_space_and_a_line_for_each_line_of_type(read):
    (first, second), _, _ = read("<p>a<br>b</p><p>c</p>", "p { margin-bottom: 5pt }")
    assert [edge for line in first.lines for edge in (line.top, line.bottom)] == pytest.approx([0, 12, 12, 24])
    assert (second.role, second.space_before, second.space_after) == ("across", pytest.approx(5), pytest.approx(5))
    assert all(line.is_type and b"TJ" in ink_of(line) for line in first.lines)


def test_css_says_where_a_column_may_end(read):
    css = "h2 { break-after: avoid } .whole { break-inside: avoid } .new { break-before: column }"
    (heading, whole, free), _, _ = read(
        f"<h2>a</h2><p class=whole>{'b<br>' * 5}</p><p class=new>{'c<br>' * 5}</p>", css
    )
    assert heading.holds_next and free.starts == "column"
    assert free.lines[2].hold == 0 < whole.lines[2].hold < NEVER


def test_a_row_is_one_line_that_knows_its_header(read):
    [table], elements, _ = read("<table><thead><tr><th colspan=2>a<tbody><tr><td>b<br>c<td>d<tr><td>e<td>f</table>")
    assert [(line.header, line.is_type) for line in table.lines] == [(None, False), (0, False), (0, False)]
    assert table.lines[1].bottom - table.lines[1].top == pytest.approx(24)
    assert [(each.tag, each.span) for each in elements[:3]] == [("Table", 1), ("TR", 1), ("TH", 2)]


def test_links_anchors_and_floats_stay_with_their_line(read):
    [block], elements, _ = read('<p>a<br><a id="here" href="#there">b</a><span style="float:right">c</span></p>')
    [link] = block.lines[1].links
    assert block.lines[1].anchors == ["here"] and (link.address, elements[link.element].tag) == ("#there", "Link")
    assert (link.left, link.top) == pytest.approx((0, 12), abs=1) and ink_of(block.lines[1]).count(b"TJ") == 2


def test_room_for_a_page_number_comes_with_every_digit(read):
    [block], _, _ = read('<p style="text-align:right"><a href="#there">p. <span class="page-number">00</span></a></p>')
    [text] = block.lines[0].marks
    assert isinstance(text, TypeWithNumbers) and [type(part) for part in text.parts] == [Ink, PageNumber]
    number = text.parts[1]
    assert (text.align, number.anchor, number.left + number.width) == ("right", "there", pytest.approx(300, abs=0.1))
    assert len({digit.ink for digit in number.digits}) == 10
    assert 2 * number.digits[0].width == pytest.approx(number.width, abs=0.5)


def test_plain_decoration_is_bare_rectangles_and_any_other_is_weasyprints(read):
    css = "p { background: red; border-left: 3pt solid blue } .round { border-radius: 4pt }"
    (plain, rounded), _, _ = read("<p>a</p><p class=round>b</p>", css)
    assert re.findall(rb"([\d. ]+) re f", plain.decoration) == [b"0.00 0.00 400.00 16.00", b"0.00 0.00 4.00 16.00"]
    assert b" c\n" in rounded.decoration


def test_each_line_sets_its_own_font_and_colour(read):
    [block], _, _ = read('<p style="color:red">a<br>b</p>')
    assert all(b" Tf" in ink_of(line) and b"1 0 0 rg" in ink_of(line) for line in block.lines)


def test_ink_that_needs_resources_becomes_a_form(read):
    [block], _, pen = read('<p style="opacity:0.5">a</p>')
    [name] = pen.drawings
    assert ink_of(block.lines[0]) == f"/{name} Do\n".encode()


def test_a_picture_is_cropped_to_its_box_and_is_content_only_with_alt_text(read):
    css = "img { display: block; width: 30pt; height: 15pt; object-fit: cover }"
    (told, untold), elements, _ = read(f'<img src="{SQUARE}" alt="A corner"><img src="{SQUARE}" alt="">', css)
    assert elements[told.lines[0].marks[0].element].alt == "A corner" and untold.lines[0].marks[0].element == DECORATION
    assert ink_of(told.lines[0]).startswith(b"q\n0 0 40 20 re\nW\nn\n")


def test_a_typeface_names_its_face_and_the_glyphs_that_were_drawn(read, kit):
    [block], _, pen = read("<p>abba</p>")
    [typeface] = pen.typefaces()
    assert typeface.face in {face.name for face in faces(kit)} and not typeface.data
    assert sorted(typeface.letters.values()) == ["a", "b"] and typeface.widths.keys() == typeface.letters.keys()
    assert f"/{typeface.name} ".encode() in ink_of(block.lines[0])
