"""An entry is what one card says, wherever it came from: a title, stats, and text that may run on to further faces."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View
from generator.aids.stats import Stat, StatBlock, find_stats, is_bold_line
from generator.aids.tables import PrintedCell, RowView, TableView
from generator.model.pages import Heading, Prose
from generator.model.text import BLOCK_TAGS, Break, Node, Picture, Styled, Target, Text, has_style, styled


class Paragraph(Struct, frozen=True, tag=True):
    text: Text
    kind: Literal["text", "heading", "title", "flavour", "stat"] = "text"
    depth: int = 0  # Of lists and quotations around it.
    marker: str = ""  # A list item's bullet or number.


class Figures(Struct, frozen=True, tag=True):
    """Stats that are set large, side by side."""

    stats: tuple[Stat, ...]


class Tally(Struct, frozen=True, tag=True):
    """Boxes to tick."""

    count: int


EntryPart = Paragraph | StatBlock | Figures | Tally | TableView | Picture


class Back(Struct, frozen=True):
    label: str = ""
    colour: str = ""
    art: Target | str = ""


class CardEntry(Struct, frozen=True, kw_only=True):
    title: Text = Text()
    subtitle: Text = Text()
    body: tuple[EntryPart, ...] = ()
    key: str = ""  # The roll that gives it.
    art: Picture | None = None
    number: str = ""  # Such as `12/50`.
    group: str = ""  # Named at the foot, so that nothing is told by colour alone.
    colour: str = ""
    back: Back = Back()

    @property
    def stats(self) -> list[Stat]:
        return [stat for part in self.body if isinstance(part, StatBlock | Figures) for stat in part.stats]

    @property
    def texts(self) -> list[Text]:
        """Its paragraphs."""
        return [part.text for part in self.body if isinstance(part, Paragraph)]

    def transform(self, change: Callable[[Node], Node | Text]) -> "CardEntry":
        """As `Text.transform`, for all but its tables."""

        def changed(part: EntryPart) -> EntryPart:
            if isinstance(part, StatBlock | Figures):
                return structs.replace(part, stats=tuple(Stat(s.label, s.value.transform(change)) for s in part.stats))
            return structs.replace(part, text=part.text.transform(change)) if isinstance(part, Paragraph) else part

        title, subtitle = self.title.transform(change), self.subtitle.transform(change)
        return structs.replace(self, title=title, subtitle=subtitle, body=tuple(map(changed, self.body)))


class EntryDeck(Struct, frozen=True, kw_only=True):
    """What all the cards of a deck of entries share."""

    file: str
    title: str
    colour: str
    place: str = ""
    imprint: Text = Text()  # The seed and edition, where there is chance in the deck.
    continues_on_back: bool = False


def passages(shown: Iterable[View], depth: int = 0) -> Iterator[EntryPart]:
    """Blocks as a flat run, which can be cut anywhere to go on to another face."""
    for view in find_stats(list(shown)):
        if isinstance(view, GroupView):
            yield from _group(view, depth)
        elif isinstance(view, Heading):
            yield Paragraph(view.text, "heading", depth)
        elif isinstance(view, Prose) and is_bold_line(view.text) and not depth:
            yield Paragraph(view.text.transform(_unemphasised), "heading")
        elif isinstance(view, Prose):
            yield from paragraphs(view.text.transform(_keep_lines) if view.kind == "code" else view.text, depth)
        elif isinstance(view, TableView):
            yield from [Paragraph(view.caption, "heading")] if view.caption else []
            rows = tuple(RowView(0, _as_a_stat(row.cells)) for row in view.rows)
            header = view.header
            if not header and view.width > 3 and len(rows) > 3 and rows[0].cells == view.rows[0].cells:
                header, rows = rows[0].cells, rows[1:]  # It is needed again wherever the table is cut.
            yield structs.replace(view, line=0, caption=Text(), anchor="", header=header, rows=rows)
        else:
            yield StatBlock(0, view.stats)  # With no line, an edit further up the page leaves this card as it was.


def _unemphasised(node: Node) -> Node | Text:
    return Text(node.nodes) if has_style(node, "strong", "b") else node


def _keep_lines(node: Node) -> Node | Text:
    return Text.join(node.split("\n"), Break()) if isinstance(node, str) else node


def _as_a_stat(cells: tuple[PrintedCell, ...]) -> tuple[PrintedCell, ...]:
    """In a table of a creature's kinds, `Morale:` is a label, and a value with nothing beside it may run across."""
    label, *values = cells
    if not values or not label.text.flat.endswith(":"):
        return cells
    if not any(value.text for value in values[1:]):
        values = [PrintedCell(values[0].text, span=sum(value.span for value in values))]
    return (PrintedCell(styled("stat-label", label.text.slice(0, len(label.text.flat) - 1)), span=label.span), *values)


def paragraphs(text: Text, depth: int = 0) -> Iterator[EntryPart]:
    """One paragraph, or several where the author's HTML has blocks. A picture on its own is set apart."""
    for piece in _between_blocks(text.nodes):
        words = piece.transform(_inline).strip()
        if words.plain:
            yield Paragraph(words, depth=depth)
        else:
            yield from words.find(Picture)


def _between_blocks(nodes: Iterable[Node]) -> Iterator[Text]:
    run: list[Node] = []
    for node in nodes:
        if has_style(node, *BLOCK_TAGS):
            yield Text(tuple(run))
            yield from _between_blocks(("• ", *node.nodes) if node.style == "li" else node.nodes)
            run = []
        else:
            run.append(node)
    yield Text(tuple(run))


def _inline(node: Node) -> Node | Text:
    return Text.of(*node.nodes, Break()) if isinstance(node, Styled) and node.style in BLOCK_TAGS else node


def _group(group: GroupView, depth: int) -> Iterator[EntryPart]:
    if group.tag not in ("ul", "ol"):
        inner = list(passages(group.blocks, depth))
        is_stat_block = any(isinstance(part, StatBlock) for part in inner)  # Many authors put one in a quotation.
        is_quoted = group.tag in ("blockquote", "aside") and not is_stat_block
        yield from [Paragraph(group.title, "heading", depth)] if group.title else []
        for part in inner:
            is_flavour = is_quoted and isinstance(part, Paragraph) and part.kind == "text"
            yield structs.replace(part, kind="flavour") if is_flavour else part
        return
    for number, item in enumerate(group.blocks, group.start):
        marker = f"{number}." if group.tag == "ol" else "•"
        for part in passages(item.blocks if isinstance(item, GroupView) else [item], depth + 1):
            if isinstance(part, StatBlock):  # Among items that are not stats, it is an item like them.
                part = Paragraph(Text.join(map(stat_text, part.stats), " · "), depth=depth + 1)
            if isinstance(part, Paragraph) and marker:
                part, marker = structs.replace(part, marker=marker), ""
            yield part


def stat_text(stat: Stat) -> Text:
    return Text.of(Styled("stat-label", (stat.label,)), " ", stat.value) if stat.label else stat.value
