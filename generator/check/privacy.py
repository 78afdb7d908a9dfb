"""What goes wrong in the players' edition only, because something that it needs is hidden."""

from collections.abc import Iterable

from msgspec import structs

from generator.model.problems import Problem
from generator.parse.files import SETTINGS_FILE


def privacy_faults(for_players: Iterable[Problem], for_referee: Iterable[Problem]) -> list[Problem]:
    """Each edition is read and checked by itself, so this needs to know nothing of links or rules."""
    shared = {(problem.file, problem.code, problem.message) for problem in for_referee}
    return [
        _explained(problem)
        for problem in for_players
        if (problem.file, problem.code, problem.message) not in shared and not _names_an_aid_left_out(problem)
    ]


def _names_an_aid_left_out(problem: Problem) -> bool:
    """One kit.toml serves both editions, so it may ask for a deck or a panel that only the referee gets."""
    return problem.file == SETTINGS_FILE and problem.code == "unknown-reference"


def _explained(problem: Problem) -> Problem:
    if problem.code in ("dead-link", "missing-file"):
        lead = "this leads to something private"
        hint = "Make that public, or take this out, or put it in a secret: > [!secret]."
    elif problem.code == "unknown-reference":
        lead, hint = "this public rule needs something private", "Make both public, or both private."
    else:
        return structs.replace(problem, message=f"with what is private left out, {problem.message}")
    message = f"{lead}: for players, {problem.message}"
    return structs.replace(problem, code="private", message=message, hint=hint, severity="error")
