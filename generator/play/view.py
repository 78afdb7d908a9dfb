"""The one wording of a result. Cards, lists, the terminal and JSON format this and decide nothing.

The site's `view.js` fills in the same compiled layouts, and a test holds the two to the same words.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, partial, reduce

from msgspec import Struct, structs

from generator.model.rolls import Excerpt
from generator.model.text import Blank, Node, Text, signed, styled
from generator.play.graph import Value
from generator.play.layouts import ARTICLE_RULES, BlankLayout, CellLayout, Change, Deed, Pieces, Role
from generator.play.result import Line, RollResult, Throw, every_line
from generator.words.language import colon, semicolon

_WHOLE_NUMBER = re.compile(r"[-+−]?[0-9]{1,9}")
_ARTICLE_RULES = [re.compile(rule, re.I) for rule in ARTICLE_RULES]
_MOST_BOXES = 100
LINES_REMEMBERED = 2_000  # Each holds all that it drew, so more would fill memory in a long run.


class Filled(Struct, frozen=True):
    value: Value
    shown: str  # With its article and unit.
    working: str = ""


class CellView(Struct, frozen=True, dict=True):
    layout: CellLayout
    blanks: list[Filled]  # Of its whole line.
    words: str  # Plain, with no working.
    value: Value
    was: "CellView | None" = None  # As it was rolled, if an effect has changed it.

    @property
    def label(self) -> str:
        return self.layout.label

    @property
    def labelled(self) -> str:
        return f"{self.label}{colon()}{self.words}" if self.label else self.words

    @cached_property
    def text(self) -> Text:
        if self.was and self.layout.lead is None:
            return Text.of(self.words)
        return _fill_in(self.layout.text, self.blanks)


class DeedView(Struct, frozen=True):
    deed: Deed
    amount: int | None  # None where its column holds no number.


class LineView:
    """One line of a result, with the lines whose changes reach it, and the tables of the run that it is part of."""

    def __init__(self, line: Line, changers: list[Line], steps: frozenset[str]) -> None:
        self.line, self.layout, self._steps = line, line.layout, steps
        self._slots = {n: [_view_lines(lines, [], steps) for lines in draws] for n, draws in line.slots.items()}
        drawn = {id(each) for lines in line.draws for each in every_line(lines)} if changers else set()
        from_outside = [each for each in changers if id(each) not in drawn]
        self.draws = [_view_lines(lines, from_outside, steps) for lines in line.beneath]
        self._blanks = [self._filled(number) for number in range(len(self.layout.blanks))]
        cells = [_cell_view(cell, self._blanks) for cell in self.layout.cells]
        for change in () if self.layout.again else _changes_by(changers):
            cells = [self._changed(cell, change) if cell.layout.column == change.column else cell for cell in cells]
        self.all_cells = cells

    def cells(self, *roles: Role) -> list[CellView]:
        return [
            cell for cell in self.all_cells if cell.layout.role in roles and (cell.was or not cell.layout.is_implied)
        ]

    def value_in(self, column: str) -> Value | None:
        return next((cell.value for cell in self.all_cells if cell.layout.column == column), None)

    def text(self, role: Role) -> Text:
        return next((cell.text for cell in self.cells(role)), Text())

    @cached_property
    def title(self) -> str:
        """What the row is called, as plain words."""
        if not self.all_cells:  # It only holds several draws, which may come to none.
            return self.summary or "—"
        worded = (cell.words or _words(cell.layout.in_full, cell.blanks) for cell in self.cells("title"))
        return next(worded, "") or next((cell.words for cell in self.all_cells if cell.words), "")

    @property
    def roll(self) -> str:
        return figure(self.line.throw.natural) if self.line.throw else ""

    @property
    def arithmetic(self) -> str:
        return arithmetic(self.line.throw) if self.line.throw else ""

    @property
    def effects(self) -> Text:
        """All that it says to do."""
        sentences = (each.text for each in self.layout.sentences if each.done_by not in self._steps)
        return Text.join([*sentences, self._deed_sentences])

    @property
    def left_to_do(self) -> Text:
        """Without what it does to later rolls."""
        return Text.join([*(each.text for each in self.layout.sentences if each.reminds), self._deed_sentences])

    @property
    def _deed_sentences(self) -> Text:
        return Text.join(_fill_in(deed.sentence, self._blanks) for deed in self.layout.deeds)

    @cached_property
    def deeds(self) -> list[DeedView]:
        """Its own, and those of all that it drew."""
        drawn = (*self.slots, *(view for views in self.draws for view in views))
        return [*(DeedView(deed, self._amount(deed)) for deed in self.layout.deeds), *deeds_in(drawn)]

    @property
    def excerpts(self) -> tuple[Excerpt, ...]:
        return self.layout.excerpts

    @property
    def boxes(self) -> tuple[int, int]:
        """How many boxes to tick in a set, and how many sets."""
        each, sets = self.value_in(self.layout.boxes), self.value_in(self.layout.count) or 1
        if isinstance(each, int) and isinstance(sets, int) and each > 0 and 0 < each * sets <= _MOST_BOXES:
            return each, sets
        return 0, 0

    @property
    def slots(self) -> list["LineView"]:
        """The lines that filled its blanks."""
        return [view for draws in self._slots.values() for views in draws for view in views]

    @property
    def beneath(self) -> list["LineView"]:
        """What it led to, and any line in a slot that has more to say than the slot shows."""
        return [*_unsaid(self.slots), *(view for views in self.draws for view in views)]

    def with_all_drawn(self) -> Iterator["LineView"]:
        yield self
        for view in (*self.slots, *(view for views in self.draws for view in views)):
            yield from view.with_all_drawn()

    @cached_property
    def summary(self) -> str:
        """One line of plain words, with no working."""
        return self.summarised(with_title=True)

    def summarised(self, with_title: bool) -> str:
        """Without its title, it is all that a slot does not show."""
        in_slot = ("title",) if self.layout.in_slot == "title" else ("title", "detail")
        shown = () if with_title else in_slot
        cells = self.cells("title", "description", "stat", "detail", "subtitle", "aside")
        cells = [cell for cell in cells if cell.words and cell.layout.role not in shown]
        said, unsaid = "", list(_unsaid(self.slots))
        for cell in cells:
            said = _joined(said, cell.labelled, colon() if cell.layout.role == "description" else " · ")
        for pieces, _ in self.layout.closing:
            said = _joined(said, _words(pieces, self._blanks), ". ")
        for view in unsaid:
            said = _joined(said, view.summarised(with_title=len(unsaid) > 1), " · ")
        drawn = reduce(partial(_joined, separator=semicolon()), map(summarise, self.draws), "")
        if drawn and (unsaid or self.layout.excerpts or (cells and cells[-1].label)):  # It is not of those last words.
            return _joined(said, drawn, " → ")
        return _joined(said, drawn, colon())

    def phrase(self) -> str:
        """What it puts in a slot."""
        if self.layout.passes_on:
            return _listed(self.draws)
        if self.layout.in_slot == "title":
            return self.title
        if self.layout.in_slot == "joined":
            return self.layout.joiner.join(blank.shown for blank in self._blanks[: len(self.layout.cells)])
        cells = (cell for cell in self.cells("title", "detail") if cell.words)
        return " / ".join(f"{cell.words} ({cell.label})" if cell.label else cell.words for cell in cells)

    def _filled(self, blank: int) -> Filled:
        layout = self.layout.blanks[blank]
        if layout.fixed is not None:
            return self._shown(blank, layout.fixed, written=layout.written)
        if blank in self.line.fills:
            return self._shown(blank, self.line.fills[blank], layout.working)
        draws = self._slots.get(blank)
        if not draws:
            return self._shown(blank, layout.unrolled or layout.working)
        leads = any(cell.lead == blank for cell in self.layout.cells)
        throws = [view.line.throw for views in draws for view in views if view.line.throw and leads]
        working = f"{throws[0].dice.label}{colon()}{', '.join(figure(t.natural) for t in throws)}" if throws else ""
        return self._shown(blank, _listed(draws), working)

    def _shown(self, blank: int, value: Value, working: str = "", written: str = "") -> Filled:
        return Filled(value, word_value(self.layout.blanks[blank], value, written), working)

    def _changed(self, cell: CellView, change: Change) -> CellView:
        new = dict(change.pairs).get(str(cell.value), change.to)
        if change.amount and isinstance(cell.value, int):
            new = cell.value + change.amount
        if new is None or new == cell.value:
            return cell
        lead, was = cell.layout.lead, cell.was or cell
        if lead is None:
            return CellView(cell.layout, [], figure(new), new, was)
        blanks = list(cell.blanks)
        blanks[lead] = self._shown(lead, new)
        return _cell_view(cell.layout, blanks, was)

    def _amount(self, deed: Deed) -> int | None:
        value: Value | None = 1
        if deed.blank is not None:
            value = self.line.fills.get(deed.blank)
        elif deed.column:
            value = self.value_in(deed.column)
        return value * deed.amount if isinstance(value, int) else None


def view_result(result: RollResult) -> list[LineView]:
    return _view_lines(result.lines, [], frozenset(line.layout.ref for line in result.lines))


class ResultViewer:
    """As `view_result`, but a line that has come before is not worded again. In a long run, most have."""

    def __init__(self) -> None:
        self._known: dict[Hashable, LineView] = {}

    def view(self, result: RollResult) -> list[LineView]:
        steps = frozenset(line.layout.ref for line in result.lines)
        if len(self._known) > LINES_REMEMBERED:
            self._known.clear()
        views = []
        for line, changers in _with_changers(result.lines):
            if (key := (line.identity, _changes_by(changers), steps)) not in self._known:
                self._known[key] = LineView(line, changers, steps)
            views.append(self._known[key])
        return views


def summarise(views: Iterable[LineView]) -> str:
    """A whole result as one line of plain words."""
    said = ""
    for view in views:
        said = _joined(said, view.summary, ". ")
    return said


def deeds_in(views: Iterable[LineView]) -> list[DeedView]:
    """All that a result does to the tracker."""
    return [deed for view in views for deed in view.deeds]


def word_value(blank: BlankLayout, value: Value, written: str = "") -> str:
    """With the blank's article and unit. `written` is the value as its author typed it."""
    shown = written or figure(value)
    if isinstance(value, int):
        shown = f"{shown} {blank.units[0 if value == 1 else 1]}".strip()
    return with_article(shown, blank.articles) if blank.articles else shown


