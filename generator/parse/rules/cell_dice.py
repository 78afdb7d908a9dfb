"""What a cell rolls without a table: dice, the options that follow a die, and choices in braces.

Dice are rolled where a number would read well in their place. Elsewhere they name a die that is for later.
"""

import re
from collections.abc import Iterator

from generator import limits
from generator.model.rolls import CellDice, Pick
from generator.model.tables import Column, RollTable, Row
from generator.model.text import Code, DiceText, Text
from generator.parse.patterns import regex
from generator.parse.tables.inline_rolls import InlineRoll, inline_roll
from generator.parse.vocabulary import COUNTS_SOMETHING, MEASURED, NUMBER, TIMES, WEAPON, any_case

Span = tuple[int, int]

_ROLLER_CALL = regex(r"dice(?:-mod|[-+])?: ?")
_FACES = r"[0-9]{1,6}(?:-[0-9]{1,6}|(?:, ?[0-9]{1,6}){2,99})"
_OWN_FACES = regex(rf"{_ROLLER_CALL.pattern}(?P<die>1?d\[(?P<faces>{_FACES})\])(?:\|.*)?")
_IN_BRACES = regex(
    r"(?<![{\w}$])\{(?:(?P<low>[0-9]{1,6})[-–](?P<high>[0-9]{1,6})"
    r"|(?P<options>[\w '’,.!?^-]*(?:[|·][\w '’,.!?^-]*)+))\}"
)
_OF_DICE = ("hd", "hit-dice", "hit-die", "usage-die")  # Columns.
_OF_BARE_DICE = regex(r"(?:.+-(?<!to-))?(?:die|dice)(?:-(?:pool|size|type))?")
_SAYS_TO_ROLL = any_case(r"\broll(?:s|ing)? (?:an? )?$")
_FOR_EACH = regex(r" (?:per|(?:for )?(?:each|every))\b")
_OPENS_WITH_ROLL = any_case(r"(?:^|\(|[.:;] )(roll (?:an? )?)$")
_AN_AVERAGE = regex(r"\b([0-9]{1,6}) \($")

