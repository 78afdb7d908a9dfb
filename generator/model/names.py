"""Finding a table, section or other named thing from what an author typed."""

import re
from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

from generator.model.problems import AmbiguousName, UnknownName, suggest
from generator.model.text import slug


class HasName(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def ref(self) -> str: ...


T = TypeVar("T", bound=HasName)

_MOST_CHOICES = 30
_MOST_SUGGESTIONS = 200  # Each takes a pass over every name.
_STEP_OR_TABLE = "step|table|étape|tableau|schritt|tabelle|paso|tabla"
_NUMBERING = re.compile(
    rf"^(?:(?:{_STEP_OR_TABLE})\b ?[\d.–-]*? ?[-:–—·.](?!\d) ?|\d{{1,2}}(?:\.\d+)*[.)] )(?=\S)", re.I
)
_ARTICLE = re.compile("^(?:the|le|la|les|der|die|das|el|los|las)-")
_AFTER_AN_EMOJI = "\ufe0f"  # It cannot be seen, and stays in an id as it does in GitHub's anchors.
_ELIDED = re.compile("^[Ll]['’]")


def without_numbering(title: str) -> str:
    """`Step 2: The Far Bank` gives `The Far Bank`."""
    return _NUMBERING.sub("", title)


def loose(name: str) -> str:
    return _ARTICLE.sub("", slug(_ELIDED.sub("", name.replace(_AFTER_AN_EMOJI, ""))))


class Names(Generic[T]):
    """Things by `name` or `file#name`, ignoring case, punctuation and a leading "the"."""

    def __init__(self, kind: str, things: Iterable[T], how_to_add: str = "") -> None:
        self._kind, self._how_to_add = kind, how_to_add
        self._suggestions: dict[str, str] = {}
        self._by_name: dict[str, list[T]] = {}
        self._namesakes: dict[str, list[T]] = {}  # By the ref of the first: those that its file numbers after it.
        self._by_last_part: dict[str, list[T]] = {}  # `Light`, of `Armour: Light`.
        for thing in things:
            if ": " in thing.name:
                self._by_last_part.setdefault(loose(thing.name.rpartition(": ")[2]), []).append(thing)
            self._by_name.setdefault(loose(thing.id), []).append(thing)
            if _ELIDED.match(thing.name):  # The id of `L'épave` is `lépave`.
                self._by_name.setdefault(loose(thing.name), []).append(thing)
            name = slug(thing.name)
            if thing.id != name and thing.id.rpartition("-")[0] == name:
                self._namesakes.setdefault(f"{thing.file}#{name}", []).append(thing)

    def __contains__(self, name: str) -> bool:
        return loose(name) in self._by_name

    def find(self, name: str, near: str = "") -> T:
        """A name in several files means the one in `near`, if that has it.

        A name that one file uses twice is ambiguous. The first is `file#name` in full, and the second `name-2`.
        """
        file, _, bare = name.rpartition("#")
        found = self._by_name.get(loose(bare)) or self._by_name.get(loose(without_numbering(bare)), [])
        if file:
            exact = [thing for thing in found if thing.file == file]
            found = exact or [thing for thing in found if _is_called(thing.file, file)]
        if not found and len(told_apart := self._by_last_part.get(loose(bare), [])) > 1:
            raise self._ambiguous(name, told_apart)
        if not found:
            raise UnknownName(f'there is no {self._kind} called "{name}"', self._suggestion(slug(bare)))
        found = [thing for thing in found if thing.file == near] or found
        found = [thing for thing in found if thing.id == slug(bare)] or found
        if name != found[0].ref:
            found = [each for thing in found for each in (thing, *self._namesakes_of(thing))]
        if len(found) > 1:
            raise self._ambiguous(name, found)
        return found[0]

    def _ambiguous(self, name: str, things: list[T]) -> AmbiguousName:
        choices = ", ".join(thing.ref for thing in things[:_MOST_CHOICES])
        return AmbiguousName(f'more than one {self._kind} is called "{name}"', f"Write one of: {choices}")

    def _namesakes_of(self, first: T) -> list[T]:
        """A section's own table may carry its name too, and is not a second section."""
        return [thing for thing in self._namesakes.get(first.ref, []) if _kind_of(thing) == _kind_of(first)]

    def _suggestion(self, name: str) -> str:
        if name not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
            ids = (things[0].id for things in self._by_name.values())
            has_none = f"This kit has no {self._kind}. {self._how_to_add}".strip()
            self._suggestions[name] = suggest(name, ids, "" if self._by_name else has_none)
        return self._suggestions.get(name, "Check its spelling.")


def _kind_of(thing: object) -> tuple[type, bool]:
    return type(thing), getattr(thing, "kind", "") == "generator"


def _is_called(file: str, name: str) -> bool:
    path = "/" + file.lower()
    return any(form.endswith("/" + name.lower()) for form in (path, path.rpartition(".")[0]))
