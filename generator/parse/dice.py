"""Dice notation: `2d6+1`, `1d4x10`, `d%`, `d66`, `4dF`, `4d6kh3`, and `1W6` or `к6` as other languages write it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term

_COMMON_SIDES = {2, 3, 4, 5, 6, 8, 10, 12, 20, 24, 30, 44, 66, 88, 100, 666, 1000}
_DIGIT_DICE = ("44", "66", "88", "666")
_KEEP = r"(?:(k[hl]?|d[hl])([0-9]*)| (keep|drop) (?:the )?(high|low)(?:est)?(?: ([0-9]+))?)?"
_DIE = rf"([0-9]*)[dDwWкКдД]([0-9]+|%|[Ff]){_KEEP}"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*"
_TIMES = rf" ?[xX×*] ?({_NUMBER})"
_SIGN = r"(?: ?[-+−] ?|–)"
_TERM = re.compile(rf"({_SIGN})?(?:{_DIE}|({_NUMBER}))(?:{_TIMES})?")
_SUM = rf"{_DIE}(?:{_TIMES})?(?:{_SIGN}(?:{_DIE}|{_NUMBER})(?:{_TIMES})?){{0,50}}"
_LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ԯ]"  # Of the scripts that put spaces between words.
_UNIT = r"[ceghpsx]?p|[CEGHPSX]P|s|k?m|mi|min|ft|yds?|lbs?|kg|hrs?"
_END = rf"(?:(?!{_LETTER})|(?=(?:{_UNIT})\b))"
_EXPRESSION = re.compile(rf"(?<!{_LETTER})(?:\({_SUM}\){_TIMES}|{_SUM}){_END}")
_ANY_DIE = re.compile(r"[dDwWкКдД](?:[0-9%]|[Ff](?![a-ce-jl-z]))")  # A quick test, which most text fails.


class DiceError(ValueError):
    """The text is not dice."""


class DiceLimitError(DiceError):
    """The dice are past a limit."""


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    text = re.sub(r" ?([-+−–×*]) ?", r"\1", " ".join(text.split()))
    if not _EXPRESSION.fullmatch(text):
        raise DiceError(f'"{text[:80]}" is not dice; write them like 2d6+1, d66, 4dF or 4d6kh3')
    if re.search(r"[0-9]{10}", text.replace(",", "")):
        raise DiceLimitError(f'"{text[:40]}" has a number of more than nine digits')
    scale = 1
    if bracketed := re.fullmatch(rf"\((.*)\){_TIMES}", text):
        text, scale = bracketed[1], _number(bracketed[2])
    terms, constant = [], 0
    for match in _TERM.finditer(text):
        times = scale * _number(match[10] or "1") * (1 if match[1] in (None, "+") else -1)
        if match[9]:
            constant += _number(match[9]) * times
        else:
            terms.append(structs.replace(_term(match), times=times))
    return _within_limits(text, Dice(tuple(terms), constant))


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _term(match: re.Match[str]) -> Term:
    count, sides = int(match[2] or 1), match[3].upper()
    if sides in _DIGIT_DICE and count == 1:
        return Term(len(sides), int(sides[0]), "digits")
    verb = match[4] or (match[6][0] + match[7][0] if match[6] else "")
    amount = int(match[5] or match[8] or 1)
    keep = {"": 0, "k": amount, "kh": amount, "kl": -amount, "dl": count - amount, "dh": amount - count}[verb]
    if verb and (not keep or amount > count):
        raise DiceError(f'"{match[0]}" must keep at least one die, and no more than it rolls')
    if sides == "F":
        return Term(count, 3, "fudge", keep)
    return Term(count, 100 if sides in ("%", "00") else int(sides), keep=keep)


def _within_limits(text: str, dice: Dice) -> Dice:
    if any(not (term.count and term.sides and term.times) for term in dice.terms):
        raise DiceError(f'"{text}" rolls nothing')
    totals = 1
    for step in {abs(term.times) for term in dice.terms}:
        totals *= sum(t.sides ** t.count if t.kind == "digits" else t.count * t.sides
                      for t in dice.terms if abs(t.times) == step)  # fmt: skip
    if len(dice.terms) > limits.DICE_TERMS or sum(term.count for term in dice.terms) > limits.DICE_COUNT:
        raise DiceLimitError(f'"{text}" is past the limit of {limits.DICE_COUNT} dice in {limits.DICE_TERMS} terms')
    if totals > limits.DICE_SPREAD:
        raise DiceLimitError(f'"{text}" is past the limit of {limits.DICE_SPREAD:,} for dice times sides')
    if any(t.keep and (t.count > limits.KEEP_COUNT or t.sides > limits.KEEP_SIDES) for t in dice.terms):
        raise DiceLimitError(f'"{text}" is past the limit of {limits.KEEP_COUNT}d{limits.KEEP_SIDES} for keeping dice')
    return dice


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
