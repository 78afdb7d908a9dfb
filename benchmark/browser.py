"""Chromium, as a peer that prints and as the reader of the site."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmark.measure import Command, Missing, rollpress

_QUIET = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pdf-header-footer",
)
_PHONE_SLOWDOWN = 4  # As Lighthouse takes a mid-range phone to be.


def find_chromium() -> str:
    if found := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None):
        return found
    raise Missing("Chromium is not on PATH")


def print_command(page: Path, scratch: Path) -> Command:
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    files = [f"--user-data-dir={scratch / 'profile'}", f"--print-to-pdf={scratch / 'chromium.pdf'}"]
    return [find_chromium(), *_QUIET, *as_root, *files, page.as_uri()]


@contextmanager
def _open_page(address: str, as_phone: bool = False) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 390, "height": 844} if as_phone else None)
        if as_phone:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _PHONE_SLOWDOWN})
        page.goto(address)
        yield page
        browser.close()


def _time(action: Callable[[], object], page: Page, shown: str) -> float:
    start = time.perf_counter()
    action()
    page.wait_for_function(shown, polling=5)
    return time.perf_counter() - start


def time_edits(source: Path, edits: int) -> float:
    """From saving the front page until the new word shows, once the printed aids have caught up with the last save."""
    front = source / "index.md"
    text, times = front.read_text(encoding="utf-8"), []
    command = rollpress("serve", source, "--port", "0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        said = server.stdout or ()
        try:
            address = next(found[0] for line in said if (found := re.search(r"http://[\d.:]+/?", line)))
            with _open_page(address) as page:
                for edit in range(edits):
                    next(line for line in said if "print aids" in line)
                    page.wait_for_timeout(500)  # They may reload the page.

                    def save(edit: int = edit) -> None:
                        front.write_text(f"{text}\nEdit{edit}\n", encoding="utf-8")

                    times.append(_time(save, page, f"document.body?.innerText.includes('Edit{edit}')"))
        finally:
            server.terminate()
    return median(times)


def time_searches(site: Path, queries: list[str]) -> tuple[float, float, float]:
    """On a slow phone: until the first search shows its page, until it has a count, and the median of the rest."""
    with _open_page((site / "index.html").as_uri(), as_phone=True) as page:
        page.keyboard.press("/")

        def time_search(query: str) -> float:
            shown = f"document.querySelector('.found a')?.textContent.includes('{query}')"
            return _time(lambda: page.get_by_role("searchbox").fill(query), page, shown)

        first = time_search(queries[0])
        rest_of_index = _time(lambda: None, page, "/[0-9]/.test(document.querySelector('.found p').textContent)")
        return first, first + rest_of_index, median(map(time_search, queries[1:]))


def time_rolls(rules_page: Path, rolls: int) -> float:
    """On a slow phone: from a tap on a page's first roll button until the page shows another result."""
    with _open_page(rules_page.as_uri(), as_phone=True) as page:
        times = []
        for _ in range(rolls):
            page.wait_for_timeout(600)  # Or it is taken for a double tap.
            page.evaluate("window.textBefore = document.body.textContent")
            button = page.locator("main button").first
            times.append(_time(button.click, page, "document.body.textContent !== window.textBefore"))
    return median(times)
