"""Fingerprints of what a kit hides, so that a build can tell when something has become private."""

from collections import Counter

from generator.model.report import Report
from generator.output.keys import key_of
from generator.parse.files import Source
from generator.parse.hidden.cut import shown_to_players


def hidden_keys(source: Source, report: Report) -> frozenset[str]:
    """One for each line that players do not see as it is written. Hiding a second copy of a line makes a new one."""
    if report.kit.referee:
        return frozenset()
    keys = {key_of(name) for name in report.private_files}
    for name in source.markdown_files:
        written = source.text(name)
        shown = "" if name in report.private_files else report.texts.get(name, "")
        if written != shown:
            lines = Counter(written.splitlines()) - Counter(shown.splitlines())
            keys |= {key_of(name, line, copy) for line, count in lines.items() for copy in range(count)}
    keys |= {key_of(text) for text in report.kit.settings.markdown() if shown_to_players(text) != text}
    return frozenset(keys)
