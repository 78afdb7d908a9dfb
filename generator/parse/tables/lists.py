"""Lists as drafts: numbered items, or bullets that each start with a range."""

import re

from generator.model.pages import Block, Field, Group, Prose
from generator.model.text import Text
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.keys import parse_key

_KEYED_BULLET = re.compile(
    r'(?:<strong>)?(?:<span class="whole">)?(\d+(?:[-–‒]\d+|\+)?)(?:</span>)?'
    r"(?:[.:)]</strong>|</strong>[.:)]?|[.:)]| [-–—])\s+"
)


def draft_of(group: Group) -> Draft | None:
    items = [item for item in group.blocks if isinstance(item, Group)]
    texts = [_inline(item.blocks) for item in items]
    if len(items) < 2 or None in texts:
        return None
    numbers = [item.start for item in items]
    if len(set(numbers)) == 1:  # Markdown lets every item be "1."
        numbers = list(range(numbers[0], numbers[0] + len(items)))
    rows = []
    for item, number, markup in zip(items, numbers, filter(lambda text: text is not None, texts), strict=True):
        key, markup = str(number), markup or ""
        if group.tag == "ul":
            if not (bullet := _KEYED_BULLET.match(markup)) or not parse_key(bullet[1]):
                return None
            key, markup = bullet[1], markup[bullet.end() :]
        rows.append(DraftRow(item.line, Text.of(key), [Text.from_html(markup)]))
    return Draft(group.line, Text(), [Text()], rows, sources=[group.line])


def _inline(blocks: tuple[Block, ...]) -> str | None:
    """An item's paragraphs and sub-lists as one cell. None if it holds more than a cell can."""
    pieces = []
    for block in blocks:
        if isinstance(block, Prose | Field):
            pieces.append(re.sub(r"^<p>|</p>$", "", block.html))
        elif isinstance(block, Group) and (inner := _inline(block.blocks)) is not None:
            bullet = (f"{block.start}. " if block.start else "• ") if block.tag == "li" else ""
            pieces.append(bullet + "<br>".join(filter(None, [block.title.html, inner])))
        else:
            return None
    return "<br>".join(pieces)
