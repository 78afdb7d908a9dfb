"""Finding the rows of a table from what an author calls them."""

from collections import defaultdict

from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.tables import Range, RollTable, Row
from generator.model.text import slug
from generator.parse.tables.keys import parse_key, resolve

_MOST_SUGGESTIONS = 50  # Each takes a pass over every row.


def rows_within(table: RollTable, ranges: tuple[Range, ...]) -> list[Row]:
    """The rows that any of these totals lands on."""
    return [
        row
        for row in table.rows
        if any(table.dice.places(max(a, low), min(b, high)) for a, b in row.ranges for low, high in ranges)
    ]


class RowFinder:
    def __init__(self, table: RollTable) -> None:
        self._table = table
        self._misses = 0
        self._by_title: defaultdict[str, list[Row]] = defaultdict(list)
        self._by_word: defaultdict[str, list[Row]] = defaultdict(list)
        for row in filter(lambda row: row.ranges, table.rows):
            self._by_title[loose(row.title)].append(row)
            for word in set(slug(row.title).split("-")):
                self._by_word[word].append(row)

    def find(self, name: str) -> list[int]:
        """Row numbers, by their title, by their rolls, or by words that only one title has."""
        table, wanted = self._table, loose(name)
        found = self._by_title.get(wanted, []) if wanted else []
        if not found and (key := parse_key(name)):
            found = rows_within(table, resolve([key], table.dice)[0])
        if not found and wanted:
            found = [
                row for row in self._by_word.get(wanted.split("-")[0], []) if f"-{wanted}-" in f"-{slug(row.title)}-"
            ]
            if len(titles := list(dict.fromkeys(row.title for row in found))) > 1:
                hint = f"Write one of: {', '.join(titles[:12])}"
                raise UnknownName(f'"{name}" fits more than one row of {table.name}', hint)
        if not found:
            raise UnknownName(f'{table.name} has no row called "{name}"', self._hint(name))
        return [row.number for row in found]

    def _hint(self, name: str) -> str:
        self._misses += 1
        if self._misses > _MOST_SUGGESTIONS:
            return "Use a row's first words."
        titles = [rows[0].title for rows in self._by_title.values()]
        words = [word.capitalize() for word in self._by_word if len(word) > 2]
        return suggest(name, titles, suggest(name, words, suggest(name, titles)))
