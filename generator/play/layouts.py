"""How a result's lines are laid out: which cells show, in what role and under which label.

This is decided once, when a table is compiled. `view.py` and the site's script only fill in the blanks.
"""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from generator.model.rolls import Excerpt
from generator.model.text import Blank, Text

Role = Literal["title", "subtitle", "description", "stat", "detail", "aside", "art"]
Pieces = tuple[str | int, ...]  # Plain words, with the number of each blank in its place.
_MARK = "\0"

# What a result starts with decides the English article before it: none if it brings its own, else "an" or "a".
# Python and JavaScript both read these patterns, ignoring case.
ARTICLE_RULES = (
    r"(?:an?|the|some) |(?:\d+|two|three|several) [a-z]+[^s ]s$",
    r"hour|heir|hono|honest|[fhlmnrsx]-|8|1[18](?:,?\d{3})*(?!,?\d)"
    r"|(?!uni(?![mn]|de)|u[bkrstv][aeiou]|eu|ewe|onc?e\b)[aeiouàâäéèêëîïôöœæ]",
    r"",
)


class BlankLayout(Struct, frozen=True):
    working: str = ""  # `1d6+2` or `3–6`.
    fixed: int | str | None = None  # Its value, where there is nothing to roll.
    written: str = ""  # That value as the author typed it, such as `+2`.
    units: tuple[str, str] = ("", "")  # What follows one, and any other number.
    articles: tuple[str, ...] = ()  # What goes before it, for each of `ARTICLE_RULES`.
    unrolled: str = ""  # What shows if its table is not rolled.


class CellLayout(Struct, frozen=True):
    column: str
    role: Role
    text: Text
    pieces: Pieces  # Its text as one line, without any "roll again".
    in_full: Pieces = ()  # With it, where that leaves nothing.
    label: str = ""
    short_label: str = ""  # For where room is tight.
    lead: int | None = None  # The blank that the cell stands for.
    is_implied: bool = False  # It is empty, or a count that can only be one, so it shows only if an effect changes it.


class EffectSentence(Struct, frozen=True):
    text: Text
    done_by: str = ""  # A table whose line in the same result shows what this did, so that it need not be said.
    reminds: bool = False  # It leaves the referee something to do, so even one line of text keeps it.


class Change(Struct, frozen=True):
    """A column gets a new value: `to`, or the one paired with its old value, or its number plus `amount`."""

    column: str
    to: int | str | None = None
    pairs: tuple[tuple[str, str], ...] = ()
    amount: int = 0
    blank: int | None = None  # Whose number multiplies the amount.


class Deed(Struct, frozen=True):
    """Something to do to the tracker. Its amount is multiplied by a blank's or a column's number, if it names one."""

    kind: Literal["counter", "die"]
    target: str  # The counter's name, or the usage die's ref.
    amount: int
    sentence: Text  # With its blank in place of any dice.
    holders: int = 1
    blank: int | None = None
    column: str = ""


class Offer(Struct, frozen=True):
    """A roll that the referee may ask for."""

    name: str
    routine: str


class Layout(Struct, frozen=True, dict=True):
    kind: Literal["row", "mark", "entry"]
    ref: str  # Of the table, or the id of the mark or entry.
    name: str
    row: int = 0
    cells: tuple[CellLayout, ...] = ()
    column: str = ""  # Where only one is read.
    blanks: tuple[BlankLayout, ...] = ()
    sentences: tuple[EffectSentence, ...] = ()
    checks: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    deeds: tuple[Deed, ...] = ()
    offers: tuple[Offer, ...] = ()
    excerpts: tuple[Excerpt, ...] = ()
    again: bool = False  # It is rolled past.
    stands_for_a_mark: bool = False  # It is rolled past, and is named for the mark that it gives, which speaks for it.
    replaced: bool = False  # An effect put this in the row's place.
    passes_on: bool = False  # It says nothing but where to roll.
    in_slot: Literal["title", "joined", "labelled"] = "title"  # How much of it fills a slot.
    joiner: str = " "  # Between its blanks, where they are joined.
    boxes: str = ""  # The column that gives a number of boxes to tick,
    count: str = ""  # and the one that says how many sets of them.

    @cached_property
    def closing(self) -> tuple[tuple[Pieces, bool], ...]:
        """The sentences that follow its cells when it is told as one line, and whether each is a deed."""
        reminders = ((pieces_of(each.text), False) for each in self.sentences if each.reminds)
        deeds = ((pieces_of(deed.sentence), True) for deed in self.deeds)
        return *reminders, *deeds, *((pieces_of(each.text), False) for each in self.excerpts)

    @property
    def is_only_an_order(self) -> bool:
        """Then what came up can stand in its place. A link alone, such as `Goblins`, also says what that is of."""
        return self.passes_on and not any(cell.text.is_a_link for cell in self.cells)

    @property
    def outgrows_a_slot(self) -> bool:
        """Whether it has more to say than a slot shows."""
        has_more_cells = self.in_slot == "title" and sum(bool(cell.text) for cell in self.cells) > 1
        return bool(has_more_cells or self.sentences or self.deeds or self.excerpts or self.offers)


def pieces_of(text: Text) -> Pieces:
    if not text.find(Blank):
        return (words,) if (words := text.translated) else ()
    marked = text.transform(lambda node: stand_in(node.index) if isinstance(node, Blank) else node)
    return split_at_blanks(marked.translated)


def stand_in(blank: int) -> str:
    """Words that keep a blank's place, for `split_at_blanks` to find."""
    return f"{_MARK}{blank}{_MARK}"


def split_at_blanks(words: str) -> Pieces:
    return tuple(int(part) if place % 2 else part for place, part in enumerate(words.split(_MARK)) if part)


def plain_cell(role: Role, text: Text, column: str = "", label: str = "") -> CellLayout:
    """A cell of our own, which no table has."""
    return CellLayout(column, role, text, pieces_of(text), label=label, short_label=label)
