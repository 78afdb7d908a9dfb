"""Data for the script. It travels as script, since a page opened from a file may fetch nothing else."""

from collections.abc import Callable
from typing import Any

import msgspec


def data_script(data: object, relink: Callable[[str], str] | None = None) -> bytes:
    encoded = msgspec.json.encode(_relinked(msgspec.to_builtins(data), relink) if relink else data)
    return b"deliver(" + encoded.replace(b"</", b"<\\/") + b");\n"


def _relinked(value: Any, relink: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return relink(value)
    if isinstance(value, dict):
        return {key: _relinked(inner, relink) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_relinked(inner, relink) for inner in value]
    return value
