"""A cell once its dice are rolled."""

import re

from msgspec import Struct

from generator.model import effects as fx
from generator.model.tables import Column
from generator.model.text import Text, styled


class Rolled(Struct, frozen=True):
    value: int | str
    working: str = ""  # `1d6+2`, `3–6` or `d10: 7`. Empty for a fixed value.
    written: str = ""  # A fixed value as the author typed it, such as `+2`.

    @property
    def shown(self) -> str:
        return self.written or str(self.value).replace("-", "−") if isinstance(self.value, int) else self.value


class Value(Struct, frozen=True):
    column: Column
    pieces: tuple[Text | Rolled, ...]

    @property
    def lead(self) -> Rolled | None:
        """The number or grade that the cell stands for, if it is more than words."""
        worded = [piece for piece in self.pieces if isinstance(piece, Rolled) or piece.plain]
        if worded and isinstance(worded[0], Rolled) and (self.column.rolled or len(worded) == 1):
            return worded[0]
        return None

    @property
    def is_figure(self) -> bool:
        """Whether it would mean nothing without its column's name."""
        return bool(self.lead) or not re.search(r"[^\W\d]", self.text(working=False).plain)

    @property
    def value(self) -> int | str:
        if self.lead:
            return self.lead.value
        words = self.text(working=False).plain
        return int(words.replace("−", "-")) if re.fullmatch(r"[-+−]?[0-9]{1,9}", words) else words

    def text(self, working: bool = True) -> Text:
        """`9 days (1d5+5)`: each result, then the column's unit, then what was rolled for it."""
        shown: list[Text | str] = []
        lead = self.lead
        for piece in self.pieces:
            if isinstance(piece, Text):
                shown.append(piece)
                continue
            unit = self.column.unit if piece is lead and isinstance(piece.value, int) else ""
            unit = unit.removesuffix("s") if piece.value == 1 and len(unit) > 3 else unit
            shown.append(f"{piece.shown} {unit}".strip())
            if working and piece.working:
                shown += [" ", styled("working", f"({piece.working})")]
        return Text.of(*shown)

    def changed(self, effect: fx.Shift | fx.SetValue) -> "Value":
        now = self.value
        if isinstance(effect, fx.SetValue):
            new = effect.value
        elif isinstance(now, str) and now in effect.ladder:
            new = effect.ladder[max(0, min(len(effect.ladder) - 1, effect.ladder.index(now) + effect.amount))]
        else:
            return self
        if new == now:
            return self
        lead = self.lead
        rest = tuple(Rolled(new) if piece is lead else piece for piece in self.pieces)
        return Value(self.column, rest if lead else (Rolled(new),))
