"""Does what the tutorials say, each in an empty folder: tutorials.py WORLDFAN [PAGE...]

A block marked `sh` is run, one marked `file=PATH` is saved, and a `text` block must be in the
output of the commands before it, where a line of `...` stands for any lines.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
MARK = "--- end of block ---"
# A tutorial's project gets the workspace's versions, and so builds with no network.
PRELUDE = """
cargo() {
    [[ $1 != run || -e .locked ]] || { cp "$WORLDFAN_SOURCE/Cargo.lock" . && touch .locked; }
    command cargo --offline "$@"
}
"""


def script(page: str) -> tuple[str, list[str]]:
    """The commands, and what each `sh` block must print."""
    parts, expected = [PRELUDE], list[str]()
    for info, body in BLOCK.findall(page):
        if info == "sh":
            parts.append(f"{body}echo '{MARK}'")
            expected.append("")
        elif info == "text":
            expected[-1] = body
        elif "file=" in info:
            parts.append(f"printf %s {shlex.quote(body)} >{info.split('file=')[1]}")
    return "\n".join(parts), expected


def shows(output: str, expected: str) -> bool:
    runs = (re.escape(run) for run in f"\n{expected}".split("...\n"))
    return re.search(r"(?:.*\n)*?".join(runs), f"\n{output}") is not None


def check(page: Path, environment: dict[str, str]) -> None:
    commands, expected = script(page.read_text())
    assert any(expected), f"{page.name} shows no output"
    with tempfile.TemporaryDirectory() as folder:
        shell = ["bash", "-euo", "pipefail", "-c", commands]
        printed = subprocess.check_output(shell, cwd=folder, env=environment, text=True)
    for output, text in zip(printed.split(f"{MARK}\n")[:-1], expected, strict=True):
        assert shows(output, text), f"{page.name} shows\n{text}\nand the output is\n{output}"
    print(f"{page.name}: {len(expected)} blocks ran")


def main() -> None:
    binary, *pages = (Path(argument).resolve() for argument in sys.argv[1:])
    environment = os.environ | {
        "PATH": f"{binary.parent}:{os.environ['PATH']}",
        "WORLDFAN_SOURCE": str(ROOT),
        "CARGO_TARGET_DIR": str(binary.parents[1] / "tutorials"),
    }
    for page in pages or sorted(ROOT.glob("docs/tutorials/*.md")):
        check(page, environment)


if __name__ == "__main__":
    main()
