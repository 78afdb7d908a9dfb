"""Calls to Obsidian's Dice Roller, such as `dice: 1d4+1[[Loot^gems]]|Colour`, and other tools' ways to roll."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from generator.model.dice import Dice
from generator.model.text import Slot, Target
from generator.parse.dice import dice_in_prose
from generator.parse.patterns import regex

_CALL = regex(
    r"dice(?:\+|-|-mod)?:\s*(?P<count>[\ddD+\- ]{0,30})"
    r"(?:\[\[(?P<note>[^\[\]|]+?)(?:\\?\|(?P<alias>[^\[\]]*))?\]\]|\[(?P<label>[^\[\]]*)\]\((?P<address>[^()]+)\))"
    r"(?P<options>.*)"
)
_FORMULA = regex(r"dice(?:\+|-|-mod)?:([^|\\]+)(?:\\?\|.*)?")
# How the plugin shows a result, or which kind of block it picks from a note. None of them names a column.
_DISPLAY_OPTION = regex(r"(?:no)?(?:dice|render|form|paren|link)|avg|none|line|paragraph|listItem|text\(.*\)")


def read_slot(code: str, target_of: Callable[[str, str], Target]) -> Slot | None:
    """None unless the code calls on a note. `target_of` takes a path and a fragment."""
    call = _CALL.fullmatch(code.strip())
    if not call or (count := _count(call["count"].strip())) is None:
        return None
    address = call["note"] or unquote(call["address"]).strip("<>")
    path, _, fragment = re.sub(r"#?\^", "#^", address.strip(), count=1).partition("#")
    options = [option.strip() for option in call["options"].replace("\\|", "|").split("|")]
    options = [option for option in options if option and not _DISPLAY_OPTION.fullmatch(option)]
    lookups = [_lookup(option.removeprefix("lookup=")) for option in options if option.startswith("lookup=")]
    columns = [option for option in options if option != "xy" and not option.startswith("lookup=")]
    target = target_of(path, fragment)
    return Slot(
        label=call["alias"] or call["label"] or slot_label(target),
        target=target,
        count=count,
        column=columns[0] if columns else "",
        any_cell="xy" in options,
        lookup=lookups[0] if lookups else None,
    )


def slot_label(target: Target) -> str:
    """What a call prints as until its table is found."""
    return " › ".join(filter(None, [target.path, target.fragment.removeprefix("^")]))


def read_formula(code: str) -> str:
    """The dice of a call such as `dice: 2d6|nodice`, which the plugin shows without the rest. Else empty.

    Initiative Tracker's `encounter: 2d4: Imp, 1: Ogre` shows as `2d4 Imp, 1 Ogre`.
    """
    if code.startswith("encounter: "):
        return re.sub(r"(?<=[0-9]):(?= )", "", code.removeprefix("encounter: "))
    call = _FORMULA.fullmatch(code.strip())
    return call[1].strip() if call and dice_in_prose(call[1].strip()) else ""


def read_inline_roll(target: str) -> str:
    """The dice of Roll20's `[[1d6]]` or Foundry's `[[/r 1d6]]`. Empty for a wikilink, which `[[d20]]` may be."""
    formula = target.removeprefix("/roll ").removeprefix("/r ")
    return formula if (formula[:1].isdigit() or formula != target) and dice_in_prose(formula) else ""


def _lookup(written: str) -> Dice | None:
    """A number is a die that can show nothing else."""
    return Dice.between(int(written), int(written)) if re.fullmatch("[0-9]{1,6}", written) else dice_in_prose(written)


def _count(written: str) -> int | Dice | None:
    """The plugin reads `3d`, with no sides, as three."""
    if number := re.fullmatch(r"([0-9]{0,9})[dD]?", written):
        return int(number[1] or 1)
    return dice_in_prose(written)
