import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.check.report import load
from generator.model.problems import SourceError
from generator.output.build import Request, build
from generator.render.print import screen
from generator.render.print.press import Press
from generator.render.print.screen.planning import PanelPlanner
from generator.render.print.screen.polish import flaws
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


def screen_of(source, **options):
    """The pages, and what the build said."""
    out = source.parent / "out"
    overrides = {key.replace("__", "."): value for key, value in options.items()}
    result = build(Request(source, out, ("screen",), overrides, parallel=False))
    return pdfs.assert_sound(out / "print" / "screen.pdf"), result


def panel(title, *sections, more=""):
    return f'[[screen.panel]]\ntitle = "{title}"\nsections = {list(sections)}\n{more}\n'


def title_of(page):
    return pdfs.letters("".join(char.text for char in page.chars if char.bottom < 66 and char.right < page.width - 72))


def body(page):
    """Between the heading and the credits."""
    foot = min(char.top for char in page.chars if char.size <= 7)
    return [char for char in page.chars if char.bottom < foot and char.top > page.chars[0].bottom + 4], foot


def assert_well_filled(pages, smallest):
    sizes = [pdfs.commonest_size(page) for page in pages]
    assert max(sizes) - min(sizes) <= 1.5
    for number, page in enumerate(pages, 1):
        chars, foot = body(page)
        assert min(char.size for char in chars) >= smallest
        assert min(char.left for char in chars) < 60, f"panel {number} has an empty first column"
        top, bottom = min(char.top for char in chars), max(char.bottom for char in chars)
        assert number == len(pages) or (bottom - top) / (foot - top) >= 0.75, f"panel {number}"


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_kit_fills_four_landscape_panels(tmp_path, paper):
    pages = pdfs.assert_sound(pdfs.built(BUNDLED_KIT, tmp_path, "screen", screen__paper=paper) / "screen.pdf")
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
    assert "tinyd10" not in pages[0].text and not any("rationmechanics" in page.text for page in pages[1:])
    for page in pages:
        chars, foot = body(page)
        for side in ([c for c in chars if c.left < page.width / 2], [c for c in chars if c.left > page.width / 2]):
            assert max(char.bottom for char in side) > foot - 60


@pytest.mark.parametrize(
    ("paper", "orientation", "smallest"),
    [("letter", "portrait", 9), ("a5", "portrait", 8), ("10x10in", "landscape", 9)],
)
def test_the_kit_loses_nothing_on_other_paper(tmp_path, paper, orientation, smallest):
    folder = pdfs.built(BUNDLED_KIT, tmp_path, "screen", screen__paper=paper, screen__orientation=orientation)
    pages = pdfs.assert_sound(folder / "screen.pdf")
    assert_well_filled(pages, smallest)
    assert not pdfs.missing(pages, ["spills blood", "59–85", "one beast and one step", "cannot succeed"])


@pytest.mark.parametrize(("paper", "panels"), [("letter", 3), ("letter", 5), ("a5", 4)])
def test_the_kit_keeps_to_a_number_of_panels(tmp_path, paper, panels):
    pages = pdfs.assert_sound(
        pdfs.built(BUNDLED_KIT, tmp_path, "screen", screen__paper=paper, screen__panels=panels) / "screen.pdf"
    )
    assert len(pages) == panels
    assert_well_filled(pages, 8)
    assert not pdfs.missing(
        pages, ["The hunt: finding game", "Meeting the beast", "Old spoor", "Reflex Challenge", "spills blood"]
    )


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
    pages = pdfs.assert_sound(
        pdfs.built(source, tmp_path / "out", "screen", screen__paper=paper, screen__every_table=True) / "screen.pdf"
    )
    assert not pdfs.missing(pages, [*tags("Names", 60), *tags("Omens", 100), *tags("Moods", 6), LONG_WORD])
    assert_well_filled(pages, smallest)
    for name, sides in (("Names", 60), ("Words", 4), ("Moods", 6)):
        assert any(not pdfs.missing([page], tags(name, sides)) for page in pages), f"{name} fits a panel"
    assert all("d100result" in page.text for page in pages if "omensx" in page.text)


@settings(max_examples=5)
@given(st.randoms(use_true_random=True), st.sampled_from(["letter", "a5"]))
def test_any_tables_are_printed_whole(tmp_path_factory, chance, paper):
    folder, words = tmp_path_factory.mktemp("any"), PROSE.split() * 3
    sizes = {f"T{number}": chance.choice([4, 6, 20, 100]) for number in range(chance.randint(1, 4))}
    text = ""
    for name, sides in sizes.items():
        longest = chance.choice([1, 12, 40])
        text += re.sub("@", lambda _, n=longest: " ".join(words[: chance.randint(0, n)]), table(name, sides, "@"))
    source = write_files(folder / "kit", {"a.md": text})
    pages = pdfs.assert_sound(
        pdfs.built(source, folder / "out", "screen", screen__paper=paper, screen__every_table=True) / "screen.pdf"
    )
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
    pages, result = screen_of(source)
    assert len(pages) > 1 and [problem.code for problem in result.problems] == ["screen-spill"]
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


