"""Which of a cell's dice are rolled with it, and which only give the size of a die that is for later."""

import re

from generator import limits
from generator.model.rolls import CellDice, Pick
from generator.model.tables import Column, RollTable, Row
from generator.model.text import DiceText, Text
from generator.parse.patterns import regex
from generator.parse.tables.vocabulary import COUNTS_SOMETHING, any_case

ROLLER_CALL = regex(r"dice(?:-mod|[-+])?: ?")
_FACES = r"[0-9]{1,6}(?:-[0-9]{1,6}|(?:, ?[0-9]{1,6}){2,99})"
_OWN_FACES = regex(rf"{ROLLER_CALL.pattern}(?P<die>1?d\[(?P<faces>{_FACES})\])(?:\|.*)?")

_WEAPON = (
    r"(?:sword|dagger|knife|axe|mace|club|cudgel|spear|(?<!rain)(?<!el)bow|sling|staff|hammer|flail|blade|pistol|rifle"
    r"|\bgun|shotgun|musket|weapon|rapier|scimitar|cutlass|sab(?:re|er)|halberd|glaive|\bpike|\blance|javelin|trident"
    r"|\bmaul|morning ?star|\bwhip|hatchet|sickle|scythe|polearm)"
)
_A_WEAPON_BEFORE = any_case(rf"(?:{_WEAPON}|\bhd|\bhit dice)(?:,| \(|:| [-–—])? ?$")
_AN_ATTACK_BEFORE = any_case(r"\b(?:bite|claws?|sting|gore|slam|atk|dmg|damage):? $")
_OF_WEAPONS = any_case(rf"{_WEAPON}$|\bweapons\b")
_A_DIE_BEFORE = any_case(r"\b(?:die|dice)(?::|,| of| is| to| becomes)?(?: an?)? \(?$")
_A_DIE_AFTER = any_case(r"s\b| (?:\w+ )?die\b")
_WITH_A_DIE = any_case(r"\b(?:use|using|on|with) an? $")
_DAMAGE = any_case(r" (?:(?:\w+ )?(?:damage|dmg)|piercing|slashing|bludgeoning|blast)\b")


def called_dice(call: Text) -> CellDice | Pick | None:
    """What a Dice Roller call rolls. It also has dice with faces of their own: `1d[25-45]` and `1d[1,3,5]`."""
    if "[" in call.flat and (faces := _OWN_FACES.fullmatch(call.flat)):
        numbers = [int(number) for number in re.findall("[0-9]+", faces["faces"])]
        if "-" not in faces["faces"]:
            return Pick(faces["die"], tuple(numbers))
        low, high = numbers
        return Pick(faces["die"], tuple(range(low, high + 1))) if 0 < high - low < limits.PICK_SPREAD else None
    return next((CellDice(dice.written, dice.dice) for dice in call.find(DiceText)), None)


def names_a_size(dice: DiceText, before: str, after: str) -> bool:
    """As in `Sword (1d8)`, `Boar (HD 2d8, gore 1d6)` and `usage die d8`."""
    in_brackets = before.rfind("(") > before.rfind(")")
    has_no_count, is_damage = not dice.written[0].isdigit(), _DAMAGE.match(after)
    counts_things = COUNTS_SOMETHING.match(after) and not is_damage
    if has_no_count and (_A_DIE_BEFORE.search(before) or _A_DIE_AFTER.match(after)):
        return True
    if not before or (counts_things and not in_brackets):
        return False
    if (_WITH_A_DIE.search(before) and not is_damage) or (_A_WEAPON_BEFORE.search(before) and not counts_things):
        return True
    is_listed = before.endswith(("(", ", ", "/")) and (has_no_count or is_damage)
    return in_brackets and bool(is_listed or _AN_ATTACK_BEFORE.search(before))


def holds_sizes(table: RollTable, row: Row, column: Column) -> bool:
    """Whether the column gives the damage of the row's weapon, or its hit dice."""
    if column.rolled or column.id not in ("damage", "dmg", "hd", "hit-dice", "hit-die", "usage-die"):
        return False
    names = (row.title, table.name, table.columns[0].name)
    return column.id not in ("damage", "dmg") or any(map(_OF_WEAPONS.search, names))
