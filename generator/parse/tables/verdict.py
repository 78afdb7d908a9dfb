"""Whether a draft is a roll table, and on which die. Tidy numbers alone prove nothing."""

import re
from dataclasses import dataclass

from generator.model.dice import Dice
from generator.parse.tables.context import Context, dice_in, dice_of_title
from generator.parse.tables.draft import Draft
from generator.parse.tables.headings import names_a_statistic
from generator.parse.tables.words import INVITES_BELOW, MODIFIES, ROLL_VERB

_STEPS = re.compile(r"\b(steps?|procedure|sequence|in order|follow these|do the following|example|then:)(?!\w)", re.I)
_INTRODUCES_RESULTS = re.compile(r"\b(table|list|below|following|determine|choose)\b|d[0-9%]+\W*$", re.I)
_RANDOM = re.compile(r"\b(random|oracles?|zufall\w*|al[eé]at[oó]\w+|casual[ei]|случайн\w+)\b", re.I)
_CHANCE = re.compile(r"\b(random\w*|oracles?|generators?|encounters?|rumou?rs?)\b", re.I)
_MODIFIED_HEADING = re.compile(r"\b(adjusted|modified|total|mod|modifiers?)\b|\+ ?(?:[^\W\dd]|d[^\d%]|$)", re.I)
_NOT_ONE_SUM = re.compile(r"\b(high|low|best|worst|keep|drop|each|twice|times|separately|(dis)?advantage)", re.I)
_REAL_DICE = [Dice.single(sides) for sides in (4, 6, 8, 10, 12, 20, 100)]


@dataclass(frozen=True)
class Verdict:
    dice: Dice | None = None
    doubt: str = ""  # Why the author should say what is meant.


def is_modified(draft: Draft, context: Context, dice: Dice) -> bool:
    """Whether something is added to the roll, so that rows may lie beyond the die."""
    if _MODIFIED_HEADING.search(draft.key_heading.plain):
        return True
    if dice.low <= draft.covered(dice)[0][0] and draft.covered(dice)[-1][1] <= dice.high:
        return False
    open_beyond = any(
        (high is None and (low or 0) > dice.high) or (low is None and (high or 0) < dice.low)
        for key in draft.keys
        for low, high in key
    )
    return open_beyond or context.speaks_of_modifiers


def contradicting_dice(draft: Draft, context: Context, dice: Dice) -> Dice | None:
    """The dice that the sentence above says to roll, if they cannot be this table's."""
    if not draft.stated or draft.shares_results or not context.instructed:
        return None
    if any(said.terms == dice.terms for said in dice_in(context.lead)):
        return None
    told = context.instructed[0]
    one_at_a_time = len(draft.headings) > 1 or _NOT_ONE_SUM.search(context.sentence)
    is_digits = dice.terms[0].kind == "digits" or (dice.sides, told.label) == (100, "2d10")
    same_faces = told.sides == dice.sides or told.label == "2d10"
    return None if same_faces and (is_digits or (one_at_a_time and told.sides == dice.sides)) else told


def judge_table(draft: Draft, context: Context) -> Verdict:
    if draft.stated:
        return _judge_stated(draft, draft.stated)
    is_one_level = draft.shares_results and re.search(r"\d", draft.key_heading.plain)  # Level 1, Level 2, ...
    if (draft.kind == "look-alike" and not is_one_level) or len(draft.keys) < 2 or not draft.in_order:
        return Verdict()
    if draft.is_ladder and draft.bounds[0] > 2:
        return Verdict()
    dice = _stated_nearby(draft, context)
    if dice and draft.is_ladder and draft.bounds[1] > dice.high and not context.speaks_of_modifiers:
        return Verdict()
    return Verdict(dice) if dice else _judge_by_rows(draft, context)


def _judge_stated(draft: Draft, dice: Dice) -> Verdict:
    if draft.kind == "named die" and names_a_statistic(draft.key_heading.plain):
        fits = draft.spans(dice) or (draft.share(dice) == 1 and _MODIFIED_HEADING.search(draft.key_heading.plain))
        return Verdict(dice if fits and draft.in_order else None)
    if draft.is_ladder and draft.share(dice) < 1:
        return Verdict()
    starts = {key[0] for key in draft.keys}
    is_a_log = not draft.in_order and not draft.has_ranges and len(starts) < 0.75 * len(dice.totals)
    if (draft.share(dice) >= 0.5 and not is_a_log) or (draft.in_order and draft.is_a_run(dice)):
        return Verdict(dice)
    return Verdict(dice if draft.in_order and draft.has_ranges and draft.share(dice) >= 0.25 else None)


