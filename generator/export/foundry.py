"""Foundry VTT: one module that holds every table with its links, and each table as a file to import alone."""

import hashlib
import html
import re
from collections.abc import Iterable
from typing import Any

import msgspec

from generator.export.flat import FlatPiece, FlatRow
from generator.export.linking import LinkedTable, TableLink, TablePart, describe_left_out, link_tables
from generator.export.notation import foundry_formula
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.tables import Range
from generator.render.job import Rendered
from generator.resources import TEMPLATES
from generator.words.language import semicolon, worded

_FILE_VERSION = "12.331"  # Of a single file. Without it, Foundry migrates the data as if it were older than v10.
_MODULE_VERSION = "13"  # The first in which a result has a `description` and a `documentUuid`.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")  # Inline rolls and document links.
_WORD_JOINER = "\u2060"

Document = dict[str, Any]


def export_foundry(kit: Kit) -> Rendered:
    tables = link_tables(kit, foundry_formula, loops=False)
    files = {f"foundry/{table.source.stem}.json": _encode(_single_file(table)) + b"\n" for table in tables}
    return Rendered(
        files | _Module(kit, tables).files() if tables else {}, warnings=tuple(describe_left_out(kit, tables))
    )


class _Module:
    """A compendium would be a LevelDB database, so the module's script creates the tables instead."""

    def __init__(self, kit: Kit, tables: list[LinkedTable]) -> None:
        self._kit, self._tables = kit, tables
        name = kit.id if kit.id.isascii() and kit.id else _digest(kit.id)
        self._id = f"rollpress-{name[:60]}" + ("-referee" if kit.referee else "")
        self._title = kit.settings.title + (" · " + worded("Referee's copy") if kit.referee else "")
        self._folders: dict[str, Document] = {}

    def files(self) -> dict[str, bytes]:
        in_pages = {page.file: number for number, page in enumerate(self._kit.pages)}
        ordered = sorted(self._tables, key=lambda each: (in_pages[each.source.table.file], each.source.table.line))
        documents = [self._table(table, part) for table in ordered for part in table.parts]
        tables = [document | {"sort": number} for number, document in enumerate(documents)]
        contents = {
            "id": self._id,
            "title": self._title,
            "version": _digest(_encode([self._folders, tables]).decode()),
            "question": _paragraphs(
                [
                    worded(
                        "Replace the tables from {title} with the new ones? Your changes to them will be lost.",
                        title=self._title,
                    )
                ]
            ),
            "folders": list(self._folders.values()),
            "tables": tables,
        }
        credits = (credit.translated for credit in self._kit.credits(page.file for page in self._kit.pages))
        manifest = {
            "id": self._id,
            "title": self._title,
            "description": _paragraphs([self._kit.settings.subtitle, *credits]),
            "version": "1.0.0",
            "compatibility": {"minimum": _MODULE_VERSION},
            "esmodules": ["main.mjs"],
        }
        return {
            f"foundry/{self._id}/module.json": _encode(manifest) + b"\n",
            f"foundry/{self._id}/main.mjs": (TEMPLATES / "foundry" / "main.mjs").read_bytes(),
            f"foundry/{self._id}/tables.mjs": b"export default " + _encode(contents) + b";\n",
        }

    def _document_id(self, *names: object) -> str:
        """The same in every export, so that a journal's link to a table outlives an update."""
        return _digest(repr((self._id, *names)))

    def _folder(self, key: str, name: str, parent: str | None) -> str:
        id = self._document_id("folder", key)
        folder = {"_id": id, "name": name, "type": "RollTable", "folder": parent, "sorting": "m"}
        self._folders.setdefault(id, folder | {"sort": len(self._folders), "flags": {self._id: {"exported": True}}})
        return id

    def _table(self, table: LinkedTable, part: TablePart) -> Document:
        page = self._kit.links.pages[table.source.table.file]
        folder = self._folder(f"page {page.file}", page.title or page.file, self._folder("kit", self._title, None))
        if part.link.number:
            folder = self._folder(f"parts {page.file}", worded("Rolled by other tables"), folder)
        results = [result for span, row in part.table.rows for result in self._results(span, row, part)]
        id = self._document_id(part.link.home, part.link.number)
        return {
            "_id": id,
            "name": part.link.name or table.source.name,
            "description": "" if part.link.number else _paragraphs([*table.above, *table.below]),
            "folder": folder,
            **_dice_fields(part),
            "results": [{"_id": self._document_id(id, number), **result} for number, result in enumerate(results)],
            "flags": {self._id: {"exported": True}},
        }

    def _results(self, span: Range, row: FlatRow, part: TablePart) -> list[Document]:
        """The row's words, and on the same range a result for each table that it rolls."""
        words = "".join(self._write_piece(piece, part) for piece in row.pieces)
        slots = [part.links[call] for call in FlatRow(row.pieces).calls]
        further = [part.links[call] for call in row.follow_ups]
        words = " → ".join(filter(None, [words, *(self._write_link(link) for link in further if not link.rolls)]))
        rolled = [
            self._roll_result(link) | {"flags": {self._id: {"slot": self._write_link(link)}}}
            for link in slots
            if link.rolls
        ]
        rolled += [self._roll_result(link) for link in further if link.rolls]
        said: list[Document] = [{"type": "text", "description": words or "—"}] if words or not rolled else []
        return [result | _range_fields(span) for result in (*said, *rolled)]

    def _roll_result(self, link: TableLink) -> Document:
        return {"type": "document", "name": link.name, "documentUuid": self._uuid(link)}

    def _uuid(self, link: TableLink) -> str:
        return f"RollTable.{self._document_id(link.home, link.number)}"

    def _write_link(self, link: TableLink) -> str:
        label = _escape(link.name.replace("{", "(").replace("}", ")"))
        return f"@UUID[{self._uuid(link)}]{{{label}}}" if link.home else f"[{label}]"

    def _write_piece(self, piece: FlatPiece, part: TablePart) -> str:
        if isinstance(piece, str):
            return _escape(piece)
        if isinstance(piece, Dice):
            return f"[[{html.escape(foundry_formula(piece) or '')}]]"
        return self._write_link(part.links[piece])


