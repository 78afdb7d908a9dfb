"""Reads pages on every core, and only those that have changed since they were last read."""

from collections.abc import Callable
from functools import partial

from generator.parse.kit import PageResult, PageSource, read_pages
from generator.parse.page import read_page
from generator.workers import can_fork, cores, run_all

# Characters. A worker that is not forked must first import all that it needs.
_WORTH_A_FORK, _WORTH_A_POOL = 60_000, 1_000_000
ReadPages = dict[PageSource, PageResult]
_IN_THIS_PROCESS: ReadPages = {}


def read_pages_quickly(
    sources: list[PageSource],
    parallel: bool = True,
    meanwhile: Callable[[], object] | None = None,
    known: ReadPages = _IN_THIS_PROCESS,
) -> list[PageResult]:
    """`known` is brought up to date. `meanwhile` is done only if forks can be reading the pages."""
    new = [source for source in sources if source not in known]
    new.sort(key=lambda source: len(source[1]), reverse=True)
    letters = sum(len(text) for _, text, _ in new)
    if parallel and letters > _WORTH_A_FORK and can_fork():
        from generator.forks import share_out

        pages = share_out([partial(read_page, *source) for source in new], meanwhile)
        known.update(zip(new, pages, strict=True))
    else:
        shares = cores() * 4 if parallel and letters > _WORTH_A_POOL else 1
        batches = [batch for start in range(shares) if (batch := new[start::shares])]
        for index, results in run_all([(read_pages, (batch,)) for batch in batches]):
            known.update(zip(batches[index], results, strict=True))
    for stale in known.keys() - set(sources):
        del known[stale]
    return [known[source] for source in sources]
