"""What `odds` says about each kind of thing, as charts and as JSON."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from msgspec import Struct

from generator import limits
from generator.cli.bars import BarChart
from generator.cli.subjects import RollOptions, Supply, assumptions, names_of
from generator.model.dice import Dice
from generator.model.problems import UnknownName
from generator.model.rules import Procedure
from generator.model.tables import RollTable, range_label
from generator.play.equations import Count, TooManyStates
from generator.play.odds import entry_chance, row_odds
from generator.play.odds_records import procedure_record, table_record
from generator.play.outcomes import Outcomes
from generator.play.runs import Run
from generator.play.sources import steps_in_loops
from generator.play.usage import lasting, mean_rolls, rolls_until, shrink_chance


class OddsReport(Struct, frozen=True):
    names: list[str]
    charts: list[BarChart]
    record: dict[str, Any]


def report_on(subject: Dice | Run | Supply, options: RollOptions, rolls: int) -> OddsReport:
    if isinstance(subject, Dice):
        return _dice_report(subject)
    if isinstance(subject, Supply):
        return _usage_report(subject, rolls)
    try:
        found = subject.outcomes()
    except TooManyStates:
        message = (
            f"{subject.subject.name} has too much to remember: it can go more than {limits.PROCEDURE_STATES:,} ways"
        )
        raise UnknownName(
            message, "It can still be rolled. For odds, use fewer marks, modifiers, or draws with no duplicates."
        ) from None
    if isinstance(subject.subject, Procedure):
        record = procedure_record(subject, subject.subject, found)
        charts = _procedure_charts(subject, subject.subject, record)
    else:
        record = table_record(subject, subject.subject, found)
        charts = _table_charts(subject, subject.subject, record)
    notes = assumptions(subject, options)
    notes += [] if found.exact else ["Its effects act inside a recursion, so these odds are rounded."]
    closing = [BarChart("", notes=notes)] if notes else []
    return OddsReport(names_of(subject), [*charts, *_expected_charts(subject, found), *closing], record)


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
    chart = BarChart("", [(f"{total:>{digits}}", chance) for total, chance in odds.items()], [f"Mean: {_number(mean)}"])
    return OddsReport([dice.label], [chart], {"kind": "dice", "dice": str(dice), "mean": mean, "totals": totals})


def _table_charts(run: Run, table: RollTable, record: dict[str, Any]) -> list[BarChart]:
    rows, dice = record["rows"], run.as_rolled(table).dice
    if table.kind == "generator":
        return []
    keys = [range_label(row["ranges"], dice) or "—" for row in rows]
    if table.modified or dice.terms[0].explosions:  # An open end has no last number.
        keys = [row.key.plain if row.is_open_ended else key for row, key in zip(table.rows, keys, strict=True)]
    keys = [key.rjust(max(map(len, keys))) for key in keys]
    labels = [f"{key}  {row['result']}" for key, row in zip(keys, rows, strict=True)]
    heading = f"One roll of {dice.label}" + (f" at {run.modifier:+d}" if run.modifier else "")
    if table.kind == "separate" and not run.column:
        charts = [_column_chart(table, place, keys, rows, heading) for place in range(len(table.columns))]
    else:
        charts = [BarChart(heading, [(label, row["odds"]) for label, row in zip(labels, rows, strict=True)])]
    if any(row["odds"] != row["after_rerolls"] for row in rows):
        bars = [(label, row["after_rerolls"]) for label, row in zip(labels, rows, strict=True) if row["after_rerolls"]]
        charts.append(BarChart("After rolling again", bars))
    return charts + ([_endings(run, record)] if record["finished"] < 1 or record["marks"] else [])


def _column_chart(table: RollTable, place: int, keys: list[str], rows: list[dict[str, Any]], roll: str) -> BarChart:
    labels = (f"{key}  {row.cells[place].plain or '—'}" for key, row in zip(keys, table.rows, strict=True))
    bars = [(label, row["odds"]) for label, row in zip(labels, rows, strict=True)]
    return BarChart(f"{table.columns[place].name}: {roll.lower()}", bars)


def _procedure_charts(run: Run, procedure: Procedure, record: dict[str, Any]) -> list[BarChart]:
    charts = [_endings(run, record)]
    in_loops = steps_in_loops(run.kit, procedure.steps)
    for ref in procedure.steps:
        table = run.kit.tables[ref]
        bars = [(each["result"], each["odds"]) for each in record["results"] if each["table"] == table.id]
        charts += [_counts(table.name, bars) if ref in in_loops else BarChart(table.name, bars)] if bars else []
    if not run.entry and (rolled := [entry for entry in procedure.entries if entry.dice]):
        note = f"The odds below are from {run.tables[0].name} on. For one whole try, add --entry."
        charts.insert(0, BarChart("Chance to begin", [(entry.name, entry_chance(entry)) for entry in rolled], [note]))
    return charts


def _endings(run: Run, record: dict[str, Any]) -> BarChart:
    bars = [("Does not begin", 1 - record["begins"])] if record["begins"] < 1 else []
    bars += [(f"Stops: {each['result']}", each["odds"]) for each in record["stopped"]]
    bars += [(f"Check failed: {each['result']}", each["odds"]) for each in record["failed"] if each["odds"]]
    bars.append(("Finishes", record["finished"]))
    bars += [(f"  and is {run.kit.marks[mark].name}", odds) for mark, odds in record["marks"].items()]
    return BarChart("How it ends", bars, [f"A check is passed {run.passing} of the time."] if run.passing < 1 else [])


def _expected_charts(run: Run, found: Outcomes) -> list[BarChart]:
    """For each table or column that a link, a slot or a repeat leads to."""
    drawn = dict.fromkeys((line.ref, line.column) for line in found.lines if line.row and not line.is_step)
    charts = []
    for table, column in ((run.kit.tables[ref], column) for ref, column in drawn):
        counts: defaultdict[int, Count] = defaultdict(Fraction)
        for line, count in found.lines.items():
            if line.row and (line.ref, line.column) == (table.ref, column):
                counts[line.row] += count
        if table == run.subject and column and _repeats_one_roll(run, table, counts):
            continue
        place = next((place for place, each in enumerate(table.columns) if each.id == column), None)
        labels = [row.title if place is None else row.cells[place].plain for row in table.rows]
        bars = [(labels[row - 1], count) for row, count in sorted(counts.items()) if isinstance(count, Fraction)]
        notes = [] if len(bars) == len(counts) else ["It rolls on itself so often that the counts have no bound."]
        name = table.name if place is None else table.columns[place].name
        is_a_step = isinstance(run.subject, Procedure) and table.ref in run.subject.steps
        charts.append(_counts(f"{name}, with its further rolls" if is_a_step else name, bars, notes))
    return charts


def _repeats_one_roll(run: Run, table: RollTable, counts: dict[int, Count]) -> bool:
    """Whether a column's counts are only the odds that its own chart has."""
    return counts == {row: odds for row, odds in enumerate(row_odds(run.as_rolled(table), run.modifier), 1) if odds}


def _counts(name: str, bars: list[tuple[str, Fraction]], notes: Sequence[str] = ()) -> BarChart:
    return BarChart(f"{name}: how often each is expected, in all", bars, notes, are_counts=True)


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
        BarChart("Chance to shrink on one roll", [(f"{each['size']:>4}", each["shrinks"]) for each in sizes]),
        BarChart(f"Rolls until it is {die.empty}, counting the last", notes=lives),
        BarChart(
            f"Chance that a d{supply.size} lasts to make each roll",
            [(f"{number:>4}", odds) for number, odds in enumerate(sizes[0]["lasts"], 1)],
        ),
    ]
    return OddsReport([die.name], charts, {"kind": "usage-die", "id": die.id, "sizes": sizes})
