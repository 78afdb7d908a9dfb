"""Orders to roll that a cell gives in words: "roll twice, ignoring this result", "roll 1d4 times on Gems".

An order is an opening and then parts, in any sequence. `clauses.py` judges whatever words are left over.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.model.rolls import Draw
from generator.model.tables import Range, RollTable
from generator.model.text import LINE_BREAK, DiceText, Text
from generator.parse.rules import clauses
from generator.parse.rules import order_forms as forms
from generator.parse.rules import phrases as p
from generator.parse.rules.mentions import CellMentions, Mention
from generator.parse.rules.phrases import A_TABLE, SOME_DICE
from generator.parse.rules.row_names import rows_within
from generator.parse.rules.scope import RuleError
from generator.parse.tables.keys import parse_key, resolve
from generator.parse.tables.vocabulary import FACES

Count = int | Dice


@dataclass
class Target:
    mention: Mention | None  # None for the cell's own table.
    times: Count | None = None


@dataclass
class Order:
    start: int
    end: int
    targets: list[Target] = field(default_factory=list)  # With none, it is for the cell's own table.
    times: Count | None = None  # For the next table that is named, or else for all.
    dice: Dice | None = None
    modifier: int = 0
    keeps: int = 0  # The highest of so many throws, or if negative, the lowest.
    throws: int = 0
    distinct: bool = False
    ignores_own_row: bool = False
    ignored_keys: list[str] = field(default_factory=list)
    says_again: bool = False  # In so many words, and not only by "twice".
    held_back: bool = False  # By a condition, a denial, or words that cannot be read.
    as_well: bool = False  # "A key, and roll again."
    dice_spans: list[tuple[int, int]] = field(default_factory=list)  # Dice that it uses, which are not the cell's.
    parts: list[str] = field(default_factory=list)  # The names of those that it has.

    @property
    def mentions(self) -> list[Mention]:
        return [target.mention for target in self.targets if target.mention]

    def spans(self, words: str) -> list[tuple[int, int]]:
        """The words for each of its mentions, which are parted at an "and" or a comma."""
        edges = [self.start]
        for first, second in pairwise(self.mentions):
            joins = list(forms.BETWEEN_TABLES.finditer(words, first.end, second.start))
            edges += joins[-1].span() if joins else (first.end, first.end)
        return list(zip(edges[::2], [*edges[1::2], self.end], strict=True))

    def draws(self, own: Draw, row: int, tables: dict[str, RollTable]) -> Iterator[Draw]:
        """`own` is a plain draw on the cell's table. A draw that cannot be made as it is asked holds the order back."""
        for target in self.targets or [Target(None)]:
            draw = target.mention.draw if target.mention else own
            table = tables[draw.table]
            ignoring = {each.number for each in rows_within(table, _ranges(self.ignored_keys, table))}
            if draw.table == own.table and (self.ignores_own_row or self.distinct):
                ignoring.add(row)
            dice = self.dice or table.dice
            if self.keeps and dice == Dice.single(dice.sides) and 1 < self.throws <= limits.KEEP_COUNT:
                dice = Dice((Term(self.throws, dice.sides, keep=self.keeps),))
            elif self.keeps:
                self.held_back = True  # The better of two sums is no dice expression.
            elif dice.low > table.dice.low and dice.high >= 2 * table.reach[1]:
                self.held_back = True  # "Roll 3d20" on a d20 table is likely three rolls.
            if self.distinct and not can_differ(draw, table):
                self.held_back = True
            yield structs.replace(
                draw,
                times=target.times or self.times or draw.times,
                dice=dice if dice != table.dice else draw.dice,
                modifier=self.modifier,
                distinct=self.distinct,
                ignoring=tuple(sorted(ignoring)),
            )


