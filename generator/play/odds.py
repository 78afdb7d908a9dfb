"""Exact odds, from following the graph with fractions in place of dice.

A state is a place in the graph with all that the run remembers there. How often each state is expected to be reached
is a linear system, so loops and recursion come out as exact fractions. A draw that writes nothing to memory cannot
change what follows it, so it is counted on the side, and the states of a generator's slots add and do not multiply.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct, field, structs

from generator import limits
from generator.model.dice import Dice
from generator.model.rules import Entry
from generator.model.tables import Range, RollTable
from generator.play import memory as keys
from generator.play.compiler import Program
from generator.play.equations import Count, TooManyStates, expected_visits, inclusion_chances
from generator.play.graph import CARRIED, Ask, Call, Memory, Roll, Show, Store, Test, Value, clamp
from generator.play.layouts import Layout
from generator.play.outcomes import Outcomes, Shown, Sums, outcomes_from
from generator.play.table_routines import roll_node

_DEEPEST = 24  # Of draws within draws that are followed.
_FURTHEST = 16  # The greatest reach that is tried.


class _Frame(NamedTuple):
    routine: str
    at: int | None
    call: Call
    modifier: int = 0
    excluded: frozenset[int] = frozenset()
    waiting: int = 0  # How many frames beneath it may not repeat its row.


class _State(NamedTuple):
    frames: tuple[_Frame, ...]  # The innermost is last.
    memory: frozenset[tuple[str, Value]]
    aside: bool = False  # It is a draw that is counted on the side, so its end is not the run's.


class _Leaving(Struct):
    """What one visit to a state leads to: other states, lines, and ends of the run."""

    onward: defaultdict[_State, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    shown: defaultdict[Shown, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    ends: defaultdict[tuple[Value, ...], Fraction] = field(default_factory=lambda: defaultdict(Fraction))


def chance_of(dice: Dice, ranges: tuple[Range, ...]) -> Fraction:
    ways = [0, *accumulate(dice.weights.values())]
    places = (dice.places(*span) for span in ranges)
    return Fraction(sum(ways[each.stop] - ways[each.start] for each in places), ways[-1])


def entry_chance(entry: Entry) -> Fraction:
    return chance_of(entry.dice, entry.succeeds) if entry.dice else Fraction(1)


def outcomes(program: Program, routine: str, memory: Memory, passing: Fraction = Fraction(1)) -> Outcomes:
    """`passing` is the chance that a player passes a check. Raises `TooManyStates`."""
    explorer = _Explorer(program, passing, reach=1)
    sums, may_be_off = explorer.solve(routine, memory), explorer.lost_a_sum
    with suppress(TooManyStates):
        while may_be_off and explorer.reach < _FURTHEST:  # Until following it further changes nothing.
            explorer = _Explorer(program, passing, explorer.reach * 2)
            nearer, sums = sums, explorer.solve(routine, memory)
            may_be_off = explorer.lost_a_sum and sums != nearer
    return outcomes_from(sums, exact=not (may_be_off or explorer.went_too_deep))


class _Explorer:
    def __init__(self, program: Program, passing: Fraction, reach: int) -> None:
        """Each sum in memory is followed `reach` times as far as its node asks."""
        self._program, self._passing, self.reach = program, passing, reach
        self._writes = cache(self._writes_to_memory)
        self.went_too_deep = False
        self._raised, self._lowered, self._cut_off = set[str](), set[str](), set[str]()  # Keys in memory.

    @property
    def lost_a_sum(self) -> bool:
        """One that only goes one way changes nothing past where it is cut off. One that can come back may."""
        return bool(self._cut_off & self._raised & self._lowered)

    def solve(self, routine: str, memory: Memory) -> Sums:
        states = [_State((self._enter(Call(routine)),), frozenset(memory.items()))]
        numbers = {states[0]: 0}
        leavings = []
        for state in states:  # Grows as new states are met.
            leavings.append(self._leave(state))
            for other in [other for other in leavings[-1].onward if other not in numbers]:
                numbers[other] = len(states)
                states.append(other)
            if len(states) > limits.PROCEDURE_STATES:
                raise TooManyStates
        edges = [{numbers[other]: weight for other, weight in each.onward.items()} for each in leavings]
        lines: defaultdict[Shown, Count] = defaultdict(Fraction)
        ends: defaultdict[tuple[Value, ...], Count] = defaultdict(Fraction)
        for visits, leaving in zip(expected_visits(edges), leavings, strict=True):
            for line, weight in leaving.shown.items():
                lines[line] += visits * weight
            for end, weight in leaving.ends.items():
                ends[end] += visits * weight
        return Sums(lines, ends)

    def _leave(self, state: _State) -> _Leaving:
        """Follows every way from a state as far as the next ones, which are at rolls and at the starts of routines."""
        leaving = _Leaving()
        ways = [(state.frames, dict(state.memory), Fraction(1), True)]
        while ways:
            frames, memory, weight, is_first = ways.pop()
            if not frames:
                if not state.aside:
                    end = (memory.get(keys.ENDED, ""), memory.get(keys.ENDED_BY, ""), memory.get(keys.ENDED_ON, 0))
                    leaving.ends[end] += weight
            elif self._is_at_a_state(frames[-1]) and not is_first:
                leaving.onward[_State(frames, frozenset(memory.items()), state.aside)] += weight
            else:
                onward = self._step(frames, memory, weight, leaving)
                if len(onward) == 1 and onward[0][1] == 1:  # As at most nodes, and fractions are slow.
                    ways.append((onward[0][0], memory, weight, False))
                else:
                    ways += [(after, dict(memory), weight * odds, False) for after, odds in onward if odds]
        return leaving

    def _is_at_a_state(self, frame: _Frame) -> bool:
        routine = self._program.routine(frame.routine)
        return frame.at is not None and (frame.at == routine.start or isinstance(routine.nodes[frame.at], Roll))

    def _step(
        self, frames: tuple[_Frame, ...], memory: Memory, weight: Fraction, leaving: _Leaving
    ) -> list[tuple[tuple[_Frame, ...], Fraction | int]]:
        """Follows one node, and gives the ways on from it with their odds."""
        outer, frame = frames[:-1], frames[-1]
        if frame.at is None:
            return [(outer, 1)]
        node = self._program.routine(frame.routine).nodes[frame.at]

        if isinstance(node, Call) and node.as_caller:
            frame = frame._replace(modifier=frame.modifier + int(memory.pop(frame.call.modified_by, 0)))
            node = structs.replace(node, dice=frame.call.dice, modifier=frame.modifier)

        def moved(to: int | None) -> tuple[_Frame, ...]:
            """A frame with nothing left to do is dropped, so that it makes no new state."""
            return outer if to is None else (*outer, _Frame(frame.routine, to, *frame[2:]))

        match node:
            case Roll():
                return list(self._roll(node, outer, frame, memory))
            case Test():
                return [(moved(node.next_node(memory)), 1)]
            case Ask():
                return [(moved(node.to), self._passing), (moved(node.failed), 1 - self._passing)]
            case Call() if self._is_followed(node, frames):
                beneath = moved(node.to)
                waiting = frame.waiting + len(beneath) - len(outer)
                draws = partial(self._draws_within, frame, waiting) if _joins(node, frame) else self._draws
                return [((*beneath, *draws(node, times)), odds) for times, odds in _times(node).items()]
            case Call():
                self._count_aside(node, memory, weight, leaving)
            case Store() if _counts_in_this_run(node):
                self._store(node, memory)
            case Show(layout=layout):
                leaving.shown[_as_shown(layout, frame.call.step is not None)] += weight
        return [(moved(node.to), 1)]

    def _store(self, node: Store, memory: Memory) -> None:
        node.write(memory)
        if node.adds:
            (self._raised if int(node.value) > 0 else self._lowered).add(node.key)
            total, furthest = int(memory.get(node.key, 0)), node.followed_to * self.reach
            if abs(total) > furthest:
                memory[node.key] = clamp(total, -furthest, furthest)
                self._cut_off.add(node.key)

    def _roll(
        self, node: Roll, outer: tuple[_Frame, ...], frame: _Frame, memory: Memory
    ) -> Iterator[tuple[tuple[_Frame, ...], Fraction]]:
        dice, modifier = frame.call.dice or node.dice, frame.modifier + int(memory.pop(frame.call.modified_by, 0))
        if node.if_changed is not None and (frame.call.dice or modifier):
            yield (*outer, frame._replace(at=node.if_changed, modifier=modifier)), Fraction(1)
            return
        # A table that modifies its own re-rolls has no end of states, but past this they are all alike.
        reach = 2 * max(abs(node.low - dice.high), abs(node.branches[-1].high - dice.low))
        modifier = clamp(modifier, -reach, reach)
        ways = node.ways(dice, modifier, frame.excluded)
        whole, first_waiting = sum(ways.values()), len(outer) - frame.waiting
        for branch, count in ways.items():
            sharing = (*outer[first_waiting:], frame._replace(at=branch.to, modifier=modifier))
            if frame.call.distinct and not branch.again:
                sharing = tuple(each._replace(excluded=each.excluded | {branch.row}) for each in sharing)
            yield (*outer[:first_waiting], *sharing), Fraction(count, whole)

    def _is_followed(self, call: Call, frames: tuple[_Frame, ...]) -> bool:
        """Whether what comes after the call depends on it."""
        if not (call.step is not None or call.modified_by or _joins(call, frames[-1]) or self._writes(call.routine)):
            return False
        if call.step is None and sum(frame.call.step is None for frame in frames) > _DEEPEST + call.times:
            self.went_too_deep = True
            return False
        return True

    def _count_aside(self, call: Call, memory: Memory, weight: Fraction, leaving: _Leaving) -> None:
        held = frozenset(memory.items())
        nodes = self._program.routine(call.routine).nodes
        is_flat = call.distinct and not any(isinstance(node, Call) and node.on_own_table for node in nodes)
        roll = self._first_roll(call, memory) if is_flat else None
        ways = roll.ways(call.dice or roll.dice, call.modifier, call.ignoring) if roll else {}
        for times, odds in _times(call).items():
            if not times:
                continue
            if not call.distinct:
                leaving.onward[_State(self._draws(call, 1), held, True)] += weight * odds * times
            elif len(ways) >= times and not any(branch.again for branch in ways):  # Far fewer states than sets of rows.
                for branch, chance in inclusion_chances(ways, times).items():
                    row = self._enter(call)._replace(at=branch.to)
                    leaving.onward[_State((row,), held, True)] += weight * odds * chance
            else:
                leaving.onward[_State(self._draws(call, times), held, True)] += weight * odds

    def _first_roll(self, call: Call, memory: Memory) -> Roll | None:
        routine = self._program.routine(call.routine)
        node = None if routine.start is None else routine.nodes[routine.start]
        while isinstance(node, Test) and (at := node.next_node(memory)) is not None:
            node = routine.nodes[at]
        if isinstance(node, Roll) and node.if_changed is not None and (call.dice or call.modifier):
            node = routine.nodes[node.if_changed]
        return node if isinstance(node, Roll) else None

    def _enter(self, call: Call) -> _Frame:
        """The call's place in its caller is forgotten, so that the same draw from anywhere is one state."""
        same = Call(call.routine, step=call.step, dice=call.dice, modified_by=call.modified_by, distinct=call.distinct)
        start = self._program.routine(call.routine).start
        return _Frame(call.routine, start, same, call.modifier, frozenset(call.ignoring))

    def _draws(self, call: Call, times: int) -> tuple[_Frame, ...]:
        frame = self._enter(call)
        return tuple(frame._replace(waiting=waiting if call.distinct else 0) for waiting in range(times))

    def _draws_within(self, caller: _Frame, waiting: int, call: Call, times: int) -> tuple[_Frame, ...]:
        """Draws that count among their caller's, with so many frames `waiting` beneath them."""
        draws = self._draws(structs.replace(call, distinct=True), times)
        return tuple(f._replace(excluded=f.excluded | caller.excluded, waiting=f.waiting + waiting) for f in draws)

    def _writes_to_memory(self, routine: str) -> bool:
        names = [routine]
        for name in names:
            for node in self._program.routine(name).nodes:
                if isinstance(node, Store) and _counts_in_this_run(node):
                    return True
                if isinstance(node, Call) and node.modified_by:
                    return True
                if isinstance(node, Call) and node.routine not in names:
                    names.append(node.routine)
        return False


def row_odds(table: RollTable, modifier: int = 0) -> list[Fraction]:
    """The chance of each row on one roll."""
    ways = {branch.row: count for branch, count in roll_node(table).ways(table.dice, modifier).items()}
    return [Fraction(ways.get(row.number, 0), sum(ways.values())) for row in table.rows]


def _joins(call: Call, caller: _Frame) -> bool:
    return call.on_own_table and caller.call.distinct


def _counts_in_this_run(node: Store) -> bool:
    return not node.key.startswith(CARRIED)


def _as_shown(layout: Layout, is_step: bool) -> Shown:
    replaced_by = layout.cells[0].text.plain if layout.replaced else ""
    return Shown(layout.kind, layout.ref, layout.row, is_step, layout.again, replaced_by, layout.column)


def _times(call: Call) -> dict[int, Fraction]:
    """The odds of each number of draws."""
    ways = Counter[int]()
    for total, count in (call.times_dice.weights if call.times_dice else {call.times: 1}).items():
        ways[clamp(total, 0, call.times)] += count
    return {times: Fraction(count, ways.total()) for times, count in ways.items()}
