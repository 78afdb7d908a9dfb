import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright

from generator.serve.outcome import Outcome
from generator.serve.preview import Preview
from generator.serve.server import Server
from tests.cli.calling import call
from tests.site.browsing import launch_chromium
from tests.support import rollpress, write_files

RULES = "# Notes\n\nThe ferry is {}.\n\n## Coin\n\n| d2 | Side |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |\n"
PATIENCE = 60  # Seconds. Only a failing test waits this long.


@contextmanager
def serving(source, out=None, cwd=None):
    command = [sys.executable, "-m", "generator", "serve", source, *(["--out", out] if out else []), "--port", "0"]
    options = {"cwd": cwd, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **options) as process:
        try:
            ports = (re.search(r"http://127\.0\.0\.1:(\d+)/", line) for line in process.stdout)
            yield process, int(next(filter(None, ports))[1])
        finally:
            process.terminate()


def get(port, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    """The output is inside the source, as it is for `rollpress serve .`."""
    source = write_files(tmp_path_factory.mktemp("serve"), {"index.md": RULES.format("late"), "out/mine.txt": "secret"})
    with serving(source, source / "out") as (_, port):
        yield source, port


def test_the_browser_follows_edits_and_shows_errors_over_the_last_good_build(preview):
    source, port = preview
    expect.set_options(timeout=PATIENCE * 1000)
    with (
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        problems = page.locator("#rollpress-problems")

        write_files(source, {"index.md": RULES.format("sunk")})
        expect(page.get_by_text("The ferry is sunk.")).to_be_visible()

        write_files(source, {"index.md": RULES.format("afloat") + "\n## Toss\n\nRolls in order: `<b>Con`\n"})
        expect(problems.get_by_text(re.compile(r"index\.md:14: error: .*<b>Con"))).to_be_visible()
        page.reload()
        expect(problems.get_by_text("The build failed")).to_be_visible()
        expect(page.get_by_text("The ferry is sunk.")).to_be_visible()

        write_files(source, {"index.md": RULES.format("afloat")})
        expect(page.get_by_text("The ferry is afloat.")).to_be_visible()
        expect(problems).to_have_count(0)
    expect.set_options(timeout=None)


def test_the_pdfs_catch_up_with_the_last_of_several_edits(preview):
    source, port = preview
    for word in ("early", "full", "painted"):
        write_files(source, {"index.md": RULES.format(word)})
        eventually(lambda word=word: f"The ferry is {word}".encode() in get(port, "/")[1])

    def booklet_is_current():
        status, data = get(port, "/print/rules.pdf")
        return status == 200 and any(
            "painted" in p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(data)
        )

    eventually(booklet_is_current)
    assert b"live.js" in get(port, "/")[1] and b"live.js" not in (source / "out/index.html").read_bytes()


@pytest.mark.parametrize(
    "path", ["/../index.md", "/%2e%2e/index.md", "/..%2findex.md", "/mine.txt", "/.rollpress.json", "/assets/", "/%00"]
)
def test_only_built_files_are_served(preview, path):
    status, body = get(preview[1], path)
    assert status == 404 and b"ferry" not in body and b"secret" not in body


def test_only_this_machines_own_names_are_answered(preview):
    port = preview[1]
    assert get(port, "/", Host=f"localhost:{port}")[0] == 200
    assert get(port, "/", Host=f"example.org:{port}")[0] == 403


def test_the_offline_cache_is_turned_off(preview):
    assert b"fetch" in get(preview[1], "/offline.js")[1]
    assert b"fetch" not in get(preview[1], "/offline.js", **{"Service-Worker": "script"})[1]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_it_starts_on_a_faulty_kit_recovers_and_stops_cleanly(tmp_path):
    source = write_files(tmp_path / "notes", {"a.md": "## Toss\n\nRolls in order: Nothing\n"}) / "a.md"
    with serving(source, tmp_path / "out") as (process, port):
        status, body = get(port, "/")
        assert status == 404 and b"live.js" in body
        write_files(source.parent, {"new": RULES.format("here")})
        os.replace(source.with_name("new"), source)  # As many editors save.
        eventually(lambda: b"The ferry is here" in get(port, "/")[1])
        process.send_signal(signal.SIGINT)
        said = process.stdout.read()  # This ends only when the background build has too.
        assert process.wait() == 130 and "Traceback" not in said
    assert not list((tmp_path / "out").glob(".rollpress-*"))


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in call("serve", tmp_path, "--port", taken.getsockname()[1], code=1).stderr


def test_each_preview_has_its_own_folder_and_survives_its_source_being_replaced(tmp_path):
    write_files(tmp_path, {"a/index.md": RULES.format("red"), "b/index.md": RULES.format("blue")})
    with serving("a", cwd=tmp_path) as (_, first), serving("b", cwd=tmp_path) as (_, second):
        assert b"ferry is red" in get(first, "/")[1] and b"ferry is blue" in get(second, "/")[1]
        for word, remove in (("moved", lambda a: a.rename(tmp_path / "old")), ("deleted", shutil.rmtree)):
            remove(tmp_path / "a")
            for each in (word, f"{word} and edited"):
                write_files(tmp_path, {"a/index.md": RULES.format(each)})
                eventually(lambda each=each: f"ferry is {each}.".encode() in get(first, "/")[1])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "old"]


def test_a_second_preview_cannot_take_the_same_folder(preview):
    source, _ = preview
    refused = rollpress("serve", source, "--out", source / "out", "--port", 0, timeout=PATIENCE)
    assert refused.returncode == 1 and "another preview" in refused.stderr


def test_a_failed_printed_aid_does_not_say_that_the_page_is_old(tmp_path):
    state = Preview(tmp_path)
    server = Server(state, 0)
    state.update(Outcome(site_only=False, fault=OSError()), "The card does not fit")
    with server.running(), sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page()
        page.goto(server.url)
        heading = page.locator("#rollpress-problems summary")
        expect(heading).to_contain_text("The site is up to date")
        state.update(Outcome(site_only=True, fault=OSError()), "The card does not fit")
        expect(heading).to_contain_text("this page has not changed")
