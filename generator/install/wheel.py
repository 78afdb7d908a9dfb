"""Packs the running copy of Rollpress as a wheel, however it was installed.

Rollpress is not on PyPI, so a kit's repository carries this wheel for its publishing workflow to install.
"""

import base64
import csv
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from generator import __version__
from generator.resources import BUNDLED_KIT, PACKAGE, TEMPLATES

WHEEL_NAME = f"rollpress-{__version__}-py3-none-any.whl"
_INFO = f"rollpress-{__version__}.dist-info"
_WHEEL = b"Wheel-Version: 1.0\nGenerator: rollpress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack_wheel() -> bytes:
    """The same bytes each time, so that writing it again changes nothing in git."""
    files = {
        **_read_folder(PACKAGE, "generator"),
        **_read_folder(TEMPLATES, "generator/data/templates"),
        **_read_folder(BUNDLED_KIT, "generator/data/content"),
        **_read_metadata(),
        f"{_INFO}/WHEEL": _WHEEL,
    }
    files[f"{_INFO}/RECORD"] = _list_files(files)
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # A plain file that all may read.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _read_folder(folder: Path, place: str) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    shipped = (name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts))
    return {f"{place}/{name.as_posix()}": (folder / name).read_bytes() for name in shipped}


def _read_metadata() -> dict[str, bytes]:
    """The dependencies, the command and the licences, and none of what the installer noted about this machine."""
    files = {}
    for path in metadata.files("rollpress") or ():
        folder, _, name = path.as_posix().partition("/")
        if folder.endswith(".dist-info") and name.startswith(("METADATA", "entry_points.txt", "licenses/")):
            files[f"{_INFO}/{name}"] = path.read_binary()
    return files


def _list_files(files: dict[str, bytes]) -> bytes:
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{_INFO}/RECORD", "", ""])
    return record.getvalue().encode()
