"""A region's own version of a table, derived from the base odds."""

from fractions import Fraction

from msgspec import structs

from generator.model.dice import Dice
from generator.model.rules import Region, RegionalOdds
from generator.model.tables import RollTable, range_label
from generator.model.text import Text

_SIDES = (100, 1000)


class ImpossibleOdds(ValueError):
    """The asked odds cannot be had. The arguments are a message and a hint."""


def asked_odds(table: RollTable, stated: RegionalOdds) -> list[Fraction]:
    """Stated and held rows are fixed, unfavoured rows shrink, and the favoured share what is left."""
    base = dict(zip((row.number for row in table.rows), table.odds(), strict=True))
    if not stated.favoured and not stated.exact:
        return list(base.values())
    free = [number for number in stated.favoured if number not in stated.exact and number not in stated.held]
    asked = {
        n: stated.exact.get(n, odds if n in stated.held else odds * stated.keep)
        for n, odds in base.items()
        if n not in free
    }
    left, weight = 1 - sum(asked.values()), sum(base[number] for number in free)
    if left < 0 or (left == 0) != (weight == 0):
        hint = "Lower the stated odds." if left <= 0 else "Favour a row with no stated odds, to take up the rest."
        raise ImpossibleOdds(f"these odds cannot add up: the rows that are fixed come to {float(1 - left):.1%}", hint)
    asked |= {number: left * base[number] / weight if weight else Fraction(0) for number in free}
    for number in stated.favoured:
        if asked[number] <= base[number]:
            title = table.rows[number - 1].title
            message = f'"{title}" is favoured but would not gain: {base[number]} becomes {asked[number]}'
            raise ImpossibleOdds(message, "Favour fewer rows, or lower the stated odds.")
    return [asked[number] for number in base]


def _largest_remainder(odds: list[Fraction], sides: int) -> list[int]:
    faces = [int(share * sides) for share in odds]
    by_remainder = sorted(range(len(odds)), key=lambda row: faces[row] - odds[row] * sides)
    for row in by_remainder[: sides - sum(faces)]:
        faces[row] += 1
    return faces


def _faces(table: RollTable, stated: RegionalOdds) -> list[int]:
    asked, base = asked_odds(table, stated), table.odds()
    for sides in _SIDES:
        faces = _largest_remainder(asked, sides)
        lost = [row for row, share in enumerate(asked) if share and not faces[row]]
        if sides == _SIDES[-1]:
            for row in lost:
                faces[faces.index(max(faces))] -= 1
                faces[row] = 1
        keeps_all = all(count or not share for count, share in zip(faces, asked, strict=True))
        if keeps_all and all(Fraction(faces[n - 1], sides) > base[n - 1] for n in stated.favoured):
            return faces
    raise ImpossibleOdds("not even a d1000 has the faces to keep every row and favour these", "Favour fewer rows.")


def in_region(table: RollTable, region: Region | None) -> RollTable:
    """The table as it is rolled in this region, which may be as it stands."""
    if not region or table.ref not in region.odds:
        return table
    faces = _faces(table, region.odds[table.ref])
    dice = Dice.single(sum(faces))
    rows, top = [], 0
    for row, count in zip(table.rows, faces, strict=True):
        ranges = ((top + 1, top + count),) if count else ()
        rows.append(structs.replace(row, ranges=ranges, key=Text.of(range_label(ranges, dice) or "—")))
        top += count
    return structs.replace(table, dice=dice, key_heading=Text.of(dice.label), rows=tuple(rows))
