"""The rolls that `roll` makes, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

import click
from msgspec import Struct

from generator.cli.subjects import CHECKS_PASSED, Run, Supply
from generator.cli.terminal import printable, styled, title
from generator.cli.working import Faces, dice_working, reading_lines
from generator.model.dice import Dice
from generator.model.tables import range_label
from generator.play.chance import Chance, total
from generator.play.records import reading_record, steps_record
from generator.play.roll import Reading, Roller


class _Attempt(Struct, frozen=True):
    """One go at a table or procedure."""

    entry_faces: Faces | None
    reading: Reading | None  # None where the entry's roll fails.
    faces: list[Faces]  # For each visit.


def _chances(seed: str, times: int) -> Iterator[Chance]:
    root = Chance(seed)
    return (root.fork("roll", number) for number in range(times))


def _attempt(run: Run, roller: Roller, chance: Chance) -> _Attempt:
    entry_faces = None
    if run.entry and run.entry.dice:
        entry_faces = chance.fork("entry").faces(run.entry.dice)
        if not any(low <= total(run.entry.dice, entry_faces) <= high for low, high in run.entry.succeeds):
            return _Attempt(entry_faces, None, [])
    faces: list[Faces] = []

    def natural(step: int, attempt: int) -> int:
        dice = run.graph.tables[step].dice
        faces.append(chance.faces(dice))
        return total(dice, faces[-1])

    checks, passing = chance.fork("checks"), run.pass_chance
    reading = roller.read(
        run.graph, run.start, chance, natural, lambda check: checks.below(passing.denominator) < passing.numerator
    )
    return _Attempt(entry_faces, reading, faces)


def _attempts(run: Run, chances: Iterator[Chance]) -> Iterator[_Attempt]:
    roller = Roller(run.kit, run.region)
    return (_attempt(run, roller, chance) for chance in chances)


def _uses(supply: Supply, chances: Iterator[Chance]) -> Iterator[dict[str, Any]]:
    """The die is rolled again and again, shrinking as it goes, until it is empty."""
    die = supply.die
    sizes = list(die.sizes[die.sizes.index(supply.size) :])
    for chance in chances:
        dice = Dice.single(sizes[0])
        face = chance.roll(dice)
        sizes = sizes[1:] if face in die.shrinks_on else sizes
        yield {"size": dice.label, "roll": face, "after": f"d{sizes[0]}" if sizes else die.empty}
        if not sizes:
            return


def rolls_record(subject: Dice | Run | Supply, seed: str, times: int) -> dict[str, Any]:
    chances = _chances(seed, times)
    if isinstance(subject, Dice):
        rolls = [{"faces": faces, "total": total(subject, faces)} for faces in (c.faces(subject) for c in chances)]
        return {"kind": "dice", "dice": str(subject), "seed": seed, "rolls": rolls}
    if isinstance(subject, Supply):
        return {"kind": "usage-die", "id": subject.die.id, "seed": seed, "rolls": list(_uses(subject, chances))}
    return {**subject.ids, "seed": seed, "rolls": [_record(subject, each) for each in _attempts(subject, chances)]}


def _record(run: Run, attempt: _Attempt) -> dict[str, Any]:
    record: dict[str, Any] = {"steps": []}
    if run.entry and run.entry.dice and attempt.entry_faces:
        record["entry"] = {"roll": total(run.entry.dice, attempt.entry_faces), "begins": bool(attempt.reading)}
    if reading := attempt.reading:
        steps = [{**step, "faces": faces} for step, faces in zip(steps_record(reading), attempt.faces, strict=True)]
        record |= {"steps": steps, "failed": reading.failed or None, **reading_record(run.kit, reading)}
    return record


def print_rolls(subject: Dice | Run | Supply, seed: str, times: int) -> None:
    chances = _chances(seed, times)
    if isinstance(subject, Dice):
        names, rolls = [subject.label], (dice_working(subject, chance.faces(subject)) for chance in chances)
    elif isinstance(subject, Supply):
        names, rolls = [subject.die.name], (_use_line(**use) for use in _uses(subject, chances))
    else:
        names, rolls = subject.names, ("\n".join(_lines(subject, each)) for each in _attempts(subject, chances))
    click.echo(title(*names, f"seed {seed}"))
    previous = ""
    for roll in rolls:
        click.echo("\n" + roll if "\n" in previous + roll else roll)  # A gap parts rolls of several lines.
        previous = roll


def _use_line(size: str, roll: int, after: str) -> str:
    return f"{size}: {roll}, " + (f"still {size}" if after == size else styled(printable(f"now {after}"), bold=True))


def _lines(run: Run, attempt: _Attempt) -> Iterator[str]:
    if run.entry and run.entry.dice and attempt.entry_faces:
        dice = run.entry.dice
        working = f"({dice_working(dice, attempt.entry_faces)}, needs {range_label(run.entry.succeeds, dice)})"
        result = "Success" if attempt.reading else "Nothing"
        yield f"{printable(run.entry.name)} {styled(working, dim=True)} {styled(result, bold=True)}"
    if reading := attempt.reading:
        yield from reading_lines(run.kit, reading, attempt.faces)
        if run.passing is None and any(visit.edge.checks for visit in reading.visits):
            yield styled(CHECKS_PASSED, dim=True)
