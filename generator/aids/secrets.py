"""Secrets in the referee's copy. The players' edition has none."""

from typing import Any, TypeVar, cast

from msgspec import Struct, structs

from generator.aids.blocks import GroupView
from generator.model.pages import Heading, Page, Prose
from generator.model.text import Text, say, styled

T = TypeVar("T")


def with_private_label(page: Page) -> Page:
    """Says under a private page's title that the players do not have it."""
    if not page.private or not page.sections:
        return page
    first, *rest = page.sections
    title = first.blocks[:1] if first.blocks and isinstance(first.blocks[0], Heading) else ()
    label = Prose(first.line, styled("secret-label", say("Private page")))
    first = structs.replace(first, blocks=(*title, label, *first.blocks[len(title) :]))
    return structs.replace(page, sections=(first, *rest))


def without_secrets(shown: T) -> T:
    """A view for what faces the players even in the referee's copy, such as the outside of the screen."""
    changed: Any = shown
    if isinstance(shown, Text):
        changed = shown.without("secret")
    elif isinstance(shown, tuple):
        changed = tuple(without_secrets(each) for each in shown if not _is_secret_block(each))
    elif isinstance(shown, Struct):
        changed = structs.replace(shown, **{name: without_secrets(v) for name, v in structs.asdict(shown).items()})
    return cast(T, changed)


def _is_secret_block(view: object) -> bool:
    first = view.blocks[0] if isinstance(view, GroupView) and view.blocks else None
    return isinstance(first, Prose) and first.text.opens_with("secret-label")
