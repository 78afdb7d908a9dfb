"""Which of the sentences around a table speak of its roll, and what roll they come to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from msgspec import Struct, structs

from generator.model.dice import Dice
from generator.parse import vocabulary as words
from generator.parse.dice import find_dice
from generator.parse.languages.gloss import gloss_sentence
from generator.parse.patterns import regex
from generator.parse.tables.conditions import THIS_TABLE, Applies, when_it_applies
from generator.parse.tables.context import Context, Sentence, dice_in
from generator.parse.tables.draft import Draft
from generator.parse.tables.headings import dice_named
from generator.parse.tables.notation import DiceMention, in_notation, mentions
from generator.parse.tables.other_rolls import whose_roll
from generator.parse.tables.senses import has, senses, worldly
from generator.parse.tables.verdict import Verdict, quoted
from generator.parse.tables.wording import UnreadWords, as_worded, chooses_a_die, throws_in

_SHORT_SENTENCE = 40  # Characters. One this short needs no verb to be an instruction.

# These patterns are of senses, not of words.
_OF_DICE = regex(r"\b(?:roll|reroll|die|dice|result|pattern|explode|advantage|disadvantage|digits)\b|#")
_LEADS_TO_A_ROLL = regex(r"\bdice\b.* (?:on|if) (?:\S+ ){0,4}#.* (?:roll|read)\b")  # "Roll 1d6: on a 1, roll here."
# "A d4 in town", "a d6 for tier 2", "Off the road, roll a d8".
_DICE_FOR_A_CASE = regex(
    r"\bdice (?:(?:in|at|by|if|when|under|on) (?:\w+ ){0,3}?x\b(?! table)|for x [0-9])"
    r"|\b(?:in|at|by|if|when|under|on|aside) (?:\w+ ){0,4}?x (?:, )?(?:you )?(?:roll |read )?(?:a )?dice\b"
)
_ENDS_IN_A_ROLL = regex(r" (?:(?:with|at) (?:dis)?advantage|(?:keep|drop) (?:the )?(?:high|low)(?: of [2-9]| die)?)$")
_USUAL_DICE = regex(r"^roll (?:a )?dice ,|\botherwise\b")
_MODIFIER_WITH_A_CONDITION = regex(
    r"(?:,|and) (?:add|subtract) [0-9]+ (?:(?:to|from) the \w+ )?(?:if|when|for|per|in|at|on)\b[^,]*"
)


class Instruction(Struct, frozen=True):
    """A sentence about this table's roll."""

    words: str
    dice: Dice | None  # None if the words cannot be read.
    is_plain: bool  # It names the dice, and does nothing with them.
    is_prose: bool  # Not a header or a title.
    applies: Applies


def instructions(draft: Draft, context: Context, dice: Dice | None) -> Iterator[Instruction]:
    """Those about dice of the same size as `dice`, or with no `dice`, about any."""
    listener = _Listener(draft, context, dice)
    for sentence in (*context.said_of_every_table, *context.sentences, listener.header):
        if instruction := listener.hear(sentence):
            yield instruction


