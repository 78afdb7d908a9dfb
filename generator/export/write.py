"""Puts an export in an output folder, beside whatever else Rollpress wrote there."""

from pathlib import Path

from generator.export.foundry import foundry_files
from generator.export.obsidian import obsidian_files
from generator.export.whole_kit import json_files
from generator.model.kit import Kit
from generator.output.folder import OutputFolder
from generator.output.manifest import JobRecord

_FORMS = {"foundry": foundry_files, "obsidian": obsidian_files, "json": json_files}


def exported_files(kit: Kit, form: str) -> dict[str, bytes]:
    return _FORMS[form](kit.public())


def write_export(out: Path, form: str, files: dict[str, bytes]) -> list[str]:
    """Replaces the last export of this form, and returns the paths that changed."""
    folder = OutputFolder(out)
    jobs = folder.manifest.jobs | {f"export {form}": JobRecord("export", "", tuple(sorted(files)))}
    return folder.commit(files, jobs, folder.manifest.last)