_LONGEST_WEAPON = 20  # Letters, with the marks after it.
_A_WEAPON_BEFORE = any_case(rf"(?:{WEAPON}|\bhd|\bdice|\b(?:claw|horn|fang|tusk|talon)s)(?:,| [(\[]|:| [-–—])? ?$")
_DEALS = ("deal ", "deals ", "do ", "does ", "inflict ", "inflicts ", "dealing ")
_A_BEASTS_WEAPON = r"\b(?:bite|claw|fang|talon|tusk|sting)s?"
_A_WEAPONS_DAMAGE = any_case(
    rf"(?:{WEAPON}\b[^.;]*|(?:[,.;(] ?|\b(?:its|their|whose) ){_A_BEASTS_WEAPON}) (?:{'|'.join(_DEALS)})$"
    rf"|[0-9] (?:\w+ )?{WEAPON}s \($"
)
_A_BEASTS_ATTACK = any_case(rf"\w, {_A_BEASTS_WEAPON} $")
_A_WEAPONS_TRAIT = any_case(r", (?:(?:one|two)-handed|bulky|reach|ranged|melee|thrown|reload|ammo|blast)\b")
_RESTORES = ("regains ", "recovers ", "restores ", "heals ")
_WHEN_USED = any_case(r"(?: \w+){1,3} (?:when|at (?:dawn|dusk|sunrise|midnight))\b")
_AN_ATTACK_BEFORE = any_case(r"\b(?:bite|claws?|sting|gore|slam|att?k?|attacks?|dmg|damage):? $")
_A_STATISTIC = any_case(r"\b(?:ac|hd|hp|armou?r):? [0-9]|[0-9] (?:hd|armou?r),")
_OF_WEAPONS = any_case(rf"{WEAPON}$|\bweapons\b")
_A_DIE_BEFORE = any_case(r"\b(?:die|dice)(?::|,| of| is| to| becomes)?(?: an?)? \(?$")
_A_DIE_AFTER = any_case(r"s\b| (?:\w+ )?die\b")
_WITH_A_DIE = any_case(
    r"\b(?:(?:use|using|on|with) an?|(?:treat|count)\w* (?:it )?as(?: an?)?|(?:damage|die) (?:\w+ )?(?:to|becomes)) $"
)
_DAMAGE = any_case(r" (?:(?:\w+ )?(?:damage|dmg)|piercing|slashing|bludgeoning|blast)\b")
_A_DETERMINER_BEFORE = any_case(r"\b(?:an?|the|your|their|his|her|its|one|extra) $")
_A_PLURAL = any_case(r"(?: \w+)? \w+[^s\W]s\b")
_A_TEST_BEFORE = any_case(
    r"\b(?:test|saves? (?:on|with)|attacks (?:do|deal)|instead of|[0-9]*d[0-9]+ (?:to|vs\.?|versus)) $"
)
_A_TEST_AFTER = any_case(  # Also a die that is changed, one for each score, and a bite.
    rf" (?:vs|versus|instead of|to [0-9]*d[0-9]+|in order|{NUMBER} times|bite|claws?|attack(?! \w+s\b))\b| ?[≤≥<>]"
)
_ANY_OF_THEM_BEFORE = any_case(r"\b(?:all|any|every|each|an?|the|your|their|next) $")  # "All 2d6 reaction rolls".
_A_KIND_OF_ROLL = any_case(r"(?: \w+){0,2} (?:roll|check|test|save|throw)s?\b")
_A_PLACE_BEFORE = any_case(r"\b(?:room|area|hex|map|cell|door|square|sector|zone|location|deck|model|type|vitamin) $")
_REST_OF_A_CODE = regex(r"-[A-Z][0-9]*\b")
_HOW_TO_ROLL_AFTER = any_case(
    r" \((?:roll twice|(?:(?:take|use) )?(?:the )?(?:highe|lowe|best|worst)\w*(?: die)?(?: only)?\))"
    r"|(?: \w+){0,2}(?: \(|, )(?:re-?roll (?:[0-9]s|ones)|(?:[0-9]+s|sixes) explode|exploding\))"
)
_SOME_TIME = r"(?:round|turn|minute|hour|watch|day|night|week|month|hit|attack|use)\b"
_RECURS_BEFORE = any_case(  # A standing trait. In "each turn for 1d6 turns", the dice are only how long it lasts.
    rf"(?:(?:^|[.;:!] |\bof )(?:each|every) (?:\w+ )?{_SOME_TIME}"
    rf"|\b(?:each|every) {_SOME_TIME}(?![^.;]*\bfor\b|.*\band\b)"
    r"|\b(?:whenever|(?:each|every|any) time|chance on"
    r"|(?:your|its|their) (?:\w+ )?(?:attack|strike)s\b[^.;]* (?:deal|do|inflict))\b)[^.;]*$"
    r"|\bdeals? an (?:extra|additional) $"
)
_HOW_OFTEN = rf"(?: (?:per|each|every) (?:\w+ )?|/){_SOME_TIME}| (?:dai|night|hour|week|month)ly\b"
_A_PRICE = any_case(r" (?:[cegps]p|gold|silver|copper|coins?|credits?|pence|shillings)\b")
_RECURS_AFTER = any_case(rf"(?: (?!and |or |who |that )\w+){{0,4}}?(?:{_HOW_OFTEN})")
_OTHER_ROLLS = r"(?:[\w'’]+ ){0,4}(?:roll|save|throw|check|test|attack)s?\b|hit\b(?! points)"
_FOR_OTHER_ROLLS = any_case(rf"(?: bonus| penalty)? (?:to|on|from) (?:{_OTHER_ROLLS})")


