"""Looks words up in every phrasebook, and gives their English."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from generator.parse.languages.french import FRENCH
from generator.parse.languages.german import GERMAN
from generator.parse.languages.spanish import SPANISH

PHRASEBOOKS = (FRENCH, GERMAN, SPANISH)


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(patterns).replace("'", "['’]")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled when first needed, since most kits need few of them and a roll must start quickly."""
    return re.compile(_any_of([pattern]), re.I)


def other_words(name: str) -> str:
    """A pattern for one entry of `Phrasebook.words`, in every language but English."""
    return _any_of(book.words[name] for book in PHRASEBOOKS)


def other_keys(english: str) -> str:
    return _any_of(book.keys[english] for book in PHRASEBOOKS)


def english_key(written: str) -> str:
    """`Jets dans l'ordre` gives `rolls in order`."""
    return _look_up(written.lower(), "keys")


def english_heading(written: str) -> str:
    """`Ensuite` gives `then`. Any other heading is only put in lower case."""
    return _look_up(written.lower(), "headings")


def _look_up(written: str, part: str) -> str:
    match = _index(part).fullmatch(written)
    return match.lastgroup.replace("_", " ") if match and match.lastgroup else written


@cache
def _index(part: str) -> re.Pattern[str]:
    entries: list[dict[str, str]] = [getattr(book, part) for book in PHRASEBOOKS]
    groups = (f"(?P<{english.replace(' ', '_')}>{_any_of(e[english] for e in entries)})" for english in entries[0])
    return re.compile("|".join(groups))


def english_effect(written: str) -> str:
    """`aller à la Météo` gives `go to Météo`. What is in no phrasebook stays as it is."""
    beginnings = _beginnings(written)
    for pattern, english in (each for book in PHRASEBOOKS for each in book.effects):
        if beginnings & _beginnings(pattern) and (match := compiled(pattern).fullmatch(written)):
            return match.expand(english)
    return written


@lru_cache(maxsize=256)
def _beginnings(text: str) -> frozenset[str]:
    """A pattern that shares no word's first letters with a text cannot match it, and need not be compiled."""
    return frozenset(word[:3] for word in re.findall(r"[^\W\d_]{2,}", text.lower()))
