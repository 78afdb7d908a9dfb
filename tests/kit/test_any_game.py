"""The engine knows no game."""

import json
import re

from generator.resources import BUNDLED_KIT, PACKAGE, TEMPLATES
from tests import pdfs
from tests.support import FIXTURES, edited_kit, rollpress

RENAMED = {
    "Quarry": "Prize",
    "Sign": "Hint",
    "Disposition": "Mood",
    "Toughness": "Guard",
    "HP": "Life",
    "Quality": "Worth",
    "Number": "Count",
    "Food": "Meals",
    "Wrong": "Odd",
    "Ration Die": "Supply",
    "Ration Dice": "Supplies",
    "Hunt": "Foray",
    "Track": "Print",
}


def test_no_word_of_the_game_is_in_the_engine():
    words = r"\b(quarry|wolf|wolves|rations?|hunts?|hinterlands|dreamer|larder|forage|disposition|meltlands|open.ice)\b"
    paths = [*PACKAGE.rglob("*.py"), *(path for path in TEMPLATES.rglob("*") if path.is_file())]
    found = {path.name: re.findall(words, path.read_text(encoding="utf-8"), re.I) for path in paths}
    # `init` offers a copy of the bundled kit by its name.
    assert {name: hits for name, hits in found.items() if {hit.lower() for hit in hits} - {"hinterlands"}} == {}


def test_an_unrelated_kit_gets_every_aid(tmp_path):
    folder = pdfs.built(FIXTURES / "night-market", tmp_path)
    printed = {path.stem: pdfs.assert_sound(path) for path in folder.glob("*.pdf")}
    assert set(printed) == {"screen", "sheets", "stall", "deck", "deck-docks", "rules"}
    for name in ("screen", "stall", "deck", "deck-docks", "rules"):
        assert not pdfs.missing(printed[name], ["Paper tigers"])
    assert not pdfs.missing(printed["sheets"], ["Patience", "spent", "On average 18 10 4"])
    assert "Night market" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_renaming_tables_and_columns_changes_only_the_names(tmp_path):
    source = edited_kit(tmp_path / "kit")
    for path in [*source.glob("*.md"), source / "kit.toml"]:
        text = path.read_text(encoding="utf-8")
        for old, new in RENAMED.items():
            text = re.sub(rf"\b{old}\b", new, text)
            text = re.sub(
                rf"(?<=[-#.]){old.lower()}\b(?=[-)\]])|^{old.lower()}(?= = \"#)", new.lower(), text, flags=re.M
            )
        path.write_text(text, encoding="utf-8")

    def numbers(folder, reading, columns):
        cards = json.loads(rollpress("deal", folder, "--json", "--region", "open-ice").stdout)["cards"]
        readings = [card["readings"][reading] for card in cards]
        rolls = [[step["roll"] for step in card["steps"]] for card in cards]
        return rolls, [
            (list(r["rows"].values()), len(r["marks"]), [r["values"].get(c) for c in columns]) for r in readings
        ]

    before = numbers(BUNDLED_KIT, "sign", ["toughness", "hp", "number", "food", "quality"])
    assert numbers(source, "hint", ["guard", "life", "count", "meals", "worth"]) == before
    folder = pdfs.built(source, tmp_path / "out")
    assert len(pdfs.read(folder / "prize.pdf")) == 6
    assert pdfs.missing(pdfs.read(folder / "deck.pdf"), ["Mood", "Worth", "Disposition"]) == ["Disposition"]
