"""Orders to roll that a cell gives in words: "roll twice, ignoring this result", "roll 1d4 times on Gems"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.model.rolls import Draw
from generator.model.tables import Range, RollTable
from generator.model.text import LINE_BREAK, OBJECT, DiceText, Text
from generator.parse.patterns import regex
from generator.parse.rules import phrases as p
from generator.parse.rules.mentions import Mention
from generator.parse.rules.row_names import rows_within
from generator.parse.rules.scope import RuleError
from generator.parse.tables.keys import parse_key, resolve
from generator.parse.tables.vocabulary import FACES, any_case

# The words are matched with each mention and each dice expression masked, letter for letter, by one of these.
_TABLE, _DICE = "\x01", "\x02"
_BETWEEN = r"([0-9]{1,2})[-–]([0-9]{1,2})"
_NUMBER_WORDS = "|".join(sorted(p.NUMBERS, key=len, reverse=True))
_COUNT = rf"(?:{_DICE}+|(?:[0-9]{{1,2}}[-–][0-9]{{1,2}}|[0-9]{{1,4}}|{_NUMBER_WORDS})(?:\b|(?=x\b)))"
_SIGNED = r"(?P<sign>[-+−–]?) ?(?P<amount>[0-9]{1,4}|one|two|three)\b"
_KEY = rf"(?:(?:{p.ABOVE}) )?[0-9]{{1,4}}(?: ?[-–] ?[0-9]{{1,4}}|{p.OR_MORE})?(?:['’]?s)?|{'|'.join(FACES)}"
_IGNORED = rf"(?:{p.DUPLICATES}|{p.THIS_ROW}|{p.IF_IT_RECURS}|{p.FILLER})\b|{_KEY}"


_OPENING = any_case(
    rf"(?<![\w-])(?:(?P<count>{_COUNT}) (?P<different>(?:{p.DIFFERENT}) )?(?:{p.ROLLS})(?= (?:{p.ON}) )"
    rf"|(?P<count_of>{_COUNT})(?: ?[x×]| (?P<unlike>{p.DIFFERENT}))(?= ?{_TABLE})"
    rf"|(?:(?:{p.TAKE_FROM}) |(?=.{{1,40}}{_TABLE} (?:{p.TABLE})))(?P<taken>{_COUNT})(?: at random| \w+s)?"
    rf"(?= from (?:the )?{_TABLE})"
    rf"|^(?=(?:twice|thrice|{_COUNT} times) (?:{p.ON}) )(?P<bare>{_COUNT})(?: times)?"
    rf"|(?P<reroll>{p.REROLL}|(?:make )?(?:{p.ANOTHER}) roll)\b|(?P<verb>{p.ROLL})\b"
    rf"|(?:(?:{p.SEE}) )?(?={_TABLE}+,? \(?(?:roll(?:ing)? )?"
    rf"(?:twice|thrice|{_COUNT} times|(?:on|using|with) an? {_DICE}+)\)?\.?$))"
)
# What may follow the opening, in any order.
_PARTS = {
    "again": any_case(rf" (?:{p.AGAIN})\b"),
    "times": any_case(
        rf"(?P<next>,? (?:{p.AND}))?(?:,? \(?roll(?:ing)?(?= ))?(?:,(?! once))? (?P<bracket>\()?"
        rf"(?:(?P<count>(?:{p.TIMES_IN_A_WORD})\b)(?: (?:{p.MORE})\b)?"
        rf"|(?P<number>{_COUNT}) ?(?:{p.TIMES})(?!\w)"
        rf"|[x×] ?(?P<after>{_COUNT})|(?P<many>{_COUNT}) (?P<different>(?:{p.DIFFERENT}) )?(?:{p.ROLLS})\b)"
        r"(?:(?(bracket)\))|\)(?=\.?$))"
    ),
    "here": any_case(rf" (?:{p.THIS_TABLE})\b(?! of)"),
    "table": any_case(
        rf",?(?: (?:{p.AND})| &|(?P<either> (?:{p.OR})))?(?: (?:{p.ON}))?"
        rf"(?: for)?(?: (?:{p.THE}))?(?: (?P<count>{_COUNT}))?"
        rf"(?P<different> (?:{p.DIFFERENT}))?(?: random)? ?(?P<table>{_TABLE}+)"
        rf"(?: (?:{p.TABLE})\b)?(?: (?:{p.WHERE})\b)?"
    ),
    "dice": any_case(rf",? \(?(?:(?:{p.WITH_DICE}) )?(?:(?:{p.THE}) )?(?P<dice>{_DICE}+)(?: (?:{p.WHERE})\b)?\)?"),
    "modifier": any_case(
        rf"[,.]? \(?(?:(?:{p.ADD}) |(?P<less>{p.SUBTRACT}) |(?=[-+−][0-9])){_SIGNED}"
        rf"(?: (?:{p.TO_THE_ROLL})\b)*(?=[.,;:)]|$| (?:{p.ON}|{p.AND}|{p.IGNORE})\b)\)?"
    ),
    "ignoring": any_case(
        rf"(?:[,;.:]| [-–—])? \(?(?:(?:{p.AND}|but) )?(?:(?P<recurs>{p.IF_IT_RECURS}),? (?:{p.IGNORE})\b(?: it)?"
        rf"|(?:{p.IGNORE})(?P<items>(?:,? (?:{_IGNORED}))+))\)?"
    ),
    "distinct": any_case(
        rf"[,;.:]? \(?(?P<clause>(?: ?\b(?:{p.DIFFER}|{p.SAME}|{p.REFUSED}|{p.ABOUT_RESULTS})\b)+)(?:\)|(?=[.,;]|$))"
    ),
    "advantage": any_case(rf",? \(?(?:{p.ADVANTAGE})\)?"),
    "taking": any_case(rf",? \(?(?:{p.TAKE})(?:{p.BETTER}|(?P<worse>{p.WORSE}))(?: roll| result| one)?\)?"),
    "combined": any_case(rf",? (?:{p.COMBINED})\b"),
}
_STARTS_A_CLAUSE = any_case(rf"(?:^|[.;:!,(\[*+&—–{LINE_BREAK}{OBJECT}-]|\b(?:{p.AND}|but|also))\s*$")
_ENDS_A_CLAUSE = any_case(rf"\s*(?:$|[.,;:!()\]*+&—–{LINE_BREAK}{OBJECT}-])| (?:{p.GOES_ON}|{p.IGNORE})\b")
_SENTENCE_END = regex(rf"[.!;](?=\s)(?! \(| [Oo]nly\b)|{LINE_BREAK}")
_CONDITION = any_case(rf"\b(?:{p.CONDITION})(?!\w)")
_LEAVE_OR_DENIAL = any_case(rf"\b(?:{p.LEAVE}|{p.DENIAL})\b[^,:(—–]*$")
_LABELLED = any_case(rf"\b(?:{p.LABEL}) ?[:)=,–—-]?\s*$")
_HARMLESS = any_case(rf"\s*(?:$|[.;:!)\]*—–{OBJECT}])|[.,]? \(?(?:{p.HARMLESS})(?:\b|(?<=\W))|,? [+&] |,? with [^\W\d]")
_FOR_SOMETHING = any_case(rf", (?:{p.PURPOSE})\b")
_ONLY_ANOTHER_DIE = any_case(rf"(?:{p.ROLL}) (?:an? )?{_DICE}+ (?:{p.INSTEAD})\W*")
_LEADS_IN = any_case(rf"(?:^|[^\w\s'’]|\b(?:{p.AND}|but|so))\s*(?:(?:{p.LEADS_IN}) )*$")
_ANOTHER_DIE = any_case(rf"\b(?:use|using) an? {_DICE}")
_UNTIL = any_case(rf" (?:{p.UNTIL})\b")
_AS_WELL = any_case(rf"(?:(?<!ignore )\b(?:{p.AND}|also)|[+&])\s*$")
_CIRCUMSTANCE = any_case(rf"(?:^|[,:(—–])\s*(?:{p.SETS_A_SCENE})|\?\W*(?:\w+ )?$|\b(?:{p.MODIFIES}) $")
_OF_THE_ROLL = any_case(rf"\b(?:{p.OF_THE_ROLL})(?!\w)")
_ASKS_TO_DIFFER = any_case(rf"^(?!.*\b(?:{p.REFUSED})\b).*\b(?:{p.DIFFER})|^(?=.*\b(?:{p.REFUSED})\b).*\b(?:{p.SAME})")
_AND_MORE = any_case(rf",? (?:(?:{p.AND})\b|[+&])")


@dataclass
class Order:
    start: int
    end: int
    mentions: list[Mention] = field(default_factory=list)  # None, where it is for the cell's own table.
    times: int | Dice = 1  # For each table that has no count of its own.
    counts: dict[int, int | Dice] = field(default_factory=dict)  # By a mention's place among them.
    dice: Dice | None = None
    modifier: int = 0
    keeps: int = 0  # The highest of so many throws, or if negative, the lowest.
    throws: int = 0
    distinct: bool = False
    ignores_own_row: bool = False
    ignored_keys: list[str] = field(default_factory=list)
    repeats: bool = False  # Its words ask for the same table.
    says_again: bool = False  # In so many words, and not only by "twice".
    held_back: bool = False  # By a condition or a denial.
    as_well: bool = False  # "A key, and roll again."
    dice_spans: list[tuple[int, int]] = field(default_factory=list)  # Dice that it uses, which are not the cell's.

    def is_of_other_dice(self, table: RollTable) -> bool:
        """ "Roll d6 twice" on a d12 table is for something in the cell."""
        return not self.mentions and not self.says_again and self.dice not in (None, table.dice)

    def draws(self, own: Draw, row: int, tables: dict[str, RollTable]) -> Iterator[Draw]:
        """`own` is a plain draw on the cell's table."""
        for place, draw in enumerate([mention.draw for mention in self.mentions] or [own]):
            times = self.counts.get(place, self.times)
            table = tables[draw.table]
            ignoring = {each.number for each in rows_within(table, _ranges(self.ignored_keys, table))}
            if draw.table == own.table and (self.ignores_own_row or self.distinct):
                ignoring.add(row)
            dice = self.dice or table.dice
            if self.keeps and dice == Dice.single(dice.sides) and 1 < self.throws <= limits.KEEP_COUNT:
                dice = Dice((Term(self.throws, dice.sides, keep=self.keeps),))
            elif self.keeps:
                self.held_back = True  # The better of two sums is no dice expression.
            if self.distinct and (table.kind == "generator" or (table.kind == "separate" and not draw.column)):
                self.held_back = True  # It has no one row to tell its results apart by.
            yield structs.replace(
                draw,
                times=draw.times if times == 1 else times,
                dice=dice if dice != table.dice else draw.dice,
                modifier=self.modifier,
                distinct=self.distinct,
                ignoring=tuple(sorted(ignoring)),
            )