class _Listener:
    """Follows the sentences in order, since one may go on with the roll that another began."""

    def __init__(self, draft: Draft, context: Context, dice: Dice | None) -> None:
        self.header = Sentence.of(draft.key_heading.plain, is_title=True)
        self._draft, self._context, self._dice = draft, context, dice
        self._in_hand = dice  # The dice that "take the highest" would mean.
        self._topic: Literal["this roll", "another roll"] | None = None  # Of the paragraph so far.
        self._throws = 1  # In the sentence before.

    def hear(self, sentence: Sentence) -> Instruction | None:
        dice, is_header = self._dice, sentence is self.header
        if sentence.opens_paragraph or sentence.is_title:
            self._topic = None
        if dice and sentence.written in (dice.label, str(dice)) and dice == self._draft.stated:  # As most headers are.
            return None
        written = sentence.written if is_header else _without_asides(gloss_sentence(sentence.written))
        written = in_notation(written, dice.sides if dice and dice.sides < 100 else 6)
        said, has_no_count = senses(written), bool(words.SOME_DICE.search(written))  # "A die for each rank."
        named = [] if has_no_count else list(mentions(written))
        own = _own_mention(named, dice)
        is_of_this_table = THIS_TABLE.search(said.replace("the roll", ""))
        if own and _is_an_instruction(sentence, said):
            is_restated = is_header and dice and own.dice.terms[0] == structs.replace(dice.terms[0], times=1)
            self._in_hand, self._topic = dice if is_restated else own.dice, "this roll"
        elif named or (has(said, "check") and _OF_DICE.search(said) and not is_of_this_table):
            self._topic = "another roll"
            return None
        elif not (is_header or self._is_about_the_table(sentence, said)):
            return None
        said = self._with_earlier_throws(said)
        if not own and not sentence.opens_paragraph and self._follows_a_question(sentence):
            said = f"if x , {said}"
        if not self._in_hand:
            return None
        instruction = _read(self._draft, sentence, said, None if has_no_count else self._in_hand, own)
        whose = "this table's" if instruction.is_plain else whose_roll(sentence, self._draft, self._context)
        if whose == "another":
            self._in_hand, self._topic = dice, "another roll"
            return structs.replace(instruction, applies="as an exception")
        if whose == "unclear":
            instruction = structs.replace(instruction, dice=None)
        if instruction.applies != "as an exception":
            self._in_hand = instruction.dice or self._in_hand
        return instruction if own or not instruction.is_plain else None

    def _follows_a_question(self, sentence: Sentence) -> bool:
        """As in "Hurt? Roll with disadvantage"."""
        pairs = pairwise(self._context.sentences)
        return any(after is sentence and words.YES_OR_NO.match(line.words) for line, after in pairs)

    def _with_earlier_throws(self, said: str) -> str:
        """For "Roll twice. The lower counts."."""
        if self._topic == "this roll" and throws_in(said) == 1 < self._throws and chooses_a_die(said):
            said = f"{said} , {self._throws} times"
        self._throws = throws_in(said)
        if self._throws > 1 and has(said, "roll"):
            self._topic = "this roll"
        return said

    def _is_about_the_table(self, sentence: Sentence, said: str) -> bool:
        """For a sentence that names no dice."""
        if sentence.is_title:
            says_how = (has(said, "roll") and worldly(said) <= 1) or _ENDS_IN_A_ROLL.search(said)
            return "(" in sentence.written or bool(says_how)
        if self._topic == "another roll":
            return bool(THIS_TABLE.search(said)) and not said.startswith(("on a #", "if "))
        if self._topic == "this roll":
            return True
        if has(said, "advantage", "disadvantage") and not has(said, "roll"):
            return not worldly(said)
        is_only_a_label = len(said.split()) <= 2  # "Top", "The best".
        is_all_dice_words = not worldly(said) or (chooses_a_die(said) and worldly(said) <= 2)
        return bool(_OF_DICE.search(said)) or (is_all_dice_words and not is_only_a_label)


def _own_mention(named: list[DiceMention], dice: Dice | None) -> DiceMention | None:
    """Of a choice such as "likely: 2d6kh, even: 1d6, unlikely: 2d6kl", the plain one is the usual roll."""
    alike = [mention for mention in named if not dice or mention.dice.sides == dice.sides]
    is_a_choice = sum(mention.dice.is_adjusted for mention in alike) > 1
    return next(
        (mention for mention in alike if not (is_a_choice and mention.dice.is_adjusted)), next(iter(alike), None)
    )


def _without_asides(sentence: str) -> str:
    """Without a second roll that it offers for special cases: "(2d6 and take the lowest in winter)"."""
    for aside in reversed(list(words.ASIDE.finditer(sentence))):
        if any(find_dice(in_notation(sentence[: aside.start()]))):
            said = senses(in_notation(aside[0])).removeprefix(", ")
            if any(find_dice(aside[0])) or when_it_applies(said, names_dice=False) != "always":
                sentence = sentence[: aside.start()] + sentence[aside.end() :]
    return sentence


def _is_an_instruction(sentence: Sentence, said: str) -> bool:
    """For a sentence that names dice of the table's size."""
    is_worded = has(said, "roll", "reroll") or chooses_a_die(said) or worldly(said) <= 2 or said.count("dice") > 2
    return sentence.is_title or len(sentence.words) < _SHORT_SENTENCE or is_worded


def _read(draft: Draft, sentence: Sentence, said: str, dice: Dice | None, own: DiceMention | None) -> Instruction:
    def fits(candidate: Dice) -> bool:
        if candidate.terms[0].successes:
            return draft.bounds[0] <= 1 and draft.bounds[1] <= candidate.high
        return draft.spans(candidate)

    said = _MODIFIER_WITH_A_CONDITION.sub("", said)
    applies = when_it_applies(said, names_dice=bool(own), leads_in=sentence.written.endswith(":"))
    if sentence.is_title and not has(said, "if", "may"):
        applies = "always"
    if sentence.is_below and applies != "always":
        applies = "as an exception"
    try:
        worded = as_worded(dice, said, fits, is_one_column=len(draft.headings) == 1) if dice else None
    except UnreadWords:
        worded = None
    is_plain = worded is not None and worded == dice and not (own and worded.is_adjusted)
    return Instruction(sentence.written, worded, is_plain=is_plain, is_prose=not sentence.is_title, applies=applies)


def dice_as_instructed(draft: Draft, context: Context, dice: Dice | None) -> list[Dice]:
    """The rolls that the words ask for, the last first."""
    told = instructions(draft, context, dice)
    return [said.dice for said in told if said.dice and said.applies != "as an exception"][::-1]


