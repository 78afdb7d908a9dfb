"""A block rule for lines that instruct some other tool, and for comments: nothing here prints as it stands."""

import re

from markdown_it.rules_block import StateBlock

from generator.parse.markdown.pipe_table import line_text

_LONGEST = 500
_LINE = re.compile(r"\{:.*\}|:{3,}.*|\\(?:page|column|pagebreak|columnbreak|newpage)|\^[\w-]+|\{#[\w-]+\}")
_HIDDEN = re.compile(r"<!--|%%|<(script|style)\b", re.I)
_ANCHOR = re.compile(r"(?:^\^|[{:\s]#)([\w-]+)")
_TITLE = re.compile(r'title="([^"]*)"|^:{3,}\s*[\w-]+(?:\s+([^{]+)|\[(.+)\])$')
_ROLL = re.compile(r"<!--\s*roll:(.*?)-->", re.I)


def directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    if not text.startswith(("{", ":", "\\", "^", "<", "%")) or state.is_code_block(start):
        return False
    last = start if len(text) < _LONGEST and _LINE.fullmatch(text) else _end_of_hidden(state, start, end, text, silent)
    if last is None:
        return False
    if not silent:
        hidden, text = _HIDDEN.match(text), text[:_LONGEST]
        anchor, title, roll = _ANCHOR.search(text), _TITLE.search(text), _ROLL.match(text)
        token = state.push("directive", "", 0)
        state.line = last + 1
        token.map = [start, state.line]
        token.meta = {
            "anchor": anchor[1] if anchor and not hidden else "",
            "opens": text.startswith(":::"),
            "title": next(filter(None, title.groups()), "") if title and not hidden else "",
            "roll": roll[1].strip() if roll else "",
        }
    return True


def _end_of_hidden(state: StateBlock, start: int, end: int, text: str, silent: bool) -> int | None:
    """The line that closes a comment, script or style, if it has nothing more on it."""
    opening = _HIDDEN.match(text)
    if not opening:
        return None
    closer = f"</{opening[1].lower()}>" if opening[1] else {"<!--": "-->", "%%": "%%"}[opening[0]]
    unclosed: set[tuple[str, int]] = state.env.setdefault("unclosed", set())
    if (closer, end) in unclosed:
        return None
    for line in range(start, end):
        rest = (text[opening.end() :] if line == start else line_text(state, line)).lower()
        if closer in rest:
            after = len(rest) - rest.index(closer) - len(closer)
            if not after:
                return line
            if line == start:
                return None
            if silent:
                return line
            state.bMarks[line] += state.tShift[line] + len(line_text(state, line)) - after
            state.tShift[line] = 0  # What follows the closer is read as a line of its own.
            return line - 1
    unclosed.add((closer, end))
    return None
