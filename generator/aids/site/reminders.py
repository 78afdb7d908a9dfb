"""Sections of the rules, kept beside a tool."""

from collections.abc import Iterable

from msgspec import Struct

from generator.aids.pages import quoted
from generator.aids.site.article import ArticlePart, parts
from generator.model.kit import Kit


class Reminder(Struct, frozen=True):
    title: str
    file: str
    parts: tuple[ArticlePart, ...]


def reminders(kit: Kit, names: Iterable[str]) -> tuple[Reminder, ...]:
    sections = {section.ref: section for section in quoted(kit, list(names))}.values()
    return tuple(Reminder(s.name, s.file, parts(kit, s.file, s.blocks[bool(s.anchor) :], small=True)) for s in sections)
