"""Turns the plan for a screen into the pages that its template prints, and into what the build should say of it."""

from math import ceil

from msgspec import Struct

from generator.aids.screen import PanelGroup, ScreenView
from generator.model.problems import Problem
from generator.model.text import Text, listed, say
from generator.render.print.screen.measure import Ruler
from generator.render.print.screen.planning import SMALLEST_TYPE, PanelPlanner, PlannedPanel
from generator.render.print.screen.polish import SetColumn, stretch
from generator.render.print.screen.titles import title_panels
from generator.render.print.style import Paper, Style

MOST_DEFAULT_PANELS, CHOSEN_PANELS = 8, 4
_CREDITS_SIZE, _CREDITS_LINE, _CREDITS_GAP = 7, 8.4, 7
_NAMES_IN_A_WARNING = 8


class PanelPage(Struct, frozen=True, kw_only=True):
    id: int
    title: Text
    title_size: float = 0
    number: int | None = None  # The players' side has none.
    credits: tuple[Text, ...] = ()
    size: float = 0
    bands: tuple[tuple[SetColumn, ...], ...] = ()  # With none, it is ruled for notes.
    is_cover: bool = False


class Frame(Struct, frozen=True):
    """A panel's masthead, in points."""

    title_size: float
    line: float
    tab: float
    height: float  # With its rule and the space below.

    @staticmethod
    def of(paper: Paper) -> "Frame":
        return Frame(19, 27, 30, 36) if paper.is_small else Frame(24, 34, 38, 45)


