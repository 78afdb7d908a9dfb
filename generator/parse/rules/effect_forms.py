"""The ways that each effect can be written in a `Then` column or line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.model.tables import RollTable
from generator.model.text import Text
from generator.parse.languages.english import english_effect
from generator.parse.patterns import regex
from generator.parse.rules.phrases import NUMBERS
from generator.parse.rules.scope import split_text

_LONGEST = 500  # Letters.
_AMOUNT = r"(?P<sign>[-+−–]) ?(?P<amount>[0-9]{1,6})"
_QUOTED = r"[\"“'‘](?P<quoted>.+)[\"”'’]"
_MAYBE_QUOTED = r"(?P<opens>[\"“'‘])?(?P<quoted>.+)(?(opens)[\"”'’])"
_BY = r"(?: by (?P<by>[0-9]{1,3}))?"
_WHOSE = rf"(?:(?P<everyone>every|all|each|everyone['’]s) |(?P<holders>[1-9]|{'|'.join(NUMBERS)}) )?"
_PER_TRY = r"(?P<per_try>,? (?:for each|for every|per) (?:earlier|previous|prior) (?:try|time|attempt))?"
_NEXT = r"(?P<next>next )?"
_THE_NEXT_RUN = r"(?:tomorrow(?:['’]s|[,:])?|next (?:time|day|run)(?:['’]s|[,:]|$))"  # Not "next Time of Day +1".
# Each form as the manual shows it, with its pattern and the method of `EffectReader` that reads it.
# The first match counts.
FORMS = {
    "stop": ("stop", "_stop"),
    "roll again": ("roll again|re-?roll", "_again"),
    'check "…" or stop': (rf"check {_QUOTED},? or stop", "_check"),
    "go to TABLE": (
        r"(?:goto|advance to|(?:go|skip|jump|proceed|continue|return|move on)(?: \w+)?? (?:to|with|at)):? (?P<name>.+)",
        "_go_to",
    ),
    "skip TABLE": (r"skip (?P<name>.+)", "_skip"),
    "mark NAME": ("mark (?P<name>.+)", "_add_mark"),
    "next try -1": (rf"next try {_AMOUNT}", "_next_try"),
    "raise COLUMN": (rf"(?:raise|(?P<down>lower)) (?P<name>.+?){_BY}{_PER_TRY}", "_shift"),
    "reset TABLE": ("reset (?P<name>.+)", "_reset"),
    "set COLUMN to VALUE": ("set (?P<name>.+?) to (?P<value>.+)", "_set"),
    "advance COUNTER": (r"advance (?P<name>.+?)(?: by (?P<value>\S*\d\S*))?", "_advance"),
    "add 1d6 to COUNTER": (r"(?:add|(?P<down>take|subtract)) (?P<value>.+?) (?:to|from) (?P<name>.+)", "_advance"),
    "grow DIE": (rf"(?:grow|(?P<down>shrink)) {_WHOSE}(?P<name>.+?){_BY}", "_step_die"),
    "step DIE up": (rf"step {_WHOSE}(?P<name>.+?) (?:up|(?P<down>down)){_BY}", "_step_die"),
    'TABLE 1-3 becomes "…"': (rf"{_NEXT}(?P<name>.+?) (?P<rolls>[0-9][-–0-9, +]*) becomes {_MAYBE_QUOTED}", "_replace"),
    "+1 to the next TABLE roll": (
        rf"{_AMOUNT} (?:to|on|from) (?:the |your )?(?P<soonest>next )?(?P<name>.+)",
        "_modify",
    ),
    "TABLE +1": (rf"{_NEXT}(?P<name>.+?) ?{_AMOUNT}", "_modify"),
}
# A value or a counter's name can be any words. These show that another effect follows it,
_GOES_ON = r"\b(?:and|or|then|(?<=,)) ?(?:stop|go to|skip|add|advance|roll again)\b"
# and these that a counter does not simply move.
_ONLY_SOMETIMES = r"\b(?:if|unless|when|twice|thrice|(?:[0-9]+|three|four) times$|each$|for each|for every|per)\b"
_NO_EFFECT = regex(r"(?:continue|(?:go|carry) on|proceed|next step|none|no effect)\.?", re.I)
# Outside a `Then` column, these are more likely only prose.
EVERYDAY_WORDS = regex(rf"\b(?:increase|decrease|reduce)\b|^(?:{_NO_EFFECT.pattern})$", re.I)
# Other words for the same effects. Each that fits is applied in turn.
_REWORDINGS = (
    (r"(?:the )?(?:stop|end)(?: here| now| rolling| the (?:procedure|sequence))?!?", "stop"),
    (r"(?:then|and) (.+)", r"\1"),
    (r"(?:→|->|=>) ?(.+)", r"go to \1"),
    (r"roll (?:on )?(.+) next", r"go to \1"),
    (r"increase (?:the )?(.+) by ([0-9d+-]+)", r"add \2 to \1"),
    (r"(?:decrease|reduce) (?:the )?(.+) by ([0-9d+-]+)", r"take \2 from \1"),
    (r"(.+?) ?\+([0-9]*d[0-9]+)", r"add \2 to \1"),
    (r"(.+?) [-−]([0-9]*d[0-9]+)", r"take \2 from \1"),
    (r"add \+?([0-9]+ to .+ roll)", r"+\1"),
    (r"(?:take|subtract) ([0-9]+ from .+ roll)", r"-\1"),
    (rf"({_AMOUNT}) (?:to|on|from) {_THE_NEXT_RUN} (?P<table>.+)", r"next \g<table> \1"),
    (rf"{_THE_NEXT_RUN} (.+)", r"next \1"),
    (rf"(.+ ?{_AMOUNT}) {_THE_NEXT_RUN}", r"next \1"),
    (r"step (up|down) (.+?)( by [0-9]+)?", r"step \2 \1\3"),
    (r"(?!step )(.+) steps? (up|down)( by [0-9]+)?", r"step \1 \2\3"),
    (r"(.+) (grow|shrink)s( by [0-9]+)?", r"\2 \1\3"),
)


class WrittenEffect(NamedTuple):
    """One effect, as it stands in a table."""

    match: re.Match[str]
    text: Text
    table: RollTable

    @property
    def amount(self) -> int:
        return int(self.match["amount"]) * (1 if self.match["sign"] == "+" else -1)

    @property
    def steps(self) -> int:
        return int(self.match["by"] or 1) * (-1 if self.match["down"] else 1)


def written_effects(cell: Text) -> Iterator[Text]:
    """Semicolons part them. So do commas, full stops and "and", where all that they part are effects."""
    for piece in split_text(cell, ";"):
        parts = split_text(piece, r",? (?:and then|and(?! End\b)|then) |[,.] ") if len(piece.flat) < _LONGEST else []
        if len(parts) > 1 and all(_stands_alone(part.plain) for part in parts[:-1]) and find_form(parts[-1].plain):
            yield from parts
        elif not _NO_EFFECT.fullmatch(piece.plain):
            yield piece


def _stands_alone(words: str) -> bool:
    """A value in bare words may go on: `Foe 1 becomes Shield and Sword +1`."""
    form = find_form(words)
    return bool(form and (form[0] not in ("_replace", "_set") or words[-1] in "\"”'’0123456789"))


def find_form(words: str) -> tuple[str, re.Match[str]] | None:
    """The method that reads these words, and their parts."""
    words = words.removesuffix(".")
    if len(words) >= _LONGEST:
        return None
    found = _find_english_form(words)
    fits_any_words = found and found[0] in ("_modify", "_advance") and " " in found[1]["name"]
    return _find_english_form(_in_usual_words(english_effect(words))) if not found or fits_any_words else found


def _in_usual_words(words: str) -> str:
    for pattern, usual_words in _REWORDINGS:
        if other_words := re.fullmatch(pattern, words, re.I):
            words = other_words.expand(usual_words)
    return words


def _find_english_form(words: str) -> tuple[str, re.Match[str]] | None:
    matches = ((method, re.fullmatch(pattern, words, re.I)) for pattern, method in FORMS.values())
    found = next(((method, match) for method, match in matches if match), None)
    if not found or found[0] not in ("_advance", "_set", "_replace", "_add_mark") or words[-1] in "\"”'’":
        return found
    goes_on = f"{_GOES_ON}|{_ONLY_SOMETIMES}" if found[0] == "_advance" else rf"{_GOES_ON}|\b(?:if|unless)\b"
    return None if re.search(goes_on, words[found[1].start("name") :]) else found