class DiceFinder:
    def __init__(self, cell: Text, table: RollTable, row: Row, column: Column, *, rolls_on_tables: bool) -> None:
        self._cell, self._flat, self._rolls_on_tables = cell, cell.flat, rolls_on_tables
        self._is_a_generator = table.kind == "generator"
        self._table, self._row, self._column = table, row, column

    def find(self, taken: list[Span]) -> Iterator[tuple[Span, CellDice | Pick]]:
        """Each with the span that its result replaces. Those that are `taken` belong to a slot or an order."""
        for start, end, node in self._cell.spans():
            found: tuple[Span, CellDice | Pick] | None = None
            if isinstance(node, Code) and _ROLLER_CALL.match(self._flat, start):
                called = _called_dice(Text(node.nodes))
                found, taken = ((start, end), called) if called else None, [*taken, (start, end)]
            elif isinstance(node, DiceText) and not _overlaps((start, start + 1), taken):
                if not (options := inline_roll(self._flat, node.dice, end)):
                    found = self._read(node, start, end)
                elif not (found := self._read_options(node.written, (start, end), options, taken)):
                    taken = [*taken, (options.start, options.end)]  # The referee rolls it, and what it holds.
            if found:
                taken = [*taken, found[0]]
                yield found
        if "{" in self._flat:
            taken = [*taken, *((start, end) for start, end, node in self._cell.spans() if isinstance(node, Code))]
            yield from ((span, pick) for span, pick in _picks_in_braces(self._flat) if not _overlaps(span, taken))

    def _read(self, dice: DiceText, start: int, end: int) -> tuple[Span, CellDice] | None:
        before, after = self._flat[max(0, start - 120) : start], self._flat[end : end + 60]
        says_to_roll = _SAYS_TO_ROLL.search(before)
        if says_to_roll and _FOR_EACH.match(after):
            return None
        if says_to_roll and (self._rolls_on_tables or _is_the_referees_roll(after)):
            return None
        is_bare = self._flat == dice.written and not self._column.rolled
        is_in_hand = is_bare and _OF_BARE_DICE.fullmatch(self._column.id)
        if is_in_hand or _holds_sizes(self._table, self._row, self._column):
            return None
        is_a_code = "D" in dice.written and dice.dice.high < 0  # `Locker 3D4-77`.
        if is_a_code or self._is_for_later(dice.written, before, after):
            return None
        if re.match(r"[\])]?:? 1(?: ?[-–] ?[0-9]+)? ?[:=]", after):
            return None  # The options that follow cannot be read, so the referee rolls for them.
        if _HOW_TO_ROLL_AFTER.match(after) or before.lower().endswith("exploding "):
            return None  # Plain dice would give the wrong number for `2d6 gold (reroll 1s)`.
        return _replaced_span(dice, (start, end), before, after), CellDice(dice.written, dice.dice)

    def _pick(self, label: str, opening: Span, options: InlineRoll) -> tuple[Span, Pick]:
        """A bare `Roll 1d4:` is no part of the result, but `Decide by rolling 1d4:` and `Roll 1d4 for its age:` are."""
        start, end = opening
        if re.search(r"\w $", self._flat[:start]) or re.search(r"[\w()]", self._flat[end : options.start]):
            return (options.start, options.end), Pick(label, options.by_face)
        by_face = options.by_face
        if self._flat.startswith("Roll", start):
            by_face = tuple(option[0].upper() + option[1:] for option in by_face)
        return (start, options.end), Pick(label, by_face)

    def _is_for_later(self, written: str, before: str, after: str) -> bool:
        if written[0].isdigit():
            is_the_die = "D" in written and bool(_A_PLACE_BEFORE.search(before) or _REST_OF_A_CODE.match(after))
        else:
            is_the_die = _names_the_die(written, before, after, is_a_score=self._is_a_generator)
        is_the_die = is_the_die or bool(_ANY_OF_THEM_BEFORE.search(before) and _A_KIND_OF_ROLL.match(after))
        if is_the_die or _A_TEST_BEFORE.search(before) or _A_TEST_AFTER.match(after):
            return True
        is_a_price = self._is_a_generator and _A_PRICE.match(after)  # It is set once, though it is paid each night.
        return _is_a_statistic(written, before, after) or (not is_a_price and _is_rolled_each_time(before, after))

    def _read_options(self, label: str, dice: Span, options: InlineRoll, taken: list[Span]) -> tuple[Span, Pick] | None:
        """As in `Roll 1d4: on a 1, a hare; on a 2–4, a fox`, unless an option has something of its own to roll."""
        start, end = dice
        says_to_roll = _SAYS_TO_ROLL.search(self._flat[max(0, start - 120) : start])
        if self._rolls_on_tables or (says_to_roll and _FOR_EACH.match(self._flat, end)):
            return None
        if _overlaps((options.start, options.end), taken) or not options.are_only_words(self._cell):
            return None
        return self._pick(label, (start - len(says_to_roll[0]) if says_to_roll else start, end), options)


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def _called_dice(call: Text) -> CellDice | Pick | None:
    """What a Dice Roller call rolls. It also has dice with faces of their own: `1d[25-45]` and `1d[1,3,5]`."""
    if "[" in call.flat and (faces := _OWN_FACES.fullmatch(call.flat)):
        numbers = [int(number) for number in re.findall("[0-9]+", faces["faces"])]
        return _pick_between(faces["die"], *numbers) if "-" in faces["faces"] else Pick(faces["die"], tuple(numbers))
    dice = next(iter(call.find(DiceText)), None)
    is_whole = dice and dice.written == _ROLLER_CALL.sub("", call.flat).partition("|")[0].strip(" \\")  # Not `1d6/2`.
    return CellDice(dice.written, dice.dice) if dice and is_whole else None


