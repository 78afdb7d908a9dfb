"""The one adapter to WeasyPrint. It is handed its fonts and pictures, and can fetch nothing else.

Nothing outside this package imports WeasyPrint. Whatever we rely on that its manual does not promise is
marked "Contract" here, and has a test in `tests/render/print/test_engine.py` that fails if a new version changes it.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import generator.render.print.load_pango  # noqa: F401

# isort: split
import weasyprint
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from generator.render.fonts import Face
from generator.render.print.engine.patches import HtmlWithoutNotes, apply_patches, makes_notes

POINTS_PER_PIXEL = 0.75
# Contract: the wording of log lines.
_MISSING_GLYPH = ".notdef"
_HARMLESS = ("HarfBuzz-Subset", "no required alt")  # An optional library, and pictures that only decorate.


class Box(NamedTuple):
    """Where an element with an id was laid out, in points from the top left of its page."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Bookmark(NamedTuple):
    level: int
    label: str
    page: int
    top: float


class LaidOut:
    """Pages that are laid out but not yet drawn. Overflow is silent, so callers check `boxes`."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self.pages = len(document.pages)
        self.boxes: dict[str, Box] = {}  # By id. An element that runs over pages has its first part here.
        self.bookmarks: list[Bookmark] = []
        for number, page in enumerate(document.pages):
            for level, label, (_, top), _ in page.bookmarks:
                self.bookmarks.append(Bookmark(level, label, number, top * POINTS_PER_PIXEL))
            for name, edges in page.anchors.items():  # Contract: four numbers, the edges of the border box.
                self.boxes.setdefault(name, Box(number, *(edge * POINTS_PER_PIXEL for edge in edges)))


class Engine:
    """One for each aid. It gathers what WeasyPrint would only log."""

    def __init__(self, faces: tuple[Face, ...]) -> None:
        os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # Or a subsetted font may record the time.
        apply_patches()
        self.missing: set[str] = set()  # Characters that no font has.
        self.warnings: set[str] = set()
        self._fonts, self._fetcher = _load_fonts(faces)
        self._faces = faces
        self._images: dict[str, Any] = {}

    def lay_out(self, html: str, css: str) -> LaidOut:
        with self._listening():
            kind = weasyprint.HTML if makes_notes(css, html) else HtmlWithoutNotes
            source = kind(string=html, url_fetcher=self._fetcher)
            sheets = [self._stylesheet(css), self._stylesheet(_hoist_styles(source.etree_element))]
            return LaidOut(source.render(self._fonts, stylesheets=sheets, cache=self._images))

    def write(self, *layouts: LaidOut) -> bytes:
        """A finished PDF of all their pages, titled as the first: tagged, and asking not to be scaled in printing."""
        with self._listening():
            pdf: bytes = _join(layouts).write_pdf(pdf_tags=True, finisher=_finish)
        return pdf

    def draw(self, *layouts: LaidOut) -> bytes:
        """Their pages with no tags or compression, as drawings to place in another PDF.

        Contract: a box with an opacity under 1 is drawn as one form object of its own, in the order of the markup.
        """
        with self._listening():
            pdf: bytes = _join(layouts).write_pdf(uncompressed_pdf=True)
        return pdf

    @contextmanager
    def opened(self, layout: LaidOut) -> Iterator[Any]:
        """WeasyPrint's own document, for `boxes` to draw line by line."""
        with self._listening():
            yield layout._document

    def _stylesheet(self, css: str) -> Any:
        sheet, warnings = _parse_stylesheet(css, self._faces)
        self.warnings |= warnings
        return sheet

    @contextmanager
    def _listening(self) -> Iterator[None]:
        logger, listener = logging.getLogger("weasyprint"), _Listener(self)
        logger.addHandler(listener)
        try:
            yield
        finally:
            logger.removeHandler(listener)


class _Listener(logging.Handler):
    def __init__(self, engine: Engine) -> None:
        super().__init__(logging.WARNING)
        self._engine = engine

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(_MISSING_GLYPH) and isinstance(record.args, tuple):
            self._engine.missing.add(str(record.args[0]))
        elif not any(words in str(record.msg) for words in _HARMLESS):
            self._engine.warnings.add(record.getMessage()[:300])


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, fonts: dict[str, Face]) -> None:
        super().__init__(allowed_protocols={"data"})
        self._fonts = fonts

    def fetch(self, url: str, headers: Any = None) -> Any:
        return URLFetcherResponse(url, self._fonts[url].data) if url in self._fonts else super().fetch(url, headers)


@lru_cache(maxsize=16)
def _load_fonts(faces: tuple[Face, ...]) -> tuple[Any, _Fetcher]:
    """Contract: a font stays known to the configuration after the stylesheet that named it is gone."""
    fonts = {f"font:{face.name}": face for face in faces}
    configuration, fetcher = FontConfiguration(), _Fetcher(fonts)
    rules = "".join(face.rule(url) for url, face in fonts.items())
    weasyprint.CSS(string=rules, font_config=configuration, url_fetcher=fetcher)
    return configuration, fetcher


@lru_cache(maxsize=16)
def _parse_stylesheet(css: str, faces: tuple[Face, ...]) -> tuple[Any, set[str]]:
    """With its warnings. A book's many galleys share one, and parsing it takes as long as setting half a page."""
    engine = Engine(faces)
    with engine._listening():
        return weasyprint.CSS(string=css, font_config=engine._fonts, url_fetcher=engine._fetcher), engine.warnings


def _hoist_styles(root: Element) -> str:
    """Turns `style` attributes into classes. WeasyPrint shares computed styles, but not below an inline one.

    Contract: `etree_element` is the tree that is laid out, so changes to it count.
    """
    classes: dict[str, str] = {}
    for element in root.iter():
        if style := element.attrib.pop("style", ""):
            name = classes.setdefault(style, f"inline-{len(classes)}")
            element.set("class", f"{element.get('class', '')} {name}")
    return "".join(f".{name}{{{style.replace(';', '!important;')}!important}}" for style, name in classes.items())


def _join(layouts: Sequence[LaidOut]) -> Any:
    return layouts[0]._document.copy([page for layout in layouts for page in layout._document.pages])


def _finish(_: Any, pdf: Any) -> None:
    """Contract: by now the catalogue has its viewer preferences, and each tag is a dictionary in `pdf.objects`."""
    pdf.catalog["ViewerPreferences"]["PrintScaling"] = "/None"
    for tag in pdf.objects:
        if isinstance(tag, dict) and tag.get("S") == "/Figure" and "Alt" not in tag:
            tag["S"] = "/NonStruct"  # A picture with an empty `alt` only decorates, so a screen reader passes it by.
            del tag["A"]
