"""Pre-rolled lists, and decks of a generator or one column."""

import re

import pytest

from generator.aids.lists import list_view
from generator.check.report import load
from tests import pdfs
from tests.render.print.test_entry_decks import cards_of
from tests.support import write_files

NAMES = ["Ada", "Brin", "Cole", "Dara", "Eli", "Fen", "Gil", "Hob", "Ivo", "Jem"]
SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
RULES = f"""# Road

## Stranger

**Result:** A [Trade] who owes 1d2 crowns to a [Trade].

## Hireling

**Result:**
- **Trade:** [Trade]
{"".join(f"- **{score}:** 3d6{chr(10)}" for score in SCORES)}- **Purse:** 2d6 crowns

## Guest

**Result:**
- **Name:** [Trade] of the [Terrain: Summer]
- **Owes:** [Find: Loot] to a [Trade]

## Prices

| Goods | Cost |
|-|-|
| Rope | 1 gp |

## Folk

### Names

{", ".join(NAMES)}

### Trade

| d4 | Trade |
|-|-|
| 1 | alchemist |
| 2-3 | baker |
| 4 | cooper |

## Weather

| d2 | Weather | Then |
|-|-|-|
| 1 | Clear | next Weather +1 |
| 2 | Rain | next Weather -1 |

## Hex

**Rolls in order:** Terrain, Find

## Terrain

| d2 | Summer | Winter |
|-|-|-|
| 1 | Meadow | Snowfield |
| 2 | Marsh | Ice |

## Find

| d100 | Find | Guard | Loot |
|-|-|-|-|
""" + "".join(f"| {n} | place{n}x | {'a very patient wight, ' * (n % 9)} | 2d6 gp |\n" for n in range(1, 101))


def kit_with(folder, settings):
    return write_files(folder / "kit", {"road.md": RULES, "kit.toml": settings})


def rows_of(folder, lines):
    kit = load(kit_with(folder, f"[[list]]\n{lines}")).usable_kit()
    view = list_view(kit, kit.settings.list[0])
    return view.headings, [tuple(cell.plain for cell in row) for row in view.rows]


def test_no_result_is_repeated_while_fresh_ones_remain(tmp_path):
    _, rows = rows_of(tmp_path, 'of = "Stranger"\nrows = 18')
    assert len({re.sub(r"\d", "", text) for (text,) in rows[:9]}) == 9
    assert all(re.fullmatch(r"(An alchemist|A baker|A cooper) who owes [12] crowns to an? \w+\.", r) for (r,) in rows)
    assert rows_of(tmp_path, 'of = "Stranger"\nrows = 5')[1] == rows[:5]


def test_a_series_carries_each_day_to_the_next(tmp_path):
    _, rows = rows_of(tmp_path, 'of = "Weather"\nrows = 30\nseries = true')
    assert {rows[0], rows[1]} == {("Clear",), ("Rain",)} and rows == rows[:2] * 15


def test_a_heading_gives_a_column_for_each_table_and_each_list_of_words(tmp_path):
    headings, rows = rows_of(tmp_path, 'of = "Folk"\nrows = 10')
    assert headings == ("Names", "Trade") and sorted(name for name, _ in rows) == NAMES


def test_a_generators_labelled_lines_are_the_columns(tmp_path):
    headings, rows = rows_of(tmp_path, 'of = "Hireling"\nrows = 6')
    assert headings == ("Trade", *SCORES, "Purse")
    assert all(re.fullmatch(r"[a-z]+( \d+){7} crowns", " ".join(row)) for row in rows)


def test_no_name_comes_twice_while_fresh_ones_remain(tmp_path):
    _, rows = rows_of(tmp_path, 'of = "Guest"\nrows = 12')
    names = [row[0] for row in rows]
    assert len(set(names[:6])) == len(set(names[6:])) == 6


