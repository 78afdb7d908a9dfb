"""The catalogues, and a kit's own words."""

import subprocess
import sys
import tomllib

import pytest

from generator.check.report import proofread
from generator.model.text import say
from generator.words.catalogue import load_language
from generator.words.language import worded, writing_in
from tests.cli.calling import call
from tests.support import write_files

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
    report = proofread(write_files(tmp_path, {"a.md": "A", "kit.toml": f"[words]\n\n{line}"}))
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
