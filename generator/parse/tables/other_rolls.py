"""Whether a sentence near a table is about some other roll of the same dice. All patterns are of senses.

In "To heal, roll 2d8 and keep the higher. Then roll for a dream", only the second roll is the table's.
"""

from typing import Literal

from generator.parse.patterns import regex
from generator.parse.tables.conditions import THIS_TABLE
from generator.parse.tables.context import Context, Sentence
from generator.parse.tables.draft import Draft
from generator.parse.tables.senses import any_of, has, senses, worldly

Whose = Literal["this table's", "another", "unclear"]

_STEM = regex(r"[^\W\d]{4}(?<!\w{5})")  # The start of a word, so that "towns" finds "Town size".
_A_PURPOSE = regex(r"\bfor (?:a |the )?(?:x|result (?:of )?x)\b|^(?:to x|when)\b|\bto x$|\bcheck\b")
_A_NEW_ROLL = any_of(
    r"\broll (?:for )?(?:a|the) x\b(?! table| x table| (?:x )?on the (?:other|x) table)",  # "Roll for a dream."
    r"\b(?:x|check)\b.* roll (?:a dice )?(?:on )?(?:this|below|the table)\b",  # "On a fumble, roll below."
)


def whose_roll(sentence: Sentence, draft: Draft, context: Context) -> Whose:
    """It is the table's unless it has a purpose of its own, and the header has already said what to roll."""
    said = senses(sentence.words)
    if not draft.stated or sentence.is_title or THIS_TABLE.search(said) or not _A_PURPOSE.search(said):
        return "this table's"
    names = _stems(" ".join([context.titles, *(heading.plain for heading in draft.headings)]))
    if names & _stems(sentence.words) or sentence not in context.sentences:
        return "this table's"
    if sentence.is_below and has(said, "dice"):
        return "unclear" if said.startswith("roll") and not has(said, "check") else "another"
    following = context.sentences[context.sentences.index(sentence) + 1 :]
    rivals = [line for line in following if not line.is_below and not line.is_title and _leads_in_afresh(line)]
    if not rivals:
        return "this table's"
    return "another" if has(said, "check") or any(names & _stems(line.words) for line in rivals) else "unclear"


def _stems(words: str) -> set[str]:
    """Of those that are about the game's world."""
    return {stem for word in words.lower().split() if senses(word).startswith("x") for stem in _STEM.findall(word)}


def _leads_in_afresh(sentence: Sentence) -> bool:
    said = senses(sentence.words)
    is_only_story = worldly(said) > 0 and not has(said, "this", "below", "table", "result", "read")
    return bool(_A_NEW_ROLL.search(said)) or (is_only_story and sentence.written.endswith(":"))
