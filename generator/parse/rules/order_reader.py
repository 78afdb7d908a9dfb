"""Finds the orders in a cell, and decides which are followed and which are left to the referee."""

import re
from itertools import combinations

from generator.model.rolls import Draw
from generator.model.text import LINE_BREAK, Text
from generator.parse.rules import clauses
from generator.parse.rules import order_forms as forms
from generator.parse.rules import phrases as p
from generator.parse.rules.mentions import CellMentions
from generator.parse.rules.order_parts import PartReader
from generator.parse.rules.orders import Order

Opening = re.Match[str]


class OrderReader:
    def __init__(self, cell: Text, mentions: CellMentions) -> None:
        self._mentions, self._table = mentions, mentions.home
        self._parts = PartReader(cell, mentions)
        self.words = self._parts.words

    def orders(self) -> list[Order]:
        found = self._find()
        letters = list(self.words)
        for order, _ in found:
            mask = p.AN_ORDER if order.mentions else p.A_REROLL
            letters[order.start : order.end] = mask * (order.end - order.start)
        masked = "".join(letters)
        for order, opening in found:
            start, end = 0, len(masked)
            if self._table.kind == "generator":  # Each of its lines is a part of the result, and stands alone.
                start, end = masked.rfind(LINE_BREAK, 0, order.start) + 1, self._parts.end_of_line(order.end)
            self._judge(order, opening, clauses.words_around(masked[start:end], order.start - start, order.end - start))
        for (order, _), (other, _) in combinations(found, 2):  # "Roll on Gems. At sea, roll on Wrecks instead."
            order.held_back |= other.held_back and "instead" in self.words[other.start : other.end].lower()
        return [order for order, _ in found]

    def _find(self) -> list[tuple[Order, Opening]]:
        found: list[tuple[Order, Opening]] = []
        for opening in forms.OPENING.finditer(self.words):
            last = found[-1][0] if found else None
            if last and opening.start() < last.end:
                continue
            order = self._parts.read(opening)
            if not self._is_an_order(order, opening):
                continue
            are_re_rolls = last and not last.targets and not order.mentions
            if last and are_re_rolls and forms.INTRODUCES.fullmatch(self.words, last.end, order.start):
                order.start = found.pop()[0].start
            found.append((order, opening))
        return found

    def _is_an_order(self, order: Order, opening: Opening) -> bool:
        """Only "roll" makes one by itself. "See [Name] about a job" and "two [Gems]" are sentences with slots."""
        before, after = self.words[: order.start][-10:], self.words[order.end : order.end + 200]
        opens_with_a_count, first = opening["count"] is not None, next(iter(order.mentions), None)
        if opens_with_a_count and forms.A_REWARD.search(self.words, max(0, order.start - 20), order.end):
            return False
        if opening["roll"] or opening["reroll"] or (opens_with_a_count and "rolls" in order.parts):
            return bool(order.targets) or self._is_for_its_own_table(order, before, after)
        if not first or (first.draw == Draw(self._table.ref) and "times" not in order.parts):
            return False
        if opens_with_a_count:
            is_taken_from = "from" in order.parts and bool(opening["take"] or first.is_called_a_table)
            return is_taken_from or (order.distinct and order.times != 1)
        if first.is_called_a_table or opening["name"] is not None:
            return True
        if forms.A_SUBJECT.search(before):
            return False
        if first.form == "link":
            return not self.words[: first.start].lower().endswith((" a ", " an "))
        return bool(opening["see"] and forms.ENDS_A_CLAUSE.match(after))

    def _is_for_its_own_table(self, order: Order, before: str, after: str) -> bool:
        """Not so in "roll again for their mood", or in "roll d6 twice" on a d12 table, unlike "roll twice on a d6"."""
        is_counted_first = (
            "times" in order.parts[:2]
            and order.parts[0] != "dice"
            and order.dice
            and order.dice.high < self._table.dice.high
        )
        if order.dice not in (None, self._table.dice) and not (order.says_again or is_counted_first):
            return bool(forms.ONLY_ANOTHER_DIE.fullmatch(self.words))
        repeats = order.says_again or order.times not in (None, 1)
        is_of_something_else = forms.AN_OBJECT.match(after) and not forms.FOR_ITS_TWIN.match(after)
        return repeats and not is_of_something_else and not forms.DENIED.search(before)

    def _judge(self, order: Order, opening: Opening, around: clauses.Around) -> None:
        if opening["count"] is not None and 1 < len(order.targets) == order.times:
            order.held_back = True  # "Two rolls on Gems and Coins" may be one on each.
        if opening["arrow"]:  # It is both the verb and the joint before it.
            around = around._replace(before=around.before + opening[0])
        is_for_a_twin = bool(around.after and forms.FOR_ITS_TWIN.match(around.after))
        if not order.targets:
            around = around._replace(after=forms.UNTIL_IT_ENDS.sub("", around.after))
            is_for_something_else = forms.A_PURPOSE.match(around.after) and not is_for_a_twin
            is_a_knack = order.keeps and not order.says_again and around.before.strip()  # "Keen: roll twice, keep…".
            order.held_back = order.held_back or bool(is_for_something_else or is_a_knack)
        order.held_back = (
            order.held_back
            or self._may_mean_more(order, around)
            or not clauses.is_plain(
                around,
                self._mentions.words_of_names(order.mentions),
                has_a_verb=bool(opening["roll"] or opening["reroll"] or opening["see"] or opening["take"]),
                has_fields=self._table.kind == "generator",
            )
        )
        is_joined_on = forms.AS_WELL.search(around.before) or forms.AND_MORE.match(around.after)
        order.as_well = is_for_a_twin or bool(is_joined_on)

    def _may_mean_more(self, order: Order, around: clauses.Around) -> bool:
        """For one roll on its own table. A lone "roll again and keep both" has no first result to keep, and a table
        called "Encounter" that says "roll on the encounter table" is likely to mean another."""
        counts = {order.times, *(each.times for each in order.targets)} - {None, 1}
        if counts or any(each.times or each.mention for each in order.targets[1:]):
            return False
        first = next(iter(order.mentions), None)
        if first and (first.draw != Draw(self._table.ref) or order.targets[0].times):
            return False
        is_alone = not (around.earlier or around.before.strip("([ ")) and len(self._table.columns) == 1
        is_only_named = first and first.form == "words" and not (order.says_again or order.dice or order.modifier)
        return bool(is_only_named or (is_alone and (order.combines or " both" in around.after)))
