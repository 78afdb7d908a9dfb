"""A table, generator or procedure with all that the referee says before rolling it."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import TypeVar

from msgspec import Struct

from generator.model.effects import Check
from generator.model.kit import Kit
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Entry, Procedure, Region
from generator.model.tables import RollTable
from generator.model.text import slug
from generator.play import memory as keys
from generator.play.chance import Chance
from generator.play.compiler import Program
from generator.play.graph import Memory
from generator.play.odds import outcomes
from generator.play.outcomes import Outcomes
from generator.play.regions import in_region
from generator.play.result import RollResult, every_line
from generator.play.sources import tables_behind
from generator.play.view import summarise, view_result
from generator.play.walker import Walker

T = TypeVar("T")
_PATIENCE = 25  # A result is missed about once in e to this power, when it is looked for this many times its odds.
_MOST_TRIES = 50_000


class Run(Struct, frozen=True, dict=True):
    kit: Kit
    subject: RollTable | Procedure
    region: Region | None = None
    entry: Entry | None = None
    column: str = ""  # An id, from `find_column`.
    modifier: int = 0  # To the first roll.
    choices: dict[str, int] = {}  # The row that the referee picks, by table. Any other is picked evenly.
    passing: Fraction = Fraction(1)  # The chance that a player passes a check.

    @cached_property
    def program(self) -> Program:
        return Program(self.kit)

    @cached_property
    def tables(self) -> list[RollTable]:
        """Every table that it can lead to, its own steps first."""
        return tables_behind(self.kit, steps_of(self.subject))

    @cached_property
    def routine(self) -> str:
        if isinstance(self.subject, Procedure):
            return self.program.run_procedure(self.subject, self.entry.start if self.entry else 0, self.entry)
        has_column = any(column.id == self.column for column in self.subject.columns)
        return self.program.run_table(self.subject, self.column if has_column else "")

    @property
    def has_checks(self) -> bool:
        return any(isinstance(effect, Check) for table in self.tables for effect in table.all_effects)

    def as_rolled(self, table: RollTable) -> RollTable:
        return in_region(table, self.region)

    def memory(self, carried: Memory) -> Memory:
        """What a run starts with."""
        given: Memory = {keys.choice_key(ref): row for ref, row in self.choices.items()}
        given |= {keys.REGION: self.region.id if self.region else "", keys.COLUMN: self.column, **carried}
        if self.modifier:
            first = steps_of(self.subject)[self.entry.start if self.entry else 0]
            key = keys.TRY if self.entry and self.entry.dice else keys.modifier_key(first)
            given[key] = int(given.get(key, 0)) + self.modifier
        return given

    def outcomes(self) -> Outcomes:
        return outcomes(self.program, self.routine, self.memory({}), self.passing)

    def rolls(self, seed: str, series: bool = False, first: int = 0) -> Iterator[RollResult]:
        """Without end. In a `series`, each run starts with what the last one carried over."""
        carried: Memory = {}
        for chance in chances(seed, first):
            result = Walker(self.program, self.memory(carried), self.passing).walk(self.routine, chance)
            carried = result.carried if series else {}
            yield result

    def unique_rolls(self, seed: str, start_over: bool = False) -> Iterator[RollResult]:
        """No result twice. When none is left it ends, or with `start_over`, goes through them all again."""
        rarest = max(_rarest(table) for table in self.tables) * (10 if self.region else 1)
        return without_repeats(self.rolls(seed), self._identity, rarest, start_over)

    def _identity(self, result: RollResult) -> Hashable:
        """Two rats and three rats are the same result, unless dice are all that there is to tell results apart."""
        if all(len(table.rows) == 1 for table in self.tables):
            return summarise(view_result(result))
        layouts = (line.layout for line in every_line(result.lines))
        return tuple(tuple(cell.pieces for cell in each.cells) for each in layouts if not each.passes_on)


def steps_of(subject: RollTable | Procedure) -> tuple[str, ...]:
    return subject.steps if isinstance(subject, Procedure) else (subject.ref,)


def chances(seed: str, first: int = 0) -> Iterator[Chance]:
    """One stream for each roll, so that asking for more rolls leaves the earlier ones as they were."""
    root = Chance(seed)
    return (root.fork("roll", number) for number in count(first))


def find_column(kit: Kit, subject: RollTable | Procedure, name: str) -> str:
    """One of a table's own columns, or one that can be chosen in any table that it leads to."""
    tables = (table for table in tables_behind(kit, steps_of(subject)) if table.kind == "choice" or table == subject)
    columns = [column for table in tables for column in table.columns]
    for column in columns:
        if slug(name) in (column.id, slug(column.heading.plain)):
            return column.id
    names = [column.name for column in columns]
    hint = suggest(name, names) or "None of its tables has a choice of columns."
    raise UnknownName(f'{subject.name} has no column called "{name}"', hint)


def without_repeats(
    results: Iterator[T], identity: Callable[[T], Hashable], rarest: int, start_over: bool = False
) -> Iterator[T]:
    """Passes over what has come before. `rarest` says that the least likely result comes about once in so many."""
    seen: set[Hashable] = set()
    misses, how_many = 0, None
    for result in results:
        if (key := identity(result)) not in seen:
            seen.add(key)
            misses = 0
            yield result
        else:
            misses += 1
        if len(seen) == how_many or misses > min(_MOST_TRIES, _PATIENCE * max(rarest, len(seen))):
            if not start_over:
                return
            seen, misses, how_many = set(), 0, len(seen)


def _rarest(table: RollTable) -> int:
    return max((int(1 / odds) for odds in table.odds() if odds), default=1)
