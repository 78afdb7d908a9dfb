"""A table in each of its regions."""

from fractions import Fraction

from msgspec import Struct

from generator.aids.site.chances import Bar, bar, percent
from generator.aids.tables import key_label
from generator.model.kit import Kit
from generator.model.tables import RollTable
from generator.model.text import Text, say_any
from generator.play.regions import asked_odds, in_region


class Choice(Struct, frozen=True):
    id: str  # Empty for the base table.
    name: str


class Picker(Struct, frozen=True):
    axis: str
    choices: tuple[Choice, ...]


class Share(Struct, frozen=True):
    """One row in one region."""

    region: str
    key: Text
    odds: Bar
    favoured: bool = False
    asked: str = ""  # The odds that the rule gives, where the die cannot match them.


class RegionColumn(Struct, frozen=True):
    region: Choice
    dice: str
    shares: tuple[Share, ...]


def picker(kit: Kit, *refs: str) -> Picker | None:
    regions = kit.regions_of(*refs)
    if not regions:
        return None
    choices = (Choice("", kit.settings.anywhere), *(Choice(region.id, region.name) for region in regions))
    return Picker(say_any(dict.fromkeys(region.axis for region in regions)).translated, choices)


def variants(kit: Kit, table: RollTable) -> tuple[RegionColumn, ...]:
    """The base table and then each region's, with every bar on one scale. Empty if no region changes it."""
    regional = [(region, in_region(table, region)) for region in kit.regions_of(table.ref)]
    if not regional:
        return ()
    base = table.odds()
    odds = [there.odds() for _, there in regional]
    longest = max(max(each, default=Fraction(0)) for each in (base, *odds))
    plain = (Share("", key_label(table, row), bar(base[row.number - 1], longest)) for row in table.rows)
    found = [RegionColumn(Choice("", kit.settings.anywhere), table.dice.label, tuple(plain))]
    for (region, there), achieved in zip(regional, odds, strict=True):
        stated = region.odds[table.ref]
        shares = (
            Share(
                region.id,
                row.key,
                bar(got, longest, usual),
                row.number in stated.favoured,
                percent(asked, 2) if asked != got else "",
            )
            for row, got, usual, asked in zip(there.rows, achieved, base, asked_odds(table, stated), strict=True)
        )
        found.append(RegionColumn(Choice(region.id, region.name), there.dice.label, tuple(shares)))
    return tuple(found)
