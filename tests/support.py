"""Helpers for tests in every folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from generator.resources import BUNDLED_KIT

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
FACTS = json.loads((FIXTURES / "facts.json").read_text(encoding="utf-8"))


def write_files(folder, files):
    """Writes {path: text or bytes} under the folder, and returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def edited_kit(folder, *edits):
    """A copy of the bundled kit. Each edit is (file, old, new), and must match."""
    shutil.copytree(BUNDLED_KIT, folder, dirs_exist_ok=True)
    for name, old, new in edits:
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text, f"{name} has no {old!r}"
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def rollpress(*arguments, **options):
    """Runs the command as a user would."""
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)
