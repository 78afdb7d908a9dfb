"""Each kind of export, by the name that `rollpress export` takes."""

from collections.abc import Callable

from generator.export.cards import card_files
from generator.export.foundry import export_foundry
from generator.export.obsidian import export_obsidian
from generator.export.whole_kit import export_json
from generator.model.kit import Kit
from generator.render.job import Rendered

# Each gives the export's files, by their paths in the output folder, and says what it could not express.
FORMS: dict[str, Callable[[Kit], Rendered]] = {
    "foundry": export_foundry,
    "obsidian": export_obsidian,
    "json": export_json,
    "cards": lambda kit: Rendered(card_files(kit)),
}


def export(kit: Kit, form: str) -> Rendered:
    """The files, with a warning for each thing that they leave out."""
    broken = [table for table in kit.tables.values() if table.broken]
    left_out = [f"Left out {table.name} ({table.file}:{table.line}): it cannot be rolled." for table in broken]
    made = FORMS[form](kit)
    return Rendered(made.files, warnings=(*left_out, *made.warnings))
