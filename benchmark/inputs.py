"""Generated sources of any size."""

import random
import shutil
from pathlib import Path

from generator.resources import BUNDLED_KIT

_SYLLABLES = ("ka", "ren", "tho", "mi", "sul", "dar", "e", "ion", "bra", "ve", "os", "lin")


def _words(chance: random.Random, count: int) -> str:
    return " ".join("".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(count))


def _table(chance: random.Random, sides: int) -> str:
    rows = "".join(f"| {n} | {_words(chance, chance.randint(2, 14))} 1d6 |\n" for n in range(1, sides + 1))
    return f"## {_words(chance, 2).title()}\n\n| d{sides} | Result |\n|---|---|\n{rows}\n"


def pages(folder: Path, count: int) -> Path:
    chance = random.Random(count)
    for number in range(count):
        sections = "".join(f"## {_words(chance, 2).title()}\n\n{_words(chance, 90)}.\n\n" for _ in range(4))
        link = f"See [the first page](page-{number % 10}.md).\n\n"
        path = folder / f"part-{number % 10}" / f"page-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Page {number}\n\n{link}{sections}{_table(chance, 8) * (number % 5 == 0)}", encoding="utf-8")
    return folder


def one_table(folder: Path, rows: int) -> Path:
    folder.mkdir()
    (folder / "table.md").write_text(_table(random.Random(rows), rows), encoding="utf-8")
    return folder


def bundled(folder: Path, cards: int = 50) -> Path:
    shutil.copytree(BUNDLED_KIT, folder)
    settings = folder / "kit.toml"
    settings.write_text(settings.read_text("utf-8").replace("[[deck]]", f"[[deck]]\ncards = {cards}"), "utf-8")
    return folder
