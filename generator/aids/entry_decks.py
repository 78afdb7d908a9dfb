"""A deck of entries as kit.toml asks for it: which are in it, their large figures, their colours and their backs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import PurePosixPath

from msgspec import structs

from generator.aids.blocks import views
from generator.aids.entries import Back, CardEntry, EntryDeck, EntryPart, Figures, Paragraph, Tally, passages
from generator.aids.entry_sources import page_entries, row_entries, section_entries
from generator.aids.pages import RULINGS_FILE, quoted
from generator.aids.palette import colours, group_colours, is_colour
from generator.aids.rulings import point_to_rulings
from generator.aids.stats import Stat, StatBlock
from generator.model.card_tables import find_card_table
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.settings import Deck, Reference
from generator.model.tables import RollTable
from generator.model.text import Picture, Text
from generator.parse.files import is_covered
from generator.parse.titles import is_index
from generator.play.decks import find_rolled
from generator.words.language import colon, worded

_FIGURE = re.compile(r"[-+−]?\d[\d\s.,/()*+−–%'-]{0,8}|\d*d\d+(?:[-+−]\d+)?")
_LONGEST_CHOSEN_FIGURE = 12
_COLOUR_LABELS = ("colour", "color")
_MOSTLY = 0.75


def entry_deck(kit: Kit, deck: Deck) -> tuple[EntryDeck, list[CardEntry]]:
    """For a deck made from a table, sections or pages. Its reference cards come last."""
    name, files, entries = _gather(kit, deck)
    entries = [entry for entry in entries if not _is_left_out(deck, entry.title.plain)]
    shared = EntryDeck(
        file=deck.file,
        title=deck.title or name,
        colour=colours(kit)[""],
        continues_on_back=(deck.continues or ("card" if deck.table else "back")) == "back",
    )
    return shared, [*dress(kit, deck, entries), *reference_entries(kit, deck, kit.credits(files))]


def _gather(kit: Kit, deck: Deck) -> tuple[str, set[str], list[CardEntry]]:
    """The deck's usual title, the files that it draws on, and its entries."""
    if deck.table:
        table = find_card_table(kit, deck.table)
        name = f"{table.name}{colon()}{table.columns[table.column(deck.column)]}" if deck.column else table.name
        return name, {table.file}, list(row_entries(kit, table, deck))
    if deck.sections:
        sections = [kit.section_names.find(name) for name in deck.sections]
        entries = [entry for section in sections for entry in section_entries(kit, section)]
        name = sections[0].name if len(sections) == 1 else kit.settings.title
        return name, {section.file for section in sections}, entries
    chosen = {page.file: page for pattern in deck.pages for page in kit.pages if is_covered(page.file, pattern)}
    pages = [page for file, page in chosen.items() if file != RULINGS_FILE and not _is_left_out(deck, file)]
    folders = {page.file.rpartition("/")[0].rpartition("/")[2] for page in pages}
    name = (folders.pop() if len(folders) == 1 else "") or kit.settings.title
    entries = [
        entry
        for page in pages
        for entry in page_entries(kit, page)
        if len(entry.stats) > 1 or not _fronts_its_folder(deck, page.file, chosen)
    ]
    return name[:1].upper() + name[1:], set(chosen), entries


def _fronts_its_folder(deck: Deck, file: str, files: Iterable[str]) -> bool:
    """Whether it is the index of other pages in the deck, and was not asked for by name."""
    path = PurePosixPath(file)
    is_front = is_index(file) or path.stem.lower() == path.parent.name.lower()
    if not is_front or file.lower() in map(str.lower, deck.pages):
        return False
    return any(other != file and path.parent in PurePosixPath(other).parents for other in files)


def _is_left_out(deck: Deck, name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) or is_covered(name, pattern) for pattern in deck.leave_out)


def dress(kit: Kit, deck: Deck, entries: Sequence[CardEntry]) -> list[CardEntry]:
    """Numbers the entries, and gives them what the deck chooses: colours, backs and large figures."""
    deck = structs.replace(deck, colour=deck.colour or _label_of_colours(entries))
    groups = [_group(deck, entry) for entry in entries]
    backs = [_value(entry, deck.back) for entry in entries]
    palette = group_colours(kit, [*groups, *(back.plain for back in backs)], deck.colours)
    chosen = {loose(label) for label in deck.stats} or _roles_figures(kit, deck)
    figures = chosen or _usual_figures(entries)
    hidden = {loose(label) for label in deck.hide}
    dressed = []
    for number, (entry, group, back) in enumerate(zip(entries, groups, backs, strict=True), 1):
        back_art = next((picture.source for picture in back.find(Picture)), "")
        body = [_shown(part, hidden, deck) if isinstance(part, StatBlock) else part for part in entry.body]
        dressed.append(
            structs.replace(
                entry,
                body=tuple(_chosen_first(body, figures) if chosen else _figures_in_place(body, figures)),
                number=f"{number}/{len(entries)}",
                group="" if is_colour(group) else group,
                colour=palette.get(group, ""),
                back=Back("" if is_colour(back.plain) else back.plain, palette.get(back.plain, ""), back_art),
            )
        )
    return dressed


