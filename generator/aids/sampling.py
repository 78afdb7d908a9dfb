"""Chooses a few cards that are a fair sample of their deck."""

from collections import Counter
from collections.abc import Hashable, Sequence

_MOST_CANDIDATES = 600  # The first of a larger deck. They are shuffled, and hold every kind of card that matters.


def fair_sample(cards: Sequence[frozenset[Hashable]], count: int) -> list[int]:
    """The places of `count` cards, in order, among which each trait comes up as nearly as it can to its share.

    A card is a set of traits, such as the row that each step gave. The sample's error is the sum, over traits, of
    (times it has come up − times it should have)². Adding a card raises that by 2 × surplus + 1 for each of its traits.
    So take the cheapest card each time, and then swap any card for a cheaper one until none is.
    """
    if count >= len(cards):
        return list(range(len(cards)))
    totals = Counter(trait for card in cards for trait in card)
    surplus = {trait: -count * total for trait, total in totals.items()}  # In whole numbers: times the deck's size.
    left = set(range(min(len(cards), max(_MOST_CANDIDATES, count))))

    def cost(place: int) -> int:
        return sum(2 * surplus[trait] + len(cards) for trait in cards[place])

    def take(keep: int | None = None) -> int:
        place = min(left, key=lambda place: (cost(place), place != keep, place))
        left.remove(place)
        surplus.update({trait: surplus[trait] + len(cards) for trait in cards[place]})
        return place

    def put_back(place: int) -> None:
        left.add(place)
        surplus.update({trait: surplus[trait] - len(cards) for trait in cards[place]})

    chosen, before = [take() for _ in range(count)], list[int]()
    while chosen != before:
        before = list(chosen)
        for index, place in enumerate(before):
            put_back(place)
            chosen[index] = take(keep=place)
    return sorted(chosen)
