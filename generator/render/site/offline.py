"""What lets a phone keep the site: the worker that copies it, and the manifest and icons for a home screen."""

import hashlib
import io
import json
import math
from collections.abc import Iterable
from pathlib import Path

from generator.aids.direction import direction_of_language
from generator.aids.downloads import Download
from generator.aids.site.addresses import HOME
from generator.aids.site.theme import SiteTheme
from generator.cache import kept_between_runs
from generator.model.kit import Kit
from generator.render import fonts
from generator.render.site.assets import source_of
from generator.render.templates import environment

WORKER = "offline.js"  # A worker covers only its own folder, so it sits at the top.
_ICON_SIZES = (192, 512)
_MOST_PLAY_FILES = 60  # Past this many, the pages for play wait their turn with the rest.


def offline_worker(
    kit: Kit, files: dict[str, bytes], for_play: Iterable[str], downloads: tuple[Download, ...], overrides: Path | None
) -> bytes:
    """It lists each file with its hash, so any change makes a new worker, which fetches only what changed."""
    frame = [path for path in sorted(files) if path.startswith(("assets/style/", "assets/script/", "assets/vendor/"))]
    playing = [path for path in dict.fromkeys(for_play) if path in files]
    essential = [HOME, *frame, *playing[:_MOST_PLAY_FILES]]
    rest = sorted(files, key=lambda path: (path != "assets/data/search.js", path.startswith("assets/"), path))
    hashes = [(path, _hash(files[path])) for path in dict.fromkeys([*essential, *playing, *rest])]
    not_kept = environment(overrides).get_template("site/not-kept.html")
    manifest = {
        "files": hashes,
        "essential": len(essential),
        "build": _hash(repr((hashes, kit.settings)).encode()),
        "fonts": fonts.STYLESHEET,
        "previews": [download.preview for download in downloads if download.has_pdf],
        "downloads": [path for each in downloads for path in each.files],
        "notKept": not_kept.render(settings=kit.settings, direction=direction_of_language(kit.settings.language)),
    }
    return f"{source_of(f'site/{WORKER}', overrides)}\nkeepOffline({json.dumps(manifest)});\n".encode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def home_screen_files(kit: Kit, theme: SiteTheme) -> dict[str, bytes]:
    settings = kit.settings
    icons = {f"assets/icon-{size}.png": size for size in _ICON_SIZES}
    manifest = {
        "name": settings.title,
        "description": settings.subtitle,
        "lang": settings.language,
        "start_url": HOME,
        "scope": "./",
        "display": "standalone",
        "background_color": theme.paper.light,
        "theme_color": theme.paper.light,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for path, size in icons.items()
        ],
    }
    files = {path: _icon(size, theme.accent.text.light) for path, size in icons.items()}
    return files | {"manifest.webmanifest": json.dumps(manifest, ensure_ascii=False).encode()}


@kept_between_runs
def _icon(size: int, colour: str) -> bytes:
    """A d20 on the kit's colour, inside the circle that a phone may crop it to."""
    from PIL import Image, ImageDraw, ImageOps

    side = 2 * size  # Drawn large and reduced, which smooths its lines.

    def corner(sixths: int, reach: float) -> tuple[float, float]:
        angle = sixths * math.pi / 3
        return side * (0.5 + reach * math.sin(angle)), side * (0.5 - reach * math.cos(angle))

    outline = [corner(sixths, 0.33) for sixths in range(8)]
    face = [corner(sixths, 0.19) for sixths in range(0, 10, 2)]
    edges = [[corner(sixths, 0.19), corner(sixths + turn, 0.33)] for sixths in (0, 2, 4) for turn in (-1, 0, 1)]
    drawing = Image.new("L", (side, side))
    for points in (outline, face, *edges):
        ImageDraw.Draw(drawing).line(points, fill=255, width=side // 48, joint="curve")
    picture = io.BytesIO()
    ImageOps.colorize(drawing.reduce(2), colour, "white").save(picture, "PNG")
    return picture.getvalue()
