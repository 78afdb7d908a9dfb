"""markdown-it's block tokens to the model's blocks."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token
from msgspec import structs

from generator import limits
from generator.model.links import anchor_key
from generator.model.pages import Block, Field, GridRow, Group, Heading, Prose, Table
from generator.model.problems import Problem
from generator.model.text import BLOCK_TAGS, Break, Code, Picture, Text, UniqueNames, has_style, slug
from generator.parse.front_matter import LONGEST_YAML, read_yaml
from generator.parse.languages.english import english_key, other_keys
from generator.parse.markdown import fences, paragraphs, statblock
from generator.parse.markdown.attributes import MARKED
from generator.parse.markdown.boxes import BoxOpening, boxed, callout_title, legacy_stat_block, styled_as_callout
from generator.parse.markdown.directives import Directive
from generator.parse.markdown.gaps import renumber
from generator.parse.markdown.inline import InlineReader, note_anchor
from generator.parse.markdown.parser import parser
from generator.parse.markdown.pipe_table import JOINED, RawRow
from generator.parse.markdown.tree import TOO_DEEP, TOO_DEEP_HINT
from generator.parse.numbered import NumberedText
from generator.parse.patterns import regex

FIELD_KEYS = ("rolls in order", "sizes", "shrinks on", "held at base odds", "other rows keep", "then")

_KEYS = "|".join(f"{key}|{other_keys(key)}" for key in FIELD_KEYS)
_FIELD = regex(rf"[*_]*({_KEYS})[*_]* ?:(?:\*\*|__|[*_](?=\s))?\s*(?![*_]+$)(.+)", re.I | re.S)
_BEFORE_FIELD = regex(rf"\n(?=[*_]{{0,3}}(?=[A-Z][^A-Z])(?i:{_KEYS})[*_]{{0,3}} ?:)")
_CALLOUT = regex(r"\[!([\w -]+)(?:\|[^\]\n]*)?\][+-]?[ \t]*(.*)\n?")
_A_WEIGHT = regex(r"\s\^(0|[1-9][0-9]?0?)$")
_TRAILING_ID = regex(r"\s(?:\{:?\s*#([\w-]+)[^{}]*\}|\{(?:-|\.[\w-][^{}]*|[\w-]+=[^{}]*)\}|\^([\w-]+))$")
_CONTENTS = regex(r"\s*(?:(?:table of )?contents?|on this page|toc|jump to):?\s*", re.I)
_HTML_HEADING = regex(r"<h([1-6])\b[^>]*>(?:(?!</h\1>).)*</h\1>", re.I | re.S)
_KEY_START = r"[ *_]*(?:<div>)?[0-9]"
_HOLDS_ROWS = regex(rf"<[ou]l\b|^{_KEY_START}(?:[-–0-9+ ]*[.:)*]|.*\n{_KEY_START})", re.M)
_NESTS = ("bullet_list_open", "ordered_list_open", "blockquote_open", "footnote_reference_open", "directive")
_DEEPEST_BOX = 8  # Boxes and fences inside more than these are not set apart.
_CAPTION_BELOW = regex(rf"(?:Table)?:(?=\s)(.*?)(?:{MARKED})?")
_CAPTION_ABOVE = regex(r"(\*\*|__)(?:(?!\1).){1,100}\1:?|Table\s*[\d.]*\s*[-:–].{1,100}")
_TITLE_LIKE = regex(r"[^a-z{].{0,60}[^.:;,!?)*_}]|.{1,60}\(\w+\)")


class BlockReader:
    def __init__(self, inline: InlineReader, front_stats: dict[str, Any] | None = None) -> None:
        """`front_stats` is the page's front matter, which a stat block may call on by name."""
        self.inline = inline
        self.block_ids: dict[str, tuple[int, bool]] = {}  # As `Page.block_ids`.
        self.keywords: list[tuple[str, str]] = []  # From `<!-- search: ... -->`, with the anchor of the heading above.
        self.has_stat_block = False
        self._front_stats = front_stats or {}
        self._heading_above: Heading | None = None
        self._shown_lines: set[int] = set()
        self._open_items = self._open_fences = 0
        self.anchors: dict[str, str] = {}
        self.notes: dict[str, Group] = {}
        self.roll_hints: dict[int, str] = {}  # From `<!-- roll: ... -->`, by the line of the block below.
        self.names = UniqueNames()
        self._latest_anchor = ""
        self._waiting_ids: list[str] = []

    def read(self, text: str) -> list[Block]:
        self.inline.survey(text)
        source = NumberedText.of(text)
        self._shown_lines = set(source.numbers)
        return self._parse(source.text, source.numbers if source.text != text else None)

    def _parse(self, text: str, line_numbers: list[int] | None) -> list[Block]:
        tokens: list[Token] = []
        parser().block.parse(text, parser(), self.inline.env, tokens)
        if line_numbers:
            renumber(tokens, line_numbers)
        too_deep = (token for token in tokens if token.level >= limits.NESTING and token.map)
        if deep := next((token for token in too_deep if token.type in _NESTS), None):
            self._refuse(_line(deep), TOO_DEEP, TOO_DEEP_HINT)
            return []
        return self._blocks(iter(tokens))

    def _refuse(self, line: int, message: str, hint: str = "Simplify it, or split it up.") -> None:
        self.inline.problems.append(Problem(self.inline.file, line, "limit", message, hint))

    def _blocks(self, tokens: Iterator[Token]) -> list[Block]:
        """Reads up to the token that closes the enclosing block."""
        blocks: list[Block] = []
        held: tuple[Token, str] | None = None  # A paragraph waits, in case it captions a table.
        hint, hint_line = "", 0
        boxes: list[tuple[BoxOpening, int]] = []  # Those that are open, each with where its blocks begin.
        for token in tokens:
            found: Directive | None = token.meta.get("directive")
            if found and found.roll:
                hint, hint_line = f"{hint}; {found.roll}" if hint else found.roll, _line(token)
                continue
            if found and found.keywords:
                self.keywords.append((self._heading_above.anchor if self._heading_above else "", found.keywords))
                continue
            box = self._box(found, token) if found and found.action == "open" else None
            if box and not box.shows:  # A caption or a hint reaches through it.
                boxes.append((box, len(blocks) + (held is not None)))
                continue
            caption = ""
            if held:
                source, caption = _split_caption(*held, token) if token.type == "grid" else (held[1], "")
                blocks += self._paragraph(held[0], source, blocks)
                held = None
            if token.nesting < 0:
                break
            if box:
                boxes.append((box, len(blocks)))
                continue
            if found:
                self._obey(found, _line(token), blocks, boxes)
                continue
            if token.type == "paragraph_open":
                held = token, next(tokens).content
                next(tokens)
                if hint and _HOLDS_ROWS.search(held[1]):
                    self.roll_hints[_line(token)], hint = hint, ""
                continue
            if hint:
                self.roll_hints[_line(token)], hint = hint, ""
            if token.type == "blockquote_open":
                quotation = legacy_stat_block(blocks, self._quotation(_line(token), tokens))
                blocks += quotation
            else:
                blocks += self._block(token, tokens, caption)
        blocks += self._paragraph(*held, blocks) if held else []
        if hint:  # Nothing follows it, which is reported.
            self.roll_hints[hint_line] = hint
        while boxes:  # One that is never closed sets nothing apart, but keeps its title.
            box, start = boxes.pop()
            blocks[start:start] = boxed(box._replace(classes=()), [])
        return blocks

    def _box(self, opening: Directive, token: Token) -> BoxOpening:
        self._waiting_ids.append(opening.anchor)
        return BoxOpening(_line(token), opening.classes, callout_title(self.inline.read(opening.title, _line(token))))

    def _obey(self, found: Directive, line: int, blocks: list[Block], boxes: list[tuple[BoxOpening, int]]) -> None:
        self._alias(found.anchor)
        if found.action == "close" and boxes:
            box, start = boxes.pop()
            while box.is_left_out and self.inline.links and self.inline.links[-1].line >= box.line:
                self.inline.links.pop()
            blocks[start:] = boxed(box if len(boxes) < _DEEPEST_BOX else box._replace(classes=()), blocks[start:])
        elif found.action == "page-break" or found.action == "column-break":
            blocks.append(Prose(line, Text(), found.action))
        elif found.action == "contents":
            if "list" in found.classes and blocks and isinstance(blocks[-1], Group):
                blocks.pop()  # Jekyll puts the page's contents in place of this list.
            if blocks and isinstance(last := blocks[-1], Heading | Prose) and _CONTENTS.fullmatch(last.text.plain):
                blocks.pop()
        elif found.action == "callout" and blocks and not isinstance(blocks[-1], Heading):
            blocks[-1:] = styled_as_callout(blocks[-1], found.classes)
        elif found.action == "name" and blocks and {line - 1, max(1, line - 2)} <= self._shown_lines:
            self.block_ids[found.anchor.lower()] = blocks[-1].line, True  # Not where it named a hidden block.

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
                return self._fence(line, token.info.strip(), token.content)
            case "hr":
                return [Prose(line, Text(), "rule")]
            case "footnote_reference_open":
                label = token.meta["label"]
                anchor = self.names.claim(note_anchor(self.inline.file, label))
                self.anchors.setdefault(anchor_key(anchor), anchor)
                key = label if label not in self.notes else anchor
                self.notes[key] = Group(line, "note", tuple(self._blocks(tokens)), anchor=anchor)
                return []
            case "list_item_open":
                self._open_items += 1
                inside = paragraphs.with_checkbox(self._blocks(tokens))
                self._open_items -= 1
                return [Group(line, "li", tuple(inside), start=int(token.info or 0))]
            case _:
                anchor = self._table_anchor(f"list-{line}") if token.tag == "ol" else ""
                start = int(token.attrs.get("start", 1))
                return [Group(line, token.tag, tuple(self._blocks(tokens)), anchor=anchor, start=start)]

    def _fence(self, line: int, info: str, content: str) -> list[Block]:
        language, homebrewery = info.lower().partition(" ")[0], self.inline.env["homebrewery"]
        if fences.is_never_shown(language, content, homebrewery):
            return []
        if homebrewery and not content.strip():  # Its older way to end a column.
            return [Prose(line, Text(), "column-break")]
        if language == "statblock" and len(content) < LONGEST_YAML:
            try:
                return self.stat_block(read_yaml(content), line)
            except ValueError:
                message, hint = "this stat block is not valid YAML", "Put quotes round any value with a : or * in it."
                self.inline.problems.append(Problem(self.inline.file, line, "statblock", message, hint, "warning"))
        elif language == "{=html}" and self._open_fences < _DEEPEST_BOX:
            return self._fenced(line, "\n".join(each.strip() for each in content.split("\n")))
        elif language.startswith(("ad-", "admonish")) and self._open_fences < _DEEPEST_BOX:
            title, text = fences.split_admonition(info, content)
            box = BoxOpening(line, ("admonition",), callout_title(self.inline.read(title, line)))
            return boxed(box, self._fenced(line, text))
        return [Prose(line, Text.of(Code((content,))), "code")]

    def _fenced(self, line: int, text: str, step: int = 1) -> list[Block]:
        """Markdown inside a fence. With a `step` of 0, all of it counts as on the fence's own line."""
        self._open_fences += 1
        blocks = self._parse(text, [line + step * number for number in range(1, text.count("\n") + 2)])
        self._open_fences -= 1
        return blocks

    def stat_block(self, fields: dict[str, Any], line: int) -> list[Block]:
        """Under a heading of its name, unless the heading above is that already."""
        name, above = statblock.name_of(fields), self._heading_above
        if name and name == statblock.name_of(self._front_stats):
            fields = self._front_stats | fields
        self.has_stat_block = True
        is_named = above and slug(name) == slug(above.text.plain)
        heading = [] if is_named or not name else self._heading(line, min(6, above.level + 1) if above else 2, name)
        latest = self._latest_anchor
        blocks = self._fenced(line, statblock.as_markdown(fields), step=0) if self._open_fences < _DEEPEST_BOX else []
        self._heading_above, self._latest_anchor = above, latest
        blocks = list(map(statblock.with_translatable_labels, blocks))
        return [*heading, Group(line, "statblock", tuple(blocks))] if blocks else heading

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
            if trailing[2]:
                self.block_ids[trailing[2].lower()] = line, False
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
        self._heading_above = Heading(line, level, text, anchor)
        return [self._heading_above]

    def _paragraph(self, token: Token, source: str, before: list[Block]) -> list[Block]:
        line = _line(token)
        if heading := _HTML_HEADING.fullmatch(source):
            return self._heading(line, int(heading[1]), source)
        above = before[-1] if before else None
        if isinstance(above, Table) and not above.caption and (caption := _CAPTION_BELOW.fullmatch(source)):
            before[-1] = structs.replace(above, caption=self._read(caption[1].strip(), line))
            return []
        if ":" not in source:
            return self._prose(source, line)
        source = paragraphs.with_definitions(source, self.inline.env["homebrewery"])
        blocks: list[Block] = []
        for piece in _BEFORE_FIELD.split(source):
            blocks += [self._field(piece, line)] if _FIELD.match(piece) else self._prose(piece, line)
            line += piece.count("\n") + 1
        return blocks

    def _prose(self, source: str, line: int) -> list[Block]:
        text = self._read(source, line)
        if text.nodes in ((), (Break(),)):
            return []
        if self.inline.env["quarto"] and text.nodes == ("…",):  # A value that only the running page has.
            return []
        if not self._open_items and any(has_style(node, "embed") for node in text.nodes):
            return paragraphs.with_embeds_apart(text, line)
        holds_blocks = "<" in source and any(has_style(node, *BLOCK_TAGS) for node in text.walk())
        if holds_blocks and not text.plain and not text.find(Picture) and "<hr" not in source:
            return []
        if not (holds_blocks or self._open_items) and isinstance(text.nodes[0], Picture):
            return paragraphs.with_picture_apart(text, line)
        weight = _A_WEIGHT.search(source[-5:]) if self._open_items and "^" in source else None
        return [Prose(line, text, "html" if holds_blocks else "paragraph", int(weight[1]) if weight else None)]

    def _field(self, source: str, line: int) -> Field:
        match = _FIELD.match(source)
        assert match
        whole = self._read(source, line)
        return Field(line, english_key(match[1]), self.inline.read(match[2], line), whole)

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
        title = callout_title(self.inline.read(callout[2] or callout[1].capitalize(), line))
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
        rows = [self._grid_row(*row) for row in raw_rows]
        header = rows.pop(0) if meta["header"] else None
        tiers = meta.get("tiers", 0)
        rows[:tiers] = [structs.replace(row, is_heading=True) for row in rows[:tiers]]
        stray = self._read(meta.get("after", ""), line)
        table = Table(line, anchor, caption, header, tuple(rows))
        return [table, Prose(line, stray, "html")] if stray.plain or stray.find(Picture) else [table]

    def _grid_row(self, line: int, cells: list[str], spans: tuple[int, ...]) -> GridRow:
        joined = tuple(column for column, span in enumerate(spans) if span == JOINED)
        widths = tuple(1 if span == JOINED else span for span in spans) if 0 in spans else ()
        return GridRow(line, tuple(self._read(cell, line) for cell in cells), widths, joined)


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def _split_caption(paragraph: Token, source: str, table: Token) -> tuple[str, str]:
    """A bold line above a table is its caption, and so is a title that touches it, as in pasted text."""
    rest, _, last = source.rpartition("\n")
    last = last.strip()
    touches = bool(paragraph.map and table.map and paragraph.map[1] == table.map[0])
    is_title = touches and _TITLE_LIKE.fullmatch(last) and not re.search(r"[<`]|\. ", last) and not _FIELD.match(last)
    return (rest, last) if is_title or _CAPTION_ABOVE.fullmatch(last) else (source, "")
