"""Turns one aid's template into its HTML and its PDF. Both come from the same markup and the same CSS."""

import io
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from generator.aids.downloads import Download
from generator.aids.palette import mix
from generator.render.fonts import STYLESHEET
from generator.render.html import Links, writing_html
from generator.render.job import Rendered
from generator.render.print import filters
from generator.render.print.columns import Metrics
from generator.render.print.style import Paper, Style
from generator.render.templates import environment
from generator.words.language import colon

if TYPE_CHECKING:
    from generator.render.print.engine import Engine, LaidOut

PALE = 0.12
_PREVIEW_PIXELS = 640


class Press:
    """`aid` names the pair `print/<aid>.html` and `print/<aid>.css`. `constants` are visible to both."""

    def __init__(self, aid: str, style: Style, paper: Paper, **constants: Any) -> None:
        self.aid, self.style, self.paper = aid, style, paper
        self.metrics = Metrics.of(style)
        self.links = Links(source_of=style.picture)
        self._environment = filters.install(environment(style.overrides))
        tints = {id: f"tint-{number}" for number, id in enumerate(style.colours)}
        self._context = {"style": style, "paper": paper, "tints": tints, "pale": self.pale, **constants}
        self._context["metrics"] = self.metrics
        self.macros: Any = _Macros(self, self._environment.get_template(f"print/{aid}.html").make_module(self._context))

    def pale(self, colour: str, strength: float = PALE) -> str:
        """A fill that a home printer can afford, or none at all."""
        return "transparent" if self.style.ink_saver else mix(colour, strength)

    @cached_property
    def engine(self) -> "Engine":
        from generator.render.print.engine import Engine

        return Engine(self.style.faces)

    @cached_property
    def css(self) -> str:
        return self.stylesheet()

    def stylesheet(self, **changes: Any) -> str:
        names = ["print/base.css", f"print/{self.aid}.css", *(["print/referee.css"] if self.style.referee else [])]
        own = "\n".join(self._environment.get_template(name).render(self._context | changes) for name in names)
        return f"{own}\n{self.style.stylesheet}"

    def _document(self, title: str, body: str, css: str = "") -> str:
        template = self._environment.get_template("print/document.html")
        with writing_html(self.links):
            return template.render(
                self._context, title=title, body=Markup(body), css=Markup(css), fonts=f"../{STYLESHEET}"
            )

    def lay_out(self, body: str, title: str = "") -> "LaidOut":
        return self.engine.lay_out(self._document(title, body), self.css)

    def full_title(self, download: Download) -> str:
        return f"{self.style.title}{colon()}{download.title}"

    def first_that_fits(self, download: Download, bodies: Iterable[str], pages: int) -> Rendered:
        """Prints the first body that takes no more than so many pages, or else the last, which flows on."""
        for body in bodies:
            if not self.style.pdf:
                return self.finish(download, body, None)
            layout = self.lay_out(body, self.full_title(download))
            if layout.pages <= pages:
                break
        return self.finish(download, body, self.engine.write(layout))

    def finish(self, download: Download, body: str, pdf: bytes | None, css: str = "") -> Rendered:
        files = self.files(download, body, pdf, css)
        if pdf is None:
            return Rendered(files)
        return Rendered(files, "".join(sorted(self.engine.missing)), tuple(sorted(self.engine.warnings)))

    def files(self, download: Download, body: str, pdf: bytes | None, css: str = "") -> dict[str, bytes]:
        pdf = pdf and self.stamp(pdf)
        files = {download.html: self._document(self.full_title(download), body, css or self.css).encode()}
        return files if pdf is None else files | {download.pdf: pdf, download.preview: _preview(pdf)}

    def stamp(self, pdf: bytes) -> bytes:
        """In the referee's copy, says so on every page."""
        if not self.style.referee:
            return pdf
        from generator.render.print.stamp import PAGE_CSS, stamped

        names = ("print/base.css", "print/referee.css", "print/stamp.html")
        *css, markup = (self._environment.get_template(name).render(self._context) for name in names)
        return stamped(pdf, self.engine.draw(self.engine.lay_out(markup, "\n".join([*css, PAGE_CSS]))))


class _Macros:
    """A template's macros, each called with the press's links in force."""

    def __init__(self, press: Press, module: object) -> None:
        self._press, self._module = press, module

    def __getattr__(self, name: str) -> Any:
        return writing_html(self._press.links)(getattr(self._module, name))


def _preview(pdf: bytes) -> bytes:
    import PIL.WebPImagePlugin  # noqa: F401  # Or Pillow loads every format that it knows, to find this one.
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page, picture = document[0], io.BytesIO()
        page.render(scale=_PREVIEW_PIXELS / max(page.get_size())).to_pil().save(picture, "WEBP", quality=82, method=1)
    return picture.getvalue()
