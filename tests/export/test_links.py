"""An exported table, rolled as the other program would roll it, gives what `rollpress roll` gives."""

import html
import json
import random
import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import sync_playwright

from generator.check.report import load
from generator.export import flat, schema
from generator.export.forms import export
from generator.export.notation import dice_roller_formula, foundry_formula
from generator.parse.dice import parse_dice
from tests.cli.calling import call, call_json
from tests.site.browsing import launch_chromium
from tests.support import FIXTURES, write_files

TALES = FIXTURES / "tales.md"
ROLLS = 1500
# Each exported table, and the arguments of `roll` that mean the same.
SAME_AS = {name: [name] for name in ("Beast", "Feud", "Loot", "Hoard", "Inn", "Sky", "Luck", "Pool", "Best", "Fish")}
SAME_AS |= {"Inn: Second": ["Inn", "--column", "Second"], "Sky: Winter": ["Sky", "--column", "Winter"]}


def words_of(result):
    """The programs set follow-ups apart in their own ways."""
    return tuple(re.findall(r"[^\s.:;,→·]+", re.sub(r"\d+(?= coins)", "some", result)))


@pytest.fixture(scope="module")
def tales():
    return load(TALES).usable_kit(strict=True)


@pytest.fixture(scope="module")
def expected():
    rolls = {
        name: call_json("roll", how[0], TALES, *how[1:], "--times", ROLLS, "--seed", 1) for name, how in SAME_AS.items()
    }
    return {name: Counter(words_of(roll["text"]) for roll in each["rolls"]) for name, each in rolls.items()}


def assert_alike(name, results, expected):
    found = Counter(map(words_of, results))
    for result in found | expected[name]:
        ours, theirs = expected[name][result], found[result]
        assert abs(ours - theirs) <= 4 * (ours + theirs) ** 0.5, (name, result, ours, theirs)


class Vault:
    """Rolls as Dice Roller's README says: by the header's dice, and then each call in the row."""

    def __init__(self, files):
        self.notes = {Path(name).stem: data.decode() for name, data in files.items()}
        self.chance = random.Random(1)

    def total(self, formula):
        def throw(die):
            count, sides, explosions, target = (int(part or 0) for part in die.groups())
            faces = [self.chance.randint(1, sides) for _ in range(count)]
            while faces[-1] == sides and len(faces) <= explosions:
                faces.append(self.chance.randint(1, sides))
            return str(sum(face >= target if target else face for face in faces))

        return eval(re.sub(r"(\d+)d(\d+)(?:!(\d+))?(?:>=(\d+))?", throw, formula))

    def roll(self, formula):
        if not (link := re.fullmatch(r"\[\[(.+)#\^([a-z0-9-]+)]]", formula)):
            return str(self.total(formula))
        blocks = self.notes[link[1]].strip().split("\n\n")
        head, _, *rows = (line[2:-2].split(" | ") for line in blocks[blocks.index(f"^{link[2]}") - 1].split("\n"))
        total = self.total(head[0].removeprefix("dice: "))
        (row,) = (text for key, text in rows if int(key.split("-")[0]) <= total <= int(key.split("-")[-1]))
        assert "$" not in row
        return re.sub(r"`dice: (.*?)`", lambda inner: self.roll(inner[1]), row)


def test_obsidian_rolls_what_the_terminal_rolls(tales, expected):
    vault = Vault(export(tales, "obsidian").files)
    for name in SAME_AS:
        stem = name.lower().replace(": ", "-")
        assert_alike(name, [html.unescape(vault.roll(f"[[{stem}#^{stem}]]")) for _ in range(ROLLS)], expected)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


def world_with(browser, files):
    """A page in which the module has been loaded, and no hook has yet been called."""
    module = {Path(name).name: data for name, data in files.items() if "/rollpress-" in name}
    page = browser.new_page()

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(body=module.get(name, b""), content_type="text/javascript" if name else "text/html")

    page.route("**/*", serve)
    page.goto("http://localhost/")
    page.add_script_tag(path=Path(__file__).with_name("foundry_world.js"))
    page.evaluate("name => import(`/${name}`).then(() => {})", json.loads(module["module.json"])["esmodules"][0])
    return page


DRAW = r"""async ([name, times]) => {
  const [table] = game.tables.filter((each) => each.name === name && game.folders.get(each.folder).name === "Tales");
  const said = [];
  while (said.length < times) {
    const words = (await table.roll()).results.map((each) => each.description).join(" ");
    said.push(words.replace(/\[\[(.*?)]]/g, (_, formula) => total(formula)));
  }
  return said;
}"""


