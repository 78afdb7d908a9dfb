"""The source folder: which files are in it, and their text."""

import copy
import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec
import webencodings

from generator import limits
from generator.model.links import SUFFIXES, page_key
from generator.model.problems import Problem, SourceError
from generator.parse.patterns import regex
from generator.resources import MANIFEST

SETTINGS_FILE = "kit.toml"
_SKIPPED_FOLDERS = {"node_modules", "__pycache__"}
_ODD_SPACE = regex("[\u00a0\u2000-\u200a\u202f]")
_INVISIBLE = regex("[\u00ad\u200b\u2060\ufeff]")


class Source:
    """A folder or a single Markdown file. Nothing outside the folder is read, even through a symlink."""

    def __init__(self, path: Path) -> None:
        self.single_file = path.is_file()
        self.root = (path.parent if self.single_file else path).resolve()
        name = re.sub(r"[-_]+", " ", _portable(path.stem if self.single_file else self.root.name)).strip()
        self.name = name[:1].upper() + name[1:]  # As a title.
        self.outside: list[str] = []
        self._contents: dict[str, bytes] = {}
        self._texts: dict[str, str] = {}
        self._is_withheld: Callable[[str], bool] = lambda name: False
        self.paths = {_portable(path.name): path.resolve()} if self.single_file else self._list_folder()

    @property
    def markdown_files(self) -> list[str]:
        return [name for name in self.paths if self.single_file or name.lower().endswith(SUFFIXES)]

    def without(self, is_withheld: Callable[[str], bool]) -> "Source":
        """The same folder, as if these files were not in it."""
        rest = copy.copy(self)
        rest.paths = {name: path for name, path in self.paths.items() if not is_withheld(name)}
        rest.outside = [name for name in self.outside if not is_withheld(name)]
        rest._is_withheld = is_withheld
        return rest

    def real_name(self, name: str) -> str:
        """The file's own path in the folder, where `name` reaches it through a symlink."""
        real = Path(os.path.realpath(self.paths.get(name) or self.root / name))
        return _portable(real.relative_to(self.root).as_posix()) if real.is_relative_to(self.root) else name

    def _list_folder(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        written: set[str] = set()
        for folder, subfolders, names in os.walk(self.root):
            subfolders[:] = [name for name in subfolders if _is_source_folder(Path(folder, name))]
            prefix = _portable(Path(folder).relative_to(self.root).as_posix() + "/").removeprefix("./")
            self.outside += [prefix + _portable(name) for name in subfolders if self._leads_out(Path(folder, name))]
            if MANIFEST in names:
                written |= {prefix + name for name in _written_by_rollpress(Path(folder))}
            for name in names:
                path, portable = Path(folder, name), prefix + _portable(name)
                if name.startswith(".") or portable in written:
                    continue
                if self._leads_out(path):
                    self.outside.append(portable)
                elif os.path.isfile(path):
                    found[portable] = path
            if len(found) > limits.FILES:
                message = f"this folder holds more than {limits.FILES:,} files"
                raise SourceError([Problem(".", 1, "limit", message, "Name the folder that holds just the rules.")])
        self.outside.sort()
        return dict(sorted(found.items()))

    def _leads_out(self, path: Path) -> bool:
        return os.path.islink(path) and not self.holds(path)

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def locate(self, name: str) -> Path | None:
        """A file by its path in the folder, hidden ones too."""
        if name in self.paths:
            return self.paths[name]
        with suppress(OSError, ValueError):
            path = self.root / os.fsdecode(name.encode())
            if path.is_file() and self.holds(path) and not self._is_withheld(name):
                return path
        return None

    def read(self, name: str, limit: int = limits.FILE_BYTES) -> bytes:
        """A file is read once, so a build and its cache key agree even if the file is saved meanwhile."""
        if name not in self._contents:
            self._contents[name] = self._read(name, limit)
        return self._contents[name]

    def _read(self, name: str, limit: int) -> bytes:
        try:
            with (self.locate(name) or Path(os.devnull, "missing")).open("rb") as file:
                too_big = os.fstat(file.fileno()).st_size > limit
                data = b"" if too_big else file.read()
        except OSError as error:
            problem = Problem(
                name, 1, "unreadable", f"cannot read this file: {error.strerror}", "Check its permissions."
            )
            raise SourceError([problem]) from None
        if too_big:
            message = f"this file is larger than the limit of {limit / 1_000_000:g} MB"
            raise SourceError([Problem(name, 1, "limit", message, "Split it up, or make it smaller.")])
        return data

    def text(self, name: str) -> str:
        if name not in self._texts:
            self._texts[name] = decode(name, self.read(name, _text_limit(name)))
        return self._texts[name]


def is_covered(file: str, pattern: str) -> bool:
    """Whether a path, a folder or a glob in kit.toml covers this file."""
    wanted, key = page_key(pattern.strip().replace("\\", "/").removeprefix("./")), page_key(file)
    globs = {wanted, wanted.replace("**/", "")}  # `**/` may stand for no folder at all.
    if key == wanted or key.startswith(wanted + "/"):
        return True
    return any(fnmatchcase(key, glob) or fnmatchcase(key, glob + "/*") for glob in globs)


def _text_limit(name: str) -> int:
    return limits.SETTINGS_BYTES if name == SETTINGS_FILE else limits.FILE_BYTES


def decode(name: str, data: bytes) -> str:
    """Text with plain spaces, composed accents and Unix line ends."""
    hint = 'Open it in your editor and save it again with the encoding "UTF-8".'
    message = "this file is not UTF-8, and does not say which encoding it uses"
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise SourceError([Problem(name, data.count(b"\n", 0, error.start) + 1, "encoding", message, hint)]) from None
    if "\0" in text:
        message = "this file has NUL bytes: it is not text, or is UTF-16 with no byte order mark"
        raise SourceError([Problem(name, text.count("\n", 0, text.index("\0")) + 1, "encoding", message, hint)])
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _portable(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "replace"))


def _is_source_folder(path: Path) -> bool:
    return not (path.name.startswith(".") or path.name in _SKIPPED_FOLDERS or os.path.exists(path / "pyvenv.cfg"))


class _Written(msgspec.Struct):
    files: dict[str, list[str]]


def _written_by_rollpress(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        if (folder / MANIFEST).is_file() and not (folder / MANIFEST).is_symlink():
            return set(msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Written).files)
    return set()
