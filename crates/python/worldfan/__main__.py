"""The `worldfan` command."""

import signal
import sys

from worldfan import _native


def main() -> int:
    # Python's handler would wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["worldfan", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
