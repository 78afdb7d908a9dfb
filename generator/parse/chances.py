"""A chance as people write it: `1-in-5`, `1/5`, `20%`, `0.2` or `half`."""

import re
from fractions import Fraction
from typing import NamedTuple

from generator.parse.languages.english import other_words
from generator.parse.patterns import regex

_CHANCE = regex(
    rf"(?<![\d.])(?:(?P<ways>[0-9]{{1,6}})(?:[- ](?:in|out of|{other_words('out of')})[- ]| ?/ ?)(?P<of>[0-9]{{1,6}})\b"
    r"|(?P<percent>[0-9]{1,3}(?:[.,][0-9]{1,6})?) ?%|(?P<decimal>0?\.[0-9]{1,6}))"
    rf"|(?P<half>\b(?:half|{other_words('half')})\b|½)",
    re.I,
)


class WrittenChance(NamedTuple):
    """So many ways out of so many, not reduced, since `2-in-6` also names the die."""

    ways: int
    out_of: int
    start: int
    end: int

    @property
    def odds(self) -> Fraction:
        return Fraction(self.ways, self.out_of)


def find_chances(text: str) -> list[WrittenChance]:
    found = []
    for match in _CHANCE.finditer(text):
        if match["ways"]:
            ways, out_of = int(match["ways"]), int(match["of"])
        elif match["half"]:
            ways, out_of = 1, 2
        else:
            odds = (
                Fraction(match["percent"].replace(",", ".")) / 100 if match["percent"] else Fraction(match["decimal"])
            )
            out_of = next(10**power for power in range(2, 9) if (odds * 10**power).denominator == 1)
            ways = int(odds * out_of)
        if out_of:
            found.append(WrittenChance(ways, out_of, *match.span()))
    return found
