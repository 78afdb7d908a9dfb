"""Notes for Obsidian's Dice Roller plugin. It reads two columns, and only unsigned `a-b` ranges."""

import re

from generator.export.tables import Variant, footnotes, formula, results, row_words, variants
from generator.model.kit import Kit
from generator.play.sources import leads_to

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "`": "&#96;"}  # The plugin ignores backslashes.
_MARKUP = re.compile(r"[\\*_\[\]#$~^]|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<=:):")
_BLOCK_ID = re.compile(r"[a-z0-9-]+")


def obsidian_files(kit: Kit) -> dict[str, bytes]:
    every = list(variants(kit))
    rollers = {(v.table.ref, v.region.id if v.region else ""): _roller(v) for v in every}
    return {f"obsidian/{variant.stem}.md": _note(kit, variant, rollers).encode() for variant in every}


def _block_id(variant: Variant) -> str:
    return variant.stem if _BLOCK_ID.fullmatch(variant.stem) else "table"


def _roller(variant: Variant) -> str:
    return f"`dice: [[{variant.stem}#^{_block_id(variant)}]]`"


def _note(kit: Kit, variant: Variant, rollers: dict[tuple[str, str], str]) -> str:
    table, region = variant.table, variant.region.id if variant.region else ""
    shift = max(0, -table.ranges[0][0])
    lines = [f"# {_escaped(variant.name)}", "", _roller(variant), ""]
    if shift:
        lines += [f"The roll and every range are raised by {shift}, because Dice Roller cannot read a minus sign.", ""]
    lines += [f"| dice: {formula(table.dice, shift)} | Result |", "| --- | --- |"]
    for (low, high), row in results(table):
        key = str(low + shift) if low == high else f"{low + shift}-{high + shift}"
        onward = (rollers.get((ref, region)) or rollers.get((ref, "")) for ref in leads_to(row) if ref != table.ref)
        words = " · ".join(map(_escaped, row_words(kit, table, row))) or "—"
        lines.append(f"| {key} | {' → '.join([words, *filter(None, onward)])} |")
    lines += ["", f"^{_block_id(variant)}"]
    return "\n\n".join(["\n".join(lines), *map(_escaped, footnotes(kit, table))]) + "\n"


def _escaped(words: str) -> str:
    return "".join(_ENTITIES.get(character, character) for character in _MARKUP.sub(r"\\\g<0>", words))