def _label_of_colours(entries: Sequence[CardEntry]) -> str:
    """A field such as `Colour: #a3251f` can only be meant for the card."""
    stats = (stat for entry in entries for stat in entry.stats if loose(stat.label) in _COLOUR_LABELS)
    return next((stat.label for stat in stats if is_colour(stat.value.plain)), "")


def _value(entry: CardEntry, label: str) -> Text:
    labelled = [*entry.stats, Stat("subtitle", entry.subtitle)]
    return next((stat.value for stat in labelled if label and loose(stat.label) == loose(label)), Text())


def _group(deck: Deck, entry: CardEntry) -> str:
    """What chooses its colour: the field that `colour` names, or the first word of `colours` that is in it."""
    if deck.colour.startswith("#"):
        return deck.colour
    words = (_value(entry, deck.colour) if deck.colour else entry.subtitle).plain
    found = {name: at for name in deck.colours if (at := f"-{loose(words)}-".find(f"-{loose(name)}-")) >= 0}
    return min(found, key=lambda name: (found[name], -len(name)), default=words if deck.colour else "")


def _shown(block: StatBlock, hidden: set[str], deck: Deck) -> StatBlock:
    """Without the stats that the deck hides, or that are only there to give a colour or a back's picture."""

    def only_chooses(stat: Stat) -> bool:
        chooses = bool(stat.label) and loose(stat.label) in (loose(deck.colour), loose(deck.back))
        return chooses and (not stat.value.plain or is_colour(stat.value.plain) or loose(stat.label) in _COLOUR_LABELS)

    return StatBlock(0, tuple(s for s in block.stats if loose(s.label) not in hidden and not only_chooses(s)))


def _roles_figures(kit: Kit, deck: Deck) -> set[str]:
    """A table's own `stats`, under the labels that they print with."""
    if deck.procedure:
        table: RollTable | None = kit.tables[find_rolled(kit, deck.procedure).steps[0]]
    else:
        table = find_card_table(kit, deck.table).rolled if deck.table else None
    if not table:
        return set()
    roles = kit.roles_of(table)
    labels = (
        roles.short.get(c.id) or name
        for c in table.columns
        if c.id in roles.stats
        for name in (c.name, c.heading.plain)
    )
    return set(map(loose, labels))


def _usual_figures(entries: Sequence[CardEntry]) -> set[str]:
    """The labels whose values are nearly always short numbers, or in a deck of nothing but stats, short at all."""
    only_stats = sum(not entry.texts and not entry.art for entry in entries) >= _MOSTLY * len(entries)
    values = defaultdict(list)
    for stat in (stat for entry in entries for stat in entry.stats if stat.label):
        is_short = len(stat.value.plain) <= _LONGEST_CHOSEN_FIGURE
        values[loose(stat.label)].append(is_short if only_stats else bool(_FIGURE.fullmatch(stat.value.plain)))
    return {label for label, are_figures in values.items() if sum(are_figures) >= _MOSTLY * len(are_figures)}


def _is_figure(stat: Stat, labels: set[str]) -> bool:
    return loose(stat.label) in labels and 0 < len(stat.value.plain) <= _LONGEST_CHOSEN_FIGURE


def _chosen_first(body: list[EntryPart], labels: set[str]) -> Iterator[EntryPart]:
    stats = (stat for part in body if isinstance(part, StatBlock) for stat in part.stats)
    if large := tuple(stat for stat in stats if _is_figure(stat, labels)):
        yield Figures(large)
    for part in body:
        if not isinstance(part, StatBlock):
            yield part
        elif others := tuple(stat for stat in part.stats if not _is_figure(stat, labels)):
            yield StatBlock(0, others)


def _figures_in_place(body: list[EntryPart], labels: set[str]) -> Iterator[EntryPart]:
    """Two or more in a row are set large. One on its own stays among its neighbours."""
    for part in body:
        if not isinstance(part, StatBlock):
            yield part
            continue
        small: list[Stat] = []
        for are_figures, group in groupby(part.stats, key=lambda stat: _is_figure(stat, labels)):
            run = tuple(group)
            if are_figures and len(run) > 1:
                yield from [StatBlock(0, tuple(small))] if small else []
                yield Figures(run)
                small = []
            else:
                small += run
        yield from [StatBlock(0, tuple(small))] if small else []


def with_credits(references: Sequence[Reference], credits: list[Text]) -> list[Reference]:
    """A deck that owes credits always carries them."""
    if credits and not any(reference.credits for reference in references):
        return [*references, Reference(worded("Credits"), credits=True)]
    return list(references)


def reference_entries(kit: Kit, deck: Deck, credits: list[Text]) -> list[CardEntry]:
    """The cards that are not part of the deck proper."""
    return [_reference(kit, reference, credits) for reference in with_credits(deck.reference, credits)]


def _reference(kit: Kit, reference: Reference, credits: list[Text]) -> CardEntry:
    body: list[EntryPart] = [
        Paragraph(line) for line in (*credits, point_to_rulings(kit)) if line and reference.credits
    ]
    for section in quoted(kit, reference.sections):
        blocks = section.blocks[1:] if section.name == reference.title else section.blocks
        body += passages(views(kit, section.file, blocks, small=True, regions=False))
    if reference.text:
        body.append(Paragraph(kit.texts[reference.text]))
    if reference.tally:
        body.append(Tally(reference.tally))
    return CardEntry(title=Text.of(reference.title), body=tuple(body))
