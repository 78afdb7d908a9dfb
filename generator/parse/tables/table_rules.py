"""Whether a table with a column of numbers is a roll table, and on which die. The first rule that speaks decides."""

import re

from generator.model.dice import Dice
from generator.parse import vocabulary as words
from generator.parse.patterns import regex
from generator.parse.tables.context import Context, dice_in, dice_of_title, sentences_of
from generator.parse.tables.draft import MOST, NEARLY_ALL, REAL_DICE, Draft
from generator.parse.tables.headings import names_a_statistic
from generator.parse.tables.instructions import dice_as_instructed, instructions
from generator.parse.tables.keys import parse_key
from generator.parse.tables.senses import senses, worldly
from generator.parse.tables.verdict import Rule, Verdict, in_doubt, not_rolled, quoted, rolled

_ON_DICE = regex(r"\bon (?:an? )?[0-9]*d[0-9]")  # "Monsters react on 2d6."
# Shares of a die's totals. A die that is stated needs few rows, since its gaps are then faults to report.
_HALF = 0.5
_QUARTER = 0.25
_LIKE_DICE = regex(r"[0-9]*d[0-9]+\S+", re.I)
_FEWEST_ROWS_TO_REPORT = 6  # Fewer rows of 1, 2, 3, 4 are as often a key or a count.


def is_modified(draft: Draft, context: Context, dice: Dice) -> bool:
    """Whether something is added to the roll, so that rows may lie beyond the die."""
    if words.MODIFIED_HEADING.search(draft.key_heading.plain):
        return True
    if dice.low <= draft.covered(dice)[0][0] and draft.covered(dice)[-1][1] <= dice.high:
        return False
    open_beyond = any(
        (high is None and (low or 0) > dice.high) or (low is None and (high or 0) < dice.low)
        for key in draft.keys
        for low, high in key
    )
    return open_beyond or context.speaks_of_modifiers or bool(dice.constant and draft.stated != dice)


def log_of_rolls(draft: Draft, context: Context) -> Verdict | None:
    dice = draft.stated or draft.implied_dice
    if draft.has_ranges or draft.kind not in ("die", "named die", "roll"):
        return None
    totals = [key[0] for key in draft.keys]
    has_repeats = len(set(totals)) < len(totals)
    if dice and draft.share(dice) == 1 and not has_repeats:
        return None
    headings = " ".join(heading.plain for heading in draft.headings)
    looks_like_a_table = draft.in_order and dice and draft.share(dice) >= MOST
    if said := words.LOG_COLUMNS.search(headings) or (not looks_like_a_table and words.A_LOG.search(context.titles)):
        return not_rolled("log-of-rolls", f"its numbers skip or repeat, and it speaks of {quoted(said[0])}")
    is_nearly_whole = dice and draft.share(dice) >= NEARLY_ALL and len(totals) <= len(dice.totals)
    if not draft.in_order and not is_nearly_whole:
        return not_rolled("log-of-rolls", "its numbers are in no order and do not make up a die, like rolls once made")
    return None


def die_in_header(draft: Draft, context: Context) -> Verdict | None:
    if not draft.stated:
        return None
    dice, header = draft.stated, quoted(draft.key_heading.plain)
    found = rolled(dice, "die-in-header", f"its header is {header}")
    if draft.kind == "named die" and names_a_statistic(draft.key_heading.plain):
        is_modified = draft.share(dice) == 1 and words.MODIFIED_HEADING.search(draft.key_heading.plain)
        if (draft.spans(dice) or is_modified) and draft.in_order:
            return found
        return not_rolled("statistic", f"{header} is a statistic, and its rows do not make up {dice.label}")
    if any(draft.spans(said) and draft.share(said) >= _HALF for said in dice_as_instructed(draft, context, dice)):
        return found
    if draft.is_ladder and draft.share(dice) < 1:
        return not_rolled("ladder", "every row is a number to beat, and a low roll has no row")
    if draft.share(dice) >= _HALF or (draft.in_order and draft.is_a_run(dice)):
        return found
    if draft.in_order and draft.has_ranges and draft.share(dice) >= _QUARTER:
        return found
    if draft.in_order and draft.bounds[0] == 0 and draft.bounds[1] <= dice.terms[0].count > 1:
        return in_doubt("unread-words", f"its rows seem to count successes on {dice.label}, but not which faces")
    return not_rolled("few-rows", f"its rows cover little of {dice.label}")


