"""Lays out a rolled card, which is a stack of blocks: the art takes the room that is left, and a full card shrinks."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct, structs

from generator.aids.cards import CardBlock, CardRow, CardView, DeckView
from generator.aids.entries import EntryDeck
from generator.aids.rolled_entries import overfull_entry
from generator.render.print.deck.faces import CardFace, Placed, PrintedCard
from generator.render.print.deck.flowing import PLAIN_LOOK, EntryLayout
from generator.render.print.deck.typesetter import SAFE, SIDE, Typesetter

_SMALLEST_CENTRED_ART = 29.0
_LARGEST_ART = 0.56  # Of the card's width.
_TALLEST_BAND = 0.3  # Of the card's height. One wordy opening does not deepen every card's band past this.
_LARGER_TYPE = (1.65, 1.45, 1.3, 1.15)  # Times the usual size, for a deck with no art.
_HERO = ("name", "stats", "boxes", "description")
_OPENS_A_SECTION = ("step", "feature", "rule", "marked", "rules", "paragraph", "tally")
_IN_THE_BAND = ("opening", "reference_title")
_ROLES = {"name": "H2", "reference_title": "H2", "tally": ""}


class Fit(Struct, frozen=True):
    size: float
    art: str  # "above" or "beside" the name, or empty.
    is_tight: bool = False  # Its details run together, and its boxes are smaller.
    full_band: bool = True  # As a last resort, the band is only as deep as its own text.


class RolledLayout:
    def __init__(self, setter: Typesetter) -> None:
        self._setter, self._library, self._card = setter, setter.library, setter.card
        self._piece = cache(lambda block, size, art: str(setter.macros.block(block, size, art)))
        self._badge = cache(lambda roll: str(setter.macros.badge(roll)))
        self._band = self._foot_top = 0.0

    def lay_out(self, views: Sequence[DeckView]) -> list[list[PrintedCard]]:
        cards = [card for view in views for card in view.cards]
        self._foot_top = min(self._setter.foot_top(v.deck.place or v.deck.title, v.deck.imprint) for v in views)
        fits = self._fit(cards) if self._setter.style.pdf else {}
        return [self._lay_out_deck(view, fits) for view in views]

    def _lay_out_deck(self, view: DeckView, fits: dict[int, Fit]) -> list[PrintedCard]:
        """A card that does not fit even at the smallest size is set as an entry, which can run on."""
        entries = {id(card): overfull_entry(card) for card in view.cards if id(card) not in fits}
        flowing = EntryLayout(self._setter, view.deck, PLAIN_LOOK)
        if not self._setter.style.pdf:  # Nothing was measured, so go by what can be foreseen.
            entries = {key: entry for key, entry in entries.items() if flowing.runs_on(entry)}
        flowed = dict(zip(entries, flowing.lay_out(list(entries.values())), strict=True))
        each = (flowed.get(id(card)) or [self._print(view.deck, card, fits.get(id(card)))] for card in view.cards)
        return [card for cards in each for card in cards]

    def _has_art(self, card: CardView) -> bool:
        return self._setter.has_picture(card.art) and any(slot.block.kind == "name" for slot in card.slots)

    def _pieces(self, card: CardView, fit: Fit) -> list[str]:
        hero = fit.art or "none"
        return [self._piece(s.block, fit.size, hero if s.block.kind in _HERO else "") for s in _slots(card, fit)]

    def _fit(self, cards: list[CardView]) -> dict[int, Fit]:
        """The roomiest way that each card fits, by the card's `id`. A card that does not fit at all is left out."""
        sizes = self._type_sizes([card for card in cards if not card.is_reference])
        with_art, without = [Fit(sizes[0], "above"), *_ways(sizes, "beside")], _ways(sizes, "")
        reference = _ways(self._card.type_sizes, "")
        untried = {
            id(card): iter(reference if card.is_reference else with_art if self._has_art(card) else without)
            for card in cards
        }
        fits: dict[int, Fit] = {}
        while trying := {id(card): fit for card in cards if (fit := next(untried[id(card)], None))}:
            cards = [card for card in cards if id(card) in trying]
            self._library.measure(piece for card in cards for piece in self._pieces(card, trying[id(card)]))
            self._band = self._band or self._band_height(cards, trying)
            fits |= {id(card): trying[id(card)] for card in cards if self._fits(card, trying[id(card)])}
            cards = [card for card in cards if id(card) not in fits]
        return fits

    def _type_sizes(self, cards: list[CardView]) -> tuple[float, ...]:
        """With no art, type takes the room: it starts as large as all but the wordiest tenth of the cards allow."""
        usual = self._card.type_sizes
        if not cards or any(map(self._has_art, cards)):
            return usual
        larger = [Fit(round(usual[0] * times), "") for times in _LARGER_TYPE]
        by_length = sorted(cards, key=lambda card: sum(map(len, self._pieces(card, larger[0]))))
        wordy = by_length[len(cards) * 9 // 10]
        self._library.measure(piece for fit in larger for piece in self._pieces(wordy, fit))
        return (*(fit.size for fit in larger if self._fits(wordy, fit)), *usual)

    def _band_height(self, cards: list[CardView], fits: dict[int, Fit]) -> float:
        """One height for the whole deck, so that its cards line up in the hand and on the sheet."""
        openings = (self._pieces(card, fits[id(card)])[0] for card in cards if card.slots[0].block.kind == "opening")
        tallest = max(map(self._library.height, openings), default=0)
        return min(tallest, _TALLEST_BAND * self._card.height)

    def _heights(self, card: CardView, fit: Fit) -> list[float]:
        heights = [self._library.height(piece) for piece in self._pieces(card, fit)]
        if fit.full_band and card.slots[0].block.kind in _IN_THE_BAND:
            heights[0] = max(heights[0], self._band)
        return heights

    def _spare(self, card: CardView, fit: Fit) -> float:
        return self._foot_top - _top(card) - sum(self._heights(card, fit))

    def _fits(self, card: CardView, fit: Fit) -> bool:
        return self._spare(card, fit) >= (_SMALLEST_CENTRED_ART if fit.art == "above" else 0)

    def _print(self, deck: EntryDeck, card: CardView, fit: Fit | None) -> PrintedCard:
        setter = self._setter
        placed = [setter.ground(card.mark)] if card.mark else []
        art_colour = setter.style.colours[card.mark] if card.mark else ""
        placed += self._spread(card, fit, art_colour) if fit else self._stack(card, art_colour)
        placed += setter.foot(card.group or deck.place or deck.title, deck.imprint, card.number, self._foot_top)
        return PrintedCard(CardFace(card.name, card.colour or deck.colour, tuple(placed)), setter.back(deck, card.back))

    def _stack(self, card: CardView, art_colour: str) -> list[Placed]:
        """With nothing measured, the browser stacks the blocks, in the smallest type."""
        fit = Fit(self._card.type_sizes[-1], "beside" if self._has_art(card) else "")
        placed = []
        for slot, piece in zip(_slots(card, fit), self._pieces(card, fit), strict=True):
            if slot.block.kind == "name" and fit.art:
                placed.append(structs.replace(self._art_beside(card, fit, 0, art_colour), top=None))
            badge = self._badge(slot.roll) if slot.roll else ""
            placed.append(Placed(piece + badge, top=None))
        return placed

    def _spread(self, card: CardView, fit: Fit, art_colour: str) -> list[Placed]:
        """Shares the spare height between the art and the gaps above sections."""
        spare, heights = self._spare(card, fit), self._heights(card, fit)
        gaps = sum(slot.block.kind in _OPENS_A_SECTION for slot in card.slots[1:]) + 1
        art = 0.0
        if fit.art == "above":
            art = min(_LARGEST_ART * self._card.width, max(_SMALLEST_CENTRED_ART, spare - 2.5 * gaps))
        gap = min(fit.size * (0.5 if card.is_reference else 1.2 if fit.art else 2.4), (spare - art) / gaps)

        placed, top = [], _top(card)
        for index, (slot, piece) in enumerate(zip(_slots(card, fit), self._pieces(card, fit), strict=True)):
            kind, drop = slot.block.kind, 0.0
            if kind in _IN_THE_BAND:
                placed.append(self._setter.band(heights[index]))
                drop = (heights[index] - self._library.height(piece)) / 2 if card.is_reference else 0
            elif index and kind in _OPENS_A_SECTION:
                top += gap
            elif kind == "name" and fit.art == "above":
                room = spare - gap * gaps
                placed += self._art_above(card, top + (room - art) / 2, art, art_colour)
                top += room
            elif kind == "name" and fit.art == "beside":
                placed.append(self._art_beside(card, fit, top, art_colour))
            if slot.roll:
                placed.append(self._place_badge(slot, fit, top))
            placed.append(Placed(piece, top + drop, role=_ROLES.get(kind, "P")))
            top += heights[index]
        return placed

    def _place_badge(self, slot: CardRow, fit: Fit, top: float) -> Placed:
        """A badge is laid out at one size, and scaled to the card's type."""
        scale = max(fit.size, 9 if len(slot.roll) > 3 else 0) / 9
        top += SAFE if slot.block.kind == "opening" else 0.42 * fit.size
        return Placed(self._badge(slot.roll), top=top, left=SIDE * (1 - scale), scale=scale, role="P")

    def _art_beside(self, card: CardView, fit: Fit, top: float, colour: str) -> Placed:
        size = 3.4 * fit.size
        left = self._card.width - SAFE - size
        return self._setter.picture(card.art, colour, left=left, top=top - 0.15 * fit.size, size=size, alt=_alt(card))

    def _art_above(self, card: CardView, top: float, size: float, colour: str) -> list[Placed]:
        """The art, with a fainter copy on each side."""
        picture, middle, small = self._setter.picture, self._card.width / 2, size * 0.42
        reach = min(size * 0.5 + small * 0.95, middle - SAFE - small / 2)
        return [
            picture(card.art, colour, left=middle - reach - small / 2, top=top + size * 0.54, size=small, faint=True),
            picture(card.art, colour, left=middle + reach - small / 2, top=top + size * 0.06, size=small, faint=True),
            picture(
                card.art, colour, left=middle - size * 0.47, top=top + size * 0.03, size=size * 0.94, alt=_alt(card)
            ),
        ]


def _slots(card: CardView, fit: Fit) -> Sequence[CardRow]:
    if not fit.is_tight:
        return card.slots
    slots: list[CardRow] = []
    for slot in card.slots:
        if slot.block.kind == "detail" and slots[-1].block.kind == "detail":
            slots[-1] = CardRow(CardBlock("detail", facts=slots[-1].block.facts + slot.block.facts))
        else:
            slots.append(
                CardRow(structs.replace(slot.block, kind="small_boxes")) if slot.block.kind == "boxes" else slot
            )
    return slots


def _ways(sizes: Sequence[float], art: str) -> list[Fit]:
    """From the roomiest to the tightest."""
    tight = Fit(sizes[-1], art, is_tight=True)
    return [*(Fit(size, art) for size in sizes), tight, structs.replace(tight, full_band=False)]


def _top(card: CardView) -> float:
    return 0 if card.slots[0].block.kind in _IN_THE_BAND else SAFE - 3


def _alt(card: CardView) -> str:
    name: CardBlock = next(slot.block for slot in card.slots if slot.block.kind == "name")
    return name.title.translated