def test_type_goes_down_and_tables_fold_to_keep_a_promise(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": "".join(table(f"T{n}", 12, "") for n in range(18))})
    (page,), result = screen_of(source, screen__panels=1)
    assert not result.problems and 8 <= pdfs.commonest_size(page) < 10
    assert not pdfs.missing([page], [tag for n in range(18) for tag in tags(f"T{n}", 12)])


def test_sections_move_to_a_panel_with_room_and_its_title_says_so(tmp_path):
    names = ["Fog", "Hail", "Sleet", "Snow"]
    text = "".join(table(name, 20, PROSE) for name in names) + table("Moods", 4, "")
    source = write_files(tmp_path / "kit", {"a.md": text, "kit.toml": panel("Sky", *names) + panel("Folk", "Moods")})
    pages, result = screen_of(source)
    assert len(pages) == 2 and not result.problems
    assert title_of(pages[0]) == "sky" and "folk" in title_of(pages[1]) and "snow" in title_of(pages[1])
    assert not pdfs.missing(pages[1:], tags("Snow", 20))


def test_what_spills_is_named_and_still_printed(tmp_path):
    names = ["Fog", "Hail", "Sleet", "Snow"]
    source = write_files(tmp_path / "kit", {"a.md": "".join(table(name, 20, PROSE) for name in names)})
    pages, result = screen_of(source, screen__panels=1)
    [problem] = result.problems
    assert (problem.code, problem.severity, len(pages)) == ("screen-spill", "warning", 2)
    assert re.search(r'1 panel, even at 8 pt: .*"Snow" spilled over, by \d+% of a panel', problem.message)
    for name in names:
        assert (f'"{name}"' in problem.message) == (f"{name}x".lower() in pages[1].text)
        assert not pdfs.missing(pages, tags(name, 20))


def test_too_little_for_the_panels_leaves_room_for_notes(tmp_path):
    pages, _ = screen_of(write_files(tmp_path / "kit", {"a.md": table("Sky", 4, "")}), screen__panels=2)
    assert [title_of(page) for page in pages][1:] == ["notes"]


def test_a_section_can_come_without_its_subsections_or_its_prose(tmp_path):
    text = "# Combat\n\nStrike first.\n\n## Brawling\n\nFists.\n\n# Travel\n\nWalk on.\n\n" + table("Road", 4, "")
    settings = panel("A", "Combat", more="subsections = false") + panel("B", "Travel", more="tables_only = true")
    pages, _ = screen_of(write_files(tmp_path / "kit", {"a.md": text, "kit.toml": settings}))
    assert pdfs.missing(pages, ["Strike first", "Fists", "Walk on", "Roadx4y"]) == ["Fists", "Walk on"]


def test_a_table_says_whose_it_is_and_a_panel_what_it_holds(tmp_path):
    asked = table("Luck", 6, "").replace("## Luck", "## What went wrong?")
    files = {"smith.md": f"# Smith\n\n{asked}", "weather.md": "# Weather\n\n" + table("Winter weather", 6, "")}
    (page,), _ = screen_of(write_files(tmp_path / "kit", files))
    assert pdfs.missing([page], ["Smith: What went wrong? d6", "Weather: Winter"]) == ["Weather: Winter"]
    assert "whatwentwrong" in title_of(page) and "winterweather" in title_of(page)


@pytest.fixture
def many_tables(tmp_path):
    files = {
        f"part{n}.md": f"# Part {n}\n\n" + "".join(table(f"T{n}n{m}", 20, PROSE * 2) for m in range(3))
        for n in range(5)
    }
    files["rules.md"] = "# Rules\n\nSee [this](part4.md#t4n2), or roll on the T3n2 table."
    return write_files(tmp_path / "kit", files)


def test_a_large_game_gets_four_panels_of_its_most_cited_tables(many_tables):
    pages, result = screen_of(many_tables)
    assert len(pages) == 4 and not result.problems
    assert not pdfs.missing(pages, [*tags("T4n2", 20), *tags("T3n2", 20)])
    [note] = result.jobs["screen"].notes
    assert "of 15 tables" in note and "--every-table" in note and "[[screen.panel]]" in note


def test_a_large_screen_is_laid_out_in_parts_and_joined(tmp_path, monkeypatch):
    monkeypatch.setattr(screen, "_LARGE", 100)
    source = write_files(tmp_path / "kit", {"a.md": "".join(table(f"T{n}", 20, PROSE) for n in range(4))})
    pages, result = screen_of(source, screen__every_table=True)
    assert len(result.jobs["screen"].parts) > 1
    assert not pdfs.missing(pages, [tag for n in range(4) for tag in tags(f"T{n}", 20)])
    assert all(f"panel{number}" in page.text for number, page in enumerate(pages, 1))
    pdfs.assert_accessible(tmp_path / "out/print/screen.pdf")


@pytest.mark.parametrize("theme", ["classic", "bold", "old-school"])
def test_calculated_heights_are_right_at_the_first_layout(tmp_path, monkeypatch, theme):
    layouts, lay_out = [], Press.lay_out
    monkeypatch.setattr(Press, "lay_out", lambda *arguments: layouts.append(lay_out(*arguments)) or layouts[-1])
    pdfs.built(BUNDLED_KIT, tmp_path, "screen", look__theme=theme)
    [layout] = layouts
    assert -3 < layout.boxes["foot-0"].top - layout.boxes["end-0"].top < 20


def test_a_stylesheet_that_makes_things_taller_is_measured(tmp_path):
    files = {
        "a.md": "".join(table(f"T{n}", 12, "a short result") for n in range(8)),
        "kit.toml": '[look]\nstylesheet = "my.css"',
        "my.css": "td { padding: 1em 0.4em } .masthead { margin-bottom: 40pt }",
    }
    pages, result = screen_of(write_files(tmp_path / "kit", files))
    assert not result.problems and not pdfs.missing(pages, [tag for n in range(8) for tag in tags(f"T{n}", 12)])


def test_a_rule_on_no_aid_is_reported(tmp_path):
    text = "## Trip\n\nRolls in order: Sky\n\n## Torch\n\nSizes: d8, d6, out\nShrinks on: 1\n\n" + table("Sky", 4, "")
    others = '[[deck]]\ntable = "Sky"\n[[sheets.sheet]]\ntitle = "Log"\nblocks = [{ kind = "log" }]\n'
    for sections, lines in ((["Sky"], [3, 8]), (["Sky", "Trip", "Torch"], [])):
        report = load(write_files(tmp_path, {"a.md": text, "kit.toml": panel("A", *sections) + others}))
        assert [(problem.code, problem.line) for problem in report.problems] == [("unprinted", line) for line in lines]


def test_a_game_that_lists_nothing_loses_no_table_to_too_few_panels(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": "".join(table(f"T{n}", 20, PROSE) for n in range(7))})
    pages, result = screen_of(source, screen__panels=2)
    [problem] = result.problems
    assert "spilled" in problem.message and not any(pdfs.missing(pages, tags(f"T{n}", 20)) for n in range(7))
    assert all((f'"T{n}"' in problem.message) == bool(pdfs.missing(pages[:2], tags(f"T{n}", 20))) for n in range(7))


def test_a_default_screen_has_generators_and_the_steps_that_are_chosen(tmp_path):
    text = "## Camp\n\nRolls in order: Pitch, Sky\n\n## Pitch\n\n"
    text += "| Ground | Then |\n|-|-|\n| Marsh | Sky +1 |\n| Rock | |\n\n"
    text += table("Sky", 4, "") + "## Omen\n\n**Result:** Tonight brings [Sky](#sky).\n\n"
    text += "## Guest\n\n**Result:** Here comes a [Trade].\n\n| d2 | Trade |\n|-|-|\n| 1 | tinker |\n| 2 | monk |\n"
    pages, _ = screen_of(write_files(tmp_path / "kit", {"a.md": text}))
    assert not pdfs.missing(pages, ["Marsh", "Tonight brings Sky", "Here comes a", "tinker"])


def test_a_default_screen_says_how_a_table_is_rolled_and_has_the_lists_that_slots_need(tmp_path):
    text = "## Guest\n\nRoll for each column.\n\n| d2 | Look | Want |\n|-|-|-|\n| 1-2 | gaunt | a [Fish] |\n\n"
    text += (
        table("News", 4, "").replace("\n\n", "\n\nRoll twice, no duplicates.\n\n", 1) + "## Fish\n\n- perch\n- eel\n"
    )
    pages, _ = screen_of(write_files(tmp_path / "kit", {"a.md": text}))
    assert not pdfs.missing(pages, ["Roll for each column.", "No result twice.", "perch"])


def test_a_panel_in_large_type_gives_half_a_point_to_close_a_hole(tmp_path, monkeypatch):
    polish, changes = PanelPlanner.polish, []

    def watched(planner, before, *arguments):
        changes.append((before, polish(planner, before, *arguments)))
        return changes[-1][1]

    monkeypatch.setattr(PanelPlanner, "polish", watched)
    shapes = [(6, 40), (4, 20), (8, 40), (4, 20)]
    text = "".join(table(f"T{n}", sides, PROSE[:letters]) for n, (sides, letters) in enumerate(shapes))
    pages, _ = screen_of(write_files(tmp_path / "kit", {"a.md": text}), screen__panels=1)
    [(before, after)] = changes
    assert before.size > 12 and after.size == before.size - 0.5 == pytest.approx(pdfs.commonest_size(pages[0]), abs=0.1)
    assert flaws(after.packer, after.bands) < flaws(before.packer, before.bands) - 0.05
