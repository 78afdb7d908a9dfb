"""Tables and lists that give each result a weight or a chance, in place of the faces of a die."""

import math
import re
from fractions import Fraction

from generator import limits
from generator.model.dice import Dice
from generator.model.pages import Group, Prose, Table, walk
from generator.model.text import Text
from generator.parse import vocabulary as words
from generator.parse.dice import find_dice
from generator.parse.patterns import regex
from generator.parse.tables.context import Context, dice_in
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import GridLine
from generator.parse.tables.keys import KeySpan
from generator.parse.tables.lists import cells_of
from generator.parse.tables.verdict import Verdict, in_doubt, not_rolled, quoted, rolled

_AMOUNT = r"[0-9]{1,6}(?:[.,][0-9]{1,3})?"
_SHARE = regex(
    rf"[x×]?(?P<amount>{_AMOUNT})(?: ?(?P<percent>%|per ?cent)"
    rf"|(?: ?/ ?|[- ]{words.IN}[- ])(?P<whole>[1-9][0-9]{{0,3}})|[x×])?"
)
_CHANCE = rf"{_AMOUNT} ?%|[0-9]{{1,3}}[- ]{words.IN}[- ][1-9][0-9]{{0,3}}"
_SHARE_FIRST = regex(rf"\(?({_CHANCE})\)?(?::| [-–—])?\s+")
# In `Forest: 2-in-6`, the chance is of something else that happens there.
_SHARE_LAST = regex(rf"(?::| [-–—])?\s+(?:\(|(?=[0-9.,]+ ?%))({_CHANCE})\)?\.?$")
_WEIGHT_LAST = regex(
    r"(?:\s+([(\[])(?:[x×]|(?i:weight|wt|w)[ :=]+)|\s*(?<![0-9])\^)(?P<weight>[0-9]{1,3}(?:\.[0-9]{1,3})?)(?(1)[)\]])$"
)
_SO_MANY_THINGS = regex(r"[^s]s [(\[][x×][0-9]")
_OF_ODDS = regex(r"\bweighted\b|\bweights?\b[^.]*\bmore (?:common|often|likely)", re.I)
_HAS_ODDS = regex(rf"%|[0-9][- ]{words.IN}[- ][0-9]")
_ROUNDING = Fraction(1, 200)  # Of each percentage, so that three of 33% are a whole.
_SLIP = Fraction(1, 10)  # Chances this near to a whole were probably meant as one.
_FAR_FROM_A_WHOLE = Fraction(1, 4)


def is_share(cell: Text) -> bool:
    return bool(_SHARE.fullmatch(cell.plain))


def of_table(lines: list[GridLine], line: int) -> Draft | None:
    (_, header), *body = lines
    has_a_total = bool(body) and any(words.TOTAL.fullmatch(cell.plain) for cell in body[-1][1])
    body = body[:-1] if has_a_total else body
    for column, heading in enumerate(header):
        cells = [cells[column].plain for _, cells in body]
        is_named = words.CHANCE_HEADING.search(heading.plain) or words.WEIGHT_HEADING.search(heading.plain)
        if (
            words.MASS.search(heading.plain)
            or len(body) < 2
            or len(header) < 2
            or not all(_SHARE.fullmatch(cell) for cell in cells)
        ):
            continue
        draft = _draft(
            line, heading, _without(header, column), [(at, row[column], _without(row, column)) for at, row in body]
        )
        if draft and (is_named or heading.plain == "%" or (_are_chances(draft) and _is_whole(draft))):
            draft.prints_as_written = has_a_total
            return draft
    return None


def of_list(group: Group) -> Draft | None:
    """`60% Perch` or `Perch (60%)` on every item, or a weight such as `Perch (x3)` or `Perch ^3` on some."""
    paragraphs = [block for block in walk(group.blocks) if isinstance(block, Prose)]
    weights = _weights_like_ids(paragraphs)
    is_weighted = bool(weights) or any(_WEIGHT_LAST.search(each.text.plain[-20:]) for each in paragraphs)
    if not is_weighted and not (paragraphs and _HAS_ODDS.search(paragraphs[0].text.plain)):
        return None
    rows = []
    for line, item in cells_of(group):
        ending = _WEIGHT_LAST if is_weighted else _SHARE_LAST
        if last := ending.search(item.flat, max(0, len(item.flat) - 30)):
            share = f"×{last['weight']}" if is_weighted else last[1]
            rows.append((line, Text.of(share), [item.slice(0, last.start())]))
        elif is_weighted:
            rows.append((line, Text.of(f"×{weights.get(line, 1)}"), [item]))
        elif first := _SHARE_FIRST.match(item.flat):
            rows.append((line, Text.of(first[1]), [item.slice(first.end())]))
        else:
            return None
    return _draft(rows[0][0], Text(), [Text()], rows) if len(rows) > 1 else None


