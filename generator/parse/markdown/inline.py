"""Inline Markdown to typed text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.token import Token

from generator.model.links import SUFFIXES
from generator.model.pages import WrittenLink
from generator.model.problems import Problem
from generator.model.text import Break, Code, Link, Node, Note, Picture, Styled, Target, Text, slug
from generator.parse.images import check_data_image
from generator.parse.markdown.attributes import picture_size
from generator.parse.markdown.formulas import with_plain_formulas
from generator.parse.markdown.parser import parser
from generator.parse.markdown.rollers import read_formula, read_inline_roll, read_slot
from generator.parse.markdown.tags import SET_APART, UNWRAPPED_TAGS, closed_tags, read_tag
from generator.parse.markdown.tree import TOO_DEEP, TOO_DEEP_HINT, NestedTooDeep, TreeBuilder, with_dice
from generator.parse.patterns import regex

# Every paragraph is searched for these two. Each alternative starts with a plain character, so the search skips ahead.
_MARKUP = regex(r"\\|`|\*|_|\[|<|&|~|\{|\^|@|%%|==|---|:(?:>|[a-z]+[_-])|\n(?<= \n)|\n[ \t]")
# `**f****lame**`, as text converted from a word processor has it.
_BROKEN_BOLD = regex(r"(?<![*\w])\*\*[^*\s][^*\n]{0,99}(?:\*{4}[^*\n]{1,99}){1,9}\*\*(?!\*)")
_SIMPLE_EMPHASIS = regex(r"(\*(?<![^\s(]\*)\*{0,2}|_(?<![^\s(]_))([^\W_][^*_]*)(?<=[\w.:!?)])\1(?![^\s.,:;)])")
_EMPHASES = {1: ("em",), 2: ("strong",), 3: ("strong", "em")}  # By the number of marks, innermost first.
_SIZE_IN_LABEL = regex(r"(?:^|\|) *([0-9]{1,4})(?:x[0-9]{1,4})? *$")  # Obsidian's `![[map.png|300]]`.
_PLACEMENT = regex(r"(?:^|\|) *(?:left|right|center|centre|inl|inlL|inlR) *(?=\||$)")
_SITE_ROOT = regex(r"\{\{-? *site\.(?:baseurl|url) *-?\}\}")
_WRAPPED_ADDRESS = regex(
    r"""\{% *link +([^\s{}]+) *%\}|\{\{ *["']([^"'{}]+)["'] *\|[\w |]+\}\}|\{\{< *(?:rel)?ref +"([^"{}]+)" *>\}\}"""
)
_HOMEBREWERY = regex(r"^(?:\\(?:page|column)[ \t]*$|\{\{[\w#][^\s{}]*[ \t]*$|```metadata)", re.M)
_BREW_VARIABLE = regex(r"^\$?\[([^\[\]^\n]{1,80})\]: *(.{1,300})$", re.M)
_WORDS_IN_BRACKETS = regex(r"\[(?<![\\\[\]]\[)[^\W\d][\w ]+\](?![(\[:\]])")
_MARK = regex(r"[^\w\s.,+/]|_|\n")
_MARKS_AT_ONCE = 1000
_SCHEME = regex(r"[A-Za-z][A-Za-z0-9+.-]*:(?!%20| )|//")
_SAFE_ADDRESS = regex(r"https?://|mailto:|tel:|//", re.I)


def note_anchor(file: str, label: str) -> str:
    return f"note-{slug(file.rpartition('.')[0])}-{slug(label)}"


