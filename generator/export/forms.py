"""Each kind of export, by the name that `rollpress export` takes."""

from collections.abc import Callable

from generator.export.cards import card_files
from generator.export.foundry import foundry_files
from generator.export.obsidian import obsidian_files
from generator.export.whole_kit import json_files
from generator.model.kit import Kit
from generator.render.job import Rendered

# Each gives the export's files, by their paths in the output folder.
FORMS: dict[str, Callable[[Kit], dict[str, bytes]]] = {
    "foundry": foundry_files,
    "obsidian": obsidian_files,
    "json": json_files,
    "cards": card_files,
}


def export(kit: Kit, form: str) -> Rendered:
    """The files, with a warning for each thing that they leave out."""
    broken = [table for table in kit.tables.values() if table.broken]
    left_out = [f"Left out {table.name} ({table.file}:{table.line}): it cannot be rolled." for table in broken]
    return Rendered(FORMS[form](kit), warnings=tuple(left_out))
