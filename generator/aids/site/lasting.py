"""The chart of how long a usage die lasts, on axes that run from 0 to 100."""

from fractions import Fraction
from itertools import islice

from msgspec import Struct

from generator.model.rules import UsageDie
from generator.play.usage import lasting, mean_rolls
from generator.words.language import die_label, with_decimal_mark, worded

_MOST_ROLLS = 400  # Exact fractions grow with every roll.
_SHARES_EMPTY = (Fraction(1, 10), Fraction(1, 2), Fraction(9, 10))
_TICK_STEPS = (1, 2, 5, 10, 20, 50, 100)


class Curve(Struct, frozen=True):
    label: str
    points: str
    label_at: tuple[str, str]  # Across and down, as CSS percentages.
    mean: str
    empty_by: tuple[str, ...]  # The roll by which a tenth, half and nine-tenths have run out.


class Lasting(Struct, frozen=True):
    name: str
    curves: tuple[Curve, ...]
    ticks: tuple[tuple[int, str], ...]


def lasting_chart(die: UsageDie) -> Lasting:
    reach = min(_MOST_ROLLS, int(2 * mean_rolls(die, die.sizes[0])) + 1)
    step = next(step for step in _TICK_STEPS if reach <= 8 * step)
    reach += -reach % step
    ticks = tuple((roll, f"{100 * roll / reach:.1f}%") for roll in range(0, reach + 1, step))
    return Lasting(die.name, tuple(_curve(die, size, reach) for size in die.sizes), ticks)


def _curve(die: UsageDie, size: int, reach: int) -> Curve:
    left: list[Fraction] = []  # After no rolls, one roll, and so on.
    for share in islice(lasting(die, size), _MOST_ROLLS + 1):
        left.append(share)
        if len(left) > reach and 1 - share >= _SHARES_EMPTY[-1]:
            break

    def first(emptied: Fraction) -> int | None:
        return next((rolls for rolls, share in enumerate(left) if 1 - share >= emptied), None)

    places = [(f"{100 * roll / reach:.1f}", f"{100 * float(1 - left[roll]):.1f}") for roll in range(reach + 1)]
    across, down = places[min(reach, first(Fraction(1, 2)) or reach)]
    mean = mean_rolls(die, size)
    return Curve(
        die_label(size),
        " ".join(map(",".join, places)),
        (f"{across}%", f"{down}%"),
        str(mean) if mean.denominator == 1 else with_decimal_mark(f"{float(mean):.1f} ({mean})"),
        tuple(str(first(share) or worded("over {number}", number=_MOST_ROLLS)) for share in _SHARES_EMPTY),
    )
