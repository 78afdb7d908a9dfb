"""A checked kit, with its problems."""

from msgspec import Struct

from generator.model.kit import Kit
from generator.model.problems import Problem, SourceError


class Report(Struct, frozen=True):
    kit: Kit  # Settled.
    problems: tuple[Problem, ...]  # For the author's eyes: they may speak of private pages.
    texts: dict[str, str]  # Of each file in this edition, without what is hidden from it.
    assets: tuple[str, ...]  # The other files that were opened or looked for, for either edition.
    private_files: frozenset[str] = frozenset()  # Never write their names to the output.

    def usable_kit(self, strict: bool = False) -> Kit:
        """The kit, unless it has errors, or with `strict` any problem at all."""
        if any(strict or problem.severity == "error" for problem in self.problems):
            raise SourceError(self.problems)
        return self.kit
