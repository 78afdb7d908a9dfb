"""What one run keeps for the next never changes what the next one says or makes."""

import shutil
import subprocess
import sys

import pytest

from generator.cache import Shelf
from generator.check.report import proofread
from generator.output.checked import checked_kit
from generator.parse import kit
from generator.parse.files import Source
from tests.cli.calling import call
from tests.support import rollpress, write_files

TABLE = "# Finds\n\n| d2 | Find |\n|---|---|\n| 1 | {} |\n| 2 | Rope |\n"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path):
    files = {"a.md": TABLE.format("Coin"), "b.md": "# B\n\n![](dot.svg) ![](.art/x.svg)\n", "dot.svg": DOT.format(1)}
    return write_files(tmp_path / "game" / "kit", files)


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": TABLE.format("Comb")},
        {"a.md": b"\xff"},
        {"c.md": "# C\n"},
        {"dot.svg": DOT.format(2)},
        {".art/x.svg": DOT.format(3)},
        {"kit.toml": 'private = ["b.md"]'},
        {"../kit.toml": 'private = ["b.md"]'},
        {"mkdocs.yml": "site_name: Elsewhere"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_change_to_anything_that_is_read_is_seen(source, files):
    before = checked_kit(source, "proofreading")
    write_files(source, files)
    assert before != checked_kit(source, "proofreading") == proofread(Source(source))


def test_only_the_page_that_was_edited_is_read_again(source, monkeypatch):
    checked_kit(source, "proofreading")
    write_files(source, {"a.md": TABLE.format("Comb")})
    read, read_page = [], kit.read_page
    monkeypatch.setattr(kit, "read_page", lambda file, *rest: read.append(file) or read_page(file, *rest))
    checked_kit(source, "proofreading")
    assert read == ["a.md"]


def test_a_build_with_nothing_else_changed_sees_new_settings_beside_its_source(source, tmp_path):
    call("build", source, "--only", "site", "--out", tmp_path / "out")
    write_files(source, {"../kit.toml": 'private = ["b.md"]'})
    assert "private" in call("build", source, "--only", "site", "--out", tmp_path / "out", code=1).output


def test_a_hidden_picture_that_becomes_a_link_to_a_private_one_is_seen(source):
    write_files(source, {"kit.toml": 'private = ["gm"]', "gm/map.svg": DOT.format(3), ".art/x.svg": DOT.format(3)})
    assert not checked_kit(source, "proofreading").problems
    (source / ".art/x.svg").unlink()
    (source / ".art/x.svg").symlink_to("../gm/map.svg")
    assert [problem.code for problem in checked_kit(source, "proofreading").problems] == ["private"]


def test_each_edition_is_kept_apart(source):
    write_files(source, {"kit.toml": 'private = ["a.md"]'})
    assert [len(checked_kit(source, purpose).kit.tables) for purpose in ("referee", "players") * 2] == [1, 0, 1, 0]


def test_a_second_roll_reads_no_markdown_and_gives_the_same(source):
    command = [sys.executable, "-X", "importtime", "-m", "generator", "roll", "finds", source, "--seed", "x"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    assert first.stdout == second.stdout
    assert ("markdown_it" in first.stderr, "markdown_it" in second.stderr) == (True, False)


@pytest.mark.parametrize("mishap", ["none", "damaged", "unwritable"])
def test_a_site_is_the_same_whatever_the_cache_holds(source, tmp_path, cache, mishap):
    def site(name):
        assert rollpress("build", source, "--only", "site", "--out", tmp_path / name).returncode == 0
        files = (path for path in (tmp_path / name).rglob("*") if path.is_file())
        return {path.relative_to(tmp_path / name): path.read_bytes() for path in files}

    first = site("first")
    if mishap == "damaged":
        for path in cache.glob("rollpress/groundwork/*"):
            path.write_bytes(path.read_bytes()[:20])
    elif mishap == "unwritable":
        shutil.rmtree(cache)
        cache.write_text("A file is in the way.")
    assert site("second") == first


def test_a_shelf_does_not_outgrow_its_room(cache):
    for number in range(5):
        Shelf("numbers", room=2).put(number, "kept")
    assert len(list(cache.glob("rollpress/numbers/*"))) == 2
