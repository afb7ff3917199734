"""Runs a worldfan game, slate or season as shards on a Dask cluster, and joins them.

    python worldfan_dask.py --scheduler tcp://HOST:8786 --shards 64 --out /shared/week-1 -- \\
        slate --season 2026 --week 1 --worlds 1e7

Workers need the `worldfan` command, and must see --out and any input file at the same paths.
It prints the JSON of `merge`, or without --out of `check`. After any failure,
the same command carries on.
"""

from __future__ import annotations

import argparse
import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, Worker, as_completed, get_worker

BAD_INPUT = 2
MANIFEST = "manifest.json"
FOLDER_BUSY = "another process is writing"
BUSY_SECONDS_MAX = 3600
STOP_SECONDS_MAX = 10
POLL_SECONDS = 0.1
# Kills its process group when its input closes, which it does however the worker ends.
WATCHDOG = ["sh", "-c", "read -r _; kill -s KILL 0"]
# The fields of a manifest in which a shard equals its run.
SHARED_FIELDS = ("model", "simulation_version", "seed", "worlds", "inputs")
OWN_OPTIONS = {"--shard", "--out", "--clickhouse", "--resume", "--threads", "--json"}


class FailedError(Exception):
    """A command failed in a way that another attempt, or another worker, may not."""


@dataclass(frozen=True)
class Refusal:
    """Bad input. It is returned and not raised, so that Dask does not try it again."""

    message: str


class RefusedError(Exception):
    """A `Refusal`, once it has reached the driver."""


@dataclass(frozen=True)
class Outcomes:
    """What some commands printed, and why the others failed."""

    outputs: list[str]
    failures: list[BaseException]

    def first(self) -> str:
        """The first output, unless any command failed."""
        if self.failures:
            raise self.failures[0]
        return self.outputs[0]


def execute(command: list[str]) -> subprocess.CompletedProcess[str]:
    """The command ends with its task or its worker. Dask cancels the tasks of a lost driver."""
    worker, pipe = get_worker(), subprocess.PIPE
    task = worker.state.tasks[worker.get_current_task()]
    with subprocess.Popen(WATCHDOG, stdin=pipe, process_group=0) as watchdog:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=pipe,
            stderr=pipe,
            text=True,
            process_group=watchdog.pid,
        )
        while task.state != "cancelled":
            with suppress(subprocess.TimeoutExpired):
                stdout, stderr = process.communicate(timeout=POLL_SECONDS)
                return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)
    process.communicate()
    return subprocess.CompletedProcess(command, BAD_INPUT, "", "error: the task was cancelled")


def run(command: list[str]) -> str | Refusal:
    """Runs on a worker, and gives the command's output."""
    deadline = time.monotonic() + BUSY_SECONDS_MAX
    while True:
        done = execute(command)
        if done.returncode == 0:
            return done.stdout
        message = done.stderr.strip() or f"error: worldfan ended with status {done.returncode}"
        if done.returncode != BAD_INPUT:
            raise FailedError(message)
        # A worker that is only cut off from the scheduler may still be playing this shard.
        if FOLDER_BUSY not in message or time.monotonic() > deadline:
            return Refusal(message)
        time.sleep(0.5)


def is_running(keys: set[Any], dask_worker: Worker) -> bool:
    return any(task.key in keys for task in dask_worker.state.executing)


def stop(client: Client, futures: list[Any]) -> None:
    """Cancels the tasks, and waits until their commands have ended."""
    keys = {future.key for future in futures if not future.done()}
    client.cancel(futures)
    deadline = time.monotonic() + STOP_SECONDS_MAX
    while keys and time.monotonic() < deadline:
        if not any(client.run(is_running, keys, on_error="ignore").values()):
            break
        time.sleep(POLL_SECONDS)


def run_all(client: Client, commands: list[list[str]], retries: int) -> Outcomes:
    """Bad input stops them all. Any other failure lets the rest go on, and is given back."""
    futures = client.map(run, commands, retries=retries, pure=False)
    outcomes = Outcomes([], [])
    try:
        for future in as_completed(futures):
            if failure := future.exception():
                outcomes.failures.append(failure)
                continue
            output = future.result()
            if isinstance(output, Refusal):
                raise RefusedError(output.message)
            outcomes.outputs.append(output)
            if len(commands) > 1:
                print(f"{len(outcomes.outputs)} of {len(commands)} shards done", file=sys.stderr)
    finally:
        stop(client, futures)
    return outcomes


