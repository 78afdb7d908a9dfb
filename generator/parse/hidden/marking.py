"""Marks secrets for the referee's copy, however they were written: as whole blocks, or as words in a line."""

import re
import textwrap
from collections.abc import Iterable
from itertools import groupby

from msgspec import structs

from generator.model.pages import Block, Group, Heading, Page, Prose
from generator.model.text import say, styled
from generator.parse.hidden.edits import Edit
from generator.parse.hidden.scan import CONTAINERS
from generator.parse.hidden.secrets import Secret
from generator.parse.numbered import NumberedText
from generator.parse.patterns import regex

LineRanges = tuple[tuple[int, int], ...]

_PARTS_OF_BLOCKS = {"table", "thead", "tbody", "tr", "td", "th", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
_BETWEEN_RUNS = regex(
    rf"(\n{CONTAINERS.pattern}(?:#+ )?|(?<!\S)\|(?!\S)|</?(?:p|div|{'|'.join(sorted(_PARTS_OF_BLOCKS))})\b[^<>]*>)"
)
_HEADING = regex(r"^( {0,3}#{1,6}[ \t]+)([^{\n]*[^{\s])", re.M)
_CLASSES = regex(r" ?\{:?[ \t]*(?:\.|- |class=|visibility=)[^{}\n]*\}")
_CALLOUT = regex(r"\A[*_!\\]*\[[^\]\n]*\][*_]*[+-]?")


def marks_for(source: NumberedText, secrets: list[Secret]) -> tuple[list[Edit], LineRanges]:
    """Edits that leave each secret as ordinary Markdown, and the lines of those that are whole blocks."""
    edits, ranges = [], []
    position = line = 0
    for secret in sorted(secrets):
        text = source.text
        inner = text[secret.inner_start : secret.inner_end]
        if secret.is_block and secret.element not in _PARTS_OF_BLOCKS and not _is_one_row(inner):
            line += text.count("\n", position, secret.start)
            position = secret.start
            ranges.append((source.numbers[line], source.numbers[line + text.count("\n", secret.start, secret.end)]))
            marked = _as_blocks(inner, is_quoted=text[: secret.start][-3:].rstrip().endswith(">"))
        elif secret.element in _PARTS_OF_BLOCKS:
            marked = f"<{secret.element}>{_as_words(inner)}</{secret.element}>"
        else:
            marked = _as_words(_CLASSES.sub("", inner))
        edits.append(Edit(secret.start, secret.end, marked))
    return edits, tuple(ranges)


def _is_one_row(text: str) -> bool:
    return text.startswith("|") and "\n" not in text


def _as_blocks(text: str, is_quoted: bool) -> str:
    if is_quoted:
        return _CALLOUT.sub("[!secret]", text)
    first, newline, rest = _CLASSES.sub("", text).partition("\n")
    return _HEADING.sub(lambda heading: heading[1] + _as_words(heading[2]), first + newline + textwrap.dedent(rest))


def _as_words(text: str) -> str:
    """A span cannot reach from one line, cell or item into the next, so each gets its own."""
    pieces = _BETWEEN_RUNS.split(text)
    pieces[::2] = (f'<span class="secret">{run}</span>' if re.search(r"\w", run) else run for run in pieces[::2])
    return "".join(pieces)


def with_secret_groups(page: Page, secret_lines: LineRanges) -> Page:
    """Puts the blocks of each secret in a group. Headings stay outside, since they make the page's sections."""

    def secret_of(block: Block) -> tuple[int, int] | None:
        if isinstance(block, Heading) or (isinstance(block, Group) and block.tag == "li"):
            return None
        return next((lines for lines in secret_lines if lines[0] <= block.line <= lines[1]), None)

    def grouped(blocks: Iterable[Block]) -> tuple[Block, ...]:
        result: list[Block] = []
        for secret, run in groupby(blocks, secret_of):
            inside = tuple(run)
            if secret:
                result.append(_secret_block(inside, first_line=secret[0]))
            else:
                result += [structs.replace(b, blocks=grouped(b.blocks)) if isinstance(b, Group) else b for b in inside]
        return tuple(result)

    sections = (structs.replace(section, blocks=grouped(section.blocks)) for section in page.sections)
    return structs.replace(page, sections=tuple(sections))


def _secret_block(blocks: tuple[Block, ...], first_line: int) -> Group:
    """A quotation under a label, since every aid prints those. A callout is flavour, which small aids leave out."""
    first, label = blocks[0], say("Secret")
    if isinstance(first, Group) and first.tag == "aside" and first.line == first_line:
        blocks = (*first.blocks, *blocks[1:])
        label = label if first.title.plain == "Secret" else say("Secret: {title}", title=first.title)
    return Group(first.line, "blockquote", (Prose(first.line, styled("secret-label", label)), *blocks))
