"""Fenced blocks that another tool runs or draws, and does not show as code."""

import re

from generator.parse.markdown.attributes import read_attributes
from generator.parse.patterns import regex

_NEVER_SHOWN = {"{ojs}", "{=latex}", "{=tex}", "{=typst}", "{=openxml}", "dataview", "dataviewjs", "datacorejsx",
                "tasks", "query", "button", "meta-bind", "meta-bind-button", "leaflet", "base", "toc",
                "table-of-contents", "{=comment}", "{comment}"}  # fmt: skip
_NO_ECHO = regex(r"^(?:#|//|%%)\| *(?:echo|include): *false", re.M)
_ADMONITION_SETTING = regex(r"(title|collapse|icon|color): *(.*)\n?")


def is_never_shown(language: str, content: str, homebrewery: bool) -> bool:
    """A program or query that its tool replaces with a result, which Rollpress cannot make."""
    if language in _NEVER_SHOWN or (homebrewery and language in ("metadata", "css", "snippets")):
        return True
    return language.startswith("{") and bool(_NO_ECHO.search(content))


def split_admonition(info: str, content: str) -> tuple[str, str]:
    """The title of an `ad-note` or `admonish note` block, and its text with blank lines in place of its settings."""
    _, names, settings = read_attributes(info)
    kind, start = names[-1].removeprefix("ad-").replace("admonish", "note") if names else "", 0
    while setting := _ADMONITION_SETTING.match(content, start):
        settings[setting[1]], start = setting[2], setting.end()
    return settings.get("title") or kind.capitalize(), "\n" * content.count("\n", 0, start) + content[start:]
