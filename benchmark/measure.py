"""Times commands in turn, so that each meets the same machine."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Task:
    name: str
    commands: Sequence[Command]
    before: Callable[[], object] = lambda: None  # Not timed.


@dataclass(frozen=True)
class Figures:
    name: str
    seconds: float
    megabytes: float | None = None


def rollpress(*arguments: str | Path) -> Command:
    return [Path(sys.executable).with_name("rollpress"), *arguments]


def cold_build(name: str, source: Path, out: Path, *options: str) -> Task:
    return Task(
        name, [rollpress("build", source, "--out", out, *options)], lambda: shutil.rmtree(out, ignore_errors=True)
    )


def compare(tasks: Sequence[Task], runs: int) -> list[Figures]:
    """A first, untimed run of each task warms the disk cache and gives its memory."""
    peaks = [_peak_megabytes(task) for task in tasks]
    rounds = [[_seconds(task) for task in tasks] for _ in range(runs)]
    return [Figures(task.name, median(times), peak) for task, peak, *times in zip(tasks, peaks, *rounds, strict=True)]


def _start(command: Command) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _finish(process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)


def _seconds(task: Task) -> float:
    task.before()
    start = time.perf_counter()
    for command in task.commands:
        _finish(_start(command))
    return time.perf_counter() - start


def _peak_megabytes(task: Task) -> float:
    """Of the process and all its children together. Where the system can say, shared pages count once."""
    task.before()
    peak = 0
    for command in task.commands:
        process = _start(command)
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                usage = [each.memory_full_info() for each in (parent, *parent.children(recursive=True))]
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in usage))
            time.sleep(0.02)
        _finish(process)
    return peak / 1e6
