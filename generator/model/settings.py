"""kit.toml: what to print. It holds no rules."""

import builtins
import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from generator import limits
from generator.words.language import message

Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour such as "#1f3a4d"')]
FileName = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,59}\Z", description="lower-case letters, digits and -")]
LanguageCode = Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*\Z", description='a code such as "en-GB"')]
Address = Annotated[str, Meta(pattern=r"^(https?://\S+)?\Z", description="an address that starts with https://")]
OneOrMore = Annotated[tuple[str, ...], Meta(extra={"or_one": True})]  # A list, or one name without brackets.
Offset = Annotated[float, Meta(ge=-10, le=10)]
Orientation = Literal["portrait", "landscape"]
Backs = Literal["long-edge", "short-edge", "fold", "none", "shop"]
ThemeName = Literal["classic", "bold", "old-school"]
Binding = Literal["zine", "shop"]
CardSize = Literal["poker", "tarot"]

POINTS = {"in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54}
PAPERS = {"letter": "8.5x11in", "a4": "210x297mm", "a5": "148x210mm"}


def paper_size(paper: str) -> tuple[float, float]:
    """The short and long side in points."""
    match = re.fullmatch(r"(\d+\.?\d*) ?[x×] ?(\d+\.?\d*) ?(in|mm|cm)", PAPERS.get(paper.lower(), paper.lower()))
    if not match:
        raise ValueError(f'"{paper}" is not a paper size; use letter, a4, a5, or a size such as 6x9in or 200x280mm')
    short, long = sorted(float(side) * POINTS[match[3]] for side in match.group(1, 2))
    if short < 5 * 72 or long < 7 * 72 or long > 48 * 72:
        raise ValueError(f'"{paper}" is outside the sizes that Rollpress lays out, 5x7in to 48x48in')
    return short, long


class Look(Struct, frozen=True):
    """A colour or font that is left empty is the theme's."""

    theme: ThemeName = "classic"
    ink: Colour = ""
    accent: Colour = ""
    colours: dict[str, Colour] = {}  # By region or mark.
    short_names: dict[str, str] = {}  # By region, for the narrow columns of a table.
    body_font: str = ""
    heading_font: str = ""
    fonts: tuple[str, ...] = ()
    stylesheet: str = ""
    ink_saver: bool = False


class Rulings(Struct, frozen=True):
    """Print every footnote with one mark, and gather them all on one page."""

    mark: str = "†"
    title: str = message("Rulings")
    intro: str = ""
    legend: str = message("marks a ruling.")


class Roles(Struct, frozen=True):
    """What a table's columns are for, by name."""

    rolled: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()
    subtitle: str = ""
    boxes: str = ""
    count: str = ""
    art: str = ""
    short: dict[str, str] = {}


class Panel(Struct, frozen=True):
    title: str
    sections: tuple[str, ...]
    columns: Annotated[int, Meta(ge=0, le=6)] = 0
    subsections: bool = True
    tables_only: bool = False


class Screen(Struct, frozen=True):
    paper: str = ""
    orientation: Orientation = "landscape"
    panels: Annotated[int, Meta(ge=0, le=12)] = 0
    every_table: bool = False
    player_side: bool = False
    player_sections: tuple[str, ...] = ()
    panel: tuple[Panel, ...] = ()


class SheetBlock(Struct, frozen=True):
    kind: Literal["fields", "sizes", "tally", "log", "rules", "lasts"]
    title: str = ""
    labels: tuple[str, ...] = ()  # Of write-in fields, or of a log's columns.
    wide: tuple[str, ...] = ()
    section: str = ""
    count: Annotated[int, Meta(ge=1, le=100)] = 10
    numbered: str = ""
    party: Annotated[int, Meta(ge=0, le=12)] = 0
    column: Literal["left", "right", "both"] = "both"


class Sheet(Struct, frozen=True):
    title: str
    blocks: tuple[SheetBlock, ...]
    subtitle: str = ""
    each_player: bool = False
    per_page: Literal[1, 2] = 1
    track: str = ""  # A usage die.
    credit: str = ""  # A file whose credit the sheet carries, beyond those that it quotes.


class Sheets(Struct, frozen=True):
    file: FileName = "sheets"
    title: str = message("Tracker sheets")
    sheet: tuple[Sheet, ...] = ()


class Reference(Struct, frozen=True):
    """A card that is not dealt."""

    title: str
    sections: tuple[str, ...] = ()
    text: str = ""
    tally: Annotated[int, Meta(ge=0, le=60)] = 0
    credits: bool = False


class Checklist(Struct, frozen=True):
    """The first cards of each deck as rows to cross off."""

    file: FileName = "checklist"
    title: str = message("Checklist")
    rows: Annotated[int, Meta(ge=1, le=200)] = 8


class Deck(Struct, frozen=True):
    """Its cards come from one of the first four."""

    procedure: str = ""
    table: str = ""
    sections: OneOrMore = ()
    pages: OneOrMore = ()
    title: str = ""
    file: FileName = ""  # Settled as deck, deck-2 and so on.
    cards: Annotated[int, Meta(ge=1, le=limits.CARDS)] = 50
    feature: str = ""
    column: str = ""
    independent: bool = False
    seed_line: bool = True
    leave_out: OneOrMore = ()  # Titles or files.
    stats: OneOrMore = ()  # Fields to set large.
    hide: OneOrMore = ()
    colour: str = ""  # A colour, or the field that chooses one.
    colours: dict[str, Colour] = {}
    back: str = ""  # The field that chooses the back.
    continues: Literal["back", "card"] | None = None
    reference: tuple[Reference, ...] = ()
    checklist: Checklist | None = None


class RolledList(Struct, frozen=True):
    """A sheet of results that are already rolled."""

    of: OneOrMore
    title: str = ""
    file: FileName = ""  # Settled as list, list-2 and so on.
    rows: Annotated[int, Meta(ge=1, le=limits.LIST_ROWS)] | None = None
    numbered: str = ""
    first: Annotated[int, Meta(ge=0, le=1_000_000)] = 1
    series: bool = False
    column: str = ""
    region: str = ""
    seed_line: bool = True


class Cards(Struct, frozen=True):
    size: CardSize = "poker"
    backs: Backs = "long-edge"
    offset: tuple[Offset, Offset] = (0.0, 0.0)  # Millimetres right and down.
    calibration: bool = False


class Booklet(Struct, frozen=True):
    cover: str = ""  # A picture that fills the page.
    leave_out: OneOrMore = ()
    index: bool = True
    binding: tuple[Binding, ...] = ()
    spine: Annotated[float, Meta(ge=0, le=150)] = 0  # In millimetres. With 0, it follows the page count.


class Site(Struct, frozen=True):
    url: Address = ""
    counters: tuple[str, ...] = ()
    adds: dict[str, str] = {}  # For a counter, the column of a result that one tap adds to it.


class Settings(Struct, frozen=True):
    title: str = ""
    subtitle: str = ""
    language: LanguageCode = "en"
    seed: str = "rollpress"
    paper: str = "letter"
    orientation: Orientation = "portrait"
    art: str = ""
    banner: str = ""  # A wide picture for covers.
    anywhere: str = message("Anywhere")  # What the table is called outside every region.
    pages: tuple[str, ...] = ()
    private: tuple[str, ...] = ()
    credits: dict[str, str] = {}  # By file; "*" is every file.
    party: dict[str, str] = {}
    look: Look = Look()
    rulings: Rulings | None = None
    tables: dict[str, Roles] = {}
    screen: Screen = Screen()
    sheets: Sheets = Sheets()
    deck: tuple[Deck, ...] = ()
    list: tuple[RolledList, ...] = ()
    cards: Cards = Cards()
    booklet: Booklet = Booklet()
    site: Site = Site()
    words: dict[str, str | tuple[str, ...]] = {}  # Our words, by their English. A list has the plural forms.

    def markdown(self) -> builtins.list[str]:
        """The settings that are written in Markdown."""
        intro = [self.rulings.intro] if self.rulings else []
        return [*self.credits.values(), *(card.text for deck in self.deck for card in deck.reference), *intro]
