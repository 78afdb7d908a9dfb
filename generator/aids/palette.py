"""One colour for each region, mark and kind of card."""

import re
from collections.abc import Iterable
from itertools import cycle

from generator.aids.themes import choose_theme
from generator.model.kit import Kit
from generator.model.text import slug

_REGION_COLOURS = ("#23583f", "#544a8c", "#80590f", "#14696b", "#1b5f96", "#8a3f22", "#7a2f66", "#55601c")
_MARK_COLOURS = ("#7d1f2e", "#5b2f7a", "#7a4a12")
_NAMED_COLOURS = {
    "red": "#a3251f", "orange": "#a84a0c", "yellow": "#856a00", "gold": "#856a00", "green": "#23683a",
    "teal": "#14696b", "blue": "#1b5f96", "purple": "#5b2f8a", "violet": "#5b2f8a", "pink": "#a32d6d",
    "brown": "#6b4423", "grey": "#555b61", "gray": "#555b61", "black": "#1a1a1a",
}  # fmt: skip
_LIGHTEST_TEXT = 0.18  # A contrast of 4.5 to 1 with white.


def colours(kit: Kit) -> dict[str, str]:
    """By id. The empty id is the kit's own accent."""
    chosen = {slug(name): colour for name, colour in kit.settings.look.colours.items()}
    usual = dict(zip(kit.regions, cycle(_REGION_COLOURS))) | dict(zip(kit.marks, cycle(_MARK_COLOURS)))
    theme = choose_theme(kit.settings.look)
    by_id = {"": theme.accent} | usual | chosen
    return dict.fromkeys(by_id, theme.ink) if theme.black_and_white else by_id


def is_colour(words: str) -> bool:
    return bool(re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", words))


def group_colours(kit: Kit, groups: Iterable[str], chosen: dict[str, str]) -> dict[str, str]:
    """A colour for each kind of card: the deck's choice, the one that its name says, or else the next of ours."""
    if choose_theme(kit.settings.look).black_and_white:
        return {}
    known = _NAMED_COLOURS | colours(kit) | {slug(name): colour for name, colour in chosen.items()}
    taken = set(chosen.values())
    unused = cycle([each for each in (*_REGION_COLOURS, *_MARK_COLOURS) if each not in taken] or _REGION_COLOURS)
    return {
        group: _legible(group if is_colour(group) else known.get(slug(group) or group) or next(unused))
        for group in dict.fromkeys(groups)
        if group
    }


def _legible(colour: str) -> str:
    """Darkened until small type in it can be read on white."""
    colour = colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])
    while _luminance(colour) > _LIGHTEST_TEXT:
        colour = mix(colour, 0.92, "#000000")
    return colour


def _luminance(colour: str) -> float:
    red, green, blue = (float((channel / 255) ** 2.2) for channel in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def mix(colour: str, strength: float, paper: str = "#ffffff") -> str:
    """The colour thinned towards the paper's."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(own * strength + other * (1 - strength)) for own, other in channels).hex()
