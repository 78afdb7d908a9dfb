"""Dice expressions and their exact distributions."""

from functools import lru_cache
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
        text = str(self)
        return text[1:] if text.startswith("1d") else text

    @property
    def sides(self) -> int:
        return self.terms[0].sides

    @property
    def low(self) -> int:
        return self.constant + sum(min(_ends(term)) for term in self.terms)

    @property
    def high(self) -> int:
        return self.constant + sum(max(_ends(term)) for term in self.terms)

    @property
    def weights(self) -> dict[int, int]:
        """The number of ways to roll each total, in ascending order of total."""
        return _weights(self)


def _ends(term: Term) -> tuple[int, int]:
    return term.total([term.faces[0]] * term.count), term.total([term.faces[-1]] * term.count)


@lru_cache(maxsize=256)
def _weights(dice: Dice) -> dict[int, int]:
    first = dice.terms[0]
    if len(dice.terms) == 1 and first.count == 1:
        return dict.fromkeys(sorted(face * first.times + dice.constant for face in first.faces), 1)

    import icepool  # Slow to import, and most tables roll one die.

    total = icepool.Die([dice.constant])
    for term in dice.terms:
        die = icepool.Die(list(term.faces))
        if term.kind == "digits":
            rolled = sum((die * 10**place for place in range(1, term.count)), die)
        elif term.keep:
            rolled = (die.highest if term.keep > 0 else die.lowest)(term.count, abs(term.keep))
        else:
            rolled = term.count @ die
        total += rolled * term.times
    return dict(total.items())
