"""A game that shares nothing with the bundled one gets every aid, from Markdown and kit.toml alone."""

import re
from contextlib import closing
from fractions import Fraction

import pypdfium2
import pytest

from generator.check.report import load
from generator.cli.init import STARTER
from tests.cli.calling import call, call_json

KIT = STARTER / "content"
SEASONS = ("summer", "autumn", "winter")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("starter")
    call("build", KIT, "--out", out, "--strict")
    return out


def text_of(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).lower().split())


def test_it_needs_no_code_and_shares_no_names(kit):
    assert {path.suffix for path in KIT.rglob("*") if path.is_file()} == {".md", ".toml", ".svg"}
    starter = load(KIT).usable_kit(strict=True)
    ours, theirs = ({table.id for table in each.tables.values()} | set(each.regions) for each in (starter, kit))
    assert not ours & theirs
    assert [starter.tables[ref].dice.label for ref in starter.procedures[0].steps] == ["2d6", "d6", "d66", "d6"]
    assert starter.usage_dice[0].sizes[-1] == 4


def test_it_has_a_generator_and_a_branch():
    passengers = [roll["text"] for roll in call_json("roll", "passenger", KIT, "--times", 60, "--seed", "a")["rolls"]]
    assert all(re.fullmatch(r"[\w ]+, (a [bl]|an [aeu])[\w -]+, offers \d+ shillings [\w ]+\.", p) for p in passengers)
    # Half of all landfalls go straight to the passenger, and three in four of those that meet the officer go on.
    assert call_json("odds", "landfall", KIT)["expected"]["passenger"] == [str(Fraction(1, 2) + Fraction(2, 6) * 3 / 4)]


def test_its_odds_are_those_worked_by_hand():
    report = call_json("odds", "passage", KIT, "--pass", "1/2")
    assert Fraction(report["finished"]) == 1 - Fraction(1, 36) / 2
    assert Fraction(report["marks"]["murky"]) == Fraction(2 + 3, 36)
    assert call_json("odds", "weather", KIT, "--region", "winter")["rows"][0]["odds"] == "1/10"
    assert Fraction(call_json("odds", "lamp-oil", KIT)["sizes"][0]["mean"]) == Fraction(10 + 8 + 6 + 4, 3)


@pytest.mark.parametrize(
    ("aid", "words"),
    [
        ("screen", ["tempest", "a light below", "pickled eel", "sailing dark"]),
        ("log", ["d10", "d4", "dark", "leaks"]),
        ("weather", ["spring", *SEASONS]),
        ("rules", ["outer skerries", "show a light"]),
    ],
)
def test_it_gets_each_aid(built, aid, words):
    text = text_of(built / f"print/{aid}.pdf")
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize("season", SEASONS)
def test_its_cards_are_the_deal_with_nested_rolls_made(built, season):
    text = text_of(built / f"print/deck-{season}.pdf")
    readings = [card["readings"]["weather"] for card in call_json("deal", KIT, "--region", season)["cards"]]
    cargo = [further["results"]["cargo"] for reading in readings for further in reading["follow_ups"]]
    assert cargo
    for result in [*cargo, *(result for reading in readings for result in reading["results"].values())]:
        assert result.lower() in re.sub(r" \(\w+\)", "", text)


def test_its_site_links_to_the_aids_and_hides_the_comments(built):
    pages = "".join(path.read_text(encoding="utf-8") for path in built.glob("*.html"))
    assert "Revenue cutter" in pages and "print/deck-winter.pdf" in pages and "This is a comment" not in pages
