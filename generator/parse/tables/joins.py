"""Puts a folded or split table back together."""

from msgspec import structs

from generator.model.text import Text
from generator.parse.tables.draft import Draft
from generator.parse.tables.keys import bounds


def is_fold_of(pieces: list[Draft], draft: Draft) -> bool:
    """Whether it is more of the same table, rather than another beside or below it that starts again."""
    if not _alike(pieces[0], draft):
        return False
    starts = [bounds([key])[0] for key in pieces[0].keys[:2]]
    return draft.bounds[0] > min((start for start in starts if start != 100), default=100)  # 00 may come first.


def is_rest_of(pieces: list[Draft], draft: Draft, touching: bool) -> bool:
    """Whether it is the rest of a table that was cut. With text between them, its numbers must follow exactly."""
    first, last = pieces[0], pieces[-1]
    if not _alike(first, draft) or draft.bounds[0] <= last.bounds[0]:
        return False
    start, end = draft.bounds[0], last.bounds[1]
    if dice := first.stated:
        follows = end < start <= dice.high and not dice.places(end + 1, start - 1)
    else:
        follows = start == end + 1 and first.kind == "roll"
    same_header = all(b.plain in ("", a.plain) for a, b in zip(first.headings, draft.headings, strict=False))
    return follows or (touching and same_header and start >= end)


def are_rest_of(earlier: list[Draft], drafts: list[Draft]) -> bool:
    """The same for a table of several key columns, each of which must go on under the same heading."""
    return len(earlier) == len(drafts) > 1 and all(
        first.key_heading == rest.key_heading and first.keys and rest.keys and rest.bounds[0] > first.bounds[1]
        for first, rest in zip(earlier, drafts, strict=True)
    )


def _alike(first: Draft, second: Draft) -> bool:
    if {first.form, second.form} & {"shares", "unnumbered", "toss"} or first.title or second.title:
        return False
    if first.shares_results or second.shares_results or not first.keys or not second.keys:
        return False
    return len(second.headings) <= len(first.headings) and second.stated in (None, first.stated)


def joined(pieces: list[Draft]) -> Draft:
    first = pieces[0]
    if len(pieces) == 1:
        return first

    def padded(cells: list[Text]) -> list[Text]:
        return cells + [Text()] * (len(first.headings) - len(cells))

    rows = [structs.replace(row, cells=padded(row.cells)) for piece in pieces for row in piece.rows]
    if all(row.key for row in rows):
        rows.sort(key=lambda row: bounds([row.key]))
    headings = [_each_once(list(column)) for column in zip(*(padded(p.headings) for p in pieces), strict=True)]
    return Draft(
        first.line,
        _each_once([piece.key_heading for piece in pieces]),
        headings,
        rows,
        shares_results=first.shares_results,
        form=first.form,
        prints_as_written=any(piece.prints_as_written for piece in pieces),
    )


def _each_once(headings: list[Text]) -> Text:
    first = headings[0]
    others = {heading.plain: heading for heading in headings if f" {heading.plain} " not in f" {first.plain} "}
    return Text.join([first, *others.values()], " / ")