def _stated_nearby(draft: Draft, context: Context) -> Dice | None:
    """The die that the caption, prose or headings give it. The further off it is, the better the rows must fit."""
    passage, unnamed = context.passage, draft.kind in ("roll", "blank")
    near = context.labelled + context.instructed + dice_of_title(passage.heading)
    far = dice_in(context.caption, passage.heading)
    if unnamed or ROLL_VERB.search(context.lead):
        far += dice_in(context.lead)[::-1] + passage.dice_above
    if unnamed:
        far += dice_of_title(draft.headings[0].plain) + passage.dice_rolled + dice_in(context.inherited)
    if unnamed and draft.has_ranges:
        far += [dice for dice in passage.dice if draft.share(dice) == 1]
    one_of_them = [Dice.single(dice.sides) for dice in near if dice.terms[0].kind == "sum"]  # "2d6, keep the lower"
    for dice in near + far + one_of_them:
        if draft.spans(dice) and draft.share(dice) >= (0.5 if unnamed else 0.9):
            return dice
    if not unnamed and not ROLL_VERB.search(draft.key_heading.plain):
        return None
    just_above = dice_in(context.sentence) if MODIFIES.search(context.sentence) else []
    for dice in near + far:
        is_plainly_meant = draft.has_ranges or (draft.kind == "roll" and (dice in just_above or not draft.implied_dice))
        if draft.share(dice) == 1 and is_plainly_meant and is_modified(draft, context, dice):
            return dice
    if near and draft.is_a_run(near[0]):
        fits_its_own = draft.implied_dice and not context.is_first and not context.labelled + context.instructed
        return None if fits_its_own else near[0]
    return next(
        (dice for dice in passage.dice_above[:1] if not draft.implied_dice and 0.7 <= draft.share(dice) < 1), None
    )


def _judge_by_rows(draft: Draft, context: Context) -> Verdict:
    dice = draft.implied_dice
    share = draft.share(dice) if dice else 0
    heading = draft.key_heading.plain
    if dice and draft.kind == "roll" and (told := _modified_roll(draft, context)):
        return Verdict(doubt=f"its rows fit a {dice.label}, but the text rolls {told.label} with modifiers")
    if dice and share >= 0.6:
        is_percentile = dice == Dice.single(100) and any(re.search(r"\b0\d\b", r.key_text.plain) for r in draft.rows)
        is_d66 = dice.terms[0].kind == "digits" and share == 1 and len(draft.covered(dice)) >= 6
        if draft.kind == "roll" or is_percentile or is_d66 or (share == 1 and ROLL_VERB.search(heading)):
            return Verdict(dice)
        if draft.kind == "blank" and context.invites_a_roll:
            return Verdict(dice)
        if share == 1 and dice in _REAL_DICE and _needs_no_die(draft, context):
            return Verdict(dice)
    if draft.kind == "roll" and draft.is_a_run(Dice.single(2)):
        return Verdict(doubt="its rows fit no usual die, and none is stated")
    if draft.kind == "blank" and dice and share == 1 and draft.bounds[1] > 3:
        around = " ".join([context.caption, context.passage.heading, context.lead])
        if draft.has_ranges or len(draft.keys) >= 20 or _CHANCE.search(around) or ROLL_VERB.search(around):
            return Verdict(doubt=f"its rows fit a {dice.label}, but no die is stated")
    return Verdict()


def _modified_roll(draft: Draft, context: Context) -> Dice | None:
    """The only roll that the text above its first table speaks of, if modifiers could stretch it over the rows."""
    rolled = context.passage.dice_rolled
    if len(rolled) != 1 or not context.is_first or not context.passage.speaks_of_modifiers:
        return None
    return rolled[0] if not rolled[0].constant and draft.share(rolled[0]) == 1 else None


def _needs_no_die(draft: Draft, context: Context) -> bool:
    """Whether rows that fit a real die exactly can be for nothing else."""
    if draft.kind != "blank":
        return bool(INVITES_BELOW.search(context.lead))
    is_bare = not draft.key_heading and not any(draft.headings)
    is_folded = len({row.line for row in draft.rows}) < len(draft.rows) and not draft.has_ranges
    return (is_bare and is_folded) or bool(_RANDOM.search(f"{context.caption} {context.passage.heading}"))


def judge_list(draft: Draft, context: Context) -> Verdict:
    """A list is for rolling only where the text says so."""
    passage = context.passage
    titled = dice_of_title(passage.heading) if context.is_first else []
    if len(draft.keys) < 2 or _STEPS.search(context.sentence):
        return Verdict()
    near = context.instructed + context.labelled + titled
    if _STEPS.search(passage.heading) and not near:
        return Verdict()
    far = dice_in(context.lead) if ROLL_VERB.search(context.lead) else []
    far += dice_of_title(context.lead.rstrip(".")) if len(context.lead) < 60 else []
    for dice in near + far + dice_in(passage.heading) + passage.dice_above + dice_in(context.inherited):
        if draft.spans(dice) and draft.share(dice) >= 0.6:
            return Verdict(dice)
    is_whole = draft.covered(Dice.single(2)) == ((1, len(draft.keys)),)
    may_be_steps = is_whole and context.instructed and not _INTRODUCES_RESULTS.search(context.sentence)
    for dice in titled if may_be_steps else near:  # "Roll d6 for initiative:" above four steps is no gap.
        plausible = draft.share(dice) >= 0.6 and draft.bounds[1] <= 2 * dice.high and not dice.constant
        if plausible and draft.covered(dice)[0][0] == dice.low:
            return Verdict(dice)
    if context.invites_a_roll and not near and draft.implied_dice in _REAL_DICE:
        return Verdict(draft.implied_dice)
    return Verdict()
