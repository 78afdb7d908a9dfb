"""Decks made from tables, sections and pages, read back from the PDF by position."""

import io
import json
import re

import pypdfium2
import pytest
from PIL import Image, ImageStat

from generator import limits
from generator.aids.entries import stat_text
from generator.aids.entry_decks import entry_deck
from generator.check.report import load
from generator.export.cards import card_files
from generator.model.problems import SourceError
from generator.output.build import build
from generator.output.request import Request
from tests import pdfs
from tests.render.print.test_deck import POKER, assert_inside_its_card, grid
from tests.support import rollpress, write_files

LONG = [f"w{number}" for number in range(620)]
CHARMS = f"""# Charms

Not a card.

## First circle

### Mend

*Hedge charm*

**Reach:** Touch

**Lasts:** For ever

![A needle](needle.png)

You make minor repairs.

#### In a hurry

It comes apart at dawn.

### Ramble

*Court charm*

Reach: 30'

Lasts: 1 turn

{" ".join(LONG[:400])}

- {" ".join(LONG[400:500])}
- **{" ".join(LONG[500:])}**

## Newt

4 HP, 8 STR, 14 DEX, bite (d6)

| Age | Length |
|-|-|
""" + "".join(f"| age{n} | span{n} |\n" for n in range(20))
RELICS = """# Relics

| Name | Suit | Cost | Effect |
|-|-|-|-|
| Bell | Red | 5 gp | It rings when a lie is told within earshot. |
| Comb | Sea | 9 gp | It calms any water that it is drawn through. |
| Drum | Red | 2 gp | |

# Moods

| d6 | Summer | Winter |
|-|-|-|
| 1-2 | Sleepy | Bitter |
| 3-6 | Merry | Hungry |
"""


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (60, 30), colour).save(file, "PNG")
    return file.getvalue()


def kit_with(folder, settings, **others):
    files = {"charms.md": CHARMS, "relics.md": RELICS, "needle.png": png("#00ff00"), "kit.toml": settings}
    return write_files(folder / "kit", files | others)


def printed(folder, settings, **others):
    return pdfs.built(kit_with(folder, settings, **others), folder / "out", "deck") / "deck.pdf"


def cards_of(path):
    """Each card's front, and what is behind it once the sheet is turned on its long edge."""
    pages, cards = pdfs.assert_sound(path), []
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        for left, top in grid(front):
            corners = ((front, left, top), (back, front.width - left - POKER[0], top))
            faces = [page.inside(x, y, *POKER).by_line() for page, x, y in corners]
            for face, (_, x, y) in zip(faces, corners, strict=True):
                assert_inside_its_card(face, x, y)
            cards += [faces] if faces[0].chars else []
    return cards


def words_in(faces):
    return [word for face in faces for word in re.findall(r"w\d+", face.text.split("charms")[0])]


@pytest.fixture(scope="module")
def charms(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("charms"), '[[deck]]\nsections = ["Charms"]')


def test_each_subsection_is_a_card_with_its_fields_and_art(charms):
    (mend, back), *_ = cards_of(charms)
    assert mend.text == pdfs.letters(
        "Mend Hedge charm Reach Touch Lasts For ever You make minor repairs."
        "In a hurry It comes apart at dawn. Charms 1/3"
    )
    assert back.text == "charms"
    assert ("Figure", "A needle") in pdfs.assert_accessible(charms)
    with pypdfium2.PdfDocument(charms) as document:
        assert document[0].render().to_pil().getpixel((36 + 90, 18 + 80))[:3] == (0, 255, 0)


def test_a_long_entry_continues_on_the_back_and_then_on_further_cards(charms):
    faces = [face for card in cards_of(charms) for face in card if face.text.startswith("ramble")]
    assert len(faces) > 2 and words_in(faces) == LONG
    assert [re.search(r"charms(\d)of(\d)2/3$", face.text).groups() for face in faces] == [
        (str(number), str(len(faces))) for number in range(1, len(faces) + 1)
    ]


def test_a_stat_line_is_set_large_and_a_long_table_repeats_its_head(charms):
    faces = [face for card in cards_of(charms) for face in card if face.text.startswith("newt")]
    assert faces[0].text.startswith("newthpstrdex4814bite(d6)")
    assert next(char for char in faces[0].chars if char.text == "4").size > 1.3 * pdfs.commonest_size(faces[0])
    assert len(faces) == 2 and all("agelength" in face.text for face in faces)
    assert not pdfs.missing(faces, [f"age{n} span{n}" for n in range(20)])


def test_a_stylesheet_with_wider_text_costs_faces_and_no_words(tmp_path):
    settings = 'look.stylesheet = "a.css"\n[[deck]]\nsections = ["Ramble"]\ntitle = "Charms"\ncontinues = "card"'
    cards = cards_of(printed(tmp_path, settings, **{"a.css": ".entry p { letter-spacing: 0.1em; line-height: 1.5 }"}))
    assert words_in(front for front, _ in cards) == LONG
    assert {back.text for _, back in cards} == {"charms"}


