"""Public rules that cannot work without a private page."""

from generator.model.effects import AddMark
from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.model.tables import Draw

_HINT = "Make both pages public, or both private."


def privacy_faults(kit: Kit) -> list[Problem]:
    hidden = {page.file for page in kit.pages if page.private}
    needs = [(p.file, p.line, kit.tables[ref].file) for p in kit.procedures for ref in p.steps] if hidden else []
    for table, row in ((t, r) for t in kit.tables.values() for r in t.rows if hidden):
        files = [kit.marks[effect.mark].file for effect in row.effects if isinstance(effect, AddMark)]
        files += [kit.tables[part.table].file for parts in row.parts for part in parts if isinstance(part, Draw)]
        needs += [(table.file, row.line, file) for file in files]
    return [
        Problem(file, line, "private", f"this public rule needs the private page {needed}", _HINT)
        for file, line, needed in needs
        if needed in hidden and file not in hidden
    ]
