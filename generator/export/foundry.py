"""Foundry VTT roll tables, in the v12 shape, which later versions migrate."""

import html
import re
from typing import Any

import msgspec

from generator.export.tables import Variant, footnotes, formula, results, row_words, variants
from generator.model.kit import Kit

CORE_VERSION = "12.331"  # Without it, Foundry migrates the data as if it were older than v10.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")  # Inline rolls and document links.
_WORD_JOINER = "\u2060"


def foundry_files(kit: Kit) -> dict[str, bytes]:
    return {
        f"foundry/{variant.stem}.json": msgspec.json.format(msgspec.json.encode(_document(kit, variant))) + b"\n"
        for variant in variants(kit)
    }


def _document(kit: Kit, variant: Variant) -> dict[str, Any]:
    table = variant.table
    return {
        "name": variant.name,
        "description": "".join(f"<p>{_escaped(line)}</p>" for line in footnotes(kit, table)),
        "formula": formula(table.dice).lower(),
        "replacement": True,
        "displayRoll": True,
        "results": [
            {
                "type": "text",
                "text": "<br>".join(map(_escaped, row_words(kit, table, row))),
                "range": [low, high],
                "weight": high - low + 1,
                "drawn": False,
            }
            for (low, high), row in results(table)
        ],
        "_stats": {"coreVersion": CORE_VERSION},
    }


def _escaped(words: str) -> str:
    """Foundry looks for its own markup after it has read the HTML, so an invisible character breaks that up."""
    return html.escape(_ENRICHED.sub(rf"\g<0>{_WORD_JOINER}", words), quote=False)
