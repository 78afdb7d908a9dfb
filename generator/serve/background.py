"""The whole build, in a process of its own, so that the next edit need not wait for it.

Closing its standard input stops it. A signal would not do: on Windows that kills at once, even in mid-commit.
"""

import _thread
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from generator.memory import collect_rarely
from generator.output.request import Request
from generator.serve.outcome import Outcome, attempt

_REPEAT_SECONDS = 0.2


class BackgroundBuild:
    def __init__(self, request: Request) -> None:
        self._result = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P: nothing is imported from the working folder.
            stdin=subprocess.PIPE,
            stdout=self._result,
            bufsize=0,
            # Ctrl-C is for the parent, which then stops this. Each system ignores the other's way to say so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        pickle.dump(request, self._process.stdin)  # type: ignore[arg-type]

    def outcome(self) -> Outcome | None:
        """None while it is still running."""
        if self._process.poll() is None:
            return None
        if self._process.returncode:
            return Outcome(False, fault=ChildProcessError(f"the build ended with status {self._process.returncode}"))
        self._result.seek(0)
        outcome: Outcome = pickle.load(self._result)
        return outcome

    def stop(self) -> None:
        """Returns once it can no longer touch the output. A commit that is under way is finished first."""
        self._process.communicate()
        self._result.close()


def _interrupt_when_closed(pipe: int) -> None:
    """That also happens if the preview is killed."""
    os.read(pipe, 1)
    while True:  # An interrupt that arrives inside a finalizer is lost.
        _thread.interrupt_main()
        threading.Event().wait(_REPEAT_SECONDS)


def _main() -> None:
    collect_rarely()
    request = pickle.load(sys.stdin.buffer)
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows, a read of standard input can hold up loading a DLL.
    result, sys.stdout = sys.stdout.buffer, sys.stderr
    sys.unraisablehook = lambda lost: None
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        threading.Thread(target=_interrupt_when_closed, args=(pipe,), daemon=True).start()
        pickle.dump(attempt(request), result)
        result.flush()
        os._exit(0)  # Freeing a layout takes long, and an edit may be waiting.
    os._exit(1)


if __name__ == "__main__":
    _main()
