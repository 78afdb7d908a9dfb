"""Helpers for reading small kits."""

import re

from generator.aids.blocks import GroupView, views
from generator.aids.tables import TableView
from generator.check.report import load
from generator.model.pages import Heading
from generator.model.text import plain_text
from tests.support import write_files


def report_on(folder, files):
    """`files` is {path: content}, or the text of page.md."""
    return load(write_files(folder, files if isinstance(files, dict) else {"page.md": files}))


def faults(report):
    return [(problem.file, problem.line, problem.code) for problem in report.problems]


def table(header, *rows):
    """A pipe table, from rows written as `1-3 | Rain`."""
    return "".join(f"| {row} |\n" for row in (header, "--- | ---", *rows)) + "\n"


def printed(kit):
    """The HTML of every page, as the aids get it."""
    return " ".join(part for page in kit.pages for part in _html(views(kit, page.file, page.blocks + page.notes)))


def _html(blocks):
    for block in blocks:
        if isinstance(block, GroupView):
            yield block.title
            yield from _html(block.blocks)
        elif isinstance(block, TableView):
            yield block.caption
            yield from (cell.html for cells in (block.header, *(row.cells for row in block.rows)) for cell in cells)
        else:
            yield block.text.html if isinstance(block, Heading) else block.html


def missing_words(kit, markdown):
    def words(text):
        return set(re.findall(r"[^\W\d_]{2,}", text.lower()))

    return words(plain_text(markdown.replace("<", " <"))) - words(plain_text(printed(kit)))
