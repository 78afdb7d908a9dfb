"""Puts Pango in the user's data folder, whole or not at all.

It is fetched, and then tried, in processes of their own: a download's threads cannot be stopped in any other way, and
a process cannot unload the libraries that it has tried.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from generator.output.lock import lock_folder
from generator.output.staging import uninterrupted
from generator.render.print.pango import FOLDER_VARIABLE, LIBRARIES, fetched_folder, is_fetched


class SetupError(Exception):
    """Nothing was installed or removed."""


def can_print() -> bool:
    try:
        _run_step("trial")
    except SetupError:
        return False
    return True


def install_pango(channel: str, on_wait: Callable[[], None]) -> Path:
    folder = fetched_folder()
    work = folder.with_name(f"{folder.name}.partial")
    with lock_folder(folder.parent, on_wait):
        if not is_fetched() and _holds_other_files(folder):
            raise SetupError(f"{folder} holds other files. Empty it, or set {FOLDER_VARIABLE} to another folder.")
        shutil.rmtree(work, ignore_errors=True)  # Of a setup that was killed.
        try:
            _run_step("download", channel, work / "new", folder, work / "downloads")
            if sys.platform == "darwin":
                add_plain_names(work / "new" / "lib")
            _run_step("trial", pango=work / "new")
            with uninterrupted():
                if folder.exists():
                    folder.rename(work / "old")
                (work / "new").rename(folder)
        finally:
            with uninterrupted():
                shutil.rmtree(work, ignore_errors=True)
                if not is_fetched() and not _holds_other_files(folder):
                    shutil.rmtree(folder, ignore_errors=True)
    return folder


def _holds_other_files(folder: Path) -> bool:
    """The trial keeps its font cache where Pango will be, so that much may be left by a setup that was stopped."""
    cache = folder / "var" / "cache" / "fontconfig"
    return any(not (path.is_relative_to(cache) or cache.is_relative_to(path)) for path in folder.rglob("*"))


def add_plain_names(libraries: Path) -> None:
    """On macOS, WeasyPrint finds a library in a folder of our choosing only by its name without a version."""
    for name, version in LIBRARIES.items():
        plain, versioned = libraries / f"lib{name}.dylib", f"lib{name}.{version}.dylib"
        if not plain.exists() and (libraries / versioned).exists():
            plain.symlink_to(versioned)


def _run_step(step: str, *arguments: str | Path, pango: Path | None = None) -> None:
    environment = os.environ | ({FOLDER_VARIABLE: str(pango)} if pango else {})
    command = [sys.executable, "-P", "-m", f"{__package__}.{step}", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            said = process.communicate()[1].decode(errors="replace").strip()
        finally:
            process.kill()  # If we were interrupted, it must be gone before its files are removed.
            process.wait()
    if process.returncode:
        raise SetupError(said or f"the {step} ended with status {process.returncode}")
