"""Installs the project as a user would, and builds the kit from an empty folder elsewhere."""

import os
import shutil
import site
import subprocess
import sys
import venv

import pytest

from tests import pdfs
from tests.support import ROOT

SHIPPED = ("generator", "templates", "content", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "GIT_"))}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def checkout(folder):
    folder.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", "dist", cwd=folder)  # By way of the source archive.
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "All", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_builds_the_kit(tmp_path, package):
    source, empty, environment = checkout(tmp_path / "checkout"), tmp_path / "empty", tmp_path / "environment"
    venv.create(environment)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python", "install", "-q")
    if package is wheel:
        run(*pip, package(source), cwd=tmp_path)  # With only the dependencies that it declares.
    else:
        run(*pip, "--no-deps", package(source), cwd=tmp_path)
        (next(environment.rglob("site-packages")) / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    shutil.rmtree(source)
    empty.mkdir()

    assert "bundled kit" in run(scripts / "rollpress", "build", cwd=empty).stderr
    assert len(pdfs.read(empty / "output/print/screen.pdf")) == 4
    assert len(list(empty.glob("output/print/deck*.pdf"))) == 6
    assert (empty / "output/index.html").exists()
    run(scripts / "rollpress", "init", "mine", cwd=empty)
    run(scripts / "rollpress", "check", "--strict", cwd=empty / "mine")

    # As the workflow does, on a machine that has only the kit's repository.
    run(*pip, "--force-reinstall", "--no-deps", *empty.glob("mine/.github/rollpress/*.whl"), cwd=tmp_path)
    run(scripts / "rollpress", "build", "content", "--only", "site", cwd=empty / "mine")
    assert "weasyprint" in run(*pip[:-2], "show", "rollpress", cwd=tmp_path).stdout
