"""A printable aid, as the site lists it."""

import re

from msgspec import Struct

from generator.model.text import Text, say, slug

AIDS = ("screen", "sheets", "tables", "deck", "booklet", "site")


class Download(Struct, frozen=True):
    aid: str  # One of AIDS.
    name: str  # Its files are print/<name>.html, print/<name>.pdf and print/previews/<name>.webp.
    title: str
    description: str
    region: str = ""
    has_pdf: bool = True  # Without Pango there is neither a PDF nor a preview.
    order: int = 0  # Among those of the same aid.
    deck: str = ""  # The name of the deck, if it is one.
    place: str = ""  # The name of that deck's region.
    bindings: tuple[str, ...] = ()  # The book's other files: zine, interior and cover.

    @property
    def label(self) -> Text:
        """Its title on the site, where a deck named after its procedure must say that it is a deck."""
        if not self.deck or re.search(r"\b(deck|cards)\b", self.deck, re.I):
            return Text.of(self.title)
        if self.place:
            return say("{name} deck: {place}", name=self.deck, place=self.place)
        return say("{name} deck", name=self.deck)

    @property
    def anchor(self) -> str:
        return f"aid-{slug(self.name)}"

    @property
    def html(self) -> str:
        return f"print/{self.name}.html"

    @property
    def pdf(self) -> str:
        return f"print/{self.name}.pdf"

    def bound_pdf(self, binding: str) -> str:
        return f"print/{self.name}-{binding}.pdf"

    @property
    def files(self) -> tuple[str, ...]:
        return (self.html, self.pdf, *map(self.bound_pdf, self.bindings)) if self.has_pdf else (self.html,)

    @property
    def preview(self) -> str:
        return f"print/previews/{self.name}.webp"
