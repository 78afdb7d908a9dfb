"""A table that may be for rolling, before its die is settled."""

from functools import cached_property
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from generator import limits
from generator.model.dice import Dice, Term
from generator.model.tables import Printed, Range, Row
from generator.model.text import Text
from generator.parse.tables.headings import HeadingKind, dice_named, heading_kind
from generator.parse.tables.keys import Key, KeySpan, bounds, merged, parse_key, resolve

# The commonest first, since rows with open ends fit several.
_USUAL_DICE = [
    *(Dice((Term(count, sides),)) for count, sides in ((1, 6), (2, 6), (1, 20), (1, 100), (3, 6))),
    *(Dice.single(sides) for sides in (2, 3, 4, 5, 8, 10, 12, 24, 30, 1000)),
    *(Dice((Term(2, sides),)) for sides in (4, 8, 10, 12, 20)),
    *(Dice((Term(count, 6, "digits"),)) for count in (2, 3)),
    Dice((Term(4, 3, "fudge"),)),
]
REAL_DICE = [Dice.single(sides) for sides in (4, 6, 8, 10, 12, 20, 100)]

# Shares of a die's totals. Rows that cover most of a die are its table with a gap; with fewer they are something else.
MOST = 0.6
NEARLY_ALL = 0.9
_ROWS_FOR_EACH_SLIP = 20
_LONGEST_TITLE = 60

Form = Literal["keyed", "numbered list", "shares", "unnumbered", "toss"]


class DraftRow(Struct):
    line: int
    key_text: Text
    cells: list[Text]
    given: Key | None = None  # Its rolls, where the author wrote a share or nothing.
    inner: "Draft | None" = None  # A second roll, which fills one of its cells.
    inner_column: int = 0
    inner_tail: Text = Text()  # The words of that cell that follow it.
    is_short: bool = False  # It was written with fewer cells than the header.

    @property
    def is_a_title(self) -> bool:
        """A few words, on a row that has no roll. A dash for its roll marks a result that cannot come up."""
        if self.key_text.plain and not self.key_text.plain.strip("-–—"):
            return False
        texts = [text.plain for text in (self.key_text, *self.cells) if text.plain]
        return not self.key and bool(texts) and max(map(len, texts)) <= _LONGEST_TITLE

    @property
    def key(self) -> Key:
        return parse_key(self.key_text.plain) if self.given is None else self.given


