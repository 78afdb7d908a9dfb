"""The site's stylesheets and scripts, and the worker that keeps it for use offline."""

import hashlib
import json
from pathlib import Path

from generator.aids.downloads import Download
from generator.aids.site.theme import Theme
from generator.aids.themes import choose_theme
from generator.model.kit import Kit
from generator.render import fonts
from generator.render.site.scripts import Scripts
from generator.render.templates import environment
from generator.resources import TEMPLATES

WORKER = "offline.js"  # A worker covers only its own folder, so it sits at the top.


def static_files(overrides: Path | None) -> dict[str, bytes]:
    """The scripts and styles, from the package or from the overrides."""
    styles = sorted(f"style/{path.name}" for path in (TEMPLATES / "site" / "style").glob("*.css"))
    copied = {f"assets/{name}": _source(f"site/{name}", overrides).encode() for name in (*styles, "icon.svg")}
    return copied | Scripts(overrides).files()


def _source(name: str, overrides: Path | None) -> str:
    env = environment(overrides)
    assert env.loader
    return env.loader.get_source(env, name)[0]


def theme_stylesheet(kit: Kit, theme: Theme, overrides: Path | None) -> bytes:
    look = choose_theme(kit.settings.look)
    template = environment(overrides).get_template("site/theme.css")
    return template.render(theme=theme, look=look, fonts=fonts.font_stacks(look, fonts.faces(kit))).encode()


def offline_worker(files: dict[str, bytes], downloads: tuple[Download, ...], overrides: Path | None) -> bytes:
    """It lists each file with its hash, so any change makes a new worker, which fetches only what changed."""
    manifest = {
        "files": [(path, hashlib.sha256(data).hexdigest()[:8]) for path, data in sorted(files.items())],
        "fonts": fonts.STYLESHEET,
        "previews": [download.preview for download in downloads if download.has_pdf],
        "downloads": [path for each in downloads for path in (each.html, *[each.pdf] * each.has_pdf)],
    }
    return f"{_source(f'site/{WORKER}', overrides)}\nkeepOffline({json.dumps(manifest)});\n".encode()
