"""Lists that Markdown does not see: lines or paragraphs that each start with a key, and HTML lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from generator.model.pages import Block, Group, Prose
from generator.model.text import Break, Node, Picture, Styled, Text, has_style
from generator.parse.patterns import regex
from generator.parse.tables.context import dice_in
from generator.parse.tables.keys import Key, parse_key, split_key
from generator.parse.tables.lists import inline
from generator.parse.vocabulary import A_STAT_LINE, ANOTHER_ROLL, RATED_BY_A_DIE

_DIGITS = tuple("0123456789")
_AFTER_A_KEY = r"(?:[-–](?P<last>[0-9]{1,3}))?(?P<stop>[.:)]?) (?=\D|(?<=\) ))"
_FIRST_IN_A_LINE = regex(rf"(?:^|(?<=[:)—–] ))\(?1{_AFTER_A_KEY}")
_KEY_IN_A_LINE = regex(rf"(?<= )\(?(?P<first>[0-9]{{1,3}}){_AFTER_A_KEY}")
_LONGEST_LABEL = 50
_LABEL_WITH_A_DIE = regex(rf"[^.:()]{{1,{_LONGEST_LABEL}}}\((?:[Rr]oll )?1?[dD](?P<sides>[0-9]{{1,3}})\)(?::| [-–—]) ")
_OF_ANOTHER_DIE = (ANOTHER_ROLL, A_STAT_LINE, RATED_BY_A_DIE)
_SEPARATORS = "·•;"
_FEWEST_IN_A_LINE = 4  # Faces of the die.
_BETWEEN_LINES = regex(r"(?<!\s)\s*[\n\u2028]\s*")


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
    if prose.kind == "html":
        return not any(has_style(node, "pre") for node in prose.text.walk())
    if prose.kind != "paragraph":
        return False
    flat = prose.text.flat
    has_keyed_lines = any(line.lstrip("([").startswith(_DIGITS) for line in flat.splitlines())
    return has_keyed_lines or bool(_run_in(flat) or _counted_out(flat))


def _run_in(flat: str) -> list[int]:
    """Where each item starts in "Mood (d4): 1. Calm 2. Cross 3. Sly 4. Shy". They must end the paragraph."""
    first = "1" in flat and "\n" not in flat and _FIRST_IN_A_LINE.search(flat)
    if not first or not (first["stop"] or first["last"] or dice_in(flat[: first.start()])):  # "1 ogre, 2 imps, 3 orcs".
        return []
    starts, number = [first.start()], int(first["last"] or 1) + 1
    for key in _KEY_IN_A_LINE.finditer(flat, first.end()):
        if int(key["first"]) == number and key["stop"] == first["stop"]:
            starts.append(key.start())
            number = int(key["last"] or number) + 1
    return starts if len(starts) > 2 and number > _FEWEST_IN_A_LINE and ". " not in flat[starts[-1] + 7 :] else []


def _counted_out(flat: str) -> list[int]:
    """Where each item starts in "Mood (d4): calm, cross, sly, shy", which has one for each face."""
    label = "(" in flat[:_LONGEST_LABEL] and "\n" not in flat and _LABEL_WITH_A_DIE.match(flat)
    if not label or ". " in flat[label.end() :] or any(sign.search(label[0]) for sign in _OF_ANOTHER_DIE):
        return []
    separator = next((mark for mark in _SEPARATORS if mark in flat[label.end() :]), ",")
    found = re.compile(rf"\([^()]*\)|(?P<gap>{separator} (?:or )?)").finditer(flat, label.end())
    starts = [label.end(), *(each.end() for each in found if each["gap"])]
    return starts if len(starts) == int(label["sides"]) >= _FEWEST_IN_A_LINE else []


def _follows(above: Group, below: Group) -> bool:
    return _counts_on(_key_of(above), _key_of(below))


def _counts_on(last: Key, first: Key) -> bool:
    end = last[-1].high if last and first else None
    return end is not None and first[0].low == end + 1


def _key_of(item: Group) -> Key:
    opening = item.blocks[0]
    keyed = split_key(inline(opening)) if isinstance(opening, Prose) else None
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
    if _lists_in(prose.text):
        return None, []
    parts: list[tuple[int, list[Text]]] = [(prose.line, [])]
    if starts := _run_in(prose.text.flat) or _counted_out(prose.text.flat):
        return _cut_at(prose, starts)
    lines = list(_numbered_lines(prose.text, prose.line))
    row_starts = _row_starts([piece for _, piece in lines])
    for index, (line, piece) in enumerate(lines):
        if index in row_starts:
            parts.append((line, []))
        parts[-1][1].append(piece)
    (_, lead), *rows = [(at, Text.join(pieces)) for at, pieces in parts]
    keyed = split_key(rows[0][1]) if len(rows) == 1 and not lead else None
    is_one_row = keyed and (keyed[1].plain[:1].isupper() or split_key(rows[0][1], marked=True))
    if not (len(rows) > 1 or is_one_row):
        return None, []
    return _paragraph(prose.line, lead), [_item(at, text) for at, text in rows]


def _cut_at(prose: Prose, starts: list[int]) -> tuple[Prose | None, list[Group]]:
    flat = prose.text.flat
    ends = [len(flat[:end].removesuffix(" or ").rstrip(" ,;·•—–")) for end in (*starts, len(flat))]
    ends[-1] -= flat.endswith(".") and not any(flat[end - 1] == "." for end in ends[1:-1])  # It ends only the line.
    lead, *items = prose.text.pieces(list(zip([0, *starts], ends, strict=True)))
    return _paragraph(prose.line, lead), [_item(prose.line, item) for item in items]


def _row_starts(lines: list[Text]) -> set[int]:
    """A wrapped line may start with a number too. It looks unlike the first row, and breaks the count."""
    keyed = {index: found for index, line in enumerate(lines) if (found := split_key(line))}
    keys = {index: parse_key(key.plain) for index, (key, _) in keyed.items()}
    uses = Counter(key[0].low for key in keys.values() if key)
    looks = {
        index: (bool(split_key(lines[index], marked=True)), rest.plain[:1].islower())
        for index, (_, rest) in keyed.items()
    }
    starts: list[int] = []
    for index, key in keys.items():
        is_unlike = starts and looks[index] != looks[starts[0]]
        if not is_unlike or (_counts_on(keys[starts[-1]], key) and uses[key[0].low] == 1):
            starts.append(index)
    return set(starts)


def _numbered_lines(text: Text, line: int) -> Iterator[tuple[int, Text]]:
    """Cut at each new line, `<br>`, `<p>` and `<div>`, with the line of the file that each piece starts on."""
    text = text.transform(_without_paragraphs)
    flat = text.flat
    gaps = [gap.span() for gap in _BETWEEN_LINES.finditer(flat)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(flat)]
    for start, end, piece in zip([0, *ends], starts, text.pieces(list(zip(starts, ends, strict=True))), strict=False):
        line += flat.count("\n", start, end)
        if piece:
            yield line, piece


def _without_paragraphs(node: Node) -> Node | Text:
    return Text.of(Break(), *node.nodes, Break()) if has_style(node, "p", "div") else node


def _on_one_line(text: Text) -> Text:
    return Text.join(piece for _, piece in _numbered_lines(text, 0)).strip()


def _lists_in(text: Text) -> list[Styled]:
    return [node for node in text.find(Styled) if node.style in ("ol", "ul")]


def _html_list(prose: Prose) -> Loose | None:
    text = prose.text.transform(lambda node: Text(node.nodes) if has_style(node, "div") else node)
    found = _lists_in(text)
    if len(found) != 1 or found[0] not in text.nodes:
        return None
    written, place = found[0], text.nodes.index(found[0])
    before = Text(text.nodes[:place])
    stray = Text.of(*(node for node in written.nodes if not has_style(node, "li")), *text.nodes[place + 1 :])
    if stray.plain or stray.find(Picture):
        return None
    line = prose.line + before.flat.count("\n")
    items: list[Group] = []
    for node in written.nodes:
        if isinstance(node, Styled) and node.style == "li":
            number = written.start + len(items) if written.style == "ol" else 0
            items.append(_item(line, _on_one_line(Text(node.nodes)), number))
        line += Text((node,)).flat.count("\n")
    group = Group(prose.line, written.style, tuple(items), start=written.start)
    return Loose(_paragraph(prose.line, _on_one_line(before)), group, [prose])


def _paragraph(line: int, text: Text) -> Prose | None:
    return Prose(line, text) if text else None


def _item(line: int, text: Text, number: int = 0) -> Group:
    return Group(line, "li", (Prose(line, text),), start=number)
