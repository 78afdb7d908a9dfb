"""Links, images and footnote marks that lead nowhere."""

import posixpath

from generator.model.links import SUFFIXES, page_key, split_href
from generator.model.pages import Link, Page
from generator.model.problems import Problem, suggest
from generator.parse.kit import KitReader

_MOST_SUGGESTIONS = 50  # Finding a near name is slow, and a vault may have thousands of dead links.


def dead_links(reader: KitReader) -> list[Problem]:
    problems: list[Problem] = []
    for page in reader.kit.pages:
        for link in page.links:
            if link.href not in reader.kit.asset_paths and (found := _fault(reader, page, link)):
                message, name, choices, hint = found
                hint = suggest(name, choices, hint) if len(problems) < _MOST_SUGGESTIONS else hint
                problems.append(Problem(page.file, link.line, "dead-link", message, hint, "warning"))
    return problems


def _fault(reader: KitReader, page: Page, link: Link) -> tuple[str, str, list[str], str] | None:
    """A message, the name at fault, the names that it might have been, and a hint for when none is near."""
    kit, source = reader.kit, reader.source
    origin, target, fragment = split_href(link.href)
    place = None if link.image else kit.links.resolve(link.href)
    if place and place.anchor is None:
        if fragment.startswith("note-"):
            return "this footnote has no text", "", [], "Add a line that starts [^label]: and gives its text."
        anchors = [section.anchor for section in kit.links.pages[place.file].sections]
        return f'{place.file} has no heading "{fragment}"', fragment, anchors, "Link to a heading on that page."
    if place or (target and reader.assets.find(origin, target)):
        return None
    if source.single_file and not link.image:
        return None  # Its neighbours are not being read.
    if any(posixpath.dirname(file).lower().endswith(page_key(target)) for file in source.paths) and not link.image:
        return None  # A folder.
    names = [posixpath.basename(file) for file in source.paths if file.lower().endswith(SUFFIXES) != link.image]
    names = names if link.image else [name.rpartition(".")[0] for name in names]
    what = "image" if link.image else "page"
    return (
        f'the kit has no {what} "{target}"',
        posixpath.basename(target),
        names,
        "Add it to the folder, or mend the link.",
    )
