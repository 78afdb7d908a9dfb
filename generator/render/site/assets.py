"""The site's stylesheets and scripts."""

from pathlib import Path

from generator.aids.site.theme import Theme
from generator.aids.themes import choose_theme
from generator.model.kit import Kit
from generator.render import fonts
from generator.render.site.scripts import Scripts
from generator.render.templates import environment
from generator.resources import TEMPLATES


def static_files(overrides: Path | None) -> dict[str, bytes]:
    """The scripts and styles, from the package or from the overrides."""
    styles = sorted(f"style/{path.name}" for path in (TEMPLATES / "site" / "style").glob("*.css"))
    copied = {
        f"assets/{name}": source_of(f"site/{name}", overrides).encode()
        for name in (*styles, "icon.svg", "vendor/minisearch.js")
    }
    return copied | Scripts(overrides).files()


def source_of(name: str, overrides: Path | None) -> str:
    env = environment(overrides)
    assert env.loader
    return env.loader.get_source(env, name)[0]


def theme_stylesheet(kit: Kit, theme: Theme, overrides: Path | None) -> bytes:
    look = choose_theme(kit.settings.look)
    template = environment(overrides).get_template("site/theme.css")
    return template.render(theme=theme, look=look, fonts=fonts.font_stacks(look, fonts.faces(kit))).encode()
