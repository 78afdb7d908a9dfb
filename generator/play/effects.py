"""What each effect compiles to. This is the only place in `play` that knows the vocabulary."""

from dataclasses import dataclass, field

from generator.model import effects as fx
from generator.model.kit import Kit
from generator.play import memory
from generator.play.graph import CARRIED, Fill, Node, Store, clamp
from generator.play.layouts import BlankLayout, Change, Deed, Sentence


@dataclass
class CompiledEffects:
    nodes: list[Node] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    blanks: list[BlankLayout] = field(default_factory=list)  # They follow the row's own.
    sentences: list[Sentence] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    again: bool = False


def end_run(how: str, table: str, row: int) -> list[Node]:
    return [Store(memory.ENDED, how), Store(memory.ENDED_BY, table), Store(memory.ENDED_ON, row)]


def compile_effects(kit: Kit, effects: tuple[fx.Effect, ...], table: str, row: int, blanks: int) -> CompiledEffects:
    """`table` and `row` say whose they are, and `blanks` how many that row has already."""
    compiled = CompiledEffects()
    nodes, sentences = compiled.nodes, compiled.sentences
    for effect in effects:
        carried = CARRIED if getattr(effect, "next_run", False) else ""
        done_by = ""
        match effect:
            case fx.Again():
                compiled.again = not any(isinstance(other, fx.Stop) for other in effects)
                continue
            case fx.Advance() | fx.StepDie():
                compiled.deeds.append(_deed(effect, compiled, blanks))
                continue
            case fx.Stop():
                nodes += end_run(memory.STOPPED, table, row)
            case fx.Check():
                compiled.checks.append(effect.label)
            case fx.GoTo():
                nodes.append(Store(memory.GO_TO, effect.table))
                done_by = effect.table
            case fx.AddMark():
                nodes.append(Store(memory.mark_key(effect.mark), 1))
            case fx.Modify():
                nodes.append(Store(carried + memory.modifier_key(effect.table), effect.amount, _cap(kit, effect.table)))
            case fx.NextTry():
                nodes.append(Store(CARRIED + memory.TRY, effect.amount, _TRY_CAP))
            case fx.Replace():
                nodes += [Store(carried + memory.replacement_key(effect.table, n), effect.result) for n in effect.rows]
                done_by = "" if carried else effect.table
            case fx.SetValue():
                compiled.changes.append(Change(effect.column, to=effect.value))
            case fx.Shift(in_a_row=True):
                compiled.changes.append(_streak(effect, table, compiled, blanks))
            case fx.Shift():
                compiled.changes.append(_shift(effect))
        sentences.append(Sentence(effect.sentence, done_by, isinstance(effect, fx.Check | fx.NextTry)))
    return compiled


_TRY_CAP = _STREAK_CAP = 1_000_000


def _cap(kit: Kit, ref: str) -> int:
    """A loop could pile modifiers up for ever. Past this, one of each of the opposite sign would change nothing."""
    table = kit.tables[ref]
    span = max(table.ranges[-1][1], table.dice.high) - min(table.ranges[0][0], table.dice.low)
    return span + sum(abs(effect.amount) for effect in kit.effects_on(ref) if isinstance(effect, fx.Modify))


def _shift(effect: fx.Shift) -> Change:
    ladder = effect.ladder
    if not ladder:
        return Change(effect.column, amount=effect.amount)
    moved = (ladder[clamp(place + effect.amount, 0, len(ladder) - 1)] for place in range(len(ladder)))
    return Change(effect.column, pairs=tuple(zip(ladder, moved, strict=True)))


def _streak(effect: fx.Shift, table: str, compiled: CompiledEffects, blanks: int) -> Change:
    """Only a run in which it comes up hands the count on, so any other ends it."""
    key, blank = memory.streak_key(table, effect.column), blanks + len(compiled.blanks)
    compiled.blanks.append(BlankLayout())
    compiled.nodes += [
        Store(CARRIED + key, copies=key),
        Store(CARRIED + key, 1, _STREAK_CAP),
        Fill(blank, effect.column, recalls=CARRIED + key),
    ]
    return Change(effect.column, amount=effect.amount, blank=blank)


def _deed(effect: fx.Advance | fx.StepDie, compiled: CompiledEffects, blanks: int) -> Deed:
    if isinstance(effect, fx.StepDie):
        return Deed("die", effect.die, effect.amount, effect.sentence, holders=effect.holders)
    blank = None
    if effect.dice:
        blank = blanks + len(compiled.blanks)
        compiled.blanks.append(BlankLayout(working=effect.dice.label))
        compiled.nodes.append(Fill(blank, effect.counter, dice=effect.dice))
    return Deed("counter", effect.counter, effect.amount, effect.sentence, blank=blank, column=effect.column)
