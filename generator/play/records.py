"""Deals and readings as the plain data that `--json` prints."""

from typing import Any

from generator.model.kit import Kit
from generator.play.deal import Deal
from generator.play.roll import Reading


def reading_record(kit: Kit, reading: Reading) -> dict[str, Any]:
    values: dict[str, int | str] = {}
    for visit in reading.finals.values():
        for value in visit.values:
            if value.value != "" and value.column.id != kit.roles_of(visit.table).art:
                taken = value.column.id in values
                values[f"{visit.table.id}.{value.column.id}" if taken else value.column.id] = value.value
    finals = reading.finals.values()
    return {
        "stopped": reading.stopped,
        "marks": list(reading.marks),
        "rows": {visit.table.id: visit.edge.row for visit in finals},
        "results": {visit.table.id: visit.title for visit in finals},
        "values": values,
        "checks": [check for visit in reading.visits for check in visit.edge.checks],
        "advances": list(reading.advances),
        "follow_ups": [
            {"steps": steps_record(further), **reading_record(kit, further)}
            for visit in reading.visits
            for further in visit.follow_ups
        ],
    }


def steps_record(reading: Reading) -> list[dict[str, Any]]:
    return [
        {"table": visit.table.id, "roll": visit.natural, "modifier": visit.modifier, "row": visit.edge.row}
        for visit in reading.visits
    ]


def deal_record(kit: Kit, deal: Deal) -> dict[str, Any]:
    tables = deal.graph.tables
    row_of = [{face: row.number for row in table.rows for face in table.faces(row)} for table in tables]
    cards = [
        {
            "number": card.number,
            "steps": [
                {"table": tables[step].id, "roll": roll, "row": row_of[step][roll]}
                for step, rolls in enumerate(card.rolls)
                for roll in rolls
            ],
            "readings": {tables[start].id: reading_record(kit, reading) for start, reading in card.readings.items()},
        }
        for card in deal.cards
    ]
    region = deal.region.id if deal.region else None
    return {
        "procedure": deal.procedure.id,
        "seed": deal.seed,
        "region": region,
        "edition": deal.edition,
        "cards": cards,
    }