@pytest.mark.parametrize("line", ['stats = ["STR", "Purze"]', 'hide = ["Purze"]', 'colour = "Purze"', 'back = "Purze"'])
def test_a_field_that_a_generator_lacks_is_reported(tmp_path, line):
    deck = f'[[deck]]\nprocedure = "Hireling"\n{line}'
    (problem,) = load(kit_with(tmp_path, deck)).problems
    assert problem.line == 3 and '"Purze"' in problem.message and "purse" in problem.hint
    assert not load(kit_with(tmp_path, deck.replace("Purze", "Purse"))).problems


def test_a_tables_columns_are_the_lists_and_one_can_be_chosen(tmp_path):
    assert rows_of(tmp_path, 'of = "Find"\nrows = 9')[0] == ("Find", "Guard", "Loot")
    assert sorted(rows_of(tmp_path, 'of = "Terrain"\ncolumn = "winter"\nrows = 2')[1]) == [("Ice",), ("Snowfield",)]


@pytest.mark.parametrize(("rows", "paper"), [(60, "letter"), (12, "a4"), (330, "a5")])
def test_a_list_numbers_its_rows_and_fills_its_pages(tmp_path, rows, paper):
    lines = f'of = "Hex"\nrows = {rows}\nnumbered = "Hex"\nfirst = 101\ncolumn = "Winter"'
    _, expected = rows_of(tmp_path, lines)
    path = pdfs.built(tmp_path / "kit", tmp_path / "out", "sheets", paper=paper) / "list.pdf"
    pages = pdfs.assert_sound(path)
    phrases = ["".join((str(number), *row)) for number, row in enumerate(expected, 101)]
    assert not pdfs.missing(pages, phrases)
    for page in pages:
        assert "hex:winterhex" in page.text and pdfs.commonest_size(page) >= 9
        assert max(char.bottom for char in page.chars if char.size >= 9) > 0.87 * page.height
    assert [role for role, _ in pdfs.assert_accessible(path)].count("Table") == len(pages)


def test_a_list_with_no_length_is_one_full_page(tmp_path):
    (page,) = pdfs.assert_sound(
        pdfs.built(kit_with(tmp_path, '[[list]]\nof = "Find"'), tmp_path / "o", "sheets") / "list.pdf"
    )
    assert len(set(re.findall(r"place\d+x", page.text))) > 12


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ('of = "Wether"', 2, 'nothing called "Wether"'),
        ('of = "Prices"', 2, '"Prices" has no table with a die'),
        ('of = "Hex"\ncolumn = "Spring"', 3, 'no column called "Spring"'),
        ('of = "Hex"\nfile = "rules"', 3, "two aids"),
        ('of = "Hex"\nrows = 10001', 3, "rows cannot be"),
    ],
)
def test_a_list_that_cannot_be_made_is_reported_on_its_line(tmp_path, lines, line, words):
    (problem,) = load(kit_with(tmp_path, f"[[list]]\n{lines}")).problems
    assert (problem.file, problem.line) == ("kit.toml", line) and words in problem.message


def test_a_generators_deck_shows_finished_sentences_and_its_seed_line_can_be_turned_off(tmp_path):
    decks = '[[deck]]\nprocedure = "Stranger"\ncards = 3\n[[deck]]\nprocedure = "Hex"\ncards = 2\ncolumn = "Winter"\n'
    folder = pdfs.built(kit_with(tmp_path, f'{decks}seed_line = false\nback = "Terrain"'), tmp_path / "out", "deck")
    for front, _ in cards_of(folder / "deck.pdf"):
        assert re.fullmatch(r"strangeran?[a-z]+whoowes[12]crownstoan?[a-z]+\.stranger·seedrollpress.*", front.text)
    cards = cards_of(folder / "deck-2.pdf")
    assert sorted(back.text for _, back in cards) == ["hex:winterice", "hex:wintersnowfield"]
    assert not [front for front, _ in cards if re.search("seed|meadow|marsh", front.text)]
