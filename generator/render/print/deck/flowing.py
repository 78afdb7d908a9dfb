"""Lays out entries. Each takes as few faces as it can at 8 pt or more, in the largest type that needs no more."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from generator.aids.entries import CardEntry, EntryDeck, EntryPart, Paragraph
from generator.aids.tables import TableView
from generator.model.problems import Problem, SourceError
from generator.model.text import Node, Note, Phrase, Slot, Text, say
from generator.parse.files import SETTINGS_FILE
from generator.render.print.deck.faces import CardFace, Placed, PrintedCard
from generator.render.print.deck.flow import Flow, Poured, pour
from generator.render.print.deck.typesetter import SAFE, SIDE, Typesetter
from generator.words.language import current_language

SMALLEST = 8.0
_SIZES = (18, 16, 14, 13, 12, 11, 10.5, 10, 9.5, 9, 8.5, 8)
# The largest type, as a multiple of the card's usual size: by how many characters most of a deck's entries have,
_LARGEST_TEXT = ((120, 1.8), (280, 1.45), (420, 1.34), (math.inf, 1.25))
_LARGEST_RUNNING_ON = 1.06  # and for an entry that takes several faces.
_ART = (0.2, 0.32, 0.5)  # The least, usual and most of the card's height that art takes.
_TITLE_SIZES = (16, 15, 14, 13, 12, 11, 10)
_SUBTITLE = 8.5
_BELOW_BAND, _ABOVE_FOOT = 4.5, 1.0
_SHORT_ENTRY = 150  # Characters.
_MOST_ATTEMPTS = 8


class DeckLook(Struct, frozen=True):
    """What is decided for a whole deck, so that its cards match."""

    has_subtitles: bool
    is_centred: bool  # Its entries are a few words each, so they stand large in the middle of the card.
    largest_text: float  # Times the card's usual size.


PLAIN_LOOK = DeckLook(has_subtitles=False, is_centred=False, largest_text=1)


def look_of(entries: Sequence[CardEntry]) -> DeckLook:
    proper = [entry for entry in entries if entry.number]
    lengths = sorted(map(_length, proper)) or [0]
    usual = lengths[len(lengths) * 4 // 5]
    return DeckLook(
        largest_text=next(times for longest, times in _LARGEST_TEXT if usual <= longest),
        has_subtitles=any(entry.subtitle for entry in entries),
        is_centred=sum(map(_is_short, proper)) >= 0.8 * len(proper),
    )


def _length(entry: CardEntry) -> int:
    """Roughly, in characters. A stat or a table's row takes most of a line, however short it is."""
    rows = sum(len(part.rows) for part in entry.body if isinstance(part, TableView))
    stats = sum(max(20, len(stat.value.translated)) for stat in entry.stats)
    return sum(len(text.translated) for text in entry.texts) + stats + 40 * rows


def _is_short(entry: CardEntry, longest: int = _SHORT_ENTRY) -> bool:
    only_text = all(isinstance(part, Paragraph) and not part.depth for part in entry.body)
    return only_text and sum(len(text.translated) for text in entry.texts) <= longest


class Head(Struct, frozen=True):
    """What is in the band."""

    title: Text
    size: float
    lines: int
    subtitle: Text = Text()


class Plan(Struct, frozen=True):
    head: Head
    size: float
    is_centred: bool
    faces: list[Poured]
    bodies: list[str]  # Each face's piece.
    art: float  # The least height kept for it on the first face.


