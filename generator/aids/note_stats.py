"""The stats that a note keeps only in its front matter, which Obsidian shows above its text.

Front matter also holds what was never meant for readers, so only the usual stats of a spell or an item are
shown. A creature's could be the referee's alone.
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
_OF_A_SPELL_OR_ITEM = re.compile(
    r"school|cast(?:ing)? ?time|duration|components?|ritual|concentration|rarity|attunement"
)
_BESIDE_THOSE = re.compile(
    r"(?:spell |item |damage )?(?:level|school|type|list)s?|circle|tier|rank|tradition|sphere|class(?:es)?|range|area"
    r"|targets?|materials?|saves?|saving throw|cost|mana|price|value|weight|bulk|charges|properties|damage"
)


def note_stats(kit: Kit, page: Page) -> tuple[Stat, ...]:
    """None if its text has stats of its own. A ticked property is a bare word, such as "Ritual"."""
    fields = {label.replace("-", " "): value.plain for label, value in page.front_matter}
    fields = {label: words for label, words in fields.items() if _is_stat(label.lower(), words)}
    is_a_spell_or_item = any(_OF_A_SPELL_OR_ITEM.fullmatch(label.lower()) for label in fields)
    if not is_a_spell_or_item or len(fields) < _FEWEST_STATS or has_stats(views(kit, page.file, page.blocks)):
        return ()
    return tuple(
        Stat("", Text.of(label)) if words.lower() == "true" else Stat(label, Text.of(words))
        for label, words in fields.items()
    )


def as_paragraph(stats: tuple[Stat, ...]) -> Prose:
    lines = (styled("strong", stat.label, say(":")) + " " + stat.value if stat.label else stat.value for stat in stats)
    return Prose(0, Text.join(lines, Break()))


def _is_stat(label: str, words: str) -> bool:
    is_usual = _OF_A_SPELL_OR_ITEM.fullmatch(label) or _BESIDE_THOSE.fullmatch(label)
    return bool(is_usual) and len(words) <= _LONGEST_VALUE and words.lower() != "false"
