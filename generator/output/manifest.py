"""The record, in the output folder, of what Rollpress wrote there.

It is published with the rest, so it holds only what is known from the published files. See `cache` for the remainder.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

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
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    settings: dict[str, Any] = {}  # The options that it was made with, so that it can be made again alike.
    parts: tuple[str, ...] = ()  # The keys of its parts in the cache.


class Manifest(Struct, frozen=True):
    files: dict[str, list[str]] = {}  # Each path's hash. While it is being replaced, both the old and the new.
    jobs: dict[str, JobRecord] = {}
    referee: bool = False  # Which edition the folder holds.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_manifest(folder: Path) -> Manifest:
    with suppress(OSError, msgspec.DecodeError):
        return _migrate(msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest))
    return Manifest()


def _migrate(manifest: Manifest) -> Manifest:
    """The first release gave every export the aid "export", and its form only in the job's name."""
    jobs = {name: structs.replace(job, aid=name) if job.aid == "export" else job for name, job in manifest.jobs.items()}
    return structs.replace(manifest, jobs=jobs)


def encode(manifest: Manifest) -> bytes:
    return msgspec.json.encode(manifest, order="sorted")
