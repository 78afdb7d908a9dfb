"""The words that ask for something to be hidden."""

import re

from generator.parse.patterns import regex

_SECRET = {"secret", "secrets", "hidden", "content-hidden", "private", "gm-only", "dm-only", "referee-only", "gmonly",
           "gm-secret", "dm-secret", "geheim", "geheimnis", "secreto", "privé", "privat", "privado",
           "privada"}  # fmt: skip
REFEREE_WORDS = ("gm", "dm", "referee")
# In a column's heading. One that says only "Secret" is as likely a table of secrets to roll.
REFEREE_ONLY = regex(r"\b(?:gm|dm|referee)[ -]only\b", re.I)
_NOTES = regex(r"(?:gm|dm|referee|private|hidden)s?-?(?:notes?|info)")
_NO_SLIPS = {"secure", "secrete", "primate", "publisher"}  # Words in their own right.


def is_secret_word(word: str, typos: bool = False) -> bool:
    """`typos` is for a word that was typed to name a kind of box, where a slip would otherwise publish it."""
    word = word.lower().replace("_", "-").replace(" ", "-")
    if word in _SECRET or _NOTES.fullmatch(word):
        return True
    return typos and ("secret" in word.split("-") or is_slip_of(word, "secret"))


def is_secret_class(name: str) -> bool:
    return is_secret_word(name) or name.lower() in REFEREE_WORDS or is_slip_of(name.lower(), "secret")


def is_secret_kind(kinds: str) -> bool:
    """For the words that say what kind of box this is, as in `[!note|secret]` and `!!! secret inline`."""
    words = [kinds.strip(), *re.findall(r"[\w-]+", kinds)]
    return any(is_secret_word(word, typos=True) or word.lower() in REFEREE_WORDS for word in words)


def is_slip_of(typed: str, word: str) -> bool:
    """Whether one letter is missing, added, wrong or swapped with its neighbour."""

    def with_one_dropped(text: str) -> set[str]:
        return {text, *(text[:index] + text[index + 1 :] for index in range(len(text)))}

    is_near = abs(len(typed) - len(word)) <= 1 and typed not in _NO_SLIPS
    return is_near and bool(with_one_dropped(typed) & with_one_dropped(word))
