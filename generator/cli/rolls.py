"""The rolls that `roll` makes, as text and as JSON."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import click
from msgspec import Struct

from generator.cli.subjects import Options, Supply, assumptions, names_of
from generator.cli.terminal import counted, printable, styled, title
from generator.cli.working import Faces, dice_working, result_lines
from generator.model.dice import Dice
from generator.model.problems import UnknownName
from generator.play.chance import total
from generator.play.records import roll_record, run_record
from generator.play.result import RollResult
from generator.play.runs import Run, chances, without_repeats
from generator.play.usage import use_up

T = TypeVar("T")


class Rolls(Struct, frozen=True):
    subject: Dice | Run | Supply
    seed: str
    times: int
    unique: bool
    series: bool

    def record(self) -> dict[str, Any]:
        subject, seed = self.subject, self.seed
        if isinstance(subject, Dice):
            totals = ((faces, total(subject, faces)) for faces in self._throws(subject))
            rolls = [{"faces": faces, "total": number, "text": str(number)} for faces, number in totals]
            return {"kind": "dice", "dice": str(subject), "seed": seed, "rolls": rolls}
        if isinstance(subject, Supply):
            uses = [{**use, "text": click.unstyle(_use_line(use))} for use in self._uses(subject)]
            return {"kind": "usage-die", "id": subject.die.id, "seed": seed, "rolls": uses}
        rolls = [roll_record(subject.kit, result) for result in self._results(subject)]
        return {**run_record(subject), "seed": seed, "rolls": rolls}

    def print(self, options: Options) -> None:
        subject, notes = self.subject, []
        if isinstance(subject, Dice):
            names, rolls = [subject.label], (dice_working(subject, faces) for faces in self._throws(subject))
        elif isinstance(subject, Supply):
            names, rolls = [subject.die.name], (_use_line(use) for use in self._uses(subject))
        else:
            names, notes = names_of(subject), assumptions(subject, options)
            rolls = ("\n".join(result_lines(result)) for result in self._results(subject))
        lines, previous = [title(*names, f"seed {self.seed}")], ""
        for roll in rolls:
            lines.append("\n" + roll if "\n" in previous + roll else roll)  # A gap parts rolls of several lines.
            previous = roll
        click.echo("\n".join([*lines, *(styled(printable(note), dim=True) for note in notes)]))

    def _throws(self, dice: Dice) -> Iterable[Faces]:
        throws = (chance.faces(dice) for chance in chances(self.seed))
        if not self.unique:
            return islice(throws, self.times)
        rarest = sum(dice.weights.values()) // min(dice.weights.values())
        return self._enough(without_repeats(throws, lambda faces: total(dice, faces), rarest), dice.label)

    def _uses(self, supply: Supply) -> Iterator[dict[str, int | str]]:
        if self.unique:
            raise click.UsageError("--unique does not apply to a usage die.")
        return islice(use_up(supply.die, supply.size, chances(self.seed)), self.times)

    def _results(self, run: Run) -> Iterable[RollResult]:
        if self.unique:
            return self._enough(run.unique_rolls(self.seed), run.subject.name)
        return islice(run.rolls(self.seed, self.series), self.times)

    def _enough(self, different: Iterator[T], name: str) -> list[T]:
        found = list(islice(different, self.times))
        if len(found) < self.times:
            hint = "Lower --times, or leave out --unique."
            raise UnknownName(f"{name} gave only {counted(len(found), 'different result')}", hint)
        return found


def _use_line(use: dict[str, int | str]) -> str:
    size, after = use["size"], use["after"]
    return f"{size}: {use['roll']}, " + (
        f"still {size}" if after == size else styled(printable(f"now {after}"), bold=True)
    )
