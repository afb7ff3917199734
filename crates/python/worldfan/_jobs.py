"""Waiting for a job: its progress, its warnings and Ctrl-C."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from worldfan._native import Job
from worldfan._progress import Bar
from worldfan.errors import WorldfanWarning

POLL_MILLISECONDS = 100
# A block of seasons can take longer than this, and then ends in the background.
STOP_MILLISECONDS = 300

# The interrupted job that last wrote to each path. A forked process has none of their threads.
_stopping: dict[tuple[int, str], Job] = {}


def run(start: Callable[[], Job], out: str | None) -> dict[str, Any]:
    """The answer of a job that may write to `out`."""
    settle(out)
    bar, told = Bar(), []
    job = start()
    try:
        is_over = False
        while not is_over:
            is_over = job.wait(POLL_MILLISECONDS)
            news = job.take_warnings()
            if is_over or news:
                bar.clear()
            else:
                bar.show(*job.progress())
            warn(news)
            told += news
    except BaseException:
        job.cancel()
        if out is not None:
            _stopping[os.getpid(), out] = job
        bar.clear()
        job.wait(STOP_MILLISECONDS)
        raise
    answer = job.take_answer()
    warn(notice for notice in answer["notices"] if notice not in told)
    return answer


def settle(out: str | None) -> None:
    """Waits until an interrupted job has let go of `out`."""
    key = (os.getpid(), out or "")
    while (job := _stopping.get(key)) and not job.wait(POLL_MILLISECONDS):
        pass
    _stopping.pop(key, None)


def warn(notices: Iterable[str]) -> None:
    """Warns from the user's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for notice in notices:
        warnings.warn(notice, WorldfanWarning, stacklevel=level)
