"""Whether a numbered or keyed list is a roll table. Most lists are not, so something must say that it is."""

from generator.model.dice import Dice
from generator.parse import vocabulary as words
from generator.parse.tables.context import Context, dice_in, dice_of_title
from generator.parse.tables.draft import MOST, REAL_DICE, Draft
from generator.parse.tables.instructions import dice_as_instructed
from generator.parse.tables.verdict import Rule, Verdict, in_doubt, not_rolled, quoted, rolled

_LABEL = 60  # Characters.
_BARE_COMMAND = len("Roll 10d100:")
_FEWEST_UNDER_A_TITLE = 6  # Four rumours may be only all that there are.
_TOO_MANY_FOR_STEPS = 10
_SHORT_ITEM = 6  # Words, on average.
_TOO_MANY_FOR_CHANCE = 20  # Few lists have just 20 or 100 items by accident.


def steps(draft: Draft, context: Context) -> Verdict | None:
    if len(draft.keys) < 2:
        return not_rolled("one-number", "it has only one numbered item")
    are_results = draft.has_ranges and words.ENDS_IN_DICE.search(context.sentence)
    said = None if are_results else words.STEPS.search(context.sentence)
    if not said and not draft.has_ranges:
        said = words.FOR_INITIATIVE.search(context.sentence)
    if not said and not _dice_close_by(context):
        said = words.STEPS.search(context.passage.heading)
    return not_rolled("steps", f"it is introduced with {quoted(said[0])}") if said else None


def die_nearby(draft: Draft, context: Context) -> Verdict | None:
    passage = context.passage
    in_the_lead = dice_in(context.lead) if words.ROLL_VERB.search(context.lead) else []
    in_the_lead += dice_of_title(context.lead.rstrip(".")) if len(context.lead) < _LABEL else []
    if in_the_lead:
        in_the_lead += dice_as_instructed(draft, context, None)
    places = [
        (context.instructed + context.labelled + in_the_lead, "the text above"),
        (context.titled + dice_in(passage.heading), "its heading"),
        (passage.dice_above, "a heading above"),
        (dice_in(context.inherited), "the text under the heading above"),
    ]
    for dice, where in ((dice, where) for found, where in places for dice in found):
        if draft.spans(dice) and draft.share(dice) >= MOST:
            return rolled(dice, "die-nearby", f"{where} gives {dice.label}, and its items fit")
    return None


def modified_die(draft: Draft, context: Context) -> Verdict | None:
    for dice in context.instructed:
        if draft.has_ranges and draft.share(dice) == 1 and context.speaks_of_modifiers:
            return rolled(dice, "modified-die", f"the text gives {dice.label}, and a modifier reaches the other items")
    return None


def die_with_faults(draft: Draft, context: Context) -> Verdict | None:
    """ "Roll d6 for initiative:" above four steps is not a table with a gap."""
    is_one_to_n = draft.covered(Dice.single(2)) == ((1, len(draft.keys)),)
    may_be_steps = is_one_to_n and context.instructed and not words.INTRODUCES_RESULTS.search(context.sentence)
    for dice in context.titled if may_be_steps else _dice_close_by(context):
        is_close = draft.share(dice) >= MOST and draft.bounds[1] <= 2 * dice.high and not dice.constant
        if is_close and draft.covered(dice)[0][0] == dice.low:
            return rolled(dice, "die-nearby", f"the text above gives {dice.label}, and its items nearly fit")
    return None


def several_dice(draft: Draft, context: Context) -> Verdict | None:
    """A bare "Roll 9d6" above six items."""
    for dice in context.instructed if len(context.sentence) < _BARE_COMMAND else ():
        one = Dice.single(dice.sides)
        if dice != one and draft.spans(one) and draft.share(one) == 1:
            return in_doubt("die-nearby", f"its items fit {one.label}, but the text says to roll {dice.label}")
    return None


def part_of_the_list(draft: Draft, context: Context) -> Verdict | None:
    """As with "Roll 2d6 for beasts, and d10+d20 for folk" above thirty items, which no one die fits."""
    is_told = words.COMMAND.search(context.sentence) and not words.ANOTHER_ROLL.search(context.sentence)
    for dice in dice_in(context.sentence) if is_told and len(draft.keys) >= _TOO_MANY_FOR_STEPS else ():
        if draft.share(dice) == 1:
            return in_doubt("rows-against-text", f"the text says to roll {dice.label}, which misses some of its items")
    return None


