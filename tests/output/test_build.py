"""The cache, repeatable bytes, and care for the output folder."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from generator.model.problems import SourceError
from generator.output.build import build
from generator.output.errors import OutputError
from generator.output.manifest import Manifest, digest, encode
from generator.output.request import Request
from generator.resources import BUNDLED_KIT, MANIFEST
from tests import pdfs
from tests.support import FIXTURES, edited_kit, rollpress, write_files

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="{}"/></svg>'


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def differences(one, other):
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


@pytest.fixture
def source(tmp_path):
    folder = shutil.copytree(FIXTURES / "night-market", tmp_path / "kit")
    return write_files(folder, {"notes.md": "# Notes\n\nA first word. ![dot](dot.svg)\n", "dot.svg": DOT.format(3)})


def replace(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_cached_build_equals_a_cold_one_after_each_kind_of_edit(source, tmp_path):
    mine, settings = write_files(tmp_path / "mine", {"tinted.css": ""}), {}
    edits = {
        "a word": lambda: replace(source / "notes.md", "first", "second"),
        "a row": lambda: replace(source / "market.md", "Fried dough", "Hot pears"),
        "a picture": lambda: write_files(source, {"dot.svg": DOT.format(2)}),
        "a new page": lambda: write_files(source, {"more.md": "# More\n"}),
        "a page removed": lambda: (source / "more.md").unlink(),
        "a region renamed": lambda: replace(source / "market.md", "Docks", "Hill"),
        "a setting": lambda: replace(source / "kit.toml", "cards = 11", "cards = 5"),
        "an option": lambda: settings.update(paper="a4"),
        "a template": lambda: write_files(mine, {"tinted.css": "h1 { color: red }"}),
        "an output removed": lambda: (tmp_path / "warm/print/deck.pdf").unlink(),
    }
    build(Request(source, tmp_path / "warm", templates=mine))
    for name, edit in edits.items():
        edit()
        assert build(Request(source, tmp_path / "warm", (), settings, mine)).changed, name
        build(Request(source, tmp_path / name, (), settings, mine))
        assert not differences(contents(tmp_path / "warm"), contents(tmp_path / name)), name


def test_only_what_an_edit_touches_is_laid_out_again(source, tmp_path):
    def jobs_run():
        names = []
        build(Request(source, tmp_path / "out"), lambda doing, done, total: names.extend([doing] * bool(done)))
        return set(names)

    assert jobs_run() >= {"deck", "screen", "rules", "site"}
    assert jobs_run() == set()
    replace(source / "notes.md", "first", "second")
    assert jobs_run() == {"rules", "site"}


def test_the_bytes_are_the_same_in_any_folder_and_under_spawn(tmp_path):
    build(Request(BUNDLED_KIT, tmp_path / "here", parallel=False))
    copy = edited_kit(tmp_path / "sömewhere else")
    script = "import multiprocessing as m; m.set_start_method('spawn'); from generator.cli import main; main()"
    command = [sys.executable, "-c", script, "build", copy, "--out", tmp_path / "there"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"})
    assert not differences(contents(tmp_path / "here"), contents(tmp_path / "there"))
    assert not [name for name, data in contents(tmp_path / "there").items() if os.fsencode(tmp_path) in data]


def test_a_broken_kit_leaves_the_last_output_whole(source, tmp_path):
    build(Request(source, tmp_path / "out", ("site",)))
    before = contents(tmp_path / "out")
    replace(source / "market.md", "| 3-5 | Fair", "| 4-5 | Fair")
    with pytest.raises(SourceError):
        build(Request(source, tmp_path / "out"))
    assert contents(tmp_path / "out") == before


def test_an_interrupted_build_leaves_the_last_output_whole(source, tmp_path):
    build(Request(source, tmp_path / "out", ("site",)))
    before = contents(tmp_path / "out")

    def interrupt(doing, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(Request(source, tmp_path / "out"), interrupt)
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("theirs", ["index.html", "assets", MANIFEST])
def test_someone_elses_file_is_never_overwritten(source, tmp_path, theirs):
    out = write_files(tmp_path / "home", {theirs: "mine"})
    with pytest.raises(OutputError):
        build(Request(source, out, ("site",)))
    assert contents(out) == {theirs: b"mine"}


def test_a_sheet_that_was_filled_in_is_not_overwritten(source, tmp_path):
    filled = pdfs.built(source, tmp_path / "out", "sheets") / "sheets.pdf"
    filled.write_bytes(b"filled in")
    result = rollpress("build", source, "--out", tmp_path / "out", "--only", "sheets")
    assert result.returncode != 0 and "sheets.pdf" in result.stderr and "Traceback" not in result.stderr
    assert filled.read_bytes() == b"filled in"


def test_the_source_can_be_its_own_output(source):
    before = contents(source)
    for _ in range(2):
        assert not build(Request(source, source, ("site",))).problems
    assert before.items() <= contents(source).items()
    (source / "notes.md").unlink()
    build(Request(source, source, ("site",)))
    assert not (source / "notes.html").exists() and (source / "dot.svg").exists()


def test_a_forged_manifest_cannot_remove_files_elsewhere(source, tmp_path):
    victim = write_files(tmp_path, {"victim.txt": "keep"}) / "victim.txt"
    names = ("../victim.txt", str(victim), "link/victim.txt")
    out = write_files(tmp_path / "out", {MANIFEST: encode(Manifest({name: [digest(b"keep")] for name in names}))})
    (out / "link").symlink_to(tmp_path)
    build(Request(source, out, ("site",)))
    assert victim.read_text() == "keep"


def test_only_leaves_other_aids_and_the_site_links_what_exists(source, tmp_path):
    out = tmp_path / "out"

    def linked():
        return "print/screen.pdf" in (out / "downloads.html").read_text(encoding="utf-8")

    build(Request(source, out, ("sheets", "site")))
    assert not linked()
    build(Request(source, out, ("screen",)))
    build(Request(source, out, ("site",)))
    assert linked() and (out / "print/sheets.pdf").exists()


def test_a_page_made_private_is_gone_from_everything(source, tmp_path):
    out = tmp_path / "out"
    write_files(source, {"secret.md": "# Plot\n\n| d2 | Twist |\n|-|-|\n| 1 | Xyzzy |\n| 2 | [[Xyzzy]] |\n"})
    build(Request(source, out))
    assert b"Xyzzy" in (out / "print/rules.html").read_bytes()
    replace(source / "secret.md", "# Plot", "---\nprivate: true\n---\n# Plot")
    for only in (("site",), ()):
        build(Request(source, out, only))
        assert not [name for name, data in contents(out).items() if b"xyzzy" in data.lower() or "secret" in name]
        assert all(pdfs.missing(pdfs.read(path), ["Xyzzy"]) for path in out.rglob("*.pdf"))


def test_a_build_opens_no_connection_and_no_outside_file(tmp_path, monkeypatch):
    write_files(tmp_path, {"outside.svg": '<svg xmlns="http://www.w3.org/2000/svg"><text y="9">Xyzzy</text></svg>'})
    uri = (tmp_path / "outside.svg").as_uri()
    own = {
        "a.md": f'# A\n\n![a](../outside.svg) <img src="{uri}"> ![c](link.svg)\n'
        "![d](http://localhost/x.png) ![e](e.svg)\n",
        "e.svg": f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{uri}" width="9" height="9"/></svg>',
        "my.css": f'@import "http://localhost/x.css"; h1::after {{ content: url({uri}) }}',
        "kit.toml": '[look]\nstylesheet = "my.css"\n',
    }
    source = write_files(tmp_path / "kit", own)
    (source / "link.svg").symlink_to(tmp_path / "outside.svg")
    connections = []
    monkeypatch.setattr(socket, "create_connection", lambda *address, **_: connections.append(address))
    build(Request(source, tmp_path / "out", parallel=False))
    assert not connections
    assert pdfs.missing(pdfs.read(tmp_path / "out/print/rules.pdf"), ["Xyzzy"])
    assert not [name for name, data in contents(tmp_path / "out").items() if b"Xyzzy" in data]


def test_without_pango_all_but_the_pdfs_is_made(tmp_path):
    write_files(tmp_path / "blocked", {"weasyprint.py": "raise OSError('cannot load library libpango')"})
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "blocked")}
    result = rollpress("build", BUNDLED_KIT, "--out", tmp_path / "out", env=environment)
    made = contents(tmp_path / "out")
    assert result.returncode == 0 and "rollpress setup" in result.stderr
    assert {"index.html", "print/screen.html", "print/deck-open-ice.html", "print/rations.html"} <= set(made)
    assert not [name for name, data in made.items() if name.endswith(".pdf") or b'.pdf"' in data]


def test_a_large_site_is_the_same_on_one_core_as_on_many(tmp_path):
    pages = {f"p{n}/page.md": f"# Page {n}\n\n![dot](dot.svg) [Next](../p{n + 1}/page.md)\n" for n in range(90)}
    source = write_files(tmp_path / "kit", pages | {f"p{n}/dot.svg": DOT.format(n) for n in range(90)})
    for count in (1, 2):
        script = f"from generator import cli, workers; workers.cores = lambda: {count}; cli.main()"
        arguments = ["build", source, "--only", "site", "--out", tmp_path / str(count)]
        subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True)
    assert len(list(tmp_path.glob("2/assets/files/*.svg"))) == 90
    assert not differences(contents(tmp_path / "1"), contents(tmp_path / "2"))


def test_odds_that_are_kept_between_builds_follow_the_tables(tmp_path):
    def odds_page(name, prose, first, second):
        rules = f"# Trip\n\n{prose}\n\nRolls in order: Sky\n\n## Sky\n\n| d6 | Sky |\n|-|-|\n"
        source = write_files(tmp_path / "kit", {"trip.md": f"{rules}| {first} | Fog |\n| {second} | Sun |\n"})
        build(Request(source, tmp_path / name, ("site",)))
        return (tmp_path / name / "odds.html").read_text(encoding="utf-8")

    even = odds_page("a", "Go.", "1-3", "4-6")
    assert odds_page("b", "Go far.", "1-3", "4-6") == even
    assert "5/6" not in even and "5/6" in odds_page("c", "Go far.", "1", "2-6")
