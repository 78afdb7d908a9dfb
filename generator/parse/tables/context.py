"""What the words around a table or list say about rolling on it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.text import Slot
from generator.parse import vocabulary as words
from generator.parse.dice import find_dice
from generator.parse.languages.gloss import gloss_sentence
from generator.parse.patterns import regex
from generator.parse.tables.notation import in_notation, mentions

_REACH = 1500  # Characters of prose that can bear on a table.
_NEAR_PARAGRAPHS = 4  # Enough for a short list of steps.
_FAR_PARAGRAPHS = 20  # Beyond the near ones, a sentence must say that it is of this table.
_SENTENCE_END = regex(r"(?<=[.!?])\s+(?![a-z])")
_SHORT_COMMAND = 25  # Characters. "Roll 2d6." needs no word for the table below it.
_LABEL = 60
_VERB_TO_DICE = 15


class Sentence(NamedTuple):
    written: str
    words: str  # With dice in notation.
    is_title: bool = False
    opens_paragraph: bool = False
    is_below: bool = False

    @staticmethod
    def of(written: str, *, is_title: bool = False, opens_paragraph: bool = False) -> "Sentence":
        return Sentence(written, in_notation(written), is_title, opens_paragraph)


class Passage(Struct, dict=True):
    """A heading and the prose under it."""

    heading: str
    parents: tuple[str, ...] = ()  # Nearest first, and last the page's title.
    paragraphs: list[str] = []
    above: "Passage | None" = None  # That of the parent heading, or else the opening of the page.
    tables_at: list[int] = []  # How many paragraphs come before each of its tables.
    entries: set[int] = set()  # The paragraphs that are a numbered list's results, not its steps.
    first_below: "Passage | None" = None  # That of its first subheading, which is often "How to use these tables".
    how_to: str = ""  # From the section just before, where that is "How to roll" or this is "Results".
    has_result_line: bool = False
    rollers: list[Slot] = []  # Dice Roller's buttons.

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
        about_rolling = [line for line in sentences_of(self.paragraphs[:20]) if words.OF_ROLLING.search(line.words)]
        return [line for line in about_rolling if not self.tables_at or words.SEVERAL_TABLES.search(line.words)]

    @cached_property
    def speaks_of_modifiers(self) -> bool:
        return bool(words.MODIFIES.search(self.prose))


class Context(Struct, dict=True):
    passage: Passage
    caption: str = ""
    lead_paragraph: str = ""  # The paragraph just before.
    place: int = 0  # Among the tables of the passage.
    is_a_list: bool = False  # Its own items are then the paragraphs that follow.
    notes: tuple[str, ...] = ()  # From its header's footnotes and brackets, and a last row with no roll.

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
        first = max(starts[self.place - 1] if self.place else 0, start - _FAR_PARAGRAPHS)
        since_the_last = [
            paragraphs[at]
            for at in range(first, start)
            if at not in self.passage.entries or paragraphs[at] == self.lead_paragraph
        ]
        further_up, before = since_the_last[:-_NEAR_PARAGRAPHS], since_the_last[-_NEAR_PARAGRAPHS:]
        if not any(map(words.OF_ROLLING.search, before)):  # Then the last words about rolling still hold.
            before = [line for line in further_up if words.COMMAND.search(line)][-1:] + before
        is_last = self.place + 1 == len(starts)
        between = paragraphs[start : None if is_last else starts[self.place + 1]]
        after = between if is_last else between[:-1]  # The last leads in to the next table.
        after = [] if self.is_a_list else after[:_NEAR_PARAGRAPHS]
        after = list(takewhile(lambda line: not words.POINTS_ONWARD.search(line), after))
        parents = [parent for parent in self.passage.parents[:1] if "(" in parent and words.SAYS_HOW.search(parent)]
        titles = [*parents, self.passage.heading if self.is_first else "", self.caption]
        return [
            *sentences_of([self.inherited, self.passage.how_to if self.is_first else ""]),
            *(Sentence.of(title, is_title=True) for title in titles if title),
            *_of_this_table(further_up),
            *sentences_of([*before, *self.notes]),
            *(line._replace(is_below=True) for line in (*sentences_of(after[:1]), *_of_this_table(after[1:]))),
        ]

    @cached_property
    def handed_down(self) -> list[Sentence]:
        """What earlier text says of several tables, this one among them. The nearest comes first."""
        found = [] if self.is_first else list(self.passage.about_later_tables)
        above = self.passage.above
        while above:
            if (opening := above.first_below) and opening is not self.passage and not opening.tables_at:
                found += [line for line in opening.about_later_tables if words.ALL_TABLES.search(line.words)]
            found += above.about_later_tables
            above = above.above
        return found

    @cached_property
    def said_of_every_table(self) -> list[Sentence]:
        """As in "On every table in this chapter, roll two dice and use the lower". The nearest comes last."""
        further_up = (line for line in reversed(self.handed_down) if words.ALL_TABLES.search(line.words))
        return [line._replace(opens_paragraph=True) for line in further_up]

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
            yield Sentence.of(sentence, opens_paragraph=index == 0)


def _of_this_table(paragraphs: Iterable[str]) -> Iterator[Sentence]:
    return (line for line in sentences_of(paragraphs) if words.NAMES_THIS_TABLE.search(line.words))


def dice_in(*texts: str) -> list[Dice]:
    """Those that could be a table's."""
    lines = (gloss_sentence(line) for text in texts for line in _SENTENCE_END.split(text[: _REACH * 2]))
    found = (said.dice for line in lines for said in mentions(line))
    return list(dict.fromkeys(found))[:10]


def dice_of_title(title: str) -> list[Dice]:
    """The dice in `Omens (d6)` or `d6 Omens`, but not in `Loot (1d6 items)`."""
    title = title[:_REACH].rstrip(": ")
    return [
        dice for match, dice in find_dice(title) if match.start() == 0 or words.ENDS_A_TITLE.match(title, match.end())
    ]
