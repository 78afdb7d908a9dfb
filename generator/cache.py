"""What one run keeps for the next, in the user's cache folder. Losing any of it costs only time."""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import platformdirs

from generator import __version__
from generator.resources import PACKAGE, TEMPLATES

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_LIBRARIES = ("weasyprint", "pydyf", "pikepdf", "pypdfium2", "jinja2", "markdown_it", "mdit_py_plugins", "msgspec",
              "tinycss2", "uharfbuzz", "fontTools", "PIL", "fontpkg_alegreya_sans", "fontpkg_anton",
              "fontpkg_crimson_text", "fontpkg_marcellus", "fontpkg_zilla_slab")  # fmt: skip


def cache_folder() -> Path:
    return platformdirs.user_cache_path("rollpress", appauthor=False)


@cache
def program_key() -> str:
    """Changes with Python, the code, the templates and each library."""
    installed = [os.stat(spec.origin).st_mtime_ns for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    return _digest(sys.version, __version__, PACKAGE, sorted([*_stamps(PACKAGE), *_stamps(TEMPLATES)]), installed)


def _stamps(folder: Path | str) -> Iterator[tuple[int, int]]:
    """When each file was written and its size, which is how Python itself tells that a module has changed."""
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _stamps(entry.path)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


class Shelf:
    """Holds the newest values of one kind, for this very program. A key is anything that its `repr` spells out."""

    def __init__(self, name: str, room: int = 200) -> None:
        self._name, self._room = name, room

    def _path(self, key: object) -> Path:
        return cache_folder() / self._name / _digest(program_key(), key)

    def get(self, key: object) -> Any:
        """None if it is not there, or is damaged in any way."""
        with suppress(Exception):
            return pickle.loads(self._path(key).read_bytes())
        return None

    def put(self, key: object, value: object) -> None:
        path = self._path(key)
        with suppress(OSError, RecursionError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(pickle.dumps(value))
            unfinished.replace(path)
            if len(held := list(os.scandir(path.parent))) > self._room:
                for entry in sorted(held, key=lambda entry: entry.stat().st_mtime_ns)[: -self._room]:
                    os.unlink(entry)


GROUNDWORK = Shelf("groundwork")


def kept_between_runs(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """For a function whose result hangs only on its arguments and the program, and holds nothing of a kit's text.

    Nothing is kept from a call with a `Path`, since what is there may change.
    """

    @wraps(function)
    def look_up(*arguments: *Arguments) -> T:
        if any(isinstance(argument, Path) for argument in arguments):
            return function(*arguments)
        key = (function.__module__, function.__qualname__, arguments)
        result: T | None = GROUNDWORK.get(key)
        if result is None:
            GROUNDWORK.put(key, result := function(*arguments))
        return result

    return look_up
