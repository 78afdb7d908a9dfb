"""The rolls that `roll` makes, as text and as JSON."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise
from typing import TypeVar

import click
from msgspec import Struct

from generator import workers
from generator.cli.common import json_text
from generator.cli.subjects import RollOptions, Supply, assumptions, names_of
from generator.cli.terminal import counted, printable, styled, title
from generator.cli.working import describe_result, dice_working
from generator.forks import share_out
from generator.model.dice import Dice
from generator.model.problems import UnknownName
from generator.play.chance import Faces, total
from generator.play.records import roll_record, run_record
from generator.play.result import RollResult
from generator.play.runs import Run, chances, without_repeats
from generator.play.usage import use_up
from generator.play.view import LineView, ResultViewer

T = TypeVar("T")
_BATCH = 500
_BATCHES_A_CORE = 10


class RollRequest(Struct, frozen=True):
    subject: Dice | Run | Supply
    seed: str
    times: int
    unique: bool
    series: bool

    def print_json(self) -> None:
        """The rolls are written as they come, since a long run would not fit well in memory."""
        subject = self.subject
        rolls: Iterator[str]
        if isinstance(subject, Dice):
            totals = ((faces, total(subject, faces)) for faces in self._throws(subject))
            heading = {"kind": "dice", "dice": str(subject)}
            rolls = (json_text({"faces": faces, "total": number, "text": str(number)}) for faces, number in totals)
        elif isinstance(subject, Supply):
            heading = {"kind": "usage-die", "id": subject.die.id}
            rolls = (json_text({**use, "text": click.unstyle(_use_line(use))}) for use in self._uses(subject))
        else:
            heading = run_record(subject)
            rolls = self._worded(subject, lambda result, views: json_text(roll_record(subject.kit, result, views)))
        click.echo(json_text({**heading, "seed": self.seed, "rolls": []}).removesuffix("]}"), nl=False)
        _echo_all(rolls, ",")
        click.echo("]}")

    def print(self, options: RollOptions) -> None:
        subject, notes = self.subject, []
        rolls: Iterator[str]
        if isinstance(subject, Dice):
            names, rolls = [subject.label], (dice_working(subject, faces) for faces in self._throws(subject))
        elif isinstance(subject, Supply):
            names, rolls = [subject.die.name], (_use_line(use) for use in self._uses(subject))
        else:
            names, notes = names_of(subject), assumptions(subject, options)
            rolls = self._worded(subject, lambda _, views: describe_result(views))
        closing = (styled(printable(note), dim=True) for note in notes)
        _echo_all(chain([title(*names, f"seed {self.seed}")], _spaced(rolls), closing), "\n")
        click.echo()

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

    def _worded(self, run: Run, word: Callable[[RollResult, list[LineView]], str]) -> Iterator[str]:
        viewer = ResultViewer()

        def word_each(results: Iterable[RollResult]) -> Iterator[str]:
            return (word(result, viewer.view(result)) for result in results)

        if self.unique:
            return word_each(self._enough(run.unique_rolls(self.seed), run.subject.name))
        if self.series:
            return word_each(islice(run.rolls(self.seed, series=True), self.times))
        return _on_every_core(lambda first: word_each(run.rolls(self.seed, first=first)), self.times)

    def _enough(self, different: Iterator[T], name: str) -> list[T]:
        found = list(islice(different, self.times))
        if len(found) < self.times:
            hint = "Lower --times, or leave out --unique."
            raise UnknownName(f"{name} gave only {counted(len(found), 'different result')}", hint)
        return found


def _on_every_core(rolls_from: Callable[[int], Iterator[str]], times: int) -> Iterator[str]:
    """For rolls that do not hang on one another. They come a few batches at a time, which keeps memory bounded."""

    def batch(first: int) -> list[str]:
        return list(islice(rolls_from(first), min(_BATCH, times - first)))

    batches = (partial(batch, first) for first in range(0, times, _BATCH))
    while some := list(islice(batches, _BATCHES_A_CORE * workers.cores())):
        yield from chain.from_iterable(share_out(some))


def _spaced(rolls: Iterable[str]) -> Iterator[str]:
    """A gap parts rolls of several lines."""
    for previous, roll in pairwise(chain([""], rolls)):
        yield "\n" + roll if "\n" in previous or "\n" in roll else roll


def _echo_all(pieces: Iterator[str], separator: str) -> None:
    before = ""
    while batch := list(islice(pieces, _BATCH)):
        click.echo(before + separator.join(batch), nl=False)
        before = separator


def _use_line(use: dict[str, int | str]) -> str:
    size, after = use["size"], use["after"]
    return f"{size}: {use['roll']}, " + (
        f"still {size}" if after == size else styled(printable(f"now {after}"), bold=True)
    )
