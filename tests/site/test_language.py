"""In a pseudo-language, any real word that the kit's author did not write is one that the catalogue missed."""

import json
import re
import shutil
from html.parser import HTMLParser

import pikepdf
import pytest

from generator.words.catalogue import english_forms
from tests.cli.calling import call
from tests.privacy.test_editions import pages_of
from tests.support import FIXTURES

FRENCH_KIT = FIXTURES / "traversee"
NOT_ENGLISH = {"rollpress", "pdf", "offset", "lundi", "janvier", "janv"}  # An option, and the browser's own dates.
SPOKEN = ("alt", "title", "aria-label", "placeholder", "data-label")
ALL_SHOWN = """() => {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT), words = [];
  for (let node; (node = walker.nextNode()); )
    if (!node.parentElement.closest("script, style, noscript")) words.push(node.data);
  for (const each of document.querySelectorAll("*")) words.push(...SPOKEN.map((name) => each.getAttribute(name)));
  return words.join(" ");
}""".replace("SPOKEN", json.dumps(SPOKEN))


def pseudo(wording):
    return re.sub(r"(\{[^}]*\})|[^\W\d_]", lambda match: match[1] or "ž", wording)


def words_in(text):
    """Without dice, and without editions and other hashes."""
    text = re.sub(r"\b(?=\w*\d)\w+|\b[a-f]{4}\b", " ", text.lower())
    return set(re.findall(r"[^\W\d_ž]{3,}", text))


AUTHORS_TEXT = " ".join(path.read_text(encoding="utf-8") for path in FRENCH_KIT.glob("*.md"))
AUTHORS_TEXT += " ".join(re.findall(r'"(.*?)"|Ada|Basile', (FRENCH_KIT / "kit.toml").read_text(encoding="utf-8")))
AUTHORS_WORDS = words_in(re.sub(r"\[!\w+\]|(?m:^[ -]*[a-z_]+:)", "", AUTHORS_TEXT)) | {"ada", "basile"}


def missed(text):
    return words_in(text) - AUTHORS_WORDS - NOT_ENGLISH


class Shown(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.words = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.words += [value or "" for name, value in attributes if name in SPOKEN]

    def handle_data(self, data):
        self.words += [] if self.cdata_elem in ("script", "style") else [data]


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    source = shutil.copytree(FRENCH_KIT, folder / "kit")
    lines = (
        f"{json.dumps(english)} = {json.dumps([*map(pseudo, forms)])}" for english, forms in english_forms().items()
    )
    with (source / "kit.toml").open("a", encoding="utf-8") as settings:
        settings.write("\n[words]\n" + "\n".join(lines))
    for command in (["build"], ["export", "json"], ["export", "obsidian"], ["export", "foundry"], ["export", "cards"]):
        call(*command, source, "--referee", "--out", folder / "out")
    return folder / "out"


def test_no_page_has_a_word_of_ours_in_english(output):
    pages = {path.name: " ".join(Shown(path.read_text(encoding="utf-8")).words) for path in output.rglob("*.html")}
    assert len(pages) > 12 and all("žž" in text for text in pages.values())
    assert {name: words for name, text in pages.items() if (words := missed(text))} == {}


def test_no_pdf_has_one_in_its_text_bookmarks_fields_or_descriptions(output):
    found = {}
    for path in output.rglob("*.pdf"):
        with pikepdf.open(path) as pdf:
            objects = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
            labels = [each.get(key) for each in objects for key in ("/Title", "/TU", "/Alt", "/Contents")]
            text = " ".join([*pages_of(path), *(str(each) for each in labels if isinstance(each, pikepdf.String))])
        # A PDF's text comes back with words split or run together, so look only for whole words of our English.
        found[path.name] = missed(text) & words_in(" ".join(english_forms()))
    assert len(found) > 8 and {name: words for name, words in found.items() if words} == {}


def test_no_export_has_one(output):
    def values(data, key=""):
        if isinstance(data, dict):
            return [text for name, inner in data.items() for text in values(inner, name)]
        if isinstance(data, list):
            return [text for inner in data for text in values(inner, key)]
        return [data] if key in ("name", "title", "text", "description", "sentence", "content", "empty") else []

    texts = {}
    for path in (*output.glob("kit.json"), *output.glob("foundry/**/*.json")):
        markup = " ".join(map(str, values(json.loads(path.read_text(encoding="utf-8")))))
        texts[path.name] = re.sub(r"<[^>]*>|&\w+;|@\w+\[[^\]]*\]|\[\[[^\]]*\]\]", " ", markup)
    for path in output.glob("obsidian/**/*.md"):
        texts[path.name] = re.sub(r"`[^`]*`|\^[\w-]+|&\w+;|dice:|\[\[[^\]]*\]\]", " ", path.read_text(encoding="utf-8"))
    for path in output.glob("cards/*/*/import.txt"):  # The lines below name the fields of an English dialog.
        texts[str(path)] = path.read_text(encoding="utf-8").partition("\n")[0]
    assert len(texts) > 10 and {name: words for name, text in texts.items() if (words := missed(text))} == {}


def test_the_pictures_of_cards_follow_the_language(output, tmp_path):
    """They are drawn from the same pages as the decks above, and have no text to read back."""
    call("export", "cards", FRENCH_KIT, "--referee", "--out", tmp_path)
    (french,), (other,) = (folder.glob("cards/noyes/fronts/001-*.png") for folder in (tmp_path, output))
    assert french.read_bytes() != other.read_bytes()


@pytest.mark.parametrize("name", ["run-journée.html", "voyage.html", "tracker.html"])
def test_no_script_shows_one_whatever_is_pressed(visit, output, name):
    page = visit(output / name, viewport={"width": 1366, "height": 850})
    page.clock.set_fixed_time("2024-01-15T12:00:00Z")
    seen = []
    page.on("dialog", lambda dialog: (seen.append(dialog.message), dialog.accept()))
    page.fill("[type=search]", "torche")
    for turn in range(30):
        page.evaluate(
            """(turn) => {
              const all = [...document.querySelectorAll("button:enabled, summary")].filter((b) => b.checkVisibility());
              all[(turn * 7 + (turn >> 3)) % all.length].click();
            }""",
            turn,
        )
        page.wait_for_timeout(15)
        seen.append(page.evaluate(ALL_SHOWN))
    assert len(set(seen)) > 1 and missed(" ".join(seen)) == set()