def _single_file(table: LinkedTable) -> Document:
    """In the v12 shape, which later versions migrate. An imported table gets a new id, so none can link to it."""
    whole = table.parts[0]
    unrolled = (
        [worded("This file only names the tables that it leads to. The module rolls them.")] if whole.links else []
    )
    return {
        "name": table.source.name,
        "description": _paragraphs([*table.above, *unrolled, *table.below]),
        **_dice_fields(whole),
        "results": [
            {"type": "text", "text": _escape(_write_unrolled(row)), **_range_fields(span)}
            for span, row in whole.table.rows
        ],
        "_stats": {"coreVersion": _FILE_VERSION},
    }


def _write_unrolled(row: FlatRow) -> str:
    words = "".join(
        piece if isinstance(piece, str) else str(piece) if isinstance(piece, Dice) else f"[{piece.name}]"
        for piece in row.pieces
    )
    return " → ".join(filter(None, [words, semicolon().join(f"[{call.name}]" for call in row.follow_ups)]))


def _dice_fields(part: TablePart) -> Document:
    dice = part.table.dice
    return {"formula": foundry_formula(dice), "replacement": True, "displayRoll": dice.low != dice.high}


def _range_fields(span: Range) -> Document:
    low, high = span
    return {"range": [low, high], "weight": high - low + 1, "drawn": False}


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{_escape(line)}</p>" for line in lines if line)


def _escape(words: str) -> str:
    """Foundry looks for its own markup after it has read the HTML, so an invisible character breaks that up."""
    words = _ENRICHED.sub(rf"\g<0>{_WORD_JOINER}", words)
    if words.endswith("["):  # An inline roll may follow.
        words += _WORD_JOINER
    return html.escape(_WORD_JOINER + words if words.startswith("]") else words, quote=False)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _encode(data: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data))
