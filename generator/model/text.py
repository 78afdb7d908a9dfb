"""A run of the author's text, and the ids made from it."""

import html
import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

NOTE_MARK = re.compile(r'<a class="note"[^>]*>[^<]*</a>')
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>")
_TAG = re.compile(r"<[^>]*>")


class Text(Struct, frozen=True):
    """Words with no markup or footnote marks, and the same as safe HTML.

    A link inside the kit is `kit:origin?target#fragment` until render points it somewhere.
    """

    plain: str = ""
    html: str = ""

    @staticmethod
    def of(words: str) -> "Text":
        return Text(words, html.escape(words))

    @staticmethod
    def from_html(markup: str) -> "Text":
        return Text(plain_text(markup), markup)

    @staticmethod
    def join(texts: Iterable["Text"], separator: str = " ") -> "Text":
        present = [text for text in texts if text]
        return Text.from_html(separator.join(text.html for text in present))

    def __bool__(self) -> bool:
        return bool(self.html)


def plain_text(markup: str) -> str:
    if "<" in markup:
        markup = _TAG.sub("", _BREAK.sub(" ", NOTE_MARK.sub("", markup)))
    return " ".join(html.unescape(markup).split())


def slug(name: str) -> str:
    """`High Pass` gives `high-pass`. Letters of any script are kept."""
    name = unicodedata.normalize("NFC", name).lower().replace("'", "").replace("’", "")
    if not name.isascii():
        return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split())
    return re.sub(r"[^a-z0-9]+", "-", name).strip("-")


class UniqueNames:
    """Hands out `name`, then `name-2`, `name-3` and so on."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def claim(self, name: str) -> str:
        unique = name
        while unique in self._counts:
            self._counts[name] += 1
            unique = f"{name}-{self._counts[name]}"
        self._counts[unique] = 1
        return unique


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listed(names: Iterable[str], last: str = "and") -> str:
    *rest, final = names
    return f"{', '.join(rest)} {last} {final}" if rest else final
