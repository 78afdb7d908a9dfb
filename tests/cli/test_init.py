import subprocess
import sys
import zipfile

import pytest
import yaml

from generator.cli.terminal import quote_for_shell
from generator.install.wheel import WHEEL_NAME
from generator.resources import BUNDLED_KIT
from tests.cli.calling import call
from tests.support import write_files


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def workflow(folder):
    return yaml.safe_load((folder / ".github/workflows/pages.yml").read_text(encoding="utf-8"))


def test_the_project_is_found_from_outside_and_inside(tmp_path, monkeypatch):
    call("init", tmp_path / "new kit")
    call("roll", "passage", tmp_path / "new kit")
    monkeypatch.chdir(tmp_path / "new kit")
    assert "./content" in call("roll", "passage").stderr


def test_the_bundled_kit_is_copied_whole(tmp_path):
    call("init", tmp_path, "--bundled")
    assert contents(tmp_path / "content") == contents(BUNDLED_KIT)


@pytest.mark.parametrize("name", ["content/kit.toml", ".github/workflows/pages.yml", "content/art"])
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, name):
    write_files(tmp_path, {name: "mine"})
    assert name in call("init", tmp_path, code=1).stderr
    assert contents(tmp_path) == {name: b"mine"}


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "kit/content").mkdir(parents=True)
    (tmp_path / "kit/content/index.md").symlink_to(tmp_path / "elsewhere.md")
    call("init", tmp_path / "kit", code=1)
    assert not contents(tmp_path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, b"/output/\n/output-referee/\n"),
        (b"mine", b"mine\n/output/\n/output-referee/\n"),
        (b"caf\xe9\r\noutput\r\n", b"caf\xe9\r\noutput\r\n/output-referee/\r\n"),
        (b"output/\noutput-referee/", b"output/\noutput-referee/"),
    ],
)
def test_git_ignores_both_editions_and_a_repositorys_own_lines_are_kept(tmp_path, before, after):
    write_files(tmp_path, {".gitignore": before} if before else {})
    call("init", tmp_path)
    assert contents(tmp_path)[".gitignore"] == after


def test_the_workflow_installs_a_wheel_that_git_will_keep(tmp_path):
    write_files(tmp_path, {".gitignore": "*.whl\n"})
    assert "paid plan" in call("init", tmp_path).stdout
    install = next(step["run"] for step in workflow(tmp_path)["jobs"]["build"]["steps"] if "run" in step)
    (wheel,) = tmp_path.glob(install.split()[-1])
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert subprocess.run(["git", "check-ignore", wheel], cwd=tmp_path).returncode == 1
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith((".pyc", "direct_url.json"))]
        assert archive.read("generator/data/content/kit.toml") == (BUNDLED_KIT / "kit.toml").read_bytes()


def test_publishing_is_added_to_a_kit_or_updated_and_nothing_else_changes(tmp_path):
    mine = {"content/index.md": b"# Mine\n", ".github/workflows/pages.yml": b"old"}
    write_files(tmp_path, mine | {".github/rollpress/rollpress-0.0.1-py3-none-any.whl": "old"})
    assert "does not use that copy" in call("init", tmp_path, "--workflow").stdout
    assert mine.items() <= contents(tmp_path).items() and len(contents(tmp_path / "content")) == 1
    assert [path.name for path in tmp_path.rglob("*.whl")] == [WHEEL_NAME]
    (tmp_path / ".github/workflows/pages.yml").unlink()
    call("init", tmp_path, "--workflow")
    before = contents(tmp_path)
    assert "does not use" not in call("init", tmp_path, "--workflow").stdout
    assert contents(tmp_path) == before and workflow(tmp_path)["jobs"]["publish"]


@pytest.mark.parametrize(
    ("system", "folder", "typed"),
    [("win32", r"games\kit", r"games\kit"), ("win32", "Ada's kit", '"Ada\'s kit"'), ("linux", "my kit", "'my kit'")],
)
def test_a_folder_is_quoted_for_the_users_shell(monkeypatch, system, folder, typed):
    monkeypatch.setattr(sys, "platform", system)
    assert quote_for_shell(folder) == typed
