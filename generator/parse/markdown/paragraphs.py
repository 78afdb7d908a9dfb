"""Paragraphs that other tools set as something else: definitions, tasks and embeds."""

import re

from msgspec import structs

from generator.model.pages import Block, Group, Prose
from generator.model.text import Link, Styled, Target, Text, has_style
from generator.parse.patterns import regex

_DEFINITION = regex(r"^([^`\n:]{0,80}?[^`\n: ]:?(?:\*\*)?) *:: ?(?!:)(.*)$", re.M)
_INLINE_FIELD = regex(r"(?<![\[\w])(?:\[(\w[\w -]{0,40}):: *([^\[\]\n]*)\]|\(\w[\w -]{0,40}:: +([^()\n]*)\))")
_BELOW_ITS_TERM = regex(r"\A([^\n*]{1,80})(?=\n: )|\n: +")
_TASK = regex(r"\[([ xX/-])\] +")


def with_definitions(source: str, homebrewery: bool) -> str:
    """Homebrewery's `**Term** :: words`, Dataview's `Key:: value` and Pandoc's `: words` each take a line."""

    def definition(match: re.Match[str]) -> str:
        term, words = match[1], match[2]
        if not homebrewery and ":: " not in match[0]:
            return match[0]
        label = term if "*" in term or term.startswith("_") else f"**{term}:**"
        return f"{label} {words.rstrip()}  "

    if "::" in source:
        source = _INLINE_FIELD.sub(lambda field: f"**{field[1]}:** {field[2]}" if field[1] else field[3], source)
        source = _DEFINITION.sub(definition, source).replace("\n:: ", "  \n")
    if "\n: " in source:
        source = _BELOW_ITS_TERM.sub(lambda match: f"**{match[1].strip()}**" if match[1] else "  \n", source)
    return source


def with_checkbox(item: list[Block]) -> list[Block]:
    """A list item's blocks, with a box in place of its `[ ]` or `[x]`."""
    first = item[0] if item else None
    opening = first.text.nodes[0] if isinstance(first, Prose) and first.text else None
    if not isinstance(first, Prose) or not isinstance(opening, str) or not (task := _TASK.match(opening)):
        return item
    box = Styled("task done" if task[1] in "xX" else "task", ())
    return [structs.replace(first, text=Text.of(box, first.text.slice(task.end()))), *item[1:]]


def with_picture_apart(text: Text, line: int) -> list[Block]:
    """A picture with a line to itself, above some words, is no part of their first line."""
    picture, rest = Text(text.nodes[:1]), Text(text.nodes[1:])
    if rest.plain.strip() and rest.flat.lstrip(" ").startswith(("\n", "\u2028")):
        return [Prose(line, picture), Prose(line + 1, rest.strip())]
    return [Prose(line, text)]


def with_embeds_apart(text: Text, line: int) -> list[Block]:
    """An embed with a line to itself is a block. One within a sentence stays there."""
    flat = text.flat
    blocks: list[Block] = []
    embeds, spans, kept_from = [], [], 0
    for start, end, node in text.spans():
        link = node.nodes[0] if has_style(node, "embed") else None
        is_alone = flat[start - 1 : start] in ("", "\n") and flat[end : end + 1] in ("", "\n", "\u2028")
        if isinstance(link, Link) and isinstance(link.target, Target) and is_alone:
            embeds.append(link.target)
            spans.append((kept_from, start))
            kept_from = end
    for words, target in zip(text.pieces([*spans, (kept_from, len(flat))]), [*embeds, None], strict=True):
        blocks += [Prose(line, words.strip())] if words.strip() else []
        line += words.flat.count("\n")
        blocks += [Group(line, "embed", (), source=target)] if target else []
    return blocks
