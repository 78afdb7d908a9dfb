"""What the words around a table or list say about rolling on it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from generator.model.dice import Dice
from generator.model.text import plain_text
from generator.parse.dice import find_dice

ROLL_VERB = re.compile(r"\broll|\bthrow|würf|\bwirf|брос|\blance[rz]?\b|\btira\b", re.I)

_REACH = 1500  # Characters of prose that can bear on a table.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_POINTS_AT_TABLE = re.compile(r":$|\b(tables?|chart|list|below|following|consult|determine)\b", re.I)
_INVITES = re.compile(
    r"\broll (?:once |twice )?on\b|\b(?:choose|pick|select),? or roll\b|\broll,? or (?:choose|pick|select)\b"
    r"|^dice: ?\S* ?[^\d\s]",  # An Obsidian roller that points at a table.
    re.I,
)
_MODIFIES = re.compile(
    r"\b(?:roll|throw|result|total|[0-9]?d[0-9%])[^.]{0,80}?"
    r"(?:\b(?:add(?:s|ed|ing)?|subtract\w*|plus|minus|modifi\w+|adjust\w*|bonus|penalty|DMs?)\b|\+ ?[^\W\d])"
    r"|(?:\b(?:add(?:s|ing)?|subtract\w*|appl(?:y|ies)|modif\w+|adjust\w*|bonus|penalty)\b|[+−] ?\d)[^.]{0,80}?"
    r"\b(?:roll|throw|result|total|d[0-9%])",
    re.I,
)


@dataclass
class Passage:
    """A heading and the prose under it."""

    heading: str
    parents: tuple[str, ...] = ()  # Nearest first, and last the page's title.
    paragraphs: list[str] = field(default_factory=list)  # As HTML.

    @cached_property
    def prose(self) -> str:
        return plain_text(" ".join(self.paragraphs[:20]))[: 2 * _REACH]

    @cached_property
    def dice_above(self) -> list[Dice]:
        """The dice of the parent headings. A page called `D6 Pirates` names a game, unless its die is in brackets."""
        return dice_in(*(parent for parent in self.parents if parent != self.parents[-1] or "(" in parent))

    @cached_property
    def dice_rolled(self) -> list[Dice]:
        return dice_in(self.prose) if ROLL_VERB.search(self.prose) else []

    @cached_property
    def speaks_of_modifiers(self) -> bool:
        return bool(_MODIFIES.search(self.prose))


@dataclass
class Context:
    passage: Passage
    caption: str = ""
    lead_html: str = ""  # The paragraph just before.
    is_first: bool = True  # No table comes before it in the passage.

    @cached_property
    def lead(self) -> str:
        return plain_text(self.lead_html)[-_REACH:]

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
    def invites_a_roll(self) -> bool:
        """Whether it says to roll, even if not on what."""
        return bool(_INVITES.search(self.sentence))

    @property
    def speaks_of_modifiers(self) -> bool:
        return self.passage.speaks_of_modifiers or bool(_MODIFIES.search(f"{self.caption}. {self.lead}"))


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
