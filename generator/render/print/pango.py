"""Whether PDFs can be made here, and what to install if not."""

import contextlib
import io
import platform
import sys
from functools import cache

_LINUX = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "rhel": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango fontconfig",
    "suse": "sudo zypper install libpango-1_0-0",
}


@cache
def available() -> bool:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint prints advice of its own.
            import generator.render.print.engine  # noqa: F401
    except OSError:
        return False
    return True


def install_command() -> str:
    if sys.platform == "darwin":
        return "brew install pango"
    if sys.platform == "win32":
        return "pacman -S mingw-w64-ucrt-x86_64-pango (in MSYS2), then set WEASYPRINT_DLL_DIRECTORIES to its bin folder"
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        for family in f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split():
            if family in _LINUX:
                return _LINUX[family]
    return "conda install -c conda-forge pango"
