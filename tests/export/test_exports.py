import html
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import msgspec
import pytest
from markdown_it import MarkdownIt

from generator.check.report import load
from generator.export import schema
from generator.export.forms import export
from generator.export.notation import dice_roller_formula, foundry_formula
from generator.export.tables import exported_tables
from generator.parse.dice import parse_dice
from tests.cli.calling import call
from tests.support import FACTS, write_files

FORMS = ("foundry", "obsidian", "json")
TRICKY = "<img src=x onerror=go()> | [[/r 7]] @Macro[x] `dice: 4` *a* &amp; %%b%% #tag \\"


def table(name, dice, *rows):
    return f"## {name}\n\n| {dice} | Result |\n|-|-|\n" + "".join(f"| {key} | {text} |\n" for key, text in rows) + "\n"


def exported_files(kit, form):
    return export(kit, form).files


@pytest.fixture(scope="module")
def odd_kit(tmp_path_factory):
    literal = re.sub(r"([^\w ])", r"\\\1", TRICKY)
    text = (
        table("Hundred", "d%", ("01-95", "Dull"), ("96-00", "Bright"))
        + table("Open", "2d6", ("6-", "Low"), ("7-9", "Middling"), ("10+", "High"))
        + table("Listed", "d6", ("1, 3-4", "Odd lot"), ("2, 5-6", "The rest"))
        + table("Digits", "d66", ("11-36", "Near"), ("41-66", "Far"))
        + table("Fate", "4dF", ("-4 to -1", "Bad"), ("0", "Even"), ("1 to 4", "Good"))
        + table("Tricky", "d2", ("1", literal), ("2", "Plain"))
    )
    kit = load(write_files(tmp_path_factory.mktemp("odd"), {"a.md": text})).usable_kit(strict=True)
    assert len(kit.tables) == 6
    return kit


@pytest.fixture(params=["kit", "odd_kit"])
def any_kit(request):
    return request.getfixturevalue(request.param)


def throws(text):
    """Every total of a formula, by plain arithmetic."""
    pattern = r"(\d+)d(\d+|f)"
    faces = [
        [sum(shown) for shown in product((-1, 0, 1) if sides == "f" else range(1, int(sides) + 1), repeat=int(count))]
        for count, sides in re.findall(pattern, text.lower())
    ]
    return Counter(eval(re.sub(pattern, "({})", text.lower()).format(*shown)) for shown in product(*faces))


@pytest.mark.parametrize("written", ["d66", "d666", "4dF", "2d6-1", "d%", "3d6x10", "1d8-1d4+2"])
def test_a_formula_really_rolls_its_dice(written):
    dice = parse_dice(written)
    assert throws(foundry_formula(dice)) == throws(dice_roller_formula(dice)) == dice.weights


def test_every_table_and_region_is_exported(kit):
    stems = {"sign", "quarry", "disposition", "quality", *(f"quarry-{region}" for region in FACTS["regions"])}
    assert {name for name in exported_files(kit, "foundry") if name.count("/") == 1} >= {
        f"foundry/{stem}.json" for stem in stems
    }
    assert set(exported_files(kit, "obsidian")) >= {f"obsidian/{stem}.md" for stem in stems}
    assert {table["region"] for table in json.loads(exported_files(kit, "json")["kit.json"])["tables"]} == {
        None,
        *FACTS["regions"],
    }


def test_foundry_gets_the_v12_shape_and_one_result_for_every_throw(any_kit):
    files = exported_files(any_kit, "foundry")
    for variant in exported_tables(any_kit):
        document = json.loads(files[f"foundry/{variant.stem}.json"])
        assert document["name"].startswith(variant.table.name) and document["_stats"] == {"coreVersion": "12.331"}
        results = document["results"]
        assert all(r["type"] == "text" and r["weight"] == r["range"][1] - r["range"][0] + 1 for r in results)
        for total in throws(document["formula"]):
            (drawn,) = [result for result in results if result["range"][0] <= total <= result["range"][1]]
            assert html.unescape(drawn["text"]).replace("\u2060", "").startswith(variant.table.row_for(total).title)


def test_obsidian_notes_read_back_with_the_same_ranges(any_kit, tmp_path):
    files = exported_files(any_kit, "obsidian")
    again = {t.file: t for t in reversed(load(write_files(tmp_path, files)).usable_kit().tables.values())}
    for variant in exported_tables(any_kit):
        name = f"obsidian/{variant.stem}.md"
        note, shift = files[name].decode().partition("\n## ")[0], 4 * (variant.stem == "fate")
        rows = [line.split("|")[1:-1] for line in note.splitlines() if line.startswith("|")]
        assert {len(row) for row in rows} == {2} and rows[0][0].startswith(" dice: ")
        assert all(re.fullmatch(r" (0|[1-9]\d*)(-(0|[1-9]\d*))? ", row[0]) for row in rows[2:])
        assert f"|\n\n^{variant.stem}\n" in note
        assert again[name].ranges == [(low + shift, high + shift) for low, high in variant.table.ranges]
        assert throws(rows[0][0].removeprefix(" dice: ")) == {
            n + shift: w for n, w in variant.table.dice.weights.items()
        }


