"""The whole build, in a process of its own, so that the next edit need not wait for it."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from generator.output.build import Request
from generator.serve.outcome import Outcome, attempt


class BackgroundBuild:
    def __init__(self, source: Path, out: Path) -> None:
        self._result = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, source, out],  # -P: nothing is imported from the working folder.
            stdin=subprocess.DEVNULL,
            stdout=self._result,
            start_new_session=True,  # Ctrl-C is for the parent, which then stops this.
        )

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
        while self._process.poll() is None:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
        self._result.close()


def _main(source: str, out: str) -> None:
    gc.set_threshold(1_000_000, 50, 100)
    result, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind, so that no staged files are left.
        pickle.dump(attempt(Request(Path(source), Path(out), parallel=False)), result)
        result.flush()
    except KeyboardInterrupt:
        os._exit(1)
    os._exit(0)  # Freeing a layout takes long, and an edit may be waiting.


if __name__ == "__main__":
    _main(*sys.argv[1:])
