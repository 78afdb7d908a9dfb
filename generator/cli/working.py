"""Rolls and cards as text for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from generator.cli.terminal import printable, styled, title
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.text import signed
from generator.play.chance import total
from generator.play.deal import Deal
from generator.play.roll import Reading, Visit

Faces = list[list[int]]  # What each die shows, term by term.
INDENT = "    "


def dice_working(dice: Dice, faces: Faces) -> str:
    """`4d6kh3+1: [6, 2, 5, 5] +1 = 17`, or for a single die, `d8: 3`."""
    if dice == Dice.single(dice.sides):
        return f"{dice.label}: {total(dice, faces)}"
    parts: list[str] = []
    for term, shown in zip(dice.terms, faces, strict=True):
        sign = "−" if term.times < 0 else "+" if parts else ""
        parts.append(f"{sign}{shown}{f'×{abs(term.times)}' * (abs(term.times) != 1)}")
    parts += [signed(dice.constant)] if dice.constant else []
    return f"{dice.label}: {' '.join(parts)} = {total(dice, faces)}"


def reading_lines(kit: Kit, reading: Reading, faces: Sequence[Faces] = ()) -> Iterator[str]:
    """`faces` gives the dice behind each roll, where they are known."""
    for visit, shown in zip_longest(reading.visits, faces):
        yield from _visit_lines(kit, visit, shown)
    yield from _ending(kit, reading)


def _visit_lines(kit: Kit, visit: Visit, faces: Faces | None = None) -> Iterator[str]:
    dice = visit.table.dice
    working = dice_working(dice, faces) if faces else f"{dice.label}: {visit.natural}"
    if visit.modifier:
        working += f", {signed(visit.modifier)} makes {visit.edge.total}"
    art = kit.roles_of(visit.table).art
    cells = [(v.column, words) for v in visit.values if v.column.id != art and (words := v.text().plain)]
    result = f"{visit.edge.replaced} (in place of {visit.row.title})" if visit.edge.replaced else ""
    result = result or (cells.pop(0)[1] if cells else "")
    yield f"{printable(visit.table.name)} {styled(f'({working})', dim=True)} {styled(printable(result), bold=True)}"

    labelled = len(visit.values) > 2 or any(value.is_figure for value in visit.values[1:])
    details = " · ".join(f"{column.name}: {words}" if labelled and column.name else words for column, words in cells)
    effects = " ".join(effect.sentence.plain for effect in visit.effects if effect.sentence)
    yield from (INDENT + printable(line) for line in (details, effects) if line)
    for further in visit.follow_ups:
        yield from (INDENT + line for line in reading_lines(kit, further))
    named = dict.fromkeys(kit.tables[ref].name for ref in visit.row.links if kit.tables[ref].broken)
    yield from (INDENT + printable(f"{name} is not rolled: it has a fault. Run rollpress check.") for name in named)
    if visit.cut_short:
        yield f"{INDENT}Further rolls are left out: there are too many."


def _visit_blocks(kit: Kit, reading: Reading) -> list[list[str]]:
    return [list(_visit_lines(kit, visit)) for visit in reading.visits]


def _ending(kit: Kit, reading: Reading) -> Iterator[str]:
    if reading.failed:
        yield printable(f"The check is failed, so it ends here: {reading.failed}")
    for mark in (kit.marks[id] for id in reading.marks if not reading.stopped):
        words = " ".join([mark.text.plain, *(effect.sentence.plain for effect in mark.effects)])
        yield f"{styled(printable(mark.name) + ':', bold=True)} {printable(words)}"


def describe_deal(kit: Kit, deal: Deal) -> str:
    """Each card from its first step, then whatever differs when it is read from a later one."""
    region = deal.region.name if deal.region else ""
    lines = [title(deal.procedure.name, region, f"seed {deal.seed}", f"edition {deal.edition}")]
    for card in deal.cards:
        lines += ["", styled(f"Card {card.number}", "cyan", bold=True)]
        whole = card.readings[0]
        said = _visit_blocks(kit, whole)
        lines += chain(*said, _ending(kit, whole))
        for start, reading in list(card.readings.items())[1:]:
            new = [line for block in _visit_blocks(kit, reading) if block not in said for line in block]
            if (reading.marks, reading.stopped) != (whole.marks, whole.stopped):
                lost = [] if whole.stopped else [kit.marks[id].name for id in whole.marks if id not in reading.marks]
                new += [*_ending(kit, reading), *(printable(f"It is not {name}.") for name in lost)]
            if new:
                lines.append(styled(printable(f"Starting at {deal.graph.tables[start].name}:"), dim=True))
                lines += (INDENT + line for line in new)
    return "\n".join(lines)
