"""What each effect compiles to: writes to memory, and entries in its row's layout."""

from typing import assert_never

from msgspec import Struct

from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.text import Blank, DiceText, Text, say
from generator.play import memory, tries
from generator.play.graph import CARRIED, Fill, GraphNode, Store, clamp
from generator.play.layouts import BlankLayout, CellLayout, Change, Deed, EffectSentence, plain_cell


class CompiledEffects(Struct):
    nodes: list[GraphNode] = []
    checks: list[str] = []
    cells: list[CellLayout] = []  # These and the blanks follow the row's own.
    blanks: list[BlankLayout] = []
    sentences: list[EffectSentence] = []
    changes: list[Change] = []
    deeds: list[Deed] = []


def end_run(how: str, table: str, row: int) -> list[GraphNode]:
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
                key = carried + memory.modifier_key(effect.table)
                nodes.append(Store(key, effect.amount, adds=True, followed_to=_furthest_modifier(kit, effect.table)))
            case fx.NextTry():
                nodes.append(Store(CARRIED + memory.TRY, effect.amount, adds=True))
            case fx.Replace():
                nodes += [Store(carried + memory.replacement_key(effect.table, n), effect.result) for n in effect.rows]
                done_by = "" if carried else effect.table
            case fx.SetValue():
                compiled.changes.append(Change(effect.column, to=effect.value))
            case fx.Reset():
                nodes += tries.reset_counts(kit.tables[effect.table])
            case fx.Shift(per_try=True):
                compiled.changes.append(_per_try(effect, memory.tries_key(table, row), compiled, blanks))
            case fx.Shift():
                compiled.changes.append(_shift(effect))
            case _:
                assert_never(effect)
        sentences.append(EffectSentence(effect.sentence, done_by, isinstance(effect, fx.Check | fx.NextTry)))
    if any(isinstance(effect, fx.Shift) and effect.per_try for effect in effects):
        nodes += tries.count_try(memory.tries_key(table, row))
    return compiled


def keep_waiting(kit: Kit, effects: list[fx.Effect]) -> list[GraphNode]:
    """Hands on what these effects left for this run, which has not begun after all."""
    waiting = tuple(effect for effect in effects if isinstance(effect, fx.Modify | fx.Replace) and effect.next_run)
    keys = (node.key for node in compile_effects(kit, waiting, "", 0, 0).nodes if isinstance(node, Store))
    return [Store(key, copies=key.removeprefix(CARRIED)) for key in dict.fromkeys(keys)]


def _furthest_modifier(kit: Kit, ref: str) -> int:
    """Past this, one of each of the opposite sign would change nothing."""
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
    """One blank shows the row's count, and the other multiplies the amount."""
    shown, times = blanks + len(compiled.blanks), blanks + len(compiled.blanks) + 1
    compiled.blanks += [BlankLayout(unrolled="0"), BlankLayout()]
    compiled.cells = [plain_cell("detail", Text.of(Blank(shown)), "earlier tries", say("Earlier tries").translated)]
    compiled.nodes += [Fill(shown, effect.column, recalls=key), Fill(times, effect.column, recalls=tries.UNSPENT + key)]
    return Change(effect.column, amount=effect.amount, blank=times)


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
