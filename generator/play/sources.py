"""Which tables a roll can lead to."""

from collections.abc import Iterable

from generator.model.kit import Kit
from generator.model.tables import Draw, RollTable, Row


def leads_to(row: Row) -> list[str]:
    return [*row.links, *(part.table for parts in row.parts for part in parts if isinstance(part, Draw))]


def tables_behind(kit: Kit, refs: Iterable[str]) -> list[RollTable]:
    """These tables, and every one that their rows lead to."""
    queue = list(dict.fromkeys(refs))
    seen = set(queue)
    for ref in queue:
        for other in (other for row in kit.tables[ref].rows for other in leads_to(row)):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return [kit.tables[ref] for ref in queue]
