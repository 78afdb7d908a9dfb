"""All the rules of reading, applied to one table or list."""

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.pages import Table
from generator.model.tables import Reason, TableKind
from generator.parse.dice import DiceError, parse_dice, past_limits
from generator.parse.tables import kinds, odd_shapes, shares, two_levels, unnumbered
from generator.parse.tables.context import dice_in
from generator.parse.tables.draft import REAL_DICE, Draft
from generator.parse.tables.hints import Hint
from generator.parse.tables.instructions import as_instructed, contradicting_dice
from generator.parse.tables.joins import joined
from generator.parse.tables.list_rules import LIST_RULES
from generator.parse.tables.scan import Candidate
from generator.parse.tables.senses import has, senses
from generator.parse.tables.table_rules import TABLE_RULES
from generator.parse.tables.verdict import Verdict, first_verdict, in_doubt, not_rolled, quoted, rolled
from generator.parse.vocabulary import A_SECOND_ROLL, COMMAND, INVITES_BELOW, MARKED_WITH_A_SIGN, OF_ROLLING

_SHORT_LABEL = 25  # Characters in a line such as "By night".


class Reading(Struct):
    candidate: Candidate
    draft: Draft
    verdict: Verdict
    kind: TableKind = "record"
    faults: list[tuple[str, str]] = []  # Each is a problem's code and its message.


def read_candidate(candidate: Candidate, hint: Hint, above: Reading | None) -> Reading:
    """`above` is the one before it on the page."""
    draft, context = joined(candidate.pieces), candidate.context
    if not hint.kind:
        draft = two_levels.of_grid(draft, context) or draft
    reading = Reading(candidate, draft, not_rolled("no-rows", "none of its rows has a roll"))
    if hint.opts_out:
        reading.verdict = not_rolled("comment", "the comment above it says not to roll it")
    elif too_big := past_limits(hint.dice or draft.key_heading.plain):
        reading.verdict = not_rolled("limit", too_big)
        reading.faults.append(("limit", too_big))
    elif not draft.keys and draft.stated:
        because = (
            f"{quoted(draft.rows[0].key_text.plain)} is not a roll, like 3 or 4-6" if draft.rows else "it has no rows"
        )
        reading.verdict = in_doubt("no-rows", because)
    elif hint.dice and draft.keys and draft.form != "shares":
        _read_stated_dice(reading, hint.dice)
    elif draft.keys:
        reading.verdict = _judge(candidate, draft, hint)
    if not (dice := reading.verdict.dice):
        return reading
    if draft.form == "unnumbered":
        reading.draft = unnumbered.numbered(draft, dice)
    if not hint.dice and draft.form not in ("shares", "toss"):
        reading.verdict = as_instructed(reading.verdict, reading.draft, context)
        _compare_with_the_sentence(reading)
        if above and _is_more_of(above, reading) and reading.verdict.dice == dice and not dice.is_adjusted:
            _roll_as_above(reading, above)
        _doubt_rows_without_totals(reading)
        if MARKED_WITH_A_SIGN.search(draft.key_heading.plain):
            because = f"{quoted(draft.key_heading.plain)} does not say whether the higher or the lower die counts"
            reading.verdict = reading.verdict.amended("unread-words", because, is_doubt=True)
    if len(draft.headings) > 1:
        _read_columns(reading, hint, reading.verdict.dice or dice, above)
    if reading.kind == "record" and isinstance(candidate.blocks[0], Table):
        reading.draft = two_levels.with_second_rolls(reading.draft)
    return reading


def read_inner(outer: Reading, draft: Draft) -> Reading:
    """The second roll of a table of two levels."""
    dice = draft.stated or draft.implied_dice or draft.dice_of_its_size or Dice.single(6)
    verdict = rolled(dice, "inner-roll", f"its numbers start again inside a row of another table, on {dice.label}")
    return Reading(outer.candidate, draft, verdict, outer.kind)


def as_told_above(inner: Reading, outer: Reading) -> Reading:
    """A numbered list inside a row, where the words above the outer list ask for a second roll."""
    lead, count = outer.candidate.context.lead, len(inner.draft.rows)
    said = None if inner.verdict.dice or inner.draft.form != "numbered list" else A_SECOND_ROLL.search(lead)
    if not said:
        return inner
    told = dice_in(lead[said.start() :]) or [dice for dice in REAL_DICE if dice == Dice.single(count)]
    dice = next((dice for dice in told if inner.draft.spans(dice) and inner.draft.share(dice) == 1), None)
    if dice:
        inner.verdict = rolled(dice, "inner-roll", f"the text above asks for a second roll, and it fits {dice.label}")
    return inner


def _read_stated_dice(reading: Reading, written: str) -> None:
    try:
        reading.verdict = rolled(parse_dice(written), "comment", f"the comment above it says {quoted(written)}")
    except DiceError as error:
        reading.verdict = not_rolled("comment", str(error))
        reading.faults.append(("dice", str(error)))


