"""What a kit prints when kit.toml does not say."""

from typing import TypeVar

from msgspec import Struct, structs

from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rules import UsageDie
from generator.model.settings import Deck, Settings, Sheet, SheetBlock
from generator.model.tables import range_label
from generator.parse.tables.keys import merged
from generator.settle.decks import with_file_names
from generator.words.language import worded

T = TypeVar("T", bound=Struct)


def with_defaults(kit: Kit) -> Settings:
    settings = _with_our_titles_translated(kit.settings)
    sheets = settings.sheets.sheet or tuple(_sheet_for(die) for die in kit.usage_dice)
    return structs.replace(
        settings,
        deck=with_file_names(settings.deck or _deck_for_each_procedure(kit), "deck"),
        list=with_file_names(settings.list, "list"),
        sheets=structs.replace(settings.sheets, sheet=sheets),
        screen=structs.replace(settings.screen, paper=settings.screen.paper or settings.paper),
    )


def _with_our_titles_translated(settings: Settings) -> Settings:
    decks = (
        structs.replace(deck, checklist=deck.checklist and _translated(deck.checklist, "title"))
        for deck in settings.deck
    )
    return structs.replace(
        _translated(settings, "anywhere"),
        rulings=settings.rulings and _translated(settings.rulings, "title", "legend"),
        sheets=_translated(settings.sheets, "title"),
        deck=tuple(decks),
    )


def _translated(section: T, *keys: str) -> T:
    """Each of these settings that still has its English default, which `model.settings` marks as a message."""
    defaults = {field.name: field.default for field in structs.fields(section)}
    unset = (key for key in keys if getattr(section, key) == defaults[key])
    return structs.replace(section, **{key: worded(defaults[key]) for key in unset})


def _deck_for_each_procedure(kit: Kit) -> tuple[Deck, ...]:
    """One in which the referee chooses cannot be rolled in advance."""
    rolled = (each for each in kit.procedures if not any(kit.tables[ref].chosen for ref in each.steps))
    return tuple(
        Deck(procedure=procedure.ref, file=f"deck-{number}" if number > 1 else "deck")
        for number, procedure in enumerate(rolled, 1)
    )


def _sheet_for(die: UsageDie) -> Sheet:
    shrinking_rolls = range_label(merged((face, face) for face in die.shrinks_on), Dice.single(die.sizes[0]))
    notes = worded("Notes")
    return Sheet(
        title=die.name,
        blocks=(
            SheetBlock("fields", labels=(worded("Name"),), column="left"),
            SheetBlock("sizes", worded("Starting die"), column="left"),
            SheetBlock("lasts", worded("Rolls that a die lasts"), column="right"),
            SheetBlock(
                "log", numbered=worded("Round"), count=8, labels=(worded("Die"), worded("Roll"), notes), wide=(notes,)
            ),
        ),
        subtitle=worded("Roll the die at each use. On {rolls} it shrinks one size.", rolls=shrinking_rolls),
        each_player=True,
        per_page=2,
        track=die.ref,
    )
