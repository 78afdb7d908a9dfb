"""Plain bullets, and tables with no numbers, which are rolled by counting down them."""

from generator.model.dice import Dice
from generator.model.pages import Group, Table
from generator.model.text import Text
from generator.parse import vocabulary as words
from generator.parse.patterns import regex
from generator.parse.tables.column_headings import says_what_it_holds
from generator.parse.tables.context import Context, dice_in, dice_of_title, sentences_of
from generator.parse.tables.draft import REAL_DICE, Draft, DraftRow
from generator.parse.tables.grids import GridLine
from generator.parse.tables.headings import heading_kind, names_a_statistic
from generator.parse.tables.keys import KeySpan, parse_key
from generator.parse.tables.verdict import Verdict, in_doubt, not_rolled, rolled

_ENDS_IN_A_FIGURE = regex(r"(?:^|[:,–—-] | [(\[x×])[0-9]{1,3}%?[)\]]?$")
_MISCOUNT = 2  # Items too many or too few, that still suggest that the die is meant for them.


def may_be_rolled(block: Table | Group, context: Context) -> bool:
    """A quick test, which most lists and tables fail."""
    first_row = (block.header or next(iter(block.rows), None)) if isinstance(block, Table) else None
    corner = first_row.cells[0].plain if first_row and first_row.cells else ""
    has_dice = dice_in(context.sentence, context.titles, corner) or context.passage.dice_above
    return bool(has_dice or context.invites_a_roll or words.AT_RANDOM.search(context.sentence))


def of_items(items: list[tuple[int, Text]], heading: Text = Text()) -> list[Draft]:
    return _drafts([(line, [item]) for line, item in items], [heading])


def fits(draft: Draft, written: str) -> bool:
    return any(len(dice.totals) == len(draft.rows) for dice in dice_in(written))


def of_table(lines: list[GridLine], has_header: bool) -> list[Draft]:
    """The ways to count a table: row by row, or if it is one row or a grid of single entries, cell by cell."""
    header = lines[0][1]
    body = lines[1:] if has_header and len(lines) > 1 else lines
    headings = header if len(body) < len(lines) else [Text()] * len(header)
    cells = [(line, cell) for line, row in body for cell in row if cell]
    if cells and heading_kind(cells[0][1].plain) in ("die", "named die") and len(body) == 1:
        return of_items(cells[1:], cells[0][1])
    is_one_list = len(header) > 1 and len(list(filter(None, headings))) <= 1
    return _drafts(body, headings) + (of_items(cells, Text.join(headings)) if is_one_list else [])


def numbered(draft: Draft, dice: Dice) -> Draft:
    """Its rows, given the totals of these dice in turn. Any left over are beyond the die."""
    totals = [*dice.totals[: len(draft.rows)]]
    totals += range(totals[-1] + 1, totals[-1] + 1 + len(draft.rows) - len(totals))
    rows = [
        DraftRow(row.line, Text.of(str(total)), row.cells, given=(KeySpan(total, total),))
        for row, total in zip(draft.rows, totals, strict=True)
    ]
    headings = [Text() if heading_kind(heading.plain) == "die" else heading for heading in draft.headings]
    return Draft(draft.line, Text(), headings, rows, form=draft.form)


