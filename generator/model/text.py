"""Typed text: a tree of inline nodes that every stage can read, and that only `render` turns into HTML."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cached_property, lru_cache
from string import Formatter
from typing import TypeGuard, TypeVar

from msgspec import Struct, structs

from generator.model.dice import Dice
from generator.words.language import ENGLISH, Language, current_language

# In `Text.flat`, these stand for a line break and for any other node that has no words of its own.
LINE_BREAK = "\u2028"
OBJECT = "\ufffc"
DASHES = ("-", "–", "—")  # Alone in a cell, each means "nothing".
_ENDS_A_LINE = ("p", "li", "div")

# The styles that are HTML tags.
INLINE_TAGS = {"abbr", "b", "cite", "del", "em", "i", "ins", "kbd", "mark", "q", "s", "small", "span", "strong", "sub",
               "sup", "u"}  # fmt: skip
BLOCK_TAGS = {"blockquote", "dd", "div", "dl", "dt", "figcaption", "figure", "hr", "li", "ol", "p", "pre", "ul"}

# Set by `render` while it fills a template, since only it knows where links lead.
html_writer: ContextVar[Callable[["Text"], str]] = ContextVar("html_writer")


class Target(Struct, frozen=True, array_like=True, order=True):
    """A place or file inside the kit, as a link wrote it. `Kit.links.resolve` finds it."""

    origin: str  # The file that links.
    path: str = ""  # Empty for the same file.
    fragment: str = ""


class _Node(Struct, frozen=True, array_like=True, tag=True):
    pass


class Styled(_Node, frozen=True):
    """`style` is a tag that authors may use, such as `em`, or else a class of ours, such as `working`."""

    style: str
    nodes: tuple["Node", ...]
    start: int = 1  # Of an `ol`.


class Link(_Node, frozen=True):
    target: Target | str  # A string is an address outside the kit.
    nodes: tuple["Node", ...]


class Code(_Node, frozen=True):
    nodes: tuple["Node", ...]


class DiceText(_Node, frozen=True):
    written: str
    dice: Dice


class Picture(_Node, frozen=True):
    source: Target | str  # A string is a `data:` address.
    description: str = ""
    width: str = ""  # A CSS length, as is the height.
    height: str = ""


class Note(_Node, frozen=True):
    """The mark of a footnote."""

    target: Target
    mark: str


class Break(_Node, frozen=True):
    """A line break."""


class Slot(_Node, frozen=True):
    """A call for a table's result, such as Dice Roller's `dice: 2[[Loot#^gems]]|Colour`."""

    label: str  # What it prints as, until it is rolled.
    target: Target | None = None
    table: str = ""  # A key of `Kit.tables`, where that is known.
    count: int | Dice = 1
    column: str = ""
    any_cell: bool = False  # `|xy`: one cell from anywhere in the table.
    lookup: Dice | None = None  # `|lookup=2d6`: rolled in place of the table's own dice.

    @property
    def words(self) -> str:
        how = ", ".join(filter(None, [self.column, self.lookup.label if self.lookup else ""]))
        name = f"{self.label} ({how})" if how else self.label
        if self.count == 1:
            return name
        return f"{self.count.label if isinstance(self.count, Dice) else self.count} × {name}"


class Blank(_Node, frozen=True):
    """A gap that a roll fills."""

    index: int


class Phrase(_Node, frozen=True):
    """A sentence of our own, kept as its English and its arguments so that it can be translated. See `say`."""

    message: str
    arguments: tuple[tuple[str, "Text | str | int"], ...] = ()
    plural: str = ""

    @property
    def count(self) -> int:
        """The number that chooses between the singular and the plural."""
        count = dict(self.arguments).get("count")
        return count if isinstance(count, int) else 0

    def in_language(self, language: Language) -> "Text":
        """The arguments, put into that language's wording."""
        wording = language.wording(self.message, self.plural, self.count)
        arguments = dict(self.arguments)
        pieces: list[Text | str] = []
        for words, name, _, _ in Formatter().parse(wording):
            argument = arguments[name] if name else ""
            pieces += [words, str(argument) if isinstance(argument, int) else argument]
        return Text.of(*pieces)


Node = str | Styled | Link | Code | DiceText | Picture | Note | Break | Slot | Blank | Phrase
Container = Styled | Link | Code
_Kind = TypeVar("_Kind", bound=Node)


