"""The arithmetic behind the odds, in exact fractions."""

import math
from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from typing import TypeVar

from generator import limits

T = TypeVar("T", bound=Hashable)
Count = Fraction | float  # A float only for infinity: the count has no bound.
_START = -1


class TooManyStates(ValueError):
    """There are too many ways for things to go to count them all."""


def expected_visits(edges: list[dict[int, Fraction]]) -> list[Count]:
    """How often each state is reached from state 0, where a visit to one leads to so many visits to others.

    This is Gaussian elimination. Each state in turn is written in terms of the later ones, so a part with no loop
    costs one pass. A loop that gives back one visit or more for each visit never dies out.
    """
    order = _upstream_first(edges)
    sums: list[dict[int, Count]] = [{} for _ in edges]  # Each state's visits, as so many times those of others.
    sums[0][_START] = Fraction(1)
    users = [set(onward) for onward in edges]
    for source, onward in enumerate(edges):
        for target in onward:
            sums[target][source] = onward[target]
    solved: set[int] = set()
    for state in order:
        solved.add(state)
        if loop := sums[state].pop(state, 0):
            repeats = 1 / (Fraction(1) - loop) if loop < 1 else math.inf
            sums[state] = {source: weight * repeats for source, weight in sums[state].items()}
        for user in users[state] - solved:
            times = sums[user].pop(state)
            for source, weight in sums[state].items():
                sums[user][source] = sums[user].get(source, 0) + weight * times
                if source != _START:
                    users[source].add(user)
    visits: dict[int, Count] = {_START: Fraction(1)}
    for state in reversed(order):
        visits[state] = sum((weight * visits[source] for source, weight in sums[state].items()), Fraction(0))
    return [visits[state] for state in range(len(edges))]


def _upstream_first(edges: list[dict[int, Fraction]]) -> list[int]:
    """Each state before those that it leads to, except round a loop."""
    finished, seen, path = [], {0}, [(0, iter(edges[0]))]
    while path:
        state, onward = path[-1]
        target = next((target for target in onward if target not in seen), None)
        if target is None:
            finished.append(state)
            path.pop()
        else:
            seen.add(target)
            path.append((target, iter(edges[target])))
    return finished[::-1]


def inclusion_chances(weights: dict[T, int], draws: int) -> dict[T, Fraction]:
    """The chance that each is among so many draws without replacement.

    Those of equal weight are alike, so it is enough to follow how many of each weight have been drawn.
    """
    sizes: defaultdict[int, int] = defaultdict(int)
    for weight in weights.values():
        sizes[weight] += 1
    drawn = dict.fromkeys(sizes, Fraction(0))
    hands = {tuple(sizes.values()): Fraction(1)}  # By how many of each weight are left.
    for _ in range(draws):
        before, hands = hands, defaultdict(Fraction)
        if len(before) > limits.PROCEDURE_STATES:
            raise TooManyStates
        for left, odds in before.items():
            whole = sum(weight * count for weight, count in zip(sizes, left, strict=True))
            for place, weight in enumerate(sizes):
                if left[place]:
                    chance = odds * weight * left[place] / whole
                    drawn[weight] += chance
                    hands[(*left[:place], left[place] - 1, *left[place + 1 :])] += chance
    return {each: drawn[weight] / sizes[weight] for each, weight in weights.items()}
