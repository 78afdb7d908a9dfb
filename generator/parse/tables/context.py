"""What the words around a table or list say about rolling on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.text import Slot
from generator.parse.dice import find_dice
from generator.parse.patterns import regex
from generator.parse.tables import vocabulary as words
from generator.parse.tables.wording import in_notation, mentions

_REACH = 1500  # Characters of prose that can bear on a table.
_NEAR_PARAGRAPHS = 4  # Enough for a short list of steps.
_SENTENCE_END = regex(r"(?<=[.!?])\s+(?![a-z])")
_SHORT_COMMAND = 25  # Characters. "Roll 2d6." needs no word for the table below it.
_LABEL = 60
_VERB_TO_DICE = 15


class Sentence(NamedTuple):
    words: str  # With dice in notation.
    is_title: bool = False
    opens_paragraph: bool = False


@dataclass
class Passage:
    """A heading and the prose under it."""

    heading: str
    parents: tuple[str, ...] = ()  # Nearest first, and last the page's title.
    paragraphs: list[str] = field(default_factory=list)
    above: "Passage | None" = None  # That of the parent heading, or else the opening of the page.
    tables_at: list[int] = field(default_factory=list)  # How many paragraphs come before each of its tables.
    has_result_line: bool = False
    rollers: list[Slot] = field(default_factory=list)  # Dice Roller's buttons.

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
        return self.dice if words.ROLL_VERB.search(self.prose) else []

    @cached_property
    def last_words(self) -> str:
        """Its last paragraph, if that says to roll on what its subheadings hold."""
        last = self.paragraphs[-1][-_REACH:] if self.paragraphs else ""
        says_so = words.INVITES.search(last) or (words.ROLL_VERB.search(last) and words.POINTS_BELOW.search(last))
        return last if says_so else ""

    @cached_property
    def about_later_tables(self) -> list[Sentence]:
        """What it says of the tables further down: all of it if it has none of its own."""
        about_rolling = [line for line in sentences_of(self.paragraphs[:20]) if words.ROLL_VERB.search(line.words)]
        return [line for line in about_rolling if not self.tables_at or words.SEVERAL_TABLES.search(line.words)]

    @cached_property
    def speaks_of_modifiers(self) -> bool:
        return bool(words.MODIFIES.search(self.prose))


@dataclass
class Context:
    passage: Passage
    caption: str = ""
    lead_paragraph: str = ""  # The paragraph just before.
    place: int = 0  # Among the tables of the passage.
    is_a_list: bool = False  # Its own items are then the paragraphs that follow.

    @property
    def is_first(self) -> bool:
        return self.place == 0

    @cached_property
    def lead(self) -> str:
        return in_notation(self.lead_paragraph[-_REACH:])

    @cached_property
    def sentence(self) -> str:
        """The one just before."""
        return _SENTENCE_END.split(self.lead)[-1]

    @cached_property
    def sentences(self) -> list[Sentence]:
        """All that may speak of this table, in order: its titles, and the paragraphs before and after it."""
        paragraphs, starts = self.passage.paragraphs, self.passage.tables_at
        start = starts[self.place]
        before = paragraphs[starts[self.place - 1] if self.place else 0 : start][-_NEAR_PARAGRAPHS:]
        if not self.lead and not (before and words.COMMAND.search(before[0])):  # They are the items of another table.
            before = []
        is_last = self.place + 1 == len(starts)
        between = paragraphs[start : None if is_last else starts[self.place + 1]]
        after = between if is_last else between[:-1]  # The last leads in to the next table.
        after = [line for line in after[:1] if not self.is_a_list and not words.POINTS_ONWARD.search(line)]
        titles = [self.passage.heading if self.is_first else "", self.caption]
        return [
            *sentences_of([self.inherited]),
            *(Sentence(in_notation(title), is_title=True) for title in titles if title),
            *sentences_of([*before, *after]),
        ]

    @cached_property
    def handed_down(self) -> list[Sentence]:
        """What earlier text says of several tables, this one among them. The nearest comes first."""
        found = [] if self.is_first else list(self.passage.about_later_tables)
        above = self.passage.above
        while above:
            found += above.about_later_tables
            above = above.above
        return found

    @cached_property
    def instructed(self) -> list[Dice]:
        """The dice that the sentence above says to roll on this table."""
        is_only_a_command = len(self.sentence) < _SHORT_COMMAND
        if not (words.POINTS_AT_TABLE.search(self.sentence) or is_only_a_command):
            return []
        verbs = [verb.end() for verb in words.ROLL_VERB.finditer(self.sentence)]
        found = mentions(self.sentence) if verbs else ()
        return [said.dice for said in found if any(abs(said.start - verb) < _VERB_TO_DICE for verb in verbs)][::-1]

    @property
    def labelled(self) -> list[Dice]:
        """The dice in a caption, or in a short line that serves as one."""
        is_label = len(self.sentence) < _LABEL and not self.sentence.endswith(".")
        return dice_of_title(self.caption) + (dice_of_title(self.sentence) if is_label else [])

    @property
    def titled(self) -> list[Dice]:
        return dice_of_title(self.passage.heading) if self.is_first else []

    @property
    def inherited(self) -> str:
        """What the parent heading's text says about rolling, where this heading has no text of its own."""
        above = self.passage.above
        return above.last_words if above and above.parents and self.is_first and not self.lead else ""

    @property
    def invites_a_roll(self) -> bool:
        """Whether it says to roll, even if not on what."""
        return bool(words.INVITES.search(self.sentence) or words.INVITES_BELOW.search(self.lead) or self.inherited)

    @property
    def speaks_of_modifiers(self) -> bool:
        return self.passage.speaks_of_modifiers or bool(words.MODIFIES.search(f"{self.caption}. {self.lead}"))

    @property
    def titles(self) -> str:
        return f"{self.caption} {self.passage.heading}"


def sentences_of(paragraphs: Iterable[str]) -> Iterator[Sentence]:
    for paragraph in filter(None, paragraphs):
        for index, sentence in enumerate(_SENTENCE_END.split(paragraph[-_REACH:])):
            yield Sentence(in_notation(sentence), opens_paragraph=index == 0)


def dice_in(*texts: str) -> list[Dice]:
    """Those that could be a table's."""
    found = (said.dice for text in texts for line in _SENTENCE_END.split(text[: _REACH * 2]) for said in mentions(line))
    return list(dict.fromkeys(found))[:10]


def dice_of_title(title: str) -> list[Dice]:
    """The dice in `Omens (d6)` or `d6 Omens`, but not in `Loot (1d6 items)`."""
    title = title[:_REACH].rstrip(": ")
    return [
        dice for match, dice in find_dice(title) if match.start() == 0 or words.ENDS_A_TITLE.match(title, match.end())
    ]
