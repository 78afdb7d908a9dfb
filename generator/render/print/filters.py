"""The filters and tests that the print templates use."""

import re

from jinja2 import Environment
from markupsafe import Markup

from generator.aids.blocks import GroupView
from generator.aids.result_text import without_working
from generator.aids.tables import TableView
from generator.model.pages import Heading
from generator.model.text import DiceText, Node, Text, styled


def numerals(text: Text | str) -> Text | str:
    """Sets digits in the text face, since display faces can draw 10 like IO."""
    if isinstance(text, Markup):  # A template has made it HTML already.
        return text
    return Text.of(text).transform(_with_numerals)


def _with_numerals(node: Node) -> Node | Text:
    words = node.written if isinstance(node, DiceText) else node
    if not isinstance(words, str):
        return node
    pieces = enumerate(re.split(r"(\d+)", words))
    marked = Text.of(*(styled("numerals", piece) if index % 2 else piece for index, piece in pieces))
    return styled("dice", marked) if isinstance(node, DiceText) else marked


def install(environment: Environment) -> Environment:
    environment.filters |= {"numerals": numerals, "without_working": without_working}
    environment.tests |= {
        "heading": lambda view: isinstance(view, Heading),
        "table": lambda view: isinstance(view, TableView),
        "group": lambda view: isinstance(view, GroupView),
    }
    return environment
