"""Dice notation: `2d6+1`, `1d4x10`, `d%`, `d66`, `4dF`, `4d6kh3`, `d6!`, `d6r1`, `5d6>=5`, and abroad `1W6` or `к6`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.parse import vocabulary
from generator.parse.patterns import regex


def _unnamed(pattern: str) -> str:
    """The same pattern, fit to stand twice in another."""
    return re.sub(r"\?P<\w+>", "?:", pattern)


_COMMON_SIDES = {2, 3, 4, 5, 6, 8, 10, 12, 20, 24, 30, 44, 66, 88, 100, 666, 1000}
_DIGIT_DICE = ("44", "66", "88", "666")
_DIE = (
    r"(?P<count>[0-9]*)[dDwWкКдД](?P<sides>[0-9]+|%|[Ff])"
    r"(?:(?P<explodes>!)(?P<depth>[0-9]*)|rr?(?P<reroll_compare>[<>]=)?(?P<reroll>[0-9]+))?"
    r"(?:(?P<short_verb>k[hl]|k(?=[0-9])|d[hl])(?P<short_amount>[0-9]*)"
    r"|(?:cs)?(?P<compare>[<>]=?|[≥≤])(?P<target>[0-9]+))?"
)
_NUMBER = r"[0-9]+(?:,[0-9]{3}(?![0-9])| 000(?![0-9]))*"
_FACTOR = rf"[1-9][ .][0-9]{{2}}0(?![0-9])|[1-9][0-9]\.000(?![0-9])|{_NUMBER}"  # Also `2 500` and `1.000`.
_TIMES = rf" ?[xX×*] ?(?P<times>{_FACTOR})"
_SIGN = r"(?: ?[-+−] ?|–)"
_TERM = regex(rf"(?P<sign>{_SIGN})?(?:{_DIE}|(?P<number>{_NUMBER}))(?:{_TIMES})?")
_ANY_DICE, _ANY_TIMES = _unnamed(_DIE), _unnamed(_TIMES)
_SUM = rf"{_ANY_DICE}(?:{_ANY_TIMES})?(?:{_SIGN}(?:{_ANY_DICE}|{_NUMBER})(?:{_ANY_TIMES})?){{0,50}}"
_WHOLE = regex(rf"\((?P<inside>{_SUM})\){_TIMES}|(?:{_NUMBER}{_SIGN}|-)?{_SUM}")
_LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ԯ]"  # Of the scripts that put spaces between words.
_UNIT = r"[ceghpsx]?p|[CEGHPSX]P|s|[kK]|[kM]?[cC]r|k?m|mi|min|ft|yds?|lbs?|kg|hrs?|x(?= (?![\d\s]))"
_END = rf"(?:(?!{_LETTER})|(?=(?:{_UNIT})\b))"
# `15+2d6` and `100 × 1d4`, but not the key of `6+ 2d6 rats`, or the three rolls of `3 × 1d6`.
_NUMBER_FIRST = rf"(?<![-+−–/.,:])(?<![Ll]evel )(?:{_NUMBER}(?:\+| \+ ){_SUM}|{_NUMBER}(?<=0) ?[x×*] ?{_ANY_DICE})"
_FACTOR_FIRST = regex(rf"^({_NUMBER}) ?[x×*] ?({_ANY_DICE})$")
# Nobody would write `1d4+1x10` for `1d4+10`.
_BRACKETS_LEFT_OUT = regex(rf"^({_ANY_DICE}[-+−–][0-9]+)({_ANY_TIMES})$")
_EXPRESSION = regex(
    rf"(?<!{_LETTER})(?<!#)(?!(?<=[A-Z]{{2}}-)[0-9]+D|(?<=[0-9]-)D)"
    rf"(?:\({_SUM}\){_ANY_TIMES}|{_NUMBER_FIRST}|{_SUM}){_END}"
)
_ANY_DIE = regex(r"[dDwWкКдД](?:[0-9%]|[Ff](?![a-ce-jl-z]))")  # A quick test, which most text fails.
_LAST_NUMBER = regex(rf"(?P<gap> ?)(?P<sign>[-+−–xX×*])(?P<second_gap> ?){_NUMBER}$")
_NUMBER_GOES_ON = regex(r"[./:][0-9]|/[-+]|-in-|-hand|[-–][0-9]")
_A_RATE = regex(r" ?[×*] ?[^\W\d]| x [^\W\d]|(?:/| per | for each )(?:\w+ )?(?:level|lvl|hd|hit die)\b", re.I)
_COMPARISON = regex(r"(?:cs)?[<>≥≤]")
_BEFORE_WORDS = regex(r",? (?:and )?(?P<bracket>\()?(?=[^\W\d])")
_ADDED_LATER = regex(r"(?: ?[-+−] ?[0-9]+(?![0-9%]))?")
# A quick test, with the other languages' words too.
_MAY_BE_BOUNDED = regex(r"(?:m[ií]n|m[aá]x|least|most|capped|than|below|above|au |höchst|menos)[a-z .:]*[0-9]", re.I)
_STRETCH = regex(".*", re.S)
# A colour or a part number.
_CODE = regex(
    r"[0-9]{4}[dD][0-9]|(?!100)[0-9]{3}[dD][0-9]{2}|[0-9]+D(?!1000)[0-9]{4,}|[0-9]{4,}D[0-9]+|[0-9]*[dD]0+[1-9][0-9]*"
)
_IN_A_TAG_OR_ADDRESS = regex(r"(?:(?<!\S)#[^\W\d][\w/-]*|://\S*)$")
_LONGEST_TAG = 200


class DiceError(ValueError):
    """The text is not dice."""


class DiceLimitError(DiceError):
    """The dice are past a limit."""


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    if _MAY_BE_BOUNDED.search(text) and (bound := _last_bound(text)):
        return _bounded(parse_dice(text[: bound.start()]), bound)
    text = re.sub(r" ?([-+−–×*≥≤]|[<>]=?) ?", r"\1", " ".join(text.split()))
    text = _FACTOR_FIRST.sub(r"\2×\1", _with_words_in_notation(text))
    whole = _WHOLE.fullmatch(_BRACKETS_LEFT_OUT.sub(r"(\1)\2", text))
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


def _last_bound(text: str) -> re.Match[str] | None:
    """A minimum or maximum that ends the text. There can be one of each."""
    found = list(vocabulary.BOUND.finditer(text))
    if not 0 < len(found) <= 2 or found[-1].end() != len(text.rstrip()):
        return None
    return vocabulary.BOUND.match(text, found[-1].end("things"))


def _bounded(dice: Dice, bound: re.Match[str]) -> Dice:
    number = int(bound["number"])
    return dice.bounded(number, None) if bound["least"] else dice.bounded(None, number)


def _number(text: str) -> int:
    return int(re.sub("[,. ]", "", text))


def _term(match: re.Match[str]) -> Term:
    count, written = int(match["count"] or 1), match["sides"].upper()
    is_digits = written in _DIGIT_DICE and count == 1
    if (is_digits or written == "F") and (match["explodes"] or match["reroll"] or match["compare"]):
        raise DiceError(f'"{match[0]}": these dice cannot explode, be rolled again or count successes')
    if is_digits:
        return Term(len(written), int(written[0]), "digits")
    if written == "F":
        return _kept(match, Term(count, 3, "fudge"))
    sides = 100 if written in ("%", "00") else int(written)
    explosions = int(match["depth"] or limits.EXPLOSIONS) if match["explodes"] else 0
    term = Term(count, sides, explosions=explosions, successes=_successes(match, sides))
    if match["reroll"]:
        face = int(match["reroll"])
        term = rerolling(term, *{"<=": (1, face), ">=": (face, sides)}.get(match["reroll_compare"], (face, face)))
    return _kept(match, term)


def rerolling(term: Term, low: int, high: int) -> Term:
    """The same dice, with the faces from `low` to `high` rolled again."""
    if not 1 <= low <= high <= term.sides or (low == 1) == (high == term.sides):
        raise DiceError(f'"{term}" can roll again only its lowest faces, or only its highest')
    return structs.replace(term, rerolled=(low, high))


def _kept(match: re.Match[str], term: Term) -> Term:
    if verb := match["short_verb"]:
        amount = int(match["short_amount"] or 1)
        return keeping(term, amount, highest=verb in ("k", "kh", "dh"), drop=verb.startswith("d"))
    return term


def _words_after(text: str, position: int) -> tuple[re.Match[str], int] | None:
    """As in `4d6, drop the lowest` and `d20 (with advantage)`: the words, and where they end."""
    if not (opening := _BEFORE_WORDS.match(text, position)):
        return None
    may_keep = vocabulary.MAY_KEEP.match(text, opening.end())
    sayings = [vocabulary.KEEPS, vocabulary.KEEPS_PLAINLY] if may_keep else []
    sayings += [vocabulary.WITH_ADVANTAGE, vocabulary.EXPLODING]
    said = next(filter(None, (saying.match(text, opening.end()) for saying in sayings)), None)
    if said and vocabulary.THE_OTHER_END.match(text, said.end()):
        return None
    if said and opening["bracket"]:
        return (said, said.end() + 1) if text.startswith(")", said.end()) else None
    return (said, said.end()) if said else None


def _with_words_in_notation(text: str) -> str:
    for match in _TERM.finditer(text):
        if match["sides"] and not match["times"] and (found := _words_after(text, match.end())):
            said, end = found
            return text[: match.start("count")] + str(_as_said(_term(match), said)) + text[end:]
    return text


def _as_said(term: Term, said: re.Match[str]) -> Term:
    if "explodes" in said.groupdict():
        if term.kind != "sum":
            raise DiceError(f'"{term}": these dice cannot explode')
        return structs.replace(term, explosions=term.explosions or limits.EXPLOSIONS)
    return keeping_as_said(term, said) if "high" in said.groupdict() else with_advantage(term, said[0])


def keeping(term: Term, amount: int, *, highest: bool, drop: bool = False) -> Term:
    """The same dice, with some of the highest or lowest kept, or else dropped."""
    kept = term.count - amount if drop else amount
    if not 0 < kept <= term.count or amount < 1:
        raise DiceError(f'"{term}" must keep at least one die, and no more than it rolls')
    return structs.replace(term, keep=kept if highest != drop else -kept)


def keeping_as_said(term: Term, said: re.Match[str]) -> Term:
    """`said` is a match of one of the vocabulary's ways to keep dice."""
    amount = vocabulary.number_of(said["before"] or said["after"] or "1")
    return keeping(term, amount, highest=bool(said["high"]), drop=bool(said["drops"]))


