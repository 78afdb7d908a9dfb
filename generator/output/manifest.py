"""The record, in the output folder, of what Rollpress wrote there."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from generator.aids.downloads import Download
from generator.model.problems import Problem
from generator.resources import MANIFEST


class JobRecord(Struct, frozen=True):
    aid: str
    key: str
    files: tuple[str, ...]
    downloads: tuple[Download, ...] = ()
    missing: str = ""
    warnings: tuple[str, ...] = ()


class LastBuild(Struct, frozen=True):
    """Enough to repeat a build's report without reading the kit again."""

    key: str
    assets: tuple[str, ...]
    named_by_folder: bool  # The kit has no title of its own.
    problems: tuple[Problem, ...]


class Manifest(Struct, frozen=True):
    files: dict[str, list[str]] = {}  # Each path's hash. While it is being replaced, both the old and the new.
    jobs: dict[str, JobRecord] = {}
    last: LastBuild | None = None
    private: tuple[str, ...] = ()  # Hashes of the names of the pages that were left out.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_manifest(folder: Path) -> Manifest:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    return Manifest()


def encode(manifest: Manifest) -> bytes:
    return msgspec.json.encode(manifest, order="sorted")