class Draft(Struct, dict=True):
    line: int
    key_heading: Text
    headings: list[Text]
    rows: list[DraftRow]
    shares_results: bool = False  # One of several key columns.
    form: Form = "keyed"
    title: str = ""  # From inside the table, where it is one of several.
    prints_as_written: bool = False  # Its rows do not hold all of the table that it was read from.

    @cached_property
    def _covered(self) -> dict[Dice, tuple[Range, ...]]:
        return {}

    @cached_property
    def keys(self) -> list[Key]:
        return [key for row in self.rows if (key := row.key)]

    def rows_on(self, dice: Dice) -> tuple[Row, ...]:
        """As a roll table has them, each with its ranges on these dice."""
        keyed = iter(resolve(self.keys, dice))
        return tuple(
            Row(number, row.line, row.key_text, next(keyed) if row.key else (), tuple(row.cells))
            for number, row in enumerate(self.rows, 1)
        )

    @cached_property
    def bounds(self) -> Range:
        return bounds(self.keys)

    @cached_property
    def column_lengths(self) -> list[int]:
        """The characters in each column of results."""
        columns = zip(*(row.cells for row in self.rows), strict=False)
        return [sum(len(cell.plain) for cell in column) for column in columns]

    @cached_property
    def longest_cell(self) -> int:
        return max(len(cell.plain) for row in self.rows for cell in row.cells)

    @property
    def kind(self) -> HeadingKind:
        return heading_kind(self.key_heading.plain)

    @property
    def printed(self) -> Printed:
        if self.prints_as_written:
            return "as written"
        return "with shares" if self.form == "shares" else "tidied"

    @property
    def is_unnamed(self) -> bool:
        """Whether the heading of its keys says nothing but, at most, that they are rolled."""
        return self.kind in ("roll", "blank")

    @cached_property
    def stated(self) -> Dice | None:
        """The dice in the key column's heading. Of several, as in `d6/d12`, those that fit."""
        named = dice_named(self.key_heading.plain)[:5]
        if not named or not self.keys:
            return named[0] if named else None
        meant = [Dice.single(int(dice.label[1:])) for dice in named if dice.label in ("d44", "d66", "d88")]
        if 1 < sum(term.count * term.times for term in named[0].terms) <= len(self.headings) and named[0].low > 1:
            meant.append(Dice.single(named[0].sides))  # One die for each column.
        if self.unlike_digits and named[0] == Dice.single(self.bounds[1]):
            return self.unlike_digits
        return next((dice for dice in (*named, *meant) if self.spans(dice)), named[0])

    @cached_property
    def in_order(self) -> bool:
        """Ascending or descending, give or take one slip in a long table."""
        starts = [bounds([key])[0] for key in self.keys]
        steps = [b - a for a, b in pairwise(starts)]
        slips = min(sum(step < 0 for step in steps), sum(step > 0 for step in steps))
        return slips <= (len(steps) >= 4) + len(steps) // _ROWS_FOR_EACH_SLIP and len(set(starts)) * 2 > len(starts)

    @property
    def has_ranges(self) -> bool:
        return any(span.low != span.high for key in self.keys for span in key)

    @property
    def is_ladder(self) -> bool:
        """Every key is a number to beat, as in 10+, 15+, 20+."""
        return all(span.high is None for key in self.keys for span in key)

    @property
    def is_open_ended(self) -> bool:
        """With a row such as `12+`, the rows cannot show how large the die is."""
        return any(span.high is None for key in self.keys for span in key)

    @property
    def is_a_move(self) -> bool:
        """6 or less, 7 to 9, and 10 or more, which many games roll on 2d6."""
        return (KeySpan(7, 9),) in self.keys and self.bounds[1] <= 13

    @cached_property
    def _is_the_same_on_any_dice(self) -> bool:
        """With no open end, and no 0 that may be a die's top face."""
        return self.bounds[0] != 0 and all(None not in span for key in self.keys for span in key)

    def covered(self, dice: Dice) -> tuple[Range, ...]:
        if dice not in self._covered:
            self._covered[dice] = merged(span for ranges in resolve(self.keys, dice) for span in ranges)
        return self._covered[dice]

    def spans(self, dice: Dice) -> bool:
        """Whether the rows run from the die's lowest total to its highest."""
        if self.bounds[1] > dice.high:
            return False
        if self._is_the_same_on_any_dice:
            return self.bounds == (dice.low, dice.high)
        covered = self.covered(dice)
        return (covered[0][0], covered[-1][1]) == (dice.low, dice.high)

    def share(self, dice: Dice) -> float:
        """How many of the die's totals the rows cover."""
        return sum(len(dice.places(*span)) for span in self.covered(dice)) / len(dice.totals)

    def is_a_run(self, dice: Dice) -> bool:
        """Whether the rows start about where the die does, and then skip little."""
        covered = self.covered(dice)
        size = sum(high - low + 1 for low, high in covered)
        dense = size >= MOST * (covered[-1][1] - covered[0][0] + 1) or self.share(dice) >= MOST
        return dense and covered[0][0] <= dice.low + 1

    @cached_property
    def implied_dice(self) -> Dice | None:
        """The usual dice that the rows span."""
        fitting = [dice for dice in _USUAL_DICE if self.spans(dice)]
        exact = [dice for dice in fitting if (dice.low, dice.high) == self.bounds]
        return self.unlike_digits or max(exact or fitting, key=self.share, default=None)

    @cached_property
    def unlike_digits(self) -> Dice | None:
        """A die of its own size for each digit, as in d36, whose rows are 11 to 16, 21 to 26 and 31 to 36."""
        low, high = map(str, self.bounds)
        if low not in ("11", "111") or len(high) != len(low) or len(set(high)) == 1 or not set(high) <= set("23468"):
            return None
        dice = Dice(tuple(Term(1, int(sides), times=10 ** (len(high) - at)) for at, sides in enumerate(high, 1)))
        numbers = sum(last - first + 1 for first, last in self.covered(dice))
        return dice if self.share(dice) == 1 and numbers == len(dice.totals) else None

    @property
    def dice_of_its_size(self) -> Dice | None:
        """A die for rows that run from 1, whether or not anyone makes it."""
        low, high = self.bounds
        return Dice.single(high) if low == 1 < high <= limits.DICE_SPREAD else None
