"""The output folder. It changes all at once or not at all, and only in files that Rollpress wrote."""

import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.output.manifest import JobRecord, LastBuild, Manifest, digest, encode, read_manifest
from generator.resources import MANIFEST


class OutputConflict(Exception):
    """Writing would destroy these files, which someone else made or changed."""

    def __init__(self, paths: list[Path]) -> None:
        super().__init__(paths)
        self.paths = paths


class OutputFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.manifest = read_manifest(root)
        self._hashes: dict[str, str | None] = {}
        self._folders: dict[str, bool] = {"": True}

    def _path(self, name: str) -> Path:
        return self.root / os.fsdecode(name.encode())

    def _is_own_folder(self, name: str) -> bool:
        """Whether it is, or can be made, a real folder inside the output."""
        if name not in self._folders:
            parent, _, last = name.rpartition("/")
            path = self._path(name)
            plain = last not in ("", ".", "..") and not name.startswith("/") and not set(name) & set("\\:\0")
            self._folders[name] = (
                plain and self._is_own_folder(parent) and not path.is_symlink() and (path.is_dir() or not path.exists())
            )
        return self._folders[name]

    def _hash(self, name: str) -> str | None:
        """None if nothing is there; empty if what is there is no plain file."""
        if name not in self._hashes:
            path = self._path(name)
            if (
                name.startswith("/")
                or set(name) & set("\\:\0")
                or not self._is_own_folder(name.rpartition("/")[0])
                or path.is_symlink()
            ):
                self._hashes[name] = ""
            elif path.is_file():
                self._hashes[name] = digest(path.read_bytes())
            else:
                self._hashes[name] = "" if path.exists() else None
        return self._hashes[name]

    def _is_ours(self, name: str) -> bool:
        return bool(self._hash(name)) and self._hash(name) in self.manifest.files.get(name, ())

    def exists(self, job: JobRecord) -> bool:
        return all(self._hash(name) for name in job.files)

    def intact(self, job: JobRecord) -> bool:
        return all(self._is_ours(name) and len(self.manifest.files[name]) == 1 for name in job.files)

    def commit(
        self,
        files: dict[str, bytes],
        jobs: dict[str, JobRecord],
        last: LastBuild | None = None,
        private: tuple[str, ...] | None = None,
    ) -> list[str]:
        """Writes `files`, and removes what was written before and belongs to none of `jobs`. Returns what changed."""
        self._hashes.clear()  # A long build gives time for a file to be edited, or for another build to finish.
        if (fresh := read_manifest(self.root)) != self.manifest:
            ours = {name: job for name, job in jobs.items() if job.files and files.keys() >= set(job.files)}
            theirs = {name: job for name, job in fresh.jobs.items() if name in jobs or name not in self.manifest.jobs}
            self.manifest, jobs, last = fresh, theirs | ours, None
        hashes = {name: digest(data) for name, data in files.items()}
        changed = [name for name in files if self._hash(name) != hashes[name]]
        if conflicts := [name for name in changed if self._hash(name) is not None and not self._is_ours(name)]:
            raise OutputConflict([self._path(name) for name in conflicts])
        if self._hash(MANIFEST) is not None and not self.manifest.files:
            raise OutputConflict([self._path(MANIFEST)])

        before = self.manifest.files
        kept = {name for job in jobs.values() for name in job.files}
        stale = [name for name in before if name not in kept and self._is_ours(name)]
        after = {name: before[name] for name in kept if name in before} | {name: [h] for name, h in hashes.items()}
        during = before | {name: [*before.get(name, ()), hashes[name]] for name in changed}

        self.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".rollpress-", dir=self.root) as staging:
            # Everything is on disk before anything is replaced, so a full disk spoils nothing.
            moves = [(MANIFEST, encode(Manifest(during))), *((name, files[name]) for name in changed)]
            moves.append(
                (MANIFEST, encode(Manifest(after, jobs, last, self.manifest.private if private is None else private)))
            )
            for number, (_, data) in enumerate(moves):
                Path(staging, str(number)).write_bytes(data)
            for folder in {name.rpartition("/")[0] for name in changed}:
                self._path(folder).mkdir(parents=True, exist_ok=True)
            with _uninterrupted():
                for number, (name, _) in enumerate(moves[:-1]):
                    os.replace(Path(staging, str(number)), self._path(name))
                for name in stale:
                    self._remove(name)
                os.replace(Path(staging, str(len(moves) - 1)), self._path(MANIFEST))
        return changed

    def _remove(self, name: str) -> None:
        self._path(name).unlink()
        with suppress(OSError):  # The first folder that still holds something ends this.
            while name := name.rpartition("/")[0]:
                self._path(name).rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C and termination back until the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        kind: signal.signal(kind, lambda number, _: received.append(number)) for kind in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for kind, handler in handlers.items():
            signal.signal(kind, handler)
    for number in received[:1]:
        signal.raise_signal(number)
