"""Where entries come from: the rows of a table, the subsections of a heading, or pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import mean

from msgspec import structs

from generator.aids.blocks import View, views
from generator.aids.entries import CardEntry, EntryPart, Paragraph, paragraphs, passages
from generator.aids.rule_lines import word_cell
from generator.aids.stats import Stat, StatBlock, take_subtitle
from generator.aids.tables import TableView, key_label, sentences
from generator.model.card_tables import CardTable
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import Heading, Page, Prose, Section
from generator.model.sections import subsections_of
from generator.model.settings import Deck, Roles
from generator.model.tables import RollTable
from generator.model.text import DASHES, Break, Note, Picture, Slot, Text, styled

LONGEST_TITLE = 45
_WORDY = 32  # A column whose cells are longer than this, on average, is text and not a stat.
_NAMES = {"name", "title"}
_DESCRIPTIONS = {"description", "effect", "effects", "text", "details", "rules", "notes", "result"}
_NUMBERING = re.compile(r"[\d–+-]{1,7}")
_LEAD_IN = re.compile(rf"([^.:—–]{{2,{LONGEST_TITLE}}}?)(?::| [—–-]|—) ?(?=\S)")


def row_entries(kit: Kit, table: CardTable, deck: Deck) -> Iterator[CardEntry]:
    """A card for each row. In a wide table with no die, a row with one cell is a heading over those below it."""
    columns, heading = _Columns(kit, table, deck), Text()
    for number, cells in enumerate(table.rows):
        if not table.rolled and columns.is_heading(cells):
            heading = cells[0]
            continue
        if table.rolled:
            cells = tuple(word_cell(kit, *pair) for pair in zip(table.rolled.columns, cells, strict=True))
        inner = [kit.tables[slot.table] for cell in cells for slot in cell.find(Slot) if slot.table]
        entry = columns.entry(tuple(map(_without_second_roll, cells)) if inner else cells)
        if table.rolled:
            row = table.rolled.rows[number]
            body = (*entry.body, *chain(*map(_second_roll, inner)), *paragraphs(sentences(row)))
            entry = structs.replace(entry, key=key_label(table.rolled, row).plain, body=body)
        yield _with_notes(kit, table.file, structs.replace(entry, subtitle=entry.subtitle or heading))


def _without_second_roll(cell: Text) -> Text:
    return cell.transform(lambda node: "" if isinstance(node, Slot) and node.table else node).strip()


def _second_roll(inner: RollTable) -> Iterator[Paragraph]:
    """The die and rows of a table inside a row, which all go on that row's card."""
    yield Paragraph(Text.of(inner.dice.label), "heading")
    for row in inner.rows:
        yield Paragraph(Text.join([styled("strong", key_label(inner, row)), Text.join(row.cells, " · ")]))