class OrderReader:
    def __init__(self, cell: Text, mentions: CellMentions) -> None:
        self._mentions, self._table = mentions, mentions.home
        self._dice = {end: node.dice for _, end, node in cell.spans() if isinstance(node, DiceText)}
        letters = list(re.sub("[\x01-\x04]", "?", cell.flat.replace("\n", " ").replace("\xa0", " ")))
        masks = [(start, end, SOME_DICE) for start, end, node in cell.spans() if isinstance(node, DiceText)]
        for start, end, mask in (*masks, *((each.start, each.end, A_TABLE) for each in mentions.marked)):
            letters[start:end] = mask * (end - start)
        self.words = "".join(letters)

    def orders(self) -> list[Order]:
        """Words that speak of rolling something else, such as "roll again for their mood", are no order."""
        found: list[tuple[Order, re.Match[str]]] = []
        for opening in forms.OPENING.finditer(self.words):
            if not found or opening.start() >= found[-1][0].end:
                order = self._read(opening)
                if not self._is_an_order(order, opening):
                    continue
                if found and not found[-1][0].targets and not order.mentions:
                    is_spelt_out = forms.INTRODUCES.fullmatch(self.words, found[-1][0].end, order.start)
                    order.start = found.pop()[0].start if is_spelt_out else order.start
                found.append((order, opening))
        letters = list(self.words)
        for order, _ in found:
            mask = p.AN_ORDER if order.mentions else p.A_REROLL
            letters[order.start : order.end] = mask * (order.end - order.start)
        masked = "".join(letters)
        for order, opening in found:
            start, end = 0, len(masked)
            if self._table.kind == "generator":  # Each of its lines is a part of the result, and stands alone.
                start = masked.rfind(LINE_BREAK, 0, order.start) + 1
                end = self._end_of_line(order.end)
            self._judge(order, clauses.words_around(masked[start:end], order.start - start, order.end - start), opening)
        return [order for order, _ in found]

    def _is_an_order(self, order: Order, opening: re.Match[str]) -> bool:
        rest, first = self.words[order.end : order.end + 200], next(iter(order.mentions), None)
        if opening["roll"] or opening["reroll"]:
            return bool(order.targets) or self._is_for_its_own_table(order, rest)
        if not first:
            is_of_rolls = opening["count"] is not None and "rolls" in order.parts
            return is_of_rolls and (bool(order.targets) or self._is_for_its_own_table(order, rest))
        if opening["count"] is not None:
            is_of_its_things = bool(opening["take"]) or first.is_called_a_table
            return "rolls" in order.parts or order.distinct or (is_of_its_things and "from" in order.parts)
        if first.is_called_a_table or opening["name"] is not None:
            return True
        has_a_subject = re.search(r"\b(?:you|they|can|to) $", self.words[: order.start][-10:], re.I)
        if first.form == "link":
            return not has_a_subject and not re.search(r"\ban? $", self.words[first.start - 3 :][:3], re.I)
        return bool(
            opening["see"] and not has_a_subject and forms.ENDS_A_CLAUSE.match(rest)
        )  # Not "see [Name] about a job".

    def _is_for_its_own_table(self, order: Order, rest: str) -> bool:
        if order.dice not in (None, self._table.dice) and not order.says_again:  # "Roll d6 twice", on a d12 table.
            return bool(re.fullmatch(rf"roll (?:an? )?{SOME_DICE}+ (?:{p.INSTEAD})\W*", self.words, re.I))
        if re.search(r"(?:not|never|n['’]t) $", self.words[: order.start][-6:], re.I):
            return False
        repeats = order.says_again or order.times not in (None, 1)
        return repeats and bool(not forms.AN_OBJECT.match(rest) or forms.FOR_ITS_TWIN.match(rest))

    def _judge(self, order: Order, around: clauses.Around, opening: re.Match[str]) -> None:
        if opening["arrow"]:
            around = around._replace(before=around.before + opening[0])
        if not order.targets:
            around = around._replace(after=forms.UNTIL_IT_ENDS.sub("", around.after))
            is_for_something_else = re.match(r",? \(?(?:for|to) ", around.after) and not forms.FOR_ITS_TWIN.match(
                around.after
            )
            is_a_knack = order.keeps and not order.says_again and around.before.strip()  # "Keen: roll twice, keep…".
            order.held_back = order.held_back or bool(is_for_something_else or is_a_knack)
        is_plain = clauses.is_plain(
            around,
            self._mentions.words_of_names(order.mentions),
            has_a_verb=bool(opening["roll"] or opening["reroll"] or opening["see"] or opening["take"]),
            has_fields=self._table.kind == "generator",
        )
        order.held_back = order.held_back or not is_plain
        order.as_well = bool(
            forms.AS_WELL.search(around.before)
            or forms.AND_MORE.match(around.after)
            or forms.FOR_ITS_TWIN.match(around.after)
        )

    def _read(self, opening: re.Match[str]) -> Order:
        order = Order(*opening.span(), says_again=bool(opening["reroll"]))
        readers: dict[str, Callable[[Order, re.Match[str]], bool]] = {
            "again": self._read_again,
            "times": self._read_times,
            "dice": self._read_dice,
            "modifier": _read_modifier,
            "advantage": _read_advantage,
            "keeping": _read_keeping,
            "idle": lambda order, _: True,
            "rider": _read_rider,
        }
        while ahead := self.words[order.end : order.end + 60].lower().strip(".!)]"):
            likely = (name for name in readers if any(cue in ahead for cue in forms.CUES.get(name, [""])))
            if not (self._read_table(order) or any(self._read_part(order, name, readers[name]) for name in likely)):
                break
        _check_that_parts_agree(order)
        return order

    def _end_of_line(self, start: int) -> int:
        end = self.words.find(LINE_BREAK, start)
        return len(self.words) if end < 0 else end

    def _read_part(self, order: Order, name: str, read: Callable[[Order, re.Match[str]], bool]) -> bool:
        match = forms.PARTS[name].match(self.words, order.end, self._end_of_line(order.end))
        if not match or not read(order, match):
            return False
        order.end = match.end()
        order.parts.append(name)
        return True

    def _read_table(self, order: Order) -> bool:
        match = forms.TABLE.match(self.words, order.end)
        assert match  # All of it is optional.
        join, on = (match["join"] or "").strip(" ,").lower(), (match["on"] or "").lower()
        if own := forms.OWN_OR_NEXT_TABLE.match(self.words, match.end(), self._end_of_line(match.end())):
            mention = self._mentions.next_table(*own.span()) if own["next"] else None
            if (own["next"] and not mention) or not (on or own["next"] or own[0].lower().startswith("this ")):
                return False
        elif not (mention := self._mentions.at(self.words, match.end(), on, in_a_list=bool(order.targets))):
            return False
        if match["join"] and not order.targets:
            if not on or not (order.says_again or order.times):
                return False
            if join:  # "Roll again, and on Gems".
                order.targets.append(Target(None, order.times or 1))
                order.times = None
        is_counted = order.parts[-1:] == ["times"] and order.times is not None
        if order.targets and not match["join"] and not is_counted and "again" not in order.parts[-1:]:
            return False
        times = order.times if is_counted and order.targets else None
        if order.targets and is_counted:
            order.times = None
        elif join.endswith("then") and order.targets[0].times not in (None, 1):
            order.held_back = True  # "Twice on Gems, then on Coins" may be once on Coins.
        order.targets.append(Target(mention, times))
        order.held_back = order.held_back or bool(match["either"]) or join == "/"
        order.parts += [on, "table"] if on else ["table"]
        order.end = mention.words_end if mention else own.end() if own else order.end
        return True

    def _read_again(self, order: Order, match: re.Match[str]) -> bool:
        if match["join"] and not (order.targets and self.words.startswith(" on ", match.end())):
            return False
        order.says_again = True
        return True

    def _read_times(self, order: Order, match: re.Match[str]) -> bool:
        """A count is for the table that follows it, or else for the one before."""
        group = next(group for group in ("word", "after", "number") if match[group])
        has_a_unit = group != "number" or match["unit"] or match["thing"]
        if not has_a_unit and not self._counts_results(match):
            return False
        is_for_the_next = re.match(rf" (?:(?:on|from) |{A_TABLE})", self.words[match.end() : match.end() + 6], re.I)
        is_joined_on = (match["join"] or "").strip(" ,")
        if is_joined_on and not (is_for_the_next and (order.targets or order.times or order.says_again)):
            return False
        if (
            not is_for_the_next
            and "times" in order.parts
            and _count_so_far(order) is not None
            and len(order.targets) < 2
        ):
            return False
        if (match["unit"] or "").lower() == "roll" and re.search("[-–+]", match[group]):
            return False  # It is the key of a case: "4-6 roll on Gems".
        count = self._count(order, match, group)
        if is_joined_on and not order.targets:  # "Roll again, and twice on Gems".
            order.targets.append(Target(None))
        if order.targets and is_for_the_next:
            for target in order.targets:
                target.times = target.times or order.times or 1
            order.times = count
        elif order.targets:
            order.held_back = order.held_back or not all(target.times for target in order.targets[:-1])
            order.targets[-1].times = count
        else:
            order.times = count
        order.distinct = order.distinct or bool(match["different"])
        order.says_again = order.says_again or bool(re.match(p.ANOTHER, match[group], re.I))
        order.parts += ["rolls"] if has_a_unit else []
        return True

    def _counts_results(self, match: re.Match[str]) -> bool:
        """As in "roll three gems on Gems", but not "roll a d4 on Gems"."""
        if not match["noun"]:
            is_dice = match["number"].endswith(SOME_DICE)
            return not is_dice or not self.words.startswith(" on", match.end())
        return match["noun"].endswith("s") or p.NUMBERS.get(match["number"].lower()) == 1

    def _read_dice(self, order: Order, match: re.Match[str]) -> bool:
        order.dice = self._dice[match.end("dice")]
        order.dice_spans.append(match.span("dice"))
        return True

    def _count(self, order: Order, match: re.Match[str], group: str) -> Count:
        written = match[group].lower()
        count: Count
        if SOME_DICE in written:
            count = self._dice[match.start(group) + written.rindex(SOME_DICE) + 1]
            order.dice_spans.append(match.span(group))
        elif (ends := re.fullmatch(forms.BETWEEN, written)) and int(ends[1]) < int(ends[2]):
            count = Dice((Term(1, int(ends[2]) - int(ends[1]) + 1),), int(ends[1]) - 1)
        else:
            count = int(re.split("[-–]", written)[0]) if written[0].isdigit() else p.NUMBERS.get(written, 1)
        if (count if isinstance(count, int) else count.high) > limits.REROLL_DEPTH:
            message = f"this may roll more than {limits.REROLL_DEPTH} times, so it is left to the referee"
            raise RuleError("limit", message, "Ask for fewer rolls.", "warning")
        order.held_back = order.held_back or count == 0
        return count


