"""A table with a second roll inside the first: in `d6 | d8 | Result`, the d8 starts again for each d6."""

import re

from msgspec import structs

from generator.model.dice import Dice
from generator.model.text import LINE_BREAK, DiceText, Text
from generator.parse.patterns import regex
from generator.parse.tables.context import Context, dice_in
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import GridLine, grouped_by_first_cell, one_above_another
from generator.parse.tables.headings import dice_named, heading_kind
from generator.parse.tables.inline_rolls import inline_roll
from generator.parse.tables.keys import bounds, parse_key, split_key
from generator.parse.vocabulary import ROLLS_A_COLUMN, ROLLS_FOR_OPTIONS

_OF_DICE = ("die", "named die", "roll")
_ONLY_ROLLS = regex(r"(?:^|[(.:;!,] ?)((?:roll (?:an? )?)?)$", re.I)  # Before dice that are no part of a sentence.
# "Roll again" may be for either table, and damage may be a weapon's.
_LEFT_AS_WORDS = regex(r"re-?roll|\broll (?:\S+ ){0,4}(?:again|twice|times|this)\b|[0-9] \S*d[0-9]+ damage$", re.I)
_DOWN_AND_ACROSS = regex(r"^(?=.*\b(?:twice|2d[0-9]+)\b)(?=.*\b(?:down|side|row)\b).*\b(?:across|top|along)\b", re.I)


def draft_of(lines: list[GridLine], line: int) -> Draft | None:
    """The outer table. Each of its rows holds the draft of its inner one."""
    (_, header), *body = lines
    if (
        len(header) < 3
        or not body
        or heading_kind(header[0].plain) not in _OF_DICE
        or not parse_key(body[0][1][0].plain)
    ):
        return None
    groups = grouped_by_first_cell(body)
    for inner in range(1, len(header) - 1):
        kind = heading_kind(header[inner].plain)
        may_be_rolled = kind in (*_OF_DICE, "blank") or (kind == "other" and _share_out_dice(header, groups, inner))
        if may_be_rolled and _starts_again(groups, inner):
            rows = [_outer_row(header, group, inner) for group in groups]
            return Draft(line, header[0], header[1:inner] + header[inner + 1 :], rows, prints_as_written=True)
    return None


def _share_out_dice(header: list[Text], groups: list[list[GridLine]], column: int) -> bool:
    """Whether in every group, the column's numbers share out a die. Without ranges, they may be stages."""
    runs = [[bounds([key]) for _, cells in group if (key := parse_key(cells[column].plain))] for group in groups]
    if any(len(run) < 2 or [low for low, _ in run] != [1, *(high + 1 for _, high in run[:-1])] for run in runs):
        return False
    has_dice = any(dice_named(cells[column].plain) for group in groups for _, cells in group)
    has_ranges = any(low != high for run in runs for low, high in run)
    return has_dice or has_ranges or header[column].plain.lower().startswith("sub")


def _starts_again(groups: list[list[GridLine]], column: int) -> bool:
    keys = [[key for _, cells in group if (key := parse_key(cells[column].plain))] for group in groups]
    runs = [run for run in keys if len(run) > 1 and bounds(run[:1]) != bounds(run[-1:])]
    if len(runs) == 1:  # Unless the others have no inner roll, it is another table beside this one.
        return len(groups) > 1 and sum(map(bool, keys)) == 1
    return len({bounds(run)[0] for run in runs}) < len(runs)


def _outer_row(header: list[Text], group: list[GridLine], inner: int) -> DraftRow:
    line, first = group[0]
    labels = [Text.join(dict.fromkeys(cells[column] for _, cells in group)) for column in range(1, inner)]
    keyed = [cells for _, cells in group if parse_key(cells[inner].plain)]
    if len(keyed) < 2:
        return DraftRow(line, first[0], labels + one_above_another([cells[inner + 1 :] for _, cells in group]))
    die, name, rows = header[inner], Text(), list[DraftRow]()
    if dice_named(first[inner].plain) or not first[inner]:  # The group's first row gives only its name, or its die.
        die, name, group = first[inner] or die, Text.join(first[inner + 1 :]), group[1:]
    for at, cells in group:
        if rows and not cells[inner]:
            rows[-1].cells = one_above_another([rows[-1].cells, cells[inner + 1 :]])
        else:
            rows.append(DraftRow(at, cells[inner], cells[inner + 1 :]))
    results = header[inner + 1 :]
    inner_table = Draft(line, die, results, rows, title=Text.join([*labels, name]).plain)
    own = [*labels, name + ":" if name else name, *[Text()] * (len(results) - 1)]
    return DraftRow(line, first[0], own, inner=inner_table, inner_column=len(labels))


