"""Dice expressions and their exact distributions."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from msgspec import Struct, structs

from generator import limits
from generator.words.language import die_label


class Term(Struct, frozen=True):
    """Dice of one kind. `digits` dice are read as the digits of one number, as in d66."""

    count: int
    sides: int
    kind: Literal["sum", "fudge", "digits"] = "sum"
    keep: int = 0  # Keep this many of the highest, or of the lowest if negative.
    times: int = 1  # Negative where the term is subtracted.
    explosions: int = 0  # A die that shows its top face is rolled again and added, at most this many times.
    successes: tuple[int, int] | None = None  # In a pool, the faces from and to which a die counts as 1, not 0.
    rerolled: tuple[int, int] | None = None  # The lowest or highest faces, which are rolled until another comes up.

    @property
    def faces(self) -> range:
        """Those that a die can end on."""
        if self.rerolled:
            low, high = self.rerolled
            return range(high + 1, self.sides + 1) if low == 1 else range(1, low)
        return range(-1, 2) if self.kind == "fudge" else range(1, self.sides + 1)

    def roll(self, one_face: Callable[[range], int]) -> tuple[int, ...]:
        """Every face that comes up, in order. An exploding die's further faces follow its first."""
        if not self.explosions:
            return tuple(map(one_face, [self.faces] * self.count))
        return tuple(face for die in self._thrown(one_face) for face in die)

    def total(self, faces: Sequence[int]) -> int:
        """What the faces that `roll` gave come to."""
        if self.kind == "digits":
            return int("".join(map(str, faces))) * self.times
        shown = iter(faces)
        scores = [sum(map(self.score, die)) for die in self._thrown(lambda _: next(shown))]
        if self.keep:
            scores = sorted(scores, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(scores) * self.times

    def score(self, face: int) -> int:
        """What one face is worth: its number, or in a pool, one success or none."""
        if not self.successes:
            return face
        return 1 if self.successes[0] <= face <= self.successes[1] else 0

    def _thrown(self, one_face: Callable[[range], int]) -> Iterator[list[int]]:
        for _ in range(self.count):
            die = [one_face(self.faces)]
            while die[-1] == self.sides and len(die) <= self.explosions:
                die.append(one_face(self.faces))
            yield die

    def _comparison(self, low: int, high: int) -> str:
        return f">={low}" if high == self.sides else f"<={high}"

    def __str__(self) -> str:
        if self.kind == "digits":
            text = "d" + str(self.sides) * self.count
        else:
            text = f"{self.count}d{'F' if self.kind == 'fudge' else self.sides}"
        if self.rerolled:
            low, high = self.rerolled
            text += f"r{low}" if low == high else f"r{self._comparison(low, high)}"
        if self.explosions:
            text += "!" if self.explosions == limits.EXPLOSIONS else f"!{self.explosions}"
        if self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        if self.successes:
            text += self._comparison(*self.successes)
        return text + (f"x{abs(self.times)}" if abs(self.times) != 1 else "")


class Dice(Struct, frozen=True, cache_hash=True):
    terms: tuple[Term, ...]
    constant: int = 0
    least: int | None = None  # A lower total counts as this, as in "2d6-2 (minimum 1)".
    most: int | None = None

    @staticmethod
    def single(sides: int) -> "Dice":
        return Dice((Term(1, sides),))

    @staticmethod
    def between(low: int, high: int) -> "Dice":
        """One die, on which each of these numbers is as likely as any other."""
        return Dice((Term(1, high - low + 1),), low - 1)

    def __str__(self) -> str:
        text = "".join(f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms).removeprefix("+")
        text += f"{self.constant:+d}" if self.constant else ""
        bounds = (("min", self.least), ("max", self.most))
        return text + "".join(f" ({name} {bound})" for name, bound in bounds if bound is not None)

    @property
    def is_bounded(self) -> bool:
        return self.least is not None or self.most is not None

    @property
    def is_adjusted(self) -> bool:
        """Whether anything is done with the dice but adding them up."""
        is_special = any(term.keep or term.explosions or term.successes or term.rerolled for term in self.terms)
        return is_special or bool(self.constant) or self.is_bounded

    @property
    def without_rerolls(self) -> "Dice":
        """A table may have rows for the faces that are rolled again."""
        return structs.replace(self, terms=tuple(structs.replace(term, rerolled=None) for term in self.terms))

    def bounded(self, least: int | None, most: int | None) -> "Dice":
        """The same dice with a minimum and a maximum. One that binds no roll, or every roll, is left out."""
        least = least if least is not None and self.low < least < self.high else self.least
        most = most if most is not None and max(self.low, least or self.low) < most < self.high else self.most
        return Dice(self.terms, self.constant, least, most)

    def within_bounds(self, total: int) -> int:
        total = total if self.least is None else max(total, self.least)
        return total if self.most is None else min(total, self.most)

    @property
    def label(self) -> str:
        """As a table's header writes it: `d10`, `2d6`."""
        if self.terms == (Term(1, 1),) and self.constant:
            return str(self.low)
        return re.sub(r"(?:\b1)?d([0-9]+|F)", lambda die: die_label(die[1]), str(self))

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
    ends = [_ends_of_term(term) for term in dice.terms]
    low, high = dice.constant + sum(map(min, ends)), dice.constant + sum(map(max, ends))
    return dice.within_bounds(low), dice.within_bounds(high)


def _ends_of_term(term: Term) -> list[int]:
    if term.kind == "digits":
        return [term.total([face] * term.count) for face in (1, term.sides)]
    scores = _one_die(term)
    return [score * (abs(term.keep) or term.count) * term.times for score in (min(scores), max(scores))]


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Sequence[int]:
    has_no_gaps = all(term.kind != "digits" and abs(term.times) == 1 and not term.explosions for term in dice.terms)
    return range(dice.low, dice.high + 1) if has_no_gaps else tuple(_weights(dice))


@lru_cache(maxsize=256)
def _weights(dice: Dice) -> dict[int, int]:
    if dice == Dice.single(dice.sides):
        return dict.fromkeys(dice.totals, 1)
    weights = {dice.constant: 1}
    for term in dice.terms:
        for step, ways in _parts(term):
            weights = _added(weights, {total * step * term.times: count for total, count in ways.items()})
    bounded = Counter[int]()
    for total, count in weights.items():
        bounded[dice.within_bounds(total)] += count
    return dict(sorted(bounded.items()))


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

        die = icepool.Die(_one_die(term))
        return [(1, dict((die.highest if term.keep > 0 else die.lowest)(term.count, abs(term.keep)).items()))]
    if term.explosions or term.successes or term.rerolled:
        return [(1, _one_die(term))] * term.count
    ways, gap = [1], [0] * (term.sides - 1)
    for _ in range(term.count):  # One more die sums a sliding window, in time linear in the totals.
        running = list(accumulate(gap + ways + gap, initial=0))
        ways = [after - before for before, after in zip(running, running[term.sides :], strict=False)]
    return [(1, dict(enumerate(ways, term.faces[0] * term.count)))]


def _one_die(term: Term) -> dict[int, int]:
    """The ways for one die to make each score. A die that stops early stands for every way that it could go on."""
    ways = Counter[int]()
    for exploded in range(term.explosions + 1):
        left = term.explosions - exploded
        for face in term.faces[:-1] if left else term.faces:
            ways[exploded * term.score(term.sides) + term.score(face)] += term.sides**left
    return dict(ways)