def _weights_like_ids(items: list[Prose]) -> dict[int, int]:
    """By line. Those that count from 1 are ids."""
    weights = {item.line: item.weight for item in items if item.weight is not None}
    return {} if list(weights.values()) == list(range(1, len(weights) + 1)) else weights


def judge(draft: Draft, context: Context, is_stated: bool = False, is_called: bool = False) -> Verdict:
    """`is_stated` where a comment says to roll it, and `is_called` where a slot or an order names it."""
    dice, heading = Dice.single(draft.bounds[1]), draft.key_heading.plain
    around = f"{context.titles} {context.sentence}"
    at_random = words.AT_RANDOM.search(context.lead) or words.RANDOM.search(context.titles)
    is_plainly_invited = is_stated or context.invites_a_roll or at_random or _OF_ODDS.search(context.lead)
    is_invited = is_plainly_invited or is_called or words.RANDOM.search(context.sentence)
    is_likely = words.LEFT_TO_CHANCE.search(around) or words.ROLL_VERB.search(context.sentence)
    others = " ".join(other.plain for other in draft.headings)
    is_priced = words.PRICED.search(others) or words.GOODS.search(others)
    if not is_stated and (is_invited or (is_likely and not is_priced)) and _has_rivals(draft, context):
        return in_doubt("shares", "another column, or the die in the text, gives it other odds")
    if not is_invited and _are_the_odds_of_dice(draft, context):
        return not_rolled("shares", "it only lists the chance of each total of some dice")
    if _are_chances(draft):
        total = f"{float(sum(_shares(draft))) * 100:g}%"
        if (words.A_CIRCUMSTANCE.search(others) and not is_invited) or words.FOR_EACH_ROW.search(context.sentence):
            return not_rolled("shares", "each row has a chance of its own")
        if _is_whole(draft) and (is_invited or is_likely or words.CHANCE_HEADING.search(heading) or heading == "%"):
            return rolled(dice, "shares", f"its chances add up to {total}, and share out {dice.label}")
        is_nearly_whole = abs(sum(_shares(draft), Fraction(-1))) <= _SLIP and len(draft.headings) == 1
        if (is_invited or is_nearly_whole or words.COMMAND.search(context.sentence)) and not words.A_TEST.search(
            around
        ):
            fault = "but nothing says to roll on it" if _is_whole(draft) else "not 100%"
            return in_doubt("shares", f"its chances add up to {total}, {fault}")
        return not_rolled("shares", f"its figures add up to {total}, and nothing says to roll on it")
    is_of_goods = words.PRICED.search(others) or (words.GOODS.search(f"{others} {around}") and not is_plainly_invited)
    if words.WEIGHT_HEADING.search(heading) and is_of_goods and not is_stated:
        may_be_rolled = is_invited or words.COMMAND.search(context.sentence)
        if may_be_rolled and not (words.PRICED.search(others) or dice_in(context.sentence)):
            return in_doubt("shares", f"the text speaks of chance, but {quoted(heading)} may be what each thing weighs")
        return not_rolled("mass", f"{quoted(heading)} seems to be what each thing weighs")
    if not heading and (
        not is_invited or dice_in(context.sentence)
    ):  # Without a die for it, "(x3)" may be a number of things.
        is_for_this_die = dice in dice_in(context.sentence)
        if not is_for_this_die:
            return not_rolled("shares", "nothing says that its multipliers are weights")
    if is_invited or is_likely or words.OUTCOME_HEADING.search(others):
        weights = f"its weights, under {quoted(heading)}," if heading else "its weights"
        return rolled(dice, "shares", f"{weights} share out {dice.label}")
    return not_rolled("shares", f"nothing says to roll by {quoted(heading)}")


