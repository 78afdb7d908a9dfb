"""What the header and the sentences around a table say about how its dice are rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import structs

from generator.model.dice import Dice
from generator.parse.tables import vocabulary as words
from generator.parse.tables.context import Context, Sentence, dice_in
from generator.parse.tables.draft import Draft
from generator.parse.tables.verdict import Verdict, quoted
from generator.parse.tables.wording import (
    Mention,
    UnreadWords,
    as_a_pool,
    as_worded,
    clauses_that_keep,
    in_notation,
    mentions,
    with_number_added,
    without_asides,
)

_SHORT_SENTENCE = 40  # Characters. One this short needs no verb to be an instruction.
# "When you camp, roll…" may be the only way to roll the table; "If tired, roll… instead" never is.
Applies = Literal["always", "on an occasion", "on a condition", "as an exception"]


@dataclass(frozen=True)
class Instruction:
    """A sentence about this table's roll."""

    words: str
    dice: Dice | None  # None if the words cannot be read.
    is_plain: bool  # It names the dice, and does nothing with them.
    is_prose: bool  # Not a header or a title.
    applies: Applies


def instructions(draft: Draft, context: Context, dice: Dice | None) -> Iterator[Instruction]:
    """Those about dice of the same size as `dice`, or with no `dice`, about any."""
    in_hand = dice  # The dice that "take the highest" would mean.
    follows_a_roll = False
    header = Sentence(in_notation(draft.key_heading.plain), is_title=True)
    for sentence in (*_said_of_every_table(context), *context.sentences, header):
        if sentence is not header:
            sentence = sentence._replace(words=without_asides(sentence.words))
        named = [] if words.SOME_DICE.search(sentence.words) else list(mentions(sentence.words))
        own = next((mention for mention in named if not dice or _are_alike(mention.dice, dice)), None)
        if sentence.opens_paragraph or sentence.is_title:
            follows_a_roll, in_hand = False, in_hand or dice
        if own and _is_an_instruction(sentence):
            is_restated = sentence is header and dice and own.dice.terms[0] == structs.replace(dice.terms[0], times=1)
            in_hand, follows_a_roll = dice if is_restated else with_number_added(own), True
        elif named:
            in_hand, follows_a_roll = None, False
            continue
        elif not (follows_a_roll or sentence is header or _is_about_the_table(sentence)):
            continue
        if in_hand:
            instruction = _read(draft, sentence, in_hand, own)
            if instruction.applies != "as an exception":
                in_hand = instruction.dice
            if own or not instruction.is_plain:
                yield instruction


def _said_of_every_table(context: Context) -> list[Sentence]:
    """As in "On every table in this chapter, roll two dice and use the lower"."""
    further_up = (line for line in reversed(context.handed_down) if words.ALL_TABLES.search(line.words))
    return [
        line._replace(opens_paragraph=True)
        for line in further_up
        if any(clauses_that_keep(line.words)) or words.KEEPS.search(line.words)
    ]


def _are_alike(said: Dice, dice: Dice) -> bool:
    return said.sides == dice.sides


def _is_an_instruction(sentence: Sentence) -> bool:
    """For a sentence that names dice of the table's size."""
    said = sentence.words
    is_worded = words.ROLL_VERB.search(said) or words.HIGH_OR_LOW_DIE.search(said) or any(clauses_that_keep(said))
    return sentence.is_title or len(said) < _SHORT_SENTENCE or bool(is_worded)


def _is_about_the_table(sentence: Sentence) -> bool:
    """For a sentence that names no dice."""
    said = sentence.words
    if words.ANOTHER_ROLL.search(said):
        return False
    if any(clauses_that_keep(said)) and (words.A_DICE_WORD.search(said) or words.KEEPING.search(said)):
        return True
    if words.OPENS_WITH_A_FACE.match(said) and words.EXPLODES.search(said):
        return True
    if words.ROLL_VERB.search(said):
        signs = (words.COMMAND, words.THIS_TABLE, words.SOME_DICE)
        return (sentence.is_title and "(" in said) or any(sign.search(said) for sign in signs)
    openings = (words.KEEPS, words.OTHER_ARITHMETIC, words.ADVANTAGE_ON_A_ROLL)
    is_an_order = not sentence.is_title and any(opening.match(said) for opening in openings)
    return is_an_order or bool(words.EXPLODING_FACES.search(said))


def _read(draft: Draft, sentence: Sentence, dice: Dice, own: Mention | None) -> Instruction:
    if sentence.is_title and sentence.words in (dice.label, str(dice)) and dice == draft.stated:  # As most headers are.
        return Instruction(sentence.words, dice, is_plain=True, is_prose=False, applies="always")
    applies = _when_it_applies(sentence.words, own)
    try:
        worded = as_worded(dice, sentence.words)
    except UnreadWords:
        return Instruction(sentence.words, None, is_plain=False, is_prose=not sentence.is_title, applies=applies)
    pool = as_a_pool(worded, sentence.words)
    if pool and draft.bounds[0] <= 1 and draft.bounds[1] <= pool.high:
        worded = pool
    is_special = worded.constant or any(term.keep or term.explosions or term.successes for term in worded.terms)
    is_plain = worded == dice and not (own and is_special)
    return Instruction(sentence.words, worded, is_plain=is_plain, is_prose=not sentence.is_title, applies=applies)


