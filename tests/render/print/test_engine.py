"""What Rollpress relies on and WeasyPrint does not promise, and the tags of the PDFs that are assembled from it."""

import io

import pikepdf
import pypdfium2
import pytest

from generator.render.fonts import faces
from generator.render.print.engine import Engine, patches
from generator.render.print.tags import TaggedPdf, artifact
from tests import pdfs

CSS = "@page { size: 300pt 400pt; margin: 20pt } body, h1, p { margin: 0; font: 10pt/12pt 'Alegreya Sans' }"
SQUARE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path d='M0 0h9v9z'/></svg>"


@pytest.fixture
def engine(kit):
    return Engine(faces(kit))


def lay_out(engine, body, css=""):
    return engine.lay_out(f'<html lang="en"><title>Trial</title>{body}', CSS + css)


def open_pdf(data):
    return pikepdf.open(io.BytesIO(data))


def test_an_id_gives_the_four_edges_of_its_border_box(engine):
    css = "div { margin: 5pt 7pt; border: 1pt solid; padding: 2pt; width: 50pt; height: 30pt }"
    assert lay_out(engine, '<div id="a"></div>', css).boxes["a"] == pytest.approx((0, 27, 25, 83, 61))


def test_a_table_row_has_a_box_and_a_long_element_has_its_first_part(engine):
    body = '<table><tr id="row"><td>a<br>b</table><p id="long">' + "line<br>" * 40
    layout = lay_out(engine, body, "td { padding: 0 }")
    assert layout.boxes["row"].height == pytest.approx(24)
    assert (layout.pages, layout.boxes["long"].page) == (2, 0)


def test_overflow_is_silent_but_shows_in_the_boxes(engine):
    layout = lay_out(engine, '<div style="position:absolute"><div id="a" style="width:900pt">a</div></div>')
    assert layout.boxes["a"].width == pytest.approx(900) and not engine.warnings


def test_a_bookmark_has_its_page_and_height(engine):
    [mark] = lay_out(engine, '<p>a</p><p style="break-before:page">b</p><h1>Title</h1>').bookmarks
    assert mark == (1, "Title", 1, pytest.approx(32))


def test_a_missing_character_is_read_from_the_log(engine):
    engine.write(lay_out(engine, "<p>a\U0010fffd</p>"))
    assert (engine.missing, engine.warnings) == ({"\U0010fffd"}, set())


def test_css_that_cannot_be_used_is_a_warning(engine):
    lay_out(engine, "<p>a</p>", "p { colour: red }")
    assert ["colour" in warning for warning in engine.warnings] == [True]


def test_no_file_is_fetched(engine, tmp_path):
    (tmp_path / "wide.css").write_text("p { width: 10pt }")
    layout = lay_out(engine, f'<link rel="stylesheet" href="{(tmp_path / "wide.css").as_uri()}"><p id="a">a</p>')
    assert layout.boxes["a"].width == pytest.approx(260) and engine.warnings


def test_fonts_outlive_the_stylesheet_that_named_them(engine):
    with open_pdf(engine.write(lay_out(engine, "<p>a</p>"))) as pdf:
        assert ["Alegreya-Sans" in str(font.BaseFont) for font in pdf.pages[0].Resources.Font.values()] == [True]


def test_a_style_attribute_still_wins_as_a_class(engine):
    layout = lay_out(engine, '<p id="a" style="width:40pt;height:9pt">a</p>', "#a { width: 90pt; height: 90pt }")
    assert (layout.boxes["a"].width, layout.boxes["a"].height) == pytest.approx((40, 9))


def test_each_translucent_box_is_one_form_object_in_order(engine):
    body = "".join(f'<p style="opacity:0.99">{"a<br>" * lines}</p>' for lines in (1, 3, 2))
    with open_pdf(engine.draw(lay_out(engine, body))) as pdf:
        page = pdf.pages[0]
        forms = [page.Resources.XObject[each.operands[0]] for each in pikepdf.parse_content_stream(page, "Do")]
        assert [len(pikepdf.parse_content_stream(form, "TJ")) for form in forms] == [1, 3, 2]


