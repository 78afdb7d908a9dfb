"""Why an output folder cannot be written."""

from collections.abc import Sequence
from pathlib import Path


class OutputError(Exception):
    """The folder is as it was. `paths` are the files that the message is about, and `hint` says what to do."""

    def __init__(self, message: str, hint: str, paths: Sequence[Path] = ()) -> None:
        super().__init__(message, hint, paths)
        self.message, self.hint, self.paths = message, hint, paths
