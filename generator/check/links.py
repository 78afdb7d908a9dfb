"""Links, images and footnote marks that lead nowhere."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from generator.model.links import SUFFIXES, PathIndex, page_key
from generator.model.pages import WrittenLink
from generator.model.problems import Problem, suggest
from generator.parse.kit import KitReader

_MOST_SUGGESTIONS = 50  # Finding a near name is slow, and a vault may have thousands of dead links.


class _Fault(NamedTuple):
    message: str
    hint: str  # For when no name is near.
    name: str = ""
    choices: Iterable[str] = ()


def dead_links(reader: KitReader) -> list[Problem]:
    checker = _LinkChecker(reader)
    problems: list[Problem] = []
    hints: dict[tuple[str, str], str] = {}
    for page in reader.kit.pages:
        for link in page.links:
            if link.target in reader.kit.asset_paths or not (fault := checker.fault(link)):
                continue
            asked = page.file, fault.message
            if asked not in hints and len(hints) < _MOST_SUGGESTIONS:
                hints[asked] = suggest(fault.name, fault.choices, fault.hint)
            problems.append(
                Problem(page.file, link.line, "dead-link", fault.message, hints.get(asked, fault.hint), "warning")
            )
    return problems


class _LinkChecker:
    def __init__(self, reader: KitReader) -> None:
        self._kit, self._source, self._assets = reader.kit, reader.source, reader.assets

    @cached_property
    def _others(self) -> PathIndex:
        """Folders, and pages that could not be read."""
        folders = {posixpath.dirname(file) for file in self._source.paths}
        folders |= {posixpath.dirname(folder) for folder in folders}
        unread = [file for file in self._source.markdown_files if file not in self._kit.links.pages]
        return PathIndex((page_key(path), path) for path in (*folders, *unread) if path)

    def fault(self, link: WrittenLink) -> _Fault | None:
        origin, target, fragment = link.target.origin, link.target.path, link.target.fragment
        place = None if link.image else self._kit.links.resolve(link.target)
        if place and place.anchor is None:
            return self._missing_anchor(origin, place.file, fragment)
        if place or (target and self._assets.find(origin, target)):
            return None
        if not link.image and (self._source.single_file or self._others.find(origin, page_key(target))):
            return None
        message = f'the kit has no {"image" if link.image else "page"} "{target}"'
        choices = self._as_linked_from(origin, target, link.image)
        name = posixpath.basename(target)
        return _Fault(message, "Add it to the folder, or mend the link.", name, choices)

    def _missing_anchor(self, origin: str, file: str, fragment: str) -> _Fault:
        if fragment.startswith("note-"):
            return _Fault("this footnote has no text", "Add a line that starts [^label]: and gives its text.")
        what = "block" if fragment.startswith("^") else "heading"
        message = f'{"this page" if file == origin else file} has no {what} "{fragment}"'
        anchors = (section.anchor for section in self._kit.links.pages[file].sections if section.anchor)
        return _Fault(message, f"Add that {what}, or mend the link.", fragment, anchors)

    def _as_linked_from(self, origin: str, target: str, image: bool) -> Iterator[str]:
        """The files that it may have meant: one of its name in another folder, or else any of its kind."""
        name = posixpath.basename(page_key(target))
        files = [file for file in self._source.paths if file.lower().endswith(SUFFIXES) != image]
        if moved := [file for file in files if posixpath.basename(page_key(file)) == name]:
            yield from (posixpath.relpath("/" + file, "/" + posixpath.dirname(origin)) for file in moved)
        else:
            names = map(posixpath.basename, files)
            yield from names if "." in posixpath.basename(target) else (name.rpartition(".")[0] for name in names)
