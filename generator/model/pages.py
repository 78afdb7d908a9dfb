"""A Markdown file as blocks and sections."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from generator.model.tables import RollTable
from generator.model.text import Text


class Heading(Struct, frozen=True, tag=True):
    line: int
    level: int
    text: Text
    anchor: str


class Prose(Struct, frozen=True, tag=True):
    """A paragraph, code block or other stretch of finished HTML."""

    line: int
    html: str


class Field(Struct, frozen=True, tag=True):
    """A `Key: value` line whose key Rollpress knows, such as `Shrinks on: 1-2`."""

    line: int
    key: str
    value: Text
    html: str


class GridRow(Struct, frozen=True):
    line: int
    cells: tuple[Text, ...]
    spans: tuple[int, ...] = ()  # The columns that each cell covers; 0 for one that is covered.


class Table(Struct, frozen=True, tag=True):
    """A table as written, and the roll tables that were read from it."""

    line: int
    anchor: str
    caption: Text
    header: GridRow | None
    rows: tuple[GridRow, ...]
    rolls: tuple[str, ...] = ()  # Keys of `Kit.tables`. A later half of a split table repeats the first's.


class Group(Struct, frozen=True, tag=True):
    """Blocks inside a list, a list item, a quotation, a callout or a footnote."""

    line: int
    tag: str  # ul, ol, li, blockquote, aside or note.
    blocks: tuple["Block", ...]
    title: Text = Text()
    anchor: str = ""
    start: int = 1  # Of a numbered list or item, as written.
    rolls: tuple[str, ...] = ()  # A list can be a roll table.


Block = Heading | Prose | Field | Table | Group


class Section(Struct, frozen=True):
    """A heading and the blocks up to the next heading of any level."""

    id: str
    name: str
    file: str
    line: int
    anchor: str
    level: int
    blocks: tuple[Block, ...]

    @property
    def ref(self) -> str:
        return f"{self.file}#{self.id}"

    def fields(self) -> dict[str, Field]:
        return {block.key: block for block in walk(self.blocks) if isinstance(block, Field)}


class Link(Struct, frozen=True):
    """A link or image that points inside the kit."""

    line: int
    href: str
    image: bool = False


class Page(Struct, frozen=True):
    file: str
    title: str
    sections: tuple[Section, ...]
    notes: tuple[Group, ...] = ()
    tables: tuple[RollTable, ...] = ()  # As read. `Kit.tables` has them with their effects and links.
    anchors: dict[str, str] = {}  # The slug of anything a link may name, to its anchor.
    links: tuple[Link, ...] = ()
    private: bool = False
    order: float | None = None
    description: str = ""

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for section in self.sections for block in section.blocks)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)
