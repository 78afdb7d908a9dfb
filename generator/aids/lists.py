"""A pre-rolled list as rows and columns: 20 NPCs, 30 days of weather, a key for 60 hexes."""

from collections.abc import Iterator
from itertools import count, islice

from msgspec import Struct

from generator.aids.palette import colours
from generator.aids.result_text import line_text, print_cell
from generator.aids.rulings import without_ruling_marks
from generator.aids.stats import read_stats
from generator.model.kit import Kit
from generator.model.list_sources import ListSource, WordList, find_list_sources
from generator.model.problems import UnknownName
from generator.model.rules import Procedure
from generator.model.settings import RolledList
from generator.model.tables import RollTable
from generator.model.text import Break, Text, say, styled
from generator.play.chance import Chance
from generator.play.graph import ENTRY_STEP
from generator.play.runs import Run, find_column, steps_of
from generator.play.sources import tables_behind
from generator.play.view import LineView, view_result
from generator.words.language import colon

_MOST_ON_A_PAGE = 60  # Rolled for a list with no length of its own, which keeps as many as fill one page.
_MOST_COLUMNS = 7
_LONGEST_FIGURE = 3
_MOST_TRIES_FOR_A_NAME = 100
_MOST_TRIES = 20  # To find a row of several results that has not come up before.

ListHeading = tuple[
    int, int, str
]  # Its source, its place there, and its name. They sort into the order of the columns.
ListRow = dict[ListHeading, Text]


class ListView(Struct, frozen=True, kw_only=True):
    title: str
    colour: str
    imprint: Text
    numbered: str  # What heads the numbers, such as "Hex".
    first: int
    headings: tuple[str, ...]
    rows: tuple[tuple[Text, ...], ...]
    fills_one_page: bool
    credits: tuple[Text, ...]


def list_view(kit: Kit, wanted: RolledList) -> ListView:
    sources = [source for name in wanted.of for source in find_list_sources(kit, name)]
    streams = [_results(kit, wanted, source, place) for place, source in enumerate(sources)]
    streams = streams if wanted.series else list(map(_with_fresh_names, streams))
    rows = list(islice(_fresh_rows(streams, wanted.series), wanted.rows or _MOST_ON_A_PAGE))
    headings = sorted({heading for row in rows for heading, text in row.items() if text})
    names = tuple(name for *_, name in headings)
    cells = [tuple(row.get(heading, Text()) for heading in headings) for row in rows]
    if sum(map(_room_taken, zip(*cells, strict=True))) > _MOST_COLUMNS:
        names, cells = ("",), [(_in_one_cell(row),) for row in rows]
    region = kit.region(wanted.region) if wanted.region else None
    usual_title = sources[0].name if len(sources) == 1 else ", ".join(name.rpartition("#")[2] for name in wanted.of)
    rolled = (ref for source in sources if not isinstance(source, WordList) for ref in steps_of(source))
    files = {source.file for source in (*sources, *tables_behind(kit, rolled))}
    return ListView(
        title=wanted.title or colon().join(filter(None, [usual_title, wanted.column, region.name if region else ""])),
        colour=colours(kit)[region.id if region else ""],
        imprint=say("seed {seed}", seed=kit.settings.seed) if wanted.seed_line else Text(),
        numbered=wanted.numbered,
        first=wanted.first,
        headings=names or ("",),
        rows=tuple(tuple(without_ruling_marks(kit, text) for text in row) or (Text(),) for row in cells),
        fills_one_page=not wanted.rows,
        credits=tuple(kit.credits(files)),
    )


def _room_taken(column: tuple[Text, ...]) -> float:
    """In columns of words. One of short figures, such as ability scores, takes less."""
    return 0.5 if all(len(text.plain) <= _LONGEST_FIGURE for text in column) else 1


def _with_fresh_names(rows: Iterator[ListRow]) -> Iterator[ListRow]:
    """Two people of one name read as a repeat, whatever else differs. Once no new name turns up, all are free again."""
    seen: set[Text] = set()
    while True:
        for row in islice(rows, _MOST_TRIES_FOR_A_NAME):
            name = next((text for (*_, heading), text in row.items() if heading.lower() == "name"), None)
            if name not in seen:
                break
        else:
            seen.clear()
        if name and len(row) > 1:
            seen.add(name)
        yield row


