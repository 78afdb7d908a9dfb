"""Whether PDFs can be made here, and how the copy of Pango that `rollpress setup` fetched is put to use."""

import os
import sys
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "ROLLPRESS_PANGO"
# Each library that WeasyPrint opens, with the version in its file's name. Each comes after those that it needs.
LIBRARIES = {
    "gobject-2.0": 0,
    "harfbuzz": 0,
    "harfbuzz-subset": 0,
    "harfbuzz-vector": 0,
    "fontconfig": 1,
    "pango-1.0": 0,
    "pangoft2-1.0": 0,
}


def fetched_folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).absolute() if chosen else platformdirs.user_data_path("rollpress", appauthor=False) / "pango"


def is_fetched() -> bool:
    """The folder is moved into place whole, so any part of it stands for all."""
    return (fetched_folder() / "conda-meta").is_dir()


def use_fetched() -> None:
    """Call this before WeasyPrint is imported. The fetched copy goes first, as it cannot be mixed with the system's."""
    if not is_fetched():
        return
    folder = fetched_folder() / "Library" if sys.platform == "win32" else fetched_folder()
    os.environ["FONTCONFIG_FILE"] = str(folder / "etc" / "fonts" / "fonts.conf")
    os.environ["FONTCONFIG_PATH"] = str(folder / "etc" / "fonts")
    if sys.platform == "win32":
        os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(folder / "bin")
    elif sys.platform == "darwin":
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = f"{folder / 'lib'}:/usr/lib"  # `ctypes` reads this at each search.
    else:
        import ctypes

        for name, version in LIBRARIES.items():  # Asked for a library by name, the loader gives one that is loaded.
            if (path := folder / "lib" / f"lib{name}.so.{version}").exists():
                ctypes.CDLL(str(path))