def statistic(draft: Draft, context: Context) -> Verdict | None:
    is_one_level = draft.shares_results and re.search(r"\d", draft.key_heading.plain)  # Level 1, Level 2, ...
    is_told_to_roll = words.COMMAND.search(context.sentence) and not words.ANOTHER_ROLL.search(context.sentence)
    is_what_was_rolled = words.SCORE.fullmatch(draft.key_heading.plain) and is_told_to_roll and _has_words(draft)
    is_a_time = draft.shares_results and words.ALTERNATIVES["times of day"].fullmatch(draft.key_heading.plain)
    if draft.kind == "look-alike" and not (is_one_level or is_a_time or is_what_was_rolled):
        return not_rolled("statistic", f"{quoted(draft.key_heading.plain)} is looked up, not rolled")
    return None


def _has_words(draft: Draft) -> bool:
    return any(not parse_key(cell.plain) for row in draft.rows for cell in row.cells if cell)


def disorder(draft: Draft, context: Context) -> Verdict | None:
    if len(draft.keys) < 2 and not (draft.has_ranges and draft.kind == "roll"):
        return not_rolled("one-number", "it has only one numbered row, and its header names no die")
    if not draft.in_order:
        return not_rolled("disorder", "its numbers are in no order, and its header names no die")
    return None


def ladder(draft: Draft, context: Context) -> Verdict | None:
    if not draft.is_ladder:
        return None
    stated = [dice for dice, _ in _dice_nearby(draft, context) if draft.bounds[1] > dice.high]
    if draft.bounds[0] > 2 or (stated and not context.speaks_of_modifiers):
        return not_rolled("ladder", "every row is a number to beat")
    return None


def dice_of_something_else(draft: Draft, context: Context) -> Verdict | None:
    """In "It bites for 2d6. Make a Climb check", nothing says to roll those dice, and the rows suit any."""
    with_dice = [line.words for line in sentences_of([context.lead]) if dice_in(line.words)]
    is_a_test = words.A_TEST.search(context.lead)
    suits_any = draft.is_unnamed and (is_a_test or draft.is_open_ended) and not draft.is_a_move
    signs = (words.ROLL_VERB, words.POINTS_AT_TABLE, words.A_TEST, _ON_DICE)
    is_told = _dice_close_by(draft, context) or any(sign.search(line) for sign in signs for line in with_dice)
    fewest = 1 if is_a_test else 2  # Words about the world. "Reaction: 2d6." is only a label.
    if with_dice and suits_any and not is_told and all(worldly(senses(line)) >= fewest for line in with_dice):
        return in_doubt("no-die-stated", f"nothing says that the dice in {quoted(with_dice[-1])} are its own")
    return None


def die_nearby(draft: Draft, context: Context) -> Verdict | None:
    """The rows must fit closely where their header has a name of its own."""
    for dice, where in _dice_nearby(draft, context):
        if draft.spans(dice) and draft.share(dice) >= (_HALF if draft.is_unnamed else NEARLY_ALL):
            return rolled(dice, "die-nearby", f"{where} gives {dice.label}, and its rows fit")
    return None


def one_of_several_dice(draft: Draft, context: Context) -> Verdict | None:
    """Rows 1 to 6 under "Roll 2d6". What is done with the dice is for other rules to find, or to doubt."""
    for said, where in _dice_close_by(draft, context):
        dice = Dice.single(said.sides)
        fits = draft.spans(dice) and draft.share(dice) >= (_HALF if draft.is_unnamed else NEARLY_ALL)
        if said.terms[0].kind == "sum" and fits:
            return rolled(dice, "die-nearby", f"{where} gives {said.label}, and its rows fit one of those dice")
    return None


def modified_die(draft: Draft, context: Context) -> Verdict | None:
    """Rows that reach beyond the die, where the text adds something to it."""
    if not _may_be_rolls(draft):
        return None
    with_a_modifier = [
        dice for line in context.sentences if words.MODIFIES.search(line.words) for dice in dice_in(line.words)
    ]
    is_the_only_roll = context.is_first and len(context.passage.dice_rolled) == 1
    for dice, where in _dice_nearby(draft, context):
        is_told = dice in with_a_modifier and (is_the_only_roll or dice in dice_in(context.lead))
        is_plainly_meant = draft.has_ranges or is_told or (draft.kind == "roll" and not draft.implied_dice)
        if draft.share(dice) == 1 and is_plainly_meant and is_modified(draft, context, dice):
            return rolled(dice, "modified-die", f"{where} gives {dice.label}, and a modifier reaches the other rows")
    return None


