"""Reads a whole source into a `Kit`."""

from collections.abc import Callable, Iterable

from msgspec import structs

from generator.model.kit import Kit
from generator.model.links import INDEXES
from generator.model.pages import Page
from generator.model.problems import Problem, SourceError
from generator.model.settings import Settings
from generator.model.text import DiceText, Text
from generator.parse.assets import AssetReader
from generator.parse.files import SETTINGS_FILE, Source
from generator.parse.markdown.inline import InlineReader
from generator.parse.order import in_reading_order, matches
from generator.parse.page import read_page
from generator.parse.rules.effects import EffectReader
from generator.parse.rules.procedures import read_procedures
from generator.parse.rules.regions import read_regions
from generator.parse.rules.roles import read_roles
from generator.parse.rules.rows import finish_tables
from generator.parse.rules.scope import Scope
from generator.parse.rules.usage import read_usage_dice
from generator.parse.settings import SettingsFile

PageSource = tuple[str, str, str]  # The arguments of `read_page`.
PageResult = tuple[Page, list[Problem]]
PagesReader = Callable[[list[PageSource]], Iterable[PageResult]]


def read_pages(sources: list[PageSource]) -> list[PageResult]:
    return [read_page(*source) for source in sources]


def _without_dice(text: Text) -> Text:
    """kit.toml holds no rules, so a "d20" there is part of a name."""
    return text.transform(lambda node: node.written if isinstance(node, DiceText) else node)


class KitReader:
    """`reader` lets a caller read the pages in parallel, or from a cache."""

    def __init__(self, source: Source, reader: PagesReader = read_pages) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self.texts: dict[str, str] = {}
        self.damaged: set[str] = set()  # As `Scope.damaged`.
        for name in [*source.markdown_files, *([SETTINGS_FILE] if SETTINGS_FILE in source.paths else [])]:
            try:
                self.texts[name] = source.text(name)
            except SourceError as error:
                self.problems += error.problems
        self.settings_file = SettingsFile(self.texts.get(SETTINGS_FILE, ""))
        self.problems += self.settings_file.problems
        self.assets = AssetReader(source)
        self.kit = self._with_rules(self._bare_kit(self.settings_file.settings, reader))

    def _bare_kit(self, settings: Settings, reader: PagesReader) -> Kit:
        mark = settings.rulings.mark if settings.rulings else ""
        pages = []
        for page, problems in reader(
            [(name, text, mark) for name, text in self.texts.items() if name != SETTINGS_FILE]
        ):
            hidden = any(matches(page.file, pattern) for pattern in settings.private)
            pages.append(structs.replace(page, private=True) if hidden else page)
            self.problems += problems
        pages = in_reading_order(pages, settings.pages)

        self.assets.read_links(pages)
        self.assets.read_settings(self.settings_file, settings)
        self.problems += self.assets.problems

        written = [*settings.credits.values(), *(card.text for deck in settings.deck for card in deck.reference)]
        written += [settings.rulings.intro] if settings.rulings else []
        inline = InlineReader(SETTINGS_FILE)
        inline.note_closed_tags(" ".join(written))
        front = pages[0] if pages and not pages[0].private else None
        is_front_page = front and (len(pages) == 1 or front.file.lower().startswith(("index.", "readme.")))
        own_title = front.title if front and is_front_page and front.title.lower() not in INDEXES else ""
        title = settings.title or own_title or self.source.name or "Rules"
        return Kit(
            structs.replace(settings, title=title),
            tuple(pages),
            {table.ref: table for page in pages for table in page.tables},
            roles={},
            texts={text: _without_dice(inline.read(text, 1)) for text in written},
            asset_paths=self.assets.paths,
            assets=self.assets.files,
        )

    def _with_rules(self, kit: Kit) -> Kit:
        scope = Scope(kit)
        kit.roles.update(read_roles(scope, self.settings_file))
        procedures = read_procedures(scope)
        effects = EffectReader(scope, procedures)
        kit = structs.replace(
            kit,
            tables=finish_tables(scope, procedures, effects),
            procedures=procedures,
            marks=effects.marks,
            regions=read_regions(scope),
            usage_dice=read_usage_dice(scope),
        )
        self.problems += scope.problems
        self.damaged = scope.damaged
        return kit
