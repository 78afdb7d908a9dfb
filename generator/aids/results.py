"""A dealt card's results as words: what the cards and the checklist both print."""

from msgspec import Struct
from msgspec.structs import replace

from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.settings import Deck
from generator.model.text import Note, Picture, Target, Text, say, signed
from generator.play.deal import Card, Deal
from generator.play.roll import Reading, Visit
from generator.play.values import Value

LONGEST_TITLE = 45
_MOST_BOXES = 100


class Fact(Struct, frozen=True):
    label: str
    text: Text
    column: str = ""


class Result(Struct, frozen=True):
    """One step of one reading."""

    rolls: tuple[str, ...]  # The natural roll, then any re-rolls.
    arithmetic: str  # `7 − 2 = 5`, where there is a modifier.
    title: Text  # Empty where the row is all prose.
    text: Text
    effects: Text
    subtitle: Text = Text()
    art: Target | str = ""
    stats: tuple[Fact, ...] = ()
    boxes: tuple[int, ...] = ()  # The size of each group of tick boxes.
    details: tuple[Fact, ...] = ()
    follow_ups: tuple[Fact, ...] = ()


class Variant(Struct, frozen=True):
    """How a step differs when the card is read from an earlier table."""

    source: str  # That table's name.
    result: Result | None  # Set if it is another row.
    arithmetic: str
    changes: tuple[Fact, ...]


class Step(Struct, frozen=True):
    index: int
    name: str
    result: Result
    variants: tuple[Variant, ...]


class Marked(Struct, frozen=True):
    id: str
    source: str  # The table that it comes from, if only some readings have it.


def featured_step(kit: Kit, deck: Deck, deal: Deal) -> int:
    """The step whose result is the card's title."""
    tables = deal.graph.tables
    if deck.feature:
        return deal.procedure.steps.index(kit.table_names.find(deck.feature, deal.procedure.file).ref)
    dressed = (index for index, table in enumerate(tables) if kit.roles_of(table).stats or kit.roles_of(table).art)
    return next(dressed, min(1, len(tables) - 1))


def steps_of(kit: Kit, deal: Deal, card: Card) -> list[Step]:
    """Each step as the latest entry reads it, with what earlier entries would change."""
    steps = []
    for index, table in enumerate(deal.graph.tables):
        reaching = [start for start in sorted(card.readings, reverse=True) if index in card.readings[start].finals]
        if not reaching:
            continue
        base, *others = (_result(kit, card.readings[start], index) for start in reaching)
        rows = [(visit.edge.row, visit.edge.replaced) for visit in (card.readings[s].finals[index] for s in reaching)]
        variants = (
            _variant(deal.graph.tables[start].name, base, other, row != rows[0])
            for start, other, row in zip(reaching[1:], others, rows[1:], strict=True)
            if replace(other, follow_ups=base.follow_ups) != base
        )
        steps.append(Step(index, table.name, base, tuple(variants)))
    return steps


def marks_of(deal: Deal, card: Card) -> list[Marked]:
    found: dict[str, Marked] = {}
    for start in sorted(card.readings, reverse=True):
        source = deal.graph.tables[start].name if start != max(card.readings) else ""
        found |= {id: Marked(id, source) for id in card.readings[start].marks if id not in found}
    return list(found.values())


def _variant(source: str, base: Result, other: Result, another_row: bool) -> Variant:
    arithmetic = (other.arithmetic or "no modifier") if other.arithmetic != base.arithmetic else ""
    if another_row or (other.title, other.text) != (base.title, base.text):
        return Variant(source, other, arithmetic, ())
    changes = tuple(fact for fact in other.stats + other.details if fact not in base.stats + base.details)
    return Variant(source, None, arithmetic, changes)


