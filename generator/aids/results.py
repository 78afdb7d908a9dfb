"""A dealt card's steps, cut from the result view into the pieces that the cards and the checklist print."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct, structs

from generator.aids.result_text import without_working
from generator.model.kit import Kit
from generator.model.settings import Deck
from generator.model.text import Picture, Target, Text, say, styled
from generator.play.deal import Card, Deal
from generator.play.view import CellView, LineView, view_result
from generator.words.language import colon, semicolon, worded

LONGEST_TITLE = 45
_BOXES_IN_A_GROUP = 5

_Visit = tuple[int, int]  # A step, and how often it was visited before.
_Readings = dict[int, dict[_Visit, list[LineView]]]  # The lines of each visit, by starting step. The earliest is first.


class Fact(Struct, frozen=True):
    label: str
    text: Text
    column: str = ""
    name: str = ""  # Its column's, where the label is a short form.


class StepResult(Struct, frozen=True):
    """One step of one reading."""

    rolls: tuple[str, ...]  # The natural roll, then any re-rolls.
    arithmetic: str  # `7 − 2 = 5`, where there is a modifier.
    title: Text  # Empty where the row is all prose.
    text: Text
    effects: Text
    title_label: str = ""  # Set where the title is one of several columns of equal standing.
    count: str = ""  # `×5`, where there is more than one.
    subtitle: Text = Text()
    art: Target | str = ""
    stats: tuple[Fact, ...] = ()
    boxes: tuple[int, ...] = ()  # The size of each group of tick boxes.
    details: tuple[Fact, ...] = ()
    follow_ups: tuple[Fact, ...] = ()


class EarlierStart(Struct, frozen=True):
    """How a step differs when the card is read from an earlier table."""

    source: str  # That table's name.
    result: StepResult | None  # Set if it is another row.
    arithmetic: str
    changes: tuple[Fact, ...]
    count: Text = Text()  # A sentence, if their number is different.


class Step(Struct, frozen=True):
    index: int
    name: str
    result: StepResult
    earlier_starts: tuple[EarlierStart, ...]
    note: str = ""  # Of any entry that starts here.


class Marked(Struct, frozen=True):
    id: str
    source: str  # The table that it comes from, if only some readings have it.


def featured_step(kit: Kit, deck: Deck, deal: Deal) -> int:
    """The step whose result is the card's title."""
    tables = deal.tables
    if deck.feature:
        return deal.procedure.steps.index(kit.table_names.find(deck.feature, deal.procedure.file).ref)
    dressed = (index for index, table in enumerate(tables) if kit.roles_of(table).stats or kit.roles_of(table).art)
    return next(dressed, min(1, len(tables) - 1))


def entry_note(deal: Deal, step: int) -> str:
    names = [entry.name for entry in deal.procedure.entries if entry.start == step]
    return worded("{entry} starts here", entry=" / ".join(names)) if names and step else ""


def steps_of(deal: Deal, card: Card) -> list[Step]:
    """All its entries in one sequence. Where a loop takes one of them another way, that one follows by itself."""
    stretches: list[_Readings] = []
    for start in sorted(card.results):
        reading = {start: _visits(view_result(card.results[start]))}
        if shared := next((each for each in stretches if _can_share(each | reading)), None):
            shared |= reading
        else:
            stretches.append(reading)
    return [step for each in stretches for step in _steps_in(deal, each, is_last=each is stretches[-1])]


def _can_share(readings: _Readings) -> bool:
    """Whether each can be read downwards: with jumps where no step comes twice, and otherwise with none."""
    order = _in_order(readings)
    if order[0] != (min(readings), 0):
        return False
    if any(earlier_visits for _, earlier_visits in order):
        return all(list(visits) == order[-len(visits) :] for visits in readings.values())
    return all(list(visits) == [each for each in order if each in visits] for visits in readings.values())


def _steps_in(deal: Deal, readings: _Readings, is_last: bool) -> Iterator[Step]:
    """Each step as the latest entry reads it, with what earlier entries would change."""
    order = _in_order(readings)
    printed_after = dict(pairwise(order))

    def read(start: int, visit: _Visit) -> StepResult:
        """It says where to go on, if what is printed next is for another entry."""
        result, following = _result(readings[start][visit]), dict(pairwise(readings[start])).get(visit)
        if following and following != printed_after.get(visit):
            return _ending_with(result, say("Go to {table}.", table=styled("strong", deal.tables[following[0]].name)))
        if not following and (visit in printed_after or not is_last):
            return _ending_with(result, say("Stop here."))
        return result

    for visit in order:
        rows = {start: visits[visit][-1].layout for start, visits in readings.items() if visit in visits}
        latest, *earlier = reversed(rows)
        result, step = read(latest, visit), visit[0]
        differences = (
            _earlier_start(deal.tables[start].name, result, read(start, visit), rows[start] != rows[latest])
            for start in earlier
        )
        note = entry_note(deal, step) if step in readings and visit == (step, 0) else ""
        yield Step(step, deal.tables[step].name, result, tuple(filter(None, differences)), note)


def _ending_with(result: StepResult, sentence: Text) -> StepResult:
    is_said = sentence.plain in result.effects.plain
    return result if is_said else structs.replace(result, effects=Text.join([result.effects, sentence]))