def test_a_table_with_no_die_has_a_card_for_each_row_and_a_column_for_colour_and_back(tmp_path):
    path = printed(tmp_path, '[[deck]]\ntable = "Relics"\ncolour = "Suit"\nback = "Suit"\nhide = ["Suit"]')
    assert [(front.text, back.text) for front, back in cards_of(path)] == [
        (pdfs.letters("Bell Cost 5 gp It rings when a lie is told within earshot. Red 1/3"), "relicsred"),
        (pdfs.letters("Comb Cost 9 gp It calms any water that it is drawn through. Sea 2/3"), "relicssea"),
        (pdfs.letters("Drum Cost 2 gp Red 3/3"), "relicsred"),
    ]
    with pypdfium2.PdfDocument(path) as document:
        bell, comb, drum = (document[0].render().to_pil().getpixel((left, 24)) for left in (120, 300, 480))
    assert bell == drum != comb and bell[0] > bell[2]


def test_one_column_of_a_roll_table_stands_large_with_its_roll_and_no_seed(tmp_path):
    fronts = [front for front, _ in cards_of(printed(tmp_path, '[[deck]]\ntable = "Moods"\ncolumn = "winter"'))]
    assert [front.text for front in fronts] == [
        "moods:winter1–2bittermoods:winter1/2",
        "moods:winter3–6hungrymoods:winter2/2",
    ]
    assert max(char.size for char in fronts[0].chars) > 20


def test_deal_lists_the_pages_of_a_deck(tmp_path):
    pages = {f"beasts/{name}.md": f"# {name}\n\n**Guard** 12\n\nIt bites.\n" for name in ("Adder", "Bat", "Index")}
    source = kit_with(
        tmp_path, '[[deck]]\ntable = "Moods"\n[[deck]]\npages = ["beasts"]\nleave_out = ["Index"]', **pages
    )
    listing = json.loads(rollpress("deal", source, "--deck", "beasts", "--json").stdout)
    assert (listing["deck"], listing["title"]) == ("deck-2", "Beasts")
    assert [(card["title"], card["fields"], card["text"]) for card in listing["cards"]] == [
        (name, [{"label": "Guard", "value": "12"}], "It bites.") for name in ("Adder", "Bat")
    ]


@pytest.mark.parametrize(
    ("patterns", "titles"),
    [(["a"], {"Bat", "Drake", "Wyrm", "Wolf"}), (["a/README.md", "a/bat.md"], {"All beasts", "Bat"})],
)
def test_a_folders_index_is_no_card_unless_it_is_named_or_is_an_entry(tmp_path, patterns, titles):
    pages = {
        "a/README.md": "# All beasts\n\n- [Bat](bat.md)",
        "a/a.md": "# About beasts\n\nThey bite.",
        "a/bat.md": "# Bat\n\nIt flits.",
        "a/drake/index.md": "# Drake\n\n9 HP, 8 STR",
        "a/drake/wyrm.md": "# Wyrm\n\nOlder.",
        "a/wolf/index.md": "# Wolf\n\nIt howls.",
    }
    kit = load(kit_with(tmp_path, f"[[deck]]\npages = {json.dumps(patterns)}", **pages)).usable_kit()
    assert {entry.title.plain for entry in entry_deck(kit, kit.settings.deck[0])[1]} == titles


