"""What a build remembers for the next one and must not publish. It is kept in the user's cache folder.

Losing it costs only time: the next build reads everything, and takes all that is hidden to be newly hidden.
"""

import os
import pickle
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from generator.cache import cache_folder
from generator.model.problems import Problem
from generator.output.keys import key_of, source_key
from generator.output.manifest import Manifest, digest, encode
from generator.output.request import Request
from generator.parse.files import Source
from generator.resources import MANIFEST

_LAST_BUILD = "last-build.json"
_OWNER = "output-folder"  # Holds the path of the folder that this cache is for.


class LastBuild(Struct, frozen=True, kw_only=True):
    """Enough to repeat a build's report without reading the kit again, and to see what has been hidden since."""

    key: str
    assets: tuple[str, ...]
    named_by_folder: bool  # The kit has no title of its own.
    problems: tuple[Problem, ...]
    outdated: tuple[str, ...]
    hidden: frozenset[str]  # Hashes of hidden things that no file in the folder can hold.


class Cache:
    """One for each output folder. Use it only while that folder is locked."""

    def __init__(self, out: Path) -> None:
        self._owner = os.fsencode(out.resolve())
        self._root = cache_folder() / "builds" / digest(self._owner)

    def last_build(self, manifest: Manifest) -> LastBuild | None:
        """None unless the folder is still as that build left it."""
        with suppress(OSError, msgspec.DecodeError):
            stamp, last = msgspec.json.decode((self._root / _LAST_BUILD).read_bytes(), type=tuple[str, LastBuild])
            if stamp == digest(encode(manifest)):
                return last
        return None

    def read_part(self, key: str) -> Any:
        """None if it is not there."""
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return pickle.loads((self._root / f"{key}.part").read_bytes())
        return None

    def save(self, manifest: Manifest, last: LastBuild, new_parts: dict[str, Any]) -> None:
        """Keeps only the parts of what the folder now holds, so none outlives its text being hidden."""
        with suppress(OSError):
            if not self._root.exists():
                self._drop_orphans()
            self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._root / _OWNER).write_bytes(self._owner)
            (self._root / _LAST_BUILD).write_bytes(msgspec.json.encode((digest(encode(manifest)), last)))
            self._drop_parts_but(part_keys(manifest))
            for key, part in new_parts.items():
                (self._root / f"{key}.part").write_bytes(pickle.dumps(part))

    def discard(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    def _drop_parts_but(self, keys: Collection[str]) -> None:
        for path in self._root.glob("*.part"):
            if path.stem not in keys:
                path.unlink()

    def _drop_orphans(self) -> None:
        """Removes the caches of output folders that have gone."""
        for owner in self._root.parent.glob(f"*/{_OWNER}"):
            with suppress(OSError):
                if not Path(os.fsdecode(owner.read_bytes()), MANIFEST).exists():
                    shutil.rmtree(owner.parent)


def build_key(tools: str, request: Request, source: Source, assets: tuple[str, ...], named: bool) -> str:
    """Changes whenever building again could give something else. `named` is whether the folder's name is printed."""
    asked = (request.aids, request.settings, request.referee, request.review_others)
    return key_of(tools, asked, source.name if named else "", source_key(source, assets))


def part_keys(manifest: Manifest) -> set[str]:
    return {key for job in manifest.jobs.values() for key in job.parts}
