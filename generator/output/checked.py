"""The checked kit, for commands that only print. Neither a source nor a page is read again until it changes."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from generator.cache import Shelf
from generator.model.report import Report
from generator.output.keys import source_key
from generator.parse.files import Source

if TYPE_CHECKING:
    from generator.output.reading import ReadPages

Purpose = Literal["players", "referee", "proofreading"]
_SHELF = Shelf("kits", room=12)


def checked_kit(path: Path, purpose: Purpose) -> Report:
    source = Source(path)
    place = (path.resolve(), purpose)
    key, kept, pages = _SHELF.get(place) or ("", None, {})
    if isinstance(kept, Report) and key == source_key(source, kept.assets):
        return kept
    report = _check(source, purpose, pages)
    _SHELF.put(place, (source_key(source, report.assets), report, pages))
    return report


def _check(source: Source, purpose: Purpose, pages: "ReadPages") -> Report:
    from generator.check.report import check, proofread  # Most of a quick command's time.
    from generator.output.reading import read_pages_quickly

    read_pages = partial(read_pages_quickly, known=pages)
    if purpose == "proofreading":
        return proofread(source, read_pages)
    return check(source, read_pages, referee=purpose == "referee", translate=False)
