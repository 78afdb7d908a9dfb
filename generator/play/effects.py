"""What each effect compiles to. This is the only place in `play` that knows the vocabulary."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.tables import RollTable
from generator.model.text import Blank, DiceText, Text, say
from generator.play import memory
from generator.play.graph import CARRIED, Fill, Node, Store, clamp
from generator.play.layouts import BlankLayout, CellLayout, Change, Deed, Sentence, plain_cell

_HIGHEST_COUNT = 1_000_000


@dataclass
class CompiledEffects:
    nodes: list[Node] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    cells: list[CellLayout] = field(default_factory=list)  # These and the blanks follow the row's own.
    blanks: list[BlankLayout] = field(default_factory=list)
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
                nodes.append(Store(CARRIED + memory.TRY, effect.amount, _HIGHEST_COUNT))
            case fx.Replace():
                nodes += [Store(carried + memory.replacement_key(effect.table, n), effect.result) for n in effect.rows]
                done_by = "" if carried else effect.table
            case fx.SetValue():
                compiled.changes.append(Change(effect.column, to=effect.value))
            case fx.Reset():
                keys = _tries_keys([kit.tables[effect.table]])
                nodes += [Store(run + key) for key in keys for run in ("", CARRIED)]
            case fx.Shift(per_try=True):
                compiled.changes.append(_per_try(effect, memory.tries_key(table, row), compiled, blanks))
            case fx.Shift():
                compiled.changes.append(_shift(effect))
        sentences.append(Sentence(effect.sentence, done_by, isinstance(effect, fx.Check | fx.NextTry)))
    return compiled


def hand_on_tries(tables: Iterable[RollTable]) -> list[Node]:
    """How a run opens, so that a row keeps its count through runs in which it does not come up."""
    return [Store(CARRIED + key, copies=key) for key in _tries_keys(tables)]


def _tries_keys(tables: Iterable[RollTable]) -> list[str]:
    return [memory.tries_key(table.ref, row.number) for table in tables for row in table.counted_rows]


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


def _per_try(effect: fx.Shift, key: str, compiled: CompiledEffects, blanks: int) -> Change:
    """The row shows its count. It goes up once in a run, however often the row comes."""
    blank, label = blanks + len(compiled.blanks), say("Earlier tries").translated
    compiled.blanks.append(BlankLayout(unrolled="0"))
    compiled.cells = [plain_cell("detail", Text.of(Blank(blank)), "earlier tries", label)]
    compiled.nodes += [
        Fill(blank, effect.column, recalls=key),
        Store(CARRIED + key, copies=key),
        Store(CARRIED + key, 1, _HIGHEST_COUNT),
    ]
    return Change(effect.column, amount=effect.amount, blank=blank)


def _deed(effect: fx.Advance | fx.StepDie, compiled: CompiledEffects, blanks: int) -> Deed:
    if isinstance(effect, fx.StepDie):
        return Deed("die", effect.die, effect.amount, effect.sentence, holders=effect.holders)
    if not effect.dice:
        return Deed("counter", effect.counter, effect.amount, effect.sentence, column=effect.column)
    blank = blanks + len(compiled.blanks)
    compiled.blanks.append(BlankLayout(unrolled=effect.dice.label))
    compiled.nodes.append(Fill(blank, effect.counter, dice=effect.dice))
    sentence = effect.sentence.transform(lambda node: Blank(blank) if isinstance(node, DiceText) else node)
    return Deed("counter", effect.counter, effect.amount, sentence, blank=blank)
