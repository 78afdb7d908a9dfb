"""The pages that a build publishes, and the sections that an aid quotes."""

from collections.abc import Iterable

from msgspec import structs

from generator.aids.secrets import with_private_label
from generator.model.kit import Kit
from generator.model.links import Place
from generator.model.pages import Block, Heading, Page, Prose, Section
from generator.model.sections import subsections_of
from generator.model.text import Target, Text, UniqueNames, slug

RULINGS_FILE = "\0rulings"  # No real file can have this name.


def published(kit: Kit) -> Kit:
    """The kit as every aid sees it: private pages labelled, and any rulings gathered on a page of their own."""
    kit = structs.replace(kit, pages=tuple(map(with_private_label, kit.pages))) if kit.referee else kit
    rulings = kit.settings.rulings
    if not rulings or not any(page.notes for page in kit.pages):
        return kit
    intro: list[Block] = [Prose(1, kit.texts[rulings.intro])] if rulings.intro else []
    anchors = UniqueNames()
    sections = [_section(rulings.title, 1, intro, anchors)]
    sections += [_section(page.title, 2, page.notes, anchors) for page in kit.pages if page.notes]
    pages = [structs.replace(page, notes=()) for page in kit.pages]
    after = max(index for index, page in enumerate(kit.pages) if page.notes) + 1
    pages.insert(after, Page(RULINGS_FILE, rulings.title, tuple(sections)))
    return structs.replace(kit, pages=tuple(pages))


def _section(title: str, level: int, blocks: Iterable[Block], anchors: UniqueNames) -> Section:
    anchor = anchors.claim(f"all-{slug(title)}" if level == 1 else f"on-{slug(title)}")
    return Section(anchor, title, RULINGS_FILE, 1, anchor, level, (Heading(1, level, Text.of(title), anchor), *blocks))


def locate(kit: Kit, target: Target) -> Place | None:
    """Where a link leads in a published kit."""
    place = kit.links.resolve(target)
    if place and RULINGS_FILE in kit.links.pages and not target.path and target.fragment.startswith("note-"):
        return Place(RULINGS_FILE, place.anchor) if place.anchor else None
    return place


def quoted(kit: Kit, names: Iterable[str], elsewhere: Iterable[str] = ()) -> list[Section]:
    """The named sections, each with its subsections, except those that are named in their own right."""
    named = [kit.section_names.find(name) for name in names]
    separate = {section.ref for section in named} | {kit.section_names.find(name).ref for name in elsewhere}
    return [
        s
        for section in named
        for s in (section, *subsections_of(kit, section))
        if s is section or s.ref not in separate
    ]
