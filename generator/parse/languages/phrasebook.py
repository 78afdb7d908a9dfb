"""What one language's phrasebook holds. Every pattern ignores case, and `'` stands for either apostrophe."""

from typing import NamedTuple

Phrases = tuple[tuple[str, str], ...]  # A pattern and its English, which may use its groups. The first match counts.

# In the patterns for cells, these stand for each letter of a link or slot, and of some dice.
TABLE, DICE = "\x01", "\x02"


# A text is in another language if it has more of that language's words than of these,
ONLY_ENGLISH = {"the", "of", "and", "to", "is", "are", "it", "you", "your", "this", "that", "with", "for", "from", "by",
                "at", "each", "roll", "rolls", "if", "when", "not"}  # fmt: skip
# and these say nothing either way.
ALSO_ENGLISH = {"a", "actual", "al", "allen", "am", "combine", "con", "correspond", "den", "die", "distinct", "doses",
                "e", "encore", "ensemble", "fallen", "falls", "gauche", "gilt", "hat", "ignorant", "ignore", "jet",
                "jets", "lance", "lances", "lee", "leer", "lies", "links", "lit", "male", "man", "media", "milieu",
                "multiplier", "o", "on", "or", "par", "pendant", "po", "possible", "pour", "primer", "pro", "probe",
                "retire", "sale", "salvo", "separate", "sin", "solo", "son", "sort", "tag", "test", "tire", "tires",
                "ton", "tour", "tours", "u", "vale", "valor", "van", "was", "will", "y"}  # fmt: skip


class Phrasebook(NamedTuple):
    name: str
    keys: dict[str, str]  # Of lines such as `Rolls in order:`, by their English.
    headings: dict[str, str]  # Of the columns that hold rules.
    words: dict[str, str]  # Small words, and what a sentence may say of a table. The readers ask for them by name.
    effects: Phrases  # Each is a whole effect of a `Then` column.
    rolling: str  # A cell is in this language if it has one of these words.
    stems: str  # Each of those holds one of these, in lower case, which are far quicker to look for.
    phrases: Phrases  # In such a cell, or in a sentence beside a table. Their English is not word for word.
    dictionary: dict[str, str]  # All other words, by their English. `_` joins two, and `(s|)` is a choice of endings.
    verb_last: str = ""  # A clause whose verb ends it. The verb is the first group.
