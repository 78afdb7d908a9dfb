"""Our changes to WeasyPrint itself: one mends a fault, and the others save time and change nothing."""

import copy
import re
from functools import cache
from typing import Any

from tinyhtml5 import inputstream
from weasyprint import HTML, css
from weasyprint.layout import inline
from weasyprint.text.line_break import split_first_line

compute_property = css.ComputedStyle.__missing__
# These depend on more than the parent's value, or are remembered as they are computed.
_SPECIAL = {"page", "position", "float", "display", *(name for name in css.INITIAL_VALUES if "text_decoration" in name)}
_INHERITED = css.INHERITED - _SPECIAL
_CONSTANT = {
    name: value
    for name, value in css.INITIAL_VALUES.items()
    if name not in css.INHERITED and name not in css.INITIAL_NOT_COMPUTED and name not in _SPECIAL
}
# `margin-inline-start` and its like may set a property under another name.
_OTHER_NAMES = {
    name: [logical(block="ttb", inline=direction) for direction in ("ltr", "rtl")]
    for name, logical in css.PHYSICAL_FUNCTIONS.items()
}
_MAKES_A_NOTE = re.compile(r"note(?:\(|(?<=[\s:,]footnote))")  # `float: footnote` and `position: note(…)`.


class HtmlWithoutNotes(HTML):  # type: ignore[misc]
    """WeasyPrint styles five kinds of note mark for every element, though none of our templates makes such a note.

    Contract: the rules that match any element are in `other_selectors`, each with its pseudo-element fourth.
    """

    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [_without_note_marks(sheet) for sheet in super()._ua_stylesheets(forms)]


def makes_notes(*sources: str) -> bool:
    return any(_MAKES_A_NOTE.search(source.lower()) for source in sources)


@cache
def _without_note_marks(sheet: Any) -> Any:
    lean = copy.copy(sheet)
    lean.matcher = copy.copy(sheet.matcher)
    lean.matcher.other_selectors = [rule for rule in sheet.matcher.other_selectors if "note" not in (rule[3] or "")]
    return lean


class _CharacterRuns(dict[tuple[Any, bool], re.Pattern[str]]):
    """The HTML parser stores these patterns under the wrong key, and so builds one again for nearly every word.

    Contract: it asks by some characters, and whether the run is of those or of any others.
    """

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, is_of_them = key
        self[key] = re.compile(f"[{'' if is_of_them else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


def apply_patches() -> None:
    inputstream.characters_until_regex = _CharacterRuns()
    inline.split_first_line = _split_first_line
    css.ComputedStyle.__missing__ = _look_up_property


def _look_up_property(style: Any, name: str) -> Any:
    """Most properties are set by no rule, and need none of the work that WeasyPrint does to resolve one.

    Contract: the PDF is the same, byte for byte, without this.
    """
    declared = style.cascaded
    if name not in declared and (name not in _OTHER_NAMES or declared.keys().isdisjoint(_OTHER_NAMES[name])):
        if name in _CONSTANT:
            return style.setdefault(name, _CONSTANT[name])
        if name in _INHERITED and style.parent_style is not None:
            return style.setdefault(name, style.parent_style[name])
    return compute_property(style, name)


def _split_first_line(text: str, style: Any, context: Any, width: float | None, *others: Any, **named: Any) -> Any:
    """Mends a fault that breaks a line after its first word: "You / make minor repairs".

    Take a run of text that ends in a space, as any does before bold words or dice. If its words fit the line and only
    that space does not, Pango keeps it whole, as it should. WeasyPrint sees that it is too wide, and concludes that
    its first word is. Contract: the third item returned is the byte where the next line starts, or None if all fits.
    """
    line = split_first_line(text, style, context, width, *others, **named)
    if line[2] is None or not text.endswith(" ") or b" " in text.encode()[: line[2]].strip():
        return line
    if split_first_line(text.rstrip(" "), style, context, width, *others, **named)[2] is not None:
        return line
    return split_first_line(text, style, context, None, *others, **named)  # The space hangs past the line's end.