def _visits(views: list[LineView]) -> dict[_Visit, list[LineView]]:
    visits: dict[_Visit, list[LineView]] = {}
    lines: list[LineView] = []
    for view in views:
        if (step := view.line.step) is not None:
            if not lines or not lines[-1].layout.again or lines[-1].line.step != step:
                lines = visits[step, sum(earlier == step for earlier, _ in visits)] = []
            lines.append(view)
    return visits


def _in_order(readings: _Readings) -> list[_Visit]:
    """The earliest entry's visits as it makes them. One that only a later entry makes goes before what it leads to."""
    order: list[_Visit] = []
    for run in readings.values():
        place = len(order)
        for visit in reversed(run):
            if visit in order:
                place = order.index(visit)
            else:
                order.insert(place, visit)
    return order


def marks_of(deal: Deal, card: Card) -> list[Marked]:
    """A run that stops has none."""
    found: dict[str, Marked] = {}
    for start in sorted(card.results, reverse=True):
        source = deal.tables[start].name if start != max(card.results) else ""
        marks = (line.layout.ref for line in card.results[start].lines if line.layout.kind == "mark")
        found |= {id: Marked(id, source) for id in marks if id not in found}
    return list(found.values())


def _earlier_start(source: str, base: StepResult, other: StepResult, another_row: bool) -> EarlierStart | None:
    """None if it comes to the same, even by way of a modifier."""
    if another_row or (other.title, other.text) != (base.title, base.text):
        return EarlierStart(source, other, other.arithmetic if other.arithmetic != base.arithmetic else "", ())
    changes = tuple(fact for fact in other.stats + other.details if fact not in base.stats + base.details)
    count = Text()
    if other.count != base.count:
        count = say("There are {number}.", number=other.count[1:]) if other.count else say("There is only one.")
    return EarlierStart(source, None, "", changes, count) if changes or count else None


def _result(views: list[LineView]) -> StepResult:
    """`views` is a step's line, after any that were rolled past."""
    *passed, view = views
    title, label = view.text("title"), next((cell.layout.short_label for cell in view.cells("title")), "")
    beneath = [line for each in view.beneath for line in _lines_of(each)]
    if view.layout.is_only_an_order and (drawn := _titles_of(beneath)):  # "Roll twice" has been done.
        title, label = drawn, ""
        beneath = [line for line in beneath if _words(line) != line.text("title")]
    is_short = bool(label) or len(without_working(title).plain) <= LONGEST_TITLE
    counted = [cell for cell in view.cells("stat", "detail") if cell.layout.column == view.layout.count]
    counted = [cell for cell in counted if isinstance(cell.value, int) and cell.words == str(cell.value)]
    art = view.text("art").find(Picture)
    each, sets = view.boxes
    groups = (min(_BOXES_IN_A_GROUP, each - start) for start in range(0, each, _BOXES_IN_A_GROUP))
    further = [*(line for each in passed for line in _lines_of(each)), *beneath]
    return StepResult(
        rolls=tuple(each.roll for each in views),
        arithmetic=view.arithmetic,
        title=title if is_short else Text(),
        text=Text.join([Text() if is_short else title, view.text("description"), *(e.text for e in view.excerpts)]),
        effects=view.effects,
        title_label=label,
        count=next((f"×{cell.words}" for cell in counted if cell.value != 1), ""),
        subtitle=view.text("subtitle"),
        art=art[0].source if art else "",
        stats=tuple(_fact(cell) for cell in view.cells("stat") if cell not in counted),
        boxes=(each,) * sets if sets > 1 else tuple(groups),
        details=tuple(_fact(cell) for cell in view.cells("detail") if cell not in counted),
        follow_ups=tuple(
            Fact(f"{each.layout.name} {each.arithmetic or each.roll}".strip() + worded(":"), _words(each))
            for each in further
        ),
    )


def _lines_of(view: LineView) -> list[LineView]:
    """A line and all beneath it, but none that only says where to roll, or that the mark which it gives speaks for."""
    is_done = view.layout.is_only_an_order and not view.effects and (view.layout.again or view.beneath)
    first = [] if is_done or view.layout.stands_for_a_mark else [view]
    return [*first, *(line for further in view.beneath for line in _lines_of(further))]


def _titles_of(lines: list[LineView]) -> Text:
    """As one title. Empty if that would be too long, or if any has a label."""
    titles = [cell for line in lines for cell in line.cells("title")]
    joined = Text.join((cell.text for cell in titles), semicolon())
    fits = len(titles) == len(lines) and len(without_working(joined).plain) <= LONGEST_TITLE
    return joined if fits and not any(cell.label for cell in titles) else Text()


def _fact(cell: CellView) -> Fact:
    return Fact(cell.layout.short_label, cell.text, cell.layout.column, cell.label)


def _labelled(cell: CellView) -> Text:
    return Text.of(cell.layout.short_label, colon(), cell.text) if cell.label else cell.text


def _words(view: LineView) -> Text:
    words = Text.join(map(_labelled, view.cells("title", "subtitle", "description", "stat", "detail")), " · ")
    more = Text.join([view.effects, *(excerpt.text for excerpt in view.excerpts)])
    return Text.join([words + "." if more and words.plain[-1:].isalnum() else words, more])
