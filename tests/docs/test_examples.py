"""Follows the manual's examples, as written."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from tests.cli.calling import call
from tests.support import ROOT, write_files

# A fenced block, or a sentence that tells the reader to make an edit.
_STEP = re.compile(
    r"(?:end of `(?P<append>[^`]+)`[^`]*)?^```(?P<kind>\w+)\n(?P<body>.*?)^```"
    r"|In `(?P<file>[^`]+)`, change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`",
    re.M | re.S,
)


def steps(name):
    return list(_STEP.finditer((ROOT / "docs" / name).read_text(encoding="utf-8")))


def blocks(name, kind):
    return [step["body"] for step in steps(name) if step["kind"] == kind]


def follow(name, monkeypatch):
    """Runs each command and makes each edit. A text block straight after a command is part of what it prints."""
    printed, commands = None, 0
    for step in steps(name):
        if step["kind"] == "sh":
            for program, *arguments in map(shlex.split, step["body"].splitlines()):
                if program == "cd":
                    monkeypatch.chdir(*arguments)
                elif arguments != ["serve"]:  # It never ends, and has tests of its own.
                    assert program == "rollpress"
                    printed, commands = call(*arguments).stdout, commands + 1
        elif step["kind"] == "text" and step.string[: step.start()].endswith("```\n\n"):
            assert step["body"] in printed
        elif step["append"]:
            with Path(step["append"]).open("a", encoding="utf-8") as file:
                file.write("\n" + step["body"])
        elif step["file"]:
            text = Path(step["file"]).read_text(encoding="utf-8")
            assert text.count(step["old"]) == 1
            Path(step["file"]).write_text(text.replace(step["old"], step["new"]), encoding="utf-8")
    assert commands


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_tutorial_and_then_the_workflow(monkeypatch):
    follow("tutorial.md", monkeypatch)
    promised = re.findall(r"`(index\.html|print/[^`]+)`", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"))
    assert promised and all(Path("output", name).exists() for name in promised)
    for aid in ("screen", "deck"):
        assert "runaway apprentice" in Path(f"output/print/{aid}.html").read_text(encoding="utf-8")

    *_, check, build, upload = yaml.safe_load(Path(".github/workflows/pages.yml").read_bytes())["jobs"]["build"][
        "steps"
    ]
    for step in (check, build):
        call(*shlex.split(step["run"].removeprefix("rollpress")))
    assert Path(upload["with"]["path"], "index.html").exists()


def test_the_writing_and_settings_examples_make_one_kit(tmp_path, monkeypatch):
    rules, settings = "\n".join(blocks("writing.md", "markdown")), "\n".join(blocks("kit-toml.md", "toml"))
    write_files(tmp_path, {"content/rules.md": rules, "content/kit.toml": settings})
    follow("writing.md", monkeypatch)
    call("build", "--strict")


def test_generators(tmp_path, monkeypatch):
    write_files(tmp_path, {"content/rules.md": "\n".join(blocks("generators.md", "markdown"))})
    follow("generators.md", monkeypatch)


def test_the_commands_and_exports(monkeypatch):
    call("init", ".")
    follow("commands.md", monkeypatch)
    follow("exports.md", monkeypatch)
    assert blocks("exports.md", "text")[0] in Path("my-vault/obsidian/crew.md").read_text(encoding="utf-8")


def test_publishing(tmp_path, monkeypatch):
    write_files(tmp_path, {"content/index.md": "# A page\n"})
    follow("publishing.md", monkeypatch)
    assert Path("site/index.html").exists()