def with_article(words: str, articles: tuple[str, ...]) -> str:
    rule = next(number for number, rule in enumerate(_ARTICLE_RULES) if rule.match(words))
    words = articles[rule] + words
    return words[:1].upper() + words[1:] if articles[-1][0].isupper() else words


def figure(value: Value) -> str:
    return str(value).replace("-", "−") if isinstance(value, int) else value


def arithmetic(throw: Throw) -> str:
    """`7 − 2 = 5`. An arrow takes the place of the equals sign where the table's ends or a d66 decide."""
    if not throw.modifier:
        return ""
    sign, is_sum = signed(throw.modifier)[0], throw.natural + throw.modifier == throw.total
    return f"{figure(throw.natural)} {sign} {abs(throw.modifier)} {'=' if is_sum else '→'} {figure(throw.total)}"


def _view_lines(lines: list[Line], from_outside: list[Line], steps: frozenset[str]) -> list[LineView]:
    return [LineView(line, from_outside + changers, steps) for line, changers in _with_changers(lines)]


def _with_changers(lines: list[Line]) -> list[tuple[Line, list[Line]]]:
    """A change acts on the lines beside it and on those that led to it, but not on a visit that a later one follows."""
    changers = [each for each in every_line(lines) if each.layout.changes]
    if not changers:
        return [(line, changers) for line in lines]
    last_visits = {line.layout.ref: line for line in lines}
    reached, so_far = [], list[Line]()
    for line in lines:
        so_far = so_far + [each for each in every_line([line]) if each.layout.changes]
        reached.append((line, changers if last_visits[line.layout.ref] is line else so_far))
    return reached


