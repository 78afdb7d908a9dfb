"""Odds as the plain data that `--json` prints. With an entry, every figure is for one try at it."""

from fractions import Fraction

from generator.model.effects import Check
from generator.model.rules import Procedure
from generator.model.tables import RollTable, Row
from generator.play.odds import entry_chance, row_odds
from generator.play.outcomes import Outcomes
from generator.play.records import Record, run_record
from generator.play.runs import Run
from generator.words.language import colon


def table_record(run: Run, table: RollTable, found: Outcomes) -> Record:
    table, results = run.as_rolled(table), found.results
    is_one_roll = not table.several and (table.kind != "separate" or bool(run.column))
    rows = [
        {
            "row": row.number,
            "range": (min(row.ranges)[0], max(row.ranges)[1]) if row.ranges else None,
            "odds": odds,
            "ranges": row.ranges,
            "result": _title(run, table, row),
            "after_rerolls": results.get((table.ref, row.number, ""), Fraction(0)) if is_one_roll else odds,
        }
        for row, odds in zip(table.rows, row_odds(table, run.modifier), strict=True)
    ]
    return {**_shared_record(run, found), "dice": str(table.dice), "rows": rows}


def procedure_record(run: Run, procedure: Procedure, found: Outcomes) -> Record:
    results = sorted(found.results_by_column.items(), key=lambda pair: procedure.steps.index(pair[0][0]))
    return {
        **_shared_record(run, found),
        "entries": {entry.id: entry_chance(entry) for entry in procedure.entries},
        "results": [
            _outcome(run, ref, row, odds, instead, column) for (ref, column, row, instead), odds in results if row
        ],
    }


def _shared_record(run: Run, found: Outcomes) -> Record:
    """A count with no bound is null."""
    counts = found.expected
    expected = {
        run.kit.short_name(table): [
            count if isinstance(count := counts[table.ref].get(row.number, Fraction(0)), Fraction) else None
            for row in table.rows
        ]
        for table in run.tables
        if table.ref in counts
    }
    return {
        **run_record(run),
        "pass": run.passing,
        "begins": 1 - found.missed,
        "finished": found.finished,
        "stopped": [_outcome(run, *place, odds) for place, odds in found.stopped.items()],
        "failed": [_outcome(run, *place, odds) for place, odds in _failures(run, found).items()],
        "marks": found.marks,
        "expected": expected,
        "exact": found.exact,
    }


def _failures(run: Run, found: Outcomes) -> dict[tuple[str, int], Fraction]:
    """Every check that can be met is listed, even where it is never failed."""
    tables = run.kit.tables
    rows = (
        (tables[line.ref], line.row) for line in found.lines if line.kind == "row" and line.row and not line.replaced_by
    )
    met = ((t.ref, n) for t, n in rows if any(isinstance(effect, Check) for effect in t.effects_of(t.rows[n - 1])))
    return dict(sorted((dict.fromkeys(met, Fraction(0)) | found.failed).items()))


def _outcome(run: Run, ref: str, row: int, odds: Fraction, instead: str = "", column: str = "") -> Record:
    table = run.kit.tables[ref]
    is_picked_by_a_step = column not in ("", run.column)
    result = title_in(table, row, column) if is_picked_by_a_step else _title(run, table, table.rows[row - 1])
    return {
        "table": table.id,
        "row": row,
        "result": f"{instead} (in place of {result})" if instead else result,
        "odds": odds,
    }


def _title(run: Run, table: RollTable, row: Row) -> str:
    """The chosen column's cell, or where the columns are of equal standing, all of them."""
    cells = {column.id: cell.plain for column, cell in zip(table.columns, row.cells, strict=True)}
    if run.column in cells and (table.kind == "choice" or table.ref == run.subject.ref):
        return cells[run.column]
    return title_in(table, row.number, "")


def title_in(table: RollTable, number: int, column: str) -> str:
    """A row, as read in one column, with that column's name, or else as read in them all."""
    row = table.rows[number - 1]
    for each, cell in zip(table.columns, row.cells, strict=True):
        if each.id == column:
            return f"{each.name}{colon()}{cell.plain}"
    return row.title if table.kind == "record" else " / ".join(cell.plain for cell in row.cells if cell.plain)
