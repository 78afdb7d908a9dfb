"""Everyday wordings of orders, and of what only looks like one. Model-labelled.

`orders.txt` lists them under what they roll. There, `<Gems>` is a link to that table.
"""

import re
from pathlib import Path

import pytest

from generator.model.effects import Again
from generator.model.text import slug
from tests.parse.reading import report_on
from tests.play.rolling import section

LEFT = "left to the referee"
TABLES = "".join(
    [
        section("Gems", "d4 | Gem", "1-2 | jet", "3-4 | opal"),
        section("Metal", "d6 | Metal", "1-3 | tin", "4-6 | iron"),
        section("Wandering Monsters", "d8 | Monster", "1-4 | ogre", "5-8 | wolf"),
        section("Table 4: Injuries", "2d6 | Injury", "2-6 | cut", "7-12 | bruise"),
        section("Curse Table", "d4 | Curse", "1-2 | warts", "3-4 | tail"),
        section("Weather", "d2 | Spring | Summer | Autumn | Winter", "1-2 | rain | sun | fog | snow"),
    ]
)
GROUPS = [
    group.strip().split("\n") for group in (Path(__file__).parent / "orders.txt").read_text("utf-8").split("=== ")[1:]
]


def described(draw, kind=""):
    name = ":".join(filter(None, [draw.table.rpartition("#")[2], draw.column]))
    details = [
        draw.times != 1 and f"x{draw.times}",
        draw.dice and f"on {draw.dice}",
        draw.modifier and f"{draw.modifier:+d}",
    ]
    return " ".join(filter(None, [kind, name, *details, "distinct" if draw.distinct else draw.ignoring and "ignoring"]))


def what_it_rolls(folder, words):
    words = re.sub("<([A-Z].*?)>", lambda name: f"[{name[1]}](#{slug(name[1])})", words)
    words = words.replace("#injuries", "#table-4-injuries")
    report = report_on(
        folder, section("Road", "d6 | Road", "1-2 | Mud", "3-4 | Sun", "5 | Ice", f"6 | {words}") + TABLES
    )
    row = report.kit.tables["page.md#road"].rows[-1]
    rolls = [*map(described, row.recipe.follow_ups), *(described(draw, "slot") for draw in row.recipe.slots)]
    return "; ".join(sorted(rolls + ["road"] * (Again() in row.effects))) or LEFT


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group[0])
def test_a_wording_rolls_what_its_author_meant(tmp_path, group):
    meant, *wordings = group
    read = {words: what_it_rolls(tmp_path, words) for words in wordings}
    assert read == dict.fromkeys(wordings, meant)
