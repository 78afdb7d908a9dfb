"""The web SRD."""

from pathlib import Path

from generator.aids.downloads import Download
from generator.model.kit import Kit
from generator.render.job import Rendered


def render_site(kit: Kit, downloads: tuple[Download, ...], overrides: Path | None) -> Rendered:
    """Every file of the site, by its path in the output folder. `kit` is a published kit."""
    raise NotImplementedError
