"""Work that is shared with forks."""

import subprocess
import sys
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

_OPENING = """
import os, signal, time
from functools import partial
from generator import forks, workers
workers.cores, parent = lambda: 2, os.getpid()

def once_the_fork_has_begun():
    while not os.path.exists("begun"):
        time.sleep(0.01)
"""


@pytest.fixture
def printed(tmp_path):
    """A test's own process may have threads, and would then never fork."""

    def run(script):
        command = [sys.executable, "-c", _OPENING + dedent(script)]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout.split()

    return run


def test_results_come_in_order_from_both_processes(printed):
    assert printed("""
        def task(number):
            once_the_fork_has_begun() if os.getpid() == parent else open("begun", "w").close()
            time.sleep(0.2 if number < 2 else 0)
            return number, os.getpid()
        numbers, processes = zip(*forks.share_out([partial(task, number) for number in range(1000)]))
        print(numbers == tuple(range(1000)), len(set(processes)))
    """) == ["True", "2"]


@pytest.mark.parametrize("mishap", ["1 / 0", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_what_a_fork_fails_to_do_is_done_by_its_parent(printed, mishap):
    assert printed(f"""
        def task(number):
            if os.getpid() != parent:
                open("begun", "w").close()
                {mishap}
            once_the_fork_has_begun()
            return number
        print(*forks.share_out([partial(task, number) for number in range(4)]))
    """) == ["0", "1", "2", "3"]


def test_a_fault_is_raised_at_once_and_leaves_no_fork(printed):
    assert printed("""
        def task():
            time.sleep(600) if os.getpid() != parent else 1 / 0
        try:
            forks.share_out([task, task])
        except ZeroDivisionError:
            import psutil
            print(len(psutil.Process().children()))
    """) == ["0"]


def test_the_forks_start_while_their_parent_does_what_only_it_can(printed):
    assert printed("""
        def task():
            open("begun", "w").close()
            return os.getpid() != parent
        print(forks.share_out([task, task], meanwhile=once_the_fork_has_begun)[0])
    """) == ["True"]