def test_a_kits_text_stays_text(odd_kit):
    text = json.loads(exported_files(odd_kit, "foundry")["foundry/tricky.json"])["results"][0]["text"]
    assert "<" not in text and "[[" not in text and "@Macro" not in text
    assert html.unescape(text).replace("\u2060", "") == TRICKY

    note = exported_files(odd_kit, "obsidian")["obsidian/tricky.md"].decode()
    row = next(line for line in note.splitlines() if line.startswith("| 1 "))
    assert "[[" not in row and "`" not in row and "%%" not in row
    cell = re.findall("<td>(.*?)</td>", MarkdownIt().enable("table").render(note))[1]
    assert "<" not in cell and html.unescape(cell) == TRICKY


def test_credits_and_effects_travel_with_a_table(kit):
    for form, name in (("foundry", "foundry/sign.json"), ("obsidian", "obsidian/sign.md"), ("json", "kit.json")):
        text = exported_files(kit, form)[name].decode()
        assert "Aaron Carlson" in text and "Disposition −2" in text and "vacant stare" in text


def test_the_json_holds_the_whole_model(kit):
    whole = msgspec.json.decode(exported_files(kit, "json")["kit.json"], type=schema.Kit)
    sign, quarry = whole.tables[:2]
    assert whole.version == 1 and [list(row.ranges[0]) for row in sign.rows] == FACTS["sign"]
    assert all(sum(Fraction(row.odds) for row in table.rows) == 1 for table in whole.tables)
    assert [(e.kind, e.table, e.amount) for e in sign.rows[3].effects] == [("modify", "hunt.md#disposition", -2)]
    assert {roll.column: roll.dice or roll.options or roll.table for roll in quarry.rows[6].rolls} == {
        "number": [1],
        "toughness": [5],
        "hp": [4, 5, 6],
        "food": "1d5",
        "quality": "hunt.md#quality",
    }
    assert {e.id: e.odds for e in whole.procedures[-1].entries if e.dice} == FACTS["find"]
    assert whole.usage_dice[0].sizes == FACTS["rations"]["chain"]
    prey = next(section for page in whole.pages for section in page.sections if section.id == "hunting").blocks[1]
    assert {size: int(dc) for size, dc, _ in prey.rows} == FACTS["gathering"]["hunting"]


@pytest.mark.parametrize("form", FORMS)
def test_private_pages_and_broken_tables_are_left_out(tmp_path, form):
    public = table("Coin", "d2", ("1", "Heads"), ("2", "Tails")) + table("Loot", "d6", ("1-2", "Rope"), ("4-6", "Gem"))
    secret = "---\nprivate: true\n---\n" + table("Traitor", "d2", ("1", "Butler"), ("2", "Vicar"))
    source = write_files(tmp_path / "notes", {"a.md": public, "b.md": secret})
    said = call("export", form, source, "--out", tmp_path / "out").stderr
    assert "[gap]" in said and "Left out Loot" in said
    written = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "out").rglob("*.*"))
    assert "Heads" in written and "Butler" not in written and "traitor" not in written.lower()
    if form == "json":
        assert [table["id"] for table in json.loads((tmp_path / "out/kit.json").read_bytes())["tables"]] == ["coin"]
    else:
        assert [path.stem for path in (tmp_path / "out" / form).glob("*.*")] == ["coin"]


def test_names_become_safe_and_distinct_files(tmp_path):
    rows = ("1", "a"), ("2", "b")
    names = ["../../up", "CON", "Same", "天気" * 90, "???"]
    write_files(tmp_path, {"a.md": "".join(table(n, "d2", *rows) for n in names), "b.md": table("Same", "d2", *rows)})
    paths = [path for path in exported_files(load(tmp_path).kit, "foundry") if "rollpress-" not in path]
    assert len(paths) == 6 and "foundry/con.json" not in paths
    assert all(re.fullmatch(r"foundry/[\w-]+\.json", path) and len(path.encode()) < 130 for path in paths)


def test_an_export_lives_beside_builds_and_other_peoples_files(tmp_path):
    rows = ("1", "Heads"), ("2", "Tails")
    source, out = write_files(tmp_path / "notes", {"a.md": table("Coin", "d2", *rows)}), tmp_path / "out"
    call("export", "foundry", source, "--out", out)
    call("build", source, "--out", out, "--only", "site")
    assert (out / "foundry/coin.json").exists()

    write_files(source, {"a.md": table("Token", "d2", *rows)})
    write_files(out, {"foundry/token.json": "mine"})
    assert "token.json" in call("export", "foundry", source, "--out", out, code=1).stderr
    assert (out / "foundry/token.json").read_text() == "mine"

    (out / "foundry/token.json").unlink()
    call("export", "foundry", source, "--out", out)
    assert [path.name for path in (out / "foundry").glob("*.json")] == ["token.json"] and (out / "index.html").exists()


def test_nothing_to_export_is_an_error(tmp_path):
    write_files(tmp_path, {"a.md": "# Just words\n"})
    assert "no roll table" in call("export", "obsidian", tmp_path, "--out", tmp_path / "out", code=1).stderr


def test_a_single_file_names_its_options_and_its_changed_rolls(tmp_path):
    text = "## Find\n\n| d6 | Find |\n|-|-|\n| 1-5 | A {red\\|green} ribbon |\n| 6 | Roll again on a d4 |\n"
    files = exported_files(load(write_files(tmp_path, {"a.md": text})).usable_kit(), "foundry")
    (written,) = (data for path, data in files.items() if path.endswith("find.json"))
    assert [each["text"] for each in json.loads(written)["results"]] == [
        "[red / green] ribbon",
        "[Find (d4)]",
    ]
