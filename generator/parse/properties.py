"""What a page's front matter says about the page, and the fields that are the author's own."""

import re
from typing import Any

from generator.model.text import Text
from generator.parse.markdown.inline import InlineReader
from generator.parse.markdown.statblock import label_of, words_of
from generator.parse.patterns import regex

_ORDER_KEYS = ("order", "nav_order", "weight", "sidebar_position")
# Keys that Rollpress, Obsidian or a site generator acts on, and that no reader sees.
_TOOL_KEYS = regex(
    r"title|name|subtitle|description|order|parent|grand_parent|has_children|has_toc|layout|permalink|redirect\w*|slug|url"
    r"|id|uid|uuid|tags?|categor(?:y|ies)|alias(?:es)?|keywords|date|created|updated|modified|last[_ ]?mod\w*"
    r"|private|draft|publish(?:ed)?|hidden?|hide|toc\S*|lang|format|execute|template|image|banner\S*|cover|icon"
    r"|authors?|statblock|css ?class(?:es)?|obsidian\w*|(?:dg|nav|sidebar|search|page)[-_]\S+"
)


def _is_for_readers(key: str, value: Any) -> bool:
    """Only the referee's edition still has a `secret` that is words."""
    return not _TOOL_KEYS.fullmatch(key.lower()) and not (
        key.lower() == "secret" and words_of(value).lower() in ("true", "false", "yes", "no")
    )


class Properties:
    def __init__(self, written: dict[str, Any]) -> None:
        self._written = written
        self.values = {key.lower(): words_of(value) for key, value in written.items()}

    def get(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def order(self) -> float | None:
        numbers = (self.get(key) for key in _ORDER_KEYS if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", self.get(key)))
        return next(map(float, numbers), None)

    @property
    def parent(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.get("grand_parent"), self.get("parent")]))

    def fields(self, inline: InlineReader) -> tuple[tuple[str, Text], ...]:
        """Each with a label to print. Nested values are left to stat blocks."""
        return tuple(
            (label_of(key), inline.read(words_of(value), 1))
            for key, value in self._written.items()
            if words_of(value) and not isinstance(value, dict) and _is_for_readers(key, value)
        )

    def stat_block(self) -> dict[str, Any]:
        return {key: value for key, value in self._written.items() if key == "name" or _is_for_readers(key, value)}