def die_with_faults(draft: Draft, context: Context) -> Verdict | None:
    """A die that is plainly meant, over rows that have a gap or go too far."""
    if not _may_be_rolls(draft):
        return None
    for dice, where in _dice_close_by(draft, context)[:1]:
        if draft.is_a_run(dice):
            fits_another = draft.implied_dice and not context.is_first and not context.labelled + context.instructed
            return None if fits_another else rolled(dice, "die-nearby", f"{where} gives {dice.label}")
    for dice in context.passage.dice_above[:1]:
        if not draft.implied_dice and MOST < draft.share(dice) < 1:
            return rolled(dice, "die-nearby", f"a heading above gives {dice.label}, and its rows nearly fit")
    return None


def rows_against_text(draft: Draft, context: Context) -> Verdict | None:
    fitting, told = draft.implied_dice, context.passage.dice_rolled
    if not fitting or draft.kind != "roll":
        return None
    is_the_only_roll = len(told) == 1 and context.is_first and context.passage.speaks_of_modifiers
    if is_the_only_roll and not told[0].constant and draft.share(told[0]) == 1:
        because = f"its rows fit a {fitting.label}, but the text rolls {told[0].label} with modifiers"
        return in_doubt("rows-against-text", because)
    if (test := words.A_TEST.search(context.sentence)) and draft.is_open_ended and not draft.is_a_move:
        return in_doubt("rows-against-text", f"it is read with a {test[0].lower()}, and no die is stated")
    return None


def rows_fit_a_die(draft: Draft, context: Context) -> Verdict | None:
    dice = draft.implied_dice
    if dice and draft.share(dice) >= MOST and (sign := _sign_of_rolling(draft, context, dice)):
        return rolled(dice, "rows-fit-a-die", f"{sign}, and its rows fit {dice.label}")
    return None


def no_die_stated(draft: Draft, context: Context) -> Verdict | None:
    dice = draft.implied_dice
    if _LIKE_DICE.fullmatch(draft.key_heading.plain):
        return in_doubt("unread-words", f"{quoted(draft.key_heading.plain)} looks like dice, but cannot be read")
    rolled_above = dice_in(context.lead) if words.ROLL_VERB.search(context.lead) else []
    if draft.bounds[0] == 0 and any(1 < draft.bounds[1] <= said.terms[0].count for said in rolled_above):
        return in_doubt("unread-words", "its rows seem to count dice, but which faces count cannot be read")
    if draft.kind == "roll" and draft.is_a_run(Dice.single(2)):
        return in_doubt("no-die-stated", "its rows fit no usual die, and none is stated")
    if draft.is_unnamed and any(not said.dice for said in instructions(draft, context, None)) and draft.bounds[0] <= 1:
        return in_doubt("no-die-stated", "the text says to roll, but its dice cannot be read")
    if not dice or draft.share(dice) < 1 or draft.bounds[1] <= 3:
        return None
    if draft.kind != "blank":
        is_only_a_title = not any(draft.headings) and _has_words(draft) and not draft.is_open_ended
        may_be_rolled = dice in REAL_DICE and (is_only_a_title or dice in dice_in(context.lead))
        return (
            in_doubt("no-die-stated", f"its rows fit a {dice.label}, but nothing says to roll it")
            if may_be_rolled
            else None
        )
    if words.LOOKED_UP.search(context.sentence) and not words.ROLL_VERB.search(context.sentence):
        return not_rolled("statistic", f"it is looked up: {quoted(context.sentence)}")
    around = f"{context.titles} {context.lead}"
    speaks_of_chance = words.LEFT_TO_CHANCE.search(around) or words.ROLL_VERB.search(around)
    is_steps = draft.key_heading and words.STEPS.search(around)
    is_long = len(draft.keys) >= _FEWEST_ROWS_TO_REPORT and dice in REAL_DICE and not is_steps
    is_long = is_long and bool(words.ONLY_NUMBERS_THE_ROWS.match(draft.key_heading.plain))
    is_unexplained = not draft.key_heading and not names_a_statistic(around)
    if (
        draft.has_ranges
        or speaks_of_chance
        or (_has_words(draft) and (is_long or is_unexplained))
        or len(draft.keys) >= 20
    ):
        return in_doubt("no-die-stated", f"its rows fit a {dice.label}, but no die is stated")
    return None