def _fresh_rows(streams: list[Iterator[ListRow]], series: bool) -> Iterator[ListRow]:
    """Each source already repeats itself as late as it can. Where there are several, whole rows are kept fresh too."""
    seen: set[tuple[Text, ...]] = set()
    while True:
        for _ in range(_MOST_TRIES if len(streams) > 1 and not series else 1):
            row = {heading: text for stream in streams for heading, text in next(stream).items()}
            if (key := tuple(row.values())) not in seen:
                break
        seen.add(key)
        yield row


def _results(kit: Kit, wanted: RolledList, source: ListSource, place: int) -> Iterator[ListRow]:
    """Without end. Two lists of the same thing differ, since each has a file of its own."""
    seed = f"{kit.settings.seed}/{wanted.file}/{place}"
    if isinstance(source, WordList):
        parts = [_each_in_turn(words, Chance(seed).fork(number)) for number, words in enumerate(source.paragraphs)]
        for words in zip(*parts, strict=True):
            yield {(place, 0, source.name): styled("b", " ".join(words))}
        return
    region = kit.region(wanted.region) if wanted.region else None
    run = Run(kit, source, region=region, column=_column(kit, source, wanted.column))
    results = run.rolls(seed, series=True) if wanted.series else run.unique_rolls(seed, start_over=True)
    for result in results:
        views = view_result(result)
        if isinstance(source, Procedure):
            yield _by_step(kit, source, views, place, wanted.series)
        elif fields := _by_field(source, views, place):
            yield fields
        else:
            yield _by_cell(source, views, place, wanted.series)


def _column(kit: Kit, source: RollTable | Procedure, name: str) -> str:
    """In a list of several things, only some need have the column."""
    try:
        return find_column(kit, source, name) if name else ""
    except UnknownName:
        return ""


def _each_in_turn(words: tuple[str, ...], chance: Chance) -> Iterator[str]:
    for round_number in count():
        yield from chance.fork(round_number).shuffled(list(words))


def _by_step(kit: Kit, procedure: Procedure, views: list[LineView], place: int, series: bool) -> ListRow:
    """A column for each step. What belongs to none, such as a mark, follows the step before it.

    Where it jumps back, each line has the number of its round.
    """
    placed: list[tuple[int, int, LineView]] = []
    rounds, step, is_rolled_past = 1, ENTRY_STEP - 1, False
    for view in views:
        if view.line.step is not None:
            rounds += view.line.step <= step and not is_rolled_past
            step, is_rolled_past = view.line.step, view.layout.again
        placed.append((rounds, max(step, 0), view))
    row: ListRow = {}
    for number, step, view in placed:
        heading = (place, step, kit.tables[procedure.steps[step]].name)
        line = Text.join([styled("stat-label", f"{number})") if rounds > 1 else Text(), line_text(view, series)])
        row[heading] = Text.join([row.get(heading, Text()), line], Break())
    return row


def _by_field(table: RollTable, views: list[LineView], place: int) -> ListRow:
    """A column for each of a generator's labelled lines, and one for what they led to. Empty for any other result."""
    titles = [cell for view in views for cell in view.cells("title")]
    stats = read_stats(print_cell(titles[0])) if table.kind == "generator" and len(titles) == 1 else []
    if len(stats) < 2:
        return {}
    row = {(place, number, stat.label): stat.value for number, stat in enumerate(stats)}
    view = views[0]
    more = [view.effects, *(excerpt.text for excerpt in view.excerpts), *map(line_text, view.beneath)]
    return row | {(place, len(stats), ""): Text.join(more, Break())}


def _by_cell(table: RollTable, views: list[LineView], place: int, series: bool) -> ListRow:
    """A column for each labelled cell of a table's row. All else goes with its title."""
    *earlier, last = views
    apart = [] if earlier or last.layout.ref != table.ref else last.cells("stat", "detail")
    places = {column.id: number for number, column in enumerate(table.columns)}
    row = {(place, places.get(cell.layout.column, 0), cell.label): print_cell(cell) for cell in apart}
    title = next(iter(last.cells("title")), None)
    is_labelled = title is not None and bool(title.label) and not earlier
    lines = [line_text(view, series, with_labelled=not (apart or is_labelled)) for view in views]
    heading = (
        (place, places.get(title.layout.column, 0), title.label) if title and is_labelled else (place, -1, table.name)
    )
    return {heading: Text.join(lines, Break()), **row}


def _in_one_cell(row: ListRow) -> Text:
    labelled = (Text.join([styled("stat-label", name), text]) for (*_, name), text in sorted(row.items()) if text)
    return Text.join(labelled, " · ")
