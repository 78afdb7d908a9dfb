"""Dice notation: `2d6+1`, `1d4x10`, `d%`, `d66`, `4dF`, `4d6kh3`, `d6!`, `5d6>=5`, and other languages' `1W6`, `к6`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term

_COMMON_SIDES = {2, 3, 4, 5, 6, 8, 10, 12, 20, 24, 30, 44, 66, 88, 100, 666, 1000}
_DIGIT_DICE = ("44", "66", "88", "666")
_DIE = (
    r"(?P<count>[0-9]*)[dDwWкКдД](?P<sides>[0-9]+|%|[Ff])(?:(?P<explodes>!)(?P<depth>[0-9]*))?"
    r"(?:(?P<short_verb>k[hl]|k(?=[0-9])|d[hl])(?P<short_amount>[0-9]*)"
    r"| (?P<verb>keep|drop) (?:the )?(?P<end>high|low)(?:est)?(?: (?P<amount>[0-9]+))?"
    r"|(?:cs)?(?P<compare>[<>]=?|[≥≤])(?P<target>[0-9]+))?"
)
_NUMBER = r"[0-9]+(?:,[0-9]{3}(?![0-9])| 000(?![0-9]))*"
_TIMES = rf" ?[xX×*] ?(?P<times>{_NUMBER})"
_SIGN = r"(?: ?[-+−] ?|–)"
_TERM = re.compile(rf"(?P<sign>{_SIGN})?(?:{_DIE}|(?P<number>{_NUMBER}))(?:{_TIMES})?")
_ANY_DICE, _ANY_TIMES = (re.sub(r"\?P<\w+>", "?:", pattern) for pattern in (_DIE, _TIMES))
_SUM = rf"{_ANY_DICE}(?:{_ANY_TIMES})?(?:{_SIGN}(?:{_ANY_DICE}|{_NUMBER})(?:{_ANY_TIMES})?){{0,50}}"
_WHOLE = re.compile(rf"\((?P<inside>{_SUM})\){_TIMES}|(?:{_NUMBER}{_SIGN}|-)?{_SUM}")
_LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ԯ]"  # Of the scripts that put spaces between words.
_UNIT = r"[ceghpsx]?p|[CEGHPSX]P|s|k|k?m|mi|min|ft|yds?|lbs?|kg|hrs?"
_END = rf"(?:(?!{_LETTER})|(?=(?:{_UNIT})\b))"
_EXPRESSION = re.compile(rf"(?<!{_LETTER})(?<!#)(?:\({_SUM}\){_ANY_TIMES}|{_SUM}){_END}")
_ANY_DIE = re.compile(r"[dDwWкКдД](?:[0-9%]|[Ff](?![a-ce-jl-z]))")  # A quick test, which most text fails.


class DiceError(ValueError):
    """The text is not dice."""


class DiceLimitError(DiceError):
    """The dice are past a limit."""


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    text = re.sub(r" ?([-+−–×*≥≤]|[<>]=?) ?", r"\1", " ".join(text.split()))
    whole = _WHOLE.fullmatch(text)
    if not whole:
        raise DiceError(f'"{text[:80]}" is not dice; write them like 2d6+1, d66, 4dF, 4d6kh3, d6! or 5d6>=5')
    if re.search(r"[0-9]{10}", re.sub("[, ]", "", text)):
        raise DiceLimitError(f'"{text[:40]}" has a number of more than nine digits')
    scale = _number(whole["times"] or "1")
    terms, constant = [], 0
    for match in _TERM.finditer(whole["inside"] or text):
        times = scale * _number(match["times"] or "1") * (1 if match["sign"] in (None, "+") else -1)
        if match["number"]:
            constant += _number(match["number"]) * times
        else:
            terms.append(structs.replace(_term(match), times=times))
    return within_limits(text, Dice(tuple(terms), constant))


def _number(text: str) -> int:
    return int(re.sub("[, ]", "", text))


def _term(match: re.Match[str]) -> Term:
    count, written = int(match["count"] or 1), match["sides"].upper()
    is_digits = written in _DIGIT_DICE and count == 1
    if (is_digits or written == "F") and (match["explodes"] or match["compare"]):
        raise DiceError(f'"{match[0]}": these dice cannot explode or count successes')
    if is_digits:
        return Term(len(written), int(written[0]), "digits")
    if written == "F":
        return Term(count, 3, "fudge", _kept(match, count))
    sides = 100 if written in ("%", "00") else int(written)
    explosions = int(match["depth"] or limits.EXPLOSIONS) if match["explodes"] else 0
    return Term(count, sides, keep=_kept(match, count), explosions=explosions, successes=_successes(match, sides))


def _kept(match: re.Match[str], count: int) -> int:
    verb = match["short_verb"] or (match["verb"][0] + match["end"][0] if match["verb"] else "")
    amount = int(match["short_amount"] or match["amount"] or 1)
    keep = {"": 0, "k": amount, "kh": amount, "kl": -amount, "dl": count - amount, "dh": amount - count}[verb]
    if verb and (not keep or amount > count):
        raise DiceError(f'"{match[0]}" must keep at least one die, and no more than it rolls')
    return keep


def _successes(match: re.Match[str], sides: int) -> tuple[int, int] | None:
    if not match["compare"]:
        return None
    target, compare = int(match["target"]), match["compare"].replace("≥", ">=").replace("≤", "<=")
    low, high = {">=": (target, sides), ">": (target + 1, sides), "<=": (1, target), "<": (1, target - 1)}[compare]
    if not 1 <= low <= high <= sides or (low, high) == (1, sides):
        raise DiceError(f'"{match[0]}" must have faces that succeed, and faces that fail')
    return low, high


def within_limits(text: str, dice: Dice) -> Dice:
    """The same dice, unless their odds would take too long to count. `text` is how the author wrote them."""
    if any(not (term.count and term.sides and term.times) for term in dice.terms):
        raise DiceError(f'"{text}" rolls nothing')
    totals = 1
    for step in {abs(term.times) for term in dice.terms}:
        totals *= sum(_spread(term) for term in dice.terms if abs(term.times) == step)
    if len(dice.terms) > limits.DICE_TERMS or sum(term.count for term in dice.terms) > limits.DICE_COUNT:
        raise DiceLimitError(f'"{text}" is past the limit of {limits.DICE_COUNT} dice in {limits.DICE_TERMS} terms')
    if any(term.explosions > limits.EXPLOSIONS for term in dice.terms):
        raise DiceLimitError(f'"{text}" is past the limit of {limits.EXPLOSIONS} explosions of one die')
    if totals > limits.DICE_SPREAD:
        raise DiceLimitError(f'"{text}" is past the limit of {limits.DICE_SPREAD:,} for dice times sides')
    for term in dice.terms:
        if (term.keep or term.explosions) and (term.count > limits.KEEP_COUNT or term.sides > limits.KEEP_SIDES):
            most = f"{limits.KEEP_COUNT}d{limits.KEEP_SIDES}"
            raise DiceLimitError(f'"{text}" is past the limit of {most} for keeping or exploding dice')
    return dice


def _spread(term: Term) -> int:
    if term.kind == "digits":
        return int(term.sides**term.count)
    return term.count * term.sides * (term.explosions + 1)


def dice_in_prose(text: str) -> Dice | None:
    """The dice that a match of `PATTERN` means, unless it is more likely a label, such as room D7."""
    with suppress(DiceError):
        dice = parse_dice(text)
        if dice.sides > 1 and (text[0] not in "DWwКД" or dice.sides in _COMMON_SIDES):
            return dice
    return None


def find_dice(text: str) -> Iterator[tuple[re.Match[str], Dice]]:
    return ((match, dice) for match in _expressions(text) if (dice := dice_in_prose(match[0])))


def _expressions(text: str) -> Iterable[re.Match[str]]:
    return _EXPRESSION.finditer(text) if _ANY_DIE.search(text) else ()


def past_limits(text: str) -> str:
    """Why dice in this text cannot be rolled, if they are too big."""
    for match in _expressions(text):
        try:
            parse_dice(match[0])
        except DiceLimitError as error:
            return str(error)
        except DiceError:
            continue
    return ""


def without_dice(text: str) -> str:
    if not _ANY_DIE.search(text):
        return text
    return _EXPRESSION.sub(lambda match: " " if dice_in_prose(match[0]) else match[0], text)
