"""Notes for Obsidian's Dice Roller plugin. It reads two columns, and only unsigned `a-b` ranges."""

import re

from generator.export.flat import FlatPiece, FlatRow
from generator.export.linking import LinkedTable, TableLink, TablePart, describe_left_out, link_tables
from generator.export.notation import dice_roller_formula
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.render.job import Rendered
from generator.words.language import semicolon, worded

# The plugin ignores backslashes, and passes a nested result to `String.replace`, where `$&` and `$'` have a meaning.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "`": "&#96;", "$": "&#36;"}
_MARKUP = re.compile(r"[\\*_\[\]#~^]|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<=:):")
_KEEPS_CALLS_APART = "\N{WORD JOINER}"  # Two code spans that touch would be read as one.
_BLOCK_ID = re.compile(r"[a-z0-9-]+")


def export_obsidian(kit: Kit) -> Rendered:
    tables = link_tables(kit, dice_roller_formula, loops=True)
    files = {f"obsidian/{table.source.stem}.md": _write_note(table).encode() for table in tables}
    return Rendered(files, warnings=tuple(describe_left_out(kit, tables)))


def _write_note(table: LinkedTable) -> str:
    whole, *parts = table.parts
    blocks = [f"# {_escape(table.source.name)}", _write_call(whole.link), *map(_escape, table.above)]
    blocks += [*_write_table(whole), *map(_escape, table.below)]
    if parts:
        blocks.append(f"## {_escape(worded('Rolled by other tables'))}")
    for part in parts:
        blocks += [f"### {_escape(part.link.name)}", *_write_table(part)]
    return "\n\n".join(blocks) + "\n"


def _block_id(link: TableLink) -> str:
    name = link.home if _BLOCK_ID.fullmatch(link.home) else "table"
    return f"{name}-part-{link.number}" if link.number else name


def _write_call(link: TableLink) -> str:
    if not link.rolls:
        return f"[[{link.home}]]" if link.home else _escape(f"[{link.name}]")
    return f"`dice: [[{link.home}#^{_block_id(link)}]]`"


def _write_table(part: TablePart) -> list[str]:
    (lowest, _), _ = part.table.rows[0]
    shift = max(0, -lowest)
    lines = [f"| dice: {dice_roller_formula(part.table.dice, shift)} | {_escape(worded('Result'))} |", "| --- | --- |"]
    for (low, high), row in part.table.rows:
        key = str(low + shift) if low == high else f"{low + shift}-{high + shift}"
        lines.append(f"| {key} | {_write_row(row, part)} |")
    blocks = ["\n".join(lines), f"^{_block_id(part.link)}"]
    if shift:
        raised = worded(
            "The roll and every range are raised by {shift}, because Dice Roller cannot read a minus sign.", shift=shift
        )
        blocks.insert(0, _escape(raised))
    return blocks


def _write_row(row: FlatRow, part: TablePart) -> str:
    words = "".join(_write_piece(piece, part) for piece in row.pieces).replace("``", f"`{_KEEPS_CALLS_APART}`")
    further = semicolon().join(_write_piece(call, part) for call in row.follow_ups)
    return " → ".join(filter(None, [words, further])) or "—"


def _write_piece(piece: FlatPiece, part: TablePart) -> str:
    if isinstance(piece, str):
        return _escape(piece)
    return f"`dice: {dice_roller_formula(piece)}`" if isinstance(piece, Dice) else _write_call(part.links[piece])


def _escape(words: str) -> str:
    return "".join(_ENTITIES.get(character, character) for character in _MARKUP.sub(r"\\\g<0>", words))
