"""The lines that state a rule to Rollpress, such as `Shrinks on: 1-2`, as a referee should read them.

A figure is typed text with styles of its own, so every aid and the site can print it. `templates/figures.css` draws it.
"""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec import structs

from generator.model.dice import Dice
from generator.model.effects import GoTo, Stop
from generator.model.kit import Kit
from generator.model.pages import Field, GridRow, Group, Table, walk
from generator.model.rules import Procedure, UsageDie
from generator.model.sections import section_at
from generator.model.tables import Column, RollTable, range_label
from generator.model.text import Break, Link, Note, Target, Text, say, slug, styled
from generator.parse.tables.keys import merged
from generator.words.language import die_label

FIGURES = ("ladder", "stages")  # The styles of a whole figure.
_MOST_BOXES = 3
_ARROW = Text.of(" ", styled("leads-to", "→"), " ")


def word_rule(kit: Kit, file: str, field: Field) -> Text:
    """Empty for a line that only looks like a rule, such as the `Sizes:` of a coat."""
    marks = Text.of(*field.value.find(Note))
    value = field.value.transform(lambda node: Text() if isinstance(node, Note) else node).strip()
    value = value.slice(0, len(value.flat.removesuffix(".")))
    worded = _word_value(kit, file, field, value)
    return worded + marks if worded else worded


def _word_value(kit: Kit, file: str, field: Field, value: Text) -> Text:
    if field.key == "rolls in order":
        stated = (each for each in kit.procedures if (each.file, each.line) == (file, field.line))
        return Text.of(*(_draw_steps(kit, procedure) for procedure in stated))
    if field.key in ("sizes", "shrinks on") and (die := _usage_die_at(kit, file, field.line)):
        return _draw_ladder(die) if field.key == "sizes" else word_shrinking(die)
    if field.key == "held at base odds" and kit.regions:
        return say("The odds of {rows} are the same everywhere.", rows=value)
    if field.key == "other rows keep" and kit.regions:
        if "odds" in value.plain:
            return say("Rows that are not favoured keep {share}.", share=value)
        return say("Rows that are not favoured keep {share} of their base odds.", share=value)
    return Text()


def word_shrinking(die: UsageDie) -> Text:
    rolls = range_label(merged((face, face) for face in die.shrinks_on), Dice.single(die.sizes[0]))
    return say("On {rolls} it shrinks one size.", rolls=styled("strong", styled("whole", rolls)))


def word_cell(kit: Kit, column: Column, cell: Text) -> Text:
    """`[roll](#mood)` says what to roll, since paper cannot show where a link leads."""
    link = cell.nodes[0] if cell.plain.lower() == "roll" else None
    if not isinstance(link, Link) or isinstance(link.target, str) or not (place := kit.links.resolve(link.target)):
        return cell
    sections = kit.links.pages[place.file].sections
    blocks = (block for section in sections if section.anchor == place.anchor for block in walk(section.blocks))
    for table in (kit.tables[ref] for block in blocks if isinstance(block, Table | Group) for ref in block.rolls):
        if table.name.lower() == column.name.lower():
            words = say("{die} on its table", die=table.dice.label)
        else:
            words = say("{die} on {table}", die=table.dice.label, table=table.name)
        return Text.of(Link(link.target, words.nodes), *cell.nodes[1:])
    return cell


def word_choices(kit: Kit, file: str, grid: Table, small: bool) -> Table:
    """A table that the referee chooses from prints as written, but with its `Then` cells as sentences.

    Where every row stops or jumps, only the jumps need saying. Small aids leave the column out if it is an aside.
    """
    steps = (kit.tables[ref] for ref in kit.steps)
    table = next((each for each in steps if each.chosen and (each.file, each.line) == (file, grid.line)), None)
    if not table or not grid.header:
        return grid
    kept = [column.heading for column in table.columns]
    place = next((place for place, heading in enumerate(grid.header.cells) if heading not in kept), None)
    if place is None or not any(row.effects for row in table.rows):
        return grid
    is_left_out = small and slug(grid.header.cells[place].plain) in kit.roles_of(table).aside
    never_runs_on = all(any(isinstance(effect, Stop | GoTo) for effect in row.effects) for row in table.rows)
    sentences = {
        row.line: Text.join(each.sentence for each in row.effects if not (never_runs_on and isinstance(each, Stop)))
        for row in table.rows
    }

    def worded(row: GridRow, words: Text) -> GridRow:
        kept = () if is_left_out else (words,)
        return structs.replace(row, cells=(*row.cells[:place], *kept, *row.cells[place + 1 :]))

    rows = tuple(worded(row, sentences.get(row.line, Text())) for row in grid.rows)
    return structs.replace(grid, header=worded(grid.header, say("What follows")), rows=rows)


def _usage_die_at(kit: Kit, file: str, line: int) -> UsageDie | None:
    return next((die for die in kit.usage_dice if die.ref == section_at(kit, file, line).ref), None)


def _draw_ladder(die: UsageDie) -> Text:
    rungs = [styled(f"rung d{size}", die_label(size)) for size in die.sizes]
    return styled("ladder", Text.join([*rungs, styled("last-rung", die.empty)], _ARROW))


def _draw_steps(kit: Kit, procedure: Procedure) -> Text:
    """A few short steps are boxes in a row. More would wrap, so they are numbered lines."""
    stages, boxes, lines = _stages(kit, procedure), [], []
    for number, tables in enumerate(stages, 1):
        dice = {table.roll_label for table in tables}
        is_one_die = len(dice) == 1 and not any(table.chosen or table.kind == "generator" for table in tables)
        die = dice.pop() if is_one_die else ""
        if all(table.chosen for table in tables):
            how = say("Step {number} · choose", number=number)
        else:
            how = say("Step {number} · {die}", number=number, die=die) if die else say("Step {number}", number=number)
        links = (Text.of(Link(Target(table.file, fragment=table.anchor), (table.name,))) for table in tables)
        names = styled("strong", Text.join(links, " / "))
        boxes.append(styled("stage", styled("stage-roll", how), " ", names))
        lines.append(Text.of(styled("step-number", str(number)), " ", names, f" · {die}" if die else ""))
    if len(stages) <= _MOST_BOXES and all(len(tables) == 1 for tables in stages):
        return styled("stages", Text.join(boxes, _ARROW))
    return styled("step-list", Text.join(lines, Text.of(Break())))


def _stages(kit: Kit, procedure: Procedure) -> list[list[RollTable]]:
    """Neighbouring steps are the branches of one stage if none of them leads to another."""

    def leads_to(table: RollTable, following: str) -> Iterator[str]:
        for effects in map(table.effects_of, table.rows):
            if not any(isinstance(effect, Stop) for effect in effects):
                yield next((effect.table for effect in effects if isinstance(effect, GoTo)), following)

    stages: list[list[RollTable]] = []
    onward: set[str] = set()
    for ref, following in zip_longest(procedure.steps, procedure.steps[1:], fillvalue=""):
        if ref in onward or ref in (procedure.steps[start] for start in procedure.starts):
            stages.append([])
            onward = set()
        stages[-1].append(kit.tables[ref])
        onward.update(leads_to(kit.tables[ref], following))
    return stages
