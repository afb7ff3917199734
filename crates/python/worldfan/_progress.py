"""A progress bar, for a terminal or a notebook. Elsewhere nothing is shown."""

import html
import sys
import threading
import time
from typing import Any

# Work that ends sooner shows no bar.
DELAY_SECONDS = 0.4
CELLS = 20
ERASE_LINE = "\r\x1b[K"


class Bar:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._display: Any = None
        self._is_drawn = False

    def show(self, done: int, total: int | None, unit: str) -> None:
        seconds = time.monotonic() - self._start
        # Several threads' bars would overwrite each other.
        if seconds < DELAY_SECONDS or threading.current_thread() is not threading.main_thread():
            return
        share = min(done / total, 1) if total else None
        steps = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}" if unit else ""
        words = f"{steps or 'Working'}, {seconds:.0f} s"
        ipython: Any = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            value = "" if share is None else f' value="{share:.3f}"'
            markup = f"<progress{value}></progress> {html.escape(words)}"
            forms = {"text/html": markup, "text/plain": words}
            if self._display:
                self._display.update(forms, raw=True)
            else:
                self._display = ipython.display.display(forms, raw=True, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            cells = "" if share is None else f"[{'#' * int(share * CELLS):<{CELLS}}] "
            print(ERASE_LINE + cells + words, end="", file=sys.stderr, flush=True)
            self._is_drawn = True

    def clear(self) -> None:
        if self._display:
            self._display.update({"text/plain": ""}, raw=True)
        if self._is_drawn:
            print(ERASE_LINE, end="", file=sys.stderr, flush=True)
            self._is_drawn = False