def judge(draft: Draft, context: Context) -> Verdict:
    """It reads only what comes before the list, so it can be asked while the page is still being scanned."""
    count, sentence = len(draft.rows), context.sentence
    if _reads_as_rules(draft) or any(
        said.search(sentence) for said in (words.STEPS, words.MODIFIES, words.FOR_EVERY_ITEM)
    ):
        return not_rolled("steps", "its items read as rules, not results")
    is_list = len(draft.headings) == 1
    labelled = [] if words.A_STAT_LINE.search(sentence) else context.labelled
    close_by = context.instructed + labelled + (dice_of_title(draft.headings[0].plain) if is_list else [])
    if not context.lead or words.POINTS_AT_TABLE.search(sentence) or context.invites_a_roll:
        close_by += context.titled
    says_to_roll = words.COMMAND.search(sentence) or words.CHOOSE_OR_ROLL.search(sentence)
    commanded = dice_in(sentence) if says_to_roll and not words.ANOTHER_ROLL.search(sentence) else []
    further = context.passage.dice_above + dice_in(context.inherited) if not context.lead and context.is_first else []
    for dice in close_by + further + (commanded + context.titled if is_list else []):
        one_of_them = Dice.single(dice.sides) if not is_list else dice
        for fitting in (dice, one_of_them):
            if len(fitting.totals) == count:
                return rolled(fitting, "counted", f"it has {count} entries under {fitting.label}, one for each roll")
    is_pointed_at = words.INVITES_BELOW.search(context.lead) or words.ROLLER.match(context.lead)
    is_weighted = words.WEIGHTED.search(context.lead)
    is_offered = (is_weighted or (sentence.endswith(":") and (is_list or Dice.single(count) in REAL_DICE))) and (
        words.CHOOSE_OR_ROLL.search(sentence) or words.AT_RANDOM.search(sentence)
    )
    if (is_pointed_at or is_offered) and not close_by and not dice_in(sentence):
        told = dice_in(*(line.words for line in sentences_of([context.lead]) if words.INVITES_BELOW.search(line.words)))
        if told and len(told[0].totals) != count:
            return in_doubt("counted", f"it has {count} entries, but the text says to roll {told[0].label}")
        if said := words.CHANCE_HEADING.search(" ".join(heading.plain for heading in draft.headings)):
            return in_doubt("counted", f"its rows have a {said[0].lower()} that is not a figure")
        if is_weighted or _has_unexplained_figures(draft):
            return in_doubt("counted", "its entries may have weights, which cannot be read")
        return rolled(Dice.single(count), "counted", f"the text says to roll on it, and it has {count} entries")
    for dice in close_by[:1]:
        is_meant = words.INTRODUCES_RESULTS.search(sentence) or not context.lead
        is_close = abs(len(dice.totals) - count) <= _MISCOUNT or sentence.endswith(f"{dice.label}:")
        if is_list and is_meant and count > 2 and is_close and dice == Dice.single(dice.sides):
            return in_doubt("counted", f"it has {count} entries, but {dice.label} has {len(dice.totals)} results")
    return not_rolled("no-die", "it has no numbers, and no die to count its entries with")


def _drafts(lines: list[GridLine], headings: list[Text]) -> list[Draft]:
    rows = [DraftRow(line, Text(), cells, given=(KeySpan(n, n),)) for n, (line, cells) in enumerate(lines, 1)]
    return [Draft(rows[0].line, Text(), headings, rows, form="unnumbered")] if len(rows) > 1 else []


def _has_unexplained_figures(draft: Draft) -> bool:
    """Bare numbers, after most entries or under a heading that does not say what they are."""
    for heading, column in zip(draft.headings, zip(*(row.cells for row in draft.rows), strict=False), strict=False):
        name = heading.plain
        is_explained = name and (says_what_it_holds(name, "") or names_a_statistic(name) or words.UNIT.search(name))
        has_figures = 2 * sum(bool(_ENDS_IN_A_FIGURE.search(cell.plain)) for cell in column) >= len(column)
        if has_figures and (not is_explained or words.WEIGHT_HEADING.fullmatch(name)):
            return True
    return False


def _reads_as_rules(draft: Draft) -> bool:
    """Modifiers, steps, or a table whose cells are the rolls."""
    rules = [row for row in draft.rows if words.A_RULE_NOT_A_RESULT.match(row.cells[0].plain)]
    keys = [key for row in draft.rows for cell in row.cells[1:] if (key := parse_key(cell.plain))]
    ranges = [key for key in keys if key[0].low != key[0].high]
    return 2 * len(rules) >= len(draft.rows) or 2 * len(ranges) >= len(draft.rows)