def can_differ(draw: Draw, table: RollTable) -> bool:
    """Whether its results have one row each, to be told apart by."""
    return table.kind != "generator" and (table.kind != "separate" or bool(draw.column))


def note_to_differ(words: str, start: int) -> tuple[int, int] | None:
    """The span of any later words that say only that results must differ, such as "(no duplicates)"."""
    for mark in re.finditer(r"[,;.]? \(|[,;.] | [-–—] ", words[start:]):
        order, rider = Order(0, 0, says_again=True), forms.PARTS["rider"].match(words, start + mark.start())
        if rider and _read_rider(order, rider) and order.distinct:
            return rider.span()
    return None


def _count_so_far(order: Order) -> Count | None:
    return (order.targets[-1].times if order.targets else None) or order.times


def _read_modifier(order: Order, match: re.Match[str]) -> bool:
    amount = p.NUMBERS.get(match["amount"].lower()) or int(match["amount"])
    order.modifier = -amount if match["less"] or match["sign"] not in ("", "+") else amount
    return True


def _read_advantage(order: Order, match: re.Match[str]) -> bool:
    order.keeps, order.throws = -1 if match["worse"] else 1, 2
    return True


def _read_keeping(order: Order, match: re.Match[str]) -> bool:
    """In "roll twice and keep the higher", the count is of throws. "Roll again and keep the higher" cannot be done."""
    throws = _count_so_far(order)
    order.keeps, order.throws = -1 if match["worse"] else 1, throws if isinstance(throws, int) else 0
    order.times, order.says_again = 1, order.says_again or len(order.parts) == 0
    order.parts.append("rolls")
    for target in order.targets:
        target.times = None
    return True


