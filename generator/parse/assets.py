"""The images, fonts and other files that a kit points to."""

import io
import posixpath
from collections.abc import Iterable
from functools import cached_property

from msgspec import structs

from generator import limits
from generator.model.links import PathIndex
from generator.model.pages import Page
from generator.model.problems import Problem, Severity, SourceError, suggest
from generator.model.settings import Settings
from generator.model.text import Target
from generator.parse.files import SETTINGS_FILE, Source, decode
from generator.parse.images import DAMAGED, check_image
from generator.parse.markdown.spans import IMAGE_SUFFIXES
from generator.parse.settings import SettingsFile

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_LINKED_SUFFIXES = (*IMAGE_SUFFIXES, ".pdf")


class AssetReader:
    def __init__(self, source: Source, public: Source) -> None:
        """`public` is the part of `source` that players may see."""
        self.paths: dict[Target | str, str] = {}
        self.files: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        self.tried: set[str] = set()
        self.sought: set[str] = set()  # Paths that the folder's list cannot answer for, such as hidden ones.
        self._source, self._public = source, public

    @cached_property
    def _indexes(self) -> dict[Source, PathIndex]:
        return {each: PathIndex((name.lower(), name) for name in each.paths) for each in (self._public, self._source)}

    def find(self, origin: str, target: str) -> str | None:
        """A public page means a public file if it can, so that it has the same picture in both editions."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin), target))
        is_inside = not beside.startswith(("../", "/"))
        if is_inside and beside not in self._source.paths:
            self.sought.add(beside)
        for source in (self._public, self._source) if origin in self._public.paths else (self._source,):
            if is_inside and source.locate(beside):
                return beside
            if found := self._indexes[source].find(origin, target.lower().lstrip("/")):
                return found
        return None

    def read_links(self, pages: Iterable[Page]) -> None:
        for page in pages:
            for link in page.links:
                origin, target = link.target.origin, link.target.path
                if target.lower().endswith(_LINKED_SUFFIXES) and (path := self.find(origin, target)):
                    self._load(link.target, path, page.file, link.line)

    def read_settings(self, file: SettingsFile, settings: Settings) -> None:
        wanted = [
            (settings.art, IMAGE_SUFFIXES),
            (settings.banner, IMAGE_SUFFIXES),
            (settings.booklet.cover, IMAGE_SUFFIXES),
            (settings.look.stylesheet, (".css",)),
        ]
        for name, suffixes in wanted + [(font, FONT_SUFFIXES) for font in settings.look.fonts]:
            if not name:
                continue
            path = self.find("", name) if name.lower().endswith(suffixes) else None
            if path:
                self._load(name, path, SETTINGS_FILE, file.line_of(name), "error")
            else:
                choices = [other for other in self._source.paths if other.lower().endswith(suffixes)]
                hint = suggest(name, choices, f"Name a file inside the kit's folder: {', '.join(suffixes)}.")
                message = f'the kit has no usable file "{name}"'
                self.problems.append(Problem(SETTINGS_FILE, file.line_of(name), "missing-file", message, hint))

    def _load(self, key: Target | str, path: str, file: str, line: int, severity: Severity = "warning") -> None:
        if path in self.tried and path not in self.files and severity == "warning":
            return  # Already reported.
        self.tried.add(path)
        try:
            if path not in self.files:
                self.files[path] = _checked(path, self._source.read(path, limits.ASSET_BYTES))
            self.paths[key] = path
        except SourceError as error:
            self.problems += [structs.replace(problem, severity=severity) for problem in error.problems]
        except ValueError as error:
            hint = "Save it again from the program that made it."
            self.problems.append(Problem(file, line, "bad-file", f'"{path}" cannot be used: {error}', hint, severity))


def _checked(path: str, data: bytes) -> bytes:
    """The file, made safe to publish. Raises ValueError if it is not what its name says."""
    name = path.lower()
    if name.endswith(".svg"):
        from generator.parse.svg import clean_svg

        return clean_svg(data)
    if name.endswith(".css"):
        from generator.parse.css import clean_css

        return clean_css(decode(path, data)).encode()
    if name.endswith(FONT_SUFFIXES):
        _check_font(data)
    elif name.endswith(IMAGE_SUFFIXES):
        check_image(data)
    elif not data.startswith(b"%PDF-"):
        raise ValueError(DAMAGED)
    return data


def _check_font(data: bytes) -> None:
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(io.BytesIO(data))
        font["name"], font["OS/2"], font["hmtx"], font.getBestCmap().keys()
    except Exception as error:  # fontTools does not say what a damaged file may raise.
        raise ValueError(DAMAGED) from error