def _result(kit: Kit, reading: Reading, step: int) -> Result:
    visits = [visit for visit in reading.visits if visit.step == step]
    visit, roles = visits[-1], kit.roles_of(visits[-1].table)
    rolls = tuple(str(each.natural).replace("-", "−") for each in visits)
    arithmetic = ""
    if visit.modifier:
        sign, amount = signed(visit.modifier)[0], abs(visit.modifier)
        arithmetic = f"{rolls[-1]} {sign} {amount} = {visit.natural + visit.modifier}".replace("-", "−")
    further = tuple(fact for each in visits for fact in _follow_ups(kit, each, each is not visit))
    if visit.edge.replaced:
        return Result(rolls, arithmetic, Text.of(visit.edge.replaced), _replacement_note(reading, visit), Text())

    by_id = {value.column.id: value for value in visit.values if value.text()}
    apart = {*roles.stats, *roles.aside, roles.count, roles.subtitle, roles.art}
    worded = [value for id, value in by_id.items() if id not in apart]
    title, rest = Text.join(value.text() for value in worded[:1]), worded[1:]
    title, text = (title, Text()) if len(title.plain) <= LONGEST_TITLE else (Text(), title)
    # A table of a name and a description needs no label for the description.
    if sum(column.id not in apart for column in visit.table.columns) == 2 and rest and not rest[0].is_figure:
        text, rest = Text.join([text, rest[0].text()]), []

    def fact(value: Value) -> Fact:
        return Fact(roles.short.get(value.column.id, value.column.name), value.text(), value.column.id)

    written = {column.id: cell for column, cell in zip(visit.table.columns, visit.row.cells, strict=True)}
    counted = roles.count in by_id and written[roles.count].plain != "1"
    art = written[roles.art].find(Picture) if roles.art else []
    return Result(
        rolls,
        arithmetic,
        title,
        text,
        Text.join(e.sentence for e in visit.effects if not isinstance(e, fx.Again | fx.Replace)),
        by_id[roles.subtitle].text() if roles.subtitle in by_id else Text(),
        art[0].source if art else "",
        tuple(fact(by_id[id]) for id in dict.fromkeys((*[roles.count] * counted, *roles.stats)) if id in by_id),
        _boxes(by_id.get(roles.boxes), by_id.get(roles.count)),
        tuple(fact(value) for value in rest),
        further,
    )


def _replacement_note(reading: Reading, replaced: Visit) -> Text:
    """Names the result that replaced this one."""
    for visit in reading.visits:
        for effect in visit.effects:
            if isinstance(effect, fx.Replace) and (effect.table, effect.result) == (replaced.table.ref, replaced.title):
                note = say("{cause}: in place of “{result}”.", cause=visit.title, result=replaced.row.title)
                return Text.of(note, *effect.sentence.find(Note))
    return Text()


def _boxes(each: Value | None, count: Value | None) -> tuple[int, ...]:
    size, groups = each.value if each else 0, count.value if count else 1
    if not isinstance(size, int) or not isinstance(groups, int) or not 0 < size * groups <= _MOST_BOXES or size < 0:
        return ()
    return (size,) * groups if groups > 1 else tuple(min(5, size - start) for start in range(0, size, 5))


def _follow_ups(kit: Kit, visit: Visit, rolled_past: bool) -> list[Fact]:
    """What a row's links lead to, and what a row had to say before it was rolled again."""
    facts = []
    marks = (kit.marks[effect.mark].name for effect in visit.effects if isinstance(effect, fx.AddMark))
    if rolled_past and not any(name.lower() in visit.title.lower() for name in marks):  # Such a mark speaks for it.
        facts.append(Fact(f"{visit.table.name} {visit.natural}:", _words(kit, visit)))
    for further in (each for reading in visit.follow_ups for each in reading.visits):
        facts.append(Fact(f"{further.table.name} {further.natural}:", _words(kit, further)))
        facts += _follow_ups(kit, further, False)
    return facts


def _words(kit: Kit, visit: Visit) -> Text:
    roles = kit.roles_of(visit.table)
    shown = (value.text() for value in visit.values if value.column.id not in (roles.art, *roles.aside))
    words = Text.join(shown, " · ")
    effects = Text.join(effect.sentence for effect in visit.effects if not isinstance(effect, fx.Again))
    return Text.join([words + "." if effects and words.plain[-1:].isalnum() else words, effects])