class Text(Struct, frozen=True, array_like=True, dict=True, cache_hash=True):
    nodes: tuple[Node, ...] = ()

    @staticmethod
    def of(*pieces: "Node | Text") -> "Text":
        """Neighbouring strings become one, so that equal texts compare equal however they were put together."""
        if len(pieces) == 1 and isinstance(pieces[0], str) and pieces[0]:
            return Text((pieces[0],))
        nodes: list[Node] = []
        words: list[str] = []
        for piece in pieces:
            for node in piece.nodes if isinstance(piece, Text) else (piece,):
                if not isinstance(node, str):
                    nodes += ["".join(words), node] if words else [node]
                    words = []
                elif node:
                    words.append(node)
        return Text((*nodes, "".join(words)) if words else tuple(nodes))

    @staticmethod
    def join(texts: Iterable["Text | str"], separator: "Node | Text" = " ") -> "Text":
        """Empty texts are left out."""
        pieces = [piece for text in texts if text for piece in (separator, text)]
        return Text.of(*pieces[1:])

    def __add__(self, other: "Node | Text") -> "Text":
        return Text.of(self, other)

    def __radd__(self, other: str) -> "Text":
        return Text.of(other, self)

    def __bool__(self) -> bool:
        return bool(self.nodes)

    def __str__(self) -> str:
        return self.translated

    def __html__(self) -> str:
        return html_writer.get()(self)

    @property
    def is_only_words(self) -> bool:
        """Whether it is one string, as most cells and headings are. Those need no walking."""
        return len(self.nodes) == 1 and isinstance(self.nodes[0], str)

    @property
    def says_nothing(self) -> bool:
        """Whether its words, if it has any, are only dashes."""
        return not self.plain.strip("".join(DASHES))

    @cached_property
    def plain(self) -> str:
        """The words on one line, in English, without pictures or footnote marks. Editions of decks hash this."""
        words = _words(self.nodes, ENGLISH).strip()
        is_tidy = words.isprintable() and "  " not in words  # Most is, and to split it takes far longer.
        return words if is_tidy else " ".join(words.split())

    @property
    def translated(self) -> str:
        """As `plain`, in the language that is being written. Whatever a reader will see takes this."""
        language = current_language()
        if not language.wordings:  # Not `is ENGLISH`: a worker has a copy.
            return self.plain
        return re.sub(r"[^\S\u00a0]+", " ", _words(self.nodes, language)).strip()  # French needs its no-break spaces.

    def walk(self) -> Iterator[Node]:
        """Every node, each container before what it holds."""
        for node in self.nodes:
            yield node
            if isinstance(node, str):
                continue
            if isinstance(node, Container):
                yield from Text(node.nodes).walk()
            elif isinstance(node, Phrase):
                for _, argument in node.arguments:
                    yield from argument.walk() if isinstance(argument, Text) else ()

    def transform(self, change: Callable[[Node], "Node | Text"]) -> "Text":
        """Each node replaced by a node, or by a text of none or several. What a container holds is changed first."""
        pieces = []
        for node in self.nodes:
            if isinstance(node, Container):
                node = structs.replace(node, nodes=Text(node.nodes).transform(change).nodes)
            elif isinstance(node, Phrase):
                changed = ((name, a.transform(change) if isinstance(a, Text) else a) for name, a in node.arguments)
                node = structs.replace(node, arguments=tuple(changed))
            pieces.append(change(node))
        return Text.of(*pieces)

    def find(self, kind: type[_Kind]) -> list[_Kind]:
        """Every node of one kind."""
        if self.is_only_words and kind is not str:
            return []
        return [node for node in self.walk() if isinstance(node, kind)]

    def opens_with(self, *styles: str) -> bool:
        return bool(self.nodes) and has_style(self.nodes[0], *styles)

    def without(self, *styles: str) -> "Text":
        """With whatever is set in these styles left out."""
        return self.transform(lambda node: Text() if has_style(node, *styles) else node)

    @property
    def flat(self) -> str:
        """The words as typed, for matching a pattern. `slice`, `pieces` and `spans` count places in this."""
        if len(self.nodes) == 1:
            return _flat(self.nodes[0])
        return "".join([node if isinstance(node, str) else _flat(node) for node in self.nodes])

    def spans(self, start: int = 0) -> Iterator[tuple[int, int, Node]]:
        """Every node outside a phrase, with where it starts and ends."""
        for node in self.nodes:
            end = start + len(_flat(node))
            yield start, end, node
            if isinstance(node, Container):
                yield from Text(node.nodes).spans(start)
            start = end

    def slice(self, start: int, end: int | None = None) -> "Text":
        """Emphasis or a link that is cut through goes on around the part that is kept."""
        return self.pieces([(start, len(self.flat) if end is None else end)])[0]

    def pieces(self, spans: Sequence[tuple[int, int]]) -> list["Text"]:
        """Many slices in one pass. They must be in order, and not overlap."""
        found: list[list[Node]] = [[] for _ in spans]
        start = first = 0
        for node in self.nodes:
            end = start + len(_flat(node))
            while first < len(spans) and spans[first][1] <= start:
                first += 1
            inside = {}
            for index in range(first, len(spans)):
                low, high = max(spans[index][0], start), min(spans[index][1], end)
                if low >= end:
                    break
                if low < high:
                    inside[index] = (low - start, high - start)
            for index, part in zip(inside, _parts(node, list(inside.values())), strict=True):
                found[index].append(part)
            start = end
        return [Text.of(*nodes) for nodes in found]

    def replacing(self, new: Mapping[tuple[int, int], Node], start: int = 0) -> "Text":
        """Each span replaced by a node, which keeps any emphasis around the span's end. They must be in order."""
        pieces: list[Node | Text] = []
        for node in self.nodes:
            position, end = start, start + len(_flat(node))
            inside = {span: each for span, each in new.items() if span[0] < end and span[1] > start}
            if inside and isinstance(node, Styled):
                pieces.append(styled(node.style, Text(node.nodes).replacing(inside, start)))
            else:
                for (low, high), each in inside.items():
                    pieces += _parts(node, [(position - start, low - start)] if low > position else [])
                    pieces += [each] if high <= end else []
                    position = high
                pieces += _parts(node, [(position - start, end - start)] if position < end else [])
            start = end
        return Text.of(*pieces)

    @property
    def is_a_link(self) -> bool:
        """Whether a link is all that it says."""
        return any(Text(link.nodes).plain == self.plain.rstrip(".") for link in self.find(Link))

    def strip(self) -> "Text":
        """Without spaces and line breaks at its ends."""
        flat = self.flat
        start, end = len(flat) - len(flat.lstrip()), len(flat.rstrip())
        return self if (start, end) == (0, len(flat)) else self.slice(start, end)