def test_foundry_rolls_what_the_terminal_rolls(tales, expected, browser):
    page = world_with(browser, export(tales, "foundry").files)
    page.evaluate("async () => { hooks.init(); await hooks.ready(); }")
    for name in SAME_AS:
        assert_alike(name, map(html.unescape, page.evaluate(DRAW, [name, ROLLS])), expected)


def test_with_the_module_turned_off_links_still_roll_and_never_go_too_deep(tales, browser):
    page = world_with(browser, export(tales, "foundry").files)
    page.evaluate("hooks.ready()")
    assert all(re.search(r"moth\. An? \w+|cat", said) for said in page.evaluate(DRAW, ["Feud", 50]))
    assert any("@UUID" in said for said in page.evaluate(DRAW, ["Loot", 3000]))


def test_the_module_asks_before_it_replaces_tables_and_leaves_others_alone(tales, browser):
    page = world_with(browser, export(tales, "foundry").files)
    names = page.evaluate("""async () => {
      game.tables.set("mine", { name: "Mine" });
      await hooks.ready();
      const id = game.tables.filter((each) => each.name === "Fish")[0].id;
      const names = [];
      for (const [imported, answer] of [[null, true], ["an earlier export", false], ["an earlier export", true]]) {
        game.tables.get(id).name = "Edited";
        if (imported) game.settings.set("", "imported", imported);
        window.answers = [answer];
        await hooks.ready();
        names.push(game.tables.get(id).name);
      }
      return [...names, game.tables.get("mine").name];
    }""")
    assert names == ["Edited", "Edited", "Fish", "Mine"]


@pytest.mark.parametrize(
    ("written", "foundry", "dice_roller"),
    [
        ("2d6!", "1d6x9=6 + 1d6x9=6", "1d6!9 + 1d6!9"),
        ("5d6>=5", "5d6cs>=5", "5d6>=5"),
        ("3d6<=2", "3d6cs<=2", "3d6<=2"),
        ("1d6!2>=5", "1d6x2=6cs>=5", None),
        ("4d6kh3", "4d6kh3", "4d6kh3"),
        ("2d6!kh1", None, None),
        ("1d6r1", None, None),
        ("2d6-2 (min 1)", None, None),
        ("2d6kl2", "2d6", "2d6"),
        ("4dF", "4df", "4d3 - 8"),
    ],
)
def test_dice_are_written_as_each_program_reads_them(written, foundry, dice_roller):
    dice = parse_dice(written)
    assert (foundry_formula(dice), dice_roller_formula(dice)) == (foundry, dice_roller)


def test_an_export_says_what_it_left_out(tmp_path):
    rows = "| 1 | [Knot] and [Knot] and [Knot] |\n| 2 | rope |\n"
    text = f"## Knot\n\n| d2 | Knot |\n|-|-|\n{rows}\n## Pair\n\n| d2 | Pair |\n|-|-|\n| 1 | None |\n"
    text += "| 2 | Roll twice on [Knot](#knot), no duplicates |\n"
    source = write_files(tmp_path / "kit", {"a.md": text})
    for form, suffix in (("obsidian", "md"), ("foundry", "json")):
        said = call("export", form, source, "--out", tmp_path / "out").stderr
        assert f"{flat.DUPLICATES} In: Pair." in said and f"{flat.TOO_DEEP} In: Knot" in said
        assert flat.DUPLICATES in (tmp_path / f"out/{form}/pair.{suffix}").read_text(encoding="utf-8")
        said = call("export", form, "--out", tmp_path / "bundled").stderr
        assert flat.EFFECTS in said and "Hunt" in said and "Ration Die" in said
    vault = Vault(export(load(source).kit, "obsidian").files)
    assert max(vault.roll("[[knot#^knot]]").count("rope") for _ in range(100)) <= 3**5


def test_a_description_travels_with_its_table(tales):
    assert "What lurks here." in json.loads(export(tales, "foundry").files["foundry/beast.json"])["description"]
    assert "What lurks here." in export(tales, "obsidian").files["obsidian/beast.md"].decode()


def test_the_json_has_all_that_is_needed_to_roll_alike(tales):
    whole = msgspec.json.decode(export(tales, "json").files["kit.json"], type=schema.Kit)
    tables = {table.id: table for table in whole.tables}
    assert [tables[id].kind for id in ("feud", "inn", "sky", "fish")] == ["generator", "separate", "choice", "record"]
    (feud,) = tables["feud"].rows
    assert list(feud.pieces.values()) == [[0, " hates ", 1, " moth."]]
    assert [(roll.article, roll.draw.table) for roll in feud.rolls] == [
        ("A", "tales.md#beast"),
        ("a", "tales.md#colour"),
    ]
    draws = [row.follow_ups[0] for row in tables["hoard"].rows]
    assert (draws[0].times_dice, draws[1].dice, draws[2].ignoring, draws[3].modifier) == ("1d3", "1d2", [3], 1)
