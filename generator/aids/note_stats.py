"""The stats that a note keeps only in its front matter, which Obsidian shows above its text.

Front matter also holds what was never meant for readers, so only figures and the usual stats of a spell, monster or
item are shown.
"""

import re

from generator.aids.blocks import views
from generator.aids.book_entries import has_stats
from generator.aids.stats import Stat
from generator.model.kit import Kit
from generator.model.pages import Page, Prose
from generator.model.text import Break, Text, say, styled

_FEWEST_STATS = 2
_LONGEST_VALUE = 120
_FIGURE = re.compile(r"(?!\d{4}-\d\d-\d\d)[-+−$£€]?d?\d")
_BOOKKEEPING = re.compile(r"version|revision|edition|chapter|part|page|number|position|priority|session|year|.*count")
_USUAL_STAT = re.compile(
    r"(?:spell |item |damage )?(?:level|school|type|list)s?|circle|tier|rank|tradition|sphere|class(?:es)?"
    r"|cast(?:ing)? ?time|range|area|targets?|duration|components?|materials?|ritual|concentration|saves?|saving throw"
    r"|cost|price|rarity|attunement|properties|damage|attacks?|armou?r|size|speed|move(?:ment)?|senses"
)


def note_stats(kit: Kit, page: Page) -> tuple[Stat, ...]:
    """None if its text has stats of its own. A ticked property is a bare word, such as "Ritual"."""
    fields = {label.replace("-", " "): value.plain for label, value in page.front_matter}
    fields = {label: words for label, words in fields.items() if _is_stat(label.lower(), words)}
    telling = fields.keys() - {"Weight", "Type"}  # Hugo has both.
    if not telling or len(fields) < _FEWEST_STATS or has_stats(views(kit, page.file, page.blocks)):
        return ()
    return tuple(
        Stat("", Text.of(label)) if words.lower() == "true" else Stat(label, Text.of(words))
        for label, words in fields.items()
    )


def as_paragraph(stats: tuple[Stat, ...]) -> Prose:
    lines = (styled("strong", stat.label, say(":")) + " " + stat.value if stat.label else stat.value for stat in stats)
    return Prose(0, Text.join(lines, Break()))


def _is_stat(label: str, words: str) -> bool:
    if len(words) > _LONGEST_VALUE or words.lower() == "false" or _BOOKKEEPING.fullmatch(label):
        return False
    return bool(_USUAL_STAT.fullmatch(label) or _FIGURE.match(words))