def with_advantage(term: Term, words: str) -> Term:
    """The better or worse of two dice. With several, games differ on whether one die is added or all are doubled."""
    said = vocabulary.ADVANTAGE.search(words)
    if not said or not (term.count == 1 or (term.count, term.sides) == (2, 20)):
        raise DiceError(f'advantage on "{term}" differs from game to game; write it like 3d6kh2')
    return keeping(structs.replace(term, count=2), 1, highest=not said["worse"])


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
    for match in _expressions(text):
        if dice := dice_in_prose(match[0]):
            yield _with_its_bounds(match, dice, text)


def _with_its_bounds(match: re.Match[str], dice: Dice, text: str) -> tuple[re.Match[str], Dice]:
    """A minimum right after the dice is part of them. One after what they count stays in the text, and holds too."""
    position = match.end()
    while _MAY_BE_BOUNDED.search(text, position, position + 80) and (bound := vocabulary.BOUND.match(text, position)):
        if (bounded := _bounded(dice, bound)) == dice:
            break
        if position == match.end() and not bound["things"]:
            match = _STRETCH.match(text, match.start(), bound.end()) or match
        dice, position = bounded, bound.end()
    return match, dice


def _expressions(text: str) -> Iterator[re.Match[str]]:
    """Each run of dice notation, without what only stands next to it."""
    position = 0
    while _ANY_DIE.search(text, position) and (match := _EXPRESSION.search(text, position)):
        while (end := _neighbour_starts(match, text)) and (shorter := _EXPRESSION.match(text, match.start(), end)):
            match = shorter
        match = _with_its_words(match, text)
        position = match.end()
        is_in_a_tag = _IN_A_TAG_OR_ADDRESS.search(text, max(0, match.start() - _LONGEST_TAG), match.start())
        if not is_in_a_tag and not _CODE.fullmatch(match[0]):
            yield match


