"""Helpers for reading small kits."""

import html
import re

from generator.aids.blocks import GroupView, texts_in, views
from generator.check.report import load
from generator.model.pages import Prose
from generator.render.html import Links, to_html
from tests.support import write_files


def report_on(folder, files):
    """`files` is {path: content}, or the text of page.md."""
    return load(write_files(folder, files if isinstance(files, dict) else {"page.md": files}))


def faults(report):
    return [(problem.file, problem.line, problem.code) for problem in report.problems]


def table(header, *rows):
    """A pipe table, from rows written as `1-3 | Rain`."""
    return "".join(f"| {row} |\n" for row in (header, "--- | ---", *rows)) + "\n"


def plain_text(markup):
    """The words that a reader sees in some HTML, without footnote marks."""
    markup = re.sub(r'<(a|span) class="note"[^>]*>[^<]*</\1>', "", markup)
    markup = re.sub(r"<[^>]*>", "", re.sub(r"<br\s*/?>|</(?:p|li|div)>", " ", markup))
    return " ".join(html.unescape(markup).split())


def as_html(text):
    def address(target):
        return f"{target.path}#{target.fragment}"

    return to_html(text, Links(address, address))


def printed(kit, pages=None):
    """The HTML of every page, as the aids get it."""
    shown = (view for page in pages or kit.pages for view in views(kit, page.file, page.blocks + page.notes))
    return " ".join(map(as_html, _texts(shown)))


def _texts(shown):
    for view in shown:
        if isinstance(view, GroupView):
            yield view.title
            yield from _texts(view.blocks)
        else:
            yield from [view.element] if isinstance(view, Prose) else texts_in([view])


def missing_words(kit, markdown):
    def words(text):
        return set(re.findall(r"[^\W\d_]{2,}", text.lower()))

    return words(plain_text(markdown.replace("<", " <"))) - words(plain_text(printed(kit)))
