"""Puts French, German or Spanish words about rolling into English, word for word, for the English rules to read.

A word that no phrasebook has is left as it is, and those rules take it to be about the game's world.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from generator.model.text import Code, DiceText, Link, Slot, Text
from generator.parse.languages.english import PHRASEBOOKS, compiled
from generator.parse.languages.phrasebook import ALSO_ENGLISH, DICE, ONLY_ENGLISH, TABLE, Phrasebook
from generator.parse.patterns import regex

_BRACKETS = regex(r"\[[^\[\]\n]{1,80}\]")
_WORD = regex(r"(?<!\w)[^\W\d_]+(?:'(?=\w)|(?!\w))")  # `l'eau` is two words, and `1d6` has none.
_OPENS_A_SENTENCE = regex(r"(?<=[.!?] )[a-z](?![0-9])")
# German puts no comma after "in winter", and the others often leave it out.
_BEFORE_THE_VERB = regex(
    r"(?:^|(?<=[.!?] ))(?:in|with|without|at|by|during|near|on a) [^,.;:]{1,40}?(?= (?:you |is )?(?:re)?roll)", re.I
)
# Quotes round a table's name, and French's space before a stop.
_NOT_IN_ENGLISH = regex(rf'(?:« ?|[„“"»])(?={TABLE})|(?<={TABLE})(?: ?»|[“”"«])| (?=[;:!?])|[¡¿]')
_ANY_STEM = regex("|".join(book.stems for book in PHRASEBOOKS))
_ENDINGS = regex(r"\(([^()]*)\)")
_LONGEST = 2000
_LONGEST_PHRASE = 5  # Words.
_TELLING_WORD = 4  # Letters. One word this long shows its language alone.

Span = tuple[int, int]
Swap = tuple[int, int, str]  # A span, and its English.


class Gloss(NamedTuple):
    text: Text
    places: list[int]  # For each place in the cell, in order, the same place in `text`.

    def in_the_cell(self, span: Span) -> Span:
        """A span of the gloss, as a span of the cell."""
        return bisect_right(self.places, span[0]) - 1, bisect_left(self.places, span[1])

    def with_dropped_words(self, span: Span) -> Span:
        """The same, with any words beside it that the gloss left out, such as a verb at the end."""
        return bisect_left(self.places, span[0]), bisect_right(self.places, span[1]) - 1


@lru_cache(maxsize=1024)
def gloss_sentence(sentence: str) -> str:
    """English is never touched."""
    words = _evened(sentence)
    book = _language_of(words) if len(words) <= _LONGEST else None
    if not book:
        return sentence
    for start, end, english in reversed(_edits(words, book)):
        words = words[:start] + english + words[end:]
    return _BEFORE_THE_VERB.sub(r"\g<0>,", _OPENS_A_SENTENCE.sub(lambda letter: letter[0].upper(), words))


def gloss_cell(cell: Text, names: Iterable[str] = ()) -> Gloss | None:
    """None for a cell that leads to no roll in another language. `names`, of the kit's tables, are kept as they are."""
    book = _language_of_cell(cell)
    if not book:
        return None
    words = _masked(cell, names)
    pieces: list[Text | str] = []
    places: list[int] = []
    length = 0
    for start, end, english in [*_edits(words, book), (len(words), len(words), "")]:
        pieces += [cell.slice(len(places), start), english]
        kept = start - len(places)
        places += range(length, length + kept)
        length += kept
        places += (length + min(offset, max(len(english) - 1, 0)) for offset in range(end - start))
        length += len(english)
    return Gloss(Text.of(*pieces), [*places, length])


def _language_of_cell(cell: Text) -> Phrasebook | None:
    flat = cell.flat
    has_names = "[" in flat or not all(isinstance(node, str | DiceText) for node in cell.nodes)
    if len(flat) > _LONGEST or not (has_names or _ANY_STEM.search(flat.lower())):
        return None
    words = _masked(cell, ())
    for book in PHRASEBOOKS:
        if re.search(book.stems, words.lower()) and _whole_words(book.rolling).search(words):
            return book
    return _language_of(words) if TABLE in words else None


