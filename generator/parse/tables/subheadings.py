"""Results too long for a row, written as numbered subheadings under a heading such as "Patrons (d4)"."""

from collections.abc import Iterable, Iterator

from generator.model.pages import Block, Group, Heading, Prose
from generator.model.text import Link, Target, Text
from generator.parse import vocabulary as words
from generator.parse.tables.context import Context
from generator.parse.tables.keys import split_key


def lists_of_subheadings(file: str, blocks: Iterable[Block]) -> dict[int, Group]:
    """Each run of numbered subheadings as a list of links to them, by the line of the first."""
    runs = (run for run in _runs([block for block in blocks if isinstance(block, Heading)]) if len(run) > 1)
    return {run[0].line: Group(run[0].line, "ul", tuple(_item(file, heading) for heading in run)) for run in runs}


def are_results(context: Context) -> bool:
    """Most are rooms or steps, so their die must be in the heading above them or in the words that lead in to them."""
    if context.passage.tables_at:  # Then the die is that table's.
        return False
    leads_in = context.sentence.endswith(":") or words.POINTS_BELOW.search(context.sentence)
    return bool(context.titled or (context.instructed and leads_in))


def _runs(headings: list[Heading]) -> Iterator[list[Heading]]:
    """The first subheadings of each heading, for as long as they are numbered."""
    for place, parent in enumerate(headings[:-1], 1):
        level, run = headings[place].level, list[Heading]()
        for at in range(place, len(headings) if level > parent.level else place):
            heading = headings[at]
            if heading.level < level or (heading.level == level and not _is_numbered(heading)):
                break
            if heading.level == level:
                run.append(heading)
        yield run


def _is_numbered(heading: Heading) -> bool:
    return heading.text.plain[:1].isdigit() and bool(split_key(heading.text))


def _item(file: str, heading: Heading) -> Group:
    keyed = split_key(heading.text)
    assert keyed
    link = Link(Target(file, fragment=heading.anchor), (keyed[1].plain,))
    return Group(heading.line, "li", (Prose(heading.line, Text.of(f"{keyed[0].plain}: ", link)),))
