"""Whether a draft is a roll table, and on which die. Tidy numbers alone prove nothing."""

import re
from dataclasses import dataclass

from generator.model.dice import Dice
from generator.parse.dice import find_dice
from generator.parse.tables.draft import Draft, names_a_statistic
from generator.parse.tables.keys import bounds

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_ROLL_VERB = re.compile(r"\broll|\bthrow|würf|\bwirf|брос|\blance|\btir[ae]", re.I)
_POINTS_AT_TABLE = re.compile(r":$|\b(table|chart|list|below|following|consult)\b", re.I)
_STEPS = re.compile(r"\b(steps?|procedure|in order|follow these|as follows|do the following|example)\b", re.I)
_MODIFIED = re.compile(
    r"\b(adjusted|modified|modifiers?|add(?:s|ing)?|subtract\w*|plus|bonus|penalty)\b|\+ ?[^\W\d]", re.I
)


@dataclass(frozen=True)
class Context:
    """What is written above a table."""

    caption: str = ""
    lead: str = ""  # The paragraph just before.
    heading: str = ""
    parents: tuple[str, ...] = ()  # Nearest first.
    first_in_section: bool = True

    @property
    def lead_sentence(self) -> str:
        return _SENTENCE_END.split(self.lead[-1000:])[-1]


@dataclass(frozen=True)
class Verdict:
    dice: Dice | None = None
    doubt: str = ""  # Why the author should say what is meant.


def _dice_in(*texts: str) -> list[Dice]:
    return [dice for text in texts for _, dice in find_dice(text)]


def instructed_dice(context: Context) -> list[Dice]:
    """The dice that the sentence above says to roll on this table."""
    sentence = context.lead_sentence
    verb = _ROLL_VERB.search(sentence)
    if not verb or not (_POINTS_AT_TABLE.search(sentence) or len(sentence) < 25):
        return []
    return [dice for match, dice in find_dice(sentence) if -15 < match.start() - verb.end() < 15]


def is_modified(draft: Draft, context: Context) -> bool:
    return bool(_MODIFIED.search(f"{draft.key_heading.plain} {context.caption} {context.lead[-400:]}"))


def judge_table(draft: Draft, context: Context) -> Verdict:
    if not draft.keys or (draft.kind == "look-alike" and not draft.shares_results):
        return Verdict()
    if dice := draft.stated:
        if draft.kind == "named die" and names_a_statistic(draft.key_heading.plain):
            return Verdict(dice if draft.spans(dice) and draft.in_order else None)
        starts_right = draft.covered(dice)[0][0] <= dice.low
        is_example = draft.share(dice) < 0.5 and not (draft.in_order and starts_right)
        return Verdict(None if is_example else dice)
    if len(draft.keys) < 2 or not draft.in_order:
        return Verdict()

    near = _dice_in(context.caption) + instructed_dice(context) + _dice_in(context.heading)
    far = _dice_in(context.lead)[::-1] + _dice_in(*context.parents)
    invited = near + (far if draft.kind != "other" or _ROLL_VERB.search(context.lead) else [])
    for dice in invited:
        if draft.spans(dice) and draft.share(dice) >= (0.9 if draft.kind == "other" else 0.5):
            return Verdict(dice)
    if near and draft.kind != "other" and _is_a_run(draft, near[0]):
        return Verdict(near[0])

    implied = draft.implied_dice()
    share = draft.share(implied) if implied else 0
    percentile = any(re.search(r"\b0\d\b", row.key_text.plain) for row in draft.rows) and implied == Dice.single(100)
    says_roll = draft.kind == "roll" or (share == 1 and _ROLL_VERB.search(draft.key_heading.plain))
    if share >= 0.6 and (says_roll or percentile):
        return Verdict(implied)
    if draft.kind == "roll" and _is_a_run(draft, Dice.single(2)):
        return Verdict(doubt="its rows fit no usual die, and none is stated")
    if draft.kind == "blank" and implied and share == 1 and (len(draft.keys) > 3 or bounds(draft.keys)[1] > 3):
        return Verdict(doubt=f"its rows fit a {implied.label}, but no die is stated")
    return Verdict()


def _is_a_run(draft: Draft, dice: Dice) -> bool:
    """Whether the rows start about where the die does, and then skip little."""
    covered = draft.covered(dice)
    size = sum(high - low + 1 for low, high in covered)
    dense = size >= 0.6 * (covered[-1][1] - covered[0][0] + 1) or draft.share(dice) >= 0.6
    return dense and covered[0][0] <= dice.low + 1


def judge_list(draft: Draft, context: Context) -> Verdict:
    """A list is for rolling only where a die is stated for it."""
    sentence = context.lead_sentence
    titled = _dice_in(context.heading) if context.first_in_section else []
    labelled = _dice_in(sentence) if len(sentence) < 60 and not sentence.endswith(".") else []
    near = instructed_dice(context) + labelled + titled
    if _STEPS.search(sentence) or (_STEPS.search(context.heading) and not titled):
        return Verdict()
    far = _dice_in(context.lead) if _ROLL_VERB.search(context.lead) else []
    far += _dice_in(context.heading, *context.parents)
    for dice in near + far:
        if draft.spans(dice) and draft.share(dice) >= 0.6:
            return Verdict(dice)
    for dice in near:
        plausible = 0.6 <= len(draft.rows) / len(dice.weights) <= 2 and len(dice.terms) == 1 and not dice.constant
        if plausible and draft.covered(dice)[0][0] == dice.low:
            return Verdict(dice)
    return Verdict()
