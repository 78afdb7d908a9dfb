"""Reads the parts of one order, which follow its opening in any sequence: "twice", "on Gems", "at +2"."""

import re
from collections.abc import Callable

from generator import limits
from generator.model.dice import Dice
from generator.model.text import LINE_BREAK, DiceText, Text
from generator.parse.rules import order_forms as forms
from generator.parse.rules import phrases as p
from generator.parse.rules.mentions import CellMentions
from generator.parse.rules.orders import Order, OrderedTable, Times
from generator.parse.rules.phrases import A_TABLE, SOME_DICE
from generator.parse.rules.scope import RuleError
from generator.parse.vocabulary import FACES


class PartReader:
    def __init__(self, cell: Text, mentions: CellMentions) -> None:
        self._mentions = mentions
        self._dice = {end: node.dice for _, end, node in cell.spans() if isinstance(node, DiceText)}
        letters = list(re.sub("[\x01-\x04]", "?", cell.flat.replace("\n", " ").replace("\xa0", " ")))
        masks = [(start, end, SOME_DICE) for start, end, node in cell.spans() if isinstance(node, DiceText)]
        for start, end, mask in (*masks, *((each.start, each.end, A_TABLE) for each in mentions.marked)):
            letters[start:end] = mask * (end - start)
        self.words = "".join(letters)

    def read(self, opening: re.Match[str]) -> Order:
        order = Order(
            *opening.span(), says_again=bool(opening["reroll"]), only_points=bool(opening["see"] or opening["use"])
        )
        if opening["added"]:  # "Add 2 and roll on Gems".
            order.modifier, order.parts = int(opening["added"]), ["modifier"]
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

    def end_of_line(self, start: int) -> int:
        end = self.words.find(LINE_BREAK, start)
        return len(self.words) if end < 0 else end

    def _read_part(self, order: Order, name: str, read: Callable[[Order, re.Match[str]], bool]) -> bool:
        match = forms.PARTS[name].match(self.words, order.end, self.end_of_line(order.end))
        if not match or not read(order, match):
            return False
        order.end = match.end()
        order.parts.append(name)
        return True

    def _read_table(self, order: Order) -> bool:
        match = forms.TABLE.match(self.words, order.end)
        assert match  # All of it is optional.
        join, on = (match["join"] or "").strip(" ,").lower(), (match["on"] or "").lower()
        if own := forms.OWN_OR_NEXT_TABLE.match(self.words, match.end(), self.end_of_line(match.end())):
            mention = self._mentions.next_table(*own.span()) if own["next"] else None
            if (own["next"] and not mention) or not (on or own["next"] or own[0].lower().startswith("this ")):
                return False
        elif not (mention := self._mentions.at(self.words, match.end(), on, in_a_list=bool(order.targets))):
            return False
        if match["join"] and not order.targets:
            if not on or not (order.says_again or order.times):
                return False
            if join:  # "Roll again, and on Gems".
                order.targets.append(OrderedTable(None, order.times or 1))
                order.times = None
        is_counted = order.parts[-1:] == ["times"] and order.times is not None
        if order.targets and not match["join"] and not is_counted and "again" not in order.parts[-1:]:
            return False
        times = order.times if is_counted and order.targets else None
        if order.targets and is_counted:
            order.times = None
        elif join.endswith("then") and order.targets[0].times not in (None, 1):
            order.held_back = True  # "Twice on Gems, then on Coins" may be once on Coins.
        order.targets.append(OrderedTable(mention, times))
        order.says_again = order.says_again or bool(re.match(p.ANOTHER, self.words[match.end() :][:20], re.I))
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
        is_its_own_roll = (
            order.only_points and order.targets and re.match(r"\W*(?:$|no |\w+ing )", self.words[match.end() :])
        )
        is_joined_on = (match["join"] or "").strip(" ,") and not is_its_own_roll
        if is_joined_on and not (is_for_the_next and (order.targets or order.times or order.says_again)):
            return False
        is_counted_already = _count_so_far(order) is not None and len(order.targets) < 2
        if is_counted_already and not is_for_the_next:
            return False
        if (match["unit"] or "").lower() == "roll" and re.search("[-–+]", match[group]):
            return False  # It is the key of a case: "4-6 roll on Gems".
        count = self._count(order, match, group)
        if is_joined_on and not order.targets:  # "Roll again, and twice on Gems".
            order.targets.append(OrderedTable(None))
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
        order.dice_spans.append((match.start("dice"), match.end()))
        return True

    def _count(self, order: Order, match: re.Match[str], group: str) -> Times:
        written = match[group].lower()
        count: Times
        if SOME_DICE in written:
            count = self._dice[match.start(group) + written.rindex(SOME_DICE) + 1]
            order.dice_spans.append(match.span(group))
        elif (ends := re.fullmatch(forms.BETWEEN, written)) and int(ends[1]) < int(ends[2]):
            count = Dice.between(int(ends[1]), int(ends[2]))
        else:
            count = int(re.split("[-–]", written)[0]) if written[0].isdigit() else p.NUMBERS.get(written, 1)
        if (count if isinstance(count, int) else count.high) > limits.REROLL_DEPTH:
            message = f"this may roll more than {limits.REROLL_DEPTH} times, so it is left to the referee"
            raise RuleError("limit", message, "Ask for fewer rolls.", "warning")
        order.held_back = order.held_back or count == 0
        return count


def note_to_differ(words: str, start: int) -> tuple[int, int] | None:
    """The span of any later words in the line that say only that results must differ, such as "(no duplicates)"."""
    words = words[:start] + words[start:].partition(LINE_BREAK)[0]
    for mark in re.finditer(r"[,;.]? \(|[,;.] | [-–—] ", words[start:]):
        order, rider = Order(0, 0, says_again=True), forms.PARTS["rider"].match(words, start + mark.start())
        if rider and _read_rider(order, rider) and order.distinct:
            return rider.span()
    return None


def _count_so_far(order: Order) -> Times | None:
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
    if not order.parts and not order.says_again:
        return False
    has = {name for name, pattern in forms.RIDERS.items() if pattern.search(clause.replace("at the same time", ""))}
    keys = [str(FACES.get(key.lower(), key)) for key in re.findall(rf"(?<!\w)(?:{forms.KEY})(?!\w)", clause, re.I)]
    if ";" in clause and "allow" in has:  # Which of its parts is refused cannot be told.
        return False
    if "refuse" in has:
        if not (keys or has & {"same", "this row"}) or "differ" in has or forms.REFUSES_TWICE.search(clause):
            return False
        order.ignored_keys += keys
        order.distinct = order.distinct or "same" in has
        order.ignores_own_row = order.ignores_own_row or "this row" in has
        return True
    if keys or forms.LEAVES_IT_OPEN.search(clause):
        return False
    order.distinct = order.distinct or "differ" in has
    order.combines = order.combines or "combine" in has
    return "allow" in has if "same" in has else bool(has & {"differ", "combine"})


def _check_that_parts_agree(order: Order) -> None:
    """Holds it back if it says one thing twice, or does not say which of its tables a die or modifier is for."""
    changes = [part for part in order.parts if part in ("dice", "modifier", "advantage", "keeping")]
    is_for_all = len(order.targets) < 2 or not set(changes) & set(order.parts[order.parts.index("table") :])
    order.held_back = order.held_back or len(set(changes)) < len(changes) or not is_for_all
