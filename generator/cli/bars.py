"""Odds as bar charts for the terminal."""

import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from generator.cli.terminal import printable, styled, title

_BAR = 20  # Cells.
_EIGHTHS = " ▏▎▍▌▋▊▉"
_FIGURES = 20  # Cells kept for the percentage and a usual fraction.


class BarChart(Struct, frozen=True):
    heading: str
    bars: Sequence[tuple[str, Fraction]] = ()
    notes: Sequence[str] = ()
    are_counts: bool = False  # Expected ones, which may pass 1.


def draw(names: Sequence[str], charts: Sequence[BarChart]) -> str:
    """The longest bar of each chart fills the width."""
    most = max(16, shutil.get_terminal_size((120, 24)).columns - _BAR - _FIGURES - 4)
    return "\n".join([title(*names), *(line for chart in charts for line in _lines(chart, most))])


def _lines(chart: BarChart, most_room: int) -> Iterator[str]:
    room = min(most_room, max((_width(printable(label)) for label, _ in chart.bars), default=0))
    yield ""
    if chart.heading:
        yield styled(printable(chart.heading), bold=True)
    longest = max((odds for _, odds in chart.bars), default=0) or 1
    for label, odds in chart.bars:
        full, part = divmod(max(round(odds / longest * _BAR * 8), odds > 0), 8)
        bar = ("█" * full + _EIGHTHS[part]).rstrip().ljust(_BAR)
        figure = _times(odds) if chart.are_counts else _percent(odds)
        yield f"  {_fitted(printable(label), room)}  {styled(bar, 'cyan')} {figure:>6}  {odds}"
    yield from (f"  {printable(note)}" for note in chart.notes)


def _times(count: Fraction) -> str:
    return "<.001×" if 0 < count < Fraction(1, 1000) else f"{float(count):.{3 if count < 10 else 2}f}×"


def _percent(odds: Fraction) -> str:
    """Only the impossible reads as 0%, and only the certain as 100%."""
    text = f"{float(odds):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < odds < 1 else text


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _fitted(label: str, room: int) -> str:
    if _width(label) > room:
        label = label[:room]
        while _width(label) >= room:
            label = label[:-1]
        label += "…"
    return label + " " * (room - _width(label))
