"""Whether a sentence holds for every roll of a table, or only for some. All patterns are of senses (see `senses.py`)."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from typing import Literal

from generator.parse.patterns import regex
from generator.parse.tables.senses import any_of, has

# "When you camp, roll…" is the way to roll the table. "If you fail, roll…" may be. "If tired, roll…" never is.
Applies = Literal["always", "on an occasion", "on a condition", "as an exception"]

THIS_TABLE = regex(
    r"\b(?:this|the|all|each) (?:table|tables|roll)\b|\b(?:on|roll|dice) (?:this|below)\b(?! x)|table below"
)

_OF_THE_WORLD = r"(?:(?! ,).)*\b(?:x|check|name)\b"  # Somewhere in the rest of the phrase.
_WHAT_THE_DICE_SHOW = any_of(
    r"\b(?:if|when|on|with|for)\b(?: (?!,)\S+){0,5}? (?:#\S+|pattern|the high)(?: x)?",
    r"\bif (?:it |them |that )?(?:is|has a) (?:high|low|above|below)",
)
_OPTION = any_of(
    r"(?<!not )\b(?:may|instead)\b(?! (?:not|only|shows)\b)|\bor roll\b",
    r"^(?:with )?(?:dis)?advantage (?:means|is when|, (?:roll|read|keep))\b",  # It says what the word means.
    r"\bx to (?:roll|reroll)\b",  # "Spend Luck to reroll."
    r"\bnot (?:roll|reroll|has (?:dis)?advantage|(?:with|at) (?:dis)?advantage)\b",
)
_CONDITION = any_of(
    r"\bif\b",
    r"\bwhen (?:x(?= ,|$)|(?:the |a )?(?:you|x)(?: x)? (?:is|has) )",  # "When wounded" is a state, and not a time.
    rf"^(?:in|with|drop|under|become a|for a)\b{_OF_THE_WORLD}.* (?:,|roll)",  # "With a guide, …"
    r"^(?:you|that|x)(?: x)* (?:with|in)\b",  # "Those with a map…"
)
_IF_IT_HAPPENS = regex(r"\bif (?:the |a )?(?:you|x|them) (?!is|has|,)")
_OCCASION = any_of(
    rf"\bwhen\b|^(?:at|on|for|each|1 times)\b{_OF_THE_WORLD}",
    r"\b(?:in|at|for|on|under) a x|advantage (?:in|at|for|on|with) (?:the )?x|advantage on roll (?:to|for)\b",
)
_REGULARLY = regex(r"(?:each|1 times|at the|for each|to|when)\b")
_A_LABEL = regex(r"(?:(?:x|high|low|advantage|disadvantage) ){1,3}, ")  # "Hard mode: …"
_ONLY_SOME_ROLL = regex(
    r"(?:a )?(?:x (?:and |or )?){1,3}roll (?:a )?dice"
)  # "Druids roll…", but not "The navigator rolls…".
# "A guide grants advantage on this roll", "It makes its bearer roll with disadvantage".
_GRANTED = regex(r"\bx has (?:you |the x roll with )?(?:dis)?advantage")
_SOMEONE_ELSE = regex(
    r"(?:^|, )(?:a |the )?x (?:(?:x|a|the|you|(?:and|or) x) )*"
    r"(?:roll (?!is\b)|(?:reroll|add|subtract|drop|keep) |(?:has|shows) (?:a )?(?:\S*advantage|add|subtract))"
)


def when_it_applies(said: str, *, names_dice: bool, leads_in: bool = False) -> Applies:
    """What a die shows is part of the roll. Any other condition is for the referee. `leads_in` if it ends in a colon."""
    is_of_the_dice = _WHAT_THE_DICE_SHOW.search(said)
    said = _WHAT_THE_DICE_SHOW.sub("", said.removeprefix("otherwise").lstrip(" ,")).lstrip(" ,")
    if (_OPTION.search(said) and not said.startswith("not result")) or (has(said, "otherwise") and not is_of_the_dice):
        return "as an exception"
    # Advantage is nearly always for a situation.
    is_a_command = (names_dice or has(said, "roll")) and not has(said, "advantage", "disadvantage")
    if _CONDITION.search(said) or (names_dice and _ONLY_SOME_ROLL.match(said)):
        may_be_the_only_roll = leads_in or THIS_TABLE.search(said) or _IF_IT_HAPPENS.search(said)
        return "on a condition" if names_dice and is_a_command and may_be_the_only_roll else "as an exception"
    is_for_someone = _GRANTED.search(said) or (
        _SOMEONE_ELSE.search(said) and not THIS_TABLE.search(said.replace("the roll", ""))
    )
    if not names_dice and (is_for_someone or _A_LABEL.match(said)):
        return "on a condition" if is_a_command else "as an exception"
    if _A_LABEL.match(said) or _OCCASION.search(said):
        return "on an occasion" if names_dice or (is_a_command and _REGULARLY.match(said)) else "as an exception"
    return "always"
