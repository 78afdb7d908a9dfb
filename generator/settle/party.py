"""The `[party]`: who carries which size of usage die."""

from generator.model.kit import Kit
from generator.model.problems import UnknownName
from generator.model.rules import UsageDie
from generator.parse.dice import find_dice


def party_die(kit: Kit) -> UsageDie | None:
    """The party carries the first die that each player has a sheet for, or else the kit's first."""
    tracks = (sheet.track for sheet in kit.settings.sheets.sheet if sheet.each_player and sheet.track)
    return next(map(kit.usage_die, tracks), None) or next(iter(kit.usage_dice), None)


def party_size(die: UsageDie, name: str, written: str) -> int | None:
    """The size that `d10` names on a usage die, or None where none is given."""
    sizes = {f"d{size}": size for size in die.sizes}
    named = next((str(dice).removeprefix("1") for _, dice in find_dice(written)), written)
    if written and named not in sizes:
        raise UnknownName(f'{name} cannot start with "{written}"', f"The {die.name} is one of: {', '.join(sizes)}.")
    return sizes.get(named)


def party_faults(kit: Kit) -> dict[str, UnknownName]:
    """By the character's name."""
    faults = {}
    if die := party_die(kit):
        for name, written in kit.settings.party.items():
            try:
                party_size(die, name, written)
            except UnknownName as error:
                faults[name] = error
    return faults
