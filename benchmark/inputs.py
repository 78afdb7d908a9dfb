"""Sources of any size, made up from a seed, so that no figure rests on an input that was tuned to."""

import random
import shutil
from pathlib import Path

from generator.resources import BUNDLED_KIT

_SYLLABLES = ("ka", "ren", "tho", "mi", "sul", "dar", "e", "ion", "bra", "ve", "os", "lin")
_DIE_SIZES = (6, 8, 10, 12, 20, 20, 20)


class Inputs:
    """Each method writes a kit into a new folder under `scratch`, and returns that folder."""

    def __init__(self, scratch: Path, seed: str) -> None:
        self._scratch, self._chance = scratch, random.Random(seed)

    def _write(self, name: str, files: dict[str, str]) -> Path:
        folder = self._scratch / name
        for file, text in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
        return folder

    def _words(self, least: int, most: int | None = None) -> str:
        count = self._chance.randint(least, most or least)
        return " ".join("".join(self._chance.choices(_SYLLABLES, k=self._chance.randint(1, 3))) for _ in range(count))

    def _prose(self, paragraphs: int) -> str:
        return "".join(
            f"{self._words(15, 40).capitalize()}, **{self._words(2)}** {self._words(15, 40)}.\n\n"
            for _ in range(paragraphs)
        )

    def _table(self, title: str, sides: int, columns: int = 1) -> str:
        head = [f"d{sides}", *(f"Result {number}" for number in range(1, columns + 1))]
        rows = [[str(roll), *(self._words(1, 14 // columns) for _ in range(columns))] for roll in range(1, sides + 1)]
        for row in rows[::4]:
            row[-1] += " 1d6"
        lines = (f"| {' | '.join(cells)} |\n" for cells in (head, ["---"] * len(head), *rows))
        return f"## {title}\n\n{''.join(lines)}\n"

    def _any_table(self, number: int) -> str:
        title = f"{self._words(2).title()} {number}"
        return self._table(title, self._chance.choice(_DIE_SIZES), self._chance.choice((1, 1, 2, 3)))

    def _sections(self, count: int, paragraphs: int) -> str:
        return "".join(f"## {self._words(2).title()}\n\n{self._prose(paragraphs)}" for _ in range(count))

    def site(self, pages: int) -> Path:
        """Short pages in ten folders, with a table on every other one."""
        files = {}
        for number in range(pages):
            link = f"See [the first page](page-{number % 10}.md).\n\n"
            table = self._any_table(number) if number % 2 else ""
            files[f"part-{number % 10}/page-{number}.md"] = f"# Page {number}\n\n{link}{self._sections(4, 2)}{table}"
        return self._write(f"site-{pages}", files)

    def book(self) -> Path:
        """About 180 pages, with 112 tables."""
        files = {}
        for chapter in range(28):
            body = "".join(
                self._sections(5, 3) + self._prose(1) + self._any_table(4 * chapter + number) for number in range(4)
            )
            files[f"chapter-{chapter:02}.md"] = f"# {self._words(2).title()}\n\n{body}"
        return self._write("book", files)

    def one_table(self, rows: int) -> Path:
        return self._write(f"table-{rows}", {"table.md": self._table("Finds", rows)})

    def bundled(self, cards: int = 50) -> Path:
        folder = Path(shutil.copytree(BUNDLED_KIT, self._scratch / f"bundled-{cards}", dirs_exist_ok=True))
        settings = (folder / "kit.toml").read_text(encoding="utf-8")
        return self._write(folder.name, {"kit.toml": settings.replace("[[deck]]", f"[[deck]]\ncards = {cards}", 1)})

    def procedures(self, count: int) -> Path:
        """One to a page, each with three steps."""
        files = {}
        for number in range(count):
            steps = [f"{step} {number}" for step in ("Sign", "Foe", "Find")]
            tables = "".join(self._table(step, 6) for step in steps)
            files[f"trip-{number}.md"] = f"# Trip {number}\n\nRolls in order: {', '.join(steps)}\n\n{tables}"
        return self._write(f"procedures-{count}", files)

    def spells(self, count: int) -> Path:
        spells = "".join(
            f"## {self._words(2).title()} {number}\n\n**Level:** {number % 9 + 1}\n\n**Range:** 30 ft\n\n"
            + self._prose(self._chance.choice((1, 1, 1, 2, 4)))
            for number in range(count)
        )
        settings = '[[deck]]\nsections = ["Spells"]\n'
        return self._write(f"spells-{count}", {"spells.md": f"# Spells\n\n{spells}", "kit.toml": settings})

    def generator(self, depth: int, list_rows: int = 0) -> Path:
        """The generator "Tale", whose slots nest this deep. With `list_rows`, also a pre-rolled list of it."""
        text = "# Tales\n\n## Tale\n\n**Result:** A [Level 1] and a [Level 1].\n\n"
        for level in range(1, depth + 1):
            slot = f" of [Level {level + 1}]" if level < depth else ""
            rows = "".join(f"| {roll} | {self._words(1)}{slot} |\n" for roll in range(1, 21))
            text += f"## Level {level}\n\n| d20 | Word |\n|---|---|\n{rows}\n"
        settings = f'[[list]]\nof = "Tale"\nrows = {list_rows}\n' if list_rows else ""
        return self._write(f"generator-{depth}-{list_rows}", {"tales.md": text, "kit.toml": settings})

    def loop(self, steps: int) -> Path:
        """The procedure "Delve", whose every step may jump back to an earlier one."""
        text = f"# Delve\n\nRolls in order: {', '.join(f'Room {step}' for step in range(steps))}\n\n"
        for step in range(steps):
            effects = [f"go to Room {self._chance.randint(0, step)}", "stop", "", "", "", ""]
            rows = "".join(f"| {roll} | {self._words(3)} | {effect} |\n" for roll, effect in enumerate(effects, 1))
            text += f"## Room {step}\n\n| d6 | Event | Then |\n|---|---|---|\n{rows}\n"
        return self._write(f"loop-{steps}", {"delve.md": text})

    def copy(self, game: Path) -> Path:
        """A real game, to edit. The peers read only .md files, so they get `as_plain_markdown` of it."""
        return Path(shutil.copytree(game, self._scratch / "games" / game.resolve().name, dirs_exist_ok=True))


def as_plain_markdown(source: Path, folder: Path) -> None:
    shutil.copytree(source, folder)
    for path in list(folder.rglob("*.qmd")):
        path.rename(path.with_suffix(".md"))