def test_a_written_pdf_is_tagged_and_passes_by_decoration(engine):
    body = f'<h1>Title</h1><img src="{SQUARE}" alt="A corner"><img src="{SQUARE}" alt="">'
    tags = pdfs.assert_accessible(io.BytesIO(engine.write(lay_out(engine, body))))
    assert [tag for tag in tags if tag[0] == "Figure"] == [("Figure", "A corner")]
    assert ("H1", "") in tags and not engine.warnings


def test_layouts_are_written_together_and_the_same_every_time(engine):
    first, second = (engine.write(lay_out(engine, "<p>a</p>"), lay_out(engine, "<p>b</p>")) for _ in range(2))
    assert first == second and [page.text for page in pdfs.read(first)] == ["a", "b"]


def test_the_short_cut_through_styles_changes_nothing(engine, monkeypatch):
    body = "<h1>A <u>b <i>c</i></u></h1><ul><li>d</ul><table><tr><th>e<td dir=rtl><p>f</table><aside>g</aside>h"
    css = "p { margin-inline-start: 9pt } td { color: red; font-size: 2em } aside { float: left; border: solid }"
    quick = engine.write(lay_out(engine, body, css))
    monkeypatch.setattr(patches.css.ComputedStyle, "__missing__", patches.compute_property)
    monkeypatch.setattr(patches.HtmlWithoutNotes, "_ua_stylesheets", patches.HTML._ua_stylesheets)
    assert engine.write(lay_out(engine, body, css)) == quick


@pytest.mark.parametrize(
    ("body", "css"), [("<i>b</i>", "i { float: footnote }"), ('<i style="float:FOOTNOTE">b</i>', "")]
)
def test_a_stylesheet_can_still_make_footnotes(engine, body, css):
    with pypdfium2.PdfDocument(engine.write(lay_out(engine, f"<p>a{body}", css))) as pdf:
        assert pdf[0].get_textpage().get_text_range().split() == ["a", "1", "1.", "b"]


def test_the_html_parser_uses_the_patterns_that_are_kept_for_it(engine):
    lay_out(engine, '<p class="a">b')
    assert {is_of_them for _, is_of_them in patches.inputstream.characters_until_regex} == {True, False}


def test_drawings_are_tagged_in_a_new_pdf():
    tagged = TaggedPdf(pikepdf.new(), title="Trial", language="en")
    for _ in range(2):
        page, card = tagged.pdf.add_blank_page(), tagged.group("Sect", title="Card")
        drawn = [artifact("0 0 m"), tagged.mark(page, "", "P", card), tagged.mark(page, "", "Figure", card, alt="Owl")]
        page.contents_add("\n".join(drawn).encode())
    tags = pdfs.assert_accessible(io.BytesIO(tagged.save()))
    assert tags == [("Document", ""), *[("Sect", ""), ("P", ""), ("Figure", "Owl")] * 2]


@pytest.mark.parametrize("imposed", [False, True])
def test_tags_follow_pages_that_are_joined_and_placed(engine, imposed):
    bodies = (f'<p><a href="https://example.com">{word}</a><img src="{SQUARE}" alt="{word}">' for word in "ab")
    first, second = (open_pdf(engine.write(lay_out(engine, body))) for body in bodies)
    tagged = TaggedPdf(first)
    tagged.append(second)
    if imposed:
        pages, sheet = list(first.pages), first.add_blank_page(page_size=(600, 400))
        for number, page in enumerate(pages):
            tagged.place(page, sheet, pikepdf.Matrix().translated(300 * number, 0))
    data = tagged.save()
    assert [alt for _, alt in pdfs.assert_accessible(io.BytesIO(data)) if alt] == ["a", "b"]
    starts = [[round(char.start) for char in page.chars] for page in pdfs.read(data)]
    assert starts == ([[20, 320]] if imposed else [[20], [20]])
