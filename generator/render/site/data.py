"""Data for the script. It travels as script, since a page opened from a file may fetch nothing else."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from generator.model.text import Text
from generator.render.html import Links, to_html
from generator.words.language import Language


def data_script(data: object, links: Links | None = None) -> bytes:
    """With `links`, each `Text` in the data arrives as HTML."""
    encoded = msgspec.json.encode(_with_html(data, links) if links else data)
    return b"deliver(" + encoded.replace(b"</", b"<\\/") + b");\n"


def words_script(language: Language) -> bytes:
    """What `t` and `tn` look up. It comes before every other script, since they may word things as they load."""
    wordings = {english: language.wordings[english] for english in language.in_scripts if english in language.wordings}
    encoded = msgspec.json.encode({"wordings": wordings, "pluralForms": language.plural_forms})
    return b"globalThis.rollpressWords = " + encoded.replace(b"</", b"<\\/") + b";\n"


def _with_html(value: Any, links: Links) -> Any:
    if isinstance(value, list | tuple):
        return tuple([_with_html(inner, links) for inner in value]) if value else value
    if isinstance(value, Text):
        return to_html(value, links)
    if isinstance(value, Struct):
        return structs.replace(value, **_with_html(structs.asdict(value), links))
    if isinstance(value, dict):
        return {
            key: inner if isinstance(inner, str | int) else _with_html(inner, links) for key, inner in value.items()
        }
    return value
