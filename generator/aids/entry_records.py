"""A deck of entries as plain data, for `rollpress deal`."""

from collections.abc import Iterator, Sequence
from typing import Any

from generator.aids.entries import CardEntry, EntryDeck, Paragraph
from generator.aids.tables import TableView


def deck_record(deck: EntryDeck, entries: Sequence[CardEntry]) -> dict[str, Any]:
    cards = [
        {
            "number": number,
            "title": entry.title.translated,
            "subtitle": entry.subtitle.translated,
            "roll": entry.key,
            "fields": [{"label": stat.label, "value": stat.value.translated} for stat in entry.stats],
            "text": "\n".join(_lines(entry)),
        }
        for number, entry in enumerate(entries, 1)
    ]
    return {"deck": deck.file, "title": deck.title, "cards": cards}


def _lines(entry: CardEntry) -> Iterator[str]:
    for part in entry.body:
        if isinstance(part, Paragraph):
            yield f"{part.marker} {part.text.translated}".strip()
        elif isinstance(part, TableView):
            rows = filter(None, (part.header, *(row.cells for row in part.rows)))
            yield from (" | ".join(cell.text.translated for cell in cells) for cells in rows)