class InlineReader:
    """Reads the inline text of one file, and gathers its links, footnote marks and problems."""

    def __init__(self, file: str, note_mark: str = "") -> None:
        self.file = file
        self.links: list[WrittenLink] = []
        self.anchors: list[str] = []  # Named by raw HTML.
        self.env: dict[str, Any] = {"homebrewery": False, "quarto": file.endswith(".qmd"), "front": {}}
        self.problems: list[Problem] = []
        self.note_numbers: dict[str, int] = {}
        self._note_mark = note_mark
        self._closed_tags: set[str] = set()
        self._escapes_on_purpose = False
        self._line = 1  # Of the token that is being read.

    def survey(self, text: str) -> None:
        """A tag is HTML only if the text closes it somewhere, and braces are markup only on a Homebrewery page."""
        self.env["homebrewery"] |= ("{{" in text or "\\" in text or "```" in text) and bool(_HOMEBREWERY.search(text))
        if self.env["homebrewery"]:
            self.env["variables"] = dict(_BREW_VARIABLE.findall(text))
        self._closed_tags |= closed_tags(text)
        if escapes := text.count("\\["):  # An export escapes every bracket, and an author only the odd one.
            self._escapes_on_purpose |= escapes == 1 or bool(_WORDS_IN_BRACKETS.search(text))

    def read(self, source: str, line: int) -> Text:
        source = with_plain_formulas(source.strip()) if "$" in source else source.strip()
        if not _MARKUP.search(source):
            return Text(with_dice(source))
        if "****" in source and "`" not in source:
            source = _BROKEN_BOLD.sub(lambda match: match[0].replace("****", ""), source)
        if text := _read_simple_emphasis(source):
            return text
        if "{" in source:  # Jekyll and Hugo fill in addresses before they read the Markdown.
            source = _WRAPPED_ADDRESS.sub(lambda match: match[match.lastindex or 0], _SITE_ROOT.sub("", source))
        self._line = line
        tree = TreeBuilder()
        try:
            for stretch in _stretches(source):
                for token in parser().parseInline(stretch, self.env)[0].children or ():
                    self._add(token, tree)
        except NestedTooDeep:
            self.problems.append(Problem(self.file, line, "limit", TOO_DEEP, TOO_DEEP_HINT))
            return Text.of(source)
        return _trimmed(tree.finish())

    def _add(self, token: Token, tree: TreeBuilder) -> None:
        match token.type:
            case "text_special" if token.markup == "\\[" and self._escapes_on_purpose:
                tree.add(Styled("whole", ("[",)))  # Set apart, so that it opens no slot.
            case "text" | "text_special":
                tree.add(token.content)
            case "softbreak" | "hardbreak":
                if token.type == "hardbreak":
                    tree.add(Break())
                tree.add("\n")
                self._line += 1
            case "link_open":
                tree.open("a", self._link_target(str(token.attrs["href"])))
            case "image":
                label = "".join(child.content for child in token.children or ())
                self._add_picture(str(token.attrs["src"]), label, tree)
            case "wiki_image":
                self._add_picture(quote(token.meta["target"]), token.meta["label"], tree)
            case "attributes":
                attributes = token.meta["attributes"]
                tree.resize_picture(*picture_size(attributes.values))
                self.anchors += [attributes.id] if attributes.id else []
            case "wikilink" | "embed" if tree.is_inside("a"):
                tree.add(token.meta["label"])
            case "wikilink" if token.meta["label"] == token.meta["target"] and (
                dice := read_inline_roll(token.meta["label"])
            ):
                tree.add(f"[{dice}]")
            case "wikilink" | "embed":
                path, _, fragment = token.meta["target"].partition("#")
                link = Link(self._target(path, fragment, inlined=token.type == "embed"), (token.meta["label"],))
                tree.add(Styled("embed", (link,)) if token.type == "embed" else link)
            case "words":
                tree.add(token.meta["words"])
            case "note":
                tree.add(self._note(token.meta["label"]))
            case "code_inline":
                for node in self._code(token.content, tree):
                    tree.add(node)
            case "html_inline" | "hidden":
                if token.type == "html_inline" and not token.content.startswith("<!--"):
                    self._add_tag(token.content, tree)
                self._line += token.content.count("\n")
            case _ if token.nesting > 0:
                tree.open(token.tag)
            case _:
                tree.close(token.tag)

    def _add_tag(self, markup: str, tree: TreeBuilder) -> None:
        tag = read_tag(markup, self._closed_tags)
        if not tag:
            tree.add(markup)
            return
        name, attributes = tag.name, tag.attributes
        self.anchors += [attributes[key] for key in ("id", "name") if attributes.get(key)]
        if name in UNWRAPPED_TAGS:
            tree.add(" " if tag.closes and name in SET_APART else "")
        elif name == "br":
            tree.add(Break())
        elif tag.closes:
            tree.close(name)
        elif name == "hr":
            tree.add(Styled("hr", ()))
        elif name == "img":
            tree.add(self._picture(attributes.get("src", ""), attributes.get("alt", ""), tree))
            tree.resize_picture(*picture_size(attributes))
        elif name == "a":
            tree.open(name, self._link_target(attributes.get("href", "").strip()))
        else:
            start = attributes.get("start", "") if name == "ol" else ""
            style = "secret" if attributes.get("class") == "secret" else ""  # Only the referee's copy has these.
            tree.open(name, start=int(start) if re.fullmatch("[0-9]{1,9}", start) else 1, style=style)

    def _code(self, code: str, tree: TreeBuilder) -> tuple[Node, ...]:
        if tree.is_inside("a"):
            return (Code((code,)),)
        if slot := read_slot(code, partial(self._target, inlined=True)):
            return (slot,)
        formula = read_formula(code)  # As plain words, so that it joins a `×100` after it.
        return (formula or Code(with_dice(code)),)

    def _add_picture(self, address: str, label: str, tree: TreeBuilder) -> None:
        """Obsidian puts a size in the label, and embeds a note that is written as a picture."""
        path, fragment = _path_and_fragment(address)
        if path.lower().endswith(SUFFIXES) and not _SCHEME.match(address) and not tree.is_inside("a"):
            tree.add(Styled("embed", (Link(self._target(path, fragment, inlined=True), (label or path,)),)))
            return
        size = _SIZE_IN_LABEL.search(label)
        description = _PLACEMENT.sub("", label[: size.start()] if size else label).strip("| ")
        tree.add(self._picture(address, description, tree))
        if size:
            tree.resize_picture(f"{size[1]}px", "")

    def _note(self, label: str) -> Note:
        number = self.note_numbers.setdefault(label, len(self.note_numbers) + 1)
        return Note(self._target("", note_anchor(self.file, label)), self._note_mark or str(number))

    def _link_target(self, address: str) -> Target | str:
        """Empty for an address that is not safe to follow."""
        if _SAFE_ADDRESS.match(address):
            return _with_scheme(address)
        if not address or _SCHEME.match(re.sub(r"[\x00-\x1f]", "", address)):
            return ""
        return self._target(*_path_and_fragment(address))

    def _picture(self, address: str, description: str, tree: TreeBuilder) -> Node:
        """Nothing is ever fetched, so a remote picture becomes a link to it."""
        if _SAFE_ADDRESS.match(address):
            label = description or _with_scheme(address)
            return label if tree.is_inside("a") else Link(_with_scheme(address), (label,))
        if address.startswith("data:"):
            return Picture(address, description) if self._is_sound(address) else description
        if not address or _SCHEME.match(address):
            return description
        return Picture(self._target(*_path_and_fragment(address), image=True), description)

    def _is_sound(self, address: str) -> bool:
        try:
            check_data_image(address)
        except ValueError as error:
            message, hint = f"an embedded image cannot be used: {error}", "Save it as a file, and link to that."
            self.problems.append(Problem(self.file, self._line, "bad-file", message, hint, "warning"))
            return False
        return True

    def _target(self, path: str, fragment: str, image: bool = False, inlined: bool = False) -> Target:
        target = Target(self.file, unicodedata.normalize("NFC", path), fragment)
        self.links.append(WrittenLink(self._line, target, image, inlined))
        return target


