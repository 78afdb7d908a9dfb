from weasyprint.layout import inline
from weasyprint.text.line_break import split_first_line

from generator.render.print.engine import Engine
from generator.render.print.style import style_of

WORDS = "You make minor repairs"


def early_breaks(engine, font):
    """The widths at which the first line ends after "You", though "You make" fits every one of them."""
    widths = range(800, 900, 4)
    body = "".join(
        f'<p id="p{width}" style="width:{width / 10}pt">{WORDS} <b id="b{width}">at</b> once.</p>' for width in widths
    )
    css = f"@page {{ size: 200pt 2000pt }} p {{ font: 9pt/10pt {font} }}"
    boxes = engine.lay_out(body, css).boxes
    return [width for width in widths if boxes[f"b{width}"].left - boxes[f"p{width}"].left > 45]


def test_a_line_that_just_fits_is_not_broken_after_its_first_word(kit, monkeypatch):
    style = style_of(kit, None, True)
    engine = Engine(style.faces)
    assert not early_breaks(engine, style.text_font)
    monkeypatch.setattr(inline, "split_first_line", split_first_line)
    assert early_breaks(engine, style.text_font), "WeasyPrint has mended this itself: delete engine._split_first_line"
