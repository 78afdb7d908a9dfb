"""A printable aid, as the site lists it."""

from msgspec import Struct

AIDS = ("screen", "sheets", "tables", "deck", "booklet", "site")


class Download(Struct, frozen=True):
    aid: str  # One of AIDS.
    name: str  # Its files are print/<name>.html, print/<name>.pdf and print/previews/<name>.webp.
    title: str
    description: str
    region: str = ""
    has_pdf: bool = True  # Without Pango there is neither a PDF nor a preview.
    order: int = 0  # Among those of the same aid.

    @property
    def html(self) -> str:
        return f"print/{self.name}.html"

    @property
    def pdf(self) -> str:
        return f"print/{self.name}.pdf"

    @property
    def preview(self) -> str:
        return f"print/previews/{self.name}.webp"
