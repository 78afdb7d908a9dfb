"""On the small aids, one line says where the rulings are. Only the book and the site mark each one."""

from generator.model.kit import Kit
from generator.model.text import Note, Text, say


def without_ruling_marks(kit: Kit, text: Text) -> Text:
    """A kit with no `[rulings]` keeps its numbered footnotes."""
    if not kit.settings.rulings or not text.find(Note):
        return text
    return text.transform(lambda node: Text() if isinstance(node, Note) else node)


def point_to_rulings(kit: Kit) -> Text:
    rulings = kit.settings.rulings
    return say("Unclear rules are settled in the book, under “{title}”.", title=rulings.title) if rulings else Text()
