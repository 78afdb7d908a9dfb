"""`rollpress setup`, with the system's Pango hidden from the processes under test."""

import ctypes.macholib.dyld
import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from generator.install.pango import SetupError, add_plain_names, install_pango
from generator.render.print import pango
from tests import pdfs
from tests.support import rollpress, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="hides libraries from Linux's loader")


@pytest.fixture
def machine(tmp_path):
    """An environment in which the loader finds an empty file for each library, before it finds the system's."""
    names = [f"lib{name}.so.{version}" for name, version in pango.LIBRARIES.items()]
    decoys = write_files(tmp_path / "decoys", dict.fromkeys(names, ""))
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("FONTCONFIG", "ROLLPRESS"))
    }
    return environment | {"LD_LIBRARY_PATH": str(decoys), "XDG_DATA_HOME": str(tmp_path / "my dätä")}


def installed(tmp_path):
    return sorted(path.name for path in (tmp_path / "my dätä/rollpress").glob("*"))


def test_after_setup_a_machine_with_no_pango_makes_pdfs(tmp_path, machine):
    """This downloads Pango."""
    source = write_files(tmp_path / "kit", {"a.md": "# Ferry\n\nIt is late.\n"})
    build = ("build", source, "--out", tmp_path / "out", "--only", "booklet")
    assert "rollpress setup" in rollpress(*build, env=machine).stderr
    left_by_a_killed_setup = ("pango.partial/new/lib/libpango.so", "pango/var/cache/fontconfig/CACHEDIR.TAG")
    write_files(tmp_path / "my dätä/rollpress", dict.fromkeys(left_by_a_killed_setup, ""))

    result = rollpress("setup", env=machine)
    assert result.returncode == 0, result.stderr
    assert installed(tmp_path) == ["pango"]
    assert "skipped" not in rollpress(*build, env=machine).stderr
    assert not pdfs.missing(pdfs.read(tmp_path / "out/print/rules.pdf"), ["It is late."])
    assert rollpress("setup", env=machine).stderr == "Pango is ready.\n"


def test_a_failed_setup_says_what_to_do_and_keeps_the_copy_that_was_there(tmp_path, machine):
    write_files(tmp_path, {"my dätä/rollpress/pango/conda-meta/history": "mine"})
    empty = write_files(tmp_path / "channel", {"noarch/repodata.json": json.dumps({"packages": {}})})
    result = rollpress("setup", "--force", "--channel", empty.as_uri(), env=machine)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "the download failed" in result.stderr and '"rollpress setup" again' in result.stderr
    assert installed(tmp_path) == ["pango"]
    assert (tmp_path / "my dätä/rollpress/pango/conda-meta/history").read_text() == "mine"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_setup_leaves_nothing(tmp_path, machine, stop):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        channel = f"http://127.0.0.1:{silent.getsockname()[1]}/channel"
        command = [sys.executable, "-m", "generator", "setup", "--force", "--channel", channel]
        with (
            subprocess.Popen(
                command, env=machine | {"NO_PROXY": "127.0.0.1"}, stderr=subprocess.PIPE, text=True
            ) as setup,
            silent.accept()[0],
        ):
            setup.send_signal(stop)
            said = setup.communicate(timeout=60)[1]
    assert setup.returncode == 128 + stop and "Nothing is half installed" in said and "Traceback" not in said
    assert installed(tmp_path) == []


def test_a_setup_that_is_stopped_in_its_trial_leaves_nothing_and_spares_other_files(tmp_path, monkeypatch):
    def run_step(step, *arguments, pango=None):
        if step == "trial":
            write_files(tmp_path, {"pango/var/cache/fontconfig/CACHEDIR.TAG": ""})
            raise KeyboardInterrupt

    monkeypatch.setenv(pango.FOLDER_VARIABLE, str(tmp_path / "pango"))
    monkeypatch.setattr("generator.install.pango._run_step", run_step)
    with pytest.raises(KeyboardInterrupt):
        install_pango("", on_wait=print)
    assert list(tmp_path.iterdir()) == []
    write_files(tmp_path, {"pango/var/mine": ""})
    with pytest.raises(SetupError, match="holds other files"):
        install_pango("", on_wait=print)
    assert (tmp_path / "pango/var/mine").exists()


def test_the_search_that_macos_uses_finds_each_fetched_library(tmp_path, monkeypatch):
    files = {f"lib/lib{name}.{version}.dylib": "" for name, version in pango.LIBRARIES.items()}
    add_plain_names(write_files(tmp_path, files | {"conda-meta/history": ""}) / "lib")
    monkeypatch.setattr(os, "environ", {pango.FOLDER_VARIABLE: str(tmp_path)})
    monkeypatch.setattr(sys, "platform", "darwin")
    pango.use_fetched()
    for name in pango.LIBRARIES:
        assert ctypes.macholib.dyld.dyld_find(f"lib{name}.dylib").startswith(str(tmp_path))
