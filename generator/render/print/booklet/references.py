"""Follows each link inside the book with "(p. N)", leaving room for the number."""

from msgspec import structs

from generator.aids.blocks import GroupView, View
from generator.aids.stats import Stat, StatBlock
from generator.aids.tables import PrintedCell, TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Link, Node, Slot, Target, Text, say, styled


class References:
    """`room` is as many digits as a page number may need."""

    def __init__(self, addresses: dict[Target, str], room: str) -> None:
        self._addresses = addresses
        self._page = styled("ref", " ", styled("whole", say("(p. {page})", page=styled("page-number", room))))
        self._section = ""
        self._given: set[str] = set()

    def add(self, view: View | StatBlock) -> View | StatBlock:
        """A place that one paragraph or table names twice is given its page once, and its own section not at all."""
        self._section = f"#{view.anchor}" if isinstance(view, Heading) else self._section
        self._given = {self._section}
        if isinstance(view, StatBlock) and self._addresses:
            return StatBlock(view.line, tuple(Stat(stat.label, self._text(stat.value)) for stat in view.stats))
        return self._view(view) if self._addresses and not isinstance(view, StatBlock) else view

    def _view(self, view: View) -> View:
        if isinstance(view, Prose):
            return structs.replace(view, text=self._text(view.text))
        if isinstance(view, GroupView):
            return structs.replace(view, blocks=tuple(map(self._view, view.blocks)))
        if isinstance(view, TableView):
            rows = (structs.replace(row, cells=tuple(map(self._cell, row.cells))) for row in view.rows)
            return structs.replace(view, rows=tuple(rows))
        return view

    def _cell(self, cell: PrintedCell) -> PrintedCell:
        return cell if cell.kind == "key" else structs.replace(cell, text=self._text(cell.text))

    def _text(self, text: Text) -> Text:
        return text.transform(self._node)

    def _node(self, node: Node) -> Node | Text:
        if not isinstance(node, Link | Slot) or not isinstance(node.target, Target):
            return node
        address = self._addresses.get(node.target)
        if not address or address in self._given or not Text((node,)).translated:
            return node
        self._given.add(address)
        words = node.nodes if isinstance(node, Link) else (node.words,)
        return Link(address, (*words, *self._page.nodes))
