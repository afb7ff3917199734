"""Plays a run as shards on a Dask cluster, and joins them."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, as_completed

from worldfan import _worker
from worldfan._worker import MANIFEST, POLL_SECONDS, Refusal
from worldfan.errors import InputError

STOP_SECONDS_MAX = 10
FILE_OPTIONS = {"--schedule", "--league", "--roster", "--state", "--box-score"}
FILE_OPTIONS |= {"--props", "--projections"}
OWN_OPTIONS = {"--shard", "--out", "--clickhouse", "--resume", "--threads", "--json"}


@dataclass(frozen=True)
class Plan:
    command: list[str]
    shards: int
    threads: int
    retries: int
    out: Path | None
    clickhouse: str | None
    # Another build of the command, if the workers are to run one.
    program: str | None = None
    # A call's pickled frames and league.
    given: bytes = b""

    def __post_init__(self) -> None:
        if self.shards < 1:
            raise InputError("--shards must be at least 1")
        if self.out is None and self.clickhouse is None:
            raise InputError("give --out, --clickhouse or both")
        if self.out == Path("-"):
            raise InputError("a run cannot go to standard output: give --out a folder")
        # `worldfan` would refuse it too, but only from a command line that anyone on a worker sees.
        if any(mark in (self.clickhouse or "").lower() for mark in ("@", "password=", "user=")):
            raise InputError("--clickhouse may not hold a user name or password")
        if taken := OWN_OPTIONS & self.options():
            raise InputError(f"the driver sets {', '.join(sorted(taken))}: leave that out")

    def options(self) -> set[str]:
        return {word.split("=")[0] for word in self.command}


@dataclass(frozen=True)
class Outcomes:
    """What some commands answered, and why the others failed."""

    answers: list[dict[str, Any]]
    failures: list[BaseException]

    def first(self) -> dict[str, Any]:
        """The first answer, unless any command failed."""
        if self.failures:
            raise self.failures[0]
        return self.answers[0]


def located(words: list[str]) -> list[str]:
    """With whole paths for the driver's own files, since a worker has another current folder."""
    whole = []
    for before, word in zip(["", *words], words, strict=False):
        option, equals, value = (
            (before, "", word) if before in FILE_OPTIONS else word.partition("=")
        )
        is_ours = option in FILE_OPTIONS and value != "bundled" and Path(value).is_file()
        whole.append(f"{equals and option}{equals}{Path(value).absolute()}" if is_ours else word)
    return whole


def stop(client: Client, futures: list[Any]) -> None:
    """Cancels the tasks, and waits until their commands have ended."""
    keys = {future.key for future in futures if not future.done()}
    client.cancel(futures)
    deadline = time.monotonic() + STOP_SECONDS_MAX
    while keys and time.monotonic() < deadline:
        if not any(client.run(_worker.is_running, keys, on_error="ignore").values()):
            break
        time.sleep(POLL_SECONDS)


def gather(client: Client, futures: list[Any], tell: Callable[[int], None]) -> Outcomes:
    """Bad input stops them all. Any other failure lets the rest go on, and is given back."""
    outcomes = Outcomes([], [])
    try:
        for future in as_completed(futures):
            if failure := future.exception():
                outcomes.failures.append(failure)
                continue
            answer = future.result()
            if isinstance(answer, Refusal):
                raise InputError(answer.message)
            outcomes.answers.append(answer)
            if len(futures) > 1:
                tell(len(outcomes.answers))
    finally:
        stop(client, futures)
    return outcomes


def drive(client: Client, plan: Plan, tell: Callable[[int], None]) -> dict[str, Any]:
    """The answer of `merge`, or without a folder of `check`. Only workers touch files.

    `tell` is given the count of finished shards.
    """
    # As a task it is sent once, and outlasts the worker that holds it.
    given = client.submit(bytes, plan.given)
    command = located(plan.command)

    def worldfan(*commands: list[str]) -> Outcomes:
        shared: dict[str, Any] = {"program": plan.program, "given": given}
        futures = client.map(
            _worker.run, list(commands), retries=plan.retries, pure=False, **shared
        )
        return gather(client, futures, tell)

    def shard(index: int) -> list[str]:
        return [*command, "--shard", f"{index}/{plan.shards}", "--threads", str(plan.threads)]

    indices = range(plan.shards)
    server = ["--clickhouse", plan.clickhouse] if plan.clickhouse else []
    if server:
        # Asking for a run that cannot exist tries the address and the password.
        try:
            worldfan(["check", "0" * 32, *server]).first()
        except InputError as error:
            if "has no run" not in str(error):
                raise
    if plan.out is None:
        sent = worldfan(*([*shard(index), *server] for index in indices))
        if not sent.answers:
            return sent.first()
        # A shard fails while another's rows are lost, so the server's check has the last word.
        checked = worldfan(["check", json.loads(sent.answers[0]["json"])["run_id"], *server])
        answer = (checked if checked.answers or not sent.failures else sent).first()
        return {**answer, "notices": _notices(sent)}

    out = plan.out.resolve()
    if refusal := client.submit(_worker.refuse_other_files, out, pure=False).result():
        raise InputError(refusal.message)
    destination = ["--out", str(out), "--resume", *server]
    folders = [out.with_name(f"{out.name}.shards-{plan.shards}") / str(it) for it in indices]
    is_merged = client.submit((out / MANIFEST).exists, pure=False).result()
    if not is_merged:
        played = worldfan(*([*shard(it), "--out", str(folders[it]), "--resume"] for it in indices))
        played.first()
        answer = worldfan(["merge", *map(str, folders), *destination]).first()
        answer = {**answer, "notices": _notices(played)}
    # A run does not keep whom to root for, so only the command itself can say that.
    if is_merged or "--root-for" in plan.options():
        answer = worldfan([*command, *destination]).first()
    client.submit(_worker.remove_shards, out, folders, pure=False).result()
    return answer


def _notices(shards: Outcomes) -> list[str]:
    """Those that all have. Any other is of one shard's worlds, or of a failure that passed."""
    played = [it["notices"] for it in shards.answers if json.loads(it["json"])["worlds"]]
    return [it for notices in played[:1] for it in notices if all(it in rest for rest in played)]
