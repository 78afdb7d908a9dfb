"""What one language's phrasebook holds. Every pattern ignores case, and `'` stands for either apostrophe."""

from typing import NamedTuple

Phrases = tuple[tuple[str, str], ...]  # A pattern and its English, which may use its groups. The first match counts.

# In the patterns for cells, these stand for each letter of a link or slot, and of some dice.
TABLE, DICE = "\x01", "\x02"


class Phrasebook(NamedTuple):
    keys: dict[str, str]  # Of lines such as `Rolls in order:`, by their English.
    headings: dict[str, str]  # Of the columns that hold rules.
    words: dict[str, str]  # Small words, and what a sentence may say of a table. The readers ask for them by name.
    effects: Phrases  # Each is a whole effect of a `Then` column.
    rolling: str  # A cell is in this language if it has one of these words.
    cells: Phrases  # Whole words in such a cell.
    verb_last: str = ""  # An order whose verb ends it. The verb is the first group.
