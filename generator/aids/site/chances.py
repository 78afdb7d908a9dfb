"""An exact chance, as it is printed and drawn."""

from fractions import Fraction

from msgspec import Struct

from generator.words.language import with_decimal_mark, worded


class Bar(Struct, frozen=True):
    percent: str
    exact: str
    length: str  # As a CSS percentage.
    against: str = ""  # The length of the bar that it is compared with.


def percent(chance: Fraction, places: int = 1) -> str:
    if 0 < chance < Fraction(1, 1000):
        return _as_printed("<0.1")
    if Fraction(999, 1000) < chance < 1:
        return _as_printed(">99.9")
    return _as_printed(f"{float(chance * 100):.{places}f}".rstrip("0").removesuffix("."))


def _as_printed(number: str) -> str:
    return worded("{number}%", number=with_decimal_mark(number))


def bar(chance: Fraction, longest: Fraction = Fraction(1), against: Fraction | None = None) -> Bar:
    def length(share: Fraction) -> str:
        return f"{float(100 * share / (longest or 1)):.3g}%"

    return Bar(percent(chance), str(chance), length(chance), "" if against is None else length(against))