def refuse_other_files(out: Path) -> Refusal | None:
    """`merge` would too, but only after every shard has been played."""
    names = {it.name for it in out.iterdir()} if out.is_dir() else set()
    if out.is_file() or (names and not names & {MANIFEST, ".staging"}):
        return Refusal(f"error: {out} is not an empty folder: choose a new one for this run")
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
    # The manifest goes last, so that the same command can finish the job.
    for path in [*files, folder / MANIFEST]:
        path.unlink(missing_ok=True)
    for emptied in [*{it.parent for it in files}, folder]:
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


def drive(client: Client, options: argparse.Namespace) -> str:
    """Plays every shard and joins them. Files are touched only by workers."""

    def worldfan(*commands: list[str]) -> Outcomes:
        whole = [[options.worldfan, *command, "--json"] for command in commands]
        return run_all(client, whole, options.retries)

    def shard(index: int) -> list[str]:
        share = f"{index}/{options.shards}"
        return [*options.command, "--shard", share, "--threads", str(options.threads)]

    indices = range(options.shards)
    server = ["--clickhouse", options.clickhouse] if options.clickhouse else []
    if server:
        # Asking for a run that cannot exist tries the address and the password.
        try:
            worldfan(["check", "0" * 32, *server]).first()
        except RefusedError as error:
            if "has no run" not in str(error):
                raise
    if options.out is None:
        sent = worldfan(*([*shard(index), *server] for index in indices))
        # A shard fails while another's rows are lost, so the server's check has the last word.
        if sent.outputs:
            checked = worldfan(["check", json.loads(sent.outputs[0])["run_id"], *server])
            sent = checked if checked.outputs or not sent.failures else sent
        return sent.first()

    out: Path = options.out.resolve()
    if refusal := client.submit(refuse_other_files, out, pure=False).result():
        raise RefusedError(refusal.message)
    destination = ["--out", str(out), "--resume", *server]
    folders = [out.with_name(f"{out.name}.shards-{options.shards}") / str(it) for it in indices]
    if client.submit((out / MANIFEST).exists, pure=False).result():
        result = worldfan([*options.command, *destination]).first()
    else:
        worldfan(*([*shard(it), "--out", str(folders[it]), "--resume"] for it in indices)).first()
        result = worldfan(["merge", *map(str, folders), *destination]).first()
    client.submit(remove_shards, out, folders, pure=False).result()
    return result


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("--scheduler", help="its address (default: start a cluster on loopback)")
    parser.add_argument("--workers", type=positive, default=2, help="of that local cluster")
    parser.add_argument("--shards", type=positive, required=True)
    parser.add_argument("--threads", type=positive, default=1, help="for each shard")
    parser.add_argument("--retries", type=int, default=3, help="of a shard that fails")
    parser.add_argument("--out", type=Path, help="the merged run's folder")
    parser.add_argument("--clickhouse", help="a server; workers need its credentials")
    parser.add_argument("--worldfan", default="worldfan", help="the command, on the workers")
    parser.add_argument("command", nargs="+", help="after --: game, slate or season, and options")
    options = parser.parse_args(arguments)
    if options.out is None and options.clickhouse is None:
        parser.error("give --out, --clickhouse or both")
    if options.out == Path("-"):
        parser.error("a run cannot go to standard output: give --out a folder")
    # `worldfan` would refuse it too, but only from a command line that anyone on a worker can see.
    if any(mark in (options.clickhouse or "").lower() for mark in ("@", "password=", "user=")):
        parser.error("--clickhouse may not hold a user name or password")
    if taken := OWN_OPTIONS & {word.split("=")[0] for word in options.command}:
        parser.error(f"the driver sets {', '.join(sorted(taken))}: leave that out after --")
    return options


def local_cluster(workers: int) -> LocalCluster:
    """Every port of it is on loopback."""
    return LocalCluster(
        host="127.0.0.1",
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with ExitStack() as stack:
            cluster = options.scheduler or stack.enter_context(local_cluster(options.workers))
            sys.stdout.write(drive(stack.enter_context(Client(cluster)), options))
    except (RefusedError, FailedError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT if isinstance(error, RefusedError) else 1
    except (OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