def say(message: str, plural: str = "", /, **arguments: Text | str | int) -> Text:
    """A whole sentence of our own: `say("{count} card", "{count} cards", count=3)`. Never glue fragments."""
    return Text((Phrase(message, tuple(arguments.items()), plural),))


def styled(style: str, *pieces: Node | Text) -> Text:
    """Empty if there is nothing to set in that style."""
    inner = Text.of(*pieces)
    return Text((Styled(style, inner.nodes),)) if inner else inner


def has_style(node: Node, *styles: str) -> TypeGuard[Styled]:
    return isinstance(node, Styled) and node.style in styles


def _words(nodes: Iterable[Node], language: Language) -> str:
    words = []
    for node in nodes:
        if isinstance(node, str):
            words.append(node)
        elif isinstance(node, Container):
            words.append(_words(node.nodes, language))
            if isinstance(node, Styled) and node.style in _ENDS_A_LINE:
                words.append(" ")
        elif isinstance(node, DiceText):
            words.append(node.written)
        elif isinstance(node, Break):
            words.append(" ")
        elif isinstance(node, Slot):
            words.append(node.words)
        elif isinstance(node, Phrase):
            words.append(_words(node.in_language(language).nodes, language))
    return "".join(words)


def _flat(node: Node) -> str:
    if isinstance(node, str):
        return node
    if isinstance(node, Container):
        return "".join(map(_flat, node.nodes)) or OBJECT
    if isinstance(node, DiceText):
        return node.written
    if isinstance(node, Phrase) and not node.arguments:
        return node.message
    return LINE_BREAK if isinstance(node, Break) else OBJECT


def _parts(node: Node, spans: list[tuple[int, int]]) -> list[Node]:
    """Dice that are cut through are only words."""
    if not spans:
        return []
    flat = _flat(node)
    if spans == [(0, len(flat))]:
        return [node]
    if isinstance(node, Container):
        return [structs.replace(node, nodes=piece.nodes) for piece in Text(node.nodes).pieces(spans)]
    return [flat[start:end] for start, end in spans]


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """`High Pass` gives `high-pass`. Letters of any script are kept."""
    name = unicodedata.normalize("NFC", name).lower().replace("'", "").replace("’", "")
    if not name.isascii():
        return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split())
    return re.sub(r"[^a-z0-9]+", "-", name).strip("-")


class UniqueNames:
    """Hands out `name`, then `name-2`, `name-3` and so on."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def claim(self, name: str) -> str:
        unique = name
        while unique in self._counts:
            self._counts[name] += 1
            unique = f"{name}-{self._counts[name]}"
        self._counts[unique] = 1
        return unique


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listed(names: Iterable[str], last: str = "and") -> str:
    *rest, final = names
    return f"{', '.join(rest)} {last} {final}" if rest else final


def say_all(names: Iterable[str]) -> Text:
    """`A, B and C`, in any language. `listed` is for the terminal."""
    *rest, last = names
    return say("{others} and {last}", others=", ".join(rest), last=last) if rest else Text.of(last)


def say_any(names: Iterable[str]) -> Text:
    """`A, B or C`."""
    *rest, last = names
    return say("{others} or {last}", others=", ".join(rest), last=last) if rest else Text.of(last)