def _picks_in_braces(words: str) -> Iterator[tuple[Span, Pick]]:
    """Perchance's `{2-7}` and `{red|green}`. In a table, a bare `|` has become a dot."""
    for match in _IN_BRACES.finditer(words):
        if match["options"]:
            yield _pick_of_words(match)
        elif pick := _pick_between("", int(match["low"]), int(match["high"])):
            yield match.span(), pick


def _pick_of_words(braces: re.Match[str]) -> tuple[Span, Pick]:
    """`{big^3|small}` has a weight. `{|very }old` takes in its next word, so that an article can agree with either."""
    written = re.split("[|·]", braces["options"])
    glued = re.match(r"\w+", braces.string[braces.end() :]) if not all(map(str.strip, written)) else None
    options: list[str] = []
    for option in written:
        weighted = re.fullmatch(r"(.*)\^([1-9][0-9]?) ?", option)
        words, weight = (weighted[1], int(weighted[2])) if weighted else (option, 1)
        options += [(words + glued[0] if glued else words).strip()] * weight
    return (braces.start(), braces.end() + (glued.end() if glued else 0)), Pick("", tuple(options))


def _pick_between(label: str, low: int, high: int) -> Pick | None:
    return Pick(label, tuple(range(low, high + 1))) if 0 < high - low < limits.PICK_SPREAD else None


def _replaced_span(dice: DiceText, span: Span, before: str, after: str) -> Span:
    """A number replaces all of `[1d4]`, of the `a d6` in `a d6 hours`, and of dice with their average: `7 (2d6)`.

    The dice may be written once more, as in `2d6 (2d6)`, or before a Dice Roller call for them. The order in
    `Goblins (roll 2d4)` or `Roll 2d4 goblins` has been carried out, so it goes too.
    """
    start, end = span
    mean = (dice.dice.low + dice.dice.high) // 2
    for restated in (f" ({dice.written})", f" ({mean})", f" ({mean:,})", f" {dice.written}"):
        if after.startswith(restated) and (restated[-1] == ")" or not re.match(r"[-+×*\w]", after[len(restated) :])):
            return start, end + len(restated)
    if before[-1:] + after[:1] in ("[]", "{}"):
        return start - 1, end + 1
    if (order := _OPENS_WITH_ROLL.search(before)) and (after.startswith(")") or _counts_something(after)):
        return start - len(order[1]), end
    if re.search(r"\b[aA] $", before) and dice.written[0] in "dD" and _counts_something(after):
        return start - len("a "), end
    average = _AN_AVERAGE.search(before) if after.startswith(")") else None
    if average and int(average[1]) == mean:
        return start - len(average[0]), end + 1
    return span


def _counts_something(after: str) -> bool:
    return bool(COUNTS_SOMETHING.match(after.lower()) or MEASURED.match(after))


def _is_the_referees_roll(after: str) -> bool:
    """With a number for their dice, "Roll 1d6. On a 1, …" and "roll 1d20 under STR" would lose their sense."""
    if TIMES.match(after, 1) or re.match(r" (?:under|over|above|versus|vs|again|instead)\b", after):
        return True
    return not (_counts_something(after) or re.match(r" for |\)|\W*$|[a-z]", after))


