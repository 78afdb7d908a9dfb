"""`check --explain`: how each table is read and rolled, and why a near miss is not."""

from collections.abc import Iterator
from pathlib import Path

from generator.cli.terminal import counted, printable, styled
from generator.model.kit import Kit
from generator.model.pages import Page
from generator.model.tables import NearMiss, Reason, RollTable

_KINDS = {
    "separate": "rolled once for each column",
    "choice": "read in the column that you choose",
    "generator": "its slots filled by other tables",
}


def how_it_is_rolled(table: RollTable) -> str:
    if table.broken:
        return "not rolled until its problems are mended"
    rows = counted(len(table.rows), "row")
    if table.chosen:
        return f"the referee chooses one of {rows}"
    dice = f"{table.dice.label} and a modifier" if table.modified else table.dice.label
    draw = table.several
    several = f"rolled {draw.times} times{' with no duplicates' * draw.distinct}" if draw else ""
    return ", ".join(filter(None, [f"{dice} over {rows}", _KINDS.get(table.kind), several]))


def explanation(kit: Kit, source: Path) -> Iterator[str]:
    folder = source.parent if source.is_file() else source
    entries: list[tuple[str, int, str, tuple[Reason, ...]]] = [
        *((t.file, t.line, f"{t.name}: {how_it_is_rolled(t)}", t.reasons) for t in kit.tables.values()),
        *((p.file, m.line, f"{m.name}: not rolled", m.reasons) for p, m in _near_misses(kit)),
    ]
    for file, line, summary, reasons in sorted(entries, key=lambda entry: entry[:2]):
        yield f"{styled(printable(f'{folder / file}:{line}:'), bold=True)} {printable(summary)}"
        for reason in reasons:
            yield f"    {printable(reason.because)} {styled(f'[{reason.rule}]', dim=True)}"


def table_records(kit: Kit, explain: bool) -> list[dict[str, object]]:
    """One for each table as it was written, so a second roll is listed inside the table that holds it."""
    inside: dict[str, list[dict[str, object]]] = {"": []}
    for table in kit.tables.values():
        record = _table_record(table, explain) | {"inner": inside.setdefault(table.ref, [])}
        inside.setdefault(table.outer, []).append(record)
    return inside[""]


def _table_record(table: RollTable, explain: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "id": table.id,
        "name": table.name,
        "file": table.file,
        "line": table.line,
        "dice": str(table.dice),
        "ranges": table.ranges,
        "kind": table.kind,
    }
    return record | {"rolled": how_it_is_rolled(table), "reasons": table.reasons} if explain else record


def near_miss_records(kit: Kit) -> list[dict[str, object]]:
    return [
        {"name": miss.name, "file": page.file, "line": miss.line, "reasons": miss.reasons}
        for page, miss in _near_misses(kit)
    ]


def _near_misses(kit: Kit) -> list[tuple[Page, NearMiss]]:
    """Without those that are rolled after all, since a rule names them."""
    named = {(table.file, table.line) for table in kit.named_by_rules}
    return [(page, miss) for page in kit.pages for miss in page.near_misses if (page.file, miss.line) not in named]
