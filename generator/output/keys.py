"""Hashes of everything that goes into a build, for the cache."""

import hashlib
import os
from fractions import Fraction
from functools import cache
from pathlib import Path

import msgspec

from generator import limits
from generator.cache import program_key
from generator.model.problems import SourceError
from generator.parse.files import SETTINGS_FILE, Source
from generator.parse.hidden.strays import possible_strays
from generator.render.print.pango import fetched_folder, is_fetched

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


@cache
def _fonts_key() -> str:
    """When the system's fonts, and a fetched Pango, were installed or changed."""
    folders = [folder for top in _FONT_FOLDERS for folder, _, _ in os.walk(os.path.expanduser(top))]
    folders += [str(fetched_folder())] if is_fetched() else []
    return key_of(sorted(os.stat(folder).st_mtime_ns for folder in folders))


def tools_key(overrides: Path | None) -> str:
    return key_of(program_key(), _fonts_key(), _contents(overrides) if overrides else None)


def source_key(source: Source, assets: tuple[str, ...]) -> str:
    """Changes whenever reading again could give something else. `assets` are those of its last `Report`."""
    contents: list[str | bytes] = []
    for name in (*source.markdown_files, SETTINGS_FILE, *assets):
        try:
            contents.append(source.read(name, limits.ASSET_BYTES) if name in assets else source.text(name))
        except SourceError as error:
            contents.append(repr(error.problems))
    symlinks = [name for name, path in source.paths.items() if os.path.islink(path)]
    unlisted = [name for name in assets if name not in source.paths and source.locate(name)]
    real_names = {name: source.real_name(name) for name in (*symlinks, *unlisted)}
    strays = [(os.fsencode(path), path.stat().st_mtime_ns) for path in possible_strays(source)]
    return key_of(list(source.paths), source.outside, real_names, strays, contents)
