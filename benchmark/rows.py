"""The comparisons. Each public method of `Bench` is one kind of row."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

import pikepdf

from benchmark import browser
from benchmark.inputs import Inputs, as_plain_markdown
from benchmark.measure import (
    Figures,
    Missing,
    Row,
    Task,
    compare,
    empty_the_cache,
    measure_once,
    rollpress,
    whole_build,
)
from generator.check.report import load
from generator.parse.files import Source
from generator.resources import BUNDLED_KIT


@dataclass
class Bench:
    scratch: Path
    runs: int
    inputs: Inputs
    games: list[Path]  # Real games, as copies.
    large: Path | None
    baseline: Path | None  # An earlier `rollpress` command.

    @property
    def _out(self) -> Path:
        return self.scratch / "out"

    def _build(self, name: str, source: Path, *aids: str, cold: bool = True) -> Task:
        return whole_build(name, source, self._out, *(f"--only={aid}" for aid in aids), cold=cold)

    def _alone(self, task: Task) -> Row:
        return Row(compare([task], self.runs)[0])

    @cached_property
    def _cold(self) -> Figures:
        return self._alone(self._build("The bundled kit, cold", BUNDLED_KIT)).ours

    @cached_property
    def _book(self) -> Path:
        return self.inputs.book()

    def _keep_output(self, source: Path, *aids: str) -> Path:
        """Builds into a folder that the timed builds leave alone, for a peer to read."""
        kept = self.scratch / "kept"
        shutil.rmtree(kept, ignore_errors=True)
        only = [f"--only={aid}" for aid in aids]
        subprocess.run(rollpress("build", source, "--out", kept, *only), check=True, capture_output=True)
        return kept

    def kit(self) -> Iterator[Row]:
        pages = sorted(self._keep_output(BUNDLED_KIT).glob("print/*.html"))
        peer = Task(f"Chromium, {len(pages)} launches", [browser.print_command(page, self.scratch) for page in pages])
        self._cold, theirs = compare([self._build("The bundled kit, cold", BUNDLED_KIT), peer], self.runs)
        yield Row(self._cold, theirs, faster=2.5)

    def site(self) -> Iterator[Row]:
        tools = {name: tool for name in ("mkdocs", "zensical") if (tool := shutil.which(name))}
        if not tools:
            raise Missing("neither mkdocs nor zensical is on PATH")
        sources = {"A 430-page site": self.inputs.site(430)}
        sources |= {f"The site of {game.name}": game for game in filter(None, [*self.games, self.large])}
        project = self.scratch / "peer"

        def clear() -> None:
            for made in ("site", ".cache"):
                shutil.rmtree(project / made, ignore_errors=True)

        for name, source in sources.items():
            shutil.rmtree(project, ignore_errors=True)
            as_plain_markdown(source, project / "docs")
            (project / "mkdocs.yml").write_text("site_name: Rules\ntheme:\n  name: material\n", encoding="utf-8")
            peers = [Task(peer, [[tool, "build", "-f", project / "mkdocs.yml"]], clear) for peer, tool in tools.items()]
            builds = [self._build(f"{name}, cold", source, "site"), self._build(name, source, "site", cold=False)]
            cold, usual, *theirs = compare([*builds, *peers], self.runs)
            yield from (Row(ours, min(theirs, key=lambda peer: peer.seconds), faster=5) for ours in (usual, cold))

    def book(self) -> Iterator[Row]:
        for source in (self._book, *self.games):
            cold, html = self._build("", source, "booklet"), self._out / "print/rules.html"
            plain = Task("WeasyPrint", [[sys.executable, "-m", "weasyprint", html, self.scratch / "plain.pdf"]])
            ours, *peer = compare([cold, plain] if source == self._book else [cold], self.runs)
            with pikepdf.open(html.with_suffix(".pdf")) as pdf:
                name = f"A {len(pdf.pages)}-page book" + ("" if source == self._book else f" ({source.name})")
            yield Row(replace(ours, name=f"{name}, cold"), next(iter(peer), None), faster=3)
            edited = Task("That book, after editing one line", cold.commands, _editor(source))
            ours, theirs = compare([edited, Task("Chromium", [browser.print_command(html, self.scratch)])], self.runs)
            yield Row(ours, theirs, faster=2)
        if self.large:
            yield Row(measure_once(self._build(f"The book of {self.large.name}", self.large, "booklet")), megabytes=500)

    def screen(self) -> Iterator[Row]:
        plain = self._build("A screen of 112 tables", self._book, "screen")
        task = replace(plain, commands=[[*plain.commands[0], "--every-table"]])
        if self.baseline:
            earlier = replace(
                task, name="The baseline", commands=[[self.baseline, *plain.commands[0][1:]]]
            )  # It printed every table.
            ours, theirs = compare([task, earlier], self.runs)
            yield Row(ours, theirs, faster=4)
        else:
            yield self._alone(task)
        for game in self.games:
            yield self._alone(self._build(f"The screen of {game.name}", game, "screen"))

    def unchanged(self) -> Iterator[Row]:
        kept = self._keep_output(BUNDLED_KIT)
        again = self._alone(Task("Build, nothing changed", [rollpress("build", BUNDLED_KIT, "--out", kept)]))
        yield Row(again.ours, self._cold, faster=10)

    def serve(self) -> Iterator[Row]:
        seconds = browser.time_edits(self.inputs.bundled(), edits=self.runs + 2)
        yield Row(Figures("An edit shown under serve", seconds), self._cold, faster=10)

    def commands(self) -> Iterator[Row]:
        name = _dealt_procedure()
        calls = [("roll", name), ("odds", name), ("deal",), ("check",)]
        tasks = [Task(call[0], [rollpress(*call, BUNDLED_KIT)]) for call in calls]
        importing = Task("import weasyprint", [[sys.executable, "-c", "import weasyprint"]])
        peer, *ours = compare([importing, *tasks], 3 * self.runs)
        yield from (Row(figures, peer, faster=2) for figures in ours)
        kit = self.inputs.bundled()
        edited = Task("roll, after editing one line", [rollpress("roll", name, kit)], _editor(kit))
        cold = Task("roll, cold", tasks[0].commands, empty_the_cache)
        for first in (edited, cold):
            figures, peer = compare([first, importing], 3 * self.runs)
            yield Row(figures, peer, faster=2)
        for game in filter(None, [*self.games, self.large]):
            check = [rollpress("check", game)]
            cold, edited = (
                Task(f"check of {game.name}, cold", check, empty_the_cache),
                Task("After editing one line", check, _editor(game)),
            )
            slow, quick = compare([cold, edited], self.runs)
            yield Row(slow, quick)

    def scale(self) -> Iterator[Row]:
        for what, usual, make, aids in (
            ("procedures, site", 20, self.inputs.procedures, ("site",)),
            ("cards in each deck", 50, self.inputs.bundled, ("deck",)),
            ("rows, every aid", 100, self.inputs.one_table, ()),
            ("pages, site", 200, self.inputs.site, ("site",)),
        ):
            tasks = [self._build(f"{size:,} {what}", make(size), *aids) for size in (10 * usual, usual)]
            large, small = compare(tasks, self.runs)
            yield Row(large, small, slower=10)

    def features(self) -> Iterator[Row]:
        procedure, deep = _dealt_procedure(), self.inputs.generator(depth=10)
        for task in (
            self._build("A 300-card spell deck", self.inputs.spells(300), "deck"),
            self._build("A 1,000-row list", self.inputs.generator(depth=2, list_rows=1000), "sheets"),
            Task("1,000 rolls of a generator ten slots deep", [rollpress("roll", "tale", deep, "--times", "1000")]),
            Task("The odds of that generator", [rollpress("odds", "tale", deep)]),
            Task("The odds of a looping procedure of 20 steps", [rollpress("odds", "delve", self.inputs.loop(20))]),
            Task("100,000 rolls of a procedure", [rollpress("roll", procedure, BUNDLED_KIT, "--times", "100000")]),
        ):
            yield self._alone(task)

    def phone(self) -> Iterator[Row]:
        site = self._keep_output(self.inputs.site(1000), "site")
        first, whole, later = browser.time_searches(site, [f"Page {number}" for number in (731, 284, 906, 457)])
        yield Row(Figures("On a phone: the first search of 1,000 pages", first))
        yield Row(Figures("On a phone: that search, with every page indexed", whole))
        yield Row(Figures("On a phone: a later search", later))
        site = self._keep_output(self.inputs.generator(depth=10), "site")
        page = next(filter(Path.exists, [site / "tales.html", site / "index.html"]))
        yield Row(Figures("On a phone: a roll of a generator ten slots deep", browser.time_rolls(page, 5)))


def _editor(source: Path) -> Callable[[], None]:
    """Each call adds a word to a line of prose in the middle of the middle file, so that later lines move."""
    files = Source(source).markdown_files
    path, edits = source / files[len(files) // 2], count()

    def edit() -> None:
        lines = path.read_text(encoding="utf-8").split("\n")
        prose = [number for number, line in enumerate(lines) if line[:1].isalpha() and line.endswith(".")]
        lines[prose[len(prose) // 2] if prose else -1] += f" Edit number {next(edits)}."
        path.write_text("\n".join(lines), encoding="utf-8")

    return edit


def _dealt_procedure() -> str:
    """The one that the bundled kit's deck is dealt from."""
    return load(BUNDLED_KIT).kit.settings.deck[0].procedure
