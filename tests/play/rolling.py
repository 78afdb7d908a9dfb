"""Small kits, and what they roll."""

from itertools import islice

from generator.check.report import load
from generator.play.chance import Chance
from generator.play.runs import Run
from generator.play.subjects import find_subject
from generator.play.view import summarise, view_result
from generator.play.walker import Walker
from tests.support import write_files


def kit_of(folder, text, **files):
    return load(write_files(folder, {"a.md": text, **files})).usable_kit(strict=True)


def section(name, header, *rows):
    lines = [header, "|".join("-" * (header.count("|") + 1)), *rows]
    return f"## {name}\n\n" + "".join(f"| {line} |\n" for line in lines) + "\n"


def run_of(kit, name, **options):
    return Run(kit, find_subject(kit, name), **options)


def texts(run, times=200, series=False):
    return [summarise(view_result(result)) for result in islice(run.rolls("a", series), times)]


def with_step_rolls(run, *rolls):
    """One result, from these rolls on each step in turn."""
    walker = Walker(run.program, run.memory({}), run.passing, lambda step, visit, dice: rolls[step][visit])
    return walker.walk(run.routine, Chance(""))
