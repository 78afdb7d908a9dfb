"""Fits each card's blocks to the card: the art takes what room is left, and only an overfull card shrinks."""

from functools import cache

from msgspec import Struct

from generator.aids.cards import Block, CardView, DeckView
from generator.model.problems import Problem, SourceError
from generator.render.print.deck.imposition import EDGE, CardSize, Side
from generator.render.print.deck.pieces import STAND_INS, Library
from generator.render.print.press import Press

ART = 100.0  # The size that art is laid out at.
_SAFE = 10.0  # From the card's edge to its text.
_SMALLEST_CENTRED_ART = 29.0
_LARGEST_ART = 0.56  # Of the card's width.
_HERO = ("name", "stats", "boxes", "description")
_OPENS_A_SECTION = ("step", "feature", "rule", "marked", "rules", "paragraph", "tally")


class Placed(Struct, frozen=True):
    piece: str
    top: float | None = 0  # None where nothing could be measured, and the browser stacks the pieces.
    badge: str = ""


class Picture(Struct, frozen=True):
    piece: str  # In stand-in colours, for the PDF.
    html: str
    left: float
    top: float
    size: float


class Face(Struct, frozen=True):
    name: str
    is_reference: bool
    ground: str
    placed: tuple[Placed, ...]
    footer: tuple[Placed, ...]
    pictures: tuple[Picture, ...]


class ComposedDeck(Struct, frozen=True):
    tint: str
    faces: tuple[Face, ...]
    back: str
    sides: list[Side]
    cross: str
    note: str
    folds: dict[tuple[float, float, float], str]


class Fit(Struct, frozen=True):
    size: float
    centred: bool  # The art stands above the name, rather than beside it.


