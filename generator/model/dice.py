"""Dice expressions and their exact distributions."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from msgspec import Struct


class Term(Struct, frozen=True):
    """Dice of one kind. `digits` dice are read as the digits of one number, as in d66."""

    count: int
    sides: int
    kind: Literal["sum", "fudge", "digits"] = "sum"
    keep: int = 0  # Keep this many of the highest, or of the lowest if negative.
    times: int = 1  # Negative where the term is subtracted.

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.kind == "fudge" else range(1, self.sides + 1)

    def total(self, faces: list[int]) -> int:
        if self.kind == "digits":
            return int("".join(map(str, faces))) * self.times
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces
        return sum(kept) * self.times

    def __str__(self) -> str:
        if self.kind == "digits":
            text = "d" + str(self.sides) * self.count
        else:
            text = f"{self.count}d{'F' if self.kind == 'fudge' else self.sides}"
        if self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return text + (f"x{abs(self.times)}" if abs(self.times) != 1 else "")


class Dice(Struct, frozen=True):
    terms: tuple[Term, ...]
    constant: int = 0

    @staticmethod
    def single(sides: int) -> "Dice":
        return Dice((Term(1, sides),))

    def __str__(self) -> str:
        text = "".join(f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms).removeprefix("+")
        return text + (f"{self.constant:+d}" if self.constant else "")

    @property
    def label(self) -> str:
        """As a table's header writes it: `d10`, `2d6`."""
        return re.sub(r"\b1d", "d", str(self))

    @property
    def sides(self) -> int:
        return self.terms[0].sides

    @property
    def low(self) -> int:
        return _ends(self)[0]

    @property
    def high(self) -> int:
        return _ends(self)[1]

    @property
    def weights(self) -> dict[int, int]:
        """The number of ways to roll each total, in ascending order of total."""
        return _weights(self)

    @property
    def totals(self) -> Sequence[int]:
        """Every total that can be rolled, in ascending order."""
        return _totals(self)

    def places(self, low: int, high: int) -> range:
        """Where the totals from `low` to `high` lie in `totals`."""
        totals = self.totals
        return range(bisect_left(totals, low), bisect_right(totals, high))


@lru_cache(maxsize=256)
def _ends(dice: Dice) -> tuple[int, int]:
    ends = [[term.total([term.faces[end]] * term.count) for end in (0, -1)] for term in dice.terms]
    return dice.constant + sum(map(min, ends)), dice.constant + sum(map(max, ends))


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Sequence[int]:
    has_no_gaps = all(term.kind != "digits" and abs(term.times) == 1 for term in dice.terms)
    return range(dice.low, dice.high + 1) if has_no_gaps else tuple(_weights(dice))


@lru_cache(maxsize=256)
def _weights(dice: Dice) -> dict[int, int]:
    if dice == Dice.single(dice.sides):
        return dict.fromkeys(dice.totals, 1)
    weights = {dice.constant: 1}
    for term in dice.terms:
        for step, ways in _parts(term):
            weights = _added(weights, {total * step * term.times: count for total, count in ways.items()})
    return dict(sorted(weights.items()))


def _added(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    sums = Counter[int]()
    for a, a_ways in first.items():
        for b, b_ways in second.items():
            sums[a + b] += a_ways * b_ways
    return sums


def _parts(term: Term) -> list[tuple[int, dict[int, int]]]:
    """The independent numbers that add up to a term, each with its place value and its weights."""
    if term.kind == "digits":
        return [(10**place, dict.fromkeys(term.faces, 1)) for place in range(term.count)]
    if term.keep:
        import icepool  # Slow to import, and few tables keep dice.

        die = icepool.Die(list(term.faces))
        return [(1, dict((die.highest if term.keep > 0 else die.lowest)(term.count, abs(term.keep)).items()))]
    ways, gap = [1], [0] * (term.sides - 1)
    for _ in range(term.count):  # One more die sums a sliding window, in time linear in the totals.
        running = list(accumulate(gap + ways + gap, initial=0))
        ways = [after - before for before, after in zip(running, running[term.sides :], strict=False)]
    return [(1, dict(enumerate(ways, term.faces[0] * term.count)))]