class ScreenPages:
    """`lost` is height that a real layout has shown a panel not to have, in points."""

    def __init__(self, view: ScreenView, style: Style, paper: Paper, ruler: Ruler, lost: float = 0) -> None:
        self.pages: list[PanelPage] = []
        self.panels: dict[int, PlannedPanel] = {}  # By the index of the page.
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self._view, self._style, self._ruler, self._frame = view, style, ruler, Frame.of(paper)
        self._width = paper.width - 2 * paper.margin
        self.room = paper.height - 2 * paper.margin - self._frame.height - self._credits_height() - 1 - lost
        self._planner = PanelPlanner(
            ruler, width=self._width, room=self.room, usual=SMALLEST_TYPE if paper.is_small else 10
        )

        promised = view.panels or (len(view.groups) if view.is_listed else 0)
        panels = self._planner.promised(view.groups, promised) if view.is_listed else self._default(view.groups[0])
        if len(panels) > promised > 0:
            self.problems.append(_spill(panels[promised:], promised))
        self._add(panels, view.is_listed)
        for number in range(len(panels) + 1, promised + 1):
            self.pages.append(
                PanelPage(id=len(self.pages), title=say("Notes"), title_size=self._title_size(""), number=number)
            )
        if view.player_side:
            self._add_players_side()

    def _default(self, group: PanelGroup) -> list[PlannedPanel]:
        """Every table, unless that is too many panels. Asking for too few panels loses none: they spill."""
        planner, wanted = self._planner, self._view.panels
        panels = planner.fill(group, planner.usual, MOST_DEFAULT_PANELS)
        if panels:
            count, panels = len(panels), planner.promised([group], wanted or len(panels))
            if count <= CHOSEN_PANELS or not wanted or len(panels) <= wanted:
                return panels
        planner.compact = True
        if self._view.every_table or (wanted and planner.fill(group, SMALLEST_TYPE, wanted)):
            return planner.promised([group], wanted) if wanted else planner.as_needed(group)
        if planner.area(group) <= MOST_DEFAULT_PANELS:
            panels = planner.as_needed(group)
            if len(panels) <= MOST_DEFAULT_PANELS:
                return planner.promised([group], wanted) if wanted else panels
        return self._most_cited(group, wanted or CHOSEN_PANELS)

    def _most_cited(self, group: PanelGroup, count: int) -> list[PlannedPanel]:
        planner = self._planner
        chosen = planner.most_wanted(group, count)
        kept, total = (sum(passage.rank > 0 for passage in each.passages) for each in (chosen, group))
        advice = "To choose others, list them under [[screen.panel]] in kit.toml. For all, build with --every-table."
        self.notes.append(f"The screen has the {kept} of {total} tables that the rules refer to most. {advice}")
        panels = planner.as_needed(chosen)
        return panels if len(panels) >= count else planner.promised([chosen], self._view.panels or len(panels))

    def _add(self, panels: list[PlannedPanel], is_listed: bool, is_numbered: bool = True) -> None:
        columns = {passage.place: group.columns for group in self._view.groups for passage in group.passages}
        titles = title_panels(panels, is_listed, lambda title: self._title_share(title) >= 0.8)
        for panel, title in zip(panels, titles, strict=True):
            fixed = {columns.get(piece.unit.passage.place, 0) for piece in panel.pieces}
            panel = self._planner.polish(panel, not is_listed, fixed.pop() if len(fixed) == 1 else 0)
            self.panels[len(self.pages)] = panel
            files = dict.fromkeys(piece.unit.passage.file for piece in panel.pieces)
            page = PanelPage(
                id=len(self.pages),
                title=self._shortened(title),
                title_size=self._title_size(title.translated),
                number=len(self.pages) + 1 if is_numbered else None,
                credits=tuple(dict.fromkeys(credit for file in files for credit in self._view.credits[file])),
                size=panel.size,
                bands=stretch(panel.packer, panel.bands),
            )
            self.pages.append(page)

    def _add_players_side(self) -> None:
        """An outer page for each panel. Those that the players' sections do not need are covers."""
        outer = []
        if group := self._view.for_players:
            outer = self._planner.promised([group], len(self._planner.as_needed(group)))
        credits = tuple(dict.fromkeys(credit for page in self.pages for credit in page.credits))
        covers = len(self.pages) - len(outer)
        for number in range(covers):
            title = Text() if number else Text.of(self._style.title)
            self.pages.append(
                PanelPage(
                    id=len(self.pages), title=title, credits=credits if number == covers - 1 else (), is_cover=True
                )
            )
        self._add(outer, is_listed=True, is_numbered=False)

    def _credits_height(self) -> float:
        """Of a panel that owes every credit."""
        credits = dict.fromkeys(credit for owed in self._view.credits.values() for credit in owed)
        line = Text.join([*credits, self._style.rulings, say("Print at 100%.")])
        lines = self._ruler.wrapper.count_lines(line, self._width / _CREDITS_SIZE)
        return _CREDITS_GAP + _CREDITS_LINE * lines

    def _title_share(self, title: str) -> float:
        """How much of the usual size a title can have and stay on one line."""
        theme, frame = self._style.theme, self._frame
        width = self._ruler.wrapper.width(Text.of(title), "display") * frame.title_size
        room = self._width * (0.8 if self._style.banner and not theme.band else 1) - frame.tab - 24
        return min(1, room / max(1, width * 1.03))

    def _title_size(self, title: str) -> float:
        return self._frame.title_size * max(0.5, self._title_share(title))

    def _shortened(self, title: Text) -> Text:
        share = self._title_share(title.translated)
        return (
            title
            if share >= 0.5
            else Text.of(title.translated[: int(len(title.translated) * share * 1.8)].rstrip() + "…")
        )


def _spill(extra: list[PlannedPanel], promised: int) -> Problem:
    passages = list(dict.fromkeys(piece.unit.passage for panel in extra for piece in panel.pieces))
    area = sum(panel.packer.area(panel.pieces) for panel in extra)
    hint = "List fewer sections, set subsections = false or tables_only = true on a panel, or allow more panels."
    names = [f'"{passage.name}"' for passage in passages]
    if len(names) > _NAMES_IN_A_WARNING:
        names[_NAMES_IN_A_WARNING - 1 :] = [f"{len(names) - _NAMES_IN_A_WARNING + 1} more"]
    amount = f"{ceil(100 * area)}% of a panel" if area < 0.99 else f"{area:.1f} panels"
    panels = "1 panel" if promised == 1 else f"{promised} panels"
    message = (
        f"the screen does not fit {panels}, even at {SMALLEST_TYPE:g} pt: {listed(names)} spilled over, by {amount}"
    )
    return Problem(passages[0].file, passages[0].line, "screen-spill", message, hint, "warning")