def of_grid(draft: Draft, context: Context) -> Draft | None:
    """One die for the row and another for the column, as the corner or the text says."""
    in_corner = dice_named(draft.key_heading.plain)
    is_told = any(ROLLS_A_COLUMN.search(sentence.words) for sentence in context.sentences)
    if len(draft.headings) < 2 or not all(parse_key(heading.plain) for heading in draft.headings):
        return None
    across = Draft(draft.line, Text(), [], [DraftRow(draft.line, heading, []) for heading in draft.headings])
    stated = [dice for dice in (*in_corner[::-1], *dice_in(context.lead)) if across.spans(dice)]
    dice = stated[0] if stated else across.implied_dice
    is_told = is_told or bool(_DOWN_AND_ACROSS.search(context.lead))
    is_one_of_two = dice and dice == Dice.single(dice.sides) and draft.spans(dice) and across.has_ranges
    pairs = [said.terms[0] for said in dice_in(context.lead, context.titles)] if is_one_of_two else []
    is_told = is_told or any(dice and (term.count, term.sides, term.keep) == (2, dice.sides, 0) for term in pairs)
    if not dice or not (is_told or (len(in_corner) == 2 and dice in in_corner)):
        return None

    def outer_row(row: DraftRow) -> DraftRow:
        cells = [DraftRow(row.line, key, [cell]) for key, cell in zip(draft.headings, row.cells, strict=True)]
        return DraftRow(row.line, row.key_text, [Text()], inner=Draft(row.line, Text.of(dice.label), [Text()], cells))

    rows = [outer_row(row) for row in draft.rows if row.key]
    return Draft(draft.line, draft.key_heading, [Text()], rows, prints_as_written=True)


def with_second_rolls(draft: Draft) -> Draft:
    """A cell holds a table if it rolls a die, and its results have a line each, or rolls of their own."""
    rows = [row if row.inner else _with_lines(row) or _with_options(row) or row for row in draft.rows]
    is_changed = any(new is not old for new, old in zip(rows, draft.rows, strict=True))
    return structs.replace(draft, rows=rows, prints_as_written=True) if is_changed else draft


def _with_lines(row: DraftRow) -> DraftRow | None:
    for column, cell in enumerate(row.cells):
        opening = LINE_BREAK in cell.flat and ROLLS_FOR_OPTIONS.search(cell.flat)
        if not opening or len(dice := dice_named(opening["dice"])) != 1:
            continue
        lines = re.finditer(f"[^{LINE_BREAK}]+", cell.flat[opening.end() :])
        spans = [(opening.end() + line.start(), opening.end() + line.end()) for line in lines]
        written = [line.strip() for line in cell.pieces(spans)]
        keyed = [_option(line) for line in written]
        closes = len(keyed) > 2 and not keyed[-1] and not written[-1].plain[:1].isdigit()  # "In all cases, it itches."
        keyed, tail = (keyed[:-1], Text.of(". ", written[-1])) if closes else (keyed, Text())
        lead = _before_the_options(cell, opening)
        worded = _as_a_sentence if lead.plain.endswith((".", "!")) else Text.strip
        options = [DraftRow(row.line, pair[0], [worded(pair[1])]) for pair in keyed if pair]
        inner = Draft(row.line, Text.of(dice[0].label), [Text()], options)
        if len(options) == len(keyed) > 1 and inner.spans(dice[0]) and inner.share(dice[0]) == 1:
            cells = [*row.cells[:column], lead, *row.cells[column + 1 :]]
            return structs.replace(row, cells=cells, inner=inner, inner_column=column, inner_tail=tail)
    return None


def _with_options(row: DraftRow) -> DraftRow | None:
    """As in `1d4: 1=fog for 2d6 hours, 2–4=rain`. Options that are only words need no table."""
    for column, cell in enumerate(row.cells):
        for start, end, node in _dice_in(cell):
            found = inline_roll(cell.flat, node.dice, end)
            if not found or found.are_only_words(cell) or _LEFT_AS_WORDS.search(cell.flat, found.start, found.end):
                continue
            opening = _ONLY_ROLLS.search(cell.flat, 0, start)
            if opening and not re.search(r"[\w()]", cell.flat[end : found.start]):
                lead = cell.slice(0, opening.start(1))
            else:
                lead = cell.slice(0, start) + node.written + cell.slice(end, found.start)
            worded = _as_a_sentence if lead.plain.endswith((".", "!")) else Text.strip
            options = [DraftRow(row.line, Text.of(key), [worded(cell.slice(*span))]) for key, *span in found.options]
            inner = Draft(row.line, Text.of(node.dice.label), [Text()], options)
            cells = [*row.cells[:column], lead.strip(), *row.cells[column + 1 :]]
            return structs.replace(row, cells=cells, inner=inner, inner_column=column, inner_tail=cell.slice(found.end))
    return None


def _dice_in(cell: Text) -> list[tuple[int, int, DiceText]]:
    spans = cell.spans() if cell.find(DiceText) else ()
    return [(start, end, node) for start, end, node in spans if isinstance(node, DiceText)]


def _option(line: Text) -> tuple[Text, Text] | None:
    """`1. cat` or `1 Cat`, but not `1 charge: light`."""
    keyed = split_key(line)
    return keyed if keyed and keyed[1].plain[:1].isupper() else split_key(line, marked=True)


def _before_the_options(cell: Text, opening: re.Match[str]) -> Text:
    """A bare `Roll 1d4:` is no part of the result, but `Roll 1d4 to lose a limb:` is."""
    if opening["purpose"]:
        written = cell.slice(0, opening.end() - 1).strip()
        return written.transform(lambda node: node.written if isinstance(node, DiceText) else node)
    lead = cell.slice(0, opening.start()).strip()
    if opening["bracket"] and lead.plain[-1:].isalnum():
        lead += ":"
    return Text.join([lead, cell.slice(*opening.span("more")).strip() if opening["more"] else Text()])


def _as_a_sentence(option: Text) -> Text:
    first = option.nodes[0] if option else None
    return Text.of(first[:1].upper() + first[1:], *option.nodes[1:]) if isinstance(first, str) else option
