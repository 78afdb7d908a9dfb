"""All that a printable aid needs to know about the kit, beyond its own view."""

import base64
import re
from pathlib import Path

from msgspec import Struct

from generator.aids.palette import colours
from generator.aids.rulings import point_to_rulings
from generator.aids.themes import Theme, choose_theme, without_fills
from generator.model.kit import Kit
from generator.model.settings import Orientation, paper_size
from generator.model.text import Target, Text
from generator.render.fonts import Face, faces, font_stacks
from generator.render.templates import environment

_EMBLEM = "print/emblem.svg"  # For a kit with no art of its own.
_MEDIA = {"svg": "svg+xml", "jpg": "jpeg"}


class Paper(Struct, frozen=True):
    """In points."""

    width: float
    height: float

    @staticmethod
    def of(name: str, orientation: Orientation) -> "Paper":
        short, long = paper_size(name)
        return Paper(short, long) if orientation == "portrait" else Paper(long, short)

    @property
    def is_small(self) -> bool:
        """Smaller than A4 and Letter."""
        return self.width * self.height < 480_000

    @property
    def margin(self) -> float:
        return 24 if self.is_small else 32


class Style(Struct, frozen=True):
    title: str
    subtitle: str
    language: str
    theme: Theme
    ink: str
    colours: dict[str, str]
    prose_font: str  # These four are CSS `font-family` values.
    text_font: str
    label_font: str
    heading_font: str
    faces: tuple[Face, ...]
    stylesheet: str
    ink_saver: bool
    art: str
    banner: str
    legend: str  # What the ruling mark means, for the book.
    rulings: Text  # Where the rulings are, for the small aids.
    picture_paths: dict[Target | str, str]
    pictures: dict[str, bytes]
    overrides: Path | None
    pdf: bool
    referee: bool = False

    def display(self, size: float, unit: str = "pt") -> str:
        """CSS declarations that set a title in the theme's heading face."""
        theme = self.theme
        return (
            f"font-family: {self.heading_font}; font-weight: {theme.heading_weight}; "
            f"font-size: {size * theme.heading_scale:.4g}{unit}; text-transform: {theme.heading_case};"
        )

    def rule(self, colour: str) -> str:
        """The CSS border that goes under a title."""
        return f"2.6pt double {colour}" if self.theme.double_rules else f"1.4pt solid {colour}"

    def picture(self, key: Target | str, colour: str = "") -> str | None:
        """A `data:` address, which keeps the HTML whole and this machine's paths out of the PDF."""
        if key not in self.picture_paths:
            return key if isinstance(key, str) and key.startswith("data:") else None
        path = self.picture_paths[key]
        data, suffix = self.pictures[path], path.rpartition(".")[2].lower()
        if suffix == "svg":
            data = _outlined(data) if self.ink_saver else data
            data = data.replace(b"currentColor", (colour or self.colours[""]).encode())
        return f"data:image/{_MEDIA.get(suffix, suffix)};base64,{base64.b64encode(data).decode()}"


def _outlined(svg: bytes) -> bytes:
    box = re.search(rb'viewBox="(?:[-\d.]+[ ,]+){2}(\d+)', svg)
    stroke = b'fill="none" stroke="currentColor" stroke-width="%.2f"' % ((int(box[1]) if box else 100) / 60)
    return re.sub(rb'<(?![^>]*\bstroke)([^>]*)fill="currentColor"', rb"<\1" + stroke, svg)


def style_of(kit: Kit, overrides: Path | None, pdf: bool) -> Style:
    settings, look, all_faces = kit.settings, kit.settings.look, faces(kit)
    others = {look.stylesheet, *look.fonts}
    paths = {key: path for key, path in kit.asset_paths.items() if key not in others and path[-4:].lower() != ".pdf"}
    pictures = {path: kit.assets[path] for path in paths.values()}
    if not settings.art:
        paths[_EMBLEM], pictures[_EMBLEM] = _EMBLEM, environment(overrides).get_template(_EMBLEM).render().encode()
    theme = choose_theme(look)
    ink_saver, fonts = look.ink_saver or theme.black_and_white, font_stacks(theme, all_faces)
    return Style(
        title=settings.title,
        subtitle=settings.subtitle,
        language=settings.language,
        theme=without_fills(theme) if ink_saver else theme,
        ink=theme.ink,
        colours=colours(kit),
        prose_font=fonts.prose,
        text_font=fonts.table,
        label_font=fonts.label,
        heading_font=fonts.heading,
        faces=all_faces,
        stylesheet=kit.assets[kit.asset_paths[look.stylesheet]].decode() if look.stylesheet else "",
        ink_saver=ink_saver,
        art=settings.art or _EMBLEM,
        banner="" if ink_saver else settings.banner,
        legend=f"{settings.rulings.mark} {settings.rulings.legend}" if settings.rulings else "",
        rulings=point_to_rulings(kit),
        picture_paths=paths,
        pictures=pictures,
        overrides=overrides,
        pdf=pdf,
        referee=kit.referee,
    )
