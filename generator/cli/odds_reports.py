"""What `odds` says about each kind of thing, as charts and as JSON."""

from fractions import Fraction
from itertools import islice
from typing import Any

from msgspec import Struct

from generator.cli.bars import Chart
from generator.cli.subjects import CHECKS_PASSED, Run, Supply
from generator.model.dice import Dice
from generator.model.rules import Procedure
from generator.model.tables import range_label
from generator.play.odds import Outcomes, entry_chance, outcomes
from generator.play.usage import lasting, mean_rolls, rolls_until, shrink_chance


class OddsReport(Struct, frozen=True):
    names: list[str]
    charts: list[Chart]
    record: dict[str, Any]


def report_on(subject: Dice | Run | Supply, rolls: int) -> OddsReport:
    if isinstance(subject, Dice):
        return _dice_report(subject)
    if isinstance(subject, Supply):
        return _usage_report(subject, rolls)
    found = outcomes(subject.graph, subject.start, subject.pass_chance)
    if isinstance(subject.thing, Procedure):
        return _procedure_report(subject, subject.thing, found)
    return _table_report(subject, found)


def _number(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value} ({float(value):.2f})"


def _dice_report(dice: Dice) -> OddsReport:
    ways = sum(dice.weights.values())
    odds = {total: Fraction(weight, ways) for total, weight in dice.weights.items()}
    mean = Fraction(sum(total * weight for total, weight in dice.weights.items()), ways)
    totals, at_least = [], Fraction(1)
    for total, chance in odds.items():
        totals.append({"total": total, "odds": chance, "at_least": at_least})
        at_least -= chance
    digits = max(len(str(dice.low)), len(str(dice.high)))
    chart = Chart("", [(f"{total:>{digits}}", chance) for total, chance in odds.items()], [f"Mean: {_number(mean)}"])
    return OddsReport([dice.label], [chart], {"kind": "dice", "dice": str(dice), "mean": mean, "totals": totals})


def _table_report(run: Run, found: Outcomes) -> OddsReport:
    table = run.graph.tables[0]
    keys = [range_label(row.ranges, table.dice) or "—" for row in table.rows]
    digits = max(map(len, keys))
    labels = [f"{key:>{digits}}  {row.title}" for key, row in zip(keys, table.rows, strict=True)]
    first = table.odds()
    final = [found.results.get((0, row.number, ""), Fraction(0)) for row in table.rows]
    charts = [Chart(f"One roll of {table.dice.label}", list(zip(labels, first, strict=True)))]
    if final != first:
        charts.append(Chart("After rolling again", [bar for bar in zip(labels, final, strict=True) if bar[1]]))
    rows = [
        {
            "row": row.number,
            "range": (min(row.ranges)[0], max(row.ranges)[1]) if row.ranges else None,
            "odds": odds,
            "ranges": row.ranges,
            "result": row.title,
            "after_rerolls": after,
        }
        for row, odds, after in zip(table.rows, first, final, strict=True)
    ]
    return OddsReport(run.names, charts, {**run.ids, "dice": str(table.dice), "rows": rows})


def _procedure_report(run: Run, procedure: Procedure, found: Outcomes) -> OddsReport:
    """With an entry, every figure is for one try at it, and so includes the entry's own roll."""
    tables, begins = run.graph.tables, entry_chance(run.entry) if run.entry else Fraction(1)

    def outcome(step: int, row: int, odds: Fraction, instead: str = "") -> dict[str, Any]:
        result = tables[step].rows[row - 1].title
        result = f"{instead} (in place of {result})" if instead else result
        return {"table": tables[step].id, "row": row, "result": result, "odds": begins * odds}

    stopped = [outcome(*place, odds) for place, odds in found.stopped.items()]
    failed = [outcome(*place, odds) for place, odds in found.failed.items()]
    results: dict[int, list[dict[str, Any]]] = {}
    for (step, row, instead), odds in found.results.items():
        results.setdefault(step, []).append(outcome(step, row, odds, instead))
    marks = {mark: begins * odds for mark, odds in found.marks.items()}
    entries = {entry: entry_chance(entry) for entry in procedure.entries}

    endings = [("Does not begin", 1 - begins)] if begins < 1 else []
    endings += [(f"Stops: {each['result']}", each["odds"]) for each in stopped]
    endings += [(f"Check failed: {each['result']}", each["odds"]) for each in failed if each["odds"]]
    endings.append(("Finishes", begins * found.finished))
    endings += [(f"  and is {run.kit.marks[mark].name}", odds) for mark, odds in marks.items()]
    note = CHECKS_PASSED if run.passing is None else f"A check is passed {run.passing} of the time."
    charts = [Chart("How it ends", endings, [note] if failed else [])]
    charts += [Chart(tables[step].name, [(r["result"], r["odds"]) for r in rows]) for step, rows in results.items()]
    if not run.entry and any(entry.dice for entry in entries):
        note = f"The odds below are from {tables[0].name} on. For one whole try, add --entry."
        charts.insert(0, Chart("Chance to begin", [(e.name, odds) for e, odds in entries.items() if e.dice], [note]))
    record = {
        **run.ids,
        "pass": run.pass_chance,
        "entries": {entry.id: odds for entry, odds in entries.items()},
        "begins": begins,
        "finished": begins * found.finished,
        "stopped": stopped,
        "failed": failed,
        "marks": marks,
        "results": [each for rows in results.values() for each in rows],
    }
    return OddsReport(run.names, charts, record)


def _usage_report(supply: Supply, rolls: int) -> OddsReport:
    die = supply.die
    sizes: list[dict[str, Any]] = [
        {
            "size": f"d{size}",
            "shrinks": shrink_chance(die, size),
            "mean": mean_rolls(die, size),
            "median": rolls_until(die, size),
            "lasts": list(islice(lasting(die, size), rolls)),
        }
        for size in die.sizes[die.sizes.index(supply.size) :]
    ]
    lives = [f"{each['size']:>4}  mean {_number(each['mean'])}, median {each['median']}" for each in sizes]
    charts = [
        Chart("Chance to shrink on one roll", [(f"{each['size']:>4}", each["shrinks"]) for each in sizes]),
        Chart(f"Rolls until it is {die.empty}, counting the last", notes=lives),
        Chart(
            f"Chance that a d{supply.size} lasts to make each roll",
            [(f"{number:>4}", odds) for number, odds in enumerate(sizes[0]["lasts"], 1)],
        ),
    ]
    return OddsReport([die.name], charts, {"kind": "usage-die", "id": die.id, "sizes": sizes})