def _with_its_words(match: re.Match[str], text: str) -> re.Match[str]:
    found = _words_after(text, match.end())
    added = found and _ADDED_LATER.match(text, found[1])
    longer = added and _STRETCH.match(text, match.start(), added.end())
    dice = dice_in_prose(longer[0]) if longer else None
    keeps_its_only_die = dice and any(term.keep and term.count == 1 for term in dice.terms)
    return longer if longer and _can_be_read(longer[0]) and not keeps_its_only_die else match


def _neighbour_starts(match: re.Match[str], text: str) -> int | None:
    """Where the dice really end, if the match has swallowed something. What is left over prints as it is written."""
    written, after = match[0], text[match.end() : match.end() + 40]
    last = _LAST_NUMBER.search(written)
    if last and (_is_a_neighbour(last, after) or _is_after_a_dash(last, after)):
        return match.start() + last.start()
    if written.endswith("!") and written != text.strip() and not vocabulary.EXPLOSION_GOES_ON.match(after):
        return match.end() - 1
    if (extra := _COMPARISON.search(written)) and not _can_be_read(written):
        return match.start() + extra.start()
    return None


def _is_a_neighbour(last: re.Match[str], after: str) -> bool:
    """As in `1d8 - 20% chance`, `2d6 +1 arrows`, `1d6 + 2 × level` and `1d6 - 2 of them asleep`."""
    if _NUMBER_GOES_ON.match(after) or (last["sign"] in "+-−" and _A_RATE.match(after)):
        return True
    if not last["gap"] or last["sign"] not in "+-−":
        return False
    if after.startswith(("%", " %", "\xa0%", "\u202f%")) or vocabulary.NOT_A_SUM.match(after):
        return True
    is_signed_number = not last["second_gap"]
    return is_signed_number and bool(re.match(r" [^\W\d]", after)) and not vocabulary.A_MEASURE.match(after)


def _is_after_a_dash(last: re.Match[str], after: str) -> bool:
    """As in `1d4 - 10 ft deep`, where to subtract would leave less than nothing."""
    if not (last["gap"] and last["second_gap"] and last["sign"] == "-" and re.match(r" [^\W\d]|['’\"]", after)):
        return False
    whole = dice_in_prose(last.string)
    return whole is not None and (whole.high <= 0 or (whole.low + whole.high < 0 and whole.constant <= -10))


def _can_be_read(written: str) -> bool:
    """`1d20>=15` and `2d6>=8` are tests of a total, not pools."""
    try:
        dice = parse_dice(written)
    except DiceError as error:
        return isinstance(error, DiceLimitError)
    return not any(term.successes and term.count == 1 for term in dice.terms)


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