class Composer:
    def __init__(self, press: Press, library: Library, card: CardSize) -> None:
        self._press, self._library, self._card = press, library, card
        self._piece = cache(self._render_piece)
        self._badge = cache(lambda roll, size, kind: str(press.macros.badge(roll, size, kind)))
        self._art = cache(lambda key, colour, pale: str(press.macros.art(press.style.picture(key, colour), pale)))

    def _render_piece(self, block: Block, size: float, centred: bool) -> str:
        return str(self._press.macros.block(block, size, centred))

    def _pieces(self, card: CardView, fit: Fit) -> list[str]:
        return [self._piece(s.block, fit.size, fit.centred and s.block.kind in _HERO) for s in card.slots]

    def compose(self, views: tuple[DeckView, ...], imposed: list[list[Side]]) -> list[ComposedDeck]:
        footers = {view.file: str(self._press.macros.footer(view)) for view in views}
        fits = self._fit([(view, card) for view in views for card in view.cards], footers)
        decks = [self._deck(view, sides, fits, footers[view.file]) for view, sides in zip(views, imposed, strict=True)]
        self._library.lay_out()
        return decks

    def _room(self, footer: str) -> float:
        return self._card.height - _SAFE - self._library.height(footer)

    def _fit(self, cards: list[tuple[DeckView, CardView]], footers: dict[str, str]) -> dict[tuple[str, int], Fit]:
        sizes = self._card.type_sizes
        fits: dict[tuple[str, int], Fit] = {}
        if not self._press.style.pdf:
            return fits
        self._library.want(*footers.values())
        for fit in (Fit(sizes[0], True), *(Fit(size, False) for size in sizes)):
            self._library.want(*(piece for _, card in cards for piece in self._pieces(card, fit)))
            self._library.lay_out()
            overfull = []
            for view, card in cards:
                art = _SMALLEST_CENTRED_ART * (fit.centred and self._has_name(card))
                if self._height(card, fit) + art <= self._room(footers[view.file]):
                    fits[view.file, id(card)] = fit
                else:
                    overfull.append((view, card))
            if not (cards := overfull):
                return fits
        raise SourceError(
            {card.sources[0]: _overfull(view, card, sizes[-1]) for view, card in reversed(cards)}.values()
        )

    def _height(self, card: CardView, fit: Fit) -> float:
        return self._top(card) + sum(map(self._library.height, self._pieces(card, fit)))

    def _top(self, card: CardView) -> float:
        return 0 if card.slots[0].block.kind in ("opening", "reference_title") else _SAFE - 3

    def _art_key(self, card: CardView) -> str:
        style = self._press.style
        return card.art if style.picture_paths.get(card.art) or card.art.startswith("data:") else style.art

    def _has_name(self, card: CardView) -> bool:
        return any(slot.block.kind == "name" for slot in card.slots)

    def _deck(self, view: DeckView, sides: list[Side], fits: dict[tuple[str, int], Fit], footer: str) -> ComposedDeck:
        macros, use = self._press.macros, self._library.use
        tint = self._press.style.colours[view.region]
        faces = tuple(self._face(card, fits.get((view.file, id(card))), footer, tint) for card in view.cards)
        note = sides[0].note
        length = (sides[0].height if note and note.turn else sides[0].width) - 2 * EDGE
        return ComposedDeck(
            tint,
            faces,
            use(str(macros.back(view))),
            sides,
            use(str(macros.cross())),
            use(str(macros.note(length))),
            {side.fold: use(str(macros.fold(side.fold[1] - side.fold[0]))) for side in sides if side.fold},
        )

    def _face(self, card: CardView, fit: Fit | None, footer: str, tint: str) -> Face:
        macros, use = self._press.macros, self._library.use
        chosen = fit or Fit(self._card.type_sizes[-1], False)
        pieces = [use(piece) for piece in self._pieces(card, chosen)]
        badges = [use(self._badge(s.roll, chosen.size, s.block.kind)) if s.roll else "" for s in card.slots]
        tops: list[float | None] = [None] * len(pieces)
        pictures: tuple[Picture, ...] = ()
        foot = self._card.height - _SAFE - 12
        if fit:
            foot = self._room(footer)
            tops, pictures = self._spread(card, fit, foot, tint)
        elif self._has_name(card):
            name = [slot.block.kind for slot in card.slots].index("name")
            badges[name] = str(macros.beside(self._picture(card, tint, 0, 0, ART).html))
        number = [Placed(use(str(macros.number(card.number))), foot)] if card.number else []
        return Face(
            card.name,
            card.is_reference,
            use(str(macros.ground(card.mark))) if card.mark else "",
            tuple(map(Placed, pieces, tops, badges)),
            (Placed(use(footer), foot), *number),
            pictures,
        )

    def _spread(
        self, card: CardView, fit: Fit, room: float, tint: str
    ) -> tuple[list[float | None], tuple[Picture, ...]]:
        """Shares the spare height between the art and the gaps above sections."""
        kinds = [slot.block.kind for slot in card.slots]
        spare, width = room - self._height(card, fit), self._card.width
        openings = sum(kind in _OPENS_A_SECTION for kind in kinds[1:]) + 1
        centred = fit.centred and self._has_name(card)
        wanted = min(_LARGEST_ART * width, max(_SMALLEST_CENTRED_ART, spare - 2.5 * openings)) if centred else 0
        gap = min(fit.size * (0.5 if card.is_reference else 1.2), (spare - wanted) / openings)

        tops: list[float | None] = []
        top, pictures = self._top(card), []
        for index, (kind, piece) in enumerate(zip(kinds, self._pieces(card, fit), strict=True)):
            top += gap * (index > 0 and kind in _OPENS_A_SECTION)
            if kind == "name" and centred:
                zone = spare - gap * openings
                pictures += self._trail(card, tint, top + (zone - wanted) / 2, wanted)
                top += zone
            elif kind == "name" and self._has_name(card):
                size = 3.4 * fit.size
                pictures.append(self._picture(card, tint, width - _SAFE - size, top - 0.15 * fit.size, size))
            tops.append(top)
            top += self._library.height(piece)
        if not self._has_name(card) and (size := min(room - top - 14, 0.4 * width)) > 26:
            pictures.append(self._picture(card, tint, (width - size) / 2, (top + room - size) / 2, size, pale=True))
        return tops, tuple(pictures)

    def _trail(self, card: CardView, tint: str, top: float, size: float) -> list[Picture]:
        """The card's own art, with a fainter copy on each side."""
        middle, small = self._card.width / 2, size * 0.42
        reach = min(size * 0.5 + small * 0.95, middle - _SAFE - small / 2)
        flanks = [(-reach, top + size * 0.54), (reach, top + size * 0.06)] if card.art else []
        faint = [self._picture(card, tint, middle + dx - small / 2, y, small, pale=True) for dx, y in flanks]
        return [*faint, self._picture(card, tint, middle - size * 0.47, top + size * 0.03, size * 0.94)]

    def _picture(self, card: CardView, tint: str, left: float, top: float, size: float, pale: bool = False) -> Picture:
        key, marked = self._art_key(card), self._press.style.colours[card.mark] if card.mark else ""
        piece = self._library.use(self._art(key, marked or STAND_INS["tint"], pale))
        return Picture(piece, self._art(key, marked or tint, pale), left, top, size)


def _overfull(view: DeckView, card: CardView, size: float) -> Problem:
    message = f"{card.name} of {view.file} does not fit, even at {size:g} pt; this is its longest text"
    hint = 'Shorten it, list a column of flavour as "aside" in kit.toml, or use --card-size tarot.'
    return Problem(*card.sources[0], "overflow", message, hint)
