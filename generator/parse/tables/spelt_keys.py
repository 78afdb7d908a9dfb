"""Keys that only the die in the header can explain: `Odd`, `Otherwise`, `three`, and `2x` on a d66."""

from generator.model.dice import Dice
from generator.model.text import Text
from generator.parse import vocabulary as words
from generator.parse.patterns import regex
from generator.parse.tables.grids import GridLine
from generator.parse.tables.headings import dice_named, heading_kind
from generator.parse.tables.keys import Key, merged, parse_key, resolve

_TENS = regex(r"([1-8])[x*_]")
_DITTO = ('"', "〃", "”", "“", "''")
_MOST_TOTALS = 30  # For `Odd`, whose every total is spelt out.


def with_keys_in_figures(lines: list[GridLine]) -> list[GridLine]:
    lines = _with_its_die(_without_dittos(lines))
    (_, header), *body = lines
    if heading_kind(header[0].plain) != "die" or all(parse_key(cells[0].plain) or not cells[0] for _, cells in body):
        return lines
    dice = dice_named(header[0].plain)[0]
    taken: list[Key] = []
    figured = lines[:1]
    for line, cells in body:
        figures = _in_figures(cells[0].plain.lower(), dice, taken)
        figured.append((line, [Text.of(figures), *cells[1:]] if figures else cells))
        taken += filter(None, [parse_key(figures or cells[0].plain)])
    return figured


def _in_figures(written: str, dice: Dice, taken: list[Key]) -> str:
    if written in words.NUMBERS:
        return str(words.NUMBERS[written])
    if (tens := _TENS.fullmatch(written)) and dice.terms[0].kind == "digits":
        return f"{tens[1]}1-{tens[1]}{dice.sides}"
    if (parity := words.ODD_OR_EVEN.fullmatch(written)) and len(dice.totals) <= _MOST_TOTALS:
        return ", ".join(str(total) for total in dice.totals if bool(total % 2) == bool(parity["odd"]))
    if taken and words.ANY_OTHER_ROLL.fullmatch(written):
        used = merged(span for ranges in resolve(taken, dice) for span in ranges)
        left = merged((total, total) for total in dice.totals if not any(low <= total <= high for low, high in used))
        return ", ".join(f"{low}-{high}" if low < high else str(low) for low, high in left)
    return ""


def _without_dittos(lines: list[GridLine]) -> list[GridLine]:
    """A ditto mark stands for the cell above."""
    plain = lines[:2]
    for line, cells in lines[2:]:
        pairs = zip(cells, plain[-1][1], strict=True)
        plain.append((line, [above if cell.plain in _DITTO else cell for cell, above in pairs]))
    return plain


def _with_its_die(lines: list[GridLine]) -> list[GridLine]:
    """A header of `1-100` over rows that run from 1 to 100 names their die."""
    (line, header), *body = lines
    whole = parse_key(header[0].plain)
    if len(body) < 2 or len(whole) != 1 or whole[0].low != 1 or not whole[0].high or any(map(_has_figures, header[1:])):
        return lines
    first, last = parse_key(body[0][1][0].plain), parse_key(body[-1][1][0].plain)
    if not (first and last) or (first[0].low, last[-1].high) != whole[0] or first == whole:
        return lines
    return [(line, [Text.of(f"d{whole[0].high}"), *header[1:]]), *body]


def _has_figures(cell: Text) -> bool:
    return bool(parse_key(cell.plain))