def _language_of(text: str) -> Phrasebook | None:
    words = _WORD.findall(text.lower())
    known = _every_word()
    foreign = [word for word in words if word in known]
    if not foreign:
        return None
    english = sum(word in ONLY_ENGLISH for word in words)
    if len(foreign) <= english or (len(foreign) == 1 and len(foreign[0]) < _TELLING_WORD):
        return None
    return max(PHRASEBOOKS, key=lambda book: sum(word in _dictionary(book.name) for word in words))


@cache
def _every_word() -> set[str]:
    return {word for book in PHRASEBOOKS for word in _dictionary(book.name)} - ALSO_ENGLISH


@cache
def _dictionary(language: str) -> dict[str, str]:
    (book,) = (book for book in PHRASEBOOKS if book.name == language)
    return {form: english for english, listed in book.dictionary.items() for form in _forms(listed)}


def _forms(listed: str) -> Iterator[str]:
    """`lance(z|r) à_nouveau` gives `lancez`, `lancer` and `à nouveau`."""
    for entry in listed.split():
        choices = (part.split("|") for part in _ENDINGS.split(entry))
        yield from ("".join(parts).replace("_", " ") for parts in product(*choices))


def _whole_words(pattern: str) -> re.Pattern[str]:
    """A pattern may start with a hyphen, and may end with a space or an apostrophe."""
    return compiled(rf"(?:(?<!\w)|(?=-))(?:{pattern})(?:(?!\w)|(?<!\w))")


def _evened(words: str) -> str:
    """With one kind of space and of apostrophe, and as long as it was."""
    return words.replace("’", "'").replace("\n", " ").replace("\u00a0", " ").replace("\u202f", " ")


def _masked(cell: Text, names: Iterable[str]) -> str:
    """Names and dice are not to be translated."""
    flat = cell.flat
    spans = [(start, end, DICE) for start, end, node in cell.spans() if isinstance(node, DiceText)]
    spans += [(start, end, TABLE) for start, end, node in cell.spans() if isinstance(node, Link | Slot | Code)]
    spans += [(*match.span(), TABLE) for match in _BRACKETS.finditer(flat)]
    for name in (name for name in names if name and name in flat):
        named = re.finditer(rf"(?:(?<=\w )|(?<=[«„“\"»])|(?<=«\s)){re.escape(name)}(?!\w)", flat)
        spans += [(*match.span(), TABLE) for match in named]
    letters = list(_evened(flat))
    for start, end, mask in spans:
        letters[start:end] = mask * (end - start)
    return "".join(letters)


def _edits(words: str, book: Phrasebook) -> list[Swap]:
    """In order. No word is translated twice: phrases come first, then verbs that must move, and then single words."""
    edits, taken = [], set[int]()

    def replace(start: int, end: int, english: str) -> bool:
        if not taken.isdisjoint(range(start, end)):
            return False
        if not english and words[end - 1] not in " '":  # One of the spaces beside it goes too.
            if words[end : end + 1] == " " and end not in taken:
                end += 1
            elif words[start - 1 : start] == " " and start - 1 not in taken:
                start -= 1
        taken.update(range(start, end))
        edits.append((start, end, f"{english} " if english and words[end - 1] == "'" else english))
        return True

    for mark in _NOT_IN_ENGLISH.finditer(words):
        taken.update(range(*mark.span()))
        edits.append((*mark.span(), ""))
    for pattern, english in book.phrases:
        for match in _whole_words(pattern).finditer(words):
            replace(*match.span(), match.expand(english.lstrip() if words[: match.start()].endswith(" ") else english))
    dictionary = _dictionary(book.name)
    for clause in compiled(book.verb_last).finditer(words) if book.verb_last else ():
        if replace(*clause.span(1), ""):
            edits.append((clause.start(), clause.start(), f"{dictionary[clause[1].lower()]} "))
    for start, end, written in _runs_of_words(words):
        if written in dictionary:
            replace(start, end, dictionary[written])
    return sorted(edits)


def _runs_of_words(words: str) -> Iterator[tuple[int, int, str]]:
    """From each word in turn, the longest first."""
    spans = [match.span() for match in _WORD.finditer(words)]
    for place, (start, _) in enumerate(spans):
        for _, end in reversed(spans[place : place + _LONGEST_PHRASE]):
            yield start, end, words[start:end].lower().replace("-", " ")