class _Columns:
    """What each of a table's columns is on a card."""

    def __init__(self, kit: Kit, table: CardTable, deck: Deck) -> None:
        self._table = table
        roles = kit.roles_of(table.rolled) if table.rolled else Roles()
        self._labels = list(table.columns)
        for name, short in roles.short.items():
            self._labels[table.column(name)] = short
        self._subtitle = table.column(roles.subtitle) if roles.subtitle else None
        self._filled = [[row[n] for row in table.rows if row[n]] for n in range(len(table.columns))]
        self._pictures = {n for n, cells in enumerate(self._filled) if cells and not any(c.plain for c in cells)}
        self._choosers = {table.column(name) for name in (deck.colour, deck.back) if name and name[0] != "#"}
        self._key = 0 if not table.rolled and _is_numbering(table) else None
        apart = {self._key, self._subtitle, *self._pictures, *map(table.column, roles.aside)}
        self._shown = [n for n in range(len(table.columns)) if n not in apart]
        are_equals = bool(table.rolled and table.rolled.kind != "record" and len(self._shown) > 1)
        if deck.column:
            named = [n for n in self._shown[:1] if not table.rolled]  # With no die, the first column names the row.
            self._shown = list(dict.fromkeys([*named, table.column(deck.column), *self._choosers]))
        self._title = self._title_column(deck, are_equals and not deck.column)
        self._rest = [n for n in self._shown if n != self._title]
        self._prose = [n for n in self._rest if n not in self._choosers and self._is_prose(n, are_equals)]

    def _title_column(self, deck: Deck, are_equals: bool) -> int | None:
        if deck.feature:
            return self._table.column(deck.feature)
        free = [n for n in self._shown if n not in self._choosers]
        named = [n for n in free if loose(self._table.columns[n]) in _NAMES]
        worded = [n for n in free if any(letter.isalpha() for cell in self._filled[n] for letter in cell.plain)]
        return None if are_equals else next(iter(named + worded + free), None)

    def _is_prose(self, column: int, are_equals: bool) -> bool:
        lengths = [len(cell.plain) for cell in self._filled[column]] or [0]
        alone = len(set(self._rest) - self._choosers) == 1 and mean(lengths) > 14 and not are_equals
        return alone or mean(lengths) > _WORDY or loose(self._table.columns[column]) in _DESCRIPTIONS

    def is_heading(self, cells: Sequence[Text]) -> bool:
        stands_out = len(cells[0].nodes) == 1 and cells[0].opens_with("strong", "b", "em", "i")
        return len(cells) > 2 and stands_out and not any(cells[1:])

    def entry(self, cells: Sequence[Text]) -> CardEntry:
        title, opening = _title_and_rest(_without_pictures(cells[self._title]) if self._title is not None else Text())
        body: list[EntryPart] = []
        unprinted = self._choosers - set(self._rest)  # Such as a column of pictures for the back.
        stats = [Stat(self._labels[n], cells[n]) for n in (*self._rest, *unprinted) if n not in self._prose]
        if stats := [stat for stat in stats if stat.value and stat.value.plain not in DASHES]:
            body.append(StatBlock(0, tuple(stats)))
        body += paragraphs(opening)
        for n in (n for n in self._prose if cells[n]):
            is_plain = len(self._prose) == 1 or loose(self._labels[n]) in _DESCRIPTIONS - {"notes"}
            lead_in = Text() if is_plain else styled("stat-label", self._labels[n])
            body += paragraphs(Text.join([lead_in, cells[n]]))
        drawn = [n for n in (*sorted(self._pictures - self._choosers), self._title) if n is not None]
        return CardEntry(
            title=title,
            key="" if self._key is None else cells[self._key].plain,
            subtitle=Text() if self._subtitle is None else cells[self._subtitle],
            body=tuple(body),
            art=next((picture for n in drawn for picture in cells[n].find(Picture)), None),
        )


def _is_numbering(table: CardTable) -> bool:
    """Whether its first column only numbers its rows."""
    is_unnamed = table.columns[0].lower().strip(".") in ("", "#", "no", "number", "roll")
    return is_unnamed and len(table.columns) > 1 and all(_NUMBERING.fullmatch(row[0].plain) for row in table.rows)


def _title_and_rest(cell: Text) -> tuple[Text, Text]:
    """A short cell is a title. A long one may open with its own: in bold, or before a colon or dash."""
    flat, is_one_line = cell.flat, not cell.find(Break)
    if cell.opens_with("strong", "b"):
        title = Text(cell.nodes[:1])
        rest = flat[len(title.flat) :]
        is_apart = title.plain.endswith((".", ":")) or not rest.lstrip(" ")[:1].islower()
        if len(title.plain) <= LONGEST_TITLE and is_apart:
            start = len(flat) - len(rest.lstrip(" .:—–-"))
            return title.slice(0, len(title.flat.rstrip(" .:"))), cell.slice(start).strip()
    if len(cell.plain) <= LONGEST_TITLE and is_one_line and not cell.plain.endswith("."):
        return cell, Text()
    if (lead_in := _LEAD_IN.match(flat)) and len(lead_in[1].split()) <= 4 and not lead_in[1][-1].isdigit():
        return cell.slice(0, lead_in.end(1)), cell.slice(lead_in.end())
    return Text(), cell


