"""Runs a worldfan game, slate or season as shards on a Dask cluster, and joins them.

    python -m worldfan.dask --scheduler tcp://HOST:8786 --shards 64 --out /shared/week-1 -- \\
        slate --season 2026 --week 1 --worlds 1e7

Workers need this package, and must see --out and any input file at the same paths.
It prints the JSON of `merge`, or without --out of `check`. After any failure,
the same command carries on.
"""

import argparse
import inspect
import pickle
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal

from distributed import Client, KilledWorker, LocalCluster

from worldfan import _jobs, forecasts
from worldfan._call import Call, path
from worldfan._driver import Plan, drive
from worldfan._frames import AnyPath
from worldfan._progress import Bar
from worldfan._worker import BAD_INPUT
from worldfan.errors import Error, InputError
from worldfan.results import Checked


def run(
    client: Client,
    command: Literal["game", "slate", "season"],
    *teams: str,
    shards: int,
    out: AnyPath | None = None,
    clickhouse: str | None = None,
    threads: int | None = None,
    retries: int = 3,
    **options: Any,
) -> Any:
    """Does `worldfan.game`, `slate` or `season` on your own cluster, with that function's options.

    It gives that function's result, or with only `clickhouse` the server's `Checked`. Frames and
    leagues are sent to the workers. Each shard has one thread by default. After any failure,
    the same call carries on.

    >>> import worldfan.dask
    >>> game = worldfan.dask.run(client, "game", "KC", "BUF", shards=2, out="kc-buf", seed=7)
    >>> game.digest == worldfan.game("KC", "BUF", seed=7).digest
    True
    """
    if command not in ("game", "slate", "season"):
        raise InputError(f"only game, slate and season have shards, and not {command!r}")
    named = inspect.signature(getattr(forecasts, command)).bind(*teams, **options).arguments
    sides = [named.pop(side) for side in ("away", "home") if side in named]
    # A run with `out` is kept anyway.
    call, bar = Call(command, sides, {**named, "keep": None}), Bar()
    words, folder = (
        [command, *call.arguments, *call.options],
        Path(path(out, "out")) if out else None,
    )
    given = pickle.dumps((call.frames, call.league))
    plan = Plan(
        words, shards, 1 if threads is None else threads, retries, folder, clickhouse, given=given
    )
    try:
        answer = drive(client, plan, lambda done: bar.show(done, shards, "shards"))
    finally:
        bar.clear()
    _jobs.warn(answer["notices"])
    return forecasts.of_answer(answer, str(folder.resolve())) if folder else Checked(answer)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=layout, prog="python -m worldfan.dask"
    )
    parser.add_argument("--scheduler", help="its address (default: start a cluster on loopback)")
    parser.add_argument("--workers", type=positive, default=2, help="of that local cluster")
    parser.add_argument("--shards", type=positive, required=True)
    parser.add_argument("--threads", type=positive, default=1, help="for each shard")
    parser.add_argument("--retries", type=int, default=3, help="of a shard that fails")
    parser.add_argument("--out", type=Path, help="the merged run's folder")
    parser.add_argument("--clickhouse", help="a server; workers need its credentials")
    parser.add_argument("--worldfan", help="another build of the command, on the workers")
    parser.add_argument("command", nargs="+", help="after --: game, slate or season, and options")
    return parser.parse_args(arguments)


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
    it = parse(arguments)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

    def tell(done: int) -> None:
        print(f"{done} of {it.shards} shards done", file=sys.stderr)

    try:
        plan = Plan(
            it.command, it.shards, it.threads, it.retries, it.out, it.clickhouse, it.worldfan
        )
        with ExitStack() as stack:
            cluster = it.scheduler or stack.enter_context(local_cluster(it.workers))
            answer = drive(stack.enter_context(Client(cluster)), plan, tell)
    except (Error, OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    sys.stderr.writelines(f"warning: {notice}\n" for notice in answer["notices"])
    sys.stdout.write(answer["json"])
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
