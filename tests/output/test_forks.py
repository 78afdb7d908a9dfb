"""Work that is shared with forks, or done ahead in one."""

import subprocess
import sys
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

_OPENING = """
import os, signal, time
from functools import partial
from generator import ahead, forks, workers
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


def test_what_is_done_ahead_is_used_and_then_forgotten(printed):
    assert printed("""
        @ahead.may_be_done_ahead
        def is_in_a_fork(name):
            return os.getpid() != parent
        with ahead.working_ahead(partial(is_in_a_fork, "rehearsed")):
            ahead.catch_up()
            ahead.catch_up()
            print(is_in_a_fork("rehearsed"), is_in_a_fork("other"))
        print(is_in_a_fork("rehearsed"))
    """) == ["True", "False", "False"]


def test_a_fork_that_stays_takes_one_batch_of_calls(printed):
    assert printed("""
        with ahead.working_ahead(dict, stays=True):
            found = ahead.hand_over([(os.getpid, ()), (abs, (-2,))])
            print(found[0] != parent, found[1], len(ahead.hand_over([(abs, (-2,))])))
        with ahead.working_ahead(lambda: 1 / 0, stays=True):
            print(len(ahead.hand_over([(len, ("long" * 100_000,))])))
    """) == ["True", "2", "0", "0"]


def test_a_book_is_revised_without_loading_the_layout_engine_and_equals_a_cold_one(printed):
    assert printed("""
        import sys
        from pathlib import Path
        from generator.output.build import Request, build
        def book(out):
            build(Request(Path("kit"), Path(out), ("booklet",), {}))
            return Path(out, "print", "rules.pdf").read_bytes()
        Path("kit").mkdir()
        Path("kit/a.md").write_text("# Fen\\n\\nWet.")
        with forks.in_a_fork(lambda: {"first": book("out")}) as wait:
            first = wait()["first"]
        Path("kit/a.md").write_text("# Fen\\n\\nVery wet.")
        revised = book("out")
        print("weasyprint" in sys.modules, revised == first, revised == book("cold"))
    """) == ["False", "False", "True"]
