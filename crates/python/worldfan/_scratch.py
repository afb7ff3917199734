"""Temporary folders, which go however their process ends."""

import atexit
import os
import shutil
import sys
import tempfile
import weakref
from subprocess import DEVNULL, PIPE, Popen

from worldfan import _jobs

# Its input closes even if the process is killed, or ends as a pool's worker does, with no clean-up.
SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"

# The folder of each process's folders, by its id and the system's temporary folder.
_roots: dict[tuple[int, str], str] = {}


class Scratch:
    """A new folder, for as long as this object lives."""

    def __init__(self) -> None:
        key = (os.getpid(), tempfile.gettempdir())
        if not os.path.isdir(_roots.get(key, "")):
            _roots[key] = tempfile.mkdtemp(prefix="worldfan-")
            _sweep_afterwards(_roots[key])
        self.path = tempfile.mkdtemp(prefix="run-", dir=_roots[key])
        weakref.finalize(self, _remove, self.path, os.getpid())


def _sweep_afterwards(root: str) -> None:
    command = [sys.executable, "-I", "-S", "-c", SWEEPER, root]
    # In a session of its own, Ctrl-C does not reach it.
    sweeper = Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    atexit.register(_remove, root, os.getpid(), sweeper)


def _remove(folder: str, owner: int, sweeper: "Popen[bytes] | None" = None) -> None:
    if os.getpid() == owner:
        _jobs.settle(folder)
        shutil.rmtree(folder, ignore_errors=True)
        # An interrupted job may have written since, and then the sweeper is still needed.
        if sweeper and not os.path.exists(folder):
            sweeper.kill()
            sweeper.communicate()
