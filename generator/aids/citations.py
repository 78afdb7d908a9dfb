"""Which tables the rules refer to most, for a screen that has no room for them all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from generator.model.kit import Kit
from generator.model.pages import Group, Heading, Page, Table, walk
from generator.model.tables import RollTable
from generator.model.text import Link, Slot, Text

# What one page's references to a table are worth.
_STEP, _LINK, _INSTRUCTION, _MENTION, _LINK_TO_ITS_PAGE = 20, 4, 3, 1, 0.5
_WORD = re.compile(r"\w+")
_OF_ROLLING = {"table", "roll", "chart", "check"}


def rank_tables(kit: Kit) -> dict[str, int]:
    """Each table's place, from 1. Among equals, each page gets its turn. A copy of another table comes last."""
    scores = _count_references(kit)
    turns: dict[str, int] = {}
    taken: Counter[tuple[str, float]] = Counter()
    for table in kit.tables.values():
        turns[table.ref] = taken[table.file, scores[table.ref]]
        taken[table.file, scores[table.ref]] += 1
    order = sorted(kit.tables.values(), key=lambda t: (t.broken, -scores[t.ref], turns[t.ref], len(t.rows)))
    firsts: dict[tuple[str, ...], str] = {}
    for table in order:
        firsts.setdefault(tuple(cell.plain for row in table.rows for cell in row.cells), table.ref)
    originals = set(firsts.values())
    order.sort(key=lambda table: table.ref not in originals)
    return {table.ref: rank for rank, table in enumerate(order, 1)}


def _count_references(kit: Kit) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for procedure in kit.procedures:
        scores.update(dict.fromkeys(procedure.steps, _STEP))
    by_place, by_first_word = _places(kit), defaultdict(list)
    for table in kit.tables.values():
        if name := [word for word in _stems(table.name) if word not in _OF_ROLLING]:
            by_first_word[name[0]].append((name, table))
    for page in kit.pages if kit.tables else ():
        worth: dict[str, float] = defaultdict(
            float
        )  # A page counts once for each table, however often it repeats itself.
        for text in _texts(page):
            for ref, value in (*_linked(kit, text, by_place), *_mentioned(text, by_first_word)):
                worth[ref] = max(worth[ref], value)
        for ref, value in worth.items():
            scores[ref] += value / 2 if kit.tables[ref].file == page.file else value
    return scores


def _places(kit: Kit) -> dict[tuple[str, str | None], list[str]]:
    """The tables that a link to each page or anchor leads to."""
    places: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for page in (page for page in kit.pages if page.tables):
        for section in page.sections:
            for block in (block for block in walk(section.blocks) if isinstance(block, Table | Group)):
                for anchor in {"", section.anchor, block.anchor}:
                    places[page.file, anchor] += block.rolls
    return dict(places)


def _texts(page: Page) -> Iterator[Text]:
    for block in walk(page.blocks):
        if isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row.cells)
        elif not isinstance(block, Group | Heading):
            yield block.text


def _linked(kit: Kit, text: Text, by_place: dict[tuple[str, str | None], list[str]]) -> Iterator[tuple[str, float]]:
    for node in text.walk():
        target = node.target if isinstance(node, Link | Slot) else None
        if target and not isinstance(target, str) and (place := kit.links.resolve(target)):
            refs = by_place.get((place.file, place.anchor), [])
            yield from ((ref, _LINK if place.anchor or len(refs) == 1 else _LINK_TO_ITS_PAGE) for ref in refs)


def _mentioned(text: Text, by_first_word: dict[str, list[tuple[list[str], RollTable]]]) -> Iterator[tuple[str, float]]:
    """A name of one word is an everyday word too, so it counts only in "the Weather table" or "roll on Weather"."""
    words = _stems(text.plain)
    for at, word in enumerate(words):
        for name, table in by_first_word.get(word, ()):
            end = at + len(name)
            if words[at:end] == name:
                before = [word for word in words[max(0, at - 3) : at] if word != "the"][-2:]
                if _OF_ROLLING.intersection(words[end : end + 1]) or before in (["roll", "on"], ["roll", "for"]):
                    yield table.ref, _INSTRUCTION
                elif len(name) > 1:
                    yield table.ref, _MENTION


def _stems(words: str) -> list[str]:
    return [word.removesuffix("s") for word in _WORD.findall(words.lower())]
