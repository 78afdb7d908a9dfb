"""A fair sample of each deck, as rows to cross off."""

from collections.abc import Hashable

from msgspec import Struct

from generator.aids.cards import deal_credits, imprint, mark_text, place_of
from generator.aids.results import Marked, Step, entry_note, featured_step, marks_of, steps_of
from generator.aids.sampling import fair_sample
from generator.aids.tables import sentences
from generator.model.kit import Kit
from generator.model.settings import Checklist, Deck
from generator.model.text import Text
from generator.play.deal import Card, Deal


class ChecklistLine(Struct, frozen=True):
    number: int
    steps: tuple[tuple[Step, ...], ...]  # For each step, each time that it was reached.
    marks: tuple[Marked, ...]


class ChecklistPart(Struct, frozen=True):
    region: str
    name: str
    lines: tuple[ChecklistLine, ...]


class Meaning(Struct, frozen=True):
    """A result's text, printed once beneath the rows rather than in each."""

    title: Text
    text: Text
    mark: str = ""


class ChecklistView(Struct, frozen=True):
    file: str
    title: str
    imprint: Text
    headings: tuple[tuple[str, str], ...]  # Each step's name, and any entry that starts there.
    feature: int
    shares: tuple[float, ...]  # Each step's percentage of the width.
    parts: tuple[ChecklistPart, ...]
    meanings: tuple[tuple[Meaning, ...], ...]  # A paragraph for each table or mark.
    explained: tuple[int, ...]  # The steps whose text is among the meanings.
    mark_names: dict[str, str]
    sources: tuple[str, ...]  # The tables that a diamond can stand for.
    credits: tuple[Text, ...]


def _traits(card: Card) -> frozenset[Hashable]:
    """Each row and mark that it has, from whichever step it is read."""
    return frozenset((line.layout.ref, line.layout.row) for result in card.results.values() for line in result.lines)


def checklist_view(kit: Kit, deck: Deck, checklist: Checklist, deals: list[Deal]) -> ChecklistView:
    first = deals[0]
    tables, feature = first.tables, featured_step(kit, deck, first)
    parts = []
    for deal in deals:
        lines = []
        for place in fair_sample(list(map(_traits, deal.cards)), checklist.rows):
            card = deal.cards[place]
            reached = steps_of(deal, card)
            steps = tuple(tuple(step for step in reached if step.index == index) for index in range(len(tables)))
            lines.append(ChecklistLine(card.number, steps, tuple(marks_of(deal, card))))
        parts.append(ChecklistPart(deal.region.id if deal.region else "", place_of(kit, deal), tuple(lines)))

    # A short table of fixed sentences is explained once. Anything with dice in it stays in its row.
    explained = [
        index
        for index, table in enumerate(tables)
        if index != feature
        and table.kind == "record"
        and len(table.columns) == 2
        and len(table.rows) <= 12
        and not any(row.recipe.fillers for row in table.rows)
    ]
    meanings = [
        tuple(Meaning(row.cells[0], Text.join([row.cells[1], sentences(row)])) for row in tables[index].rows)
        for index in explained
    ]
    marks = {marked.id: kit.marks[marked.id] for part in parts for line in part.lines for marked in line.marks}
    meanings += [(Meaning(Text.of(mark.name), mark_text(kit, id), id),) for id, mark in marks.items()]
    weights = [1 if index in explained else 1.6 + 0.2 * len(table.columns) for index, table in enumerate(tables)]
    return ChecklistView(
        checklist.file,
        checklist.title,
        imprint(deck, first),
        tuple((table.name, entry_note(first, index)) for index, table in enumerate(tables)),
        feature,
        tuple(round(94 * weight / sum(weights), 2) for weight in weights),
        tuple(parts),
        tuple(meanings),
        tuple(explained),
        {id: mark.name for id, mark in marks.items()},
        tuple(tables[start].name for start in first.procedure.starts[:-1]),
        tuple(deal_credits(kit, first)),
    )
