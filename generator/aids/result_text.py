"""One line of a result as running text, for where there is no room for its working."""

from functools import partial, reduce

from generator.model.text import Text, has_style, styled
from generator.play.view import CellView, LineView
from generator.words.language import semicolon

_LONGEST_BOLD_TITLE = 45


def without_working(text: Text) -> Text:
    """Also without the space before it."""
    working = [(start, end) for start, end, node in text.spans() if has_style(node, "working")]
    if not working:
        return text
    starts, ends = [0, *(end for _, end in working)], [*(max(0, start - 1) for start, _ in working), len(text.flat)]
    return Text.of(*text.pieces(list(zip(starts, ends, strict=True))))


def print_cell(cell: CellView) -> Text:
    return without_working(cell.text)


def line_text(view: LineView, series: bool = False, with_labelled: bool = True) -> Text:
    """Its title, its other cells, what it says to do, and all that it led to.

    In a `series`, what it does to the next row has been done, and is not said. Without `with_labelled`, its stats and
    details are left for the caller to print.
    """
    title = next(iter(view.cells("title")), None)
    words = print_cell(title) if title else Text()
    described = Text.join(map(print_cell, view.cells("subtitle", "description")))
    facts = [_labelled(cell) for cell in view.cells("stat", "detail")] if with_labelled else []
    to_do = view.left_to_do if series else view.effects
    more = [to_do, *(excerpt.text for excerpt in view.excerpts)]
    beneath = [line_text(each, series) for each in view.beneath]
    if title and title.label and with_labelled:
        words, facts = Text(), [_labelled(title), *facts]
    elif (described or facts or any(more)) and len(words.plain) <= _LONGEST_BOLD_TITLE:
        words = styled("b", words)
    said = Text()
    is_done = view.layout.is_only_an_order and beneath
    for part in more if is_done else (words, described, Text.join(facts, " · "), *more):
        said = _after(said, part)
    return Text.join([said, reduce(partial(_after, separator=semicolon()), beneath, Text())], " → ")


def _labelled(cell: CellView) -> Text:
    return Text.join([styled("stat-label", cell.layout.short_label), print_cell(cell)])


def _after(first: Text, second: Text, separator: str = ". ") -> Text:
    """The separator gives way to any punctuation that the first ends with."""
    return Text.join([first, second], " " if first.plain[-1:] in ".!?:;…" else separator)
