import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.model.problems import SourceError
from generator.resources import BUNDLED_KIT
from tests import pdfs
from tests.support import FACTS, write_files

LONG_WORD = "Pneumonoultramicroscopicsilicovolcanoxyz"
PROSE = "the tide turns late and the ferry waits in fog while a bell rings somewhere beyond the far bank of reeds "


def table(name, sides, text):
    rows = "".join(f"| {n} | {name}x{n}y {text} |\n" for n in range(1, sides + 1))
    return f"## {name}\n\n| d{sides} | Result |\n|---|---|\n{rows}\n"


def tags(name, sides):
    return [f"{name}x{n}y" for n in range(1, sides + 1)]


def body(page):
    """Between the heading and the credits."""
    foot = min(char.top for char in page.chars if char.size <= 7)
    return [char for char in page.chars if char.bottom < foot and char.top > page.chars[0].bottom + 4], foot


def assert_well_filled(pages, smallest):
    for number, page in enumerate(pages, 1):
        chars, foot = body(page)
        assert min(char.size for char in chars) >= smallest
        top, bottom = min(char.top for char in chars), max(char.bottom for char in chars)
        assert number == len(pages) or (bottom - top) / (foot - top) >= 0.75, f"panel {number}"


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_kit_fills_four_landscape_panels(tmp_path, paper):
    pages = pdfs.assert_sound(pdfs.built(BUNDLED_KIT, tmp_path, "screen", paper=paper) / "screen.pdf")
    assert len(pages) == 4
    assert all(page.width > page.height for page in pages)
    assert_well_filled([*pages, pages[0]], 10)
    dcs = [
        f"{name}{dc}" for kind in ("foraging", "hunting", "fishing") for name, dc in FACTS["gathering"][kind].items()
    ]
    assert not pdfs.missing(pages[:1], dcs)
    assert not pdfs.missing(pages[2:3], [animal["name"] for animal in FACTS["quarry"]])
    assert not pdfs.missing(pages[2:3], ["8 81–85 67–78 81–85 81–85 59–85 Ice-bear"])
    assert all("builtonthetinyd10coresystem" in page.text for page in pages[1:])


@pytest.mark.parametrize(
    ("paper", "orientation", "smallest"),
    [("letter", "portrait", 10), ("a5", "landscape", 8), ("a5", "portrait", 8), ("10x10in", "landscape", 10)],
)
def test_the_kit_loses_nothing_on_other_paper(tmp_path, paper, orientation, smallest):
    folder = pdfs.built(BUNDLED_KIT, tmp_path, "screen", paper=paper, screen__orientation=orientation)
    pages = pdfs.assert_sound(folder / "screen.pdf")
    assert_well_filled(pages, smallest)
    assert not pdfs.missing(pages, ["spills blood", "59–85", "one beast and one step", "cannot succeed"])


def test_three_panels_join_two_of_the_kits_four(tmp_path):
    pages = pdfs.assert_sound(pdfs.built(BUNDLED_KIT, tmp_path, "screen", screen__panels=3) / "screen.pdf")
    assert len(pages) == 3
    assert_well_filled(pages, 10)
    assert not pdfs.missing(pages[1:2], ["Finding and the Sign", "Meeting the beast", "Old spoor", "Reflex Challenge"])


def test_a_little_too_much_for_a_panel_joins_the_next(tmp_path):
    pages = pdfs.assert_sound(pdfs.built(BUNDLED_KIT, tmp_path, "screen", paper="a5") / "screen.pdf")
    assert len(pages) == 4
    assert not pdfs.missing(pages[3:], ["A day of food feeds the party", "Meeting the beast"])


def test_a_heading_that_was_a_panels_title_returns_when_panels_join(tmp_path):
    settings = "[screen]\npanels = 1\n" + "".join(
        f'[[screen.panel]]\ntitle = "{name}"\nsections = ["{name}"]\n' for name in ("Sky", "Road")
    )
    source = write_files(tmp_path / "kit", {"a.md": table("Sky", 4, "") + table("Road", 4, ""), "kit.toml": settings})
    (page,) = pdfs.assert_sound(pdfs.built(source, tmp_path / "out", "screen") / "screen.pdf")
    assert not pdfs.missing([page], ["Sky d4 Result", "Road d4 Result"])