def _without_pictures(text: Text) -> Text:
    return text.transform(lambda node: Text() if isinstance(node, Picture) else node).strip()


def section_entries(kit: Kit, section: Section) -> Iterator[CardEntry]:
    """A card for each subsection. A section that has none, or has stats of its own, is itself the card."""
    beneath = subsections_of(kit, section)
    if not beneath or (_labels(kit, section) and not any(_is_its_like(kit, each, section) for each in beneath)):
        yield from _entries(kit, section.file, _title_of(section), [section, *beneath])
    else:
        repeats = Counter(each.name for each in beneath)
        yield from (entry for family in _families(beneath) for entry in _family_entries(kit, family, repeats))


def _families(sections: Sequence[Section]) -> Iterator[list[Section]]:
    """Each of the outermost sections, with those beneath it."""
    family: list[Section] = []
    for section in sections:
        if family and section.level <= family[0].level:
            yield family
            family = []
        family.append(section)
    yield from [family] if family else []


def _family_entries(kit: Kit, family: list[Section], repeats: Counter[str]) -> Iterator[CardEntry]:
    """A deeper heading is part of its parent's card ("Actions"), unless it is an entry itself ("Bear, Polar")."""
    parent, kept, apart = family[0], [family[0]], []
    only_groups = not _own_views(kit, parent)  # Such as "First level", or a letter of the alphabet.
    for child in _families(family[1:]):
        is_unique = repeats[child[0].name] == 1
        if is_unique and (only_groups or _is_its_like(kit, child[0], parent)):
            apart.append(child)
        else:
            kept += child
    if not (only_groups and apart and kept == [parent]):
        yield from _entries(kit, parent.file, _title_of(parent), kept)
    for child in apart:
        for entry in _family_entries(kit, child, repeats):
            heads_them = only_groups and len(parent.name) > 1 and parent.name not in entry.title.plain
            yield structs.replace(entry, subtitle=entry.subtitle or _title_of(parent)) if heads_them else entry


def _is_its_like(kit: Kit, child: Section, parent: Section) -> bool:
    labels, above = _labels(kit, child), _labels(kit, parent)
    return len(labels & above if above else labels) >= 2


def _labels(kit: Kit, section: Section) -> set[str]:
    """Those of its own stats, if it has two or more."""
    found = list(passages(_own_views(kit, section)))
    labels = {stat.label for block in found if isinstance(block, StatBlock) for stat in block.stats}
    for table in (block for block in found if isinstance(block, TableView)):  # Several kinds, side by side.
        labels |= {row.cells[0].text.plain for row in table.rows if row.cells[0].text.opens_with("stat-label")}
    return labels if len(labels) > 1 else set()


def _own_views(kit: Kit, section: Section) -> list[View]:
    shown = views(kit, section.file, section.blocks, regions=False)
    return [view for view in shown if not isinstance(view, Heading) and not (isinstance(view, Prose) and not view.text)]


def _title_of(section: Section) -> Text:
    first = next(iter(section.blocks), None)
    return first.text if isinstance(first, Heading) else Text.of(section.name)


def page_entries(kit: Kit, page: Page) -> list[CardEntry]:
    """Its front matter comes first among its stats."""
    headings = (block.text for block in page.blocks[:1] if isinstance(block, Heading))
    matter = [Stat(label, value) for label, value in page.front_matter]
    return _entries(kit, page.file, next(headings, Text.of(page.title)), page.sections, matter)


