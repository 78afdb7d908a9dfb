"""All tuning of the garbage collector. Parsing and layout make many objects, and free few until they end."""

import gc
import sys

_MOST_BLOCKS = 1_500_000  # About 170 MB.


def collect_rarely() -> None:
    gc.set_threshold(1_000_000, 50, 100)


def collect_if_large() -> None:
    """Call this when a layout has been dropped. Its boxes form cycles, which only a full collection frees."""
    if sys.getallocatedblocks() > _MOST_BLOCKS:
        gc.collect()


def collect_recent() -> None:
    """Frees a layout that was made since the last collection, without going through all that is older."""
    gc.collect(0)


def skip_last_collection() -> None:
    """Call this just before the process ends, when there is no point in freeing anything."""
    gc.freeze()
