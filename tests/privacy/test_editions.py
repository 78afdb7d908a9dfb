"""Whole builds of generated kits: no byte of the players' edition holds a secret, and the referee's has them all."""

import base64
import random
import re

import pypdfium2
import pytest

from tests.cli.calling import call
from tests.parse.reading import table
from tests.privacy.test_cutting import BLOCKS, INLINE
from tests.privacy.test_private_files import PICTURE, PRIVATE
from tests.support import write_files

MARKER = "Xyzzy"
SHORT = [hidden for hidden in INLINE if len(hidden) < 100]


def generated_kit(seed):
    """Every kind of hidden text, each in a random place, among public words that must survive."""
    chance = random.Random(seed)
    waiting = chance.sample(SHORT, len(SHORT))

    def line(words):
        hidden = waiting.pop() if waiting else chance.choice(SHORT)
        return chance.choice([f"{words} {hidden}", f"Open {hidden} {words}"])

    rows = [f"{number} | {line(f'Prize{number}')}" for number in range(1, 7)]
    loot = table(f"d6 | {line('Loot')}", *rows).replace("| 4 |", "<!-- | 7 | SECRET | -->\n| 4 |")
    passages = [f"{block}\n\n{line(f'Words{number}')}" for number, block in enumerate(BLOCKS)]
    passages += [f"### {line('Title')}", f"- {line('Item')}\n- Other", f"> {line('Quote')}", "[[Gone]] %% SECRET %%"]
    passages += ["![[map.svg]] Noted[^open]", f"[^open]: {line('Note')}", "### SECRET {.secret}\n\nSECRET\n\n### After"]
    chance.shuffle(passages)
    doom = table("d2 | a", "1-2 | SECRET")
    files = {
        "index.md": "---\ntitle: Town %% SECRET %%\nsecret: SECRET\n---\n" + "\n\n".join(passages),
        "trip.md": f"# Trip\n\nRolls in order: Loot\n\n## Loot\n\n{loot}",
        "torch.md": "# Torch\n\nSizes: d6, d4, out\n\nShrinks on: 1",
        "SECRET-draft.md": PRIVATE + "# SECRET\n\nRolls in order: Doom\n\n## Doom\n\n" + doom,
        "SECRET/plot.md": "# Plot\n\nSECRET [[SECRET lost]] ![[map.svg]] [a](SECRET.pdf)",
        "SECRET/map.svg": PICTURE.format("SECRET"),
        "SECRET/SECRET.pdf": "%PDF-1.4 SECRET",
        "mkdocs.yml": "docs_dir: .\nnav:\n- index.md\n- SECRET:\n  - SECRET: SECRET/plot.md",
        "town/map.svg": PICTURE.format("Town"),
        "kit.toml": """private = ["SECRET"]  # SECRET
            [credits]
            "*" = "Ours <!-- SECRET -->"
            "SECRET/plot.md" = "SECRET"
            [[screen.panel]]
            title = "Open"
            sections = ["Loot", "Plot"]
            [[screen.panel]]
            title = "SECRET"
            sections = ["Doom"]
            [[deck]]
            procedure = "Trip"
            cards = 6
            reference = [{title = "Open", text = "Open %% SECRET %%"}, {title = "SECRET", sections = ["Plot"]}]
            [[deck]]
            procedure = "SECRET-draft#SECRET"
            file = "xyzzy"
            """,
    }
    return {name.replace("SECRET", MARKER): text.replace("SECRET", MARKER) for name, text in files.items()}


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range() for page in document]


def everything_in(path):
    """Its name and bytes, with embedded pictures decoded and a PDF read as text."""
    data = path.read_bytes()
    embedded = b"".join(map(base64.b64decode, re.findall(rb";base64,([\w+/=]+)", data)))
    words = "".join("".join(pages_of(path)).split()) if path.suffix == ".pdf" else ""
    return f"{path.name} {words} {(data + embedded).decode(errors='replace')}".lower()


@pytest.mark.parametrize(("seed", "only"), [(1, ()), (2, ("--only", "site")), (3, ("--only", "site"))])
def test_no_byte_of_the_players_edition_holds_what_is_hidden(tmp_path, seed, only):
    source, out = write_files(tmp_path / "kit", generated_kit(seed)), tmp_path / "out"
    call("build", source, "--out", out, *only)
    for form in ("json", "foundry", "obsidian"):
        call("export", form, source, "--out", out)
    found = {path.relative_to(out).as_posix(): everything_in(path) for path in out.rglob("*") if path.is_file()}
    assert [name for name, content in found.items() if MARKER.lower() in name.lower() + content] == []
    assert all(f"words{number}" in found["index.html"] for number in range(len(BLOCKS)))
    for name in ("kit.json", *(() if only else ("print/rules.pdf", "print/screen.pdf"))):
        assert all(f"prize{number}" in found[name] for number in range(1, 7)), name


def test_the_referees_copy_has_every_secret_marked_and_says_whose_it_is(tmp_path, monkeypatch):
    trip = "# Trip\n\nRolls in order: Loot\n\n## Loot\n\n" + table("d2 | Loot", "1-2 | Gem <b hidden>Cursed</b>")
    town = "## Town\n\nKind [Wight]{.secret}. %% Comment %%\n\n> [!secret] Truth\n> Mayor\n\n::: secret\nCellar\n:::\n"
    files = {"index.md": trip + town, "plot.md": PRIVATE + "# Plot\n\nTwist"}
    files["kit.toml"] = '[screen]\nplayer_sections = ["Town"]\n[[screen.panel]]\ntitle = "A"\nsections = ["Loot"]'
    monkeypatch.chdir(tmp_path)
    call("build", write_files(tmp_path / "kit", files), "--referee")
    out = tmp_path / "output-referee"
    page = (out / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<span class="secret">(\w+)', page) == ["Cursed", "Wight"]
    assert re.findall(r'"secret-label">([^<]*)</span></p>\s*<p>(\w+)', page) == [
        ("Secret: Truth", "Mayor"),
        ("Secret", "Cellar"),
    ]
    assert "Comment" not in page
    assert "Private page" in (out / "plot.html").read_text(encoding="utf-8")
    assert {"rules", "screen", "deck"} <= {pdf.stem for pdf in out.rglob("*.pdf")}
    for pdf in out.rglob("*.pdf"):
        assert all("REFEREE'SCOPY" in "".join(words.split()) for words in pages_of(pdf)), pdf.name
    assert all("Referee&#39;s copy" in path.read_text(encoding="utf-8") for path in out.rglob("*.html"))
    outside = " ".join(pages_of(out / "print" / "screen.pdf"))
    assert "Kind" in outside and not re.search("Wight|Mayor|Cellar", outside)
