"""Misspelt keys such as `Rolls in ordr:`, which would be read as prose and their rule silently lost."""

import re
from functools import lru_cache

from generator.model.kit import Kit
from generator.model.pages import Prose, walk
from generator.model.problems import Problem, Severity
from generator.parse.markdown.blocks import FIELD_KEYS

_LABEL = re.compile(r"([A-Za-z]+(?: [A-Za-z]+){1,3}):")


def misspelt_keys(kit: Kit) -> list[Problem]:
    severity: Severity = "error" if kit.regions or kit.procedures or kit.usage_dice else "warning"
    problems, procedures = [], {(each.file, each.line) for each in kit.procedures}
    for page in kit.pages:
        for block in walk(page.blocks):
            label = _LABEL.match(block.text.plain) if isinstance(block, Prose) and block.kind == "paragraph" else None
            if label and (page.file, block.line) not in procedures and (key := _nearest_key(label[1].lower())):
                message, hint = f'"{label[1]}" is read as plain text, not as a rule', f'Did you mean "{key}"?'
                problems.append(Problem(page.file, block.line, "unknown-key", message, hint, severity))
    return problems


@lru_cache(maxsize=1024)
def _nearest_key(label: str) -> str:
    import difflib

    keys = [key for key in FIELD_KEYS if " " in key]
    return "".join(difflib.get_close_matches(label, keys, 1, 0.88)).capitalize()
