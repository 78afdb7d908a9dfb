"""Reads pages on every core, and remembers them for the next build in the same process."""

from generator.parse.kit import PageResult, PageSource, read_pages
from generator.workers import cores, run_all

_WORTH_A_POOL = 100_000  # Characters.
_remembered: dict[PageSource, PageResult] = {}


def read_pages_quickly(sources: list[PageSource], parallel: bool = True) -> list[PageResult]:
    new = [source for source in sources if source not in _remembered]
    shares = cores() * 4 if parallel and sum(len(text) for _, text, _ in new) > _WORTH_A_POOL else 1
    batches = [batch for start in range(shares) if (batch := new[start::shares])]
    for index, results in run_all([(read_pages, (batch,)) for batch in batches]):
        _remembered.update(zip(batches[index], results, strict=True))
    for stale in _remembered.keys() - set(sources):
        del _remembered[stale]
    return [_remembered[source] for source in sources]
