"""A build deletes nothing unasked, and leaves nothing stale."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from generator.output.build import build
from generator.output.cache import Cache
from generator.output.errors import OutputError
from generator.output.lock import lock_folder
from generator.output.manifest import digest, read_manifest
from generator.output.plan import Planner
from generator.output.request import WAITING, Request
from generator.render.job import Job, Rendered
from generator.resources import MANIFEST
from tests import pdfs
from tests.cli.calling import call
from tests.support import FIXTURES, write_files

RULES = "# Town\n\nOpen words.\n\n## Rumour\n\n| d2 | Rumour |\n|-|-|\n| 1 | Rats |\n| 2 | Tax |\n"
PLOT = "# Plot\n\nKind words.\n\nXyzzy did it.\n\n"
TWIST = "## Twist\n\n| d2 | Twist |\n|-|-|\n| 1 | Xyzzy |\n| 2 | Nobody |\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holders(out, word):
    found = [name for name, data in contents(out).items() if word.lower().encode() in data.lower()]
    return found + [path.name for path in out.rglob("*.pdf") if not pdfs.missing(pdfs.read(path), [word])]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"content/index.md": RULES, "content/plot.md": PLOT + TWIST}))
    return tmp_path


def test_a_new_draft_removes_nothing(project):
    call("export", "json")
    call("build")
    before = contents(project / "output")
    write_files(project, {"content/new.md": "---\ndraft: true\n---\n# New\n"})
    assert "up to date" in call("build", "--only", "screen").stderr
    assert contents(project / "output") == before and "kit.json" in before


def test_aids_that_are_left_out_of_date_are_named(project):
    write_files(project, {"content/draft.md": "---\ndraft: true\n---\n# Draft\n"})
    call("build", "--paper", "a4")
    call("export", "foundry")
    assert "out of date" not in call("build", "--only", "site").stderr
    booklet = (project / "output/print/rules.pdf").read_bytes()
    write_files(project, {"content/index.md": RULES.replace("Open words", "Other words")})
    for _ in range(2):
        said = call("build", "--only", "site").stderr
        assert "Left out of date: booklet." in said and "up to date" not in said
    assert (project / "output/print/rules.pdf").read_bytes() == booklet
    write_files(project, {"content/index.md": RULES.replace("Rats", "Bats")})
    assert "Left out of date: export foundry." in call("build").stderr


HIDINGS = {
    "front matter": {"plot.md": f"---\nprivate: true\n---\n{PLOT}{TWIST}"},
    "settings": {"kit.toml": 'private = ["plot.md"]'},
    "a draft": {"plot.md": f"---\ndraft: true\n---\n{PLOT}{TWIST}"},
    "a comment": {"plot.md": f"%%\n{PLOT}{TWIST}%%"},
    "a secret": {"plot.md": f"::: secret\n{PLOT}{TWIST}\n:::"},
    "a move to a private page": {"plot.md": "# Plot\n", "gm.md": f"---\nprivate: true\n---\n{PLOT}{TWIST}"},
}


@pytest.mark.parametrize(
    ("hiding", "command"),
    list(zip(HIDINGS, ["build --only sheets", "export foundry", "build --only site", *["build"] * 3], strict=True)),
)
def test_whatever_held_text_that_is_now_private_is_rebuilt_as_it_was_made(project, hiding, command):
    write_files(project, {"content/gm.md": "---\nprivate: true\n---\n# Notes\n"})
    call("export", "json")
    call("export", "obsidian")
    call("build", "--only", "booklet", "--only", "site", "--paper", "a4")
    assert {"kit.json", "rules.pdf", "plot.html"} <= set(holders(project / "output", "Xyzzy"))
    write_files(project / "content", HIDINGS[hiding])
    said = call(*command.split()).stderr
    assert "now private" in said and "export json" in said
    assert not holders(project / "output", "Xyzzy")
    assert {"kit.json", "rules.pdf", "index.html", "obsidian/rumour.md"} <= set(holders(project / "output", "Rats"))
    if command != "build":
        assert read_manifest(project / "output").jobs["rules"].settings["paper"] == "a4"


def test_that_holds_without_the_cache_and_after_a_preview(project):
    for forget in (
        Cache(project / "output").discard,
        lambda: build(Request(project / "content", project / "output", ("site",), review_others=False)),
    ):
        write_files(project, {"content/plot.md": PLOT + TWIST})
        call("export", "json")
        write_files(project / "content", HIDINGS["a draft"])
        forget()
        call("build", "--only", "site")
        assert not holders(project / "output", "Xyzzy")


def test_the_manifest_is_the_same_whatever_is_hidden(project):
    manifests = set()
    for secret in ("Xyzzy", "Plugh"):
        files = {f"{secret}.md": "---\nprivate: true\n---\n[[Nowhere]]", "index.md": f"[[Marta]] %% {secret} %%\n"}
        source = write_files(project / secret / "kit", files)
        assert build(Request(source, source.parent / "out", ("site",))).problems
        manifests.add((source.parent / "out" / MANIFEST).read_bytes())
    assert len(manifests) == 1


def test_a_folder_from_the_first_release_opens(project):
    """Its manifest had other fields, and one aid for all exports."""
    out = write_files(project / "output", {"kit.json": "Xyzzy", "gone.html": "old"})
    text = (FIXTURES / "released-manifest.json").read_text(encoding="utf-8")
    write_files(out, {MANIFEST: text.replace("KIT", digest(b"Xyzzy")).replace("GONE", digest(b"old"))})
    assert "holds the players' edition" in call("build", "--referee", "--out", out, code=1).stderr
    assert "Left out of date: export json" in call("build", "--only", "site").stderr
    assert (out / "kit.json").exists() and not (out / "gone.html").exists()
    write_files(project / "content", HIDINGS["front matter"])
    call("build", "--only", "site")
    assert (out / "kit.json").exists() and not holders(out, "Xyzzy")


def test_a_private_page_whose_line_ends_were_changed_stops_the_build(project):
    call("build", "--only", "site")
    page = project / "output/plot.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    write_files(project / "content", HIDINGS["front matter"])
    for _ in range(2):
        said = call("build", "--only", "site", code=1).stderr
        assert "plot.html" in said and "private" in said
    page.unlink()
    call("build", "--only", "site")
    assert not holders(project / "output", "Xyzzy")


def test_the_staging_folder_of_a_killed_build_is_cleared_even_if_nothing_has_changed(project):
    call("build", "--only", "site")
    staged = {
        ".rollpress-k3j2_a9x/7": "Plugh",
        ".rollpress-staging/2.new": "Plugh",
        ".rollpress-mine/notes.txt": "Mine",
    }
    write_files(project / "output", staged)
    call("build", "--only", "site")
    assert [path.name for path in (project / "output").glob(".rollpress-*")] == [".rollpress-mine"]


def test_a_locked_pdf_is_named_and_the_last_output_stays_whole(project, monkeypatch):
    call("build")
    before, replace = contents(project / "output"), os.replace
    write_files(project, {"content/index.md": RULES.replace("Rats", "Bats"), "content/new/page.md": "# New\n"})
    (project / "content/plot.md").unlink()

    def refuse_the_pdf(old, new):
        if str(new).endswith("rules.pdf"):
            raise PermissionError(13, "Access is denied", str(old))
        replace(old, new)

    monkeypatch.setattr(os, "replace", refuse_the_pdf)
    said = call("build", code=1).stderr
    assert "rules.pdf" in said and "close it" in said and "staging" not in said
    assert contents(project / "output") == before and not (project / "output/new").exists()


@posix_only
def test_files_get_ordinary_permissions(project):
    call("build", "--only", "site")
    modes = {path.is_dir(): path.stat().st_mode for path in (project / "content", project / "content/index.md")}
    assert all(path.stat().st_mode == modes[path.is_dir()] for path in (project / "output").rglob("*"))


def test_a_build_killed_while_it_replaces_files_is_mended_and_loses_no_other_aid(project):
    call("export", "json")
    call("build", "--only", "site")
    write_files(project, {"content/plot.md": PLOT.replace("Kind", "Cruel") + TWIST, "content/more.md": "# More\n"})
    script = """if True:
        import os
        from generator.cli import main
        moves, replace = [], os.replace
        os.replace = lambda *paths: os._exit(9) if len(moves) == 3 else moves.append(replace(*paths))
        main()"""
    assert subprocess.run([sys.executable, "-c", script, "build", "--only", "site"]).returncode == 9
    call("build", "--only", "site")
    assert (project / "output/kit.json").exists()
    for out in ("output", "cold"):
        call("export", "json", "--out", out)
        call("build", "--only", "site", "--out", out)
    assert contents(project / "output") == contents(project / "cold")


def test_a_second_build_waits_for_the_first(project):
    waiting = threading.Event()
    request = Request(project / "content", project / "output", ("export json",))
    second = threading.Thread(target=build, args=(request, lambda doing, *_: doing == WAITING and waiting.set()))
    with lock_folder(project / "output", on_wait=pytest.fail):
        second.start()
        assert waiting.wait(60) and not (project / "output/kit.json").exists()
    second.join()
    assert set(contents(project / "output")) == {"kit.json", MANIFEST}


def test_the_two_editions_are_kept_apart(project):
    call("build", "--only", "site", "--referee")
    assert not (project / "output").exists()
    assert (project / "output-referee/.gitignore").read_text() == "*\n"
    call("build", "--only", "site")
    before = contents(project)
    for command, holds in (
        ("build --referee --out output", "players'"),
        ("build --referee --out output/gm", "players'"),
        ("serve --referee --out output --port 0", "players'"),
        ("build --out output-referee", "referee's"),
        ("export json --out output-referee", "referee's"),
        ("build --out .", "referee's"),
    ):
        assert f"holds the {holds} edition" in call(*command.split(), code=1).stderr
    assert contents(project) == before


def shout(chapter, log):
    with open(log, "a") as file:
        file.write(chapter)
    return chapter.upper().encode()


def join(chapters, *parts):
    return Rendered({"book.txt": b"".join(parts)})


def test_only_new_parts_are_made_and_old_ones_are_forgotten(project, monkeypatch, cache_folder):
    log = project / "log"

    def made(chapters):
        job = Job("book", "booklet", join, (chapters,), parts=tuple((shout, (each, str(log))) for each in chapters))
        monkeypatch.setattr(Planner, "jobs", lambda *_, **__: [job])
        write_files(project, {"content/index.md": chapters, "log": ""})
        build(Request(project / "content", project / "output", ("booklet",), parallel=False))
        assert (project / "output/book.txt").read_text() == chapters.upper()
        return log.read_text()

    assert [made("abca"), made("axc"), made("abc")] == ["abc", "x", "b"]
    assert len(list(next(cache_folder.rglob(digest(os.fsencode(project / "output")))).glob("*.part"))) == 3
    shutil.rmtree(project / "output")
    assert made("abc") == "abc"


SLOW_BUILD = """if True:
    import os, pathlib, time
    from generator.cli import main
    from generator import workers
    from generator.output import dispatch

    def stall(*_):
        pathlib.Path(f"{os.getpid()}.worker").touch()
        time.sleep(60)

    import multiprocessing
    multiprocessing.set_start_method("fork")
    dispatch._attempt, workers.cores = stall, lambda: 2
    main()"""


@posix_only
@pytest.mark.parametrize(("victim", "name"), [("parent", "SIGTERM"), ("parent", "SIGKILL"), ("worker", "SIGKILL")])
def test_no_worker_outlives_a_build_and_a_killed_one_is_explained(project, victim, name):
    with subprocess.Popen([sys.executable, "-c", SLOW_BUILD, "build"], stderr=subprocess.PIPE, text=True) as parent:
        while len(started := list(project.glob("*.worker"))) < 2:
            assert parent.poll() is None
            time.sleep(0.02)
        workers = [psutil.Process(int(path.stem)) for path in started]
        (parent if victim == "parent" else workers[0]).send_signal(getattr(signal, name))
        said = parent.communicate(timeout=30)[1]  # This ends only when every worker has closed the pipe too.
    assert "Traceback" not in said
    assert victim == "parent" or (parent.returncode == 1 and "worker process was killed" in said)


def test_an_error_survives_the_trip_from_a_background_build():
    import pickle

    assert pickle.loads(pickle.dumps(OutputError("locked", "Close it."))).hint == "Close it."
