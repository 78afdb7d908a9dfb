"""All that can come of a run, with its odds."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from generator import limits
from generator.play import memory as keys
from generator.play.equations import Count
from generator.play.graph import Value

_ROUNDED_TO = 10**9


class Shown(NamedTuple):
    """A line that a result can have."""

    kind: str
    ref: str
    row: int
    is_step: bool
    again: bool
    replaced_by: str
    column: str


class Outcomes(Struct, frozen=True):
    finished: Fraction
    missed: Fraction  # That the entry's roll fails.
    stopped: dict[tuple[str, int], Fraction]  # By the table and row that stopped it.
    failed: dict[tuple[str, int], Fraction]  # By the table and row whose check was failed.
    lines: dict[Shown, Count]  # How many times each is expected.
    exact: bool  # False where a recursion with effects, or a loop of opposed modifiers, gives no fraction.

    @property
    def marks(self) -> dict[str, Fraction]:
        """That the run finishes with each."""
        return {line.ref: Fraction(count) for line, count in self.lines.items() if line.kind == "mark"}

    @property
    def results(self) -> dict[tuple[str, int, str], Fraction]:
        """How often a step ends on each row, by table, row and whatever replaced it."""
        found: defaultdict[tuple[str, int, str], Fraction] = defaultdict(Fraction)
        for (ref, _, row, replaced_by), count in self.results_by_column.items():
            found[ref, row, replaced_by] += count
        return dict(sorted(found.items()))

    @property
    def results_by_column(self) -> dict[tuple[str, str, int, str], Fraction]:
        """The same, with the column that is read after the table. It is empty where they all are."""
        found: defaultdict[tuple[str, str, int, str], Fraction] = defaultdict(Fraction)
        for line, count in self.lines.items():
            if line.kind == "row" and line.is_step and not line.again:
                found[line.ref, line.column, line.row, line.replaced_by] += Fraction(min(count, limits.STEPS_IN_A_RUN))
        return dict(sorted(found.items()))

    @property
    def expected(self) -> dict[str, dict[int, Count]]:
        """For every table reached, how often each row comes up in all."""
        found: defaultdict[str, defaultdict[int, Count]] = defaultdict(lambda: defaultdict(Fraction))
        for line, count in self.lines.items():
            if line.kind == "row" and line.row:
                found[line.ref][line.row] += count
        return {ref: dict(sorted(rows.items())) for ref, rows in found.items()}


class Sums(NamedTuple):
    """How often each line, and each end of the run, is expected."""

    lines: dict[Shown, Count]
    ends: dict[tuple[Value, ...], Count]


def outcomes_from(sums: Sums, exact: bool) -> Outcomes:
    def tidy(count: Count) -> Fraction:
        return Fraction(count) if exact else Fraction(count).limit_denominator(_ROUNDED_TO)

    def ending(how: str) -> dict[tuple[str, int], Fraction]:
        return dict(sorted(((str(e[1]), int(e[2])), tidy(odds)) for e, odds in sums.ends.items() if e[0] == how))

    return Outcomes(
        finished=sum(ending("").values(), Fraction(0)),
        missed=sum(ending(keys.MISSED).values(), Fraction(0)),
        stopped=ending(keys.STOPPED),
        failed=ending(keys.FAILED),
        lines={line: count if isinstance(count, float) else tidy(count) for line, count in sums.lines.items()},
        exact=exact,
    )
