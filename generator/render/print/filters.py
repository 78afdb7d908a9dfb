"""The filters and tests that the print templates use."""

import re

from jinja2 import Environment
from markupsafe import Markup, escape

from generator.aids.blocks import GroupView
from generator.aids.tables import TableView
from generator.model.pages import Heading


def numerals(text: str) -> Markup:
    """Sets digits in the text face, since display faces can draw 10 like IO."""
    digits = r"<[^>]*>|&#?\w+;|(\d+)"
    return Markup(re.sub(digits, lambda m: f'<span class="numerals">{m[1]}</span>' if m[1] else m[0], escape(text)))


def without_working(markup: str) -> str:
    return re.sub(r' <span class="working">[^<]*</span>', "", markup)


def install(environment: Environment) -> Environment:
    environment.filters |= {"numerals": numerals, "without_working": without_working}
    environment.tests |= {
        "heading": lambda view: isinstance(view, Heading),
        "table": lambda view: isinstance(view, TableView),
        "group": lambda view: isinstance(view, GroupView),
    }
    return environment