def _entries(
    kit: Kit, file: str, title: Text, sections: Sequence[Section], matter: Sequence[Stat] = ()
) -> list[CardEntry]:
    """One entry, unless it is a run of them: names in bold or under headings, each followed by stats like the last."""
    shown = views(kit, file, [block for section in sections for block in section.blocks], regions=False)
    body = list(passages(shown))
    while body and _heading(body[0]).plain == title.plain != "":
        del body[0]
    starts = _starts_of_entries(body)
    if not starts:
        return [_entry(kit, file, title, body, matter)]
    opening = [_entry(kit, file, title, body[: starts[0]], matter)] if starts[0] else []
    spans = pairwise([*starts, len(body)])
    return opening + [_entry(kit, file, _heading(body[start]), body[start + 1 : stop]) for start, stop in spans]


def _heading(part: EntryPart) -> Text:
    return part.text if isinstance(part, Paragraph) and part.kind == "heading" else Text()


def _starts_of_entries(body: Sequence[EntryPart]) -> list[int]:
    labels = [{stat.label for stat in part.stats} - {""} if isinstance(part, StatBlock) else set() for part in body]
    starts, usual = [], next(filter(None, labels), set())
    for index, part in enumerate(body):
        below = (n for n in range(index + 1, min(index + 3, len(body))) if labels[n] or _heading(body[n]))
        if _heading(part) and len(labels[next(below, index)] & usual) >= 2:
            starts.append(index)
    return starts if len(starts) > 1 and not any(labels[: starts[0]]) else []


def _entry(kit: Kit, file: str, title: Text, body: list[EntryPart], matter: Sequence[Stat] = ()) -> CardEntry:
    art = _take_art(body) or next(
        (each for text in (title, *(s.value for s in matter)) for each in text.find(Picture)), None
    )
    subtitle = Text()
    if body and isinstance(opening := body[0], Paragraph | StatBlock):
        subtitle = _take_subtitle(opening, body)
    written = {loose(stat.label) for part in body if isinstance(part, StatBlock) for stat in part.stats}
    if new := tuple(stat for stat in matter if stat.value.plain and loose(stat.label) not in written):
        if body and isinstance(body[0], StatBlock):
            body[0] = StatBlock(0, (*new, *body[0].stats))
        else:
            body.insert(0, StatBlock(0, new))
    entry = CardEntry(title=_without_pictures(title), subtitle=subtitle, body=tuple(body), art=art)
    return _with_notes(kit, file, entry)


def _take_subtitle(opening: Paragraph | StatBlock, body: list[EntryPart]) -> Text:
    """Takes it out of the body."""
    if isinstance(opening, StatBlock):
        subtitle, (others,) = take_subtitle([opening])
        body[0] = others if isinstance(others, StatBlock) else opening
        return subtitle
    following = [part for part in body[1:2] if isinstance(part, StatBlock)]
    subtitle, _ = take_subtitle([Prose(0, opening.text), *following])
    if opening.kind == "heading" or opening.marker or not subtitle:
        return Text()
    del body[0]
    return subtitle


def _take_art(body: list[EntryPart]) -> Picture | None:
    """The first picture that stands alone, or that opens a paragraph. It is taken out of the body."""
    for index, part in enumerate(body):
        if isinstance(part, Picture):
            del body[index]
            return part
        if isinstance(part, Paragraph) and isinstance(first := part.text.nodes[0], Picture):
            body[index] = structs.replace(part, text=Text(part.text.nodes[1:]).strip())
            return first
    return None


def _with_notes(kit: Kit, file: str, entry: CardEntry) -> CardEntry:
    """A card carries its own footnotes. A kit's rulings are gathered elsewhere, so the page has none."""
    notes = kit.links.pages[file].notes
    if not notes:
        return entry
    texts = (entry.title, entry.subtitle, *entry.texts, *(stat.value for stat in entry.stats))
    marks = {note.mark for text in texts for note in text.find(Note)}
    footnotes = [
        Paragraph(Text.of(f"[{note.title.plain}] ", part.text), "flavour")
        for note in notes
        if note.title.plain in marks
        for part in passages(views(kit, file, note.blocks))
        if isinstance(part, Paragraph)
    ]
    return structs.replace(entry, body=(*entry.body, *footnotes))
