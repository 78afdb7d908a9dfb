"""What the site keeps count of: the party's usage dice, and the kit's counters."""

from msgspec import Struct

from generator.aids.site.reminders import Reminder, reminders
from generator.aids.site.rolling import Data
from generator.model.effects import Advance
from generator.model.kit import Kit
from generator.model.rules import UsageDie
from generator.model.text import say_all
from generator.settle.party import party_die, party_size
from generator.words.language import die_label, worded


class Size(Data, frozen=True):
    sides: int  # 0 once it has run out.
    label: str
    after: tuple[int, ...]  # The size that each face leaves.
    smaller: int
    larger: int


class UsageData(Data, frozen=True):
    id: str
    name: str
    turn: str  # What one roll for everyone stands for.
    lacking: str  # Points someone who goes without to the rules for that.
    sizes: tuple[Size, ...]  # Largest first.
    party: tuple[tuple[str, int], ...]  # A die with no name is shared.
    tallies: tuple[str, ...]  # What each player's sheet keeps count of beside the die.


class TrackerData(Data, frozen=True):
    title: str
    dice: tuple[UsageData, ...]
    counters: tuple[str, ...]


class Track(Struct, frozen=True):
    data: UsageData
    file: str
    reminders: tuple[Reminder, ...]


def tracks(kit: Kit) -> tuple[Track, ...]:
    return tuple(_track(kit, die) for die in kit.usage_dice)


def counters(kit: Kit) -> tuple[str, ...]:
    advanced = (effect.counter for effect in kit.effects if isinstance(effect, Advance))
    return tuple(dict.fromkeys((*kit.settings.site.counters, *kit.settings.site.adds, *advanced)))


def _track(kit: Kit, die: UsageDie) -> Track:
    """The printed sheet for this die, if there is one, says what a turn is called and which rules go with it."""
    sheets = [sheet for sheet in kit.settings.sheets.sheet if sheet.track and kit.usage_die(sheet.track) == die]
    blocks = [block for sheet in sheets for block in sheet.blocks]
    turn = next((block.numbered for block in blocks if block.numbered), worded("Round"))
    names = [block.section for block in blocks if block.kind == "rules"] or [die.ref]
    rules = reminders(kit, names)
    further = [rule.title for rule in rules if rule.title != die.name]
    tallies = (block for sheet in sheets if sheet.each_player for block in sheet.blocks if block.kind == "tally")
    is_shared = bool(sheets) and not any(sheet.each_player for sheet in sheets)
    data = UsageData(
        id=die.ref,
        name=die.name,
        turn=turn,
        lacking=worded("See {sections}", sections=say_all(further)) if further else "",
        sizes=_sizes(die),
        party=_party(kit, die) or ((("", die.sizes[0]),) if is_shared else ()),
        tallies=tuple(dict.fromkeys(block.title for block in tallies if block.title)),
    )
    return Track(data, die.file, rules)


def _sizes(die: UsageDie) -> tuple[Size, ...]:
    ladder = [*die.sizes, 0]
    return tuple(
        Size(
            sides,
            die_label(sides) if sides else die.empty,
            tuple(smaller if face in die.shrinks_on else sides for face in range(1, sides + 1)),
            smaller,
            larger,
        )
        for larger, sides, smaller in zip([ladder[0], *ladder], ladder, [*ladder[1:], 0], strict=False)
    )


def _party(kit: Kit, die: UsageDie) -> tuple[tuple[str, int], ...]:
    party = kit.settings.party.items() if die == party_die(kit) else ()
    return tuple((name, party_size(die, name, written) or die.sizes[0]) for name, written in party)