@pytest.mark.parametrize(("paper", "smallest"), [("letter", 10), ("a5", 8)])
def test_awkward_tables_fold_or_continue(tmp_path, paper, smallest):
    text = (
        table("Names", 60, "") + table("Omens", 100, PROSE) + table("Words", 4, LONG_WORD) + table("Moods", 6, "calm")
    )
    source = write_files(tmp_path / "kit", {"notes.md": text})
    pages = pdfs.assert_sound(pdfs.built(source, tmp_path / "out", "screen", paper=paper) / "screen.pdf")
    assert not pdfs.missing(pages, [*tags("Names", 60), *tags("Omens", 100), *tags("Moods", 6), LONG_WORD])
    assert_well_filled(pages, smallest)
    for name, sides in (("Names", 60), ("Words", 4), ("Moods", 6)):
        assert any(not pdfs.missing([page], tags(name, sides)) for page in pages), f"{name} fits a panel"
    assert all("d100result" in page.text for page in pages if "omensx" in page.text)


@settings(max_examples=8)
@given(st.randoms(use_true_random=True), st.sampled_from(["letter", "a5"]))
def test_any_tables_are_printed_whole(tmp_path_factory, chance, paper):
    folder, words = tmp_path_factory.mktemp("any"), PROSE.split() * 3
    sizes = {f"T{number}": chance.choice([4, 6, 20, 100]) for number in range(chance.randint(1, 4))}
    text = ""
    for name, sides in sizes.items():
        longest = chance.choice([1, 12, 40])
        text += re.sub("@", lambda _, n=longest: " ".join(words[: chance.randint(0, n)]), table(name, sides, "@"))
    source = write_files(folder / "kit", {"a.md": text})
    pages = pdfs.assert_sound(pdfs.built(source, folder / "out", "screen", paper=paper) / "screen.pdf")
    assert not pdfs.missing(pages, [tag for name, sides in sizes.items() for tag in tags(name, sides)])
    assert_well_filled(pages, 8 if paper == "a5" else 10)


@pytest.mark.parametrize("panels", [3, 4])
def test_tables_spread_over_the_panels_asked_for(tmp_path, panels):
    source = write_files(
        tmp_path / "kit", {"notes.md": "".join(table(f"T{n}", 8, "a short result") for n in range(12))}
    )
    pages = pdfs.assert_sound(pdfs.built(source, tmp_path / "out", "screen", screen__panels=panels) / "screen.pdf")
    assert len(pages) == panels
    assert_well_filled(pages, 10)
    assert not pdfs.missing(pages, [tag for n in range(12) for tag in tags(f"T{n}", 8)])


def test_less_text_is_set_larger(tmp_path):
    def size(count):
        source = write_files(tmp_path / f"kit{count}", {"a.md": "".join(table(f"T{n}", 8, "x") for n in range(count))})
        (page,) = pdfs.read(pdfs.built(source, tmp_path / f"out{count}", "screen") / "screen.pdf")
        return pdfs.commonest_size(page)

    assert size(1) > size(6) >= 10


def test_prose_longer_than_a_panel_goes_on_to_the_next(tmp_path):
    sentences = [f"Rule {n}z says that {PROSE.strip()}." for n in range(120)]
    settings = '[[screen.panel]]\ntitle = "Long"\nsections = ["Law"]\n'
    source = write_files(tmp_path / "kit", {"a.md": "## Law\n\n" + " ".join(sentences), "kit.toml": settings})
    pages = pdfs.assert_sound(pdfs.built(source, tmp_path / "out", "screen") / "screen.pdf")
    assert len(pages) > 1
    assert not pdfs.missing(pages, [f"Rule {n}z" for n in range(120)])


def test_a_row_taller_than_a_panel_is_named(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": f"| d2 | Tale |\n|-|-|\n| 1 | short |\n| 2 | {PROSE * 200} |\n"})
    with pytest.raises(SourceError) as error:
        pdfs.built(source, tmp_path / "out", "screen")
    assert [(p.file, p.line, p.code) for p in error.value.problems] == [("a.md", 4, "overflow")]
    assert not (tmp_path / "out").exists()


def test_the_players_side_keeps_the_secret(tmp_path):
    pages = pdfs.assert_sound(pdfs.built(BUNDLED_KIT, tmp_path, "screen", screen__player_side=True) / "screen.pdf")
    assert len(pages) == 8
    assert "dreamer" in pages[3].text
    assert "thehinterlands" in pages[4].text
    assert not any(word in page.text for page in pages[4:] for word in ("dreamer", "wrong"))
