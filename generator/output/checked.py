"""The checked kit, for commands that only print. A source that has not changed is not read again."""

from pathlib import Path
from typing import Literal

from generator.cache import Shelf
from generator.model.report import Report
from generator.output.keys import source_key
from generator.parse.files import Source

Purpose = Literal["players", "referee", "proofreading"]
_SHELF = Shelf("kits", room=12)


def checked_kit(path: Path, purpose: Purpose) -> Report:
    source = Source(path)
    place = (path.resolve(), purpose)
    key, kept = _SHELF.get(place) or ("", None)
    if isinstance(kept, Report) and key == source_key(source, kept.assets):
        return kept
    report = _check(source, purpose)
    _SHELF.put(place, (source_key(source, report.assets), report))
    return report


def _check(source: Source, purpose: Purpose) -> Report:
    from generator.check.report import check, proofread  # Most of a quick command's time.
    from generator.output.reading import read_pages_quickly

    if purpose == "proofreading":
        return proofread(source, read_pages_quickly)
    return check(source, read_pages_quickly, referee=purpose == "referee", translate=False)
