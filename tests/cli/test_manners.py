"""What every command shares: help, quiet, colour, completion, and faults without tracebacks."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from generator import __version__
from generator.cli import cli
from generator.render.print import probe
from generator.resources import BUNDLED_KIT
from tests.cli.calling import call, call_json
from tests.support import rollpress, write_files

TABLE = "# Notes\n\n## Coin\n\n| d2 | Side |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def on_terminal(*arguments, interrupt_at=None, **environment):
    """The exit code, and all that the command showed."""
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env, start_new_session=True) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # The other end has closed.
            while chunk := os.read(ours, 4096):
                shown += chunk
                if interrupt_at and interrupt_at in shown:
                    os.killpg(process.pid, signal.SIGINT)
                    interrupt_at = None
    os.close(ours)
    return process.returncode, shown.decode()


@pytest.mark.parametrize("name", cli.commands)
def test_help_has_examples(name):
    assert f"rollpress {name}" in call(name, "--help").stdout.partition("Examples")[2]


def test_version():
    assert __version__ in call("--version").stdout


def test_with_no_source_the_command_says_which_it_took(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = call("odds", "sign", "--json")
    assert result.stderr == "Using the bundled kit.\n" and json.loads(result.stdout)["rows"]


@pytest.mark.parametrize("command", ["roll hunt", "odds hunt", "deal", "check"])
def test_the_quick_commands_load_nothing_slow(command, tmp_path):
    source = shutil.copytree(BUNDLED_KIT, tmp_path / "never read before")
    result = rollpress(*command.split(), source, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "markdown_it" in loaded
    assert not loaded & {"weasyprint", "jinja2", "rich", "icepool", "watchfiles", "PIL", "fontTools", "pikepdf"}


def test_deal_prints_the_same_cards_as_its_json():
    cards = call_json("deal", BUNDLED_KIT, "--region", "meltlands")["cards"]
    texts = call("deal", BUNDLED_KIT, "--region", "meltlands").stdout.split("\nCard ")[1:]
    for card, text in zip(cards, texts, strict=True):
        assert all(result in text for reading in card["readings"].values() for result in reading["results"].values())


@pytest.mark.parametrize("command", ["roll coin", "odds coin", "deal", "roll coin --json", "roll con", "check"])
def test_a_kits_text_cannot_drive_the_terminal(tmp_path, command):
    evil = "\x1b]0;x\x07\x9b2J\u202e"
    text = TABLE.replace("Heads", f"He{evil}ads").replace("Tails", f"Ta{evil}ils")
    write_files(tmp_path, {"a.md": f"{text}\n## Toss{evil}\n\nRolls in order: Coin\n\n[dead{evil}](gone.md)\n"})
    result = call(*command.split(), tmp_path, color=True, env={"NO_COLOR": "1"}, code=2 * (command == "roll con"))
    assert result.output and not set(result.output) & set("\x1b\x07\x9b\u202e")


def test_completion_offers_the_kits_names():
    assert "_ROLLPRESS_COMPLETE" in call("completion", "zsh").stdout
    for words, offered in (("roll qu", "quarry"), ("odds sign --region op", "open-ice"), ("exp", "export")):
        env = {"_ROLLPRESS_COMPLETE": "bash_complete", "COMP_WORDS": f"rollpress {words}"}
        assert f"plain,{offered}" in call(env={**env, "COMP_CWORD": str(len(words.split()))}).stdout


def test_a_piped_build_is_quiet_and_a_conflict_is_explained(tmp_path):
    write_files(tmp_path, {"notes/a.md": TABLE, "out/index.html": "mine"})
    arguments = ("build", tmp_path / "notes", "--out", tmp_path / "out", "--only", "site")
    said = call(*arguments, code=1).stderr
    assert "index.html" in said and "someone else" in said and "--out" in said and "Nothing was written" in said
    (tmp_path / "out/index.html").unlink()
    result = call(*arguments)
    assert not result.stdout and len(result.stderr.splitlines()) == 1


def test_skipped_pdfs_are_reported_even_through_a_pipe(tmp_path, monkeypatch):
    monkeypatch.setattr(probe, "has_pango", lambda: False)
    write_files(tmp_path, {"a.md": TABLE})
    said = call("build", tmp_path / "a.md", "--out", tmp_path / "out", "--only", "booklet").stderr
    assert "PDFs were skipped" in said and "rollpress setup" in said


@posix
def test_a_terminal_gets_a_progress_bar_and_a_list(tmp_path):
    write_files(tmp_path, {"a.md": TABLE})
    code, shown = on_terminal("build", tmp_path / "a.md", "--out", tmp_path / "out", "--only", "site")
    assert code == 0 and "Laying out" in shown and "out/index.html" in shown


@posix
def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in on_terminal("odds", "d4")[1]
    assert "\x1b[" not in on_terminal("odds", "d4", NO_COLOR="1")[1]
    assert "\x1b[" not in rollpress("odds", "d4").stdout


@posix
def test_ctrl_c_ends_a_build_cleanly(tmp_path):
    code, shown = on_terminal("build", BUNDLED_KIT, "--out", tmp_path / "out", interrupt_at=b"Reading")
    assert code == 130 and "Stopped." in shown and "Traceback" not in shown
    assert "\x1b[?25h" in shown  # The cursor is back.
    assert not (tmp_path / "out").exists()
