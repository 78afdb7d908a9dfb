"""Deals a procedure's results in advance, as a deck."""

import hashlib
from itertools import accumulate

import msgspec
from msgspec import Struct

from generator.model.effects import Again
from generator.model.kit import Kit
from generator.model.rules import Procedure, Region
from generator.model.tables import RollTable
from generator.play.chance import Chance
from generator.play.graph import Graph, procedure_graph
from generator.play.roll import Reading, Roller
from generator.play.sources import tables_behind


class Card(Struct, frozen=True):
    number: int
    rolls: tuple[tuple[int, ...], ...]  # For each step, its natural roll and any re-rolls.
    readings: dict[int, Reading]  # By starting step. Every player's check is taken as passed.


class Deal(Struct, frozen=True):
    procedure: Procedure
    region: Region | None
    seed: str
    edition: str
    graph: Graph
    cards: tuple[Card, ...]


def deal(
    kit: Kit, procedure: Procedure, region: Region | None, seed: str, count: int, independent: bool = False
) -> Deal:
    graph = procedure_graph(kit, procedure, region)
    chance = Chance(seed).fork("deck", region.id if region else "")
    firsts = []
    for step, table in enumerate(graph.tables):
        own = chance.fork("first", step)
        firsts.append([own.roll(table.dice) for _ in range(count)] if independent else balanced(table, count, own))
    roller = Roller(kit, region)
    cards = (
        _card(roller, graph, number, rolls, chance.fork("card", number))
        for number, rolls in enumerate(zip(*firsts, strict=True), 1)
    )
    return Deal(procedure, region, seed, edition(kit, procedure), graph, tuple(cards))


def balanced(table: RollTable, count: int, chance: Chance) -> list[int]:
    """Rolls in which every face and every row comes up its exact share of times, rounded up or down.

    The faces are laid end to end, a row's together, and sampled at even steps from a random start. Any unbroken
    stretch then gets the floor or the ceiling of its share, and the random start makes its mean exact.
    """
    weights = table.dice.weights
    faces = [face for row in chance.shuffled(list(table.rows)) for face in chance.shuffled(table.faces(row))]
    ends = list(accumulate(weights[face] for face in faces))
    offset, at, rolls = chance.below(ends[-1]), 0, []
    for card in range(count):
        while ends[at] <= (card * ends[-1] + offset) // count:
            at += 1
        rolls.append(faces[at])
    return chance.shuffled(rolls)


def _card(roller: Roller, graph: Graph, number: int, firsts: tuple[int, ...], chance: Chance) -> Card:
    rolls = [[first] for first in firsts]

    def natural(step: int, attempt: int) -> int:
        if attempt == len(rolls[step]):
            rolls[step].append(chance.fork("again", step, attempt).roll(graph.tables[step].dice))
        return rolls[step][attempt]

    readings = {start: roller.read(graph, start, chance, natural) for start in graph.starts}
    reached = {visit.step for reading in readings.values() for visit in reading.visits}
    for step in set(range(len(rolls))) - reached:
        while any(isinstance(effect, Again) for effect in graph.tables[step].row_for(rolls[step][-1]).effects):
            natural(step, len(rolls[step]))
    return Card(number, tuple(map(tuple, rolls)), readings)


def edition(kit: Kit, procedure: Procedure) -> str:
    """A short hash of all that a card is made from. It ignores where things are written, and their markup."""
    facts: list[object] = [[entry.start for entry in procedure.entries]]
    for table in tables_behind(kit, procedure.steps):
        rows = [(r.ranges, [c.plain for c in r.cells], [e.sentence.plain for e in r.effects]) for r in table.rows]
        tints = [(id, t.favoured, [(n, str(odds)) for n, odds in t.exact.items()], t.held, str(t.keep))
                 for id, region in kit.regions.items() if (t := region.tints.get(table.ref))]  # fmt: skip
        facts.append((table.name, str(table.dice), [(c.heading.plain, c.rolled) for c in table.columns], rows, tints))
    facts += [(mark.text.plain, [effect.sentence.plain for effect in mark.effects]) for mark in kit.marks.values()]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:4]
