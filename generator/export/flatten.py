"""Follows a table's compiled graph without dice, to make a flat table of it. The words are those of `play/view.py`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import structs

from generator import limits
from generator.export import flat
from generator.export.flat import (
    AnyCall,
    CountCall,
    FlatPiece,
    FlatRow,
    FlatTable,
    TableCall,
    ValueCall,
    weighted_table,
)
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rolls import Draw
from generator.model.text import signed
from generator.play import memory
from generator.play.compiler import Program
from generator.play.graph import Call, Fill, GraphNode, Roll, Show, Test, Value
from generator.play.layouts import BlankLayout, Layout, Pieces, split_at_blanks, stand_in
from generator.play.result import Line
from generator.play.sources import tables_behind
from generator.play.view import LineView, with_article, word_value
from generator.words.language import colon, worded

_MOST_WORDED_TOTALS = 200  # Dice with more totals than this stay dice, even if "a" or a unit may then disagree.
_MOST_NAMED_OPTIONS = 12


class Flattener:
    """`can_roll` says which dice the program has a formula for, and `loops` whether a table may call itself freely."""

    def __init__(self, kit: Kit, can_roll: Callable[[Dice], object], loops: bool) -> None:
        self._kit, self._program, self._can_roll, self._loops = kit, Program(kit), can_roll, loops
        self._tables: dict[AnyCall, FlatTable] = {}

    def whole_table(self, ref: str, column: str, region: str) -> TableCall:
        return self._table_call(self._program.call(Draw(ref, column=column)), region)

    def table(self, call: AnyCall) -> FlatTable:
        if call not in self._tables:
            if isinstance(call, ValueCall):
                self._tables[call] = weighted_table([(FlatRow((words,)), weight) for words, weight in call.weights])
            else:
                self._tables[call] = self._count_table(call) if isinstance(call, CountCall) else self._roll_table(call)
        return self._tables[call]

    def simplest(self, call: AnyCall) -> AnyCall:
        """Most tables read the same in a slot as alone, and then one table does for both."""
        if not isinstance(call, TableCall) or not call.in_slot:
            return call
        alone = structs.replace(call, in_slot=False, articles=())
        return alone if self.table(alone) == self.table(call) else call

    def _table_call(self, node: Call, region: str) -> TableCall:
        ref, column = self._program.tables[node.routine]
        table = self._kit.tables[ref]
        names = [each.name for each in table.columns if each.id == column and len(table.columns) > 1]
        if region and not any(each.ref in self._kit.regions[region].odds for each in tables_behind(self._kit, [ref])):
            region = ""
        changes = " ".join(
            [*([node.dice.label] if node.dice else []), *([signed(node.modifier)] if node.modifier else [])]
        )
        return TableCall(
            name=colon().join([table.name, *names]) + (f" ({changes})" if changes else ""),
            routine=node.routine,
            at=self._past_tests(node.routine, self._program.routine(node.routine).start, region),
            region=region,
            dice=node.dice,
            modifier=node.modifier,
            ignoring=node.ignoring,
        )

    def _past_tests(self, routine: str, at: int | None, region: str) -> int | None:
        """Another program remembers nothing, so of all that a run knows, only the region counts."""
        nodes = self._program.routine(routine).nodes
        while at is not None and isinstance(node := nodes[at], Test):
            at = node.next_node({memory.REGION: region})
        return at

    def _roll_table(self, call: TableCall) -> FlatTable:
        assert call.at is not None
        node, left_out = self._program.routine(call.routine).nodes[call.at], set[str]()
        if not isinstance(node, Roll):  # A generator, or a roll for each column.
            row = self._row(call, call.at, left_out)
            return weighted_table([(row, 1)], frozenset(left_out))
        if node.choices:
            left_out.add(flat.CHOSEN)
        rows = {each.row: self._row(call, each.to, left_out) for each in node.branches if each.row not in call.ignoring}
        if not self._loops:
            rows = _without_idle_loops(call, rows)
        if not call.dice and not call.modifier and not call.ignoring and self._can_roll(node.dice):
            return FlatTable(node.dice, tuple((span, rows[row]) for span, row in _spans(node)), frozenset(left_out))
        weights = Counter[int]()
        for natural, ways in (call.dice or node.dice).weights.items():
            weights[node.branch(node.total(natural, call.modifier)).row] += ways
        return weighted_table([(rows[row], weights[row]) for row in rows if weights[row]], frozenset(left_out))

    def _count_table(self, call: CountCall) -> FlatTable:
        weights = Counter[int]()
        for total, ways in call.dice.weights.items():
            weights[max(0, min(total, call.most, limits.REROLL_DEPTH))] += ways
        rows = (
            (
                FlatRow(tuple(_in_a_list(each)) or (worded("nothing"),))
                if call.each.in_slot
                else FlatRow((), tuple(each)),
                ways,
            )
            for count, ways in weights.items()
            for each in [_repeat(call.each, count)]
        )
        return weighted_table(list(rows))

    def _nodes_of_row(self, call: TableCall, at: int | None) -> Iterator[tuple[int, GraphNode]]:
        """Up to the end of the row, or to the roll that it leads on to. Every check is taken as passed."""
        while (at := self._past_tests(call.routine, at, call.region)) is not None:
            node = self._program.routine(call.routine).nodes[at]
            yield at, node
            at = None if isinstance(node, Roll) else node.to

    def _row(self, call: TableCall, at: int, left_out: set[str]) -> FlatRow:
        nodes = list(self._nodes_of_row(call, at))
        show = nodes[0][1]
        if not isinstance(show, Show):  # A column has been picked, and is now rolled.
            return FlatRow((), (structs.replace(call, at=nodes[0][0]),))
        layout = show.layout
        words = _word_row(layout, call.in_slot)
        opening = words[0] if words else None

        def blank_at(number: int) -> BlankLayout:
            """A blank that opens the row takes the article of the slot that the row fills."""
            blank = layout.blanks[number]
            return structs.replace(blank, articles=blank.articles or call.articles) if number == opening else blank

        blanks: dict[int, list[FlatPiece]] = {}
        follow_ups: list[AnyCall] = []
        for place, node in nodes:
            if isinstance(node, Fill) and node.recalls:  # No other program remembers its last roll.
                continue
            if isinstance(node, Fill):
                blanks[node.blank] = self._fill(node, blank_at(node.blank))
            elif isinstance(node, Call) and node.blank is not None:
                each = structs.replace(node, times=1) if node.more_blanks else node
                for number in (node.blank, *node.more_blanks):
                    blanks[number] = _in_a_list(self._draws(each, call, True, blank_at(number).articles))
            elif isinstance(node, Call):
                follow_ups += self._draws(node, call, call.in_slot and layout.passes_on, ())
            elif isinstance(node, Roll):
                follow_ups.append(structs.replace(call, at=place, articles=() if words else call.articles))
            if isinstance(node, Call) and node.distinct and node.times > 1:
                left_out.add(flat.DUPLICATES)
        if layout.sentences or layout.deeds:
            left_out.add(flat.EFFECTS)

        pieces: list[FlatPiece] = []
        for piece in words:
            pieces += [piece] if isinstance(piece, str) else blanks.get(piece) or [_unrolled(layout.blanks[piece])]
        if isinstance(opening, str) and call.articles:
            pieces[0] = with_article(opening, call.articles)
        if not call.in_slot:
            return FlatRow(tuple(pieces), tuple(follow_ups))
        if not pieces and follow_ups and isinstance(first := follow_ups[0], TableCall) and first.in_slot:
            follow_ups[0] = structs.replace(first, articles=call.articles)
        return FlatRow((*pieces, *([", "] if pieces and follow_ups else []), *_in_a_list(follow_ups)))

    def _draws(self, node: Call, caller: TableCall, in_slot: bool, articles: tuple[str, ...]) -> Sequence[AnyCall]:
        call = structs.replace(self._table_call(node, caller.region), in_slot=in_slot, articles=articles)
        if node.as_caller:
            call = structs.replace(call, dice=caller.dice, modifier=caller.modifier)
        if node.times_dice:
            return [CountCall(f"{node.times_dice.label} × {call.name}", node.times_dice, node.times, call)]
        return _repeat(call, min(node.times, limits.REROLL_DEPTH))

    def _fill(self, node: Fill, blank: BlankLayout) -> list[FlatPiece]:
        """Dice stay dice, unless the words around them hang on the number."""
        weights = node.dice.weights if node.dice else Counter(node.options)
        dice = node.dice or _as_dice(node.options)
        one, many = blank.units
        words_vary = blank.articles or (one != many and 1 in weights)
        if dice and self._can_roll(dice) and (not words_vary or len(weights) > _MOST_WORDED_TOTALS):
            return [*blank.articles[-1:], dice, *([f" {many}"] if many else [])]
        name = blank.working or " / ".join(map(str, list(weights)[:_MOST_NAMED_OPTIONS]))
        return [ValueCall(name, tuple((word_value(blank, value), ways) for value, ways in weights.items()))]


def _word_row(layout: Layout, in_slot: bool) -> Pieces:
    """The row as a result words it, with the number of each blank in its place, and then all that it says to do."""
    bare = tuple(structs.replace(blank, articles=()) if blank.fixed is None else blank for blank in layout.blanks)
    stand_ins: dict[int, Value] = {number: stand_in(number) for number in range(len(bare))}

    def view(**changes: object) -> LineView:
        return LineView(Line(structs.replace(layout, blanks=bare, **changes), None, None, stand_ins), [], frozenset())

    effects, cells = view().effects.translated, view(sentences=(), deeds=())
    if not in_slot:
        words = " · ".join(filter(None, [cells.summary, effects]))
    else:
        rest = "" if layout.passes_on else cells.summarised(with_title=False)
        words, aside = cells.phrase(), " · ".join(filter(None, [rest, effects]))
        words = words if words.endswith("..") else words.removesuffix(".")
        words = f"{words} ({aside})".strip() if aside else words
    return split_at_blanks(words)


def _unrolled(blank: BlankLayout) -> str:
    return word_value(blank, blank.unrolled or blank.working)


def _as_dice(options: tuple[Value, ...]) -> Dice | None:
    """An even pick from a run of numbers is a die."""
    first = options[0]
    if isinstance(first, int) and options == tuple(range(first, first + len(options))):
        return Dice.between(first, first + len(options) - 1)
    return None


def _repeat(call: TableCall, count: int) -> list[TableCall]:
    """Only the first has the article."""
    return [call, *[structs.replace(call, articles=())] * (count - 1)] if count else []


def _in_a_list(calls: Iterable[AnyCall]) -> list[FlatPiece]:
    pieces: list[FlatPiece] = [piece for call in calls for piece in (", ", call)]
    return pieces[1:]


def _spans(roll: Roll) -> Iterator[tuple[tuple[int, int], int]]:
    """Each range, and its row. On dice that skip numbers, a range starts at one that can be rolled."""
    low = roll.low
    for branch in roll.branches:
        place = bisect_left(roll.scale, low)
        yield (min(roll.scale[place], branch.high) if place < len(roll.scale) else low, branch.high), branch.row
        low = branch.high + 1


def _without_idle_loops(call: TableCall, rows: dict[int, FlatRow]) -> dict[int, FlatRow]:
    """A row that says only "roll again" calls the table without such rows: the same odds, with no loop."""
    idle = [number for number, row in rows.items() if row in (FlatRow((), (call,)), FlatRow((call,)))]
    rest = structs.replace(call, ignoring=tuple(sorted({*call.ignoring, *idle})))
    return rows | dict.fromkeys(idle, FlatRow((rest,)) if call.in_slot else FlatRow((), (rest,)))
