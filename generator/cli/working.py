"""Rolls and cards as text for the terminal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from generator.cli.terminal import printable, styled, title
from generator.model.dice import Dice
from generator.model.text import Break, signed
from generator.play.chance import Faces, total
from generator.play.deal import Deal
from generator.play.view import LINES_REMEMBERED, CellView, LineView, view_result

INDENT = "    "


def dice_working(dice: Dice, faces: Faces) -> str:
    """`4d6kh3+1: [6, 2, 5, 5] +1 = 17`, or for a single die, `d8: 3`."""
    if dice == Dice.single(dice.sides):
        return f"{dice.label}: {total(dice, faces)}"
    parts: list[str] = []
    for term, shown in zip(dice.terms, faces, strict=True):
        sign = "−" if term.times < 0 else "+" if parts else ""
        parts.append(f"{sign}{list(shown)}{f'×{abs(term.times)}' * (abs(term.times) != 1)}")
    parts += [signed(dice.constant)] if dice.constant else []
    return f"{dice.label}: {' '.join(parts)} = {total(dice, faces)}"


def describe_result(views: list[LineView]) -> str:
    return "\n".join(map(_describe_line, views))


@lru_cache(maxsize=LINES_REMEMBERED)
def _describe_line(view: LineView) -> str:
    return "\n".join(_lines(view))


def _lines(view: LineView) -> Iterator[str]:
    name, heading = printable(view.layout.name), " ".join(map(_labelled, view.cells("title")))
    details = " · ".join(map(_labelled, view.cells("description", "stat", "detail", "aside", "subtitle")))
    if view.layout.kind == "mark":
        yield f"{styled(f'{name}:', bold=True)} {printable(f'{details} {view.effects.plain}'.strip())}"
        return
    working = styled(f"({_working(view)})", dim=True) if view.line.throw else ""
    result = styled(printable(heading), bold=True) if heading else ""
    yield " ".join(filter(None, [name if working else f"{name}:", working, result]))
    verdicts = ["The check is failed, so it ends here."] if False in view.line.checks else []
    excerpts = [f"{excerpt.name}: {excerpt.text.plain}" for excerpt in view.excerpts]
    yield from (INDENT + printable(line) for line in (details, view.effects.plain, *verdicts, *excerpts) if line)
    if slots := " · ".join(_slot_workings(view)):
        yield INDENT + styled(printable(slots), dim=True)
    yield from (INDENT + line for further in view.beneath for line in _lines(further))
    if view.line.cut_short:
        yield f"{INDENT}Further rolls are left out: there are too many."


def _labelled(cell: CellView) -> str:
    words = cell.text.transform(lambda node: " · " if isinstance(node, Break) else node).plain
    words = f"{cell.was.text.plain} → {words}" if cell.was else words
    return f"{cell.label}: {words}" if cell.label else words


def _working(view: LineView) -> str:
    throw = view.line.throw
    assert throw
    if throw.faces and throw.dice != Dice.single(throw.dice.sides):
        return ", ".join(filter(None, [dice_working(throw.dice, throw.faces), view.arithmetic]))
    return f"{throw.dice.label}: {view.arithmetic or view.roll}"


def _slot_workings(view: LineView) -> Iterator[str]:
    """A cell that stands for a draw shows its own, and so does a line beneath."""
    leads = {cell.layout.lead for cell in view.all_cells}
    if leads.issuperset(view.line.slots):
        return
    said_beneath = {each for line in view.beneath for each in line.with_all_drawn()}
    for slot in view.slots:
        thrown = (each for each in slot.with_all_drawn() if each.line.throw and each not in said_beneath)
        yield from (f"{each.layout.name} ({_working(each)})" for each in thrown)


def describe_deal(deal: Deal) -> str:
    """Each card from its first step, then whatever differs when it is read from a later one."""
    region = deal.region.name if deal.region else ""
    lines = [title(deal.procedure.name, region, f"seed {deal.seed}", f"edition {deal.edition}")]
    for card in deal.cards:
        views = {start: view_result(result) for start, result in card.results.items()}
        whole = views.pop(0)
        said = [list(_lines(view)) for view in whole]
        lines += ["", styled(f"Card {card.number}", "cyan", bold=True), *chain(*said)]
        for start, later in views.items():
            new = [line for view in later if (block := list(_lines(view))) not in said for line in block]
            marks = {view.layout.name for view in later if view.layout.kind == "mark"}
            lost = (view.layout.name for view in whole if view.layout.kind == "mark" and view.layout.name not in marks)
            new += [printable(f"It is not {name}.") for name in lost]
            if new:
                lines.append(styled(printable(f"Starting at {deal.tables[start].name}:"), dim=True))
                lines += (INDENT + line for line in new)
    return "\n".join(lines)
