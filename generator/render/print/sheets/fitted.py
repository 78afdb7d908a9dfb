"""A sheet with the sizes that make it fill its place on the page."""

from msgspec import Struct

from generator.aids.sheets import SheetView


class Fitted(Struct, frozen=True):
    view: SheetView
    width: float
    height: float
    size: float
    row: float
    gap: float = 0  # Added between the blocks of a column that would otherwise end short.
    id: str = "s"
