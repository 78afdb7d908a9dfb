"""What a kit prints when kit.toml does not say."""

from msgspec import structs

from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rules import UsageDie
from generator.model.settings import Deck, Settings, Sheet, SheetBlock
from generator.model.tables import range_label
from generator.parse.tables.keys import merged
from generator.settle.decks import with_file_names


def with_defaults(kit: Kit) -> Settings:
    settings = kit.settings
    sheets = settings.sheets.sheet or tuple(_sheet_for(die) for die in kit.usage_dice)
    return structs.replace(
        settings,
        deck=with_file_names(settings.deck or _deck_for_each_procedure(kit)),
        sheets=structs.replace(settings.sheets, sheet=sheets),
        screen=structs.replace(settings.screen, paper=settings.screen.paper or settings.paper),
    )


def _deck_for_each_procedure(kit: Kit) -> tuple[Deck, ...]:
    return tuple(
        Deck(procedure=procedure.ref, file=f"deck-{number}" if number > 1 else "deck")
        for number, procedure in enumerate(kit.procedures, 1)
    )


def _sheet_for(die: UsageDie) -> Sheet:
    shrinking_rolls = range_label(merged((face, face) for face in die.shrinks_on), Dice.single(die.sizes[0]))
    return Sheet(
        title=die.name,
        blocks=(
            SheetBlock("fields", labels=("Name",), column="left"),
            SheetBlock("sizes", "Starting die", column="left"),
            SheetBlock("lasts", "Rolls that a die lasts", column="right"),
            SheetBlock("log", numbered="Round", count=8, labels=("Die", "Roll", "Notes"), wide=("Notes",)),
        ),
        subtitle=f"Roll the die at each use. On {shrinking_rolls} it shrinks one size.",
        each_player=True,
        per_page=2,
        track=die.ref,
    )