def may_be_other_figures(draft: Draft, block: Table | Group) -> bool:
    """Where nothing says to roll: a table's `Strength`, percentages far from a whole, or `arrows (x20)`."""
    if isinstance(block, Table):
        heading = draft.key_heading.plain
        return not (heading == "%" or words.CHANCE_HEADING.search(heading) or words.WEIGHT_HEADING.search(heading))
    if _are_chances(draft):
        return abs(sum(_shares(draft), Fraction(-1))) > _FAR_FROM_A_WHOLE
    counted = [item.plain for _, item in cells_of(block) if _WEIGHT_LAST.search(item.plain)]
    return bool(counted) and all(map(_SO_MANY_THINGS.search, counted))


def _are_the_odds_of_dice(draft: Draft, context: Context) -> bool:
    totals = [row.cells[0].plain for row in draft.rows]
    named = find_dice(f"{context.titles} {draft.headings[0].plain}") if all(map(str.isdecimal, totals)) else ()
    return any(list(map(str, dice.totals)) == totals for _, dice in named)


def _has_rivals(draft: Draft, context: Context) -> bool:
    """A second column of the same sort, as for another season, or a die that its weights do not share out."""
    if _are_chances(draft):
        columns = zip(*(row.cells for row in draft.rows), strict=False)
        others = (_draft(0, Text(), [], [(0, cell, []) for cell in col]) for col in columns if all(map(is_share, col)))
        return any(other and _are_chances(other) and _is_whole(other) for other in others)
    is_for_another_die = bool(context.instructed) and Dice.single(draft.bounds[1]) not in context.instructed
    return is_for_another_die or any(words.WEIGHT_HEADING.search(heading.plain) for heading in draft.headings)


def _without(cells: list[Text], column: int) -> list[Text]:
    return [cell for index, cell in enumerate(cells) if index != column]


def _draft(line: int, heading: Text, headings: list[Text], rows: list[tuple[int, Text, list[Text]]]) -> Draft | None:
    """Each row takes its share of one die. A row with no share is listed, and never comes up."""
    draft = Draft(
        line, heading, headings, [DraftRow(at, share, cells, given=()) for at, share, cells in rows], form="shares"
    )
    shares = _shares(draft)
    scale = math.lcm(*(share.denominator for share in shares), _written_whole(draft))
    if not 2 <= sum(shares) * scale <= limits.DICE_SPREAD:
        return None
    reached = 0
    for row, share in zip(draft.rows, shares, strict=True):
        faces = int(share * scale)
        row.given = (KeySpan(reached + 1, reached + faces),) if faces else ()
        reached += faces
    return draft


def _shares(draft: Draft) -> list[Fraction]:
    matches = [match for row in draft.rows if (match := _SHARE.fullmatch(row.key_text.plain))]
    amounts = [Fraction(match["amount"].replace(",", ".")) for match in matches]
    is_percent = "%" in draft.key_heading.plain or any(match["percent"] for match in matches)
    is_percent = is_percent or bool(words.CHANCE_HEADING.search(draft.key_heading.plain) and sum(amounts) == 100)
    wholes = [int(match["whole"] or (100 if is_percent else 1)) for match in matches]
    return [amount / whole for amount, whole in zip(amounts, wholes, strict=True)]


def _written_whole(draft: Draft) -> int:
    """So that percentages are rolled on a d100, and `2 in 6` on a d6, though a smaller die would do."""
    match = _SHARE.fullmatch(draft.rows[0].key_text.plain)
    if match and match["whole"]:
        return int(match["whole"])
    return 100 if _are_chances(draft) else 1


def _are_chances(draft: Draft) -> bool:
    """As against weights, which may add up to anything."""
    written = " ".join([draft.key_heading.plain, *(row.key_text.plain for row in draft.rows)])
    is_named = words.CHANCE_HEADING.search(draft.key_heading.plain)
    has_wholes = any(match["whole"] for match in _SHARE.finditer(written))
    return "%" in written or has_wholes or bool(is_named and max(_shares(draft)) < 1)


def _is_whole(draft: Draft) -> bool:
    return abs(sum(_shares(draft), Fraction(-1))) <= min(_ROUNDING * len(draft.rows), 4 * _ROUNDING)