def _read_rider(order: Order, match: re.Match[str]) -> bool:
    """False if its words, though all are known, say nothing that can be done."""
    clause = match["clause"]
    has = {name for name, pattern in forms.RIDERS.items() if pattern.search(clause.replace("at the same time", ""))}
    keys = [str(FACES.get(key.lower(), key)) for key in re.findall(rf"(?<!\w)(?:{forms.KEY})(?!\w)", clause, re.I)]
    if not order.parts and not order.says_again:
        return False
    if "REFUSE" in has:
        names_rows = bool(keys or has & {"SAME", "THIS_ROW"})
        if (
            not names_rows
            or "DIFFER" in has
            or re.search(r"\b(?:not|don.t|never) re|\b(?:but|except) (?:an? )?[0-9]", clause[1:])
        ):
            return False
        order.ignored_keys += keys
        order.distinct = order.distinct or "SAME" in has
        order.ignores_own_row = order.ignores_own_row or "THIS_ROW" in has
        return True
    if keys or re.search(r"\b(?:if|or|one)\b", clause, re.I):
        return False
    order.distinct = order.distinct or bool(has & {"DIFFER", "ONLY_ONCE"})
    return (bool(has & {"DIFFER", "ONLY_ONCE", "COMBINE"}) and "SAME" not in has) or has >= {"SAME", "ALLOW"}


def _check_that_parts_agree(order: Order) -> None:
    """Holds it back if it says one thing twice, or does not say which of its tables a die or modifier is for."""
    changes = [part for part in order.parts if part in ("dice", "modifier", "advantage", "keeping")]
    is_for_all = len(order.targets) < 2 or not set(changes) & set(order.parts[order.parts.index("table") :])
    order.held_back = order.held_back or len(set(changes)) < len(changes) or not is_for_all


def _ranges(written: list[str], table: RollTable) -> tuple[Range, ...]:
    keys = (parse_key(re.sub(rf"^(?:{p.ABOVE}) ", ">", key.rstrip("s'’"), flags=re.I)) for key in written)
    return tuple(span for key in keys if key for span in resolve([key], table.dice)[0])
