"""Lays out a rolled card, which is a stack of blocks: the art takes the room that is left, and a full card shrinks."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct, structs

from generator.aids.cards import Block, CardView, DeckView
from generator.model.problems import Problem, SourceError
from generator.model.text import Text
from generator.render.print.deck.faces import Face, Placed, PrintedCard
from generator.render.print.deck.typesetter import SAFE, Typesetter

_SMALLEST_CENTRED_ART = 29.0
_LARGEST_ART = 0.56  # Of the card's width.
_TALLEST_BAND = 0.3  # Of the card's height. One wordy opening does not deepen every card's band past this.
_LARGER_TYPE = (1.45, 1.3, 1.15)  # Times the usual size, for a deck with no art.
_HERO = ("name", "stats", "boxes", "description")
_OPENS_A_SECTION = ("step", "feature", "rule", "marked", "rules", "paragraph", "tally")
_IN_THE_BAND = ("opening", "reference_title")
_ROLES = {"name": "H2", "reference_title": "H2", "rule": "", "boxes": "", "tally": ""}


class Fit(Struct, frozen=True):
    size: float
    art: str  # "above" or "beside" the name, or empty.
    full_band: bool = True  # As a last resort, the band is only as deep as its own text.


class RolledLayout:
    def __init__(self, setter: Typesetter) -> None:
        self._setter, self._library, self._card = setter, setter.library, setter.card
        self._piece = cache(lambda block, size, art: str(setter.macros.block(block, size, art)))
        self._badge = cache(lambda roll, size, kind: str(setter.macros.badge(roll, size, kind)))
        self._ground = cache(lambda mark: Placed(str(setter.macros.ground(mark))))
        self._band = self._foot_top = 0.0

    def lay_out(self, views: Sequence[DeckView]) -> list[list[PrintedCard]]:
        cards = [card for view in views for card in view.cards]
        self._foot_top = min(self._setter.foot_top(view.place or view.title, Text.of(view.imprint)) for view in views)
        fits = self._fit(cards) if self._setter.style.pdf else {}
        return [[self._print(view, card, fits.get(id(card))) for card in view.cards] for view in views]

    def _has_art(self, card: CardView) -> bool:
        return self._setter.has_picture(card.art) and any(slot.block.kind == "name" for slot in card.slots)

    def _pieces(self, card: CardView, fit: Fit) -> list[str]:
        hero = fit.art or "none"
        return [self._piece(s.block, fit.size, hero if s.block.kind in _HERO else "") for s in card.slots]

    def _fit(self, cards: list[CardView]) -> dict[int, Fit]:
        """The roomiest way that each card fits, by the card's `id`."""
        sizes = self._type_sizes([card for card in cards if not card.is_reference])
        with_art = [Fit(sizes[0], "above"), *(Fit(size, "beside") for size in sizes), Fit(sizes[-1], "beside", False)]
        without = [*(Fit(size, "") for size in sizes), Fit(sizes[-1], "", False)]
        reference = [*(Fit(size, "") for size in self._card.type_sizes), Fit(sizes[-1], "", False)]
        untried = {
            id(card): iter(reference if card.is_reference else with_art if self._has_art(card) else without)
            for card in cards
        }
        fits: dict[int, Fit] = {}
        while cards:
            trying = [(card, next(untried[id(card)], None)) for card in cards]
            if overfull := [card for card, fit in trying if not fit]:
                raise SourceError({card.sources[0]: _overfull(card) for card in reversed(overfull)}.values())
            fits |= {id(card): fit for card, fit in trying if fit}
            self._library.measure(piece for card in cards for piece in self._pieces(card, fits[id(card)]))
            self._band = self._band or self._band_height(cards, fits)
            cards = [card for card in cards if not self._fits(card, fits[id(card)])]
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

    def _print(self, view: DeckView, card: CardView, fit: Fit | None) -> PrintedCard:
        setter, colour = self._setter, self._setter.style.colours[view.region]
        placed = [self._ground(card.mark)] if card.mark else []
        art_colour = setter.style.colours[card.mark] if card.mark else ""
        placed += self._spread(card, fit, art_colour) if fit else self._stack(card, art_colour)
        placed += setter.foot(view.place or view.title, Text.of(view.imprint), card.number, self._foot_top)
        return PrintedCard(Face(card.name, colour, tuple(placed)), setter.back(view.title, view.place, colour))

    def _stack(self, card: CardView, art_colour: str) -> list[Placed]:
        """With nothing measured, the browser stacks the blocks, in the smallest type."""
        fit = Fit(self._card.type_sizes[-1], "beside" if self._has_art(card) else "")
        placed = []
        for slot, piece in zip(card.slots, self._pieces(card, fit), strict=True):
            if slot.block.kind == "name" and fit.art:
                placed.append(structs.replace(self._art_beside(card, fit, 0, art_colour), top=None))
            badge = self._badge(slot.roll, fit.size, slot.block.kind) if slot.roll else ""
            placed.append(Placed(piece + badge, top=None))
        return placed

    def _spread(self, card: CardView, fit: Fit, art_colour: str) -> list[Placed]:
        """Shares the spare height between the art and the gaps above sections."""
        spare, heights = self._spare(card, fit), self._heights(card, fit)
        gaps = sum(slot.block.kind in _OPENS_A_SECTION for slot in card.slots[1:]) + 1
        art = 0.0
        if fit.art == "above":
            art = min(_LARGEST_ART * self._card.width, max(_SMALLEST_CENTRED_ART, spare - 2.5 * gaps))
        gap = min(fit.size * (0.5 if card.is_reference else 1.2), (spare - art) / gaps)

        placed, top = [], _top(card)
        for index, (slot, piece) in enumerate(zip(card.slots, self._pieces(card, fit), strict=True)):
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
                placed.append(Placed(self._badge(slot.roll, fit.size, kind), top, role="P"))
            placed.append(Placed(piece, top + drop, role=_ROLES.get(kind, "P")))
            top += heights[index]
        return placed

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


def _top(card: CardView) -> float:
    return 0 if card.slots[0].block.kind in _IN_THE_BAND else SAFE - 3


def _alt(card: CardView) -> str:
    name: Block = next(slot.block for slot in card.slots if slot.block.kind == "name")
    return name.title.plain


def _overfull(card: CardView) -> Problem:
    message = f"{card.name} of deck does not fit, even at 8 pt; this is its longest text"
    hint = 'Shorten it, list a column of flavour as "aside" in kit.toml, or use --card-size tarot.'
    return Problem(*card.sources[0], "overflow", message, hint)