def as_instructed(verdict: Verdict, draft: Draft, context: Context) -> Verdict:
    """The verdict with its dice rolled as the words say, or in doubt if they cannot be."""
    if not verdict.dice:
        return verdict
    dice = verdict.dice
    if because := _choice_of_dice(draft, context):
        return verdict.amended("unread-words", because, is_doubt=True)
    told = list(instructions(draft, context, dice))
    plain = next((s.dice for s in told if s.is_plain and s.is_prose and s.applies != "as an exception"), None)
    in_some_cases = {said.dice for said in told if said.applies != "always" and not said.is_plain}
    is_the_usual_roll = dice in {said.dice for said in told if said.applies == "always"}
    if plain and dice.is_adjusted and not draft.stated and not is_the_usual_roll and draft.spans(plain):
        return verdict.amended("left-to-referee", f"it is otherwise rolled on {plain.label}", dice=plain)
    has_a_usual_roll = plain or (len(in_some_cases) > 1 and not dice.is_adjusted)
    ruling: list[Instruction] = []
    for said in (said for said in told if not said.is_plain and said.dice != dice):
        if said.applies == "as an exception" or (has_a_usual_roll and said.applies != "always"):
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
    if last.dice and _has_rows_for(draft, last.dice, dice):
        return verdict.amended("dice-in-words", f"{quoted(last.words)} makes it {last.dice.label}", dice=last.dice)
    because = f"{quoted(last.words)} gives totals that are not those of its rows"
    return verdict.amended("unread-words", because, is_doubt=True)


def _choice_of_dice(draft: Draft, context: Context) -> str:
    """Where each die is for some case, and nothing says which is usual, none can be taken."""
    named = [said.dice for said in mentions(context.lead)]
    has_a_usual_die = len(dice_named(draft.key_heading.plain)) == 1 or context.titled
    if len(set(named)) < 2 or has_a_usual_die or any(draft.share(dice) < 1 for dice in named):
        return ""
    said = senses(context.lead)
    if "#" in said or _USUAL_DICE.search(said) or len(_DICE_FOR_A_CASE.findall(said)) < 2:
        return ""
    return f"{quoted(context.lead_paragraph)} gives it a different die for each case"


def _has_rows_for(draft: Draft, worded: Dice, usual: Dice) -> bool:
    if (worded.low, worded.high) == (usual.low, usual.high):
        return True
    return draft.share(worded) == 1 and (draft.spans(worded) or not worded.is_bounded)


def _builds_up_to(earlier: Dice, later: Dice | None) -> bool:
    """ "Sixes explode. Keep the highest." is one roll, but "Keep the highest. Keep the lowest." is two."""
    if later is None:
        return True
    first, second = earlier.terms[0], later.terms[0]
    return first.keep in (0, second.keep) and earlier.constant in (0, later.constant)


def contradicting_dice(draft: Draft, context: Context, dice: Dice) -> Dice | None:
    """The dice that the sentence above says to roll, if they cannot be this table's."""
    told = next(iter(context.instructed), None) or _commanded(draft, context, dice) or _more_dice(context, dice)
    if draft.shares_results or not told or _LEADS_TO_A_ROLL.search(senses(context.sentence)):
        return None
    in_prose = [said.dice for said in instructions(draft, context, None) if said.dice and said.is_prose]
    if any(said.terms == dice.terms for said in dice_in(context.lead) + in_prose):
        return None
    if dice == draft.unlike_digits and told.sides in (dice.high, *(each.sides for each in dice.terms)):
        return None
    term = dice.terms[0]
    if term.keep and (told.terms[0].count, told.sides) == (term.count, term.sides):  # The header says which to keep.
        return None
    one_at_a_time = len(draft.headings) > 1 or draft.rows[0].inner or words.ONE_AT_A_TIME.search(context.sentence)
    is_digits = term.kind == "digits" or (dice.sides, told.label) == (100, "2d10")
    same_faces = told.sides == dice.sides or told.label == "2d10"
    return None if same_faces and (is_digits or (one_at_a_time and told.sides == dice.sides)) else told


def _more_dice(context: Context, dice: Dice) -> Dice | None:
    """A bare "Roll 2d6." anywhere beside a d6 table, with no word of what the second die is for."""
    heard = ((line.words, senses(line.words)) for line in context.sentences)
    commands = ((line, said) for line, said in heard if words.ROLL_VERB.search(line) or has(said, "choose"))
    usual = (
        line
        for line, said in commands
        if not has(said, "if", "when", "may", "instead", "check") and not said.startswith(("for ", "to "))
    )
    named = (said.dice for line in usual for said in mentions(line) if not words.FOR_A_PURPOSE.search(said.after))
    return next((said for said in named if said.sides == dice.sides and said.high > dice.high + said.constant), None)


def _commanded(draft: Draft, context: Context, dice: Dice) -> Dice | None:
    """A longer command may be for some other roll, but not if it is of this table's dice or the table names none."""
    if not words.COMMAND.search(context.sentence) or words.ANOTHER_ROLL.search(context.sentence):
        return None
    has_no_die_of_its_own = not draft.stated and dice not in context.labelled + context.titled
    return next((said for said in dice_in(context.sentence) if said.sides == dice.sides or has_no_die_of_its_own), None)
