"""The comparisons. Each gives our figures, the other side's, and the target for their ratio."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from benchmark import inputs
from benchmark.measure import Figures, Task, cold_build, compare, rollpress
from generator.check.report import load
from generator.resources import BUNDLED_KIT

_QUIET_CHROMIUM = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pdf-header-footer",
)


@dataclass(frozen=True)
class Row:
    ours: Figures
    other: Figures
    target: float  # The least that the other's time over ours should be.


class Missing(Exception):
    """A peer is not installed."""


def _chromium() -> str:
    if found := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None):
        return found
    raise Missing("Chromium is not on PATH")


@dataclass
class Bench:
    scratch: Path
    runs: int
    large: Path | None

    @cached_property
    def _cold(self) -> Task:
        return cold_build("Cold build", BUNDLED_KIT, self.scratch / "kit")

    def kit(self) -> Iterator[Row]:
        built = self.scratch / "printed"
        subprocess.run(rollpress("build", BUNDLED_KIT, "--out", built), check=True, capture_output=True)
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        browser = [_chromium(), *_QUIET_CHROMIUM, *as_root, f"--user-data-dir={self.scratch / 'profile'}"]
        pages = sorted(built.glob("print/*.html"))
        launches = [[*browser, f"--print-to-pdf={self.scratch / page.stem}.pdf", page.as_uri()] for page in pages]
        ours, peer = compare([self._cold, Task(f"Chromium, {len(pages)} launches", launches)], self.runs)
        yield Row(ours, peer, 2)

    def site(self) -> Iterator[Row]:
        source = self.scratch / "peer" / "docs"
        shutil.copytree(self.large, source) if self.large else inputs.pages(source, 1000)
        settings = source.with_name("mkdocs.yml")
        settings.write_text("site_name: Large\ntheme:\n  name: material\n", encoding="utf-8")

        def clear() -> None:
            for made in ("site", ".cache"):
                shutil.rmtree(source.with_name(made), ignore_errors=True)

        tools = {name: tool for name in ("mkdocs", "zensical") if (tool := shutil.which(name))}
        if not tools:
            raise Missing("neither mkdocs nor zensical is on PATH")
        peers = [Task(name, [[tool, "build", "-f", settings]], clear) for name, tool in tools.items()]
        ours, *theirs = compare(
            [cold_build("Large site", source, self.scratch / "site", "--only", "site"), *peers], self.runs
        )
        yield from (Row(ours, peer, 4) for peer in theirs)

    def unchanged(self) -> Iterator[Row]:
        cold, again = compare([self._cold, Task("Build, nothing changed", self._cold.commands)], self.runs)
        yield Row(again, cold, 10)

    def serve(self) -> Iterator[Row]:
        from playwright.sync_api import sync_playwright

        (cold,) = compare([self._cold], self.runs)
        source, times = inputs.bundled(self.scratch / "served"), []
        text = (source / "index.md").read_text(encoding="utf-8")
        command = rollpress("serve", source, "--port", "0", "--out", self.scratch / "preview")
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            try:
                address = next(m[0] for line in server.stdout or () if (m := re.search(r"http://[\d.:]+/?", line)))
                with sync_playwright() as playwright:
                    page = playwright.chromium.launch(executable_path=_chromium()).new_page()
                    page.goto(address)
                    for edit in range(max(5, self.runs)):
                        page.wait_for_timeout(1500 * cold.seconds)  # Until the PDFs have caught up.
                        start = time.perf_counter()
                        (source / "index.md").write_text(f"{text}\nEdit{edit}\n", encoding="utf-8")
                        page.wait_for_function(f"document.body?.innerText.includes('Edit{edit}')", polling=5)
                        times.append(time.perf_counter() - start)
            finally:
                server.terminate()
        yield Row(Figures("Edit shown under serve", median(times)), cold, 10)

    def commands(self) -> Iterator[Row]:
        name = load(BUNDLED_KIT).kit.procedures[0].id
        calls = [("roll", name), ("odds", name), ("deal",), ("check",)]
        tasks = [Task(call[0], [rollpress(*call, BUNDLED_KIT)]) for call in calls]
        peer, *ours = compare(
            [Task("import weasyprint", [[sys.executable, "-c", "import weasyprint"]]), *tasks], 3 * self.runs
        )
        yield from (Row(figures, peer, 2) for figures in ours)

    def scale(self) -> Iterator[Row]:
        kinds = (
            ("cards in each deck", 50, inputs.bundled, ("--only", "deck")),
            ("rows, every aid", 100, inputs.one_table, ()),
            ("files, site", 300, inputs.pages, ("--only", "site")),
        )
        for number, (what, usual, make, options) in enumerate(kinds):
            sources = {size: make(self.scratch / f"scale-{number}-{size}", size) for size in (10 * usual, usual)}
            tasks = [
                cold_build(f"{size:,} {what}", path, self.scratch / "scaled", *options)
                for size, path in sources.items()
            ]
            large, small = compare(tasks, self.runs)
            yield Row(large, small, 0.1)
