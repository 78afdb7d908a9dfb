"""Tables whose rolls are not a column of numbers: the sides of a coin, or a row of ranges for each case."""

from generator.model.dice import Dice
from generator.model.text import Text
from generator.parse.tables.context import Context
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import GridLine
from generator.parse.tables.headings import heading_kind
from generator.parse.tables.keys import KeySpan, parse_key
from generator.parse.tables.verdict import Verdict, not_rolled, rolled
from generator.parse.vocabulary import A_COIN, ROLL_VERB

_SIDES = ({"heads", "tails"}, {"odd", "even"}, {"odds", "evens"})
_RANGE_BANDS = {"short", "long", "close", "near", "far"}  # How far a weapon reaches.
_SMALLEST_DIE = 4


def of_a_toss(lines: list[GridLine], header: list[Text], line: int) -> Draft | None:
    """Heads and tails, or odd and even, are a d2."""
    if len(lines) != 2 or len(header) < 2 or {cells[0].plain.lower().rstrip(":") for _, cells in lines} not in _SIDES:
        return None
    rows = [DraftRow(at, cells[0], cells[1:], given=(KeySpan(n, n),)) for n, (at, cells) in enumerate(lines, 1)]
    return Draft(line, header[0], header[1:], rows, form="toss", prints_as_written=True)


def judge_a_toss(draft: Draft, context: Context) -> Verdict:
    is_a_coin = any(row.key_text.plain.lower().startswith("tail") for row in draft.rows)
    is_tossed = is_a_coin and A_COIN.search(f"{draft.key_heading.plain} {context.titles} {context.lead}")
    if is_tossed or draft.kind == "roll" or ROLL_VERB.search(context.sentence):
        return rolled(Dice.single(2), "toss", "its two rows are equally likely")
    return not_rolled("toss", "nothing says to toss a coin or roll for it")


def of_cases(lines: list[GridLine], line: int) -> list[Draft]:
    """Under `Season | Clear | Rain`, each row shares out the same die among the results, and is a table."""
    (_, (corner, *results)), *body = lines
    if len(results) < 2 or not all(results) or any(parse_key(result.plain) for result in results):
        return []
    if heading_kind(corner.plain) in ("die", "roll") and any(parse_key(cells[0].plain) for _, cells in body):
        return []
    if len(_RANGE_BANDS.intersection(result.plain.lower().partition(" ")[0] for result in results)) > 1:
        return []
    drafts = []
    for at, (case, *keys) in body:
        rows = [DraftRow(at, key, [result]) for key, result in zip(keys, results, strict=True) if not key.says_nothing]
        name = Text.join([corner, case]) if parse_key(case.plain) else case
        draft = Draft(line, name, [Text()], rows, shares_results=True, prints_as_written=True)
        if not (case and rows and all(row.key for row in rows) and _counts_from_one(draft)):
            return []
        drafts.append(draft)
    ends = {draft.bounds[1] for draft in drafts}
    is_one_die = len(ends) == 1 and min(ends) >= _SMALLEST_DIE
    return drafts if is_one_die and len(drafts) > 1 and any(draft.has_ranges for draft in drafts) else []


def _counts_from_one(draft: Draft) -> bool:
    """From left to right, or from right to left."""
    reached = 0
    for low, high in sorted((span.low or 0, span.high or 0) for key in draft.keys for span in key):
        if low != reached + 1:
            return False
        reached = high
    return True
