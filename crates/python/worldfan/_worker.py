"""What Dask's workers do: run a command, and look after a run's folders."""

import json
import pickle
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Worker, get_worker

from worldfan.errors import JobError

BAD_INPUT = 2
MANIFEST = "manifest.json"
FOLDER_BUSY = "another process is writing"
BUSY_SECONDS_MAX = 3600
POLL_SECONDS = 0.1
# Kills its process group when its input closes, which it does however the worker ends.
WATCHDOG = ["sh", "-c", "read -r _; kill -s KILL 0"]
# The fields of a manifest in which a shard equals its run.
SHARED_FIELDS = ("model", "simulation_version", "seed", "worlds", "inputs")


@dataclass(frozen=True)
class Refusal:
    """Bad input. It is returned and not raised, so that Dask does not try it again."""

    message: str


def execute(command: list[str], stdin: bytes) -> subprocess.CompletedProcess[bytes]:
    """The command ends with its task or its worker. Dask cancels the tasks of a lost driver."""
    worker, pipe = get_worker(), subprocess.PIPE
    task = worker.state.tasks[worker.get_current_task()]
    # A pipe would be fed only during the first wait below.
    with tempfile.TemporaryFile() as given:
        given.write(stdin)
        given.seek(0)
        with subprocess.Popen(WATCHDOG, stdin=pipe, process_group=0) as watchdog:
            process = subprocess.Popen(
                command, stdin=given, stdout=pipe, stderr=pipe, process_group=watchdog.pid
            )
            while task.state != "cancelled":
                with suppress(subprocess.TimeoutExpired):
                    stdout, stderr = process.communicate(timeout=POLL_SECONDS)
                    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)
    process.communicate()
    return subprocess.CompletedProcess(command, BAD_INPUT, b"", b"error: the task was cancelled")


def run(words: list[str], program: str | None, given: bytes) -> dict[str, Any] | Refusal:
    """A command's answer. With `given`, a call's pickled frames and league, it is in every form."""
    module = [sys.executable, "-P", "-m", "worldfan._task" if given else "worldfan"]
    command = [*([program] if program else module), *words, "--json"]
    deadline = time.monotonic() + BUSY_SECONDS_MAX
    while (done := execute(command, given)).returncode != 0:
        _, _, message = done.stderr.decode(errors="replace").strip().partition("error: ")
        message = message or f"worldfan ended with status {done.returncode}"
        if done.returncode != BAD_INPUT:
            raise JobError(message)
        # A worker that is only cut off from the scheduler may still be playing this shard.
        if FOLDER_BUSY not in message or time.monotonic() > deadline:
            return Refusal(message)
        time.sleep(0.5)
    lines = done.stderr.decode(errors="replace").splitlines()
    notices = [it.removeprefix("warning: ") for it in lines if it.startswith("warning: ")]
    answer = (
        pickle.loads(done.stdout) if given else {"json": done.stdout.decode(), "notices": notices}
    )
    return {it: answer[it] for it in ("json", "notices")} if "--shard" in words else answer


def is_running(keys: set[Any], dask_worker: Worker) -> bool:
    return any(task.key in keys for task in dask_worker.state.executing)


def refuse_other_files(out: Path) -> Refusal | None:
    """`merge` would too, but only after every shard has been played."""
    names = {it.name for it in out.iterdir()} if out.is_dir() else set()
    if out.is_file() or (names and not names & {MANIFEST, ".staging"}):
        return Refusal(f"{out} is not an empty folder: choose a new one for this run")
    return None


def identity(manifest: dict[str, Any]) -> list[Any]:
    """What a run is of. Its reports are left out, since they come from the results."""
    reports = manifest.get("reports", [])
    given = [it for it in manifest["attachments"] if it["path"] not in reports]
    return [given, *(manifest[field] for field in SHARED_FIELDS)]


def remove_shard(folder: Path, share: str, run: list[Any]) -> None:
    """Removes what the manifest lists, if it is of that share of that run, and nothing else."""
    manifest = json.loads((folder / MANIFEST).read_bytes())
    if folder.is_symlink() or manifest["shard"] != share or identity(manifest) != run:
        return
    files = [folder / it["path"] for it in manifest["files"] + manifest["attachments"]]
    files = [it for it in files if it.resolve().is_relative_to(folder.resolve())]
    tables = [it for it in folder.iterdir() if it.name in {t["name"] for t in manifest["tables"]}]
    # The manifest goes last, so that the same command can finish the job.
    for path in [*files, folder / MANIFEST]:
        path.unlink(missing_ok=True)
    for emptied in [*tables, folder]:
        with suppress(OSError):
            emptied.rmdir()


def remove_shards(out: Path, folders: list[Path]) -> None:
    run = identity(json.loads((out / MANIFEST).read_bytes()))
    for index, folder in enumerate(folders):
        # These say that it is no finished shard, or not ours to remove.
        with suppress(OSError, ValueError, LookupError, TypeError):
            remove_shard(folder, f"{index}/{len(folders)}", run)
    with suppress(OSError):
        folders[0].parent.rmdir()
