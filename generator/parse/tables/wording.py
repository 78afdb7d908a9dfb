"""Rolls that are put in words: "two six-sided dice", "take the highest", "sixes explode", "count each 5 or 6"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.parse.dice import (
    DiceError,
    find_dice,
    keeping,
    keeping_as_said,
    with_advantage,
    within_limits,
    without_dice,
)
from generator.parse.tables import vocabulary as words
from generator.parse.tables.vocabulary import number_of


class UnreadWords(Exception):
    """These words change a roll, in a way that cannot be told or cannot be rolled."""


@dataclass(frozen=True)
class Mention:
    """Dice in a sentence, and what follows them."""

    dice: Dice
    start: int
    after: str


@lru_cache(maxsize=1024)
def in_notation(sentence: str) -> str:
    """`Roll two six-sided dice` gives `Roll 2d6`."""

    def notation(match: re.Match[str]) -> str:
        sides = match.groupdict().get("sides") or "6"
        return f"{number_of(match['count'] or '1')}d{number_of(sides)}"

    def in_words(match: re.Match[str]) -> str:
        return f" {'drop' if match['drops'] else 'keep'} {'highest' if match['high'] else 'lowest'}"

    sentence = words.LETTER_FOR_A_DIE.sub(in_words, sentence) if words.DICE_AND_A_LETTER.search(sentence) else sentence
    sentence = words.PERCENTILE_DICE.sub("1d100", words.ADDS_ANOTHER_DIE.sub(r"2\1", sentence))
    for pattern in (words.SIDED_DICE, words.COUNTED_DICE, words.PLAIN_DICE):
        sentence = pattern.sub(notation, sentence)
    return words.TWO_KINDS_ADDED.sub("+", sentence)


def mentions(sentence: str) -> Iterator[Mention]:
    """The dice that could be a table's, which those that measure damage, coins or days are not."""
    for match, dice in find_dice(sentence):
        before, after = sentence[max(0, match.start() - 30) : match.start()], sentence[match.end() :]
        is_introduced = sentence.endswith(":") or words.THIS_TABLE.search(sentence)
        for_something_else = words.FOR_SOMETHING_ELSE.match(after) and not is_introduced
        is_rolled = words.ROLL_VERB.search(before + after[:15]) or not before
        is_a_quantity = words.MEASURED.match(after) or (words.COUNTS_SOMETHING.match(after) and not is_rolled)
        if not (is_a_quantity or words.DEALT.search(before) or for_something_else):
            yield Mention(dice, match.start(), after)


def without_asides(sentence: str) -> str:
    """Without a second roll that it offers for special cases."""

    def kept(aside: re.Match[str]) -> str:
        follows_dice = any(find_dice(sentence[: aside.start()]))
        return "" if follows_dice and (any(find_dice(aside[0])) or words.HAS_A_CONDITION.search(aside[0])) else aside[0]

    return words.ASIDE.sub(kept, sentence)


def as_worded(dice: Dice, sentence: str) -> Dice:
    """These dice, rolled in the way that the sentence says. Raises `UnreadWords`."""
    if unread := words.OTHER_ARITHMETIC.search(sentence) or words.SOME_DICE.search(sentence):
        raise UnreadWords(unread[0])
    term = dice.terms[0]
    try:
        for read in (_exploding, _kept, _added_up, _as_digits):
            term = read(term, sentence)
        if term == dice.terms[0] and words.COMMAND.search(sentence) and words.DOES_SOMETHING_ELSE.search(sentence):
            raise UnreadWords(sentence)
        if term == dice.terms[0]:
            return dice
        if len(dice.terms) > 1 or dice.terms[0].kind == "digits":
            raise UnreadWords(sentence)
        return within_limits(sentence, Dice((term,), dice.constant))
    except DiceError:
        raise UnreadWords(sentence) from None


def as_a_pool(dice: Dice, sentence: str) -> Dice | None:
    """These dice as a count of successes, if the sentence names the faces that succeed."""
    term = dice.terms[0]
    if len(dice.terms) > 1 or term.kind != "sum" or term.keep or not words.SUCCESSES.search(sentence):
        return None
    faces = sorted(_faces_named(sentence, term.sides))
    is_one_end = faces and len(faces) < term.sides and (faces[0] == 1 or faces[-1] == term.sides)
    if not is_one_end or faces != list(range(faces[0], faces[-1] + 1)):
        return None
    return Dice((structs.replace(term, successes=(faces[0], faces[-1])),))


def with_number_added(mention: Mention) -> Dice:
    """As in `Roll 1d6 and add 2`."""
    added = words.ADDS_A_NUMBER.match(mention.after)
    if not added:
        return mention.dice
    amount = -number_of(added["amount"]) if added["less"] else number_of(added["amount"])
    return Dice(mention.dice.terms, mention.dice.constant + amount)


