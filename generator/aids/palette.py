"""One colour for each region and mark."""

from itertools import cycle

from generator.aids.themes import choose_theme
from generator.model.kit import Kit
from generator.model.text import slug

_REGION_COLOURS = ("#23583f", "#544a8c", "#80590f", "#14696b", "#1b5f96", "#8a3f22", "#7a2f66", "#55601c")
_MARK_COLOURS = ("#7d1f2e", "#5b2f7a", "#7a4a12")


def colours(kit: Kit) -> dict[str, str]:
    """By id. The empty id is the kit's own accent."""
    chosen = {slug(name): colour for name, colour in kit.settings.look.colours.items()}
    usual = dict(zip(kit.regions, cycle(_REGION_COLOURS))) | dict(zip(kit.marks, cycle(_MARK_COLOURS)))
    theme = choose_theme(kit.settings.look)
    by_id = {"": theme.accent} | usual | chosen
    return dict.fromkeys(by_id, theme.ink) if theme.black_and_white else by_id


def mix(colour: str, strength: float, paper: str = "#ffffff") -> str:
    """The colour thinned towards the paper's."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(own * strength + other * (1 - strength)) for own, other in channels).hex()
