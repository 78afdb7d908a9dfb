"""A deck as cards, each a stack of blocks. Cards share most of their blocks, which are laid out only once."""

from msgspec import Struct

from generator.aids.blocks import View, views
from generator.aids.pages import quoted
from generator.aids.results import Fact, Marked, Result, Step, Variant, featured_step, marks_of, steps_of
from generator.model.effects import Advance
from generator.model.kit import Kit
from generator.model.pages import Heading
from generator.model.settings import Deck, Reference
from generator.model.text import Target, Text, listed, say, styled
from generator.parse.files import SETTINGS_FILE
from generator.play.deal import Card, Deal
from generator.play.result import every_line
from generator.play.sources import tables_behind


class Block(Struct, frozen=True):
    """`kind` names a macro in the card template."""

    kind: str
    label: str = ""
    title: Text = Text()
    text: Text = Text()
    note: str = ""
    rerolls: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    boxes: tuple[int, ...] = ()
    views: tuple[View, ...] = ()
    mark: str = ""  # Whose colour it takes.


class Slot(Struct, frozen=True):
    block: Block
    roll: str = ""  # Printed in a badge beside it.


class CardView(Struct, frozen=True):
    name: str  # For error messages and bookmarks.
    number: str
    slots: tuple[Slot, ...]
    sources: tuple[tuple[str, int], ...]  # The file and line of what it prints, the longest text first.
    art: Target | str = ""
    mark: str = ""
    is_reference: bool = False


class DeckView(Struct, frozen=True):
    file: str
    title: str
    region: str  # Its id, or empty.
    place: str  # Its name, as printed.
    imprint: str
    cards: tuple[CardView, ...]


def deck_view(kit: Kit, deck: Deck, deal: Deal) -> DeckView:
    feature = featured_step(kit, deck, deal)
    cards = [_card(kit, deal, card, feature) for card in deal.cards]
    credits = deal_credits(kit, deal)
    references = list(deck.reference)
    if credits and not any(reference.credits for reference in references):
        references.append(Reference("Credits", credits=True))
    if not deck.reference and len(deal.procedure.starts) > 1:
        cards.append(_key_card(deal))
    cards += [_reference(kit, reference, credits) for reference in references]
    region = deal.region
    return DeckView(
        f"{deck.file}-{region.id}" if region else deck.file,
        deck.title or deal.procedure.name,
        region.id if region else "",
        place_of(kit, deal),
        imprint(deal),
        tuple(cards),
    )


def place_of(kit: Kit, deal: Deal) -> str:
    untinted = kit.settings.anywhere if kit.regions_of(*deal.procedure.steps) else ""
    return deal.region.name if deal.region else untinted


def imprint(deal: Deal) -> str:
    return f"seed {deal.seed} · ed. {deal.edition}"


def deal_credits(kit: Kit, deal: Deal) -> list[Text]:
    files = {deal.procedure.file, *(table.file for table in tables_behind(kit, deal.procedure.steps))}
    return kit.credits(files)


def entry_note(deal: Deal, step: int) -> str:
    names = [entry.name for entry in deal.procedure.entries if entry.start == step]
    return f"{listed(names, 'or')} starts here" if names and step else ""


def _card(kit: Kit, deal: Deal, card: Card, feature: int) -> CardView:
    steps, marks = steps_of(deal, card), marks_of(deal, card)
    always = next((marked.id for marked in marks if not marked.source), "")
    slots: list[Slot] = []
    closing: list[Slot] = []
    art: Target | str = ""
    for step in steps:
        result = step.result
        if step.index == feature and result.title:
            slots += _featured(deal, step, always)
            art = result.art
            (closing if result.stats else slots).extend(_details(step))
        else:
            kind = "step" if slots else "opening"
            text = Text.join([result.arithmetic and f"{result.arithmetic}.", result.text, result.effects])
            facts = result.stats + result.details
            note = entry_note(deal, step.index)
            block = Block(kind, step.name, result.title, text, note, result.rolls[1:], facts, result.boxes)
            slots.append(Slot(block, result.rolls[0]))
            slots += [_variant(variant, result.rolls) for variant in step.variants]
        slots += [Slot(Block("follow_up", facts=(fact,))) for fact in result.follow_ups]
    slots += [Slot(Block("rule")), *closing] if closing else []
    slots += [_mark(kit, marked) for marked in marks]

    layouts = [line.layout for result in card.results.values() for line in every_line(result.lines)]
    rows = [(kit.tables[each.ref], each.row) for each in layouts if each.kind == "row" and each.row]
    lengths = {(t.file, t.rows[n - 1].line): sum(len(cell.plain) for cell in t.rows[n - 1].cells) for t, n in rows}
    lengths |= {(m.file, m.line): len(m.text.plain) for m in (kit.marks[marked.id] for marked in marks)}
    sources = tuple(sorted(lengths, key=lambda source: -lengths[source]))
    return CardView(f"card {card.number}", f"{card.number}/{len(deal.cards)}", tuple(slots), sources, art, always)


