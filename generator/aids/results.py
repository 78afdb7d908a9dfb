"""A dealt card's steps, cut from the result view into the pieces that the cards and the checklist print."""

from itertools import pairwise, zip_longest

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


def steps_of(deal: Deal, card: Card) -> list[Step]:
    """Each step as the latest entry reads it, with what earlier entries would change."""
    by_start = {start: _visits(view_result(card.results[start])) for start in sorted(card.results, reverse=True)}
    steps, order = [], _in_order([list(visits) for visits in by_start.values()])
    for visit, printed_next in zip_longest(order, order[1:]):
        (latest, base), *others = ((start, visits[visit]) for start, visits in by_start.items() if visit in visits)
        result, next_in_run = _result(base), dict(pairwise(by_start[latest])).get(visit, printed_next)
        if next_in_run and next_in_run != printed_next:  # What lies between is for another entry.
            jump = say("Go to {table}.", table=styled("strong", deal.tables[next_in_run[0]].name))
            result = structs.replace(result, effects=Text.join([result.effects, jump]))
        earlier_starts = (
            _earlier_start(deal.tables[start].name, result, _result(other), other[-1].layout != base[-1].layout)
            for start, other in others
        )
        steps.append(Step(visit[0], deal.tables[visit[0]].name, result, tuple(filter(None, earlier_starts))))
    return steps


def _visits(views: list[LineView]) -> dict[tuple[int, int], list[LineView]]:
    """The lines of each visit to a step, by the step and how often it was visited before."""
    visits: dict[tuple[int, int], list[LineView]] = {}
    lines: list[LineView] = []
    for view in views:
        if (step := view.line.step) is not None:
            if not lines or not lines[-1].layout.again or lines[-1].line.step != step:
                lines = visits[step, sum(earlier == step for earlier, _ in visits)] = []
            lines.append(view)
    return visits


def _in_order(runs: list[list[tuple[int, int]]]) -> list[tuple[int, int]]:
    """The earliest entry's visits as it makes them. One that only a later entry makes goes before what it leads to."""
    order: list[tuple[int, int]] = []
    for run in reversed(runs):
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
    if view.layout.passes_on and (drawn := _titles_of(beneath)):  # "Roll twice" has been done.
        title, label = drawn, ""
        beneath = [line for line in beneath if line.layout.ref != view.layout.ref or _words(line) != line.text("title")]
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
    is_done = view.layout.passes_on and not view.effects and (view.layout.again or view.beneath)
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
