"""The catalogues, and a kit's own words."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from generator.check.report import proofread
from generator.model.text import say
from generator.parse.files import Source
from generator.play.decks import deal_deck
from generator.resources import PACKAGE
from generator.words.catalogue import (
    ALL_MESSAGES,
    as_forms,
    english_forms,
    is_translated,
    load_language,
    read_catalogue,
    slots_in,
)
from generator.words.extract import extract
from generator.words.language import worded, writing_in
from tests.cli.calling import call
from tests.privacy.test_editions import pages_of
from tests.support import FIXTURES, write_files

CARDS = {"{count} card": ("{count} karta", "{count} karty", "{count} kart")}


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("pl", {0: "kart", 1: "karta", 2: "karty", 5: "kart", 12: "kart", 22: "karty", 1001: "kart", 1012: "kart"}),
        ("fr-CA", {0: "karta", 1: "karta", 2: "karty", 101: "karty"}),
        ("ja", {1: "karta", 7: "karta"}),
        ("qqq", {0: "karty", 1: "karta"}),
    ],
)
def test_plurals_follow_the_language(code, counts):
    with writing_in(load_language(code, CARDS)):
        for count, noun in counts.items():
            text = say("{count} card", "{count} cards", count=count)
            assert text.translated == worded("{count} card", "{count} cards", count=count) == f"{count} {noun}"
            assert text.plain.endswith(("card", "cards"))


@pytest.mark.parametrize(
    ("line", "code", "severity"),
    [
        ('"Secrt" = "x"', "words", "warning"),
        ('"Secret: {title}" = "{titre}"', "words", "error"),
        ('"Secret: {title}" = "{title.nodes}"', "words", "error"),
        ('"Secret" = "{"', "words", "error"),
        ('"Secret" = []', "words", "error"),
        ('"Secret" = 3', "settings", "error"),
        ('private = ["gm"]', "unknown-key", "error"),
    ],
)
def test_a_wrong_wording_is_located(tmp_path, line, code, severity):
    report = proofread(Source(write_files(tmp_path, {"a.md": "A", "kit.toml": f"[words]\n\n{line}"})))
    assert [(p.file, p.line, p.code, p.severity) for p in report.problems] == [("kit.toml", 3, code, severity)]


def test_the_listed_words_can_be_pasted_back_and_changed(tmp_path):
    source = write_files(tmp_path / "kit", {"a.md": "> [!secret]\n> A", "kit.toml": 'language = "it"'})
    listed = call("words", source, "--missing").stdout
    assert tomllib.loads(listed)["words"]["Secret"] == "Secret"
    for wording in ("Segreto", "<Mistero>"):
        write_files(source, {"kit.toml": 'language = "it"\n' + listed.replace('= "Secret"', f'= "{wording}"')})
        call("build", source, "--referee", "--strict", "--only", "site", "--out", tmp_path / "out")
    assert "&lt;Mistero&gt;" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert call("words", source, "--missing").stdout == "[words]\n"


def test_a_roll_in_a_french_kit_does_not_load_babel(tmp_path):
    write_files(tmp_path, {"a.md": "| d2 | A |\n|-|-|\n| 1-2 | b |", "kit.toml": 'language = "fr"'})
    command = [sys.executable, "-X", "importtime", "-m", "generator", "roll", "a", str(tmp_path)]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "generator.words.language" in imported and "babel" not in imported


def test_the_list_of_messages_is_that_of_the_source():
    """If not, run `python -m generator.words.extract`."""

    def listed(catalogue):
        return {
            as_forms(each.id): any(file.endswith(".js") for file, _ in each.locations) for each in catalogue if each.id
        }

    assert listed(read_catalogue(ALL_MESSAGES)) == listed(extract())


@pytest.mark.parametrize("code", ["fr", "de", "es"])
def test_every_message_has_a_translation_with_the_same_slots(code):
    catalogue = read_catalogue(f"{code}.po")
    assert "Model-translated" in catalogue.header_comment
    for english, forms in english_forms().items():
        assert is_translated(catalogue[english]), english
        assert [*map(slots_in, as_forms(catalogue[english].string))] == [*map(slots_in, forms)], english


def test_layout_never_measures_or_prints_the_english_of_a_text():
    assert [path.name for path in (PACKAGE / "render").rglob("*.py") if ".plain" in path.read_text("utf-8")] == []


def test_an_edition_and_its_cards_do_not_depend_on_the_language(tmp_path):
    source = shutil.copytree(FIXTURES / "traversee", tmp_path / "kit")
    settings = (source / "kit.toml").read_text(encoding="utf-8")
    deals = []
    for code in ("en", "fr", "de"):
        write_files(source, {"kit.toml": settings.replace('"fr"', f'"{code}"')})
        kit = proofread(Source(source)).usable_kit()
        with writing_in(kit.language):
            deals.append(deal_deck(kit, kit.settings.deck[0], kit.region("hiver")))
    assert [(deal.edition, deal.cards) for deal in deals[1:]] == [(deals[0].edition, deals[0].cards)] * 2


def test_french_has_a_space_before_each_colon_of_ours(tmp_path):
    call("build", FIXTURES / "traversee", "--only", "deck", "--only", "sheets", "--out", tmp_path)
    call("export", "obsidian", FIXTURES / "traversee", "--out", tmp_path)
    texts = [page for path in tmp_path.rglob("*.pdf") for page in pages_of(path)]
    texts += [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.md")]
    assert "CA\u00a0: 12" in " ".join(texts) and re.findall(r"\w+(?<!dice)[:;] ", " ".join(texts)) == []


@pytest.mark.parametrize("letter", ["W", "d"])
def test_our_dice_have_the_authors_letter_and_a_table_with_no_name_is_named_in_german(tmp_path, letter):
    text = f"# {letter}6\n\n| {letter}6 | |\n|-|-|\n| 1-6 | Regen |"
    kit = proofread(Source(write_files(tmp_path, {"a.md": text, "kit.toml": 'language = "de"'}))).usable_kit()
    with writing_in(kit.language):
        assert [(table.name, table.dice.label) for table in kit.tables.values()] == [("Tabelle", f"{letter}6")]
