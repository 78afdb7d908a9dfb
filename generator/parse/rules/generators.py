"""Generators: a section with a `Result:` line. Each becomes a table of one row, which is never rolled for."""

import re

from generator.model.dice import Dice
from generator.model.pages import Block, Group, Prose, Section, walk
from generator.model.tables import Column, Reason, RollTable, Row
from generator.model.text import LINE_BREAK, Break, DiceText, Link, Node, Slot, Text, say
from generator.parse.languages.english import other_words
from generator.parse.rules import phrases

_RESULT = re.compile(rf"(?:^|(?<=[\n{LINE_BREAK}]))(?:{phrases.RESULT_KEY}|{other_words('result')}) ?:\s*", re.I)
_SLOT = re.compile(r"\[[^\W\d][^\[\]]*\]")


def read_generator(section: Section) -> RollTable | None:
    """A `Result:` line with nothing to roll is prose, and so is one with only dice, unless its key is in bold."""
    lines: list[Text] = []
    line = 0
    for place, block in enumerate(section.blocks):
        if isinstance(block, Prose) and block.kind == "paragraph" and (key := _RESULT.search(block.text.flat)):
            own = [block.text.slice(key.end()).strip(), *_continuation(block, key, section.blocks[place + 1 :])]
            is_bold = block.text.slice(key.start()).opens_with("strong", "b")
            if any(_has_slots(each) or (is_bold and each.find(DiceText)) for each in own):
                lines, line = [*lines, *own], line or block.line
    if not lines:
        return None
    text = Text.join(lines, Break()).transform(_keep_line_ends)
    return RollTable(
        id=section.id,
        name=section.name,
        file=section.file,
        line=line,
        anchor=section.anchor,
        dice=Dice.single(1),
        key_heading=Text(),
        columns=(Column("result", "Result", say("Result")),),
        rows=(Row(1, line, Text.of("1"), ((1, 1),), (text,)),),
        kind="generator",
        reasons=(Reason("generator", "its section has a Result line, whose slots and dice are rolled"),),
    )


def _continuation(block: Prose, key: re.Match[str], following: tuple[Block, ...]) -> list[Text]:
    """A list under the line is part of it if there is more to roll there, and so is a paragraph under a bare key."""
    below = following[0] if following else None
    is_bare = not block.text.flat[key.end() :].strip()
    if isinstance(below, Prose) and is_bare:
        return [below.text]
    if not isinstance(below, Group) or below.rolls or below.tag not in ("ul", "ol", "blockquote"):
        return []
    items = [each.text for each in walk(below.blocks) if isinstance(each, Prose)]
    return items if any(_has_slots(item) or item.find(DiceText) for item in items) else []


def _has_slots(text: Text) -> bool:
    return bool(_SLOT.search(text.flat) or text.find(Link) or text.find(Slot))


def _keep_line_ends(node: Node) -> Node | Text:
    """A character's lines are meant as lines, though Markdown would run them together."""
    if not isinstance(node, str) or "\n" not in node:
        return node
    first, *rest = node.split("\n")
    return Text.of(first, *(piece for line in rest for piece in (Break(), line)))
