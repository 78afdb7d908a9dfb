"""Where each card's front and back go on the paper. All lengths are points from the top left."""

from collections.abc import Sequence

from msgspec import Struct

from generator.model.problems import Problem, SourceError
from generator.model.settings import Cards
from generator.parse.files import SETTINGS_FILE
from generator.render.print.deck.faces import CardFace, PrintedCard
from generator.render.print.style import Paper

MM = 72 / 25.4
BLEED = 9.0
EDGE = 18.0  # What a home printer cannot reach.
NOTE_HEIGHT = 9.0


class CardFormat(Struct, frozen=True):
    width: float
    height: float
    type_sizes: tuple[float, ...]  # The usual one, then those that an overfull card may shrink to.


CARD_SIZES = {"poker": CardFormat(180, 252, (9, 8.5, 8)), "tarot": CardFormat(198, 342, (11, 10, 9, 8))}


class Spot(Struct, frozen=True):
    x: float
    y: float
    card: int = 0
    is_back: bool = False
    turn: int = 0  # Degrees clockwise.

    def face_of(self, cards: Sequence[PrintedCard]) -> CardFace:
        return cards[self.card].back if self.is_back else cards[self.card].front


class Side(Struct, frozen=True):
    width: float
    height: float
    spots: tuple[Spot, ...]
    crosses: tuple[tuple[float, float], ...] = ()
    folds: tuple[tuple[float, float], ...] = ()  # Where the fold starts under each card.
    note: Spot | None = None
    trim: float = 0  # How far inside the paper a print shop cuts.

    def in_drawing_order(self, cards: Sequence[PrintedCard]) -> list[Spot]:
        """A plain back's fill runs past the cut, so those go first, beneath any face beside them."""
        return sorted(self.spots, key=lambda spot: spot.face_of(cards).has_text)


def bleed_for(cards: Cards) -> float:
    return BLEED if cards.backs == "shop" else 0


def impose(count: int, paper: Paper, cards: Cards) -> list[Side]:
    size = CARD_SIZES[cards.size]
    if cards.backs == "shop":
        page = size.width + 2 * BLEED, size.height + 2 * BLEED
        spots = (Spot(BLEED, BLEED, card, is_back) for card in range(count) for is_back in (False, True))
        return [Side(*page, (spot,), trim=BLEED) for spot in spots]
    if cards.backs == "fold":
        return _folded(count, paper, size)
    across, down = _grid(paper, size)
    if not across * down:
        raise _too_small()
    left, top = (paper.width - across * size.width) / 2, (paper.height - down * size.height) / 2
    sides = []
    for first in range(0, count, across * down):
        places = range(min(across * down, count - first))
        fronts = [Spot(left + n % across * size.width, top + n // across * size.height, first + n) for n in places]
        note = _note(paper, left, top)
        sides.append(Side(paper.width, paper.height, tuple(fronts), _corners(fronts, size), note=note))
        if cards.backs != "none":
            backs = tuple(_behind(front, paper, size, cards) for front in fronts)
            sides.append(Side(paper.width, paper.height, backs, note=note))
    return sides


def _grid(paper: Paper, size: CardFormat) -> tuple[int, int]:
    """As many cards as fit, with room in one margin for the note."""

    def fit(extra_across: float, extra_down: float) -> tuple[int, int]:
        room = paper.width - 2 * (EDGE + extra_across) + 0.01, paper.height - 2 * (EDGE + extra_down) + 0.01
        return int(room[0] // size.width), int(room[1] // size.height)

    return max(fit(0, NOTE_HEIGHT), fit(NOTE_HEIGHT, 0), key=lambda grid: grid[0] * grid[1])


def _note(paper: Paper, left: float, top: float) -> Spot:
    """Along the foot if it has room, or else up the side."""
    if top >= EDGE + NOTE_HEIGHT - 0.01:
        return Spot(EDGE, paper.height - EDGE - NOTE_HEIGHT)
    return Spot(EDGE, paper.height - EDGE, turn=270)


def _behind(front: Spot, paper: Paper, size: CardFormat, cards: Cards) -> Spot:
    right, down = (millimetres * MM for millimetres in cards.offset)
    if cards.backs == "long-edge":
        return Spot(paper.width - front.x - size.width + right, front.y + down, front.card, is_back=True)
    return Spot(front.x + right, paper.height - front.y - size.height + down, front.card, is_back=True, turn=180)


def _folded(count: int, paper: Paper, size: CardFormat) -> list[Side]:
    """Fronts above a fold, and backs upside down below it."""

    def pairs_on(sheet: Paper) -> int:
        across, down = _grid(sheet, size)
        return across if down >= 2 else 0

    paper = max(paper, Paper(paper.height, paper.width), key=pairs_on)
    if not (across := pairs_on(paper)):
        raise _too_small()
    left, middle = (paper.width - across * size.width) / 2, paper.height / 2
    sides = []
    for first in range(0, count, across):
        fronts = [
            Spot(left + n * size.width, middle - size.height, first + n) for n in range(min(across, count - first))
        ]
        spots = fronts + [Spot(front.x, middle, front.card, is_back=True, turn=180) for front in fronts]
        folds, note = tuple((front.x, middle) for front in fronts), _note(paper, left, middle - size.height)
        sides.append(Side(paper.width, paper.height, tuple(spots), _corners(spots, size), folds, note))
    return sides


def _corners(spots: list[Spot], size: CardFormat) -> tuple[tuple[float, float], ...]:
    corners = {
        (round(s.x + dx, 3), round(s.y + dy, 3)) for s in spots for dx in (0, size.width) for dy in (0, size.height)
    }
    return tuple(sorted(corners))


def _too_small() -> SourceError:
    hint = "Use larger paper, smaller cards, or another kind of backs."
    return SourceError([Problem(SETTINGS_FILE, 1, "overflow", "these cards do not fit on this paper", hint)])
