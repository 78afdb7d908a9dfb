"""A procedure as the site runs it: its ways in, and its printed decks."""

import hashlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from generator.aids.site.addresses import Addresses
from generator.aids.site.regions import Picker, picker
from generator.aids.site.reminders import Reminder, reminders
from generator.aids.site.rolling import Data, procedure_entries, rolls_path
from generator.aids.site.tracker import Track, tracks
from generator.model.effects import AddMark, StepDie
from generator.model.kit import Kit
from generator.model.rolls import CellDice
from generator.model.rules import Entry, Procedure
from generator.model.settings import Deck
from generator.model.tables import Column, RollTable, range_label
from generator.model.text import Text, say
from generator.play import memory
from generator.play.compiler import Program
from generator.play.deal import Deal
from generator.play.decks import deal_deck
from generator.play.edition import edition
from generator.play.runs import find_column
from generator.play.sources import columns_to_choose, effects_behind, tables_behind


class EntryData(Data, frozen=True):
    name: Text
    hint: Text
    start: int
    routine: str


class DeckData(Data, frozen=True):
    """Each card is, for each starting step, the answers to every roll that the script's walk will ask for."""

    seed: str
    edition: str
    cards: tuple[dict[int, list[int]], ...]


class DeckFiles(Data, frozen=True):
    title: str
    column: str  # That it was dealt from.
    paths: tuple[tuple[str, str], ...]  # By region.


class MarkData(Data, frozen=True):
    id: str
    key: str  # In a run's memory.
    last_step: int  # That can give it. Once that is behind, its counters move.


class ProcedureData(Data, frozen=True):
    ref: str
    version: str  # Changes with anything that a saved run depends on.
    entries: tuple[EntryData, ...]
    starts: tuple[tuple[int, str], ...]  # The routine that reads a card from each starting step.
    decks: tuple[DeckFiles, ...]
    marks: tuple[MarkData, ...]
    takings: tuple[tuple[str, str], ...]  # Each column whose number a tap adds to a counter, with that counter.
    needs: tuple[str, ...]


class Runner(Struct, frozen=True):
    procedure: Procedure
    anchor: str  # Of its section in the rules.
    data: ProcedureData
    starts: tuple[tuple[int, str], ...]  # Each step that a card can be read from, with its name.
    picker: Picker | None
    columns: tuple[Column, ...]  # To choose from.
    has_dice: bool
    decks: dict[str, DeckData]  # By path.
    tracks: tuple[Track, ...]  # Of the usage dice that it steps.
    reminders: tuple[Reminder, ...]


def runner(kit: Kit, procedure: Procedure, addresses: Addresses) -> Runner:
    regions = {"": None} | {region.id: region for region in kit.regions_of(*procedure.steps)}
    reached = tables_behind(kit, procedure.steps)
    own_decks = [deck for deck in kit.settings.deck if deck.procedure == procedure.ref]
    entries = _entries(kit, procedure)
    facts = (edition(kit, procedure), [entry.routine for entry in entries], list(regions))
    data = ProcedureData(
        ref=procedure.ref,
        version=hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:8],
        entries=entries,
        starts=tuple((start, Program(kit).run_procedure(procedure, start)) for start in procedure.starts),
        decks=tuple(_files(kit, deck, procedure, list(regions), addresses) for deck in own_decks),
        marks=_marks(kit, procedure),
        takings=tuple((column, counter) for counter, column in kit.settings.site.adds.items()),
        needs=(rolls_path(addresses, procedure.file),),
    )
    dealt = {
        addresses.data("cards", deck.file, id): _deck(deal_deck(kit, deck, region))
        for deck in own_decks
        for id, region in regions.items()
    }
    effects = effects_behind(kit, procedure.steps)
    effects += [effect for mark in data.marks for effect in kit.marks[mark.id].effects]
    stepped = {effect.die for effect in effects if isinstance(effect, StepDie)}
    return Runner(
        procedure=procedure,
        anchor=kit.section_names.find(procedure.ref).anchor,
        data=data,
        starts=tuple((start, kit.tables[procedure.steps[start]].name) for start in procedure.starts),
        picker=picker(kit, *(table.ref for table in reached)),
        columns=columns_to_choose(kit, procedure.steps),
        has_dice=bool(own_decks) or any(not table.chosen or _rolls_in_rows(table) for table in reached),
        decks=dealt,
        tracks=tuple(track for track in tracks(kit) if track.data.id in stepped),
        reminders=reminders(kit, _rules_at_hand(kit, procedure, own_decks)),
    )


def _rolls_in_rows(table: RollTable) -> bool:
    return any(isinstance(filler.source, CellDice) for row in table.rows for filler in row.recipe.fillers)


def _rules_at_hand(kit: Kit, procedure: Procedure, own_decks: list[Deck]) -> Iterable[str]:
    """What its decks' reference cards quote, or else what shares its panel of the screen."""
    on_cards = [name for deck in own_decks for card in deck.reference for name in card.sections]
    panels = (panel.sections for panel in kit.settings.screen.panel if procedure.ref in panel.sections)
    return on_cards or next(panels, (procedure.ref,))


def _marks(kit: Kit, procedure: Procedure) -> tuple[MarkData, ...]:
    last_steps: dict[str, int] = {}
    for number, ref in enumerate(procedure.steps):
        effects = effects_behind(kit, [ref])
        last_steps |= {effect.mark: number for effect in effects if isinstance(effect, AddMark)}
    return tuple(MarkData(mark, memory.mark_key(mark), step) for mark, step in last_steps.items())


def _files(kit: Kit, deck: Deck, procedure: Procedure, regions: list[str], addresses: Addresses) -> DeckFiles:
    paths = tuple((id, addresses.data("cards", deck.file, id)) for id in regions)
    column = find_column(kit, procedure, deck.column) if deck.column else ""
    return DeckFiles(deck.title or procedure.name, column, paths)


def _entries(kit: Kit, procedure: Procedure) -> tuple[EntryData, ...]:
    program, gated = Program(kit), {entry.start for entry in procedure.entries if entry.dice}

    def data(start: int, entry: Entry | None) -> EntryData:
        name = Text.of(entry.name) if entry else say("Already found") if start in gated else say("Begin")
        hint = say("Start at {table}", table=kit.tables[procedure.steps[start]].name)
        if entry and entry.dice:
            hint = say("{rolls} on {die}", rolls=range_label(entry.succeeds, entry.dice), die=entry.dice.label)
        return EntryData(name, hint, start, program.run_procedure(procedure, start, entry))

    return tuple(data(start, entry) for start, entry in procedure_entries(procedure))


def _deck(deal: Deal) -> DeckData:
    cards = tuple({start: result.answers for start, result in card.results.items()} for card in deal.cards)
    return DeckData(deal.seed, deal.edition, cards)
