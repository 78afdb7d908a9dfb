"""Hashes of everything that goes into a build, for the cache."""

import hashlib
import os
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from generator import __version__
from generator.resources import PACKAGE, TEMPLATES

_LIBRARIES = ("weasyprint", "pydyf", "pikepdf", "pypdfium2", "jinja2", "markdown_it", "nh3", "uharfbuzz", "fontTools",
              "PIL", "fontpkg_alegreya_sans", "fontpkg_marcellus")  # fmt: skip


def key_of(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, enc_hook=_plain)).hexdigest()[:32]


def _plain(value: object) -> str:
    if isinstance(value, Path):
        return "folder"  # What it holds is hashed, and where it is does not matter.
    if isinstance(value, Fraction | str):
        return str(value)
    raise NotImplementedError(type(value))


def _contents(folder: Path, pattern: str = "*") -> list[tuple[bytes, bytes]]:
    paths = (path for path in sorted(folder.rglob(pattern)) if path.is_file())
    return [(os.fsencode(path.relative_to(folder)), path.read_bytes()) for path in paths]


@cache
def _program_key() -> str:
    """The code, the templates, and when each library was installed."""
    installed = [os.stat(spec.origin).st_mtime_ns for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    return key_of(__version__, _contents(PACKAGE, "*.py"), _contents(TEMPLATES), installed)


def tools_key(overrides: Path | None) -> str:
    return key_of(_program_key(), _contents(overrides) if overrides else None)
