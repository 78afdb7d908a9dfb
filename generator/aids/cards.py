"""A deck as cards, each a stack of blocks. Cards share most of their blocks, which are laid out only once."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct, structs

from generator.aids.blocks import View, views
from generator.aids.entries import Back, CardEntry, EntryDeck
from generator.aids.entry_decks import dress, with_credits
from generator.aids.pages import quoted
from generator.aids.palette import colours
from generator.aids.result_text import without_working
from generator.aids.results import EarlierStart, Fact, Marked, Step, StepResult, featured_step, marks_of, steps_of
from generator.aids.rulings import point_to_rulings, without_ruling_marks
from generator.aids.stats import Stat, StatBlock
from generator.model.effects import Advance, StepDie
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import Heading
from generator.model.settings import Deck, Reference
from generator.model.text import Target, Text, say, styled
from generator.play.deal import Card, Deal
from generator.play.sources import tables_behind
from generator.words.language import colon, worded

_FIGURE = re.compile(r"\S{1,7}(?!\S)")


class CardBlock(Struct, frozen=True):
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
    has_badge: bool = False


class CardRow(Struct, frozen=True):
    block: CardBlock
    roll: str = ""  # Printed in a badge beside it.


class CardView(Struct, frozen=True, kw_only=True):
    name: str  # For bookmarks and file names.
    number: str = ""  # A reference card has none.
    slots: tuple[CardRow, ...]
    art: Target | str = ""
    mark: str = ""
    group: str = ""  # These three are as a `CardEntry` has them.
    colour: str = ""
    back: Back = Back()

    @property
    def is_reference(self) -> bool:
        return not self.number


class DeckView(Struct, frozen=True):
    deck: EntryDeck
    cards: tuple[CardView, ...]


def deck_view(kit: Kit, deck: Deck, deal: Deal) -> DeckView:
    feature = featured_step(kit, deck, deal)
    dealt = [steps_of(deal, card) for card in deal.cards]
    cards = [_card(kit, deck, deal, card, steps, feature) for card, steps in zip(deal.cards, dealt, strict=True)]
    if deck.colour or deck.colours or deck.back:
        looks = zip(cards, dress(kit, deck, list(map(_as_fields, dealt))), strict=True)
        cards = [structs.replace(card, group=e.group, colour=e.colour, back=e.back) for card, e in looks]
    if not deck.reference and len(deal.procedure.starts) > 1:
        cards.append(_key_card(deal))
    credits = deal_credits(kit, deal)
    cards += [_reference(kit, reference, credits) for reference in with_credits(deck.reference, credits)]
    return DeckView(describe_deck(kit, deck, deal), tuple(cards))


def describe_deck(kit: Kit, deck: Deck, deal: Deal) -> EntryDeck:
    region = deal.region.id if deal.region else ""
    return EntryDeck(
        file=f"{deck.file}-{region}" if region else deck.file,
        title=deck.title or colon().join(filter(None, [deal.procedure.name, deck.column])),
        colour=colours(kit)[region],
        place=place_of(kit, deal),
        imprint=imprint(deck, deal),
        continues_on_back=deck.continues == "back",
    )


def _as_fields(steps: list[Step]) -> CardEntry:
    """Each step's result and each of its columns, by name, for the deck's `colour` and `back` to choose from."""
    stats = [Stat(step.name, step.result.title) for step in steps]
    stats += [Stat(f.name, without_working(f.text)) for step in steps for f in step.result.stats + step.result.details]
    return CardEntry(subtitle=Text.join(step.result.subtitle for step in steps), body=(StatBlock(0, tuple(stats)),))


def place_of(kit: Kit, deal: Deal) -> str:
    anywhere = kit.settings.anywhere if kit.regions_of(*deal.procedure.steps) else ""
    return deal.region.name if deal.region else anywhere


def imprint(deck: Deck, deal: Deal) -> Text:
    return say("seed {seed} · ed. {edition}", seed=deal.seed, edition=deal.edition) if deck.seed_line else Text()


def deal_credits(kit: Kit, deal: Deal) -> list[Text]:
    files = {deal.procedure.file, *(table.file for table in tables_behind(kit, deal.procedure.steps))}
    return kit.credits(files)


def _card(kit: Kit, deck: Deck, deal: Deal, card: Card, steps: list[Step], feature: int) -> CardView:
    """A mark colours the whole card, even one that only some readings have: its own box says which."""
    marks = marks_of(deal, card)
    mark = marks[0].id if marks else ""
    featured = next((step for step in steps if step.index == feature and step.result.title), None)
    slots: list[CardRow] = []
    closing: list[CardRow] = []
    for step in steps:
        result = step.result
        if step is featured:
            slots += _featured(step, mark)
            (closing if result.stats else slots).extend(_details(step))
        else:
            slots.append(_step(step, "step" if slots else "opening"))
            slots += [_earlier_start(earlier, result.rolls) for earlier in step.earlier_starts]
        slots += [CardRow(CardBlock("follow_up", facts=(fact,))) for fact in result.follow_ups]
    slots += [CardRow(CardBlock("rule")), *closing] if closing else []
    slots += [_mark(kit, marked) for marked in marks]
    return CardView(
        name=worded("Card {number}", number=card.number),
        number=f"{card.number}/{len(deal.cards)}",
        slots=tuple(_as_printed(kit, deck, slots)),
        art=featured.result.art if featured else "",
        mark=mark,
    )


def _as_printed(kit: Kit, deck: Deck, slots: list[CardRow]) -> Iterator[CardRow]:
    """Without the fields that the deck hides, or the marks of rulings."""
    hidden, bare = {loose(name) for name in deck.hide}, partial(without_ruling_marks, kit)
    for slot in slots:
        block = slot.block
        shown = [fact for fact in block.facts if not hidden or loose(fact.name) not in hidden]
        if shown or block.text or block.title or not block.facts:
            facts = tuple(structs.replace(fact, text=bare(fact.text)) for fact in shown)
            yield CardRow(
                structs.replace(block, title=bare(block.title), text=bare(block.text), facts=facts), slot.roll
            )


def _step(step: Step, kind: str) -> CardRow:
    result = step.result
    title, facts = Text.join([result.title, result.count]), result.stats + result.details
    if result.title_label:
        title, facts = Text(), (Fact(result.title_label, title), *facts)
    block = CardBlock(
        kind,
        label=step.name,
        title=title,
        text=Text.join([result.arithmetic and f"{result.arithmetic}.", result.text, result.effects]),
        note=step.note,
        rerolls=result.rolls[1:],
        facts=facts,
        boxes=result.boxes,
        has_badge=bool(result.rolls[0]),
    )
    return CardRow(block, result.rolls[0])


def _featured(step: Step, mark: str) -> list[CardRow]:
    result = step.result
    note, roll = result.arithmetic or step.note, result.rolls[0]
    label = " · ".join(filter(None, [step.name, result.title_label]))
    slots = [
        CardRow(CardBlock("feature", label, note=note, rerolls=result.rolls[1:], has_badge=bool(roll)), roll),
        CardRow(
            CardBlock("name", title=without_working(result.title), text=result.subtitle, note=result.count, mark=mark)
        ),
    ]
    beside = result.boxes if len(result.boxes) == 1 and 0 < len(result.stats) <= 2 else ()  # They share a line.
    slots += (
        [CardRow(CardBlock("stats", facts=tuple(map(_set_large, result.stats)), boxes=beside))] if result.stats else []
    )
    slots += [CardRow(CardBlock("boxes", boxes=result.boxes))] if result.boxes and not beside else []
    if text := Text.join([result.text, result.effects]):
        slots.append(CardRow(CardBlock("description", text=text)))
    for earlier in step.earlier_starts:
        changes = tuple(fact for fact in earlier.changes if fact.column in {stat.column for stat in result.stats})
        if earlier.result or earlier.count or changes:
            slots.append(_earlier_start(structs.replace(earlier, changes=changes), result.rolls))
    return slots


def _set_large(fact: Fact) -> Fact:
    """Its figure, but not the words after it, as in "4 each"."""
    text = without_working(fact.text)
    end = figure.end() if (figure := _FIGURE.match(text.flat)) else 0
    return structs.replace(fact, text=styled("large", text.slice(0, end)) + text.slice(end))


def _details(step: Step) -> list[CardRow]:
    slots = []
    for fact in step.result.details:
        slots.append(CardRow(CardBlock("detail", facts=(fact,))))
        changed = ((v.source, new) for v in step.earlier_starts for new in v.changes if new.column == fact.column)
        slots += [CardRow(CardBlock("variant", source, facts=(new,))) for source, new in changed]
    return slots


def _earlier_start(earlier: EarlierStart, rolls: tuple[str, ...]) -> CardRow:
    other: StepResult | None = earlier.result
    if not other:
        return CardRow(CardBlock("variant", earlier.source, text=earlier.count, facts=earlier.changes))
    title = styled("strong", Text.join([other.title, other.count]), ".") if other.title else Text()
    text = Text.join([earlier.arithmetic and earlier.arithmetic + worded(":"), title, other.text, other.effects])
    rerolls = other.rolls[1:] if other.rolls != rolls else ()
    facts = other.stats + other.details + other.follow_ups
    return CardRow(CardBlock("variant", earlier.source, text=text, rerolls=rerolls, facts=facts, boxes=other.boxes))


def mark_text(kit: Kit, id: str) -> Text:
    """Effects on values are left out: the values show them."""
    mark = kit.marks[id]
    sentences = (effect.sentence for effect in mark.effects if isinstance(effect, Advance | StepDie))
    return without_ruling_marks(kit, Text.join([mark.text, *sentences]))


def _mark(kit: Kit, marked: Marked) -> CardRow:
    name = Text.of(kit.marks[marked.id].name)
    return CardRow(CardBlock("marked", marked.source, name, mark_text(kit, marked.id), mark=marked.id))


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
        CardRow(CardBlock("reference_title", title=say("Using the deck"))),
        *(CardRow(CardBlock("paragraph", text=t)) for t in lines),
    )
    return CardView(name=worded("Using the deck"), slots=slots)


def _reference(kit: Kit, reference: Reference, credits: list[Text]) -> CardView:
    slots = [CardRow(CardBlock("reference_title", title=Text.of(reference.title)))]
    sections = quoted(kit, reference.sections)
    for section in sections:
        blocks = views(kit, section.file, section.blocks, small=True, regions=False)
        named = section.name != reference.title
        shown = tuple(view for view in blocks if named or not isinstance(view, Heading))
        slots.append(CardRow(CardBlock("rules", views=shown)))
    slots += [CardRow(CardBlock("paragraph", text=kit.texts[reference.text]))] if reference.text else []
    if reference.tally:
        slots.append(
            CardRow(CardBlock("tally", boxes=tuple(min(6, reference.tally - n) for n in range(0, reference.tally, 6))))
        )
    if reference.credits:
        slots[1:1] = [CardRow(CardBlock("paragraph", text=line)) for line in (*credits, point_to_rulings(kit)) if line]
    return CardView(name=reference.title, slots=tuple(slots))
