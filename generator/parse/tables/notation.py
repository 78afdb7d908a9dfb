"""The dice that a sentence names, in notation or in words: "two six-sided dice" is `2d6`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from generator.model.dice import Dice
from generator.parse import vocabulary as words
from generator.parse.dice import find_dice
from generator.parse.languages.gloss import gloss_sentence
from generator.parse.vocabulary import number_of


class DiceMention(Struct, frozen=True):
    """Dice in a sentence, and what follows them."""

    dice: Dice
    start: int
    length: int
    after: str


@lru_cache(maxsize=1024)
def in_notation(sentence: str, usual_sides: int = 6) -> str:
    """`Roll two six-sided dice` gives `Roll 2d6`, as does its French. Dice of no stated size have the `usual_sides`."""

    def notation(match: re.Match[str]) -> str:
        sides = match.groupdict().get("sides") or str(usual_sides)
        return f"{number_of(match['count'] or '1')}d{number_of(sides)}"

    def in_words(match: re.Match[str]) -> str:
        return f" {'drop' if match['drops'] else 'keep'} {'highest' if match['high'] else 'lowest'}"

    sentence = gloss_sentence(sentence)
    if not words.MAY_NAME_DICE.search(sentence.lower()):
        return sentence
    sentence = words.LETTER_FOR_A_DIE.sub(in_words, sentence) if words.DICE_AND_A_LETTER.search(sentence) else sentence
    sentence = words.PERCENTILE_DICE.sub("1d100", words.ADDS_ANOTHER_DIE.sub(r"2\1", sentence))
    sentence = words.FATE_DICE.sub("4dF", words.SHORT_DICE.sub(r"\1d6", sentence))
    for pattern in (words.SIDED_DICE, words.COUNTED_DICE, words.PLAIN_DICE):
        sentence = pattern.sub(notation, sentence)
    sentence = words.ONE_PLAIN_DIE.sub(f"1d{usual_sides}", sentence)
    return words.TWO_KINDS_ADDED.sub("+", sentence)


def mentions(sentence: str) -> Iterator[DiceMention]:
    """The dice that could be a table's, which those that measure damage, coins or days are not."""
    measured_until = 0  # In "deals 1d4, or 1d6 if fresh", the second dice measure what the first do.
    for match, dice in find_dice(sentence):
        before, after = sentence[max(0, match.start() - 30) : match.start()], sentence[match.end() :]
        after = after.removeprefix(")") if words.MEASURED.match(after[1:]) else after  # "7 (2d6) fire damage"
        leads_in = sentence.endswith(":") and not after.endswith((" remember:", " note:", " in mind:"))
        is_introduced = leads_in or words.THIS_TABLE.search(sentence)
        for_something_else = words.FOR_SOMETHING_ELSE.match(after) and not is_introduced
        is_rolled = words.ROLL_VERB.search(before + after[:15]) or not before
        counts_things = words.COUNTS_SOMETHING.match(after) and not (is_rolled or words.AN_ARTICLE.search(before))
        is_a_quantity = words.MEASURED.match(after) or words.SO_MANY_ROLLS.match(after) or counts_things
        goes_on = measured_until and words.ALSO_MEASURED.fullmatch(sentence, measured_until, match.start())
        if is_a_quantity or words.DEALT.search(before) or for_something_else or (goes_on and not is_rolled):
            measured_until = match.end()
        else:
            yield DiceMention(dice, match.start(), len(match[0]), after)
