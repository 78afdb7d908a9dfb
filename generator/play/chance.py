"""Randomness from a hash of the seed, so that it is the same on every machine and Python."""

import hashlib
import unicodedata
from typing import TypeVar

from generator.model.dice import Dice

T = TypeVar("T")


class Chance:
    def __init__(self, seed: str, path: bytes = b"") -> None:
        self._key = path or hashlib.sha256(unicodedata.normalize("NFC", seed).encode(errors="replace")).digest()
        self._draws = 0

    def fork(self, *labels: str | int) -> "Chance":
        """An independent stream. The same labels always give the same one."""
        return Chance("", hashlib.sha256(self._key + "\0".join(map(str, labels)).encode()).digest())

    def below(self, limit: int) -> int:
        """An even pick from 0 to `limit` - 1. The spare 128 bits leave no bias that could be measured."""
        self._draws += 1
        noise = hashlib.shake_256(self._key + b"%d" % self._draws).digest(limit.bit_length() // 8 + 17)
        return int.from_bytes(noise) % limit

    def faces(self, dice: Dice) -> list[list[int]]:
        """What each die shows, term by term."""
        return [term.roll(lambda faces: faces[self.below(len(faces))]) for term in dice.terms]

    def roll(self, dice: Dice) -> int:
        return total(dice, self.faces(dice))

    def shuffled(self, items: list[T]) -> list[T]:
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


def total(dice: Dice, faces: list[list[int]]) -> int:
    return dice.constant + sum(term.total(shown) for term, shown in zip(dice.terms, faces, strict=True))
