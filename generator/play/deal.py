"""Deals a procedure's results in advance, as a deck."""

from itertools import accumulate

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rules import Procedure, Region
from generator.model.tables import RollTable
from generator.play.chance import Chance
from generator.play.compiler import Program
from generator.play.edition import edition
from generator.play.graph import Memory
from generator.play.memory import COLUMN, REGION
from generator.play.regions import in_region
from generator.play.result import RollResult
from generator.play.table_routines import rolls_again
from generator.play.walker import Walker


class Card(Struct, frozen=True):
    number: int
    rolls: tuple[tuple[int, ...], ...]  # For each step, its natural roll and any re-rolls.
    results: dict[int, RollResult]  # By starting step. Every player's check is taken as passed.


class Deal(Struct, frozen=True):
    procedure: Procedure
    region: Region | None
    seed: str
    edition: str
    tables: tuple[RollTable, ...]  # One for each step, as rolled in the region.
    cards: tuple[Card, ...]


def deal(
    kit: Kit,
    procedure: Procedure,
    region: Region | None,
    seed: str,
    count: int,
    independent: bool = False,
    column: str = "",
) -> Deal:
    """`column` is read in every table that has a choice of columns."""
    tables = tuple(in_region(kit.tables[ref], region) for ref in procedure.steps)
    chance = Chance(seed).fork("deck", region.id if region else "")
    firsts = [_first_rolls(table, count, chance.fork("first", step), independent) for step, table in enumerate(tables)]
    program = Program(kit)
    memory: Memory = {REGION: region.id if region else "", COLUMN: column}
    cards = (
        deal_card(program, procedure, tables, memory, number, list(rolls), chance.fork("card", number))
        for number, rolls in enumerate(zip(*firsts, strict=True), 1)
    )
    return Deal(procedure, region, seed, edition(kit, procedure, column), tables, tuple(cards))


def _first_rolls(table: RollTable, count: int, chance: Chance, independent: bool) -> list[list[int]]:
    """For each card. A generator, or a table that takes several rolls, has no one roll of its own."""
    if table.kind in ("generator", "separate") or table.several:
        return [[] for _ in range(count)]
    rolls = [chance.roll(table.dice) for _ in range(count)] if independent else balanced(table, count, chance)
    return [[roll] for roll in rolls]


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


def deal_card(
    program: Program,
    procedure: Procedure,
    tables: tuple[RollTable, ...],
    memory: Memory,
    number: int,
    rolls: list[list[int]],
    chance: Chance,
) -> Card:
    """The card is read from each starting step with the same rolls. `rolls` gains any re-rolls that it needs."""

    def step_roll(step: int, visit: int, dice: Dice) -> int:
        if dice != tables[step].dice:  # An effect has changed them, so the card's own rolls are of no use.
            return chance.fork("other dice", step, visit).roll(dice)
        while visit >= len(rolls[step]):
            rolls[step].append(chance.fork("again", step, len(rolls[step])).roll(dice))
        return rolls[step][visit]

    results = {
        start: Walker(program, {**memory}, step_rolls=step_roll).walk(program.run_procedure(procedure, start), chance)
        for start in procedure.starts
    }
    reached = {line.step for result in results.values() for line in result.lines}
    for step, table in enumerate(tables):
        while step not in reached and rolls[step] and rolls_again(table.row_for(rolls[step][-1])):
            step_roll(step, len(rolls[step]), table.dice)
    return Card(number, tuple(map(tuple, rolls)), results)
