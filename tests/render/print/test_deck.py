import json
import re
import shutil
from collections import Counter

import pikepdf
import pypdfium2
import pytest
from msgspec import structs

from generator.aids.cards import deck_view
from generator.model.problems import SourceError
from generator.model.settings import Cards
from generator.play.chance import Chance
from generator.play.compiler import Program
from generator.play.deal import deal, deal_card
from generator.play.decks import deal_deck
from generator.play.records import deal_record
from generator.play.view import view_result
from generator.render.print.deck.rolled import RolledLayout
from generator.render.print.deck.typesetter import Typesetter
from generator.render.print.style import Paper, style_of
from generator.resources import BUNDLED_KIT
from tests import pdfs
from tests.support import FACTS, FIXTURES, rollpress, write_files

TINY = FIXTURES / "night-market"
POKER, TAROT = (180, 252), (198, 342)
MM = 72 / 25.4
LONG_WORD = "Pneumonoultramicroscopicsilicovolcanoxyz"


def grid(page, size=POKER, across=3, down=3):
    """The corners of a centred grid of cards."""
    left, top = (page.width - across * size[0]) / 2, (page.height - down * size[1]) / 2
    return [(left + n % across * size[0], top + n // across * size[1]) for n in range(across * down)]


def assert_inside_its_card(card, left, top):
    for char in card.chars:
        gaps = (char.left - left, char.top - top, left + card.width - char.right, top + card.height - char.bottom)
        assert min(gaps) >= 9, char
        assert char.size >= (6.5 if char.top > top + card.height - 30 else 8), char


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    return pdfs.built(BUNDLED_KIT, tmp_path_factory.mktemp("decks"), "deck")


def cards_of(path):
    cards = []
    for page in pdfs.assert_sound(path)[::2]:
        for corner in grid(page):
            cards.append(page.inside(*corner, *POKER).by_line())
            assert_inside_its_card(cards[-1], *corner)
    return cards


def expected_phrases(card, dealt):
    found, met = card["readings"]["sign"], card["readings"]["quarry"]
    rolls = {
        name: [s["roll"] for s in card["steps"] if s["table"] == name] for name in ("sign", "quarry", "disposition")
    }
    values, animal = met["values"], FACTS["quarry"][met["rows"]["quarry"] - 1]
    pack = f"×{values['number']}" if values["number"] > 1 else ""
    rerolls = "".join(f"→{roll}" for roll in rolls["quarry"][1:])
    yield f"{rolls['sign'][0]} sign {found['results']['sign']}"
    yield f"{rolls['quarry'][0]} {rerolls} quarry encounter starts here {animal['name']}" + pack
    yield f"{rolls['disposition'][0]} disposition {met['results']['disposition']} {values.get('what-it-does', '')}"
    yield from (
        f"T {values['toughness']}",
        f"HP {values['hp']}",
        f"food {values['food']}",
        f"quality {values['quality']}",
    )
    yield f"seed {dealt['seed']} · ed. {dealt['edition']} {card['number']}/50"
    if pack and found["marks"]:
        yield "◆ Sign: There is only one."
    if met["marks"] or found["marks"]:
        yield "Wrong. Eyes" if met["marks"] else "◆ Sign: Wrong. Eyes"
    if not found["stopped"] and found["values"]["quality"] != values["quality"]:
        yield f"◆ Sign: Quality {found['values']['quality']}"
    if rolls["sign"] == [6] and found["rows"]["disposition"] != met["rows"]["disposition"]:
        roll = rolls["disposition"][0]
        yield f"◆ Sign: {roll} − 2 = {roll - 2}: {found['results']['disposition']}"


@pytest.mark.parametrize("region", [None, *FACTS["regions"]])
def test_each_printed_card_is_the_card_that_was_dealt(printed, region):
    listing = json.loads(rollpress("deal", BUNDLED_KIT, "--json", *["--region", region] * bool(region)).stdout)
    cards = cards_of(printed / (f"deck-{region}.pdf" if region else "deck.pdf"))
    assert len(cards) == 54
    for dealt, card in zip(listing["cards"], cards, strict=False):
        assert not pdfs.missing([card], list(expected_phrases(dealt, listing))), dealt["number"]
    assert not [card for card in cards if re.search("†|sothesame|no\\.\\d|qualityroll", card.text)]
    references = ["Reshuffle for each expedition", "Reflex Challenge", "The Dreamer Stirs", "Aaron Carlson"]
    assert [pdfs.missing([card], [phrase]) for card, phrase in zip(cards[50:], references, strict=True)] == [[]] * 4


def test_another_seeds_deal_does_not_match_the_print(printed):
    listing = json.loads(rollpress("deal", BUNDLED_KIT, "--json", "--seed", "other").stdout) | {"seed": "thaw"}
    pairs = zip(listing["cards"], cards_of(printed / "deck.pdf"), strict=False)
    assert sum(bool(pdfs.missing([card], list(expected_phrases(dealt, listing)))) for dealt, card in pairs) > 45


def test_the_fullest_cards_that_any_seed_could_deal_fit_one_face(kit):
    procedure, program = kit.procedure("hunt"), Program(kit)
    usual = deal(kit, procedure, None, "thaw", 1)

    def card(sign, quarry, luck):
        return deal_card(program, procedure, usual.tables, {}, 1, [[sign], list(quarry), [7]], Chance(str(luck)))

    def pack(luck):
        return view_result(card(10, (6,), luck).results[1])[0].value_in("number")

    ten_wolves = next(luck for luck in range(999) if pack(luck) == 10)
    cards = [
        card(sign, (*[10] * rerolls, animal), ten_wolves)
        for sign in range(1, 11)
        for animal in range(1, 10)
        for rerolls in (0, 6)
    ]
    view = deck_view(kit, kit.settings.deck[0], structs.replace(usual, cards=tuple(cards)))
    (laid_out,) = RolledLayout(Typesetter(style_of(kit, None, True), Paper(612, 792), Cards())).lay_out([view])
    assert len(laid_out) == len(view.cards)
    bands = {placed.piece for card in laid_out for placed in card.front.placed if 'class="band"' in placed.piece}
    assert len(bands) == 1


def test_no_fill_hides_any_text(printed):
    with pypdfium2.PdfDocument(printed / "deck.pdf") as document:
        picture = document[0].render(scale=4, grayscale=True).to_pil()
    for char in pdfs.read(printed / "deck.pdf")[0].chars:
        ink = picture.crop((char.left * 4 - 1, char.top * 4 - 1, char.right * 4 + 1, char.bottom * 4 + 1))
        assert ink.getextrema()[0] < 170, char


def test_backs_give_nothing_away(printed):
    with pypdfium2.PdfDocument(printed / "deck-open-ice.pdf") as document:
        pictures = [document[number].render(scale=1).to_pil() for number in range(1, 12, 2)]
    assert len({picture.tobytes() for picture in pictures}) == 1
    page = pdfs.read(printed / "deck-open-ice.pdf")[1]
    assert {page.inside(*corner, *POKER).text for corner in grid(page)} == {"thehuntopenice"}


@pytest.mark.parametrize("place", range(6))
def test_the_checklist_is_one_sheet_with_a_fair_sample_of_the_same_hunts(printed, kit, place):
    pages = pdfs.assert_sound(printed / "expedition.pdf")
    assert len(pages) == 2 and "†" not in pages[0].text
    region = [None, *kit.regions.values()][place]
    cards = deal_record(kit, deal_deck(kit, kit.settings.deck[0], region))["cards"]
    sample = [
        card
        for card in cards
        if not pdfs.missing(
            [pages[place // 3]],
            [
                f"{card['number']} {card['steps'][0]['roll']} {card['readings']['sign']['results']['sign']}"
                + "→".join(str(step["roll"]) for step in card["steps"][1:-1])
                + card["readings"]["quarry"]["results"]["quarry"]
            ],
        )
    ]
    assert len(sample) == 8

    def traits(card):
        found, met = card["readings"]["sign"], card["readings"]["quarry"]
        return {("sign", found["rows"]["sign"]), *met["rows"].items(), *found["marks"], *met["marks"]}

    in_deck, in_sample = (Counter(trait for card in some for trait in traits(card)) for some in (cards, sample))
    assert all(abs(in_sample[trait] - count * 8 / 50) < 1.25 for trait, count in in_deck.items())


def test_toughness_and_hp_are_large_and_an_omens_beast_looks_as_wrong_as_a_rolled_one(printed, kit):
    dealt = deal_record(kit, deal_deck(kit, kit.settings.deck[0], kit.region("white-march")))["cards"][:9]
    page = pdfs.read(printed / "deck-white-march.pdf")[0]
    with pypdfium2.PdfDocument(printed / "deck-white-march.pdf") as document:
        picture = document[0].render().to_pil()
    grounds = {}
    for card, (left, top) in zip(dealt, grid(page), strict=True):
        large = [char.text for char in page.inside(left, top, *POKER).chars if char.size > 15 and char.text.isdigit()]
        values = card["readings"]["quarry"]["values"]
        assert f"{values['toughness']}{values['hp']}" in "".join(large)
        kind = "rolled" if card["readings"]["quarry"]["marks"] else "omen" if card["readings"]["sign"]["marks"] else ""
        grounds[kind] = picture.getpixel((left + 5, top + 150))
    assert grounds["omen"] == grounds["rolled"] != grounds[""]


def centre(page):
    chars = page.chars
    across = min(c.left for c in chars) + max(c.right for c in chars)
    return across / 2, (min(c.top for c in chars) + max(c.bottom for c in chars)) / 2


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize(
    ("paper", "size", "across", "down"),
    [("letter", "poker", 3, 3), ("a4", "poker", 3, 3), ("a5", "poker", 2, 2), ("a4", "tarot", 2, 2)],
)
def test_each_back_lies_behind_its_front(tmp_path, backs, paper, size, across, down):
    folder = pdfs.built(TINY, tmp_path, "deck", paper=paper, cards__backs=backs, cards__size=size)
    pages, card = pdfs.assert_sound(folder / "deck.pdf"), POKER if size == "poker" else TAROT
    fronts = 0
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert "printat100%" in front.text
        for left, top in grid(front, card, across, down):
            face = front.inside(left, top, *card)
            assert_inside_its_card(face, left, top)
            mirrored = (
                (front.width - left - card[0], top) if backs == "long-edge" else (left, front.height - top - card[1])
            )
            behind = back.inside(*mirrored, *card)
            assert bool(face.chars) == bool(behind.chars)
            if face.chars:
                fronts += 1
                assert centre(behind)[0] == pytest.approx(mirrored[0] + card[0] / 2, abs=1.5)
                assert {char.angle for char in behind.chars} == {0 if backs == "long-edge" else 180}
    assert fronts == 11  # The last sheet is part filled.


def test_an_offset_moves_only_the_backs(tmp_path):
    plain = pdfs.read(pdfs.built(TINY, tmp_path / "a", "deck") / "deck.pdf")
    folder = pdfs.built(TINY, tmp_path / "b", "deck", cards__offset=(2.0, -1.0), cards__calibration=True)
    moved = pdfs.read(folder / "deck.pdf")
    assert moved[0] == plain[0]
    before, after = (centre(pages[1].inside(*grid(pages[1])[4], *POKER)) for pages in (plain, moved))
    assert (after[0] - before[0], after[1] - before[1]) == pytest.approx((2 * MM, -MM), abs=0.02)
    front, back = pdfs.assert_sound(folder / "calibration.pdf")
    zeros = [char for char in back.chars if char.text == "0" and char.size == 8]
    assert any(abs((char.left + char.right) / 2 - back.width / 2 - 2 * MM) < 0.5 for char in zeros)
    assert "now2,-1" in front.text


def test_fold_over_puts_each_back_upside_down_below_its_front(tmp_path):
    pages = pdfs.assert_sound(pdfs.built(TINY, tmp_path, "deck", cards__backs="fold") / "deck.pdf")
    pairs = [
        (page.inside(left, top, *POKER), page.inside(left, top + 252, *POKER))
        for page in pages
        for left, top in grid(page, POKER, 4, 2)[:4]
    ]
    assert [({c.angle for c in a.chars}, {c.angle for c in b.chars}) for a, b in pairs[:11]] == [({0}, {180})] * 11
    assert not pairs[11][0].chars and not pairs[11][1].chars


def test_fronts_only_has_a_cross_at_every_corner(tmp_path):
    path = pdfs.built(TINY, tmp_path, "deck", cards__backs="none", look__ink_saver=True) / "deck.pdf"
    first, _ = pdfs.assert_sound(path)
    with pypdfium2.PdfDocument(path) as document:
        picture = document[0].render(scale=4, grayscale=True).to_pil()
    for left, top in grid(first):
        for x, y, dx, dy in ((left, top, 3, 0), (left, top, 0, 3), (left + 180, top + 252, -3, 0)):
            assert picture.getpixel(((x + dx) * 4, (y + dy) * 4)) < 128


def test_a_print_shop_gets_one_card_a_page_with_bleed(tmp_path):
    path = pdfs.built(TINY, tmp_path, "deck", cards__backs="shop") / "deck.pdf"
    assert len(pdfs.assert_sound(path, margin=18)) == 22  # The bleed, and then the safe margin.
    with pikepdf.open(path) as pdf:
        assert {(*page.MediaBox, *page.TrimBox) for page in pdf.pages} == {(0, 0, 198, 270, 9, 9, 189, 261)}
    with pypdfium2.PdfDocument(path) as document:
        assert all(document[n].render().to_pil().getpixel((0, 0))[:3] != (255, 255, 255) for n in (0, 1))


def test_the_top_band_is_one_height(printed):
    with pypdfium2.PdfDocument(printed / "deck.pdf") as document:
        pictures = [document[number].render(scale=2, grayscale=True).to_pil() for number in range(0, 12, 2)]
    corners = grid(pdfs.Page(612, 792, []))
    depths = {
        next(down for down in range(20, 200) if picture.getpixel((left * 2 + 10, top * 2 + down)) < 150)
        for picture in pictures
        for left, top in corners
    }
    assert len(depths) == 1


def test_a_deck_is_tagged_and_its_art_described(printed):
    tags = pdfs.assert_accessible(printed / "deck.pdf")
    assert [role for role, _ in tags].count("Sect") == 54
    assert [role for role, _ in tags].count("Figure") == 50


def styled_kit(folder, css):
    shutil.copytree(TINY, folder)
    settings = (folder / "kit.toml").read_text()
    return write_files(folder, {"own.css": css, "kit.toml": f'look.stylesheet = "own.css"\n{settings}'})


@pytest.mark.parametrize("css", [".piece { opacity: 1 }", "div { opacity: 1 !important }"])
def test_a_stylesheet_cannot_make_the_pieces_opaque(tmp_path, css):
    styled = pdfs.built(styled_kit(tmp_path / "kit", css), tmp_path / "styled", "deck")
    assert pdfs.read(styled / "deck.pdf") == pdfs.read(pdfs.built(TINY, tmp_path / "plain", "deck") / "deck.pdf")


@pytest.mark.parametrize("css", [".piece { display: none }", "body { opacity: 0.5 }"])
def test_a_stylesheet_that_takes_the_pieces_away_is_reported(tmp_path, css):
    with pytest.raises(SourceError) as error:
        pdfs.built(styled_kit(tmp_path / "kit", css), tmp_path / "out", "deck")
    assert [problem.code for problem in error.value.problems] == ["template"]


def wordy_cards(folder, words):
    """The fronts of a two-step deck with no art, and what its second card says."""
    text = " ".join(f"q{n}" for n in range(words))
    rules = (
        "## Night\n\nRolls in order: Hour, Tale\n\n## Hour\n\n| d2 | Hour |\n|-|-|\n| 1 | Dusk |\n| 2 | Dawn |\n\n"
        f"## Tale\n\n| d2 | Tale |\n|-|-|\n| 1 | {LONG_WORD} |\n| 2 | {text} |\n"
    )
    source = write_files(folder / "kit", {"a.md": rules, "kit.toml": '[[deck]]\nprocedure = "Night"\ncards = 2\n'})
    return [card for card in cards_of(pdfs.built(source, folder / "out", "deck") / "deck.pdf") if card.chars], text


@pytest.mark.parametrize(("words", "sizes"), [(20, (12, 15)), (130, (9, 11)), (190, (8, 8.5))])
def test_with_no_art_type_takes_the_room_and_only_an_overfull_card_shrinks(tmp_path, words, sizes):
    cards, text = wordy_cards(tmp_path, words)
    (full,) = [card for card in cards if not pdfs.missing([card], [text])]
    assert sizes[0] <= pdfs.commonest_size(full) <= sizes[1]
    assert not pdfs.missing(cards, [LONG_WORD])


def test_a_card_that_cannot_fit_continues_on_another(tmp_path):
    cards, text = wordy_cards(tmp_path, 300)
    parts = [card for card in cards if re.search(r"[12]of2", card.text)]
    assert len(cards) == 3 and len(parts) == 2
    assert [word for card in parts for word in re.findall(r"q\d+", card.text)] == text.split()
