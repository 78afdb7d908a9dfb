"""Redraws the README's pictures from a build: python docs/pictures/make.py output"""

import io
import shutil
import sys
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

HERE, OUTPUT = Path(__file__).parent, Path(sys.argv[1]).resolve()
DESK, GAP = "#d9dee2", 18


def page(name: str, number: int, scale: float) -> Image.Image:
    with pypdfium2.PdfDocument(OUTPUT / "print" / f"{name}.pdf") as document:
        return document[number - 1].render(scale=scale).to_pil().copy()


def card(name: str, number: int, place: int) -> Image.Image:
    left, top = 36 + place % 3 * 180, 18 + place // 3 * 252
    return page(name, number, 2).crop((2 * left + 2, 2 * top + 2, 2 * left + 358, 2 * top + 502))


def save(name: str, pictures: list[Image.Image], across: int) -> None:
    width, height = pictures[0].width + GAP, pictures[0].height + GAP
    sheet = Image.new("RGB", (width * across + GAP, height * (len(pictures) // across) + GAP), DESK)
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + number % across * width, GAP + number // across * height))
    sheet.save(HERE / f"{name}.webp", quality=86)


cards = [("deck-pine-expanse", 1, 4), ("deck-open-ice", 1, 0), ("deck-white-march", 1, 0), ("deck-meltlands", 1, 5)]
save("cards", [card(*each) for each in (*cards, ("deck-river-settlements", 2, 4))], 5)
save("screen", [page("screen", number, 1.1) for number in (1, 3)], 2)
save("sheets", [page(*each, 0.75) for each in (("rules", 1), ("quarry", 3), ("rations", 1), ("expedition", 1))], 4)
with sync_playwright() as playwright:
    browser, shots = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
    for address in (
        "index.html",
        "hunt.html?region=open-ice#step-2-quarry",
        "run-hunt.html",
        "odds.html",
        "downloads.html",
    ):
        tab = browser.new_page(
            viewport={"width": 360, "height": 700}, color_scheme="dark" if len(shots) % 2 else "light"
        )
        tab.goto(f"{OUTPUT.as_uri()}/{address}", wait_until="networkidle")
        shots.append(Image.open(io.BytesIO(tab.screenshot())))
save("site", shots, 5)