class OrderReader:
    def __init__(self, cell: Text, mentions: list[Mention]) -> None:
        self._mentions = {mention.start: mention for mention in mentions}
        self._dice = {start: node.dice for start, _, node in cell.spans() if isinstance(node, DiceText)}
        letters = list(cell.flat.replace("\n", " ").replace(_TABLE, "?").replace(_DICE, "?"))
        masks = [(start, end, _DICE) for start, end, node in cell.spans() if isinstance(node, DiceText)]
        for start, end, mask in (*masks, *((mention.start, mention.end, _TABLE) for mention in mentions)):
            letters[start:end] = mask * (end - start)
        self.words = "".join(letters)

    def orders(self) -> list[Order]:
        """Words that speak of rolling something else, such as "roll again for their mood", are no order."""
        found: list[Order] = []
        for opening in _OPENING.finditer(self.words):
            if found and opening.start() < found[-1].end:
                continue
            order = self._read(opening)
            before, after = self.sentence_around(order.start, order.end)
            is_a_clause = _STARTS_A_CLAUSE.search(before) and _ENDS_A_CLAUSE.match(after)
            after = "" if _UNTIL.match(after) and not order.mentions else after  # That is what rolling again means.
            is_for_something = not order.mentions and _FOR_SOMETHING.match(after)
            is_led_in = not opening["verb"] or _LEADS_IN.search(before)
            is_spoken_of = _OF_THE_ROLL.search(self.words[order.end :][:120]) or _ANOTHER_DIE.search(before)
            if is_held_back(before, after) or is_for_something or is_spoken_of or not is_led_in:
                order.held_back = True
            order.as_well = bool(_AS_WELL.search(before) or _AND_MORE.match(after))
            if order.mentions or (order.repeats and is_a_clause):
                found.append(order)
        return found

    def sentence_around(self, start: int, end: int) -> tuple[str, str]:
        """The rest of the sentence, before and after."""
        opens = max(
            (match.end() for match in _SENTENCE_END.finditer(self.words, max(0, start - 300), start)), default=0
        )
        closes = _SENTENCE_END.search(self.words, end)
        return self.words[max(opens, start - 300) : start], self.words[end : closes.start() if closes else None][:300]

    def _read(self, opening: re.Match[str]) -> Order:
        order = Order(
            *opening.span(), repeats=bool(opening["reroll"]), distinct=bool(opening["different"] or opening["unlike"])
        )
        order.says_again = order.repeats
        order.times = self._count(order, opening, "count", "count_of", "taken", "bare") or 1
        while part := next(filter(None, (self._part(order, name) for name in _PARTS)), None):
            order.end = part.end()
        return order

    def _part(self, order: Order, name: str) -> re.Match[str] | None:
        match = _PARTS[name].match(self.words, order.end)
        if not match:
            return None
        order.distinct = order.distinct or bool(match.groupdict().get("different"))
        match name:
            case "again" | "here":
                order.repeats = order.says_again = True
            case "times":
                count = self._count(order, match, "count", "number", "after", "many") or 1
                if order.mentions:  # "On Gems twice" is for the last table, and "and once on Coins" for the next.
                    order.counts[len(order.mentions) - (0 if match["next"] else 1)] = count
                else:
                    order.times, order.repeats = count, order.repeats or count != 1
            case "table":
                if own_count := self._count(order, match, "count"):
                    order.counts[len(order.mentions)] = own_count
                order.held_back = order.held_back or bool(match["either"])
                order.mentions.append(self._mentions[match.start("table")])
            case "dice":
                order.dice = self._dice[match.start("dice")]
                order.dice_spans.append(match.span("dice"))
                if _ONLY_ANOTHER_DIE.fullmatch(self.words):
                    order.repeats = order.says_again = True
            case "modifier":
                is_less = match["less"] or match["sign"] not in ("", "+")
                amount = p.NUMBERS.get(match["amount"].lower()) or int(match["amount"])
                order.modifier = -amount if is_less else amount
            case "advantage" | "taking":
                order.keeps = -1 if match["worse"] else 1
                throws = order.counts.pop(0, order.times) if name == "taking" else 1
                order.throws = max(2, throws) if isinstance(throws, int) else 0
                order.times = 1 if name == "taking" else order.times
            case "distinct":
                if not _ASKS_TO_DIFFER.search(match["clause"]):
                    return None
                order.distinct = True
            case "ignoring":
                return match if _read_ignored(order, match) else None
        return match

    def _count(self, order: Order, match: re.Match[str], *groups: str) -> int | Dice | None:
        """The number of rolls in whichever of these groups has one."""
        group = next((group for group in groups if match[group]), None)
        if not group:
            return None
        written = match[group].lower()
        count: int | Dice
        if written.startswith(_DICE):
            count = self._dice[match.start(group)]
            order.dice_spans.append(match.span(group))
        elif (ends := re.fullmatch(_BETWEEN, written)) and int(ends[1]) < int(ends[2]):
            count = Dice((Term(1, int(ends[2]) - int(ends[1]) + 1),), int(ends[1]) - 1)
        else:
            count = p.NUMBERS.get(written) or int(re.split("[-–]", written)[0])
        if (count if isinstance(count, int) else count.high) > limits.REROLL_DEPTH:
            message = f"this may roll more than {limits.REROLL_DEPTH} times, so it is left to the referee"
            raise RuleError("limit", message, "Ask for fewer rolls.", "warning")
        return count


