"""What a pre-rolled list is a list of."""

from collections.abc import Iterator

from msgspec import Struct

from generator.model.card_tables import sections_called
from generator.model.kit import Kit
from generator.model.names import Names
from generator.model.pages import Prose, Section, walk
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Procedure
from generator.model.tables import RollTable

_FEWEST_WORDS = 10
_LONGEST_WORD = 24


class WordList(Struct, frozen=True):
    """Paragraphs of nothing but words and commas, as names are often given. A result takes one word from each."""

    name: str
    file: str
    paragraphs: tuple[tuple[str, ...], ...]


ListSource = RollTable | Procedure | WordList


def find_list_sources(kit: Kit, name: str) -> list[ListSource]:
    """A procedure, table or generator, or else all that can be rolled under a heading or on a page."""
    file, _, bare = name.rpartition("#")
    for names in (Names("procedure", kit.procedures), kit.table_names):
        try:
            return [names.find(name)]
        except UnknownName:
            if bare in names and not file:  # Several have this name.
                raise
    if found := [source for section in sections_called(kit, name) for source in _sources_in(kit, section)]:
        return list({id(source): source for source in found}.values())
    if sections_called(kit, name):
        hint = 'Put a die, such as "d6", at the head of its table. For a card of each row, use a [[deck]].'
        raise UnknownName(f'"{name}" has no table with a die, so it cannot be rolled', hint)
    known = (*(each.name for each in kit.procedures), *(each.name for each in kit.tables.values()))
    hint = suggest(name, known, "Give a table, a generator, a procedure, or a heading with tables beneath it.")
    raise UnknownName(f'there is nothing called "{name}" to roll', hint)


def _sources_in(kit: Kit, section: Section) -> Iterator[ListSource]:
    lists = [words for block in section.blocks if isinstance(block, Prose) and (words := _words_in(block))]
    if lists:
        yield WordList(section.name, section.file, tuple(lists))
    yield from (kit.tables[ref] for block in walk(section.blocks) for ref in getattr(block, "rolls", ()))


def _words_in(prose: Prose) -> tuple[str, ...]:
    words = [word.strip() for word in prose.text.plain.removesuffix(".").split(",")]
    is_a_list = len(words) >= _FEWEST_WORDS and all(len(w) <= _LONGEST_WORD and w.count(" ") < 3 for w in words)
    return tuple(dict.fromkeys(filter(None, words))) if is_a_list else ()