def told_to_roll(draft: Draft, context: Context) -> Verdict | None:
    dice = draft.implied_dice
    if not dice or dice not in REAL_DICE or _dice_close_by(context):
        return None
    above = [line.words for line in context.sentences if not line.is_title] if len(context.lead) < _LABEL else []
    is_pointed_at = context.lead.endswith(":") and any(map(words.INVITES_BELOW.search, above))  # From above a label.
    if is_pointed_at or context.invites_a_roll or words.AT_RANDOM.search(context.sentence):
        return rolled(dice, "rows-fit-a-die", f"the text says to roll on it, and its items fit {dice.label}")
    is_bare = context.is_first and not context.lead and draft.share(dice) == 1
    is_long = dice.high >= _FEWEST_UNDER_A_TITLE and words.A_TABLE_OF_CHANCE.search(context.passage.heading)
    if is_bare and (said := words.RANDOM.search(context.passage.heading) or is_long):
        return rolled(dice, "rows-fit-a-die", f"its heading says {quoted(said[0])}, and its items fit {dice.label}")
    return None


def like_results(draft: Draft, context: Context) -> Verdict | None:
    """Nothing says to roll, but its items make up a die, and it shows in some other way what they are for."""
    dice, passage = draft.implied_dice, context.passage
    if not dice or dice not in REAL_DICE or draft.share(dice) < 1 or _dice_close_by(context):
        return None
    if words.SAYS_TO_ROLL_AGAIN.match(draft.rows[-1].cells[0].plain) and not any(
        words.COMMAND.search(row.cells[0].plain) for row in draft.rows[:-2]
    ):
        return rolled(dice, "rows-fit-a-die", f"its last item says to roll again, and its items fit {dice.label}")
    are_short = sum(len(row.cells[0].plain.split()) for row in draft.rows) <= _SHORT_ITEM * len(draft.rows)
    if dice.high < _FEWEST_UNDER_A_TITLE or not are_short or not context.is_first or context.lead:
        return None
    if words.IN_A_FIXED_ORDER.search(passage.heading):
        return None
    if said := words.HOLDS_TABLES.search(" ".join(passage.parents)):
        return rolled(dice, "rows-fit-a-die", f"a heading above says {quoted(said[0])}, and its items fit {dice.label}")
    if dice.high >= _TOO_MANY_FOR_CHANCE:
        return in_doubt("no-die-stated", f"its items fit a {dice.label}, but no die is stated")
    return None


def keyed_like_a_die(draft: Draft, context: Context) -> Verdict | None:
    """Items that share out a whole die in ranges are seldom anything else, unless the ranges are levels or ages."""
    dice = draft.implied_dice
    if not dice or draft.form != "keyed" or not draft.in_order or draft.share(dice) < 1 or dice.high <= 3:
        return None
    around = f"{context.titles} {context.sentence}"
    speaks_of_chance = words.LEFT_TO_CHANCE.search(around) or words.ROLL_VERB.search(around)
    if not (draft.has_ranges or speaks_of_chance or dice.low > 1):
        return None
    scale = words.STATISTIC.search(around) or words.OTHER_SCALES.search(around)
    if scale and not speaks_of_chance:
        return not_rolled("statistic", f"its numbers seem to be of {quoted(scale[0])}")
    is_uncertain = draft.is_open_ended and not draft.is_a_move
    if is_uncertain or _dice_close_by(context) or words.A_TEST.search(around):
        return in_doubt("no-die-stated", f"its items fit a {dice.label}, but that die is not stated")
    return rolled(dice, "rows-fit-a-die", f"its keys share out {dice.label} exactly")


LIST_RULES: tuple[Rule, ...] = (
    steps,
    die_nearby,
    modified_die,
    die_with_faults,
    several_dice,
    told_to_roll,
    keyed_like_a_die,
    like_results,
    part_of_the_list,
)


def _dice_close_by(context: Context) -> list[Dice]:
    return context.instructed + context.labelled + context.titled