def is_held_back(before: str, after: str) -> bool:
    """Whether the rest of its sentence leaves a roll to the referee."""
    is_conditional = (
        _CONDITION.search(f"{before} {after}") or _CIRCUMSTANCE.search(before) or _LEAVE_OR_DENIAL.search(before)
    )
    return bool(is_conditional or _LABELLED.search(before) or not _HARMLESS.match(after))


def _read_ignored(order: Order, match: re.Match[str]) -> bool:
    """False if it names nothing that can be ignored."""
    items = match["items"] or ""
    keys = [str(FACES.get(key.lower(), key)) for key in re.findall(_KEY, items, re.I)]
    duplicates = bool(re.search(rf"\b(?:{p.DUPLICATES})\b", items, re.I))
    own_row = bool(match["recurs"] or re.search(rf"\b(?:{p.THIS_ROW}|{p.IF_IT_RECURS})\b", items, re.I))
    order.ignored_keys += keys
    order.distinct = order.distinct or duplicates
    order.ignores_own_row = order.ignores_own_row or own_row
    return bool(keys or duplicates or own_row)


def _ranges(written: list[str], table: RollTable) -> tuple[Range, ...]:
    keys = (parse_key(re.sub(rf"^(?:{p.ABOVE}) ", ">", key.rstrip("s'’"), flags=re.I)) for key in written)
    return tuple(span for key in keys if key for span in resolve([key], table.dice)[0])
