"""Reduces a sentence to the senses of its words, so that one rule of reading holds for every way to word a thing.

"Grab 2d6; the bigger one is what counts" gives `x dice , the high 1 is which count`. An `x` is a word about the game's
world, and a clause with several of them is not about dice. `#6` is a face of a die, and `#6s` is "sixes".
"""

# ruff: noqa: E501 (a pattern is easier to read on one line)

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from generator.parse import vocabulary as words
from generator.parse.patterns import regex
from generator.parse.tables.lexicon import SENSES
from generator.parse.tables.notation import mentions

_DICE, _NAME = "\ue000", "\ue001"  # They stand for dice and for a column's heading, until those are senses.
_TOKEN = regex(
    rf"[{_DICE}{_NAME}]|[0-9]*d[0-9]\w*|[0-9]+[- ]in[- ][0-9]+|[0-9]+(?:-[a-z]+|%|st\b|nd\b|rd\b|th\b)"
    r"|[0-9]+(?:'?s\b|[-–][0-9]+|\+)?|w/|[^\W\d_]+(?:['-][^\W\d_]+)*|[,;:()—–&]|[.!?](?= \S)|[-+−](?=[0-9])|\+"
)
_A_FIGURE = regex(r"([0-9]{1,9})(?:'?(s)|([-–][0-9]{1,9}|\+))?")
_LONGEST_PHRASE = 4
_BEFORE_A_FACE = {"a", "any", "natural", "shows", "least"}
_BEFORE_A_FIGURE = {"roll", "reroll", "result", "on", "each", "all", "drop", "not", "but", "under", "above", "become",
                    "below", "first"}  # fmt: skip
_COUNTED = {"times", "apart", "die", "dice", "roll", "result", "column", "columns", "row", "tables", "check", "high",
            "low", "entry"}  # fmt: skip
# Over a column called "Result", that word is still about results.
_FIT_FOR_A_HEADING = {"x", "part", "parts", "check", "modifier", "success", "apart"}
_CLAUSE_END = regex(r"(?:^| )(?:,|and|but|then)(?= |$)")
_THE_DICE = r"(?:it|them all|them|all|(?:the |that |a )?(?:die|dice))"
# What words mean together, in the order in which they are put together.
_PHRASES = {
    r"\b(?:x|you|them) die(?= (?:in|on|at|of|x|,|and|if|when)\b|$)(?<!the x die)(?<!a x die)": "x x",  # "Many die here."
    r"\b(?:keep|has) (?:dis)?advantage of\b|\bx explode\b|\b(?:the result|a row|row) of x\b": "x x",
    r"\b((?:the|this|that|x|high|low|apart|other) )#1s": r"\1x",  # "The old ones."
    r"\bmix(?= (?:a |the |[0-9] )?x)": "x",
    r"(?:(?<=is )|(?<=shows )|(?<=until ))parity\b(?! (?:x|high|low|more|less|if))": "pattern",  # "If it is even."
    r"\bparity\b ?": "",
    r"\bsame result\b(?! (?:for|in|on) (?:all|each))": "repeat",
    r"\b1 more (?=die|dice|roll)": "another ",
    r"\bread only at\b": "read only",
    r"\beach 1\b(?! times)": "each",
    r"(?<=\S )result in\b(?! (?:a|the|each) (?:row|column))": "means",
    rf"\b(?:roll|try) (?:{_THE_DICE} )?(?:again|above(?= ,|$))|\bkeep (?:on )?roll\b": "reroll",
    r"\broll (?:a )?another(?: die| dice| 1)?(?= , | and add|$)": "reroll",
    r"\b(?:roll|keep|x) (the (?:\S+ ){1,3}|it |them )aside\b": r"drop \1",
    r"\b(?:roll|keep|x|subtract) aside(?= the (?:[0-9] )?(?:high|low))|\bnot (?:is )?count\b": "drop",
    r"\bmay explode\b": "explode",
    r"\b(?:subtract|less|roll)(?= the (?:[0-9] )?(?:high|low)(?: die| 1)?(?: ,|$))": "drop",
    r"\b(?:x|combine) (?:them|the (?:[0-9] )?(?:parts|result)) together\b": "combine them",
    r"\b(?:the|all) (?:[0-9] )?(?:die|roll) (?:is |shows )?(?:together|fitting|(?:the )?same)\b(?! become| x)": "pattern",
    r"\b(shows|is) more\b": r"\1 high",
    r"\b(shows|is) less\b": r"\1 low",
    r"\b([2-9]) (?:(?:apart |dice |x )?roll\b(?! (?:a|dice)\b)|apart times)": r"\1 times",
    r"\bmax\b(?! (?:of |is |at |result |roll )*#?[0-9])": "high",
    r"\bmin\b(?! (?:of |is |at |result |roll )*#?[0-9])": "low",
    r"(?<!x )\b((?:result|roll) of |(?:result|roll|it|die) is )([0-9])(?![0-9]* (?:x|die|dice|times))": r"\1#\2",
    r"\b(each|all) ([2-9])(?= (?:become|is|count|you roll)\b)": r"\1 #\2",
    r"\b([0-9]+) (?:or|and) (?:high|more|above)\b": r"\1+",
    r"\b([0-9]+) (?:or|and) (?:low|less|below|under)\b": r"\1-",
    r"(#\S+) (?:,|and|or) (?:or |and )?(?:a )?#?([0-9]+s?)\b(?! (?:times|die|x))": r"\1 or #\2",
    r"\b(x (?:or|and)) (?:high|low)\b": r"\1 x",  # "Third level or higher."
}
_ANY_PHRASE = tuple((regex(pattern), meaning) for pattern, meaning in _PHRASES.items())


