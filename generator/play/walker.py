"""Follows the graph with dice. It only follows nodes, so a new effect needs no change here or in `walk.js`."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct, field, structs

from generator import limits
from generator.model.dice import Dice
from generator.play.chance import Chance, total
from generator.play.compiler import Program
from generator.play.graph import CARRIED, Call, Fill, Memory, Roll, Show, Store, Test
from generator.play.result import Line, RollResult, Throw

StepRolls = Callable[[int, int, Dice], int]  # From a step, how often it has been rolled, and its dice, to the roll.
_ROOT = Call("")


class _Frame(Struct):
    """One routine being followed."""

    call: Call
    chance: Chance
    lines: list[Line]
    drawn_rows: set[int]  # Shared by the draws of a call that allows no duplicates.
    depth: int = 0  # Of slots within slots.
    modifier: int = 0
    rolls: int = 0
    throw: Throw | None = None  # Waiting for its line.
    row_chance: Chance | None = None
    slots: int = 0  # Filled in the latest line,
    counts: int = 0  # and numbers of draws rolled in it.


class Walker(Struct):
    """One run. Each line's dice have a stream of their own, so that a printed card's do not hang on each other.

    The labels of those streams are part of every printed deck, and must never change.
    """

    program: Program
    memory: Memory
    passing: Fraction = Fraction(1)  # The chance that a player passes a check.
    step_rolls: StepRolls | None = None
    _answers: list[int] = []
    _visits: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    _follow_ups_left: int = limits.REROLL_DEPTH
    _slots_left: int = limits.SLOTS

    def walk(self, routine: str, chance: Chance) -> RollResult:
        frame = _Frame(_ROOT, chance, [], set())
        self._follow(routine, frame)
        carried = {key.removeprefix(CARRIED): value for key, value in self.memory.items() if key.startswith(CARRIED)}
        return RollResult(frame.lines, self.memory, carried, self._answers)

    def _follow(self, name: str, frame: _Frame) -> None:
        routine = self.program.routine(name)
        at = routine.start
        while at is not None:
            node = routine.nodes[at]
            at = node.to
            if isinstance(node, Test):
                at = node.next_node(self.memory)
            elif isinstance(node, Show):
                self._show(node, frame)
            elif isinstance(node, Roll):
                at = self._roll(node, frame)
            elif isinstance(node, Call):
                at = at if self._call(node, frame) else None
            elif isinstance(node, Fill):
                self._fill(node, frame)
            elif isinstance(node, Store):
                node.write(self.memory)
            elif not self._check(frame):
                at = node.failed

    def _roll(self, node: Roll, frame: _Frame) -> int | None:
        call, dice = frame.call, frame.call.dice or node.dice
        frame.modifier += int(self.memory.pop(call.modified_by, 0))
        if node.if_changed is not None and (call.dice or frame.modifier):
            return node.if_changed
        frame.rolls += 1
        if frame.rolls > limits.REROLL_DEPTH:
            frame.lines[-1].cut_short = True
            return None
        throw = self._throw(node, dice, frame)
        excluded = frame.drawn_rows.union(call.ignoring)
        if node.branch(throw.total).row in excluded:
            allowed = {branch.row for branch in node.ways(dice, frame.modifier, excluded)}
            while node.branch(throw.total).row not in allowed:
                throw = self._throw(node, dice, frame)
        branch = node.branch(throw.total)
        if call.distinct and not branch.again:
            frame.drawn_rows.add(branch.row)
        frame.throw = None if node.choices else throw
        return branch.to

    def _throw(self, node: Roll, dice: Dice, frame: _Frame) -> Throw:
        faces, step = None, frame.call.step
        if self.step_rolls and step is not None:
            natural = self.step_rolls(step, self._visits[step], dice)
        else:
            natural = total(dice, faces := frame.chance.faces(dice))
        self._answers.append(natural)
        return Throw(dice, natural, frame.modifier, node.total(natural, frame.modifier), faces)

    def _show(self, node: Show, frame: _Frame) -> None:
        step, visit = frame.call.step, len(frame.lines)
        if step is not None:
            visit = self._visits[step]
            self._visits[step] += 1
        frame.lines.append(Line(node.layout, frame.throw, step))
        frame.row_chance = frame.chance.fork("step", step or 0, visit).fork("row", node.layout.row)
        frame.throw, frame.slots, frame.counts = None, 0, 0

    def _fill(self, node: Fill, frame: _Frame) -> None:
        assert frame.row_chance
        if node.recalls:
            frame.lines[-1].fills[node.blank] = self.memory.get(node.recalls, 0)
            return
        answer = frame.row_chance.roll(node.dice) if node.dice else frame.row_chance.below(len(node.options))
        self._answers.append(answer)
        frame.lines[-1].fills[node.blank] = answer if node.dice else node.options[answer]

    def _check(self, frame: _Frame) -> bool:
        assert frame.row_chance
        line = frame.lines[-1]
        drawn = frame.row_chance.fork("check", len(line.checks)).below(self.passing.denominator)
        line.checks.append(drawn < self.passing.numerator)
        return line.checks[-1]

    def _call(self, call: Call, frame: _Frame) -> bool:
        """False if the run has taken too many steps to go on."""
        if call.step is not None:
            if len(frame.lines) >= limits.STEPS_IN_A_RUN:
                frame.lines[-1].cut_short = True
                return False
            self._follow(call.routine, _Frame(call, frame.chance, frame.lines, set(), modifier=call.modifier))
            return True
        assert frame.row_chance
        if call.as_caller:
            frame.modifier += int(self.memory.pop(frame.call.modified_by, 0))
            call = structs.replace(call, dice=frame.call.dice, modifier=frame.modifier)
        line, times, drawn_rows = frame.lines[-1], call.times, set[int]()
        if call.on_own_table and frame.call.distinct:
            call = structs.replace(call, distinct=True, ignoring=frame.call.ignoring + call.ignoring)
            drawn_rows = frame.drawn_rows
        if call.times_dice:
            frame.counts += 1
            self._answers.append(frame.row_chance.fork("times", frame.counts).roll(call.times_dice))
            times = min(times, self._answers[-1])
        for blank in (call.blank, *call.more_blanks) if call.more_blanks else [call.blank] * times:
            drawn = line.beneath if blank is None else line.slots.setdefault(blank, [])
            if not (chance := self._stream_for(call, frame)):
                line.cut_short = True
                break
            drawn.append([])
            depth = frame.depth if call.blank is None else frame.depth + 1
            self._follow(call.routine, _Frame(call, chance, drawn[-1], drawn_rows, depth, call.modifier))
        return True

    def _stream_for(self, call: Call, frame: _Frame) -> Chance | None:
        """The dice for one more draw, or None past the limit on them."""
        assert frame.row_chance
        if call.blank is None:
            self._follow_ups_left -= 1
            if self._follow_ups_left < 0:
                return None
            return frame.row_chance.fork("follow", len(frame.lines[-1].beneath))
        self._slots_left -= 1
        frame.slots += 1
        if self._slots_left < 0 or frame.depth >= limits.SLOT_DEPTH:
            return None
        return frame.row_chance if frame.slots == 1 else frame.row_chance.fork("slot", frame.slots)
