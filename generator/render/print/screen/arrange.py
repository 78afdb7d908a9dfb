"""Adapts the panels that a kit lists to the paper, and to the number of panels asked for."""

from collections.abc import Callable
from itertools import combinations

from msgspec import structs

from generator.aids.screen import Run

PanelCount = Callable[[Run], int]


def arranged(listed: tuple[Run, ...], wanted: int, title: str, count: PanelCount) -> list[Run]:
    """Listed panels stay whole if they can. Otherwise they make one run, to be spread over the panels wanted."""
    runs = list(listed)
    while len(runs) > wanted > 0 and (fewer := _with_two_joined(runs, count)):
        runs = fewer
    if len(runs) > 1 and wanted not in (0, len(runs)):
        return [Run(title, tuple(passage for run in listed for passage in run.passages))]
    for index in range(len(runs) - 1):
        runs[index : index + 2] = _handed_on(runs[index], runs[index + 1], count)
    return runs


def _with_two_joined(runs: list[Run], count: PanelCount) -> list[Run] | None:
    """The nearest two that fit one panel together."""
    for first, second in sorted(combinations(runs, 2), key=lambda pair: runs.index(pair[1]) - runs.index(pair[0])):
        both = Run(f"{first.title} · {second.title}", first.passages + second.passages)
        if count(both) == 1:
            return [both if run is first else run for run in runs if run is not second]
    return None


def _handed_on(run: Run, following: Run, count: PanelCount) -> tuple[Run, Run]:
    """A little too much for one panel goes to the top of the next, if that saves a panel."""
    panels = count(run)
    for keep in range(len(run.passages) - 1, 0, -1) if panels > 1 else ():
        shorter = structs.replace(run, passages=run.passages[:keep])
        if count(shorter) < panels:
            longer = Run(following.title, run.passages[keep:] + following.passages, following.columns)
            return (shorter, longer) if count(longer) <= count(following) else (run, following)
    return run, following
