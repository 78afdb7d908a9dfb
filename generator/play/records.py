"""Results and deals as the plain data that `--json` prints."""

from typing import Any

from generator.model.effects import AddMark, Stop
from generator.model.kit import Kit
from generator.play import memory
from generator.play.deal import Deal
from generator.play.result import RollResult, every_line
from generator.play.runs import Run
from generator.play.subjects import kind_of
from generator.play.view import LineView, deeds_in, summarise, view_result

Record = dict[str, Any]


def run_record(run: Run) -> Record:
    return {
        "kind": kind_of(run.subject),
        "id": run.subject.id,
        "region": run.region.id if run.region else None,
        "entry": run.entry.id if run.entry else None,
        "column": run.column or None,
        "modifier": run.modifier,
    }


def roll_record(kit: Kit, result: RollResult, views: list[LineView]) -> Record:
    record: Record = {}
    if views[0].layout.kind == "entry" and views[0].line.throw:
        record["entry"] = {"roll": views[0].line.throw.natural, "begins": result.ended != memory.MISSED}
    failed = (line.layout.checks[len(line.checks) - 1] for line in every_line(result.lines) if False in line.checks)
    return record | {
        "steps": _steps(kit, views, with_faces=True),
        "failed": next(failed, None),
        **_result_record(kit, result, views),
    }


def deal_record(kit: Kit, deal: Deal) -> Record:
    row_of = [{face: row.number for row in table.rows for face in table.faces(row)} for table in deal.tables]
    cards = [
        {
            "number": card.number,
            "steps": [
                {"table": deal.tables[step].id, "roll": roll, "row": row_of[step][roll]}
                for step, rolls in enumerate(card.rolls)
                for roll in rolls
            ],
            "readings": {
                deal.tables[start].id: _result_record(kit, result, view_result(result))
                for start, result in card.results.items()
            },
        }
        for card in deal.cards
    ]
    return {
        "procedure": deal.procedure.id,
        "seed": deal.seed,
        "region": deal.region.id if deal.region else None,
        "edition": deal.edition,
        "cards": cards,
    }


def _result_record(kit: Kit, result: RollResult, views: list[LineView]) -> Record:
    marks = sorted(id for id in kit.marks if memory.mark_key(id) in result.memory)
    return _lines_record(kit, views) | {"stopped": result.ended in (memory.STOPPED, memory.FAILED), "marks": marks}


def _lines_record(kit: Kit, views: list[LineView]) -> Record:
    finals = {kit.tables[view.layout.ref].id: view for view in views if view.layout.kind == "row"}
    values: dict[str, int | str] = {}
    for id, view in finals.items():
        for cell in view.all_cells if not view.layout.replaced else ():
            column = cell.layout.column
            if cell.value != "" and cell.layout.role != "art":
                values[f"{id}.{column}" if column in values else column] = cell.value
    deeds = deeds_in(views)
    return {
        "text": summarise(views),
        "rows": {id: view.layout.row for id, view in finals.items() if view.layout.row},
        "results": {id: view.title for id, view in finals.items()},
        "values": values,
        "checks": [label for line in every_line(view.line for view in views) for label in line.layout.checks],
        "advances": [each.deed.target for each in deeds if each.deed.kind == "counter"],
        "deeds": [{"kind": each.deed.kind, "target": each.deed.target, "amount": each.amount} for each in deeds],
        "follow_ups": [_follow_up_record(kit, drawn) for view in views for drawn in view.draws],
    }


def _follow_up_record(kit: Kit, views: list[LineView]) -> Record:
    rows = (kit.tables[view.layout.ref].rows[view.layout.row - 1] for view in views if view.layout.row)
    effects = [effect for row in rows for effect in row.effects]
    return {
        "steps": _steps(kit, views),
        "stopped": any(isinstance(effect, Stop) for effect in effects),
        "marks": sorted({effect.mark for effect in effects if isinstance(effect, AddMark)}),
        **_lines_record(kit, views),
    }


def _steps(kit: Kit, views: list[LineView], with_faces: bool = False) -> list[Record]:
    """Each roll on a table. A line that has no roll of its own gives those of its slots, or of its several draws."""
    steps = []
    for view in (view for view in views if view.layout.kind == "row"):
        if throw := view.line.throw:
            table = kit.tables[view.layout.ref].id
            step = {"table": table, "roll": throw.natural, "modifier": throw.modifier, "row": view.layout.row}
            steps.append(step | {"faces": throw.faces} if with_faces else step)
        else:
            several = [each for drawn in view.draws for each in drawn] if view.layout.passes_on else []
            steps += _steps(kit, view.slots + several, with_faces)
    return steps
