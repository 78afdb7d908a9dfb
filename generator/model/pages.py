"""A Markdown file as blocks and sections."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from generator.model.tables import NearMiss, RollTable
from generator.model.text import Styled, Target, Text, styled


class Heading(Struct, frozen=True, tag=True):
    line: int
    level: int
    text: Text
    anchor: str


class Prose(Struct, frozen=True, tag=True):
    """A paragraph, a stretch of the author's HTML, a code block, a rule, a table's subtitle, or a break in a book."""

    line: int
    text: Text
    kind: Literal["paragraph", "html", "code", "rule", "subtitle", "page-break", "column-break"] = "paragraph"
    weight: int | None = None  # Of an item such as `Perch ^6`. It may be only the block's id, and so is not printed.

    @property
    def element(self) -> Text:
        """Its text inside the tag that sets it apart."""
        if self.kind == "subtitle":
            return styled("subheading", self.text)
        if self.kind in ("page-break", "column-break"):
            return Text()
        tag = {"paragraph": "p", "html": "div", "code": "pre", "rule": "hr"}[self.kind]
        return Text((Styled(tag, self.text.nodes),))


class Field(Struct, frozen=True, tag=True):
    """A `Key: value` line whose key Rollpress knows, such as `Shrinks on: 1-2`."""

    line: int
    key: str
    value: Text
    text: Text  # The whole line.


class GridRow(Struct, frozen=True):
    line: int
    cells: tuple[Text, ...]
    spans: tuple[int, ...] = ()  # The columns that each cell covers; 0 for one that is covered.
    joined: tuple[int, ...] = ()  # The columns where the cell above spans this row too. Its words may be repeated here.
    is_heading: bool = False  # It is a lower tier of the header.


class Table(Struct, frozen=True, tag=True):
    """A table as written, and the roll tables that were read from it."""

    line: int
    anchor: str
    caption: Text
    header: GridRow | None
    rows: tuple[GridRow, ...]
    rolls: tuple[str, ...] = ()  # Keys of `Kit.tables`. A later half of a split table repeats the first's.


class Group(Struct, frozen=True, tag=True):
    """Blocks inside a list, a list item, a quotation, a callout, a footnote, a stat block and so on."""

    line: int
    tag: str  # ul, ol, li, blockquote, aside, note, secret, statblock, wide or embed.
    blocks: tuple["Block", ...]
    title: Text = Text()
    anchor: str = ""
    start: int = 1  # Of a numbered list or item, as written.
    rolls: tuple[str, ...] = ()  # A list can be a roll table.
    source: Target | None = None  # What an embed shows.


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


class WrittenLink(Struct, frozen=True):
    """A link or image that points inside the kit."""

    line: int
    target: Target
    image: bool = False
    inlined: bool = False  # An embed or a Dice Roller call, which takes words from where it points.


class Page(Struct, frozen=True):
    file: str
    title: str
    sections: tuple[Section, ...]
    notes: tuple[Group, ...] = ()
    tables: tuple[RollTable, ...] = ()  # As read. `Kit.tables` has them with their effects and links.
    anchors: dict[str, str] = {}  # The slug of anything a link may name, to its anchor.
    links: tuple[WrittenLink, ...] = ()
    private: bool = False
    order: float | None = None
    description: str = ""
    parent: tuple[str, ...] = ()  # The titles of the pages that its front matter puts it under, outermost first.
    front_matter: tuple[tuple[str, Text], ...] = ()  # The author's own fields, such as a spell's level.
    keywords: dict[str, str] = {}  # Other words that a search finds a section by. The page's own have no anchor.
    block_ids: dict[str, tuple[int, bool]] = {}  # Each `^id`: its line, and whether it names a whole list or quotation.
    near_misses: tuple[NearMiss, ...] = ()

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for section in self.sections for block in section.blocks)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Embedded blocks are left out. They belong to the page that they were written on."""
    for block in blocks:
        yield block
        if isinstance(block, Group) and not block.source:
            yield from walk(block.blocks)
