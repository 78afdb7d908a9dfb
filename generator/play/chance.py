"""Randomness from a hash of the seed, so that it is the same on every machine and Python."""

import hashlib
import unicodedata
from functools import lru_cache
from typing import TypeVar

from generator.model.dice import Dice

T = TypeVar("T")
Faces = tuple[tuple[int, ...], ...]  # What each die shows, term by term.


class Chance:
    __slots__ = ("_draws", "_hashed", "_labels", "_parent")

    def __init__(self, *labels: str | int, parent: "Chance | None" = None) -> None:
        self._labels, self._parent = labels, parent
        self._hashed, self._draws = b"", 0

    @property
    def _key(self) -> bytes:
        """Hashed on first use, since most forks are never drawn from."""
        if not self._hashed:
            labels = unicodedata.normalize("NFC", "\0".join(map(str, self._labels))).encode(errors="replace")
            self._hashed = hashlib.sha256((self._parent._key if self._parent else b"") + labels).digest()
        return self._hashed

    def fork(self, *labels: str | int) -> "Chance":
        """An independent stream. The same labels always give the same one."""
        return Chance(*labels, parent=self)

    def below(self, limit: int) -> int:
        """An even pick from 0 to `limit` - 1. The spare 128 bits leave no bias that could be measured."""
        self._draws += 1
        noise = hashlib.shake_256(self._key + b"%d" % self._draws).digest(limit.bit_length() // 8 + 17)
        return int.from_bytes(noise) % limit

    def faces(self, dice: Dice) -> Faces:
        return tuple([term.roll(self._face) for term in dice.terms])

    def _face(self, faces: range) -> int:
        return faces[self.below(len(faces))]

    def roll(self, dice: Dice) -> int:
        return total(dice, self.faces(dice))

    def shuffled(self, items: list[T]) -> list[T]:
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


@lru_cache(maxsize=4096)
def total(dice: Dice, faces: Faces) -> int:
    rolled = sum(term.total(shown) for term, shown in zip(dice.terms, faces, strict=True))
    return dice.within_bounds(dice.constant + rolled)
