"""Which way text runs: by the kit's language, or by the letters of a passage that is in another."""

import re
from collections.abc import Iterable

_RIGHT_TO_LEFT_LANGUAGES = {"ar", "arc", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "syr", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_WORD = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")
_ANY_WORD = re.compile(r"[^\W\d_]{2,}")  # Two letters, so that the d of 2d6 is no word.


def direction_of_language(language: str) -> str:
    return "rtl" if re.split("[-_]", language.lower())[0] in _RIGHT_TO_LEFT_LANGUAGES else "ltr"


def direction_of(passages: Iterable[str], around: str) -> str:
    """That of most of the words. With no words, it is that of the text around them."""
    text = " ".join(passages)
    if around == "ltr" and (text.isascii() or not _RIGHT_TO_LEFT_WORD.search(text)):
        return around
    others, leftward = _RIGHT_TO_LEFT_WORD.subn(" ", text)
    rightward = len(_ANY_WORD.findall(others))
    if leftward == rightward:
        return around
    return "rtl" if leftward > rightward else "ltr"
