"""Usage dice: a section with a `Sizes:` line and a `Shrinks on:` line."""

from itertools import pairwise

from generator.model.dice import Dice
from generator.model.names import loose
from generator.model.pages import Field, Section
from generator.model.problems import Problem
from generator.model.rules import UsageDie
from generator.parse.dice import find_dice
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.rules.scope import RuleError, Scope, split_text
from generator.parse.tables.keys import parse_key, resolve

_LARGEST = 100
_RUNS_OUT = regex(r"(?:d\d+[,;→ >-]+){2}(?!and|or|then)[^\W\d]{2}")


def read_usage_dice(scope: Scope) -> tuple[UsageDie, ...]:
    found = []
    for section, fields in scope.with_fields:
        if shrinks := fields.get("shrinks on"):
            sizes = fields.get("sizes")
            faults = len(scope.problems)
            with scope.at(section.file, (sizes or shrinks).line):
                chain, empty = _chain(sizes)
                with scope.at(section.file, shrinks.line):
                    found.append(_usage_die(section, chain, empty, shrinks))
            if len(scope.problems) > faults:
                scope.damaged.add(loose(section.id))
        elif (sizes := fields.get("sizes")) and _RUNS_OUT.search(sizes.value.plain):
            message, hint = "these sizes make no usage die", 'Add a line such as "Shrinks on: 1-2".'
            scope.problems.append(Problem(section.file, sizes.line, "usage-die", message, hint, "warning"))
    return tuple(found)


def _chain(field: Field | None) -> tuple[tuple[int, ...], str]:
    names = (
        [piece.plain for piece in split_text(field.value, rf"[,;→]|-?>|\b(?:then|{other_words('then')})\b")]
        if field
        else []
    )
    dice = [next((dice for _, dice in find_dice(name)), None) for name in names]
    empty = names[-1].rstrip(".") if names and not dice[-1] else "empty"
    dice = dice if dice and dice[-1] else dice[:-1]
    sizes = tuple(die.sides for die in dice if die and die == Dice.single(die.sides) and die.sides <= _LARGEST)
    if not sizes or len(sizes) != len(dice) or any(a <= b for a, b in pairwise(sizes)):
        hint = 'Write a line such as "Sizes: d8, d6, d4, empty".'
        raise RuleError(
            "usage-die", f"a usage die needs its sizes, as single dice from at most d{_LARGEST} downwards", hint
        )
    return sizes, empty


def _usage_die(section: Section, sizes: tuple[int, ...], empty: str, shrinks: Field) -> UsageDie:
    key = parse_key(shrinks.value.plain)
    ranges = resolve([key], Dice.single(sizes[0]))[0] if key else ()
    if not ranges or ranges[0][0] < 1 or ranges[0][0] > sizes[-1] or ranges[-1][1] > sizes[0]:
        message = f'"{shrinks.value.plain}" is not a roll that every size can make'
        raise RuleError("usage-die", message, 'Write only the numbers: "Shrinks on: 1-2".')
    faces = tuple(face for low, high in ranges for face in range(low, high + 1))
    return UsageDie(section.id, section.name, section.file, shrinks.line, sizes, faces, empty)
