"""Reads one edition of a source into a `Kit`."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import structs

from generator.model.kit import Kit
from generator.model.links import INDEXES
from generator.model.pages import Page
from generator.model.problems import Problem
from generator.model.settings import Settings
from generator.model.text import DiceText, Text, slug
from generator.parse.assets import AssetReader
from generator.parse.embeds import with_embeds
from generator.parse.files import SETTINGS_FILE
from generator.parse.hidden.marking import with_secret_groups
from generator.parse.manuscript import Manuscript
from generator.parse.markdown.inline import InlineReader
from generator.parse.numbered import NumberedText
from generator.parse.order import arrange
from generator.parse.other_tools import read_declared, with_declared
from generator.parse.page import read_page
from generator.parse.rules.kit_rules import read_rules
from generator.parse.rules.scope import Scope
from generator.parse.titles import title_of_kit

PageSource = tuple[str, str, str]  # The arguments of `read_page`.
PageResult = tuple[Page, list[Problem]]
PagesReader = Callable[[list[PageSource]], Iterable[PageResult]]


def read_pages(sources: list[PageSource]) -> list[PageResult]:
    return [read_page(*source) for source in sources]


def _without_dice(text: Text) -> Text:
    """kit.toml holds no rules, so a "d20" there is part of a name."""
    return text.transform(lambda node: node.written if isinstance(node, DiceText) else node)


def _front_title(pages: list[Page]) -> str:
    """The title that the root's index page gives itself. No other page or tool has a say, so the kit's id is steady."""
    fronts = (page for page in pages if len(pages) == 1 or page.file.lower().startswith(("index.", "readme.")))
    front = min(fronts, key=lambda page: page.file.lower(), default=None)
    return front.title if front and not front.private and front.title.lower() not in INDEXES else ""


def page_sources(manuscript: Manuscript, referee: bool) -> list[PageSource]:
    rulings = manuscript.settings_file.settings.rulings
    return [
        (name, cut.text_for(referee), rulings.mark if rulings else "")
        for name, cut in manuscript.pages.items()
        if referee or name not in manuscript.private_files
    ]


class KitReader:
    """Reads one edition. For players, it is shown neither the private files nor the secrets.

    `reader` lets a caller read the pages in parallel, or from a cache.
    """

    def __init__(self, manuscript: Manuscript, referee: bool, reader: PagesReader = read_pages) -> None:
        self._manuscript, self._referee = manuscript, referee
        self.source = manuscript.source if referee else manuscript.public_source
        self.settings_file = manuscript.settings_file
        self.problems = list(manuscript.problems)
        self.damaged: set[str] = set()  # As `Scope.damaged`.
        self.assets = AssetReader(self.source, manuscript.public_source)
        self.kit = self._with_rules(self._bare_kit(self.settings_file.settings, reader))

    def _pages(self, reader: PagesReader) -> Iterator[Page]:
        for page, problems in reader(page_sources(self._manuscript, self._referee)):
            self.problems += problems
            secret_lines = self._manuscript.pages[page.file].secret_lines if self._referee else ()
            page = with_secret_groups(page, secret_lines) if secret_lines else page
            yield structs.replace(page, private=True) if page.file in self._manuscript.private_files else page

    def _bare_kit(self, settings: Settings, reader: PagesReader) -> Kit:
        pages = with_embeds(list(self._pages(reader)), self.problems)
        id = slug(settings.title or _front_title(pages) or self.source.name or "Rules")
        declared = read_declared(self.source, pages, self.problems)
        self.assets.tried.update(declared.files)
        settings = with_declared(settings, declared, self._manuscript.public_source)
        pages, outline = arrange(pages, settings.pages, declared)

        self.assets.read_links(pages)
        self.assets.read_settings(self.settings_file, settings)
        self.problems += self.assets.problems

        cuts = self._manuscript.settings_texts
        written = {text: NumberedText.of(cut.text_for(self._referee)).text for text, cut in cuts.items()}
        inline = InlineReader(SETTINGS_FILE)
        inline.survey(" ".join(written.values()))
        title = settings.title or title_of_kit(pages, outline, self.source.name)
        return Kit(
            structs.replace(settings, title=title),
            tuple(pages),
            {table.ref: table for page in pages for table in page.tables},
            roles={},
            texts={text: _without_dice(inline.read(shown, 1)) for text, shown in written.items()},
            asset_paths=self.assets.paths,
            assets=self.assets.files,
            referee=self._referee,
            id=id,
            outline=outline,
        )

    def _with_rules(self, kit: Kit) -> Kit:
        scope = Scope(kit)
        kit = read_rules(scope, self.settings_file)
        self.problems = [
            p for p in self.problems if not (p.code == "ambiguous" and scope.is_made_a_table(p.file, p.line))
        ]
        self.problems += scope.problems
        self.damaged = scope.damaged
        return kit