@lru_cache(maxsize=4096)
def senses(sentence: str, names: tuple[str, ...] = ()) -> str:
    """Its dice must be in notation. Each of `names`, the headings of a table's columns, gives `name`."""
    for start, length in reversed([(said.start, said.length) for said in mentions(sentence)]):
        sentence = f"{sentence[:start]} {_DICE} {sentence[start + length :]}"
    sentence = sentence.lower().replace("’", "'")
    stems = sorted((name.lower().removesuffix("s") for name in names if name), key=len, reverse=True)
    names_them_all = len(stems) > 1 and all(stem in sentence for stem in stems)  # Then "Hide" is no verb.
    for stem in stems:
        if stem in sentence and (names_them_all or _lexicon().get(stem, "x") in _FIT_FOR_A_HEADING or stem == "face"):
            sentence = re.sub(rf"(?<!\w){re.escape(stem)}(?:e?s)?(?!\w)", f" {_NAME} ", sentence)
    said = " ".join(_with_faces(list(_looked_up(_TOKEN.findall(sentence)))))
    for phrase, meaning in _ANY_PHRASE:
        said = phrase.sub(meaning, said)
    return " ".join(said.split())


def any_of(*patterns: str) -> re.Pattern[str]:
    """For patterns of senses."""
    return regex("|".join(patterns))


def clauses(said: str) -> list[str]:
    return [clause for part in _CLAUSE_END.split(said) if (clause := part.strip())]


def worldly(said: str) -> int:
    """How many of its words are about the game's world."""
    return sum(sense in ("x", "name", "check") for sense in said.split())


def has(said: str, *wanted: str) -> bool:
    return not set(said.split()).isdisjoint(wanted)


@cache
def _lexicon() -> dict[str, str]:
    """A word as it is listed comes before the form of a verb that is spelt the same."""
    entries = [(word.replace("_", " "), sense) for sense, listed in SENSES.items() for word in listed.split()]
    forms = {form: sense for word, sense in entries if word.endswith("*") for form in _forms(word[:-1])}
    return forms | {word.removesuffix("*"): sense for word, sense in entries} | {_DICE: "dice", _NAME: "name"}


def _forms(verb: str) -> list[str]:
    stems = (verb.removesuffix("e"), verb + verb[-1])  # As in "taking" and "dropping".
    return [f"{verb}s", f"{verb}es", *(stem + ending for stem in stems for ending in ("ed", "ing"))]


def _looked_up(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each word or phrase with its sense. The longest phrase is taken."""
    lexicon, place = _lexicon(), 0
    while place < len(tokens):
        for length in range(_LONGEST_PHRASE, 0, -1):
            if (written := " ".join(tokens[place : place + length])) in lexicon:
                break
        place += length
        if sense := lexicon.get(written) if written in lexicon else _unlisted(written):
            yield written, sense


def _unlisted(word: str) -> str:
    if word in words.NUMBERS:
        return str(words.NUMBERS[word])
    if word in words.FACES:
        return f"#{words.FACES[word]}s"
    if figure := _A_FIGURE.fullmatch(word):
        return f"#{figure[1]}s" if figure[2] else figure[1] + (figure[3] or "").replace("–", "-")
    return "roll" if not word.startswith(("roll", "throw")) and words.ROLL_VERB.match(word) else "x"


def _with_faces(read: list[tuple[str, str]]) -> Iterator[str]:
    """A number is a face in "on a 6" and "reroll 1", but not in "a 10 foot pole" or "roll 3 times"."""
    padded = [("", ""), *read, ("", "")]
    for (_, before), (written, sense), (next_word, after) in zip(padded, padded[1:], padded[2:], strict=False):
        is_figure = written[0].isdigit() and sense[0].isdigit()
        if not is_figure and written not in words.NUMBERS:
            yield sense
        elif _is_an_amount(before, next_word, after):
            yield "x"
        else:
            yield f"#{sense}" if _is_a_face(before.rpartition(" ")[2], after, is_figure) else sense


def _is_an_amount(before: str, next_word: str, after: str) -> bool:
    has_a_unit = next_word in ("percent", "chance") or (after != "shows" and words.MEASURED.match(f" {next_word}"))
    return bool(has_a_unit) or (before == "least" and after in ("x", "success"))


def _is_a_face(before: str, after: str, is_figure: bool) -> bool:
    if after in _COUNTED:
        return after == "roll" and before in ("a", "any")  # "Any six rolled."
    if after == "x":
        return before in _BEFORE_A_FACE and (is_figure or before != "any")  # Not "any four guards".
    return before in _BEFORE_A_FACE or (is_figure and before in _BEFORE_A_FIGURE)