def test_too_many_pictures_are_refused_before_any_deck_is_dealt(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.render.print.deck.jobs.deck_jobs", lambda *_: pytest.fail("It went on."))
    settings = f'[[deck]]\ntable = "Relics"\n[[deck]]\nprocedure = "Moods"\ncards = {limits.EXPORTED_CARDS + 1}'
    with pytest.raises(SourceError) as refusal:
        card_files(load(kit_with(tmp_path, settings)).usable_kit())
    assert "too many pictures" in refusal.value.problems[0].message


def test_a_tables_header_on_a_card_has_no_dark_band_behind_it(tmp_path):
    page = {"a.md": "# Curse\n\n| Price | Paid |\n|-|-|\n| Frogs | Daily |\n| Damp | Always |\n| Lice | Twice |\n"}
    settings = '[[deck]]\npages = ["a.md"]\n[look]\ntheme = "bold"\n[cards]\nbacks = "shop"'
    path = pdfs.built(kit_with(tmp_path, settings, **page), tmp_path / "out", "deck") / "deck.pdf"
    with pypdfium2.PdfDocument(path) as document:
        words = document[0].get_textpage()
        _, bottom, _, top = words.get_charbox(words.search("Price").get_next()[0])
        picture = document[0].render().to_pil().convert("L")
    line = picture.crop((30, picture.height - top, picture.width - 30, picture.height - bottom))
    assert ImageStat.Stat(line).median[0] > 200


def test_front_matter_a_statblock_and_bold_names_become_cards_with_fields(tmp_path):
    pages = {
        "a/owl.md": "---\nhabitat: Woods\ntags: [x]\n---\n# Owl\n\n```statblock\nname: Owl\nac: 11\nhp: 2\n```\n",
        "a/small.md": "# Small fry\n\n**Eft**\n1 HP, 2 STR\n\nDamp.\n\n**Roach**\n\n3 HP, 4 STR\n",
    }
    kit = load(kit_with(tmp_path, '[[deck]]\npages = ["a"]', **pages)).usable_kit()
    _, entries = entry_deck(kit, kit.settings.deck[0])
    assert {entry.title.plain: [stat_text(stat).plain for stat in entry.stats] for entry in entries} == {
        "Owl": ["Habitat Woods", "AC 11", "HP 2"],
        "Eft": ["HP 1", "STR 2"],
        "Roach": ["HP 3", "STR 4"],
    }


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ('title = "A"', 1, "does not say what its cards come from"),
        ('table = "Relics"\npages = ["relics.md"]', 3, "both table and pages"),
        ('table = "Relix"', 2, 'no table called "Relix"'),
        ('table = "Mend"', 2, 'no table under "Mend"'),
        ('table = "Relics"\ncolour = "Soot"', 3, 'no column called "Soot"'),
        ('sections = ["Charms"]\nstats = ["Soot"]', 3, 'a field called "Soot"'),
        ('sections = ["Charms"]\ncolumn = "Reach"', 3, "does nothing"),
        ('sections = ["Charms"]\nleave_out = ["M*d", "Mned"]', 3, 'matches "Mned"'),
        ('table = "Relics"\nleave_out = ["bell", "Soot*"]', 3, 'matches "Soot*"'),
        ('pages = ["relics.md"]\nleave_out = ["beasts"]', 3, 'matches "beasts"'),
    ],
)
def test_a_deck_that_cannot_be_made_is_reported_on_its_line(tmp_path, lines, line, words):
    (problem,) = load(kit_with(tmp_path, f"[[deck]]\n{lines}")).problems
    assert (problem.file, problem.line) == ("kit.toml", line) and words in problem.message


def test_secrets_reach_only_the_referees_cards_and_lists(tmp_path):
    secret = "# Traps\n\n## Pit\n\nDeep.\n\n> [!secret]\n> Spiked.\n"
    private = "---\nprivate: true\n---\n# Plots\n\n| d2 | Plot |\n|-|-|\n| 1 | Poison |\n| 2 | Arson |\n"
    settings = '[[deck]]\nsections = "Traps"\n[[deck]]\ntable = "Plots"\n[[list]]\nof = "Plots"\n'
    source = kit_with(tmp_path, settings + '[cards]\nbacks = "shop"', **{"traps.md": secret, "plots.md": private})
    for referee in (False, True):
        out = tmp_path / str(referee)
        build(Request(source, out, only=("deck", "sheets"), referee=referee, parallel=False))
        pages = [page for path in out.glob("print/*.pdf") for page in pdfs.assert_sound(path, margin=0)]
        assert pdfs.missing(pages, ["Deep", "Spiked", "Poison"]) == ([] if referee else ["Spiked", "Poison"])


def test_export_writes_each_face_and_a_sheet_for_tabletop_simulator(tmp_path):
    source = kit_with(tmp_path, '[[deck]]\ntable = "Relics"\n[[deck]]\nsections = ["Mend", "Newt"]\nfile = "two"')
    assert rollpress("export", "cards", source, "--out", tmp_path / "out").returncode == 0
    relics, two = tmp_path / "out/cards/deck", tmp_path / "out/cards/two"
    assert sorted(path.name for path in relics.glob("fronts/*")) == ["001-bell.png", "002-comb.png", "003-drum.png"]
    assert sorted(path.name for path in two.glob("backs/*")) == ["001-mend.png", "002-newt.png"]
    for path in (relics / "back.png", *relics.glob("fronts/*"), *two.glob("backs/*")):
        with Image.open(path) as picture:
            assert (picture.size, picture.mode) == ((825, 1125), "RGB")
            assert picture.getpixel((0, 0)) != (255, 255, 255)  # The fill runs into the bleed.
    with (
        Image.open(relics / "tabletop-simulator/faces-1.png") as sheet,
        Image.open(relics / "tabletop-simulator/back.png") as back,
    ):
        assert sheet.size == (3 * back.width, 2 * back.height) and back.height / back.width == pytest.approx(1.4, 0.01)
        assert sheet.crop((2 * back.width, back.height, *sheet.size)).tobytes() == back.tobytes()
    assert "Width: 3, Height: 2, Number: 3" in (relics / "tabletop-simulator/import.txt").read_text()
    assert "Unique Backs: yes" in (two / "tabletop-simulator/import.txt").read_text()