def _changes_by(lines: list[Line]) -> tuple[Change, ...]:
    return tuple([_worked_out(change, line) for line in lines for change in line.layout.changes])


def _worked_out(change: Change, line: Line) -> Change:
    if change.blank is None:
        return change
    return structs.replace(change, amount=change.amount * int(line.fills[change.blank]))


def _words(pieces: Pieces, blanks: list[Filled]) -> str:
    return "".join([blanks[piece].shown if isinstance(piece, int) else piece for piece in pieces])


def _fill_in(text: Text, blanks: list[Filled]) -> Text:
    """`9 days (1d5+5)`: each result, and then what was rolled for it."""

    def fill(node: Node) -> Node | Text:
        if not isinstance(node, Blank):
            return node
        filled = blanks[node.index]
        return Text.of(filled.shown, " ", styled("working", f"({filled.working})")) if filled.working else filled.shown

    return text.transform(fill) if blanks else text


def _cell_view(cell: CellLayout, blanks: list[Filled], was: CellView | None = None) -> CellView:
    words = _words(cell.pieces, blanks)
    if cell.lead is not None:
        return CellView(cell, blanks, words, blanks[cell.lead].value, was)
    return CellView(cell, blanks, words, int(words.replace("−", "-")) if _WHOLE_NUMBER.fullmatch(words) else words, was)


def _listed(draws: list[list[LineView]]) -> str:
    """A full stop is dropped, since the slot's sentence has its own."""
    phrases = (view.phrase() for views in draws for view in views)
    return ", ".join(phrase if phrase.endswith("..") else phrase.removesuffix(".") for phrase in phrases if phrase)


def _unsaid(in_slots: Iterable[LineView]) -> Iterator[LineView]:
    for view in in_slots:
        if view.layout.passes_on:
            yield from _unsaid(each for views in view.draws for each in views)
        elif view.layout.outgrows_a_slot or view.draws:
            yield view
        else:
            yield from _unsaid(view.slots)


def _joined(first: str, second: str, separator: str) -> str:
    """A separator gives way to the punctuation that is there already."""
    if not first or not second:
        return first or second
    return first + (" " if first[-1] in ".!?:;…" and separator not in (" · ", " → ") else separator) + second
