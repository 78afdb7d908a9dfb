"""WeasyPrint, fenced in: it is handed its fonts and pictures, and can fetch nothing else."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import weasyprint
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from generator.render.fonts import Face

POINTS_PER_PIXEL = 0.75
_HARMLESS = ("HarfBuzz-Subset", "no required alt")  # An optional library, and pictures that only decorate.


class Box(NamedTuple):
    """Where an element with an id was laid out, in points from the top left of its page."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Layout:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.pages = len(document.pages)
        self.boxes: dict[str, Box] = {}
        self.bookmarks = [
            (level, label, number, target[1] * POINTS_PER_PIXEL)
            for number, page in enumerate(document.pages)
            for level, label, target, _ in page.bookmarks
        ]
        for number, page in reversed(list(enumerate(document.pages))):
            for name, edges in page.anchors.items():
                self.boxes[name] = Box(number, *(edge * POINTS_PER_PIXEL for edge in edges))


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, fonts: dict[str, Face]) -> None:
        super().__init__(allowed_protocols={"data"})
        self._fonts = fonts

    def fetch(self, url: str, headers: Any = None) -> Any:
        return URLFetcherResponse(url, self._fonts[url].data) if url in self._fonts else super().fetch(url, headers)


@lru_cache(maxsize=2)
def _font_setup(faces: tuple[Face, ...]) -> tuple[Any, _Fetcher]:
    fonts = {f"font:{face.name}": face for face in faces}
    configuration, fetcher = FontConfiguration(), _Fetcher(fonts)
    rules = "".join(face.rule(url) for url, face in fonts.items())
    weasyprint.CSS(string=rules, font_config=configuration, url_fetcher=fetcher)
    return configuration, fetcher


class Engine(logging.Handler):
    """One for each aid. It gathers what WeasyPrint would only log."""

    def __init__(self, faces: tuple[Face, ...]) -> None:
        super().__init__(logging.WARNING)
        os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # Or a subsetted font may record the time.
        self.missing: set[str] = set()
        self.warnings: set[str] = set()
        self._fonts, self._fetcher = _font_setup(faces)
        self._stylesheets: dict[str, Any] = {}
        self._images: dict[str, Any] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing.add(str(record.args[0]))
        elif not any(words in str(record.msg) for words in _HARMLESS):
            self.warnings.add(record.getMessage()[:300])

    @contextmanager
    def _listening(self) -> Iterator[None]:
        logger = logging.getLogger("weasyprint")
        logger.addHandler(self)
        try:
            yield
        finally:
            logger.removeHandler(self)

    def lay_out(self, html: str, css: str) -> Layout:
        with self._listening():
            source = weasyprint.HTML(string=html, url_fetcher=self._fetcher)
            sheets = [self._stylesheet(css), self._stylesheet(_hoist_styles(source.etree_element))]
            return Layout(source.render(self._fonts, stylesheets=sheets, cache=self._images))

    def _stylesheet(self, css: str) -> Any:
        if css not in self._stylesheets:
            self._stylesheets[css] = weasyprint.CSS(string=css, font_config=self._fonts, url_fetcher=self._fetcher)
        return self._stylesheets[css]

    def write(self, document: Any, tagged: bool = False, compressed: bool = True) -> bytes:
        with self._listening():
            pdf: bytes = document.write_pdf(pdf_tags=tagged, uncompressed_pdf=not compressed)
        return pdf


def _hoist_styles(root: Element) -> str:
    """Turns `style` attributes into classes. WeasyPrint shares computed styles, but not below an inline one."""
    classes: dict[str, str] = {}
    for element in root.iter():
        if style := element.attrib.pop("style", ""):
            element.set("class", f"{element.get('class', '')} {classes.setdefault(style, f'inline-{len(classes)}')}")
    return "".join(f".{name}{{{style.replace(';', '!important;')}!important}}" for style, name in classes.items())
