import json
import subprocess

import pytest
import yaml

from generator.cli import origin
from generator.resources import BUNDLED_KIT
from tests.cli.calling import call
from tests.support import write_files

ADDRESS = "https://example.org/someone/rollpress"
GIT = {"vcs": "git", "commit_id": "0123abcd"}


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


@pytest.mark.parametrize(
    ("record", "address"),
    [
        ({"url": ADDRESS, "vcs_info": GIT}, f"git+{ADDRESS}@0123abcd"),
        ({"url": f"{ADDRESS}.whl", "archive_info": {"hashes": {"sha256": "ab12"}}}, f"{ADDRESS}.whl#sha256=ab12"),
        ({"url": f"{ADDRESS}.zip", "archive_info": {}}, f"{ADDRESS}.zip"),
        ({"url": "file:///home/me/rollpress", "dir_info": {}}, None),
        ({"url": "ssh://git@example.org/rollpress", "vcs_info": GIT}, None),
        ({"url": "https://me:secret@example.org/rollpress", "vcs_info": GIT}, None),
        ({"url": f"{ADDRESS}.whl?token=secret", "archive_info": {}}, None),
        ({"url": "https://192.168.1.2/rollpress", "vcs_info": GIT}, None),
        ({"url": "https://git.local/rollpress", "vcs_info": GIT}, None),
        ({"url": f"{ADDRESS}'}}}}", "vcs_info": GIT}, None),
        ({}, None),
    ],
)
def test_only_a_public_address_is_reused(record, address):
    assert origin.public_address(json.dumps(record)) == address


def test_the_workflow_installs_from_where_this_copy_came(tmp_path, monkeypatch):
    monkeypatch.setattr(origin, "installed_from", lambda: f"git+{ADDRESS}@0123abcd")
    assert ADDRESS in call("init", tmp_path).stdout
    wanted = f"${{{{ vars.ROLLPRESS_SOURCE || 'git+{ADDRESS}@0123abcd' }}}}"
    assert workflow(tmp_path)["env"]["ROLLPRESS_SOURCE"] == wanted


def test_with_no_address_the_workflow_demands_one(tmp_path, monkeypatch):
    monkeypatch.setattr(origin, "installed_from", lambda: None)
    assert "set the repository variable ROLLPRESS_SOURCE" in call("init", tmp_path).stdout
    guard = workflow(tmp_path)["jobs"]["build"]["steps"][0]["run"]
    for source, code in (("", 1), ("rollpress", 1), (f"git+{ADDRESS}@main", 0)):
        run = subprocess.run(guard, shell=True, env={"ROLLPRESS_SOURCE": source}, capture_output=True)
        assert run.returncode == code
