"""The kit's colours, moved just far enough to be read on the light page and on the dark."""

from msgspec import Struct

from generator.aids.palette import colours, mix
from generator.aids.themes import choose_theme
from generator.model.kit import Kit

# WCAG asks for 4.5. The rest leaves room for the tinted fills that text also sits on.
_LIGHT_CONTRAST, _DARK_CONTRAST = 6.4, 8.5


class Shades(Struct, frozen=True):
    light: str
    dark: str


class Tint(Struct, frozen=True):
    text: Shades
    wash: Shades  # A pale fill to go behind it.


class SiteTheme(Struct, frozen=True):
    paper: Shades
    panel: Shades
    ink: Shades
    accent: Tint
    regions: dict[str, Tint]
    marks: dict[str, Tint]


def theme(kit: Kit) -> SiteTheme:
    chosen = colours(kit)
    look = choose_theme(kit.settings.look)
    paper = Shades(look.light_screen.paper, look.dark_screen.paper)
    return SiteTheme(
        paper=paper,
        panel=Shades(look.light_screen.panel, look.dark_screen.panel),
        ink=Shades(_tint(look.ink, paper).text.light, look.dark_screen.ink),
        accent=_tint(chosen[""], paper),
        regions={id: _tint(chosen[id], paper) for id in kit.regions},
        marks={id: _tint(chosen[id], paper) for id in kit.marks},
    )


def _tint(colour: str, paper: Shades) -> Tint:
    brightest = max(bytes.fromhex(colour[1:])) or 1
    vivid = "#" + bytes(channel * max(brightest, 200) // brightest for channel in bytes.fromhex(colour[1:])).hex()
    text = Shades(
        _readable(colour, "#000000", paper.light, _LIGHT_CONTRAST),
        _readable(mix(vivid, 0.75), "#ffffff", paper.dark, _DARK_CONTRAST),
    )
    return Tint(text, Shades(mix(vivid, 0.11, paper.light), mix(vivid, 0.13, paper.dark)))


def _readable(colour: str, towards: str, paper: str, contrast: float) -> str:
    steps = (mix(colour, strength / 20, towards) for strength in range(20, -1, -1))
    return next(step for step in steps if _contrast(step, paper) >= contrast)


def _contrast(first: str, second: str) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
