"""What the words around a table or list say about rolling on it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from generator.model.dice import Dice
from generator.parse.dice import find_dice
from generator.parse.tables.words import INVITES, INVITES_BELOW, MODIFIES, ROLL_VERB

_REACH = 1500  # Characters of prose that can bear on a table.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_POINTS_AT_TABLE = re.compile(r":$|\b(tables?|chart|list|below|following|consult|determine)\b", re.I)
_POINTS_BELOW = re.compile(r"\b(tables|lists|charts|below|following)\b", re.I)


@dataclass
class Passage:
    """A heading and the prose under it."""

    heading: str
    parents: tuple[str, ...] = ()  # Nearest first, and last the page's title.
    paragraphs: list[str] = field(default_factory=list)
    above: "Passage | None" = None  # That of the parent heading.

    @cached_property
    def prose(self) -> str:
        return " ".join(filter(None, self.paragraphs[:20]))[: 2 * _REACH]

    @cached_property
    def dice_above(self) -> list[Dice]:
        """The dice of the parent headings. A page called `D6 Pirates` names a game, unless its die is in brackets."""
        return dice_in(*(parent for parent in self.parents if parent != self.parents[-1] or "(" in parent))

    @cached_property
    def dice(self) -> list[Dice]:
        return dice_in(self.prose)

    @cached_property
    def dice_rolled(self) -> list[Dice]:
        return self.dice if ROLL_VERB.search(self.prose) else []

    @cached_property
    def last_words(self) -> str:
        """Its last paragraph, if that says to roll on what its subheadings hold."""
        words = self.paragraphs[-1][-_REACH:] if self.paragraphs else ""
        says_so = INVITES.search(words) or (ROLL_VERB.search(words) and _POINTS_BELOW.search(words))
        return words if says_so else ""

    @cached_property
    def speaks_of_modifiers(self) -> bool:
        return bool(MODIFIES.search(self.prose))


@dataclass
class Context:
    passage: Passage
    caption: str = ""
    lead_paragraph: str = ""  # The paragraph just before.
    is_first: bool = True  # No table comes before it in the passage.

    @cached_property
    def lead(self) -> str:
        return self.lead_paragraph[-_REACH:]

    @cached_property
    def sentence(self) -> str:
        return _SENTENCE_END.split(self.lead)[-1]

    @cached_property
    def instructed(self) -> list[Dice]:
        """The dice that the sentence above says to roll on this table."""
        if not (_POINTS_AT_TABLE.search(self.sentence) or len(self.sentence) < 25):
            return []
        verbs = [verb.end() for verb in ROLL_VERB.finditer(self.sentence)]
        found = find_dice(self.sentence) if verbs else ()
        return [dice for match, dice in found if any(-15 < match.start() - verb < 15 for verb in verbs)][::-1]

    @property
    def labelled(self) -> list[Dice]:
        """The dice in a caption, or in a short line that serves as one."""
        is_label = len(self.sentence) < 60 and not self.sentence.endswith(".")
        return dice_of_title(self.caption) + (dice_of_title(self.sentence) if is_label else [])

    @property
    def inherited(self) -> str:
        """What the parent heading's text says about rolling, where this heading has no text of its own."""
        return self.passage.above.last_words if self.passage.above and self.is_first and not self.lead else ""

    @property
    def invites_a_roll(self) -> bool:
        """Whether it says to roll, even if not on what."""
        return bool(INVITES.search(self.sentence) or INVITES_BELOW.search(self.lead) or self.inherited)

    @property
    def speaks_of_modifiers(self) -> bool:
        return self.passage.speaks_of_modifiers or bool(MODIFIES.search(f"{self.caption}. {self.lead}"))


def dice_in(*texts: str) -> list[Dice]:
    return list(dict.fromkeys(dice for text in texts for _, dice in find_dice(text[: _REACH * 2])))[:10]


def dice_of_title(title: str) -> list[Dice]:
    """The dice in `Omens (d6)` or `d6 Omens`, but not in `Loot (1d6 items)`."""
    title = title[:_REACH].rstrip(": ")
    return [
        dice
        for match, dice in find_dice(title)
        if match.start() == 0 or re.match(r" ?(?:$|[)\]:,+]|table)", title[match.end() :], re.I)
    ]
