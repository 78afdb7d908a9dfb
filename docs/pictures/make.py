"""Redraws the README's pictures, from new builds of the bundled kit and the starter: python docs/pictures/make.py"""

import io
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
DESK, GAP = "#d9dee2", 18


def page(build: Path, name: str, number: int, scale: float) -> Image.Image:
    with pypdfium2.PdfDocument(build / "print" / f"{name}.pdf") as document:
        return document[number - 1].render(scale=scale).to_pil().copy()


def card(build: Path, name: str, number: int, place: int) -> Image.Image:
    left, top = 36 + place % 3 * 180, 18 + place // 3 * 252
    return page(build, name, number, 2).crop((2 * left + 2, 2 * top + 2, 2 * left + 358, 2 * top + 502))


def phone_screens(addresses: list[str]) -> list[Image.Image]:
    """Light and dark by turns."""
    with sync_playwright() as playwright:
        browser, shots = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        for number, address in enumerate(addresses):
            tab = browser.new_page(
                viewport={"width": 360, "height": 700}, color_scheme="dark" if number % 2 else "light"
            )
            tab.goto(address, wait_until="networkidle")
            shots.append(Image.open(io.BytesIO(tab.screenshot())))
    return shots


def save_row(name: str, pictures: list[Image.Image]) -> None:
    width = pictures[0].width + GAP
    sheet = Image.new("RGB", (width * len(pictures) + GAP, pictures[0].height + 2 * GAP), DESK)
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + number * width, GAP))
    sheet.save(HERE / f"{name}.webp", quality=78, method=6)


def draw(hunt: Path, starter: Path) -> None:
    book = [(hunt, "rules", 1), (hunt, "rules", 7), (starter, "rules", 1), (starter, "rules", 4)]
    save_row("book", [page(*each, 0.75) for each in book])
    cards = [(hunt, "deck-pine-expanse", 1, 4), (hunt, "deck-white-march", 1, 1), (hunt, "deck-open-ice", 2, 4)]
    cards += [(starter, "deck-autumn", 1, 0), (starter, "deck-winter", 1, 6), (starter, "deck", 2, 4)]
    save_row("cards", [card(*each) for each in cards])
    save_row("screen", [page(hunt, "screen", 3, 1.1), page(starter, "screen", 1, 1.1)])
    sheets = [(hunt, "quarry", 3), (hunt, "rations", 1), (hunt, "expedition", 1), (starter, "log", 1)]
    save_row("sheets", [page(*each, 0.75) for each in sheets])
    site = [(hunt, "index.html"), (hunt, "hunt.html?region=open-ice#step-2-quarry"), (hunt, "odds.html")]
    site += [(starter, "index.html"), (starter, "voyage.html#weather")]
    save_row("site", phone_screens([f"{build.as_uri()}/{address}" for build, address in site]))


with TemporaryDirectory() as folder:
    for command in (
        ["init", "notes"],
        ["build", "notes", "--out", "starter"],
        ["build", str(HERE.parents[1] / "content"), "--out", "hunt"],
    ):
        subprocess.run(["rollpress", *command], cwd=folder, check=True)
    draw(Path(folder, "hunt"), Path(folder, "starter"))