def _names_the_die(written: str, before: str, after: str, *, is_a_score: bool) -> bool:
    """For a die with no count: `usage die d8`, `a d20 of bone`, `Fighting d8` and `room D4`, but not `a d6 hours`."""
    if _A_DIE_BEFORE.search(before) or _A_DIE_AFTER.match(after) or before.endswith(")"):  # `(1d4)d6`.
        return True
    if not re.search(r"[^\W\d] $", before) or _SAYS_TO_ROLL.search(before):
        return False
    if written[0] == "D" and _A_PLACE_BEFORE.search(before):
        return True
    if _A_DETERMINER_BEFORE.search(before):
        counts_several = _counts_something(after) and _A_PLURAL.match(after)
        return not (counts_several or MEASURED.match(after) or after.startswith("-"))
    is_one_die = written[1:].isdigit()
    return is_one_die and not is_a_score and not _counts_something(after) and not re.match(r" of |[%a-z-]", after)


def _is_a_statistic(written: str, before: str, after: str) -> bool:
    """As in `Sword (1d8)`, `Boar (HD 2d8, gore 1d6)`, `Thug: AC 12, Atk 1d6`, `Spear 1d6/1d8` and `3-4 d4 imps`."""
    if re.match(r"/[0-9dD]", after) or re.search(r"[0-9]/$|(?<![0-9d])[0-9][-–][0-9] $", before):
        return True
    may_be_damage = before.lower().endswith((*_DEALS, "s ("))
    if may_be_damage and _A_WEAPONS_DAMAGE.search(before):
        return True
    if (
        ", " in before[-_LONGEST_WEAPON:]
        and re.match(r"$|[,.;)]| (?:damage|plus|[(+])", after)
        and _A_BEASTS_ATTACK.search(before)
    ):
        return True
    if before.endswith(", ") and after.startswith(", ") and _A_WEAPONS_TRAIT.match(after):
        return True
    if re.search(r"[0-9]\+? (?:on|in) (?:an? )?$", before) and not MEASURED.match(after):
        return True
    in_brackets, is_damage = before.rfind("(") > before.rfind(")"), _DAMAGE.match(after)
    in_a_stat_line = in_brackets or _A_STATISTIC.search(before)
    counts_things = COUNTS_SOMETHING.match(after) and not is_damage
    if not before or (counts_things and not in_brackets):
        return False
    follows_a_weapon = _A_WEAPON_BEFORE.search(before, len(before) - _LONGEST_WEAPON) and not _A_PRICE.match(after)
    if (_WITH_A_DIE.search(before) and not is_damage) or (follows_a_weapon and not counts_things):
        return True
    is_listed = before.endswith(("(", ", ", "/")) and (is_damage or not (written[0].isdigit() or MEASURED.match(after)))
    return bool(in_a_stat_line and (is_listed or _AN_ATTACK_BEFORE.search(before)))


def _is_rolled_each_time(before: str, after: str) -> bool:
    """As in `1d6 damage per round`, `+1d6 fire damage` and `add 1d4 to all saves`."""
    damage = _DAMAGE.match(after)
    is_extra_damage = damage and (before.endswith("+") or after.startswith((" per ", " for each "), damage.end()))
    is_a_bonus = before.endswith("+") and after.startswith((" if ", " when ", " against ", " vs"))
    recurs = is_a_bonus or _RECURS_BEFORE.search(before) or _RECURS_AFTER.match(after)
    is_an_items_power = before.lower().endswith(_RESTORES) and _WHEN_USED.match(after)
    return bool(is_extra_damage or recurs or is_an_items_power or _FOR_OTHER_ROLLS.match(after))


def _holds_sizes(table: RollTable, row: Row, column: Column) -> bool:
    """Whether the column gives the damage of the row's weapon, or the size of a die."""
    if column.rolled or column.id not in ("damage", "dmg", *_OF_DICE):
        return False
    names = (row.title, table.name, table.columns[0].name)
    return column.id not in ("damage", "dmg") or any(map(_OF_WEAPONS.search, names))
