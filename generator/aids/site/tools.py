"""The pages that a kit gets beside its rules. Each exists only if the kit has something to put on it."""

from typing import Any

from msgspec import Struct

from generator.aids.downloads import Download
from generator.aids.site.addresses import Addresses
from generator.aids.site.navigation import NEIGHBOURS
from generator.aids.site.odds import odds
from generator.aids.site.procedures import runner
from generator.aids.site.tracker import TrackerData, counters, tracks
from generator.model.kit import Kit
from generator.model.text import say_all
from generator.words.language import worded

_RUNNERS_IN_BAR = 2
_MOST_NAMED = 4


class Tool(Struct, frozen=True):
    kind: str  # run, tracker, odds or downloads.
    title: str
    path: str
    summary: str
    files: tuple[str, ...]  # Those that it draws on.
    view: Any


class Tools(Struct, frozen=True):
    runners: tuple[Tool, ...]
    others: tuple[Tool, ...]
    tracker: TrackerData
    data_paths: dict[str, str]  # Of the tracker's data, and of each procedure's by its ref.

    @property
    def all(self) -> tuple[Tool, ...]:
        return (*self.runners, *self.others)

    @property
    def in_menu(self) -> tuple[Tool, ...]:
        """Any further procedure is linked from its own page of the rules."""
        return (*self.runners[:NEIGHBOURS], *self.others)

    @property
    def in_bar(self) -> tuple[Tool, ...]:
        """A phone has a bar of shortcuts only if there is something to play with."""
        plays = self.runners or any(tool.kind == "tracker" for tool in self.others)
        return (*self.runners[:_RUNNERS_IN_BAR], *self.others) if plays else ()


def tools(kit: Kit, addresses: Addresses, downloads: tuple[Download, ...]) -> Tools:
    runners, others = [], []
    for procedure in kit.procedures:
        steps = [kit.tables[ref] for ref in procedure.steps]
        summary = worded("Roll or draw {steps}, one step at a time.", steps=say_all(step.name for step in steps))
        if any(step.chosen for step in steps):
            summary = worded("Play it through, one choice at a time.")
        files = (procedure.file, *(step.file for step in steps))
        path = addresses.claim(f"run {procedure.name}")
        runners.append(Tool("run", procedure.name, path, summary, files, runner(kit, procedure, addresses)))

    own_tracks = tracks(kit)
    tracker = TrackerData(kit.settings.title, tuple(track.data for track in own_tracks), counters(kit))
    if names := [*(die.name for die in tracker.dice), *tracker.counters]:
        summary = worded("Keep count of {names}.", names=say_all(names))
        if len(names) > _MOST_NAMED:
            summary = worded("Keep count of {names} and more.", names=", ".join(names[: _MOST_NAMED - 1]))
        files = tuple(each.file for each in (*kit.usage_dice, *kit.marks.values()))
        others.append(Tool("tracker", worded("Tracker"), addresses.claim("tracker"), summary, files, own_tracks))

    charts = odds(kit)
    if charts.files:
        summary = worded("See the exact chances behind the dice.")
        others.append(Tool("odds", worded("Odds"), addresses.claim("odds"), summary, charts.files, charts))

    if downloads:
        files = tuple(page.file for page in kit.pages)
        summary = worded("Print the aids for your table.")
        others.append(Tool("downloads", worded("Downloads"), addresses.claim("downloads"), summary, files, downloads))

    paths = {procedure.ref: addresses.data("procedure", procedure.file, procedure.id) for procedure in kit.procedures}
    return Tools(tuple(runners), tuple(others), tracker, paths | {"tracker": addresses.data("tracker")})
