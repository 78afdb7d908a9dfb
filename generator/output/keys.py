"""Hashes of everything that goes into a build, for the cache."""

import hashlib
import os
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from generator import __version__, limits
from generator.model.problems import SourceError
from generator.output.request import Request
from generator.parse.files import SETTINGS_FILE, Source
from generator.render.print.pango import fetched_folder, is_fetched
from generator.resources import PACKAGE, TEMPLATES

_LIBRARIES = ("weasyprint", "pydyf", "pikepdf", "pypdfium2", "jinja2", "markdown_it", "uharfbuzz", "fontTools",
              "PIL", "fontpkg_alegreya_sans", "fontpkg_anton", "fontpkg_crimson_text", "fontpkg_marcellus",
              "fontpkg_zilla_slab")  # fmt: skip
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts", "/Library/Fonts",
                 "~/Library/Fonts", "C:/Windows/Fonts", "~/AppData/Local/Microsoft/Windows/Fonts")  # fmt: skip


def key_of(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, enc_hook=_plain)).hexdigest()[:32]


def _plain(value: object) -> str:
    if isinstance(value, Path):
        return "folder"  # What it holds is hashed, and where it is does not matter.
    if isinstance(value, Fraction | str):
        return str(value)
    raise NotImplementedError(type(value))


def _contents(folder: Path) -> list[tuple[bytes, bytes]]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [(os.fsencode(path.relative_to(folder)), path.read_bytes()) for path in paths]


def _stamps(folder: Path | str) -> Iterator[tuple[int, int]]:
    """When each file was written and its size, which is how Python itself tells that a module has changed."""
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _stamps(entry.path)


@cache
def _program_key() -> str:
    """When the code, the templates, each library and the system's fonts were installed or changed."""
    installed = [os.stat(spec.origin).st_mtime_ns for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    fonts = [os.stat(folder).st_mtime_ns for top in _FONT_FOLDERS for folder, _, _ in os.walk(os.path.expanduser(top))]
    installed += [os.stat(fetched_folder()).st_mtime_ns] if is_fetched() else []
    return key_of(__version__, sorted([*_stamps(PACKAGE), *_stamps(TEMPLATES)]), installed, sorted(fonts))


def tools_key(overrides: Path | None) -> str:
    return key_of(_program_key(), _contents(overrides) if overrides else None)


def build_key(tools: str, request: Request, source: Source, assets: tuple[str, ...], named: bool) -> str:
    """Changes whenever building again could give something else. `named` is whether the folder's name is printed."""
    contents: list[str | bytes | None] = []
    for name in (*source.markdown_files, SETTINGS_FILE, *assets):
        try:
            contents.append(source.read(name, limits.ASSET_BYTES) if name in assets else source.text(name))
        except SourceError:
            contents.append(None)
    asked = (request.aids, request.settings, request.referee, request.review_others)
    return key_of(tools, asked, source.name if named else "", list(source.paths), source.outside, contents)