def _featured(deal: Deal, step: Step, mark: str) -> list[Slot]:
    result = step.result
    note = result.arithmetic or entry_note(deal, step.index)
    slots = [
        Slot(Block("feature", step.name, note=note, rerolls=result.rolls[1:]), result.rolls[0]),
        Slot(Block("name", title=result.title, text=result.subtitle, mark=mark)),
    ]
    slots += [Slot(Block("stats", facts=result.stats))] if result.stats else []
    slots += [Slot(Block("boxes", boxes=result.boxes))] if result.boxes else []
    if text := Text.join([result.text, result.effects]):
        slots.append(Slot(Block("description", text=text)))
    for variant in step.variants:
        changes = tuple(fact for fact in variant.changes if fact.column in {stat.column for stat in result.stats})
        if variant.result or variant.arithmetic or changes:
            slots.append(_variant(Variant(variant.source, variant.result, variant.arithmetic, changes), result.rolls))
    return slots


def _details(step: Step) -> list[Slot]:
    slots = []
    for fact in step.result.details:
        slots.append(Slot(Block("detail", facts=(fact,))))
        changed = ((v.source, new) for v in step.variants for new in v.changes if new.column == fact.column)
        slots += [Slot(Block("variant", source, facts=(new,))) for source, new in changed]
    return slots


def _variant(variant: Variant, rolls: tuple[str, ...]) -> Slot:
    other: Result | None = variant.result
    if not other:
        is_same = variant.arithmetic and not variant.changes
        text = say("{sum}, so the same.", sum=variant.arithmetic) if is_same else Text.of(variant.arithmetic)
        return Slot(Block("variant", variant.source, text=text, facts=variant.changes))
    title = styled("strong", other.title, ".") if other.title else Text()
    text = Text.join([variant.arithmetic and f"{variant.arithmetic}:", title, other.text, other.effects])
    rerolls = other.rolls[1:] if other.rolls != rolls else ()
    facts = other.stats + other.details + other.follow_ups
    return Slot(Block("variant", variant.source, text=text, rerolls=rerolls, facts=facts, boxes=other.boxes))


def mark_text(kit: Kit, id: str) -> Text:
    """Effects on values are left out: the values show them."""
    mark = kit.marks[id]
    return Text.join([mark.text, *(e.sentence for e in mark.effects if isinstance(e, Advance))])


def _mark(kit: Kit, marked: Marked) -> Slot:
    name = Text.of(kit.marks[marked.id].name)
    return Slot(Block("marked", marked.source, name, mark_text(kit, marked.id), mark=marked.id))


def _key_card(deal: Deal) -> CardView:
    """For a deck that can be read from several steps, and has no reference cards to say how."""
    first, *_ = names = [deal.tables[start].name for start in deal.procedure.starts]
    lines = (
        say("Draw a card, and read down from the step where you start."),
        say(
            "A line marked {marker} applies only if you started from {step}. "
            "It changes the result above it, or adds to it.",
            marker=styled("b", f"◆\N{NO-BREAK SPACE}{first}"),
            step=first,
        ),
        *([say("So it is for any other step that a ◆ names.")] if len(names) > 2 else []),
        say("Reshuffle often: a player who counts will know what is left."),
    )
    slots = (
        Slot(Block("reference_title", title=say("Using the deck"))),
        *(Slot(Block("paragraph", text=t)) for t in lines),
    )
    source = (deal.procedure.file, deal.procedure.line)
    return CardView('the card "Using the deck"', "", slots, (source,), is_reference=True)


def _reference(kit: Kit, reference: Reference, credits: list[Text]) -> CardView:
    slots = [Slot(Block("reference_title", title=Text.of(reference.title)))]
    sections = quoted(kit, reference.sections)
    for section in sections:
        own = views(kit, section.file, section.blocks, small=True, regions=False)
        named = section.name != reference.title
        shown = tuple(view for view in own if named or not isinstance(view, Heading))
        slots.append(Slot(Block("rules", views=shown)))
    slots += [Slot(Block("paragraph", text=kit.texts[reference.text]))] if reference.text else []
    if reference.tally:
        slots.append(
            Slot(Block("tally", boxes=tuple(min(6, reference.tally - n) for n in range(0, reference.tally, 6))))
        )
    if reference.credits:
        rulings = kit.settings.rulings
        lines = [*credits, *([Text.of(f"{rulings.mark} {rulings.legend}")] if rulings else [])]
        slots[1:1] = [Slot(Block("paragraph", text=line)) for line in lines]
    sources = tuple((section.file, section.line) for section in sections) or ((SETTINGS_FILE, 1),)
    return CardView(f'the card "{reference.title}"', "", tuple(slots), sources, is_reference=True)
