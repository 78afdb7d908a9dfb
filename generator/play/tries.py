"""The count that a row keeps of the earlier runs in which it came up.

A run starts with each count under its key, and keeps three copies of it in memory.
"""

from generator.model import effects as fx
from generator.model.tables import RollTable
from generator.play.graph import CARRIED, GraphNode, Store
from generator.play.memory import tries_key

UNSPENT = "unspent "  # Until the row has raised its column. So it does that once, however often it comes.
_PENDING = "pending "  # With this run's try, which is handed on only once the raised number has come up.
_COPIES = (CARRIED, UNSPENT, _PENDING)


def copy_counts(tables: list[RollTable]) -> list[GraphNode]:
    return [Store(copy + key, copies=key) for key, _ in _counts(tables) for copy in _COPIES]


def reset_counts(table: RollTable) -> list[GraphNode]:
    return [Store(copy + key) for key, _ in _counts([table]) for copy in ("", *_COPIES)]


def count_try(key: str) -> list[GraphNode]:
    return [Store(UNSPENT + key), Store(_PENDING + key, copies=key), Store(_PENDING + key, 1, adds=True)]


def hand_on_counts(tables: list[RollTable], steps: list[RollTable]) -> list[list[GraphNode]]:
    """After each step, those of the tables' counts whose column it has, or no later step has."""
    counts, columns = _counts(tables), [{column.id for column in step.columns} for step in steps]

    def is_due(column: str, step: int) -> bool:
        return column in columns[step] or not any(column in later for later in columns[step + 1 :])

    return [
        [Store(CARRIED + key, copies=_PENDING + key) for key, column in counts if is_due(column, step)]
        for step in range(len(steps))
    ]


def _counts(tables: list[RollTable]) -> list[tuple[str, str]]:
    """Each with the column that it raises."""
    return [
        (tries_key(table.ref, row.number), effect.column)
        for table in tables
        for row in table.counted_rows
        for effect in table.effects_of(row)
        if isinstance(effect, fx.Shift) and effect.per_try
    ]