TABLE_RULES: tuple[Rule, ...] = (
    log_of_rolls,
    die_in_header,
    statistic,
    disorder,
    ladder,
    dice_of_something_else,
    die_nearby,
    one_of_several_dice,
    modified_die,
    die_with_faults,
    rows_against_text,
    rows_fit_a_die,
    no_die_stated,
)


def _may_be_rolls(draft: Draft) -> bool:
    return draft.is_unnamed or bool(words.ROLL_VERB.search(draft.key_heading.plain))


def _dice_close_by(draft: Draft, context: Context) -> list[tuple[Dice, str]]:
    return [
        *((dice, "its caption") for dice in context.labelled if dice not in context.instructed),
        *((dice, "the sentence above") for dice in context.instructed),
        *((dice, "its heading") for dice in dice_of_title(context.passage.heading)),
    ]


def _dice_nearby(draft: Draft, context: Context) -> list[tuple[Dice, str]]:
    """The dice that the caption, prose and headings give, each with its place. The nearest come first."""
    passage = context.passage
    further = [(dice_in(context.caption, passage.heading), "its heading")]
    if draft.is_unnamed or words.ROLL_VERB.search(context.lead):
        further += [(dice_as_instructed(draft, context, None), "the text beside it")]
        further += [(dice_in(context.lead)[::-1], "the paragraph above"), (passage.dice_above, "a heading above")]
    elif _LIKE_DICE.match(context.lead):  # "4d6, count sixes."
        worded = dice_as_instructed(draft, context, None)
        further += [([dice for dice in worded if dice.is_adjusted], "the text beside it")]
    if draft.is_unnamed:
        further += [(dice_of_title(draft.headings[0].plain), "the header of its results")]
        further += [(passage.dice_rolled, "the text of its section"), (dice_in(context.inherited), "the text above")]
    if draft.is_unnamed and draft.has_ranges and not draft.is_open_ended:
        further += [([dice for dice in passage.dice if draft.share(dice) == 1], "the text of its section")]
    if draft.shares_results and draft.has_ranges and not draft.is_open_ended:
        further += [(each.dice_rolled, "the text above") for each in (passage, passage.above) if each]
    return _dice_close_by(draft, context) + [(dice, where) for found, where in further for dice in found]


def _sign_of_rolling(draft: Draft, context: Context, dice: Dice) -> str:
    """What shows that it is rolled, where no die is stated."""
    is_whole = draft.share(dice) == 1
    if draft.kind == "roll" or (is_whole and words.ROLL_VERB.search(draft.key_heading.plain)):
        return f"its header is {quoted(draft.key_heading.plain)}"
    if dice == Dice.single(100) and any(re.search(r"\b0\d\b", row.key_text.plain) for row in draft.rows):
        return "its numbers are written as percentile dice are"
    is_of_digits = dice.terms[0].kind == "digits" or dice == draft.unlike_digits
    if is_of_digits and is_whole and len(draft.covered(dice)) >= dice.sides:
        return "its numbers skip as those of dice read for digits do"
    if draft.kind == "blank" and context.invites_a_roll:
        return "the text says to roll on it"
    if not is_whole or dice not in REAL_DICE:
        return ""
    if draft.shares_results and draft.has_ranges and not draft.is_open_ended and dice == Dice.single(100):
        return "it is one of several columns of ranges"
    if draft.kind != "blank":
        return "the text says to roll on it" if words.INVITES_BELOW.search(context.lead) else ""
    if said := words.RANDOM.search(context.titles) or words.AT_RANDOM.search(context.sentence):
        return f"it is introduced with {quoted(said[0])}"
    if not draft.key_heading and (said := words.LEFT_TO_CHANCE.search(context.titles)):
        return f"its title speaks of {quoted(said[0])}"
    is_bare = not draft.key_heading and not any(draft.headings)
    if not draft.key_heading and draft.has_ranges and not draft.is_open_ended and _is_among_rolls(context):
        return "it has ranges, under text that speaks of rolling"
    is_folded = len({row.line for row in draft.rows}) < len(draft.rows) and not draft.has_ranges
    return "it is a grid of numbered entries" if is_bare and is_folded else ""


def _is_among_rolls(context: Context) -> bool:
    """With no word of levels, ages or the like, which also come in ranges."""
    around = f"{context.titles} {context.lead}"
    if any(sign.search(around) for sign in (words.STATISTIC, words.OTHER_SCALES, words.A_TEST, words.LOOKED_UP)):
        return False
    return any(words.COMMAND.search(line.words) for line in context.handed_down)
