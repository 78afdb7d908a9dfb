"""Every deck as pictures: one of each face for card printers, and sheets for Tabletop Simulator."""

import io
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from generator import limits
from generator.model.kit import Kit
from generator.model.problems import Problem, SourceError
from generator.model.text import Text, say, slug
from generator.parse.files import SETTINGS_FILE

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300
_ACROSS, _DOWN = 10, 7  # The largest sheet that Tabletop Simulator takes. Its last place is the hidden face.
_LARGEST_SHEET = 4096  # Pixels, either way.


class Shot(NamedTuple):
    """One face."""

    png: bytes  # With its bleed.
    trimmed: bytes  # A PNG without it, small enough for a sheet.


class CardShots(NamedTuple):
    name: str
    front: Shot
    back: Shot


def card_files(kit: Kit) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, pdf in _print_shop_decks(kit):
        cards = _photograph(pdf)
        files |= {f"cards/{name}/{path}": data for path, data in _for_printers(cards)}
        files |= {f"cards/{name}/tabletop-simulator/{path}": data for path, data in _for_tabletop_simulator(cards)}
    if not files:
        hint = 'Add a [[deck]] to kit.toml, with a line such as table = "Treasure".'
        raise SourceError([Problem(SETTINGS_FILE, 1, "empty", "there is no deck to export", hint)])
    return files


def _print_shop_decks(kit: Kit) -> Iterator[tuple[str, bytes]]:
    """Each deck's name and its PDF, with a page for each front and each back."""
    from generator.aids.entry_decks import entry_deck
    from generator.render.print import probe
    from generator.render.print.deck.jobs import deck_jobs
    from generator.render.print.style import style_of

    if not probe.has_pango():
        raise SourceError([Problem("", 1, "pango", "pictures of cards need Pango", "Run rollpress setup.")])
    settings = kit.settings
    for deck in settings.deck:
        _refuse_too_many(deck.cards if deck.procedure else len(entry_deck(kit, deck)[1]))
    continues = {"continues": "card"} if settings.cards.backs == "none" else {}
    decks = tuple(structs.replace(deck, checklist=None, **continues) for deck in settings.deck)
    cards = structs.replace(settings.cards, backs="shop", calibration=False)
    kit = structs.replace(kit, settings=structs.replace(settings, deck=decks, cards=cards))
    for job in deck_jobs(kit, style_of(kit, None, pdf=True)):
        rendered = job.function(*job.arguments, *(function(*arguments) for function, arguments in job.parts))
        yield from ((download.name, rendered.files[download.pdf]) for download in job.downloads)


def _refuse_too_many(cards: int) -> None:
    if cards > limits.EXPORTED_CARDS:
        message = f"a deck of {cards:,} cards is too many pictures; the most is {limits.EXPORTED_CARDS:,}"
        raise SourceError([Problem(SETTINGS_FILE, 1, "limit", message, "Make it several smaller decks.")])


def _photograph(pdf: bytes) -> list[CardShots]:
    """Pages that are drawn alike, as most backs are, are taken once. PDFium works on one thread, and Pillow on many."""
    import pikepdf
    import pypdfium2

    with pikepdf.open(io.BytesIO(pdf)) as source, source.open_outline() as outline:
        names = [item.title for item in outline.root]
        _refuse_too_many(len(names))  # Long entries may have taken further cards.
        for page in source.pages:
            page.contents_coalesce()
        drawings = [page.obj.Contents.read_bytes() for page in source.pages]
        bleed = round(float(source.pages[0].trimbox[0]) * DPI / 72)
    pages = {drawing: number for number, drawing in enumerate(drawings)}
    numbers, shots = list(pages.values()), list[Shot]()
    with pypdfium2.PdfDocument(pdf) as document, ThreadPoolExecutor(4) as threads:
        size = [round(side * DPI / 72) for side in document[0].get_size()]  # PDFium rounds up, by one pixel.
        for start in range(0, len(numbers), 24):  # A few at a time, since each picture takes 3 MB.
            pictures = (document[number].render(scale=DPI / 72).to_pil() for number in numbers[start : start + 24])
            shots += threads.map(lambda picture: _shot(picture.crop((0, 0, *size)), bleed), pictures)
    by_drawing = dict(zip(pages, shots, strict=True))
    faces = [by_drawing[drawing] for drawing in drawings]
    return [CardShots(*card) for card in zip(names, faces[::2], faces[1::2], strict=True)]


def _shot(picture: "Image", bleed: int) -> Shot:
    picture = picture.convert("RGB")
    width, height = picture.width - 2 * bleed, picture.height - 2 * bleed
    scale = min(_LARGEST_SHEET // _ACROSS / width, _LARGEST_SHEET // _DOWN / height)
    trimmed = picture.crop((bleed, bleed, bleed + width, bleed + height))
    return Shot(_png(picture), _png(trimmed.resize((round(width * scale), round(height * scale)))))


def _png(picture: "Image") -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(DPI, DPI), compress_level=2)
    return file.getvalue()


def _share_a_back(cards: Sequence[CardShots]) -> bool:
    return all(card.back is cards[0].back for card in cards)


def _for_printers(cards: Sequence[CardShots]) -> Iterator[tuple[str, bytes]]:
    """Fronts and backs sort in the same order, which is how printers pair them."""
    digits = max(3, len(str(len(cards))))
    names = [f"{number:0{digits}}-{slug(card.name)[:40]}".rstrip("-") for number, card in enumerate(cards, 1)]
    yield from ((f"fronts/{name}.png", card.front.png) for name, card in zip(names, cards, strict=True))
    if _share_a_back(cards):
        yield "back.png", cards[0].back.png
    else:
        yield from ((f"backs/{name}.png", card.back.png) for name, card in zip(names, cards, strict=True))


def _for_tabletop_simulator(cards: Sequence[CardShots]) -> Iterator[tuple[str, bytes]]:
    hidden = mode(card.back.trimmed for card in cards)  # The commonest back.
    notes = [say("In Tabletop Simulator, choose Objects, Components, Custom, Deck. Make one deck for each line here.")]
    if one_back := _share_a_back(cards):
        yield "back.png", hidden
    per_sheet = _ACROSS * _DOWN - 1
    for number, start in enumerate(range(0, len(cards), per_sheet), 1):
        some = cards[start : start + per_sheet]
        across = min(_ACROSS, max(2, len(some)))
        down = max(2, math.ceil((len(some) + 1) / across))
        face, back = f"faces-{number}.png", "back.png" if one_back else f"backs-{number}.png"
        yield face, _sheet([card.front.trimmed for card in some], hidden, across, down)
        if not one_back:
            yield back, _sheet([card.back.trimmed for card in some], hidden, across, down)
        values = {"Face": face, "Unique Backs": "no" if one_back else "yes", "Back": back}  # As its dialog names them.
        values |= {"Width": str(across), "Height": str(down), "Number": str(len(some))}
        notes.append(Text.of(", ".join(f"{name}: {value}" for name, value in values.items())))
    yield "import.txt", "".join(f"{note.translated}\n" for note in notes).encode()


def _sheet(faces: Sequence[bytes], hidden: bytes, across: int, down: int) -> bytes:
    from PIL import Image

    width, height = Image.open(io.BytesIO(hidden)).size
    sheet = Image.new("RGB", (across * width, down * height), "white")
    for place, face in [*enumerate(faces), (across * down - 1, hidden)]:
        sheet.paste(Image.open(io.BytesIO(face)), (place % across * width, place // across * height))
    return _png(sheet)
