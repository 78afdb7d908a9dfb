"""Lists that Markdown does not see: lines or paragraphs that each start with a key, and HTML lists."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from generator.model.pages import Block, Group, Prose
from generator.model.text import Text
from generator.parse.tables.keys import Key, parse_key, split_key
from generator.parse.tables.lists import unwrapped

_MAY_HOLD_ROWS = re.compile(r"(?:^<p>|\n|<br>|<div>|<li>)(?:<strong>|<span class=\"whole\">)*[0-9]|<ol")
_HTML_LIST = re.compile(r'<(ol|ul)(?: start="([0-9]{1,9})")?>')
_PIECE = re.compile(r"((?:\s*(?:\n|<br>|</?(?:p|div)>))+\s*)")
_LIST_TAG = re.compile(r"</?(?:ol|ul)\b")
_TAG = re.compile(r"<(/?)(?!br|hr|img)[a-z]")


class Loose(NamedTuple):
    """A list, and the paragraphs that it stands for if it proves to be a roll table."""

    lead: Prose | None
    group: Group
    written: list[Block]


def gathered(blocks: Iterable[Block]) -> Iterator[Block | Loose]:
    """The blocks, with each run of keyed paragraphs as one list."""
    run: Loose | None = None
    items: list[Group] = []
    between: list[Block] = []  # Since the last row. They are part of it if the numbers go on below them.
    for block in blocks:
        lead, rows = _lines(block) if isinstance(block, Prose) and _may_hold_rows(block) else (None, [])
        if run and not rows and isinstance(block, Prose | Group):
            between.append(block)
            continue
        if run and rows and not lead and (not between or _follows(items[-1], rows[0])):
            items[-1:] = [structs.replace(items[-1], blocks=(*items[-1].blocks, *between)), *rows]
            run.written.extend([*between, block])
        else:
            yield from _finished(run, items, between if rows else [*between, block])
            run, items = Loose(lead, Group(block.line, "ul", ()), [block]) if rows else None, rows
        between = []
    yield from _finished(run, items, between)


def _may_hold_rows(prose: Prose) -> bool:
    return bool(_MAY_HOLD_ROWS.search(prose.html)) and "<pre" not in prose.html


def _follows(above: Group, below: Group) -> bool:
    last, first = (_key_of(item) for item in (above, below))
    end = last[-1].high if last and first else None
    return end is not None and first[0].low == end + 1


def _key_of(item: Group) -> Key:
    opening = item.blocks[0]
    keyed = split_key(unwrapped(opening.html)) if isinstance(opening, Prose) else None
    return parse_key(keyed[0].plain) if keyed else ()


def _finished(run: Loose | None, items: list[Group], after: list[Block]) -> Iterator[Block | Loose]:
    if run and len(items) > 1:
        yield run._replace(group=structs.replace(run.group, blocks=tuple(items)))
    elif run:
        yield from run.written
    for block in after:
        yield (isinstance(block, Prose) and _may_hold_rows(block) and _html_list(block)) or block


def _lines(prose: Prose) -> tuple[Prose | None, list[Group]]:
    """The text before the first key, and the rows. A line with no key continues the one above."""
    if _LIST_TAG.search(prose.html):
        return None, []
    parts: list[tuple[int, list[str]]] = [(prose.line, [])]
    line = prose.line
    for index, piece in enumerate(_PIECE.split(prose.html)):
        if index % 2:
            line += piece.count("\n")
        elif split_key(piece):
            parts.append((line, [piece]))
        elif piece:
            parts[-1][1].append(piece)
    (_, lead), *rows = [(at, " ".join(pieces)) for at, pieces in parts]
    is_one_row = len(rows) == 1 and not lead and split_key(rows[0][1], marked=True)
    if not (len(rows) > 1 or is_one_row) or not all(_is_whole(markup) for _, markup in [(0, lead), *rows]):
        return None, []
    return _paragraph(prose.line, lead), [_item(at, markup) for at, markup in rows]


def _html_list(prose: Prose) -> Loose | None:
    opening = _HTML_LIST.search(prose.html)
    if not opening or len(_LIST_TAG.findall(prose.html)) != 2:
        return None
    inside, _, after = prose.html[opening.end() :].partition(f"</{opening[1]}>")
    before, (stray, *written) = prose.html[: opening.start()], inside.replace("</li>", "").split("<li>")
    if Text.from_html(stray + after).plain or "<img" in stray + after or not all(map(_is_whole, written)):
        return None
    start, line = int(opening[2] or 1), prose.line + (before + stray).count("\n")
    items = []
    for number, markup in enumerate(written, start):
        items.append(_item(line, _PIECE.sub(" ", markup).strip(), number if opening[1] == "ol" else 0))
        line += markup.count("\n")
    lead = _PIECE.sub(" ", before).strip()
    group = Group(prose.line, opening[1], tuple(items), start=start)
    return Loose(_paragraph(prose.line, lead), group, [prose]) if _is_whole(lead) else None


def _is_whole(markup: str) -> bool:
    """Whether it closes each tag that it opens, so that it can stand alone."""
    closing = _TAG.findall(markup)
    return closing.count("/") * 2 == len(closing) and closing[:1] != ["/"]


def _paragraph(line: int, markup: str) -> Prose | None:
    return Prose(line, f"<p>{markup}</p>") if markup else None


def _item(line: int, markup: str, number: int = 0) -> Group:
    return Group(line, "li", (Prose(line, f"<p>{markup}</p>"),), start=number)
