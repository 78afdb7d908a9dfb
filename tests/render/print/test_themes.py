from typing import get_args

import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops

from generator.aids.themes import choose_theme
from generator.model.settings import Look, ThemeName
from generator.resources import TEMPLATES
from tests import pdfs

STARTER = TEMPLATES / "starter" / "content"


@pytest.mark.parametrize("name", get_args(ThemeName))
def test_a_theme_reaches_the_aids_and_the_site(tmp_path, name):
    theme = choose_theme(Look(theme=name))
    printed = pdfs.built(STARTER, tmp_path, "screen", "sheets", "tables", "site", look__theme=name)
    assert theme.heading_font in (tmp_path / "assets/style/theme.css").read_text()
    assert theme.heading_font in (tmp_path / "assets/fonts.css").read_text()
    paths = sorted(printed.glob("*.pdf"))
    assert len(paths) >= 3
    for path in paths:
        pdfs.assert_sound(path)
        pdfs.assert_accessible(path)
        with pikepdf.open(path) as pdf:
            fonts = " ".join(str(font.BaseFont).replace("-", " ") for font in pdf.pages[0].Resources.Font.values())
        assert theme.heading_font in fonts and theme.table_font in fonts
        with pypdfium2.PdfDocument(path) as document:
            red, _, blue = document[0].render(scale=0.5).to_pil().convert("RGB").split()
        assert (ImageChops.difference(red, blue).getbbox() is None) == theme.black_and_white, path.name


def test_a_kits_own_choices_go_over_its_theme():
    theme = choose_theme(Look(theme="bold", accent="#123456", body_font="Zilla Slab"))
    assert (theme.accent, theme.prose_font, theme.table_font) == ("#123456", "Zilla Slab", "Zilla Slab")
    assert theme.heading_font == "Anton"