class EntryLayout:
    def __init__(self, setter: Typesetter, deck: EntryDeck, look: DeckLook) -> None:
        self._setter, self._deck, self._look, self._card = setter, deck, look, setter.card
        self._flow = Flow(setter.wrapper, setter.press.metrics)
        self._scale = self._card.width / 180
        self._band = round(SAFE + (31 if look.has_subtitles and not look.is_centred else 23) * self._scale)
        self._width = self._card.width - 2 * SIDE
        self._foot_top = setter.foot_top(deck.place or deck.title, deck.imprint)
        self._room = self._foot_top - _ABOVE_FOOT - self._band - _BELOW_BAND
        self._uses_backs = deck.continues_on_back and setter.has_backs

    def lay_out(self, entries: Sequence[CardEntry]) -> list[list[PrintedCard]]:
        """The cards of each entry. Each plan is checked against the real layout, and made again if it overflows."""
        entries = [self._as_worded(entry) for entry in entries]
        shares = dict.fromkeys(range(len(entries)), 1.0)  # How much of a face's room each plan may count on.
        plans: dict[int, Plan] = {}
        for _ in range(_MOST_ATTEMPTS):
            plans |= {index: self._plan(entries[index], share) for index, share in shares.items()}
            if self._setter.style.pdf:
                self._setter.library.measure(body for index in shares for body in plans[index].bodies)
            fits = {index: self._share_that_fits(plans[index]) for index in shares}
            shares = {index: min(shares[index] - 0.015, share) for index, share in fits.items() if share is not None}
            if not shares:
                return [self._cards(entry, plans[index]) for index, entry in enumerate(entries)]
        name = entries[next(iter(shares))].title.translated or "a card"
        message = f"one line of {name} in {self._deck.file} is taller than a card"
        raise SourceError([Problem(SETTINGS_FILE, 1, "overflow", message, "Check the kit's stylesheet and templates.")])

    def runs_on(self, entry: CardEntry) -> bool:
        """Whether it is foreseen to need more than one face."""
        return len(self._plan(self._as_worded(entry), share=1).faces) > 1

    def _as_worded(self, entry: CardEntry) -> CardEntry:
        """With our own phrases in the kit's language, so that they can be measured and cut like any other words."""

        def worded(node: Node) -> Node | Text:
            if isinstance(node, Phrase):
                return node.in_language(current_language()).transform(worded)
            if isinstance(node, Note) and self._setter.style.legend:
                return Text()  # A ruling, which only the book and the site mark.
            return node.words if isinstance(node, Slot) else node

        return entry.transform(worded)

    def _head(self, entry: CardEntry, is_centred: bool) -> Head | None:
        """None if the title is too long for the band."""
        title = entry.title if entry.title and not is_centred else Text.of(self._deck.title)
        wrapper, room = self._setter.wrapper, self._width - self._setter.badge_width(entry.key)
        sizes = [size * self._scale for size in _TITLE_SIZES if title is entry.title or size <= 12]
        for size in sizes:
            if wrapper.width(title, "display") * size <= room:
                fits = wrapper.width(entry.subtitle, "italic") * _SUBTITLE <= self._width and not is_centred
                return Head(title, size, 1, entry.subtitle if fits else Text())
        tallest = (self._band - SAFE - 2) / 2.1
        for size in (min(tallest, 12), 9, SMALLEST):
            if len(wrapper.line_starts(title, room / size, "display")) <= 2:
                return Head(title, size, 2)
        return None

    def _plan(self, entry: CardEntry, share: float) -> Plan:
        if self._look.is_centred:  # One that is a little longer than the rest still looks like them.
            is_centred = bool(entry.number) and _is_short(entry, 3 * _SHORT_ENTRY)
        else:
            is_centred = bool(entry.number) and _is_short(entry) and not entry.title
        head = self._head(entry, is_centred)
        body: list[EntryPart] = []
        if entry.title and (is_centred or not head):
            body.append(Paragraph(entry.title, "title" if is_centred else "heading"))
        if entry.subtitle and not (head and head.subtitle):
            body.append(Paragraph(entry.subtitle, "flavour"))
        body += entry.body
        head = head or self._head(structs.replace(entry, title=Text(), subtitle=Text()), True) or Head(Text(), 8, 1)

        def pour_at(size: float, art: float) -> list[Poured]:
            room = self._room * share
            return pour(self._flow.runs(body, self._width / size), (room - art) / size, room / size)

        *choices, last = self._choices(entry, body, is_centred)
        tightest = pour_at(*last)
        allowed = len(tightest)
        smallest_height = sum(face.height for face in tightest) * SMALLEST
        if len(tightest) > 1:
            choices = [(size, art) for size, art in choices if size <= self._card.type_sizes[0] * _LARGEST_RUNNING_ON]
        for size, art in choices:
            # Height grows at least as fast as size, so most sizes need not be tried.
            if (
                smallest_height * size / SMALLEST <= allowed * self._room
                and len(faces := pour_at(size, art)) <= allowed
            ):
                break
        else:
            (size, art), faces = last, tightest
        bodies = [str(self._setter.macros.entry_body(face.pieces(), size, is_centred)) for face in faces]
        return Plan(head=head, size=size, is_centred=is_centred, faces=faces, bodies=bodies, art=art)

    def _choices(self, entry: CardEntry, body: list[EntryPart], is_centred: bool) -> list[tuple[float, float]]:
        """Each size of type with the height kept for art, from the roomiest to the tightest."""
        usual = self._card.type_sizes[0]
        largest = _SIZES[0] if is_centred else usual * self._look.largest_text
        if is_centred and entry.title:  # No word of the title may break.
            widest = self._setter.wrapper.widest_word(entry.title, "display")
            largest = min(14 * self._scale, self._width / widest / 1.8)
        for table in (part for part in body if isinstance(part, TableView)):
            largest = min(largest, self._width / self._setter.press.metrics.comfortable(table))
        sizes = [size for size in _SIZES if size <= largest] or [SMALLEST]
        if not self._has_art(entry):
            return [(size, 0) for size in sizes]
        least, wanted, _ = (share * self._card.height for share in _ART)
        roomy = [(size, wanted) for size in sizes if usual <= size <= usual * 1.25]
        return roomy + [(size, least) for size in sizes if size <= usual]

    def _has_art(self, entry: CardEntry) -> bool:
        return bool(entry.art and self._setter.has_picture(entry.art.source))

    def _height(self, plan: Plan, number: int) -> float:
        if self._setter.style.pdf:
            return self._setter.library.height(plan.bodies[number])
        return plan.faces[number].height * plan.size

    def _share_that_fits(self, plan: Plan) -> float | None:
        """None if every face fits. Otherwise what was foreseen, as a share of what was measured, at its worst."""
        shares = [
            max(0.1, face.height * plan.size / self._height(plan, number))
            for number, face in enumerate(plan.faces)
            if self._height(plan, number) > self._room - (0 if number else plan.art) + 0.5
        ]
        return min(shares, default=None)

    def _cards(self, entry: CardEntry, plan: Plan) -> list[PrintedCard]:
        deck, faces = self._deck, [self._face(entry, plan, number) for number in range(len(plan.faces))]
        back = self._setter.back(deck, entry.back)
        if not self._uses_backs:
            return [PrintedCard(face, back) for face in faces]
        return [PrintedCard(front, behind) for front, behind in zip(faces[::2], [*faces[1::2], back], strict=False)]

    def _face(self, entry: CardEntry, plan: Plan, number: int) -> CardFace:
        setter, deck, count = self._setter, self._deck, len(plan.faces)
        placed = [setter.band(self._band), *self._in_band(entry, plan.head, number)]
        if self._uses_backs and number % 2:  # It covers what a plain back beside it spills.
            placed.insert(0, setter.ground(""))
        top, spare = self._band + _BELOW_BAND, self._room - self._height(plan, number)
        art = min(spare, _ART[2] * self._card.height) if plan.art and not number else 0
        if plan.is_centred or (count == 1 and not entry.texts):
            top += (spare - art) * 0.42  # A little above the middle, where the eye expects it.
        if entry.art and art:
            alt = entry.art.description or entry.title.translated or deck.title
            source = entry.art.source
            placed.append(setter.picture(source, "", left=SIDE, top=top, size=art - 5, width=self._width, alt=alt))
        placed.append(Placed(plan.bodies[number], top + art, role="P"))
        part = say("{number} of {total}", number=number + 1, total=count) if count > 1 else Text()
        placed += setter.foot(entry.group or deck.place or deck.title, deck.imprint, entry.number, self._foot_top, part)
        return CardFace(
            entry.title.translated or entry.number or deck.title, entry.colour or deck.colour, tuple(placed)
        )

    def _in_band(self, entry: CardEntry, head: Head, number: int) -> Iterator[Placed]:
        macros, height = self._setter.macros, head.lines * head.size * 1.05 + (_SUBTITLE * 1.2 if head.subtitle else 0)
        top = SAFE + max(0, (self._band - SAFE - 5 - height) / 2)
        beside = self._setter.badge_width(entry.key)
        yield Placed(str(macros.entry_head(head, beside)), top, role="P" if number else "H2")
        if entry.key:
            yield Placed(str(macros.entry_key(entry.key)), max(SAFE, top + head.size * 0.52 - 6), role="P")
