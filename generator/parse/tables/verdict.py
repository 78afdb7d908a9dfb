"""What a rule of reading concludes about a table, and why."""

from collections.abc import Callable, Iterable

from msgspec import Struct, structs

from generator.model.dice import Dice
from generator.model.tables import Reason
from generator.parse.tables.context import Context
from generator.parse.tables.draft import Draft

_LONGEST_QUOTATION = 90


class Verdict(Struct, frozen=True):
    """With dice it is a roll table. A doubt is reported, and stops it from being rolled."""

    reasons: tuple[Reason, ...]
    dice: Dice | None = None
    doubt: str = ""

    def amended(self, rule: str, because: str, *, dice: Dice | None = None, is_doubt: bool = False) -> "Verdict":
        reasons = (*self.reasons, Reason(rule, because))
        return structs.replace(self, reasons=reasons, dice=dice or self.dice, doubt=because if is_doubt else self.doubt)


Rule = Callable[[Draft, Context], Verdict | None]  # None where the rule has nothing to say.


def rolled(dice: Dice, rule: str, because: str) -> Verdict:
    return Verdict((Reason(rule, because),), dice)


def not_rolled(rule: str, because: str) -> Verdict:
    return Verdict((Reason(rule, because),))


def in_doubt(rule: str, because: str) -> Verdict:
    return Verdict((Reason(rule, because),), doubt=because)


def first_verdict(rules: Iterable[Rule], draft: Draft, context: Context) -> Verdict:
    """Tidy numbers alone prove nothing, so a table that no rule speaks for is not rolled."""
    found = (verdict for rule in rules if (verdict := rule(draft, context)))
    return next(found, not_rolled("no-die", "no die that fits its rows is stated, and nothing says to roll on it"))


def quoted(words: str) -> str:
    return f'"{words}"' if len(words) <= _LONGEST_QUOTATION else f'"{words[:_LONGEST_QUOTATION].rstrip()}…"'
