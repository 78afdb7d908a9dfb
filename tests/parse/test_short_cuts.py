"""Each short cut through the reading of a page gives what the long way does."""

import random
import re

import pytest

from generator.parse import front_matter
from generator.parse.markdown import inline
from generator.parse.markdown.parser import parser
from generator.parse.page import read_page

ALWAYS, NEVER = re.compile(""), re.compile("(?!)")


def jumbles(pieces, longest):
    chance = random.Random(1)
    return ["".join(chance.choices(pieces, k=chance.randint(1, longest))) for _ in range(1500)]


def test_plain_words_and_simple_emphasis(monkeypatch):
    pieces = [
        "ice",
        "2d6",
        "1-2",
        " ",
        " ",
        "\n",
        "\t",
        ".",
        "(",
        ")",
        ":",
        "*",
        "_",
        "**a**",
        "*b c*",
        "_d_",
        "***e***",
    ]
    sources = jumbles(pieces, 8)
    quick = [inline.InlineReader("a.md").read(source, 1) for source in sources]
    monkeypatch.setattr(inline, "_MARKUP", ALWAYS)
    for source, text in zip(sources, quick, strict=True):
        assert inline.InlineReader("a.md").read(source, 1) == text, source


@pytest.fixture
def own_parser():
    parser.cache_clear()
    yield parser()
    parser.cache_clear()


def test_headings_and_lone_lines(own_parser):
    pieces = ["Ice", "**Ice**", "*", "_", "# ", "#", "\n", "\n", "\n\n", "- ", "> ", "  ", "    ", "---", "===", " | "]
    sources = jumbles(pieces, 10)
    quick = [read_page("a.md", source) for source in sources]
    own_parser.disable("lone_line")
    for source, page in zip(sources, quick, strict=True):
        assert read_page("a.md", source) == page, source


def test_front_matter_that_needs_no_yaml(monkeypatch):
    pieces = ["Ice", "é", "1", "true", " ", " ", '"', ",", ".", "-", "(", ")", "/", ":", "#", "\norder: "]
    sources = [f"---\ntitle: {words}\n---\n" for words in jumbles(pieces, 5)]

    def read(source):
        problems = []
        return front_matter.split_front_matter("a.md", source, problems), problems

    quick = list(map(read, sources))
    monkeypatch.setattr(front_matter, "_PLAINEST_SETTING", NEVER)
    for source, found in zip(sources, quick, strict=True):
        assert read(source) == found, source
