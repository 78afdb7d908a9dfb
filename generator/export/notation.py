"""Dice as other programs write them. None where a program has no way to roll them with the same odds."""

from collections.abc import Callable

from msgspec import structs

from generator.model.dice import Dice, Term


def foundry_formula(dice: Dice) -> str | None:
    return _formula(dice, 0, _foundry_die)


def dice_roller_formula(dice: Dice, shift: int = 0) -> str | None:
    """`shift` is added to the total. The plugin takes a bare `4dF` for narrative dice, so a Fudge die is `1d3 - 2`."""
    terms = []
    for term in dice.terms:
        if term.kind == "fudge":
            shift -= 2 * (abs(term.keep) or term.count) * term.times
        terms.append(structs.replace(term, kind="sum", sides=3) if term.kind == "fudge" else term)
    return _formula(structs.replace(dice, terms=tuple(terms)), shift, _dice_roller_die)


def _foundry_die(term: Term, count: int) -> str | None:
    die = f"{count}d{'f' if term.kind == 'fudge' else term.sides}"
    explodes = f"x{term.explosions}={term.sides}" if term.explosions else ""
    return die + explodes + _keep(term) + (f"cs{_target(term)}" if term.successes else "")


def _dice_roller_die(term: Term, count: int) -> str | None:
    if term.successes and (term.explosions or term.keep):
        return None
    return f"{count}d{term.sides}" + (f"!{term.explosions}" if term.explosions else "") + _keep(term) + _target(term)


def _keep(term: Term) -> str:
    """Nothing where every die is kept: told to keep the lowest two of two, Dice Roller drops both."""
    return f"k{'h' if term.keep > 0 else 'l'}{abs(term.keep)}" if 0 < abs(term.keep) < term.count else ""


def _target(term: Term) -> str:
    if not term.successes:
        return ""
    low, high = term.successes
    return f">={low}" if high == term.sides else f"<={high}"


def _formula(dice: Dice, shift: int, write_die: Callable[[Term, int], str | None]) -> str | None:
    """A d66 is `1d6 * 10 + 1d6`. Exploding dice are written one by one, so that each has its own limit."""
    if dice.is_bounded or dice != dice.without_rerolls:
        return None
    parts: list[tuple[str | None, int]] = []  # Each with what it is multiplied by.
    for term in dice.terms:
        if term.keep and (term.explosions or term.successes):  # Both programs keep faces, and not whole dice.
            return None
        if term.kind == "digits":
            parts += [(f"1d{term.sides}", term.times * 10**place) for place in reversed(range(term.count))]
        elif term.explosions:
            parts += [(write_die(term, 1), term.times)] * term.count
        else:
            parts.append((write_die(term, term.count), term.times))
    if constant := dice.constant + shift:
        parts.append((str(abs(constant)), 1 if constant > 0 else -1))
    if any(text is None for text, _ in parts):
        return None
    formula = " ".join(
        f"{'-' if times < 0 else '+'} {text}" + (f" * {abs(times)}" if abs(times) != 1 else "") for text, times in parts
    )
    return formula.removeprefix("+ ") if formula.startswith("+") else f"0 {formula}"
