"""A kit's look: one of the built-in themes, with the kit's own changes. Every aid and the site read the same one."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct, structs

from generator.model.settings import Look
from generator.resources import TEMPLATES


class ScreenColours(Struct, frozen=True):
    """The site's, by day or by night."""

    paper: str
    panel: str
    ink: str = ""  # Empty for the theme's own.


class Theme(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    prose_font: str  # Running text in the book and on the site.
    table_font: str  # Tables, and all the text of the small aids.
    label_font: str  # It must have small capitals.
    heading_font: str
    heading_weight: int = 400
    heading_case: Literal["none", "uppercase"] = "none"
    heading_scale: float = 1  # Brings a wide face down to the width of the others.
    heading_figures: bool = True  # False for a face that draws 10 like IO, which borrows the text's figures.
    display_subheads: bool = False  # Lesser headings are in the heading face too.
    ink: str
    accent: str
    band: str = ""  # A solid fill behind titles and the heads of tables.
    on_band: str = ""  # Text on the band.
    highlight: str = ""  # Labels on the band.
    stripe: str = ""  # Fills every other row, in place of rules between them.
    black_and_white: bool = False  # No colour and no fills, whatever the kit asks for.
    corner: float = 0  # The radius of a box, in ems.
    boxed_dice: bool = True  # A table's rolls are each in a die-shaped badge.
    double_rules: bool = False
    justified: bool = False
    thumb_tabs: bool = False
    light_screen: ScreenColours
    dark_screen: ScreenColours


@cache
def _built_in() -> dict[str, Theme]:
    return msgspec.toml.decode((TEMPLATES / "themes.toml").read_bytes(), type=dict[str, Theme])


def choose_theme(look: Look) -> Theme:
    theme = _built_in()[look.theme]
    if not theme.black_and_white:
        theme = structs.replace(theme, ink=look.ink or theme.ink, accent=look.accent or theme.accent)
    if font := look.body_font:
        theme = structs.replace(theme, prose_font=font, table_font=font, label_font=font)
    if look.heading_font not in ("", theme.heading_font):
        theme = structs.replace(theme, heading_font=look.heading_font, heading_scale=1, heading_figures=False)
    return theme


def without_fills(theme: Theme) -> Theme:
    return structs.replace(theme, band="", on_band="", highlight="", stripe="")
