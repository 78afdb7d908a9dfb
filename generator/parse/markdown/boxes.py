"""Blocks that another tool sets apart: callouts, stat blocks, and blocks as wide as the page."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from generator.model.pages import Block, Group, Heading, Prose, Table, walk
from generator.model.text import Text, say, styled
from generator.words.language import message

_CALLOUTS = {"note", "tip", "hint", "info", "warning", "caution", "important", "danger", "example", "admonition",
             "notice", "alert", "descriptive", "sidebar", "aside", "column-margin", "callout", "highlight"}  # fmt: skip
_WIDE = ("wide", "column-page", "column-screen", "full-width")
_STAT_BLOCKS = {"monster", "statblock", "stat-block"}
_LEFT_OUT = {"toc", "footnote", "pagenumber"}  # Rollpress makes its own contents and folios.
_USUAL_TITLES = {message("Note"), message("Tip"), message("Hint"), message("Info"), message("Warning"),
                 message("Caution"), message("Important"), message("Danger"), message("Example"), message("Question"),
                 message("Quote"), message("Summary"), message("Abstract"),
                 message("Success"), message("Failure")}  # fmt: skip
_TITLE_LEVEL = 4  # A heading this small is only the title of its callout. A greater one starts a section.


class BoxOpening(NamedTuple):
    line: int
    classes: tuple[str, ...]
    title: Text = Text()

    @property
    def is_callout(self) -> bool:
        return names_a_callout(self.classes)

    @property
    def is_wide(self) -> bool:
        return any(name.startswith(_WIDE) for name in self.classes)

    @property
    def is_stat_block(self) -> bool:
        return bool(_STAT_BLOCKS.intersection(self.classes))

    @property
    def is_left_out(self) -> bool:
        return bool(_LEFT_OUT.intersection(self.classes))

    @property
    def shows(self) -> bool:
        """Whether it is more than a name for some blocks."""
        return bool(self.title) or self.is_callout or self.is_wide or self.is_stat_block


def names_a_callout(classes: tuple[str, ...]) -> bool:
    return any(name.removesuffix("-title") in _CALLOUTS or name.startswith("callout-") for name in classes)


def styled_as_callout(block: Block, classes: tuple[str, ...]) -> list[Block]:
    """Jekyll's `{: .note }`. With `.note-title`, the first paragraph is the title."""
    blocks = list(block.blocks) if isinstance(block, Group) and block.tag == "blockquote" else [block]
    title = next((say(name.capitalize()) for name in classes if name.capitalize() in _USUAL_TITLES), Text())
    if any(name.endswith("-title") for name in classes) and blocks[1:] and isinstance(first := blocks[0], Prose):
        title, blocks = first.text, blocks[1:]
    return boxed(BoxOpening(block.line, classes, title), blocks)


def callout_title(title: Text) -> Text:
    """A callout with no title of its own takes that of its kind, which is English in every language's Markdown."""
    return say(title.flat) if title.flat in _USUAL_TITLES else title


def boxed(box: BoxOpening, blocks: list[Block]) -> list[Block]:
    """Headings stay outside wherever they may name something, since only those make sections."""
    if box.is_left_out:
        return []
    if box.is_stat_block:
        blocks = _stat_block(box, blocks)
    elif box.is_callout and (callout := _callout(box, blocks)):
        blocks = [callout]
    elif box.title:
        blocks = [Prose(box.line, styled("strong", box.title)), *blocks]
    return list(_wide(blocks)) if box.is_wide else blocks


def _stat_block(box: BoxOpening, blocks: list[Block]) -> list[Block]:
    name, rest = (blocks[:1], blocks[1:]) if blocks and isinstance(blocks[0], Heading) else ([], blocks)
    if any(isinstance(block, Heading) and name and block.level <= _level(name[0]) for block in rest):
        return blocks  # A wrapper round several entries.
    return [*name, Group(box.line, "statblock", tuple(rest))] if rest else name


def _level(block: Block) -> int:
    return block.level if isinstance(block, Heading) else 0


def _callout(box: BoxOpening, blocks: list[Block]) -> Group | None:
    """None where it holds sections or tables. The small aids leave callouts out, and those must not go with it."""
    title, anchor = box.title, ""
    if any(isinstance(block, Table) for block in walk(blocks)):
        return None
    if blocks and isinstance(first := blocks[0], Heading) and not title and first.level >= _TITLE_LEVEL:
        title, anchor, blocks = first.text, first.anchor, blocks[1:]
    if not (blocks or title) or any(0 < _level(block) < _TITLE_LEVEL for block in blocks):
        return None
    return Group(box.line, "aside", tuple(blocks), title, anchor)


def _wide(blocks: list[Block]) -> Iterator[Block]:
    for is_heading, run in groupby(blocks, lambda block: isinstance(block, Heading)):
        inside = tuple(run)
        yield from inside if is_heading else [Group(inside[0].line, "wide", inside)]


def legacy_stat_block(before: list[Block], quotation: Group) -> list[Block]:
    """Older Homebrewery and GM Binder pages write one as a rule, or two for a wide one, touching a quotation.

    The rules are taken off `before`.
    """
    rules = 0
    if quotation.tag == "blockquote" and quotation.blocks and isinstance(quotation.blocks[0], Heading):
        while before and isinstance(last := before[-1], Prose) and last.kind == "rule":
            if last.line != quotation.line - rules - 1:
                break
            before.pop()
            rules += 1
    if not rules:
        return [quotation]
    classes = ("monster", "wide") if rules > 1 else ("monster",)
    return boxed(BoxOpening(quotation.line, classes), list(quotation.blocks))