def times_said(sentence: str) -> int:
    """How many times it says to roll."""
    said = words.THROWS.search(sentence)
    return number_of(said["word"] or said["count"]) if said else 1


def _faces_named(sentence: str, sides: int) -> set[int]:
    faces: set[int] = set()
    for said in words.FACE.finditer(words.TIMES.sub("", without_dice(sentence))):
        if words.COUNTS_SUCCESSES.match(said.string, said.end()):
            continue
        face = number_of(said["face"])
        if said["above"] or said["below"]:
            faces.update(range(face + 1, sides + 1) if said["above"] else range(1, face))
        else:
            highest = sides if said["up"] or said["least"] else int(said["to"] or face)
            faces.update(range(1 if said["down"] else face, highest + 1))
    return faces if all(1 <= face <= sides for face in faces) else set()


def _exploding(term: Term, sentence: str) -> Term:
    if not words.EXPLODES.search(sentence):
        return term
    faces = _faces_named(sentence, term.sides)
    if term.kind != "sum" or (faces and faces != {term.sides} and not words.SUCCESSES.search(sentence)):
        raise UnreadWords(sentence)
    if not faces and not words.NAMES_AN_EXPLOSION.search(sentence):
        raise UnreadWords(sentence)
    is_limited = words.TIMES.search(sentence) or words.AT_MOST_ONCE.search(sentence)
    return structs.replace(
        term, explosions=times_said(sentence) if is_limited else term.explosions or limits.EXPLOSIONS
    )


def clauses_that_keep(sentence: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Those like "only the better one matters", each with whether it drops its dice."""
    for clause in words.CLAUSE.finditer(sentence) if words.HIGH_OR_LOW.search(sentence) else ():
        if which := words.HIGH_OR_LOW.search(clause[0]):
            rest = without_dice(f"{clause[0][: which.start()]} the {clause[0][which.end() :]}")
            unknown = words.SAYS_NO_MORE.sub("", words.KEEPING.sub("", words.DROPPING.sub("", rest)))
            if not any(map(str.isalpha, unknown)):
                yield which, bool(words.DROPPING.search(rest))
            elif _plainly_keeps(which, rest):
                yield which, False


def _plainly_keeps(which: re.Match[str], rest: str) -> bool:
    is_singled_out = words.SINGLES_OUT.search(which.string, 0, which.start()) or which[0].startswith("only")
    is_of_a_die = words.A_DIE_OR_NOTHING.match(which.string, which.end())
    return bool(is_singled_out and is_of_a_die) and not (words.REVERSES.search(rest) or words.DROPPING.search(rest))


def _kept(term: Term, sentence: str) -> Term:
    said = [*words.KEEPS.finditer(sentence)] or [*words.KEEPS_PLAINLY.finditer(sentence)]
    clauses = [] if said else [*clauses_that_keep(sentence)]
    throws = 1 if term.keep or term.explosions else times_said(sentence)
    if not said and not clauses:
        if not term.keep and words.ADVANTAGE_ON_A_ROLL.search(sentence):
            return with_advantage(term, sentence)
        if not term.keep and term.count * throws > 1 and words.HIGH_OR_LOW_DIE.search(sentence):
            raise UnreadWords(sentence)
        return term
    if words.BOTH_ENDS.search(sentence):
        raise UnreadWords(sentence)
    if term.count == 1:
        if so_many := words.OF_SO_MANY.search(sentence):
            throws = number_of(so_many["count"] or so_many["rolled"])
        term = structs.replace(term, count=2 if words.ONE_MORE_DIE.search(sentence) else throws)
    elif throws > 1 and words.TIMES.search(sentence):  # The better of two totals is not the best of their dice.
        raise UnreadWords(sentence)
    readings = {keeping_as_said(term, match) for match in said}
    for which, drops in clauses:
        amount = number_of(which["before"] or which["after"] or "1")
        readings.add(keeping(term, amount, highest=bool(which["high"] or which["more"]), drop=drops))
    if len(readings) > 1 or term.count == 1:
        raise UnreadWords(sentence)
    return readings.pop()


def _dice_thrown(term: Term, sentence: str) -> int:
    """The "two dice" of "roll 2d6 and add the two dice" are the same two."""
    return term.count * times_said(sentence) if term.count == 1 or words.TIMES.search(sentence) else term.count


def _added_up(term: Term, sentence: str) -> Term:
    """`Roll a d6 twice and add them`."""
    if term.keep or term.explosions or not words.SUMMED.search(sentence) or words.COLUMN.search(sentence):
        return term
    return structs.replace(term, count=_dice_thrown(term, sentence))


def _as_digits(term: Term, sentence: str) -> Term:
    if _dice_thrown(term, sentence) != 2 or not words.AS_DIGITS.search(sentence):
        return term
    return Term(1, 100) if term.sides == 10 else Term(2, term.sides, "digits")
