"""How long a usage die lasts. Counts include the roll that empties it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from generator.model.dice import Dice
from generator.model.rules import UsageDie
from generator.play.chance import Chance


def shrink_chance(die: UsageDie, size: int) -> Fraction:
    return Fraction(sum(face <= size for face in die.shrinks_on), size)


def _chain(die: UsageDie, size: int) -> list[Fraction]:
    return [shrink_chance(die, smaller) for smaller in die.sizes[die.sizes.index(size) :]]


def mean_rolls(die: UsageDie, size: int) -> Fraction:
    return sum((1 / chance for chance in _chain(die, size)), Fraction(0))


def lasting(die: UsageDie, size: int) -> Iterator[Fraction]:
    """The chance that there is still a die to make the first roll, the second, and so on without end."""
    chances = _chain(die, size)
    held = [Fraction(1)] + [Fraction(0)] * (len(chances) - 1)
    while True:
        yield sum(held, Fraction(0))
        leaving = [share * chance for share, chance in zip(held, chances, strict=True)]
        held = [
            share - out + into for share, out, into in zip(held, leaving, [Fraction(0), *leaving[:-1]], strict=True)
        ]


def rolls_until(die: UsageDie, size: int, emptied: Fraction = Fraction(1, 2)) -> int:
    """The first roll by which this share of dice are empty. The default gives the median."""
    return next(rolls for rolls, left in enumerate(lasting(die, size)) if 1 - left >= emptied)


def use_up(die: UsageDie, size: int, chances: Iterable[Chance]) -> Iterator[dict[str, int | str]]:
    """Rolls the die again and again, shrinking it as it goes, until it is empty."""
    sizes = list(die.sizes[die.sizes.index(size) :])
    for chance in chances:
        dice = Dice.single(sizes[0])
        face = chance.roll(dice)
        sizes = sizes[1:] if face in die.shrinks_on else sizes
        yield {"size": dice.label, "roll": face, "after": f"d{sizes[0]}" if sizes else die.empty}
        if not sizes:
            return
