"""Generators: a section with a `Result:` line. Each becomes a table of one row, which is never rolled for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.pages import Block, Group, Prose, Section, Table, walk
from generator.model.tables import Column, Reason, RollTable, Row
from generator.model.text import LINE_BREAK, Break, DiceText, Link, Node, Slot, Text, has_style, say
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.rules import phrases

_RESULT = regex(rf"(?:^|(?<=[\n{LINE_BREAK}]))(?:{phrases.RESULT_KEY}|{other_words('result')}) ?:\s*", re.I)
_SCORES = 3  # So many dice make a character, and not the outcome of a trap.
_AN_OUTCOME = regex(r"(?:on an?|if|when) ", re.I)  # Of a move or a check.
_SLOT = regex(r"\[[^\W\d][^\[\]]*\]")
_FULL_LINE = 40  # Letters, after which an editor may have wrapped it.
_UNFINISHED = regex(r"(?:,|\b(?:an?|the|and|or|but|of|in|on|at|to|by|for|from|with|who|that|is|has))$")
_GOES_ON = regex(r"(?:\[[^\[\]]*\],? |[0-9]\S* )?[a-zà-ÿ]")
_LABEL = regex(r"[\w'’ -]{1,25}:|[A-Z]{2,4} ")


class Statement(NamedTuple):
    """One `Result:` line, with whatever goes on from it."""

    line: int
    blocks: tuple[Block, ...]
    texts: list[Text]


def statements_in(section: Section) -> Iterator[Statement]:
    """A `Result:` line with nothing to roll is prose. So is one with a roll or two of dice, unless its key is bold."""
    for place, block in enumerate(section.blocks):
        paragraph = _opening_paragraph(block) or _item_with_slots(block)
        if paragraph and ":" in paragraph.text.flat and (key := _RESULT.search(paragraph.text.flat)):
            following = section.blocks[place + 1 :]
            more = _continuation(paragraph, key, following)
            texts = [paragraph.text.slice(key.end()).strip(), *more]
            is_bold = paragraph.text.slice(key.start()).opens_with("strong", "b")
            rolls = sum(len(each.find(DiceText)) for each in texts)
            fewest_rolls = 1 if is_bold and "example" not in section.id else _SCORES
            has_dice = rolls >= fewest_rolls and not _AN_OUTCOME.match(texts[0].flat)
            if has_dice or any(map(_has_slots, texts)):
                yield Statement(paragraph.line, (block, following[0]) if more else (block,), texts)


def read_generator(section: Section) -> RollTable | None:
    statements = list(statements_in(section))
    if not statements:
        return None
    line, lines = statements[0].line, [text for statement in statements for text in statement.texts]
    text = Text.join(map(_with_its_lines, lines), Break())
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


def _opening_paragraph(block: Block) -> Prose | None:
    """The block itself, or the only paragraph of a quotation, a callout or a list."""
    if not isinstance(block, Group):
        return block if isinstance(block, Prose) and block.kind != "code" else None
    paragraphs = [each for each in walk([block]) if isinstance(each, Prose)]
    is_alone = len(paragraphs) == 1 and paragraphs[0].kind != "code" and not block.rolls
    return paragraphs[0] if is_alone else None


def _item_with_slots(block: Block) -> Prose | None:
    """A `Result:` among other bullets, where it is more often the outcome of a move."""
    items = walk([block]) if isinstance(block, Group) and block.tag == "ul" and not block.rolls else ()
    stated = (item for item in items if isinstance(item, Prose) and "[" in item.text.flat)
    return next((item for item in stated if _RESULT.match(item.text.flat) and _SLOT.search(item.text.flat)), None)


def _continuation(block: Prose, key: re.Match[str], following: tuple[Block, ...]) -> list[Text]:
    """A list under the line is part of it if there is more to roll there, and so is a paragraph under a bare key."""
    below = following[0] if following else None
    is_bare = not block.text.flat[key.end() :].strip()
    if isinstance(below, Prose) and is_bare:
        return [below.text]
    if isinstance(below, Table) and below.header and len(below.rows) == 1 and is_bare:
        return [Text.join(pair, " ") for pair in zip(below.header.cells, below.rows[0].cells, strict=False)]
    if not isinstance(below, Group) or below.rolls or below.tag not in ("ul", "ol", "blockquote"):
        return []
    items = [each.text for each in walk(below.blocks) if isinstance(each, Prose)]
    return items if any(_has_slots(item) or item.find(DiceText) for item in items) else []


def _has_slots(text: Text) -> bool:
    return bool(_SLOT.search(text.flat) or text.find(Link) or text.find(Slot))


def _with_its_lines(text: Text) -> Text:
    """A character's lines are meant as lines, though Markdown would run them together. A wrapped sentence's are not."""
    ends = _line_ends(text)

    def with_line_ends(node: Node) -> Node | Text:
        if not isinstance(node, str) or "\n" not in node:
            return node
        first, *rest = node.split("\n")
        return Text.of(first, *(piece for line in rest for piece in (next(ends), line)))

    return text.transform(with_line_ends)


def _line_ends(text: Text) -> Iterator[Node]:
    bold = {start for start, _, node in text.spans() if has_style(node, "strong", "b")}
    start = 0
    for line, following in pairwise(text.flat.split("\n")):
        start += len(line) + 1
        is_wrapped = _UNFINISHED.search(line[-10:]) or (len(line) >= _FULL_LINE and _GOES_ON.match(following))
        yield " " if is_wrapped and start not in bold and not _LABEL.match(following) else Break()
