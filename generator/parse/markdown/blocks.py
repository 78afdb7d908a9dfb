"""markdown-it's block tokens to the model's blocks."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from msgspec import structs

from generator import limits
from generator.model.links import anchor_key
from generator.model.pages import Block, Field, GridRow, Group, Heading, Prose, Table
from generator.model.problems import Problem
from generator.model.text import BLOCK_TAGS, Break, Code, Picture, Text, UniqueNames, has_style, slug, styled
from generator.parse.hidden.lines import NumberedText
from generator.parse.markdown.gaps import renumber
from generator.parse.markdown.inline import InlineReader, note_anchor
from generator.parse.markdown.parser import parser
from generator.parse.markdown.pipe_table import RawRow

FIELD_KEYS = ("rolls in order", "sizes", "shrinks on", "held at base odds", "other rows keep", "then")

_FIELD = re.compile(rf"[*_]*({'|'.join(FIELD_KEYS)})[*_]*:(?:\*\*|__|[*_](?=\s))?\s*(.+)", re.I | re.S)
_BEFORE_FIELD = re.compile(rf"\n(?=[*_]{{0,3}}(?:{'|'.join(key.capitalize() for key in FIELD_KEYS)})[*_]{{0,3}}:)")
_CALLOUT = re.compile(r"\[!([\w -]+)\][+-]?[ \t]*(.*)\n?")
_TRAILING_ID = re.compile(r"\s(?:\{:?\s*#([\w-]+)[^{}]*\}|\{(?:-|\.[\w-][^{}]*)\}|\^([\w-]+))$")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^>]*>(?:(?!</h\1>).)*</h\1>", re.I | re.S)
_KEY_START = r"[ *_]*(?:<div>)?[0-9]"
_HOLDS_ROWS = re.compile(rf"<[ou]l\b|^{_KEY_START}(?:[-–0-9+ ]*[.:)*]|.*\n{_KEY_START})", re.M)
_CAPTION_BELOW = re.compile(r"(?:Table)?:\s+(.+)")
_CAPTION_ABOVE = re.compile(r"(\*\*|__)(?:(?!\1).){1,100}\1:?|Table\s*[\d.]*\s*[-:–].{1,100}")
_TITLE_LIKE = re.compile(r"[^a-z{].{0,60}[^.:;,!?)*_}]|.{1,60}\(\w+\)")


class BlockReader:
    def __init__(self, inline: InlineReader) -> None:
        self.inline = inline
        self.anchors: dict[str, str] = {}
        self.notes: dict[str, Group] = {}
        self.roll_hints: dict[int, str] = {}  # From `<!-- roll: ... -->`, by the line of the block below.
        self.names = UniqueNames()
        self._latest_anchor = ""
        self._waiting_ids: list[str] = []

    def read(self, text: str) -> list[Block]:
        tokens: list[Token] = []
        self.inline.note_closed_tags(text)
        source = NumberedText.of(text)
        parser().block.parse(source.text, parser(), self.inline.env, tokens)
        if source.text != text:
            renumber(tokens, source.numbers)
        if deep := next((token for token in tokens if token.level > limits.NESTING and token.map), None):
            self._refuse(_line(deep), f"lists or quotations are nested more than {limits.NESTING} deep")
            return []
        return self._blocks(iter(tokens))

    def _refuse(self, line: int, message: str) -> None:
        self.inline.problems.append(Problem(self.inline.file, line, "limit", message, "Simplify it, or split it up."))

    def _blocks(self, tokens: Iterator[Token]) -> list[Block]:
        """Reads up to the token that closes the enclosing block."""
        blocks: list[Block] = []
        held: tuple[Token, str] | None = None  # A paragraph waits, in case it captions a table.
        hint = ""
        for token in tokens:
            if token.type == "directive" and (token.meta["roll"] or token.meta["opens"]) and not token.meta["title"]:
                hint = token.meta["roll"] or hint
                self._waiting_ids.append(token.meta["anchor"])
                continue
            caption = ""
            if held:
                source, caption = _split_caption(*held, token) if token.type == "grid" else (held[1], "")
                blocks += self._paragraph(held[0], source, blocks)
                held = None
            if token.nesting < 0:
                return blocks
            if token.type == "paragraph_open":
                held = token, next(tokens).content
                next(tokens)
                if hint and _HOLDS_ROWS.search(held[1]):
                    self.roll_hints[_line(token)], hint = hint, ""
                continue
            if hint:
                self.roll_hints[_line(token)], hint = hint, ""
            blocks += self._block(token, tokens, caption)
        return blocks + (self._paragraph(*held, blocks) if held else [])

    def _block(self, token: Token, tokens: Iterator[Token], caption: str) -> list[Block]:
        line = _line(token)
        match token.type:
            case "heading_open":
                source = next(tokens).content
                next(tokens)
                return self._heading(line, int(token.tag[1]), source)
            case "grid":
                return self._table(token, caption)
            case "fence" | "code_block":
                return [Prose(line, Text.of(Code((token.content,))), "code")]
            case "hr":
                return [Prose(line, Text(), "rule")]
            case "directive":
                self._alias(token.meta["anchor"])
                title = self.inline.read(token.meta["title"], line)
                return [Prose(line, styled("strong", title))] if title else []
            case "blockquote_open":
                return [self._quotation(line, tokens)]
            case "footnote_reference_open":
                label = token.meta["label"]
                anchor = self.names.claim(note_anchor(self.inline.file, label))
                self.anchors.setdefault(anchor_key(anchor), anchor)
                key = label if label not in self.notes else anchor
                self.notes[key] = Group(line, "note", tuple(self._blocks(tokens)), anchor=anchor)
                return []
            case "list_item_open":
                return [Group(line, "li", tuple(self._blocks(tokens)), start=int(token.info or 0))]
            case _:
                anchor = self._table_anchor(f"list-{line}") if token.tag == "ol" else ""
                start = int(token.attrs.get("start", 1))
                return [Group(line, token.tag, tuple(self._blocks(tokens)), anchor=anchor, start=start)]

    def _alias(self, *names: str) -> None:
        for name in filter(None, names):
            self.anchors.setdefault(anchor_key(name), self._latest_anchor)

    def _table_anchor(self, name: str) -> str:
        self._latest_anchor = self.names.claim(name)
        self._alias(*self._waiting_ids)
        self._waiting_ids.clear()
        return self._latest_anchor

    def _read(self, source: str, line: int) -> Text:
        text, ids = self._text_and_ids(source, line)
        if ids:
            self._alias(*ids)
        return text

    def _text_and_ids(self, source: str, line: int) -> tuple[Text, list[str]]:
        """Inline text, and the ids that trail it or that its HTML gives."""
        ids = []
        if (source.endswith("}") or "^" in source) and (trailing := _TRAILING_ID.search(source[-200:])):
            source = source[: -len(trailing[0])]
            ids.append(trailing[1] or trailing[2])
        text = self.inline.read(source, line)
        ids += self.inline.anchors
        self.inline.anchors.clear()
        return text, ids

    def _heading(self, line: int, level: int, source: str) -> list[Block]:
        text, ids = self._text_and_ids(source, line)
        anchor = self._table_anchor(slug(text.plain)[:200] or "section") if text else ""
        self._alias(*ids, anchor)
        if not text:
            return []
        if (repeat := re.fullmatch(r"(.+)-(\d+)", anchor)) and anchor != slug(text.plain):
            self.anchors[anchor_key(f"{repeat[1]}-{int(repeat[2]) - 1}")] = anchor  # GitHub counts repeats from 1.
        return [Heading(line, level, text, anchor)]

    def _paragraph(self, token: Token, source: str, before: list[Block]) -> list[Block]:
        line = _line(token)
        if heading := _HTML_HEADING.fullmatch(source):
            return self._heading(line, int(heading[1]), source)
        above = before[-1] if before else None
        if isinstance(above, Table) and not above.caption and (caption := _CAPTION_BELOW.fullmatch(source)):
            before[-1] = structs.replace(above, caption=self._read(caption[1], line))
            return []
        if ":" not in source:
            return self._prose(source, line)
        blocks: list[Block] = []
        for piece in _BEFORE_FIELD.split(source):
            blocks += [self._field(piece, line)] if _FIELD.match(piece) else self._prose(piece, line)
            line += piece.count("\n") + 1
        return blocks

    def _prose(self, source: str, line: int) -> list[Block]:
        text = self._read(source, line)
        if text.nodes in ((), (Break(),)):
            return []
        holds_blocks = "<" in source and any(has_style(node, *BLOCK_TAGS) for node in text.walk())
        return [Prose(line, text, "html" if holds_blocks else "paragraph")]

    def _field(self, source: str, line: int) -> Field:
        match = _FIELD.match(source)
        assert match
        whole = self._read(source, line)
        return Field(line, match[1].lower(), self.inline.read(match[2], line), whole)

    def _quotation(self, line: int, tokens: Iterator[Token]) -> Group:
        inside: list[Token] = []
        depth = 1
        while depth:
            inside.append(next(tokens))
            depth += inside[-1].nesting
        callout = _CALLOUT.match(inside[1].content) if inside[0].type == "paragraph_open" else None
        if not callout:
            return Group(line, "blockquote", tuple(self._blocks(iter(inside))))
        inside[1].content = inside[1].content[callout.end() :]
        inside[0].map = [line, inside[0].map[1] if inside[0].map else line]  # Its text starts below the title.
        title = self.inline.read(callout[2] or callout[1].capitalize(), line)
        return Group(line, "aside", tuple(self._blocks(iter(inside))), title)

    def _table(self, token: Token, caption_above: str) -> list[Block]:
        line, meta = _line(token), token.meta
        raw_rows: list[RawRow] = ([meta["header"]] if meta["header"] else []) + meta["rows"]
        if any(len(cells) > limits.TABLE_COLUMNS for _, cells, _ in raw_rows):
            self._refuse(line, f"this table has more than {limits.TABLE_COLUMNS} columns")
            return []
        captions = (self.inline.read(text, line) for text in (caption_above, meta["caption"]) if text)
        caption = Text.join(captions, ": ")
        anchor = self._table_anchor(f"table-{slug(caption.plain)[:60]}" if caption else f"table-{line}")
        self._alias(anchor, caption.plain)
        rows = [GridRow(at, tuple(self._read(cell, at) for cell in cells), spans) for at, cells, spans in raw_rows]
        header = rows.pop(0) if meta["header"] else None
        stray = self._read(meta.get("after", ""), line)
        table = Table(line, anchor, caption, header, tuple(rows))
        return [table, Prose(line, stray, "html")] if stray.plain or stray.find(Picture) else [table]


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def _split_caption(paragraph: Token, source: str, table: Token) -> tuple[str, str]:
    """A bold line above a table is its caption, and so is a title that touches it, as in pasted text."""
    rest, _, last = source.rpartition("\n")
    last = last.strip()
    touches = bool(paragraph.map and table.map and paragraph.map[1] == table.map[0])
    is_title = touches and _TITLE_LIKE.fullmatch(last) and not re.search(r"[<`]|\. ", last) and not _FIELD.match(last)
    return (rest, last) if is_title or _CAPTION_ABOVE.fullmatch(last) else (source, "")
