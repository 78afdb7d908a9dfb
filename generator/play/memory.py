"""The keys under which compiled effects talk to each other, and to whoever starts a run."""

REGION = "region"
COLUMN = "column"
TRY = "try"  # The modifier to an entry's roll.
GO_TO = "go to"
ENDED = "ended"  # Absent while the run goes on, and if it finishes. Otherwise one of the three below.
STOPPED, FAILED, MISSED = "stopped", "failed", "missed"
ENDED_BY, ENDED_ON = "ended by", "ended on"  # The table and row.


def modifier_key(table: str) -> str:
    return f"modifier {table}"


def replacement_key(table: str, row: int) -> str:
    return f"replacement {row} {table}"


def tries_key(table: str, row: int) -> str:
    return f"tries {row} {table}"


def choice_key(table: str) -> str:
    return f"choice {table}"


def mark_key(mark: str) -> str:
    return f"mark {mark}"


def column_key(table: str) -> str:
    """The column that an earlier step has picked. The referee's own, under `COLUMN`, comes first."""
    return f"{COLUMN} {table}"


def named_column_key(table: str) -> str:
    """The column that the latest row named, whether or not that was a step."""
    return f"named column {table}"
