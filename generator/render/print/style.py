"""All that a printable aid needs to know about the kit, beyond its own view."""

import base64
import re
from pathlib import Path

from msgspec import Struct

from generator.aids.palette import colours
from generator.model.kit import Kit
from generator.model.settings import Orientation, paper_size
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
    ink: str
    colours: dict[str, str]
    text_font: str
    heading_font: str
    faces: tuple[Face, ...]
    stylesheet: str
    ink_saver: bool
    art: str
    banner: str
    legend: str  # What the ruling mark means.
    picture_paths: dict[str, str]
    pictures: dict[str, bytes]
    overrides: Path | None
    pdf: bool

    def picture(self, key: str, colour: str = "") -> str | None:
        """A `data:` address, which keeps the HTML whole and this machine's paths out of the PDF."""
        if key not in self.picture_paths:
            return key if key.startswith("data:") else None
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
    return Style(
        settings.title,
        settings.subtitle,
        settings.language,
        look.ink,
        colours(kit),
        *font_stacks(kit, all_faces),
        all_faces,
        kit.assets[kit.asset_paths[look.stylesheet]].decode() if look.stylesheet else "",
        look.ink_saver,
        settings.art or _EMBLEM,
        "" if look.ink_saver else settings.banner,
        f"{settings.rulings.mark} {settings.rulings.legend}" if settings.rulings else "",
        paths,
        pictures,
        overrides,
        pdf,
    )
