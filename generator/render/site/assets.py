"""The site's stylesheets and scripts."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import tinycss2

from generator.aids.site.theme import SiteTheme
from generator.aids.themes import choose_theme
from generator.cache import kept_between_runs
from generator.model.kit import Kit
from generator.render import fonts
from generator.render.site.scripts import Scripts
from generator.render.templates import environment
from generator.resources import TEMPLATES


@kept_between_runs
def static_files(overrides: Path | None) -> dict[str, bytes]:
    """The scripts and styles, from the package or from the overrides."""
    styles = sorted(f"style/{path.name}" for path in (TEMPLATES / "site" / "style").glob("*.css"))
    copied = {f"assets/{name}": _compact(source_of(f"site/{name}", overrides)) for name in styles}
    for name in ("icon.svg", "vendor/minisearch.js"):
        copied[f"assets/{name}"] = source_of(f"site/{name}", overrides).encode()
    return copied | Scripts(overrides).files()


def source_of(name: str, overrides: Path | None) -> str:
    env = environment(overrides)
    assert env.loader
    return env.loader.get_source(env, name)[0]


def theme_stylesheet(kit: Kit, theme: SiteTheme, overrides: Path | None) -> bytes:
    look = choose_theme(kit.settings.look)
    template = environment(overrides).get_template("site/theme.css")
    return _compact(template.render(theme=theme, look=look, fonts=fonts.font_stacks(look, fonts.faces(kit))))


@lru_cache(maxsize=64)
def _compact(css: str) -> bytes:
    """Without comments or spare spaces, which count against the weight of every page."""
    compact: str = tinycss2.serialize(
        _without_spare_space(tinycss2.parse_component_value_list(css, skip_comments=True))
    )
    return compact.encode()


def _without_spare_space(tokens: list[Any]) -> list[Any]:
    kept: list[Any] = []
    for token in tokens:
        if token.type == "{} block":
            token.content = _without_spare_space(token.content)
            if kept and kept[-1].type == "whitespace":
                kept.pop()
        follows_a_stop = not kept or kept[-1].type in ("whitespace", "{} block") or kept[-1] in (";", ":", ",")
        if token.type != "whitespace" or not follows_a_stop:
            kept.append(token)
    return kept