def _read_simple_emphasis(source: str) -> Text | None:
    """Most markup is a few words in bold or italics. Reading those without markdown-it saves a third of the time."""
    opening, *rest = _SIMPLE_EMPHASIS.split(source)
    emphases = list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))
    if _MARKUP.search(opening + "".join([inside + after for _, inside, after in emphases])):
        return None
    nodes = list(with_dice(opening))
    for marks, inside, after in emphases:
        inner = with_dice(inside)
        for style in _EMPHASES[len(marks)]:
            inner = (Styled(style, inner),)
        nodes += [*inner, *with_dice(after)]
    return Text(tuple(nodes))


def _with_scheme(address: str) -> str:
    return f"https:{address}" if address.startswith("//") else address


def _path_and_fragment(address: str) -> tuple[str, str]:
    path, _, fragment = address.partition("#")
    return unquote(path.partition("?")[0]), unquote(fragment)


def _trimmed(text: Text) -> Text:
    """Without the spaces that a comment or dropped tag leaves at either end."""
    nodes = list(text.nodes)
    if nodes and isinstance(nodes[0], str):
        nodes[0] = nodes[0].lstrip()
    if nodes and isinstance(nodes[-1], str):
        nodes[-1] = nodes[-1].rstrip()
    return Text(tuple(node for node in nodes if node != ""))


def _stretches(source: str) -> Iterator[str]:
    """Cuts a huge paragraph between lines or words, since markdown-it's time grows with the square of its markup."""
    start = 0
    if len(source) > _MARKS_AT_ONCE:
        for mark in islice(_MARK.finditer(source), _MARKS_AT_ONCE, None, _MARKS_AT_ONCE):
            gaps = (source.rfind(gap, start, mark.start()) for gap in ("\n", ". ", " "))
            end = next((at + 1 for at in gaps if at > (start + mark.start()) // 2), mark.start())
            yield source[start:end]
            start = end
    yield source[start:]
