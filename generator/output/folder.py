"""The output folder. It changes all at once or not at all, and only in files that Rollpress wrote."""

import os
import stat
from pathlib import Path

from generator.output.errors import OutputError
from generator.output.manifest import JobRecord, Manifest, digest, encode, read_manifest
from generator.output.staging import FileChange, apply_changes, clear_staging
from generator.resources import MANIFEST

_NOT_A_FILE = ""  # In place of a hash: a folder, a link, or a path that leads out of the output.


class OutputFolder:
    """Open it only while it is locked. It refuses to hold both editions."""

    def __init__(self, root: Path, referee: bool = False) -> None:
        self.root, self.referee = root, referee
        self.manifest = read_manifest(root)
        self._hashes: dict[str, str | None] = {}
        self._real_folders: dict[str, bool] = {"": True}
        self._refuse_other_edition()
        clear_staging(root)

    def _refuse_other_edition(self) -> None:
        """Whoever uploads the players' folder uploads all that is inside it."""
        if self.referee:
            nearby, other = [self.root, *self.root.resolve().parents], "the players' edition, which may be published"
        else:
            nearby = [self.root, *(path.parent for path in self.root.glob(f"*/{MANIFEST}"))]
            other = "the referee's edition, with its secrets"
        for folder in nearby:
            manifest = self.manifest if folder == self.root else read_manifest(folder)
            if manifest.files and manifest.referee != self.referee:
                raise OutputError(f"{folder} holds {other}", "Keep the two apart: choose another --out.")

    def _path(self, name: str) -> Path:
        return self.root / os.fsdecode(name.encode())

    def _kind(self, name: str) -> int | None:
        """A file, a folder or a link, as `stat` has them. None if nothing is there."""
        try:
            return stat.S_IFMT(self._path(name).lstat().st_mode)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _is_inside(self, name: str) -> bool:
        """Whether this path stays in the output on every system, and no folder on the way is a link."""
        parent, _, last = name.rpartition("/")
        is_plain = last not in ("", ".", "..") and not name.startswith("/") and not set(name) & set("\\:\0")
        return is_plain and self._is_real_folder(parent)

    def _is_real_folder(self, name: str) -> bool:
        """Or can be made one."""
        if name not in self._real_folders:
            self._real_folders[name] = self._is_inside(name) and self._kind(name) in (stat.S_IFDIR, None)
        return self._real_folders[name]

    def _hash(self, name: str) -> str | None:
        """None if nothing is there."""
        if name not in self._hashes:
            kind = self._kind(name) if self._is_inside(name) else stat.S_IFLNK
            if kind == stat.S_IFREG:
                self._hashes[name] = digest(self._path(name).read_bytes())
            else:
                self._hashes[name] = _NOT_A_FILE if kind else None
        return self._hashes[name]

    def _is_as_written(self, name: str) -> bool:
        return bool(self._hash(name)) and self._hash(name) in self.manifest.files.get(name, ())

    def can_write(self, name: str) -> bool:
        return self._hash(name) is None or self._is_as_written(name)

    def has_files(self, job: JobRecord) -> bool:
        return all(self._hash(name) for name in job.files)

    def was_finished(self, job: JobRecord) -> bool:
        """False if a build was killed while it replaced this job's files."""
        return all(len(self.manifest.files.get(name, ())) == 1 for name in job.files)

    def is_intact(self, job: JobRecord) -> bool:
        return self.was_finished(job) and all(map(self._is_as_written, job.files))

    def commit(self, files: dict[str, bytes], jobs: dict[str, JobRecord]) -> tuple[list[str], list[str]]:
        """Writes `files`, and removes what was written before and belongs to none of `jobs`.

        Returns the paths that changed, and those that were removed.
        """
        self._hashes.clear()  # A long build gives time for a file to be edited.
        before = self.manifest.files
        hashes = {name: digest(data) for name, data in files.items()}
        kept = {name for job in jobs.values() for name in job.files}
        changed = [name for name in files if self._hash(name) != hashes[name]]
        stale = [name for name in before if name not in kept and self._hash(name)]
        self._refuse_to_destroy(changed, stale)

        # If this process is killed, the first manifest lets the next build know both the old files and the new.
        either = before | {name: [*before.get(name, ()), hashes[name]] for name in changed}
        after = {name: before[name] for name in kept if name in before} | {name: [h] for name, h in hashes.items()}
        manifest = Manifest(after, jobs, self.referee)
        changes: list[FileChange] = [
            (self._path(MANIFEST), encode(Manifest(either, self.manifest.jobs, self.referee))),
            *((self._path(name), files[name]) for name in changed),
            *((self._path(name), None) for name in stale),
            (self._path(MANIFEST), encode(manifest)),
        ]
        apply_changes(self.root, changes)
        self.manifest = manifest
        return changed, stale

    def _refuse_to_destroy(self, changed: list[str], stale: list[str]) -> None:
        if edited := [self._path(name) for name in stale if not self._is_as_written(name)]:
            raise OutputError(
                "these files must go, as their source is now private or gone, but they were changed after the build",
                "Delete them, or move them out of the folder, before you publish it. Then build again.",
                edited,
            )
        foreign = [name for name in changed if not self.can_write(name)]
        if self._hash(MANIFEST) is not None and not self.manifest.files:
            foreign.append(MANIFEST)
        if foreign:
            raise OutputError(
                "these files were made or changed by someone else",
                "Move or delete them, or choose another --out.",
                [self._path(name) for name in foreign],
            )
