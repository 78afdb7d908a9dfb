"""Rolled cards as entries: those with a single result, and any that is too full for one face."""

from collections.abc import Iterator

from msgspec import structs

from generator.aids.cards import CardBlock, CardView, deal_credits, describe_deck, mark_text
from generator.aids.entries import CardEntry, EntryDeck, EntryPart, Paragraph, Tally, paragraphs, passages, stat_text
from generator.aids.entry_decks import dress, reference_entries
from generator.aids.result_text import without_working
from generator.aids.results import Fact, StepResult, marks_of, steps_of
from generator.aids.stats import Stat, StatBlock, read_stats
from generator.model.kit import Kit
from generator.model.settings import Deck
from generator.model.text import Node, Picture, Styled, Text, has_style, styled
from generator.play.deal import Card, Deal
from generator.words.language import worded

_NAMES = ("name", "title")


def result_deck(kit: Kit, deck: Deck, deal: Deal) -> tuple[EntryDeck, list[CardEntry]]:
    """For a table or a generator, or a procedure of one step."""
    entries = dress(kit, deck, [_entry(kit, deal, card) for card in deal.cards])
    return describe_deck(kit, deck, deal), [*entries, *reference_entries(kit, deck, deal_credits(kit, deal))]


def _entry(kit: Kit, deal: Deal, card: Card) -> CardEntry:
    first, *later = (step.result for step in steps_of(deal, card))
    entry = _generated(first) if deal.tables[0].kind == "generator" else _rolled(first)
    body = [*entry.body, *_sequel(first)]
    for result in later:  # The step was gone to again.
        body += [
            *([Paragraph(result.title, "heading")] if result.title else []),
            *_rolled(result).body,
            *_sequel(result),
        ]
    for marked in marks_of(deal, card):
        body.append(Paragraph(Text.join([styled("strong", kit.marks[marked.id].name, "."), mark_text(kit, marked.id)])))
    return structs.replace(entry, body=tuple(body))


def _rolled(result: StepResult) -> CardEntry:
    stats = [Stat(fact.label, without_working(fact.text)) for fact in (*result.stats, *result.details)]
    title = without_working(result.title)
    if result.title_label:  # Its columns are of equal standing.
        title, stats = Text(), [Stat(result.title_label, title), *stats]
    elif result.count:
        title = Text.of(title, " ", result.count)
    body: list[EntryPart] = [StatBlock(0, tuple(stats))] if stats else []
    body += [Tally(sum(result.boxes))] if result.boxes else []
    return CardEntry(
        title=title,
        subtitle=result.subtitle,
        key=" → ".join(filter(None, result.rolls)),
        art=Picture(result.art) if result.art else None,
        body=(*body, *paragraphs(without_working(result.text))),
    )


def _generated(result: StepResult) -> CardEntry:
    """Its finished sentences. Lines with labels are fields, and one called "Name" is the title."""
    text = without_working(Text.join([result.title, result.text]))
    stats = read_stats(text)
    if len(stats) < 2:
        return CardEntry(body=tuple(paragraphs(text)))
    title = stats.pop(0).value if stats[0].label.lower() in _NAMES else Text()
    return CardEntry(title=title, body=(StatBlock(0, tuple(stats)),))


def _sequel(result: StepResult) -> Iterator[EntryPart]:
    yield from paragraphs(result.effects)
    yield from (Paragraph(without_working(_fact_text(fact))) for fact in result.follow_ups)


def _fact_text(fact: Fact) -> Text:
    return stat_text(Stat(fact.label, fact.text))


def overfull_entry(card: CardView) -> CardEntry:
    """The same words in the same order, in a form that can run on."""
    named = (slot.block for slot in card.slots if slot.block.kind in ("name", "reference_title"))
    title = next((Text.join([block.title, block.note]) for block in named), Text())
    body = tuple(part for slot in card.slots for part in _passages(slot.block, slot.roll))
    return CardEntry(title=title, body=body, number=card.number, group=card.group, colour=card.colour, back=card.back)


def _passages(block: CardBlock, roll: str) -> Iterator[EntryPart]:
    label = f"◆ {block.label}" + worded(":") if block.label and block.kind in ("variant", "marked") else block.label
    rolls = " → ".join(filter(None, [roll, *block.rerolls]))
    if block.kind != "reference_title":
        lead_in = [
            styled("stat-label", Text.join([rolls, label])),
            styled("strong", block.title),
            styled("i", block.note),
        ]
        facts = Text.join(map(_fact_text, block.facts), " · ")
        yield from paragraphs(Text.join([*lead_in, block.text, facts]).transform(_at_one_size))
    yield from passages(block.views)
    yield from [Tally(sum(block.boxes))] if block.boxes else []


def _at_one_size(node: Node) -> Node:
    return Styled("strong", node.nodes) if has_style(node, "large") else node