def _when_it_applies(sentence: str, own: Mention | None) -> Applies:
    if words.EXPLODES.search(sentence):
        sentence = words.IF_A_FACE_SHOWS.sub("", sentence)
    sentence = words.NO_CONDITION.sub("", words.OTHERWISE.sub("", sentence))
    if words.OPTIONAL.search(sentence) or words.DENIAL.search(sentence) or words.SOMEONE_ROLLS.search(sentence):
        return "as an exception"
    if own and with_number_added(own).constant and words.FOR_EACH.match(own.after):
        return "as an exception"
    if words.ONLY_IF.search(sentence) or words.IN_A_CIRCUMSTANCE.search(sentence):
        return "on a condition" if own and not words.ADVANTAGE_ON_A_ROLL.search(sentence) else "as an exception"
    if words.WHENEVER.search(sentence) or words.QUALIFIED.search(sentence):
        is_situational = words.ADVANTAGE_ON_A_ROLL.search(sentence) and not own
        return "as an exception" if is_situational else "on an occasion"
    is_a_command = (
        own or "(roll" in sentence.lower() or words.COMMAND.search(sentence) or words.THIS_TABLE.search(sentence)
    )
    is_for_someone = words.SOMEONE_ELSE_ROLLS.search(sentence) and not words.EXPLODES.search(sentence)
    return "on a condition" if is_for_someone and not is_a_command else "always"  # "Halflings roll twice and…"


def dice_as_instructed(draft: Draft, context: Context, dice: Dice | None) -> list[Dice]:
    """The rolls that the words ask for, the last first."""
    told = instructions(draft, context, dice)
    return [said.dice for said in told if said.dice and said.applies != "as an exception"][::-1]


def as_instructed(verdict: Verdict, draft: Draft, context: Context) -> Verdict:
    """The verdict with its dice rolled as the words say, or in doubt if they cannot be."""
    if not verdict.dice:
        return verdict
    dice = verdict.dice
    told = list(instructions(draft, context, dice))
    has_a_plain_roll = any(said.is_plain and said.is_prose and said.applies != "as an exception" for said in told)
    ruling: list[Instruction] = []
    by_condition = {said.dice for said in told if said.applies == "on a condition" and not said.is_plain}
    if dice in by_condition and not draft.stated and any(said.is_plain and said.is_prose for said in told):
        dice = next(said.dice for said in told if said.is_plain and said.is_prose) or dice
        return verdict.amended("left-to-referee", f"it is otherwise rolled on {dice.label}", dice=dice)
    for said in (said for said in told if not said.is_plain and said.dice != dice):
        if said.applies == "as an exception" or (has_a_plain_roll and said.applies != "always"):
            verdict = verdict.amended("left-to-referee", f"{quoted(said.words)} applies only sometimes")
        else:
            ruling.append(said)
    if not ruling:
        return verdict
    last = ruling[-1]
    for said in ruling:
        if not said.dice or said.applies == "on a condition" or not _builds_up_to(said.dice, last.dice):
            because = f"{quoted(said.words)} seems to change its roll, in a way that cannot be read"
            return verdict.amended("unread-words", because, is_doubt=True)
    if last.dice and (draft.share(last.dice) == 1 or (last.dice.low, last.dice.high) == (dice.low, dice.high)):
        return verdict.amended("dice-in-words", f"{quoted(last.words)} makes it {last.dice.label}", dice=last.dice)
    because = f"{quoted(last.words)} gives totals that its rows do not cover"
    return verdict.amended("unread-words", because, is_doubt=True)


def _builds_up_to(earlier: Dice, later: Dice | None) -> bool:
    """ "Sixes explode. Keep the highest." is one roll, but "Keep the highest. Keep the lowest." is two."""
    if later is None:
        return True
    first, second = earlier.terms[0], later.terms[0]
    return first.keep in (0, second.keep) and earlier.constant in (0, later.constant)


def contradicting_dice(draft: Draft, context: Context, dice: Dice) -> Dice | None:
    """The dice that the sentence above says to roll, if they cannot be this table's."""
    told = next(iter(context.instructed), None) or _commanded(draft, context, dice) or _more_dice(context, dice)
    if draft.shares_results or not told:
        return None
    in_prose = [said.dice for said in instructions(draft, context, None) if said.dice and said.is_prose]
    if any(said.terms == dice.terms for said in dice_in(context.lead) + in_prose):
        return None
    term = dice.terms[0]
    if term.keep and (told.terms[0].count, told.sides) == (term.count, term.sides):  # The header says which to keep.
        return None
    one_at_a_time = len(draft.headings) > 1 or words.ONE_AT_A_TIME.search(context.sentence)
    is_digits = term.kind == "digits" or (dice.sides, told.label) == (100, "2d10")
    same_faces = told.sides == dice.sides or told.label == "2d10"
    return None if same_faces and (is_digits or (one_at_a_time and told.sides == dice.sides)) else told


def _more_dice(context: Context, dice: Dice) -> Dice | None:
    """A bare "Roll 2d6." anywhere beside a d6 table, with no word of what the second die is for."""
    commands = (line.words for line in context.sentences if words.ROLL_VERB.search(line.words))
    usual = (
        line for line in commands if not words.HAS_A_CONDITION.search(line) and not words.PURPOSE_FIRST.search(line)
    )
    named = (said.dice for line in usual for said in mentions(line) if not words.FOR_A_PURPOSE.search(said.after))
    return next((said for said in named if said.sides == dice.sides and said.high > dice.high + said.constant), None)


def _commanded(draft: Draft, context: Context, dice: Dice) -> Dice | None:
    """A longer command may be for some other roll, but not if it is of this table's dice or the table names none."""
    if not words.COMMAND.search(context.sentence) or words.ANOTHER_ROLL.search(context.sentence):
        return None
    has_no_die_of_its_own = not draft.stated and dice not in context.labelled + context.titled
    return next((said for said in dice_in(context.sentence) if said.sides == dice.sides or has_no_die_of_its_own), None)
