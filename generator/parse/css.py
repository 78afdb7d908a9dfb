"""A kit's own CSS, with everything that could fetch a file taken out."""

from typing import Any

import tinycss2

_FETCHING = {"url", "src", "image", "image-set", "-webkit-image-set", "attr"}


def clean_css(text: str) -> str:
    try:
        cleaned: str = tinycss2.serialize(_local_only(tinycss2.parse_component_value_list(text, skip_comments=True)))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return cleaned.replace("<", "\\3c ")  # So that it cannot close a <style> element.


def _local_only(tokens: list[Any]) -> list[Any]:
    kept = []
    in_import = False
    for token in tokens:
        if in_import or (token.type == "at-keyword" and token.lower_value == "import"):
            in_import = token != ";"
        elif token.type == "url":
            kept += [token] if token.value.startswith("#") else []
        elif token.type == "function" and token.lower_name in _FETCHING:
            kept += (
                [token]
                if tinycss2.serialize(token.arguments).lstrip("\"' ").startswith("#") and token.lower_name == "url"
                else []
            )
        elif token.type != "error":
            for inner in ("arguments", "content"):
                if hasattr(token, inner):
                    setattr(token, inner, _local_only(getattr(token, inner)))
            kept.append(token)
    return kept
