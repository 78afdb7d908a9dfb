"""Times commands in turn, so that each meets the same machine."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import psutil

from generator.cache import cache_folder

Command = Sequence[str | Path]
_PATIENCE = 2  # Seconds that a task may take for each turn that is asked for.
_TOO_SLOW_TO_REPEAT = 15  # Seconds.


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


@dataclass(frozen=True)
class Row:
    ours: Figures
    other: Figures | None = None
    faster: float | None = None  # The target: at least so many times as fast as the other,
    slower: float | None = None  # or at most so many times as slow,
    megabytes: float | None = None  # or in less memory than this.


class Missing(Exception):
    """A peer is not installed."""


def rollpress(*arguments: str | Path) -> Command:
    return [Path(sys.executable).with_name("rollpress"), *arguments]


def empty_the_cache() -> None:
    shutil.rmtree(cache_folder(), ignore_errors=True)


def whole_build(name: str, source: Path, out: Path, *options: str, cold: bool = True) -> Task:
    """Into a new folder. A `cold` one starts with an empty cache too, as only the first after installing does."""

    def clear() -> None:
        shutil.rmtree(out, ignore_errors=True)
        if cold:
            empty_the_cache()

    return Task(name, [rollpress("build", source, "--out", out, *options)], clear)


def compare(tasks: Sequence[Task], runs: int) -> list[Figures]:
    """A first, untimed run of each task warms the disk cache and gives its memory. Then they take turns.

    A slow task varies less, so it has fewer turns. The slowest are timed on that first run alone.
    """
    firsts = [measure_once(task) for task in tasks]
    times: list[list[float]] = [[] for _ in tasks]
    for turn in range(1, runs + 1):
        for task, first, seconds in zip(tasks, firsts, times, strict=True):
            if turn * first.seconds <= _PATIENCE * runs or (turn == 1 and first.seconds < _TOO_SLOW_TO_REPEAT):
                seconds.append(_seconds(task))
    return [
        replace(first, seconds=median(seconds or [first.seconds])) for first, seconds in zip(firsts, times, strict=True)
    ]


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


def measure_once(task: Task) -> Figures:
    """Memory is of the process and all its children together. Where the system can say, shared pages count once."""
    task.before()
    peak, start = 0, time.perf_counter()
    for command in task.commands:
        process, pause = _start(command), 0.005
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                usage = [each.memory_full_info() for each in (parent, *parent.children(recursive=True))]
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in usage))
            time.sleep(pause)
            pause = min(0.2, pause * 1.2)  # Sampling takes processor time from a long run.
        _finish(process)
    return Figures(task.name, time.perf_counter() - start, peak / 1e6)
