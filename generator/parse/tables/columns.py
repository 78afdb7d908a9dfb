"""Which columns of a table hold keys."""

from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import Cells, GridLine, is_keyed
from generator.parse.tables.headings import names_a_statistic
from generator.parse.tables.keys import resolve

_WITH_A_FAULT = 0.8  # The share of its die that a column of keys still covers when it has a gap.


def key_columns(header: Cells, body: list[GridLine]) -> list[int]:
    numbered = {
        column: Draft(0, heading, [], [DraftRow(line, cells[column], []) for line, cells in body])
        for column, heading in enumerate(header)
        if is_keyed([cells[column] for _, cells in body])
    }
    found = _first(numbered)
    for column in numbered:
        if found and column > found[-1] and _is_another(numbered, found, column, len(header)):
            found.append(column)
    return found if len(found) < len(header) else found[: len(header) > 1]


def _first(numbered: dict[int, Draft]) -> list[int]:
    stated = [column for column, draft in numbered.items() if draft.kind == "die"]
    if 0 in numbered and (not stated or stated[0] == 0 or _covers_a_die(numbered[0])):
        return [0]
    called = [c for c, draft in numbered.items() if draft.kind in ("roll", "named die") and _covers_a_die(draft)]
    ranged = [c for c, draft in numbered.items() if draft.key_heading and _shares_out_a_die(draft)]
    return (stated or called or ranged)[:1]


def _covers_a_die(draft: Draft) -> bool:
    if not draft.in_order or (names_a_statistic(draft.key_heading.plain) and not draft.has_ranges):
        return False
    if draft.stated:
        return draft.spans(draft.stated)
    dice = draft.implied_dice
    return bool(dice and (draft.has_ranges or draft.kind == "roll") and draft.share(dice) == 1)


def _shares_out_a_die(draft: Draft) -> bool:
    """Each total is in just one row, which is not so where it is the rows that share out a die."""
    dice = draft.implied_dice
    if not dice or draft.kind == "look-alike" or not _covers_a_die(draft):
        return False
    return sum(len(dice.places(*span)) for ranges in resolve(draft.keys, dice) for span in ranges) == len(dice.totals)


def _is_another(numbered: dict[int, Draft], found: list[int], column: int, width: int) -> bool:
    """Whether it is another fold of the first key column, or the keys of a table beside it."""
    draft, first, previous = numbered[column], numbered[found[0]], numbered[found[-1]]
    heading = draft.key_heading.plain
    in_order = draft.in_order or len(draft.keys) == 1
    if draft.kind in ("die", "roll") or (heading and heading == first.key_heading.plain):
        return in_order
    if draft.stated and draft.stated == first.stated and column == found[-1] + 1 and draft.has_ranges:
        return in_order
    if heading:
        dice = draft.stated or previous.stated or previous.implied_dice
        nearly = dice and draft.has_ranges and draft.spans(dice) and draft.share(dice) >= _WITH_A_FAULT
        is_beside_keys = column == found[-1] + 1
        return bool(
            (draft.stated or is_beside_keys) and (_covers_a_die(draft) or (nearly and (in_order or draft.stated)))
        )
    step = column - found[-1]
    in_step = step > 1 and column < width - 1 and width % step == 0
    return in_step and in_order and previous.bounds[0] <= draft.bounds[0] <= previous.bounds[1] + 5
