"""`<!-- roll: … -->`, by which an author settles what the rules of reading would have to judge."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from generator.model.links import page_key
from generator.model.pages import Block, Prose, walk
from generator.model.tables import TableKind
from generator.model.text import Slot
from generator.parse.languages.english import compiled, other_words
from generator.parse.patterns import regex

_NO = ("no", "none", "false")
_YES = ("yes", "true")
_KINDS: dict[str, TableKind] = {"each column": "separate", "one column": "choice", "row": "record"}
_KIND = regex(rf"(?:\bfor |\bon )?\b({'|'.join(_KINDS)})\b", re.I)


class Hint(Struct, frozen=True):
    written: str = ""
    dice: str = ""  # Whatever is left when the other words are taken out.
    kind: TableKind | None = None
    opts_out: bool = False
    by_roller: bool = False  # There is no comment, but a Dice Roller button on the page rolls it.

    @property
    def asks_for_a_roll(self) -> bool:
        return (bool(self.written) or self.by_roller) and not self.opts_out


def read_hint(written: str) -> Hint:
    """Dice and a kind may stand in one comment, or in two."""
    written = " ".join(written.split())
    english = written
    for words in (*_KINDS, "no") if written else ():
        english = compiled(rf"\b(?:{other_words(f'roll: {words}')})\b").sub(words, english)
    said = _KIND.search(english)
    rest = _KIND.sub("", english).strip(" ,;.")
    return Hint(
        written=written,
        dice="" if rest.lower() in (*_NO, *_YES) else rest,
        kind=_KINDS[said[1].lower()] if said else None,
        opts_out=rest.lower() in _NO,
    )


def lines_of_rollers(file: str, blocks: list[Block], block_ids: Mapping[str, tuple[int, bool]]) -> Iterator[int]:
    """The line of each block that a Dice Roller button on the same page calls by its `^id`."""
    slots = (slot for block in walk(blocks) if isinstance(block, Prose) for slot in block.text.find(Slot))
    for target in (slot.target for slot in slots if slot.target):
        is_here = not target.path or f"/{page_key(file)}".endswith(f"/{page_key(target.path)}")
        if is_here and (named := block_ids.get(target.fragment.removeprefix("^").lower())):
            yield named[0]
