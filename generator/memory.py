"""All tuning of the garbage collector. Parsing and layout make many objects, and free few until they end."""

import gc


def collect_rarely() -> None:
    gc.set_threshold(1_000_000, 50, 100)


def collect_recent() -> None:
    """Frees a layout that was made since the last collection, without going through all that is older."""
    gc.collect(0)


def never_collect_existing() -> None:
    """For a process that is ending, and for a forked worker, where visiting an object copies its page of memory."""
    gc.freeze()
