"""Private pages and files: how they are asked for, and what may point at them."""

import json

import pytest

from generator.check.report import load, proofread
from generator.parse.files import Source
from tests.cli.calling import call, call_json
from tests.parse.reading import faults, report_on, table
from tests.support import write_files

PRIVATE = "---\nprivate: true\n---\n"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 9"><text y="9">{}</text></svg>'
GM = {"kit.toml": 'private = ["gm"]', "gm/plot.md": "# Plot\n\nSECRET", "gm/map.svg": PICTURE.format("SECRET")}


@pytest.mark.parametrize(
    ("front", "severity"),
    [
        (PRIVATE, None),
        ("---\npublish: No # yet\n---\n", None),
        ('---\n"draft": "true"\n---\n', None),
        ("+++\ndraft = true\n+++\n", None),
        ("---\n" + "note: long\n" * 3000 + "private: true\n---\n", None),
        ("---\ntitle:Plot\nprivate: true\n---\n", None),
        ("---\nprivate:yes\n---\n", None),
        ("---\n  Private : TRUE\n---\n", None),
        ("---\nprivate true\n---\n", None),
        ("---\nprivate:\n  - true\n---\n", None),
        ("---\n{title: A, private: true}\n---\n", None),
        ("---\nprivate: “true”\n---\n", None),
        ("---\ndg_publish: false\n---\n", None),
        ("<!-- lint: off -->\n" + PRIVATE, None),
        ("---\ntitle: A: B: [\nprivate: yes\n---\n", "warning"),
        ("---\nprivate: true\nprivate: false\n---\n", None),
        ("---\nprivate: true\n\n# Plot\n", "warning"),
        ("--\nprivate: true\n--\n", "warning"),
        ("—\nprivate: true\n—\n", "warning"),
        ("private: true\n---\n", "warning"),
        ("private:: true\n\n", "warning"),
        ("# Plot\n\n" + PRIVATE, "warning"),
        ("# Plot\nprivate: true\n\n", "warning"),
        ("---\ntitle: A\n---\n" + PRIVATE, "warning"),
        ("---\nprivte: true\n---\n", "warning"),
        ("---\nsecret: true\n---\n", "warning"),
        ("---\nvisibility: private\n---\n", "warning"),
        ("---\nGM only: yes\n---\n", "warning"),
        ("---\nstatus: draft\n---\n", "warning"),
        ("---\ntags:\n  - npc\n  - private\n---\n", "warning"),
        ("<!-- private: true -->\n", "warning"),
        ("# Plot {.secret}\n\n", None),
        ("---\nprivate: ture\n---\n", "error"),
        ("---\nprivate: ture\n\n", "error"),
        ("---\nprivate:\n---\n", "error"),
        ("---\npublish: flase\n---\n", "error"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_front_matter_keeps_a_page_private_despite_slips(tmp_path, front, severity):
    report = report_on(tmp_path, front + "SECRET")
    assert not report.kit.pages
    assert {problem.severity for problem in report.problems} == {severity} - {None}


@pytest.mark.parametrize(
    "top",
    [
        "---\nprivate: false\npublished: 2020-01-31\n---\n",
        "---\nrooms:\n  private: true\nsecret: He is a wight\n---\n",
        "---\n# private: true\ntitle: Private Jones\n---\n",
        "Draft: 6 feet\n\n",
        "private rooms cost more.\n\n",
        "# Horse\n\n- Draft: yes\n\n",
        "# Inn\n\nPrivate: yes\n\n",
    ],
)
def test_look_alikes_are_public(tmp_path, top):
    report = report_on(tmp_path, top + "Open")
    assert (len(report.kit.pages), report.problems) == (1, ())


def test_patterns_cover_files_of_every_kind(tmp_path):
    files = dict.fromkeys(["GM/plot.md", "gmail.md", "a-secret.md", "end.md", "twist.md", "maps/a.png"], "Text")
    patterns = 'private = ["gm", "*-secret.md", "./End.md", "**/twist.md", "maps/"]'
    report = report_on(tmp_path, {**files, "kit.toml": patterns})
    assert ([page.file for page in report.kit.pages], report.problems) == (["gmail.md"], ())
    assert faults(report_on(tmp_path, {"kit.toml": 'private = ["gn"]'})) == [("kit.toml", 1, "unknown-reference")]


@pytest.mark.parametrize(
    "name", ["Kit.toml", "kit.toml.txt", "kit.tml", ".kit.toml", "kit (1).toml", "../kit.toml", "gm/../sub/kit.toml"]
)
def test_settings_under_a_near_name_stop_the_build(tmp_path, name):
    source = write_files(tmp_path / "content", {"a.md": "Open", "gm/plot.md": "SECRET", "sub/gm/b.md": "SECRET"})
    write_files(source, {name: 'title = "A"\nprivate = [\n  "gm",\n]'})
    assert [(p.line, p.code, p.severity) for p in load(source).problems] == [(2, "private", "error")]
    assert not load(source, referee=True).problems


def test_a_backup_of_the_settings_is_harmless_and_a_private_part_cannot_be_built_alone(tmp_path):
    assert not report_on(tmp_path, {**GM, "kit.toml.bak": GM["kit.toml"]}).problems
    for part in ("gm", "gm/plot.md"):
        assert ("../kit.toml", 1, "private") in faults(load(tmp_path / part))


@pytest.mark.parametrize(
    "link",
    [
        "[[Plot]]",
        "![[Plot]]",
        "[a](gm/plot.md#plot)",
        "![[map.svg]]",
        "[a](gm/notes.docx)",
        "[a](gm)",
        "![](alias.svg)",
    ],
)
def test_a_public_link_to_a_private_file_is_an_error(tmp_path, link):
    (tmp_path / "alias.svg").symlink_to("gm/map.svg")
    report = report_on(tmp_path, {**GM, "gm/notes.docx": "x", "a.md": f"Open\n\n{link}\n\n> [!secret]\n> {link}"})
    assert [(p.file, p.line, p.code, p.severity) for p in report.problems] == [("a.md", 3, "private", "error")]
    assert "SECRET" not in repr(report.kit)


def test_an_embed_never_picks_the_private_picture(tmp_path):
    source = write_files(tmp_path, {**GM, "players/map.svg": PICTURE.format("Town"), "a.md": "![[map.svg]]"})
    assert list(load(source).usable_kit().assets) == list(load(source, referee=True).kit.assets) == ["players/map.svg"]


def test_a_private_page_is_checked_and_rolled_but_not_dealt(tmp_path):
    doom = PRIVATE + "# Doom\n\nRolls in order: Fate\n\n[[Lost]]\n\n## Fate\n\n" + table("d2 | Fate", "1-2 | SECRET")
    source = write_files(tmp_path, {"a.md": "Open", "b.md": doom, "kit.toml": '[[deck]]\nprocedure = "Doom"'})
    assert faults(load(source)) == faults(proofread(Source(source))) == [("b.md", 8, "dead-link")]
    assert [found["id"] for found in call_json("check", source)["tables"]] == ["fate"]
    assert "SECRET" in call("roll", "fate", source).stdout
    assert "SECRET" in call("deal", source, "--referee").stdout
    assert "no deck" in call("deal", source, code=2).stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mkdocs.yml", "draft_docs: |\n  gm/\n"),
        ("_quarto.yml", "website:\n  drafts: [gm/plot.md]"),
        ("gm/_metadata.yml", "draft: true"),
        ("gm/kit.toml", "private = true"),
        ("kit.toml", 'subtitle = "A tale %% SECRET %%"'),
    ],
)
def test_settings_that_would_not_hide_what_they_ask_to_are_refused(tmp_path, name, text):
    source = write_files(tmp_path / "kit", {"a.md": "# A", "gm/plot.md": "# Plot", name: text})
    problems = call("check", source, "--json", code=1).stdout
    assert [(each["file"], each["code"]) for each in json.loads(problems)["problems"]] == [(name, "private")]


def test_hidden_layers_and_comments_leave_pictures_and_titles(tmp_path):
    layers = '<g style="display:none"><text>SECRET</text></g><style>/* SECRET */</style><use href="#kept"/>'
    sprite = '<g display="none"><text id="kept">Tavern</text></g>'
    files = {
        "a.md": "![](map.svg)",
        "map.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{layers}{sprite}</svg>',
        "mkdocs.yml": "docs_dir: .\nsite_name: Town <!-- SECRET -->\nnav:\n- A %% SECRET %%: a.md",
    }
    call("build", write_files(tmp_path / "kit", files), "--only", "site", "--out", tmp_path / "out")
    published = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert b"SECRET" not in published
    assert b"Tavern" in published


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"a.md": "# A\n\nSECRET"}, {"a.md": "# A", "b.md": PRIVATE + "Plot\n\nSECRET"}),
        ({"kit.toml": 'credits = {"*" = "By SECRET"}'}, {"kit.toml": 'credits = {"*" = "By %% SECRET %%"}'}),
    ],
    ids=["moved to a page that was already private", "hidden in the settings"],
)
def test_an_aid_that_was_not_asked_for_loses_what_has_become_private(tmp_path, before, after):
    source, out = tmp_path / "kit", tmp_path / "out"
    write_files(source, {"t.md": table("d2 | Hat", "1-2 | Cap"), "b.md": PRIVATE + "Plot"} | before)
    call("build", source, "--only", "site", "--out", out)
    assert any(b"SECRET" in page.read_bytes() for page in out.glob("*.html"))
    call("export", "json", write_files(source, after), "--out", out)
    assert not any(b"SECRET" in page.read_bytes() for page in out.glob("*.html"))


def test_a_secret_in_front_matter_is_a_field_for_the_referee_alone(tmp_path):
    write_files(tmp_path, {"a.md": "---\nsecret: A wight\nac: 3\n---\n# Ode", "b.md": "---\nsecret: false\n---\n# Bee"})

    def labels(referee):
        return [label for page in load(tmp_path, referee).kit.pages for label, _ in page.front_matter]

    assert (labels(referee=False), labels(referee=True)) == (["AC"], ["Secret", "AC"])