def _judge(candidate: Candidate, draft: Draft, hint: Hint) -> Verdict:
    if draft.form == "shares":
        return shares.judge(draft, candidate.context, is_stated=hint.asks_for_a_roll)
    if draft.form == "toss":
        verdict = odd_shapes.judge_a_toss(draft, candidate.context)
    elif draft.form == "unnumbered":
        verdict = unnumbered.judge(draft, candidate.context)
    else:
        rules = TABLE_RULES if isinstance(candidate.blocks[0], Table) else LIST_RULES
        verdict = first_verdict(rules, draft, candidate.context)
    if hint.asks_for_a_roll and not verdict.dice and (dice := draft.implied_dice or draft.dice_of_its_size):
        if hint.by_roller:
            return rolled(dice, "roller", f"a Dice Roller button rolls it, and its rows fit {dice.label}")
        return rolled(dice, "comment", f"the comment above it says to roll, and its rows fit {dice.label}")
    if not (verdict.dice or verdict.doubt or candidate.has_siblings) and draft.form == "keyed":
        sentence = candidate.context.sentence
        is_told = INVITES_BELOW.search(sentence) or (
            draft.kind == "roll" and COMMAND.search(sentence) and dice_in(sentence)
        )
        if (is_told or _has_shifted_rows(draft, sentence)) and verdict.reasons[0].rule not in (
            "statistic",
            "ladder",
        ):
            return in_doubt("no-die-stated", f"the text says {quoted(sentence)}, but no die fits its rows")
    return verdict


def _has_shifted_rows(draft: Draft, sentence: str) -> bool:
    """As with rows from 12 to 19 under "Roll 1d8 and subtract it from 20"."""
    low, high = draft.bounds
    return draft.is_unnamed and any(
        low != dice.low and high - low == dice.high - dice.low for dice in dice_in(sentence)
    )


def _compare_with_the_sentence(reading: Reading) -> None:
    verdict, candidate = reading.verdict, reading.candidate
    if not verdict.dice or verdict.doubt or candidate.has_siblings:
        return
    if told := contradicting_dice(reading.draft, candidate.context, verdict.dice):
        if reading.draft.stated and told.sides != verdict.dice.sides:
            message = f"the sentence above says to roll {told.label}, but the table's die is {verdict.dice.label}"
            reading.faults.append(("die-mismatch", message))
        else:
            because = f"the sentence above says to roll {told.label}, but its rows are for {verdict.dice.label}"
            reading.verdict = verdict.amended("unread-words", because, is_doubt=True)


def _is_more_of(above: Reading, reading: Reading) -> bool:
    context = reading.candidate.context
    is_only_a_label = len(context.lead) < _SHORT_LABEL and not OF_ROLLING.search(context.lead)
    is_next = context.passage is above.candidate.context.passage and is_only_a_label
    return is_next and above.draft.headings == reading.draft.headings


def _roll_as_above(reading: Reading, above: Reading) -> None:
    """Words that only label the first table are not for a second with a label of its own."""
    is_worded = any(reason.rule in ("dice-in-words", "as-above") for reason in above.verdict.reasons)
    first, second = (each.candidate.context.caption or each.candidate.context.lead for each in (above, reading))
    is_its_own = second and OF_ROLLING.search(first)
    is_alike = above.draft.key_heading == reading.draft.key_heading and above.draft.bounds == reading.draft.bounds
    if is_worded and is_alike and not is_its_own and (dice := above.verdict.dice) and dice != reading.verdict.dice:
        reading.verdict = reading.verdict.amended("as-above", f"the table above is rolled on {dice.label}", dice=dice)


def _doubt_rows_without_totals(reading: Reading) -> None:
    """A row for "Doubles" takes rolls from the others."""
    for row in reading.draft.rows:
        if not row.key and row.key_text and has(senses(row.key_text.plain), "pattern"):
            because = f"its row for {quoted(row.key_text.plain)} depends on more than the total"
            reading.verdict = reading.verdict.amended("unread-words", because, is_doubt=True)


def _read_columns(reading: Reading, hint: Hint, dice: Dice, above: Reading | None) -> None:
    if hint.kind:
        kind, reason = kinds.decided(hint.kind, "comment", "the comment above it says so")
    elif any(row.inner for row in reading.draft.rows):
        kind, reason = "record", Reason("inner-roll", "its rows hold a second roll, which is made after the first")
    else:
        kind, reason = kinds.kind_of(reading.draft, reading.candidate.context, dice)
        if above and above.kind != "record" and reason.rule in ("one-row", "equals") and _is_more_of(above, reading):
            kind, reason = kinds.decided(above.kind, "as-above", "it follows a table with the same headings")
    reading.kind = kind or "record"
    reading.verdict = reading.verdict.amended(reason.rule, reason.because, is_doubt=kind is None)
